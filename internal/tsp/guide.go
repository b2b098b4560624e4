package tsp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// candidates is the number of edges that the search tries at each node.
const candidates = 5

// advice is what the ascent has learnt about good routes.
type advice struct {
	lk.Guide
	tree  []graph.Edge // a walk round it is close to a good route
	edges []graph.Edge // the candidates, each once, likeliest first
}

// advise keeps for each node the edges that are nearest by alpha.
func advise(route *graph.Route, a *ascent.Ascent) *advice {
	n := route.Nodes()
	edges, alphas := a.Edges, a.Alphas()
	penalties := append(make([]int64, 0, n), a.Penalties...)
	if free := route.Free(); free >= 0 {
		// Ending at a point raises the bound by its penalty, less the lowest.
		end := a.End(a.Penalties)
		edges = slices.Grow(slices.Clip(edges), n)
		for v := int32(1); v < free; v++ {
			edges, alphas = append(edges, graph.Edge{A: v, B: free}), append(alphas, penalties[v]-penalties[end])
		}
		penalties = append(penalties, penalties[end]+route.Scale)
	}
	likelier := func(x, y int32) int {
		return cmp.Or(cmp.Compare(alphas[x], alphas[y]), cmp.Compare(edges[x].Length, edges[y].Length), cmp.Compare(x, y))
	}

	result := &advice{Guide: lk.Guide{Candidates: make([][]lk.Candidate, n), Penalties: penalties}}
	result.tree = a.Tree
	lists, taken := graph.ListsOf(n, edges), make([]bool, len(edges))
	space := make([]lk.Candidate, 0, candidates*n)
	var chosen []int32
	for v := range int32(n) {
		arcs, begin := lists.At(v), len(space)
		slices.SortFunc(arcs, func(x, y graph.Arc) int { return likelier(x.Edge, y.Edge) })
		for _, arc := range arcs[:min(len(arcs), candidates)] {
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
