package graph

import "math"

// A Route is the problem of ordering the points of a metric. It begins at point
// 0, and ends at the last point if FixedEnd is set, or else anywhere.
//
// Solvers see it as a cycle with one fixed edge, of length 0, from the last node
// to node 0. A route that may end anywhere gets an extra last node, the free
// one, which is at distance 0 from every point.
type Route struct {
	Metric
	FixedEnd bool
	// Scale is the length of one step on the map, by which solvers size theirs.
	Scale int64
	// Odd, if not nil, colours the points: every distance is then a multiple of
	// Scale, and an odd multiple exactly when the colours of its ends differ.
	Odd []bool

	// Paired says that a way may cost more in one direction than in the other. Each stop
	// is then two points, an odd one by which it is entered and the next by which it is
	// left, and a fixed edge of length 0, their tie, joins them. The start has only an even
	// point and the end an odd one. The distance between an even and an odd point is the
	// cost from the one stop to the other, and other pairs have none. So every cycle with
	// all the ties is a route in one direction, and solvers need know only [Route.Fixed].
	Paired bool
	// Stages, if not nil, holds a number for each point of a Paired route. There is no way
	// from a later stage to an earlier one.
	Stages []int32
}

// Stop returns the stop that a point of a Paired route belongs to.
func Stop(point int32) int32 { return (point + 1) / 2 }

// Fixed reports whether every cycle holds the edge between two different nodes.
func (r *Route) Fixed(a, b int32) bool {
	return min(a, b) == 0 && int(max(a, b)) == r.Nodes()-1 || r.Tied(a, b)
}

// Tied reports whether two different nodes belong to one stop.
func (r *Route) Tied(a, b int32) bool { return r.Paired && Stop(a) == Stop(b) }

// Ties returns the edges between the two points of each stop, if the route is Paired.
func (r *Route) Ties() (ties []Edge) {
	for v := int32(1); r.Paired && int(v)+1 < r.Len(); v += 2 {
		ties = append(ties, Edge{A: v, B: v + 1})
	}
	return ties
}

// StopCount returns the number of places that the route visits.
func (r *Route) StopCount() int {
	if r.Paired {
		return r.Len()/2 + 1
	}
	return r.Len()
}

// Stops turns an order of the route's points into one of its stops.
func (r *Route) Stops(order []int32) []int32 {
	if !r.Paired {
		return order
	}
	stops := []int32{0}
	for i := 1; i < len(order); i += 2 {
		stops = append(stops, Stop(order[i]))
	}
	return stops
}

// Stage returns that of a node. The free one is in the last.
func (r *Route) Stage(v int32) int32 {
	switch {
	case r.Stages == nil:
		return 0
	case v == r.Free():
		return math.MaxInt32
	}
	return r.Stages[v]
}

// Nodes returns the number of nodes of the cycle.
func (r *Route) Nodes() int {
	if r.FixedEnd {
		return r.Len()
	}
	return r.Len() + 1
}

// Free returns the free node, or -1 if the end is fixed.
func (r *Route) Free() int32 {
	if r.FixedEnd {
		return -1
	}
	return int32(r.Len())
}

// RoundUp returns the least length that a route can have and that is at least bound.
func (r *Route) RoundUp(bound int64) int64 {
	bound = max(bound, 0)
	if r.Odd == nil {
		return bound
	}
	steps := (bound + r.Scale - 1) / r.Scale
	if r.FixedEnd && (steps&1 == 1) != (r.Odd[0] != r.Odd[len(r.Odd)-1]) {
		steps++
	}
	return steps * r.Scale
}

// Gauge returns the metric's ruler of that number, made to measure the cycle.
func (r *Route) Gauge(number int) Gauge {
	return Gauge{r.Ruler(number), r.Free()}
}

// A Gauge is a [Ruler] that also knows the free node.
type Gauge struct {
	ruler Ruler
	free  int32
}

// Within returns the distance from a to b if it is less than limit.
func (g Gauge) Within(a, b int32, limit int64) (distance int64, ok bool) {
	if a == g.free || b == g.free {
		return 0, limit > 0
	}
	return g.ruler.Within(a, b, limit)
}

// Lengths returns the length of the edge after each node of a cycle that begins
// with node 0 and ends with the last. It fails if the metric's context has ended.
func (g Gauge) Lengths(order []int32) (lengths []int64, ok bool) {
	lengths = make([]int64, len(order))
	for i := 1; i < len(order); i++ {
		lengths[i-1], ok = g.Within(order[i-1], order[i], Far)
		if !ok {
			return nil, false
		}
	}
	return lengths, true
}

// A Tour is an order of all nodes, from node 0 to the last, and its length.
type Tour struct {
	Order  []int32
	Length int64
}

// Lists holds for each node the edges at it.
type Lists struct {
	begin []int32
	arcs  []Arc
}

// An Arc is an edge as one of its ends sees it.
type Arc struct {
	To, Edge int32
}

// NewLists indexes edges by their ends, keeping their order.
func NewLists(nodes, edges int, ends func(edge int) (a, b int32)) Lists {
	l := Lists{begin: make([]int32, nodes+2), arcs: make([]Arc, 2*edges)}
	for e := range edges {
		a, b := ends(e)
		l.begin[a+2]++
		l.begin[b+2]++
	}
	for v := range nodes {
		l.begin[v+2] += l.begin[v+1]
	}
	for e := range edges {
		a, b := ends(e)
		l.arcs[l.begin[a+1]] = Arc{b, int32(e)}
		l.begin[a+1]++
		l.arcs[l.begin[b+1]] = Arc{a, int32(e)}
		l.begin[b+1]++
	}
	return l
}

// ListsOf is [NewLists] for a slice of edges.
func ListsOf(nodes int, edges []Edge) Lists {
	return NewLists(nodes, len(edges), func(e int) (a, b int32) { return edges[e].A, edges[e].B })
}

// At returns the edges at node v.
func (l Lists) At(v int32) []Arc { return l.arcs[l.begin[v]:l.begin[v+1]] }

// Follow returns the order of a tour, given each node's two neighbours. It
// returns nil unless they make one cycle, with the fixed edge in it.
func Follow(links [][2]int32) []int32 {
	last := int32(len(links) - 1)
	order, seen := make([]int32, 0, len(links)), make([]bool, len(links))
	for before, v := last, int32(0); !seen[v]; {
		seen[v], order = true, append(order, v)
		switch before {
		case links[v][0]:
			before, v = v, links[v][1]
		case links[v][1]:
			before, v = v, links[v][0]
		default:
			return nil
		}
	}
	if len(order) < len(links) || order[last] != last {
		return nil
	}
	return order
}

// Tour measures an order. It fails if the metric's context has ended.
func (g Gauge) Tour(order []int32) (Tour, bool) {
	lengths, ok := g.Lengths(order)
	tour := Tour{Order: order}
	for _, length := range lengths {
		tour.Length += length
	}
	return tour, ok
}
