package tsp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// walk orders the nodes by a walk round a tree, made of each of the edges, in
// order, that joins something new. It returns nil if they leave a point out.
//
// The branch that holds the end is kept for last. A free end is where the first
// edge to the free node says, or else at the deepest leaf.
func walk(route *graph.Route, gauge graph.Gauge, edges []graph.Edge) []int32 {
	if route.Paired {
		return pairedWalk(route, gauge, edges)
	}
	return treeWalk(route, gauge, edges)
}

func treeWalk(route *graph.Route, gauge graph.Gauge, edges []graph.Edge) []int32 {
	n, last := route.Len(), int32(route.Nodes()-1)
	edges, end := spanning(route, edges)
	if len(edges) < n-1 {
		return nil
	}
	b := newBranches(graph.NewTree(n, edges), end)
	late, lists := b.homeward(gauge), graph.ListsOf(n, edges)
	order := make([]int32, 0, route.Nodes())
	// A complemented point on the stack has had its branches walked.
	for stack := []int32{0}; len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch {
		case v < 0:
			order = append(order, ^v)
			continue
		case late[v]:
			stack = append(stack, ^v)
		case v != last:
			order = append(order, v)
		}
		below := len(stack)
		for _, arc := range lists.At(v) {
			if arc.To != b.Parent[v] {
				stack = append(stack, arc.To)
			}
		}
		slices.SortFunc(stack[below:], func(x, y int32) int {
			return cmp.Or(cmp.Compare(b.reach[y], b.reach[x]), cmp.Compare(x, y))
		})
		if late[v] {
			slices.Reverse(stack[below:])
		}
	}
	return append(order, last)
}

// spanning returns the edges of the tree, and the end if it is known, or -1.
func spanning(route *graph.Route, edges []graph.Edge) (tree []graph.Edge, end int32) {
	sets, free := graph.NewSets(route.Len()), route.Free()
	tree, end = make([]graph.Edge, 0, route.Len()), -1
	if route.FixedEnd {
		end = int32(route.Len() - 1)
	}
	for _, e := range edges {
		if e.A != free && e.B != free {
			if sets.Join(e.A, e.B) {
				tree = append(tree, e)
			}
		} else if end < 0 {
			end = min(e.A, e.B)
		}
	}
	return tree, end
}

// branches divides a tree into paths that each lead to the deepest leaf below.
// The one from point 0 is the trunk, and leads to the end.
type branches struct {
	*graph.Tree
	reach []int64 // by point: from its parent down to its tip
	tip   []int32
}

func newBranches(tree *graph.Tree, end int32) branches {
	n := len(tree.Parent)
	b := branches{tree, make([]int64, n), make([]int32, n)}
	for v := range b.tip {
		b.tip[v] = int32(v)
	}
	if end >= 0 {
		b.reach[end] = graph.Far
	}
	for _, v := range slices.Backward(tree.Order[1:]) {
		b.reach[v] += tree.Length[v]
		if parent := tree.Parent[v]; b.reach[v] > b.reach[parent] {
			b.reach[parent], b.tip[parent] = b.reach[v], b.tip[v]
		}
	}
	return b
}

// homeward marks the points to be visited on the way back. From the tip of a
// branch that curls round, a short jump leads home. One that runs down a dead end
// has to be walked back, and then both ways should share its points: no local
// search can move them onto one long edge later.
func (b branches) homeward(gauge graph.Gauge) []bool {
	const shortest = 4 // points in a branch that is worth asking about
	late, shared := make([]bool, len(b.tip)), make([]bool, len(b.tip))
	for _, v := range b.Order[1:] {
		parent, tip := b.Parent[v], b.tip[v]
		if tip == b.tip[parent] {
			shared[v] = shared[parent]
			late[v] = shared[v] && !late[parent]
		} else if b.Depth[tip]-b.Depth[parent] >= shortest {
			_, curled := gauge.Within(parent, tip, b.reach[v]*3/5)
			shared[v] = !curled
		}
	}
	return late
}

// strands puts before the edges of a tree those that string points into paths by
// edges as short as any at either end. Where targets are dense, most edges tie,
// and a walk round an arbitrary tree of them is twice as long as it need be.
func strands(points int, touching, tree []graph.Edge) []graph.Edge {
	shortest := slices.Repeat([]int64{graph.Far}, points)
	for _, e := range tree {
		shortest[e.A], shortest[e.B] = min(shortest[e.A], e.Length), min(shortest[e.B], e.Length)
	}
	sets, degree := graph.NewSets(points), make([]uint8, points)
	degree[0] = 1
	edges := make([]graph.Edge, 0, 2*points)
	for _, e := range touching {
		if e.Length <= min(shortest[e.A], shortest[e.B]) && max(degree[e.A], degree[e.B]) < 2 && sets.Join(e.A, e.B) {
			degree[e.A]++
			degree[e.B]++
			edges = append(edges, e)
		}
	}
	return append(edges, tree...)
}
