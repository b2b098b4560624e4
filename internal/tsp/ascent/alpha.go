package ascent

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

func (a *Ascent) weight(e graph.Edge) int64 {
	if a.route.Tied(e.A, e.B) {
		return -graph.Far // no edge can take its place
	}
	return e.Length + a.Penalties[e.A] + a.Penalties[e.B]
}

// A join is an edge of the tree, and its weight under the penalties.
type join struct {
	a, b   int32
	weight int64
}

// sortedTree returns the edges of the tree, lightest first.
func (a *Ascent) sortedTree() []join {
	tree := make([]join, len(a.Tree))
	for i, e := range a.Tree {
		tree[i] = join{e.A, e.B, a.weight(e)}
	}
	slices.SortFunc(tree, func(x, y join) int { return cmp.Compare(x.weight, y.weight) })
	return tree
}

// Alphas returns Helsgaun's alpha-nearness of each of Edges: how much the bound
// would rise if the tree had to hold that edge. It tells edges of good routes
// from the rest far better than length does.
func (a *Ascent) Alphas(threads int) []int64 {
	// Kruskal's sets, joined by size and never flattened, are O(log n) deep, and the
	// heaviest tree edge between two points is the last join on the way up to meet.
	n := len(a.Penalties)
	parent, size, joined := graph.NewSets(n), make([]int32, n), make([]int64, n)
	for v := range joined {
		joined[v] = graph.Far
	}
	root := func(v int32) int32 {
		for parent[v] != v {
			v = parent[v]
		}
		return v
	}
	for _, e := range a.sortedTree() {
		small, large := root(e.a), root(e.b)
		if size[small] > size[large] {
			small, large = large, small
		}
		parent[small], joined[small] = large, e.weight
		size[large] += size[small] + 1
	}
	alphas := make([]int64, len(a.Edges))
	par.Ranges(threads, len(alphas), 1<<16, func(_, _, lo, hi int) {
		for i, e := range a.Edges[lo:hi] {
			var heaviest int64
			for u, v := e.A, e.B; u != v; u = parent[u] {
				if joined[u] > joined[v] {
					u, v = v, u
				}
				heaviest = joined[u]
			}
			alphas[lo+i] = a.weight(e) - heaviest
		}
	})
	return alphas
}

// Islands returns the sets of points that the bound finds remote from the rest,
// by a moat at least that wide: rooms behind doors, dead ends, clusters.
func (a *Ascent) Islands(moat int64) [][]int32 {
	n := len(a.Penalties)
	sets, members, formed := graph.NewSets(n), make([][]int32, n), make([]int64, n)
	for v := range members {
		members[v] = []int32{int32(v)}
	}
	var islands [][]int32
	for _, e := range a.sortedTree() {
		x, y := sets.Find(e.a), sets.Find(e.b)
		for _, set := range [2]int32{x, y} {
			if len(members[set]) > 2 && e.weight-formed[set] >= moat {
				islands = append(islands, slices.Clone(members[set]))
			}
		}
		large, small := members[x], members[y]
		if len(large) < len(small) {
			large, small = small, large
		}
		sets.Join(x, y)
		members[min(x, y)], formed[min(x, y)] = append(large, small...), e.weight
	}
	return islands
}
