package corridor

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// randomNetwork returns a tree with long branches and a few more edges, among them
// loops and parallel edges, and the distances among its points.
func randomNetwork(random *rand.Rand, closed bool) (*graph.Network, []int64) {
	network := &graph.Network{Nodes: 3 + random.IntN(25)}
	n := int32(network.Nodes)
	add := func(a, b int32) {
		network.Edges = append(network.Edges, graph.Edge{A: a, B: b, Length: 1 + random.Int64N(9)})
	}
	for v := int32(1); v < n; v++ {
		add(v, min(random.Int32N(3*v), v-1))
	}
	for range random.IntN(9) {
		add(random.Int32N(n), random.Int32N(n))
	}
	for _, v := range random.Perm(network.Nodes)[:min(2+random.IntN(11), network.Nodes)] {
		network.NodeOf = append(network.NodeOf, int32(v))
	}
	if closed {
		network.NodeOf = append(network.NodeOf, network.NodeOf[0])
	}
	var table []int64
	for _, from := range network.NodeOf {
		d := slices.Repeat([]int64{graph.Far}, network.Nodes)
		d[from] = 0
		for range n {
			for _, e := range network.Edges {
				d[e.A], d[e.B] = min(d[e.A], d[e.B]+e.Length), min(d[e.B], d[e.A]+e.Length)
			}
		}
		for _, to := range network.NodeOf {
			table = append(table, d[to])
		}
	}
	return network, table
}

func TestSweepsAgreeWithTheSubsetTable(t *testing.T) {
	for seed := range uint64(1500) {
		fixedEnd := seed%3 > 0
		network, table := randomNetwork(rand.New(rand.NewPCG(seed, 0)), seed%3 == 2)
		n := len(network.NodeOf)
		_, want, _ := subset.Solve(t.Context(), table, n, fixedEnd)
		order, length := New(network, fixedEnd).Solve(t.Context())
		measured := int64(0)
		for i := 1; i < len(order); i++ {
			measured += table[int(order[i-1])*n+int(order[i])]
		}
		whole := len(slices.Compact(slices.Sorted(slices.Values(order)))) == n
		if length != want || measured != want || !whole || order[0] != 0 || fixedEnd && int(order[n-1]) != n-1 {
			t.Fatalf("seed %d: %v is said to be %d long and measures %d; the optimum is %d", seed, order, length, measured, want)
		}
	}
}

func lattice(side int32) *graph.Network {
	network := &graph.Network{Nodes: int(side * side)}
	for v := range side * side {
		network.NodeOf = append(network.NodeOf, v)
		if v%side > 0 {
			network.Edges = append(network.Edges, graph.Edge{A: v - 1, B: v, Length: 1})
		}
		if v >= side {
			network.Edges = append(network.Edges, graph.Edge{A: v - side, B: v, Length: 1})
		}
	}
	return network
}

func TestAWideNetworkIsRefusedAndASweepCanBeStopped(t *testing.T) {
	if New(lattice(maxWidth+1), false) != nil {
		t.Error("a lattice wider than a state was accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if order, _ := New(lattice(6), false).Solve(ctx); order != nil {
		t.Errorf("a stopped sweep gave %v", order)
	}
}
