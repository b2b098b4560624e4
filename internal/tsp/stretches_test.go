package tsp

import (
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
)

func TestStretchesKeepATourAndItsLength(t *testing.T) {
	for seed := range uint64(6) {
		c := testcase.New(seed, 1500)
		var orders [2][]int32
		for i, threads := range []int{1, 3} {
			route := routeOf(t.Context(), c, threads)
			a, touching, _ := ascent.New(t.Context(), route, 2)
			order := walk(route, route.Gauge(0), a.Tree)
			a.Edges = sparseGraph(route, touching, order, threads)
			s := newStretches(route, rankCandidates(route, a, threads).Guide, order, 100)
			before := s.tour.Length
			for !s.done() {
				s.step(t.Context(), threads)
			}
			orders[i] = s.tour.Order
			measured, _ := route.Gauge(0).Tour(s.tour.Order)
			whole := slices.Equal(slices.Sorted(slices.Values(order)), slices.Sorted(slices.Values(s.tour.Order)))
			if last := len(order) - 1; !whole || s.tour.Order[0] != 0 || s.tour.Order[last] != order[last] {
				t.Fatalf("seed %d: the stretches no longer make a tour", seed)
			}
			if measured.Length != s.tour.Length || measured.Length >= before {
				t.Errorf("seed %d: from %d to %d, which is given as %d", seed, before, measured.Length, s.tour.Length)
			}
		}
		if !slices.Equal(orders[0], orders[1]) {
			t.Errorf("seed %d: one thread and three took different ways", seed)
		}
	}
}
