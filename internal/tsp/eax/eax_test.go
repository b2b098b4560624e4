package eax

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

// shuffled returns a population of tours in random orders, and a function that
// measures an order by a table of its own.
func shuffled(t *testing.T, c testcase.Case, members int, seed uint64) (*Population, func([]int32) int64) {
	space := dist.NewSpace(t.Context(), c.Grid, c.Points, 1)
	route := &graph.Route{Metric: space, FixedEnd: c.Ending != testcase.Anywhere, Scale: dist.Straight}
	n, table := route.Len(), c.Distances(dist.Straight, dist.Diagonal)
	edges := append(space.Nearest(6), space.Touching(make([]int64, n))...)
	for i, e := range edges {
		edges[i].Length = table[int(e.A)*n+int(e.B)]
	}
	measure := func(order []int32) (length int64) {
		for i := 1; i < n; i++ {
			length += table[int(order[i-1])*n+int(order[i])]
		}
		return length
	}
	p, random := New(route, route.Gauge(0), graph.Distinct(edges, n), seed), rand.New(rand.NewPCG(seed, 0))
	for range members {
		order := []int32{0}
		for _, v := range random.Perm(route.Nodes() - 2) {
			order = append(order, int32(v+1))
		}
		order = append(order, int32(len(order)))
		p.Add(graph.Tour{Order: order, Length: measure(order)})
	}
	return p, measure
}

func TestEveryChildIsATourOfItsStatedLength(t *testing.T) {
	improvements := 0
	for seed := range uint64(120) {
		p, measure := shuffled(t, testcase.New(seed, 3+int(seed%60)), 6, seed)
		for range 150 {
			_, improved := p.Breed()
			if improved {
				improvements++
			}
			m := p.members[p.turn-1]
			n := len(m.joints)
			distinct := len(slices.Compact(slices.Sorted(slices.Values(m.Order))))
			if distinct != n || m.Order[0] != 0 || int(m.Order[n-1]) != n-1 || measure(m.Order) != m.Length {
				t.Fatalf("seed %d: %v is no tour of length %d", seed, m.Order, m.Length)
			}
		}
	}
	if improvements < 1000 {
		t.Errorf("only %d children were tested", improvements)
	}
}

func TestBreedingAloneFindsSmallOptima(t *testing.T) {
	for seed := range uint64(30) {
		c := testcase.New(seed, 9)
		p, _ := shuffled(t, c, 60, seed)
		for range 1200 {
			p.Breed()
		}
		want := testcase.Shortest(c.Distances(dist.Straight, dist.Diagonal), len(c.Points), c.Ending != testcase.Anywhere)
		if got := p.Best().Length; got != want {
			t.Errorf("seed %d: the best is %d, not %d", seed, got, want)
		}
	}
}
