package ascent

import (
	"github.com/tilewalk/tilewalk/internal/graph"
)

// span returns the least tree of the edges that holds every tie of the route. It is valid
// until the next call.
func (a *Ascent) span(edges []graph.Edge, penalties []int64) []graph.Edge {
	if !a.route.Paired {
		return a.spanner.Span(edges, penalties)
	}
	if a.withTies == nil {
		a.withTies = a.route.Ties()
		for i := range a.withTies {
			a.withTies[i].Length = -graph.Far
		}
		a.ties = len(a.withTies)
	}
	a.withTies = append(a.withTies[:a.ties], edges...)
	tree := a.spanner.Span(a.withTies, penalties)
	for i := range tree {
		tree[i].Length = max(tree[i].Length, 0)
	}
	return tree
}

// A pairedSmoother moves the penalties of a route that is Paired. It takes a stop's two as
// their mean, which does what a point's penalty does on two-way ground, and their skew, which
// prices the difference between the edges that leave the stop and those that enter it.
type pairedSmoother struct {
	*smoother            // of the stops
	means, skews []int64 // by stop
	sum, surplus []float64
}

func newPairedSmoother(route *graph.Route, edges, tree []graph.Edge) *pairedSmoother {
	// amongStops returns the edges with each tie drawn together.
	amongStops := func(edges []graph.Edge) (drawn []graph.Edge) {
		for _, e := range edges {
			if !route.Tied(e.A, e.B) {
				drawn = append(drawn, graph.Edge{A: graph.Stop(e.A), B: graph.Stop(e.B), Length: e.Length})
			}
		}
		return drawn
	}
	n := route.StopCount()
	s := &pairedSmoother{means: make([]int64, n), skews: make([]int64, n), sum: make([]float64, n), surplus: make([]float64, n)}
	s.smoother = newSmoother(graph.Distinct(amongStops(edges), n), amongStops(tree), n, route.Scale, 1)
	return s
}

func (s *pairedSmoother) move(penalties []int64, excess []float64, size float64) {
	clear(s.sum)
	clear(s.surplus)
	for v, e := range excess {
		s.sum[graph.Stop(int32(v))] += e
		s.surplus[graph.Stop(int32(v))] += e * float64(1-2*(v%2))
	}
	s.smoother.move(s.means, s.sum, size)
	for stop, change := range s.apply(s.surplus) {
		s.skews[stop] += int64(size * skewStep * change)
	}
	for v := range penalties {
		stop := graph.Stop(int32(v))
		penalties[v] = min(max(s.means[stop]+s.skews[stop]*int64(1-2*(v%2)), -graph.MaxOffset), graph.MaxOffset)
	}
}

// skewStep is the size of a step of the skews, for one of the means.
const skewStep = 0.5
