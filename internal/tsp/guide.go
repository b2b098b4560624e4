package tsp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// candidatesPerNode is the number of edges that the search tries at each node.
const candidatesPerNode = 5

// A candidateSet is what the ascent has learnt about good routes.
type candidateSet struct {
	lk.Guide
	tree  []graph.Edge // a walk round it is close to a good route
	edges []graph.Edge // the candidates, each once, likeliest first
}

// rankCandidates keeps for each node the edges that are nearest by alpha.
func rankCandidates(route *graph.Route, a *ascent.Ascent) *candidateSet {
	n := route.Nodes()
	edges, alphas := a.Edges, a.Alphas()
	penalties := append(make([]int64, 0, n), a.Penalties...)
	if free := route.Free(); free >= 0 {
		// Ending at a point raises the bound by its penalty, less the lowest.
		end := a.End(a.Penalties)
		edges = slices.Grow(slices.Clip(edges), n)
		for v := range a.Ends {
			edges, alphas = append(edges, graph.Edge{A: v, B: free}), append(alphas, penalties[v]-penalties[end])
		}
		penalties = append(penalties, penalties[end]+route.Scale)
	}
	likelier := func(x, y int32) int {
		return cmp.Or(cmp.Compare(alphas[x], alphas[y]), cmp.Compare(edges[x].Length, edges[y].Length), cmp.Compare(x, y))
	}

	result := &candidateSet{Guide: lk.Guide{Candidates: make([][]lk.Candidate, n), Penalties: penalties}}
	result.tree = a.Tree
	lists, taken := graph.ListsOf(n, edges), make([]bool, len(edges))
	space := make([]lk.Candidate, 0, candidatesPerNode*n)
	var chosen []int32
	for v := range int32(n) {
		arcs, begin := lists.At(v), len(space)
		slices.SortFunc(arcs, func(x, y graph.Arc) int { return likelier(x.Edge, y.Edge) })
		for _, arc := range arcs[:min(len(arcs), candidatesPerNode)] {
			space = append(space, lk.Candidate{To: arc.To, Length: edges[arc.Edge].Length})
			if !taken[arc.Edge] {
				taken[arc.Edge], chosen = true, append(chosen, arc.Edge)
			}
		}
		result.Candidates[v] = space[begin:]
	}
	slices.SortFunc(chosen, likelier)
	result.edges = make([]graph.Edge, len(chosen))
	for i, e := range chosen {
		result.edges[i] = edges[e]
	}
	return result
}

// sparseGraph joins each point to its nearest, to those whose regions touch its
// own, which links the clusters, and to its neighbours in one route, so that the
// graph holds a route and no ascent on it can rise without end.
func sparseGraph(route *graph.Route, touching []graph.Edge, order []int32, threads int) []graph.Edge {
	n := route.Len()
	nearest := 8
	if n > 200_000 {
		nearest = 5
	}
	edges := graph.Distinct(route.Nearest(nearest), n)
	for i := 1; i < n; i++ {
		if !route.Tied(order[i-1], order[i]) {
			touching = append(touching, graph.Edge{A: order[i-1], B: order[i], Length: graph.Far - 1})
		}
	}
	more := touching[:0]
	for _, e := range graph.Distinct(touching, n) {
		if !graph.Has(edges, e.A, e.B) {
			more = append(more, e)
		}
	}
	par.Ranges(threads, len(more), 64, func(worker, _, lo, hi int) {
		ruler := route.Ruler(worker)
		for i, e := range more[lo:hi] {
			more[lo+i].Length, _ = ruler.Within(e.A, e.B, e.Length+1)
		}
	})
	return graph.Distinct(append(edges, more...), n)
}
