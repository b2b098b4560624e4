package tsp

import (
	"cmp"
	"context"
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

// fragments are paths that grow into one route from node 0 to the last node.
type fragments struct {
	links  [][2]int32
	degree []uint8
	sets   graph.Sets
	left   int // edges still to be added
}

// add takes the edge if the paths can still become a route with it.
func (f *fragments) add(a, b int32) {
	if f.degree[a] == 2 || f.degree[b] == 2 || !f.sets.Join(a, b) {
		return
	}
	f.links[a][f.degree[a]], f.links[b][f.degree[b]] = b, a
	f.degree[a]++
	f.degree[b]++
	f.left--
}

// greedy orders the nodes by taking each of the edges that still fits, and then
// joining the nearest loose ends. It returns nil if ctx ends.
func greedy(ctx context.Context, route *graph.Route, edges []graph.Edge) []int32 {
	n := route.Nodes()
	last := int32(n - 1)
	f := fragments{links: make([][2]int32, n), degree: make([]uint8, n), sets: graph.NewSets(n), left: n - 1}
	f.add(0, last)
	for _, e := range edges {
		f.add(e.A, e.B)
	}
	offsets := make([]int64, route.Len())
	for f.left > 0 {
		for v := range offsets {
			if f.degree[v] == 2 {
				offsets[v] = graph.Far
			}
		}
		// Touching pairs connect all loose ends, so some pair joins two paths.
		pairs := route.Touching(offsets)
		if ctx.Err() != nil {
			return nil
		}
		slices.SortStableFunc(pairs, func(x, y graph.Edge) int { return cmp.Compare(x.Length, y.Length) })
		for _, e := range pairs {
			f.add(e.A, e.B)
		}
	}
	// Closing the one path that is left makes the cycle.
	var ends []int32
	for v, degree := range f.degree {
		if degree == 1 {
			ends = append(ends, int32(v))
		}
	}
	f.links[ends[0]][1], f.links[ends[1]][1] = ends[1], ends[0]
	return graph.Follow(f.links)
}
