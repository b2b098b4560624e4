package tsp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// pairedWalk is [walk] for a route that is Paired. A walk round a tree would go against
// half its edges. So it first strings the stops into one-way paths, by each of the edges, in
// order, that fits. The tree then only says in which order those paths follow each other.
func pairedWalk(route *graph.Route, gauge graph.Gauge, edges []graph.Edge) []int32 {
	const none = -1
	nodes := int32(route.Nodes())
	last := nodes - 1
	// The paths are kept as the other end of each node's edge, and ties.
	joined, paths := slices.Repeat([]int32{none}, int(nodes)), graph.NewSets(int(nodes))
	tree := route.Ties()
	for _, tie := range tree {
		paths.Join(tie.A, tie.B)
	}
	paths.Join(0, last)
	for _, e := range edges {
		// An edge into a later stage would pass by whatever is left of its own.
		if joined[e.A] == none && joined[e.B] == none && route.Stage(e.A) == route.Stage(e.B) && paths.Join(e.A, e.B) {
			joined[e.A], joined[e.B] = e.B, e.A
			tree = append(tree, e)
		}
	}
	round := treeWalk(route, gauge, append(tree, edges...))
	if round == nil {
		return nil
	}

	// head returns the first node of the path that holds the odd node v.
	head := func(v int32) int32 {
		for joined[v] > 0 {
			v = joined[v] - 1
		}
		return v
	}
	order, taken := make([]int32, 1, nodes), make([]bool, nodes)
	take := func(v int32) {
		for ; v != none && v != last && !taken[v]; v = joined[v+1] {
			taken[v] = true
			order = append(order, v, v+1)
		}
	}
	take(joined[0])
	ending := paths.Find(last)
	for _, v := range round {
		if v%2 == 1 && !taken[v] && paths.Find(v) != ending {
			take(head(v))
		}
	}
	take(head(last))
	return inStages(route, append(order, last))
}

// inStages makes an order of the nodes possible, by sorting it by stage.
func inStages(route *graph.Route, order []int32) []int32 {
	if route.Stages != nil {
		slices.SortStableFunc(order, func(v, w int32) int { return cmp.Compare(route.Stage(v), route.Stage(w)) })
	}
	return order
}

// takeHint keeps an order of the stops, or the same with those between its ends turned round,
// if that is shorter than the best so far.
func (s *searcher) takeHint(stops []int32) {
	if stops == nil {
		return
	}
	between := slices.Clone(stops[1 : s.route.Nodes()/2])
	for range 2 {
		order := []int32{0}
		for _, stop := range between {
			order = append(order, 2*stop-1, 2*stop)
		}
		if tour, ok := s.route.Gauge(0).Tour(inStages(s.route, append(order, int32(len(order))))); ok {
			s.keep(tour)
		}
		slices.Reverse(between)
	}
}
