package dist

import (
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/internal/mapgen"
)

func TestGatesChangeNoPath(t *testing.T) {
	gated := 0
	for seed := range uint64(12) {
		styles := mapgen.Styles()
		g := mapgen.Scaled(styles[int(seed/2)%len(styles)], 420, 130, 7, seed)
		if seed%2 == 1 {
			g = g.WithDiagonals()
		}
		points, order := mapgen.Scattered(g, mapgen.Start(g, seed), 10, seed), []int32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}
		with, without := NewSpace(t.Context(), g, points, 1), NewSpace(t.Context(), g, points, 1)
		without.roadmap = func() *roadmap { return nil }
		if !slices.Equal(with.Trace(t.Context(), order), without.Trace(t.Context(), order)) {
			t.Errorf("seed %d: the paths differ", seed)
		}
		for _, a := range order[1:] {
			if with.borrow().gatesOf(a, a-1) != nil {
				gated++
			}
		}
	}
	if gated < 15 {
		t.Errorf("only %d legs had gates", gated)
	}
}
