package tsp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// walk orders the nodes by a walk round a spanning tree, which keeps for last the
// branch that holds the end or, if the end is free, the deepest. In a maze,
// where most of the tree must be walked twice anyway, that is hard to beat.
func walk(route *graph.Route, edges []graph.Edge) []int32 {
	n := route.Len()
	tree := graph.NewTree(n, edges)
	depth := make([]int64, n) // of the branch, from the parent down
	if route.FixedEnd {
		depth[n-1] = graph.Far
	}
	for _, v := range slices.Backward(tree.Order[1:]) {
		depth[v] += tree.Length[v]
		depth[tree.Parent[v]] = max(depth[tree.Parent[v]], depth[v])
	}
	lists := graph.ListsOf(n, edges)
	order, last := make([]int32, 0, route.Nodes()), int32(route.Nodes()-1)
	for stack := []int32{0}; len(stack) > 0; {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; v != last {
			order = append(order, v)
		}
		below := len(stack)
		for _, arc := range lists.At(v) {
			if arc.To != tree.Parent[v] {
				stack = append(stack, arc.To)
			}
		}
		slices.SortFunc(stack[below:], func(a, b int32) int {
			return cmp.Or(cmp.Compare(depth[b], depth[a]), cmp.Compare(a, b))
		})
	}
	return append(order, last)
}

// spanning returns the tree made of each of the edges, in order, that joins
// something new, or nil if they do not connect all points.
func spanning(route *graph.Route, edges []graph.Edge) []graph.Edge {
	sets, free := graph.NewSets(route.Len()), route.Free()
	var tree []graph.Edge
	for _, e := range edges {
		if e.A != free && e.B != free && sets.Join(e.A, e.B) {
			tree = append(tree, e)
		}
	}
	if len(tree) < route.Len()-1 {
		return nil
	}
	return tree
}
