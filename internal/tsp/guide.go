package tsp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// The number of edges that the search tries at each node, and that a wide search does.
const candidatesPerNode, wideCandidates = 5, 7

// searchesWidely reports whether a route is too large to breed, so that kicks must change
// its shape, and yet small enough to have time for that.
func searchesWidely(nodes int) bool { return nodes > maxBredNodes && nodes <= 50_000 }

// A candidateSet is what the ascent has learnt about good routes.
type candidateSet struct {
	lk.Guide
	tree  []graph.Edge // a walk round it is close to a good route
	edges []graph.Edge // the candidates, each once, likeliest first; nil for too many nodes to breed or prove
}

// A rank orders edges, the likeliest to be in a good route first.
type rank struct {
	alpha, length int64
	edge, to      int32
}

func (r rank) before(other rank) bool {
	if r.alpha != other.alpha {
		return r.alpha < other.alpha
	}
	return r.length < other.length || r.length == other.length && r.edge < other.edge
}

// A shortlist holds the likeliest edges at a node, in order.
type shortlist struct {
	ranks       [wideCandidates]rank
	count, most int
}

func (l *shortlist) offer(r rank) {
	i := l.count
	switch {
	case i < l.most:
		l.count++
	case r.before(l.ranks[i-1]):
		i--
	default:
		return
	}
	for ; i > 0 && r.before(l.ranks[i-1]); i-- {
		l.ranks[i] = l.ranks[i-1]
	}
	l.ranks[i] = r
}

// rankCandidates keeps for each node the edges that are nearest by alpha.
func rankCandidates(route *graph.Route, a *ascent.Ascent, threads int) *candidateSet {
	n, free := route.Nodes(), route.Free()
	most, wide := candidatesPerNode, searchesWidely(n)
	if wide {
		most = wideCandidates
	}
	alphas, lists := a.Alphas(threads), graph.ListsOf(n, a.Edges)
	penalties := append(make([]int64, 0, n), a.Penalties...)
	// Ending at a point raises the bound by its penalty, less the lowest.
	var mayEnd []bool
	ends := shortlist{most: most}
	lowest := penalties[a.End(a.Penalties)]
	endAt := func(v, to int32) rank { return rank{penalties[v] - lowest, 0, int32(len(a.Edges)) + v, to} }
	if free >= 0 {
		mayEnd = make([]bool, n)
		for v := range a.Ends {
			mayEnd[v] = true
			ends.offer(endAt(v, v))
		}
		penalties = append(penalties, lowest+route.Scale)
	}

	result := &candidateSet{Guide: lk.Guide{Candidates: make([][]lk.Candidate, n), Penalties: penalties, Wide: wide}, tree: a.Tree}
	space := make([]lk.Candidate, most*n)
	shortlistAt := func(v int32) (list shortlist) {
		if v == free {
			return ends
		}
		list.most = most
		if free >= 0 && mayEnd[v] {
			list.offer(endAt(v, free))
		}
		for _, arc := range lists.At(v) {
			list.offer(rank{alphas[arc.Edge], a.Edges[arc.Edge].Length, arc.Edge, arc.To})
		}
		return list
	}
	par.Ranges(threads, n, 1<<14, func(_, _, lo, hi int) {
		for v := lo; v < hi; v++ {
			list := shortlistAt(int32(v))
			result.Candidates[v] = space[most*v:][:list.count]
			for i, r := range list.ranks[:list.count] {
				result.Candidates[v][i] = lk.Candidate{To: r.to, Length: r.length}
			}
		}
	})
	var chosen []rank
	for v := 0; v < n && n <= maxProveNodes; v++ {
		list := shortlistAt(int32(v))
		chosen = append(chosen, list.ranks[:list.count]...)
	}
	result.edges = inOrderOfRank(chosen, a.Edges, free)
	return result
}

// inOrderOfRank returns each of the ranked edges once. Those numbered past the others lead to the free node.
func inOrderOfRank(ranks []rank, edges []graph.Edge, free int32) (sorted []graph.Edge) {
	slices.SortFunc(ranks, func(x, y rank) int {
		return cmp.Or(cmp.Compare(x.alpha, y.alpha), cmp.Compare(x.length, y.length), cmp.Compare(x.edge, y.edge))
	})
	for _, r := range slices.CompactFunc(ranks, func(x, y rank) bool { return x.edge == y.edge }) {
		if end := r.edge - int32(len(edges)); end >= 0 {
			sorted = append(sorted, graph.Edge{A: end, B: free})
		} else {
			sorted = append(sorted, edges[r.edge])
		}
	}
	return sorted
}

// sparseGraph joins each point to its nearest, to those whose regions touch its
// own, which links the clusters, and to its neighbours in one route, so that the
// graph holds a route and no ascent on it can rise without end.
func sparseGraph(route *graph.Route, touching []graph.Edge, order []int32, threads int) []graph.Edge {
	n := route.Len()
	nearest := 8
	if n > hugeNodes {
		nearest = 3
	}
	near := route.Nearest(nearest)
	// An edge whose length is only a bound has this added, and so loses to a copy that is exact.
	const unmeasured = graph.Far
	edges := append(make([]graph.Edge, 0, len(near)+len(touching)+n), near...)
	for _, e := range touching {
		edges = append(edges, graph.Edge{A: e.A, B: e.B, Length: unmeasured + e.Length})
	}
	for i := 1; i < n; i++ {
		if !route.Tied(order[i-1], order[i]) {
			edges = append(edges, graph.Edge{A: order[i-1], B: order[i], Length: unmeasured + graph.Far - 1})
		}
	}
	edges = graph.Distinct(edges, n)
	par.Ranges(threads, len(edges), 256, func(worker, _, lo, hi int) {
		ruler := route.Ruler(worker)
		for i, e := range edges[lo:hi] {
			if e.Length >= unmeasured {
				edges[lo+i].Length, _ = ruler.Within(e.A, e.B, e.Length-unmeasured+1)
			}
		}
	})
	return slices.Clone(edges)
}
