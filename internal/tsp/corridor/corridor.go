// Package corridor finds the shortest route through a network of narrow corridors,
// exactly, where branch and cut is at its weakest.
//
// A route is a choice of how often to walk each edge, such that the edges walked are
// connected and every node but the route's ends has an even number of them. Between two
// junctions, a shortest route uses a corridor in one of a few ways, as Ratliff and
// Rosenthal saw for the aisles of a warehouse. Dynamic programming then sweeps across the
// network, and needs to know only how the junctions on the frontier are joined up.
// Its work grows with the length of the network, and exponentially with its width.
package corridor

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// MaxJunctions is the most junctions that are worth looking for a sweep among.
const MaxJunctions = 2000

// A Problem is a network reduced to corridors, in the order in which they are swept.
type Problem struct {
	// Work estimates what [Problem.Solve] takes, as [graph.Spend] counts it.
	Work int64

	network   *graph.Network
	lists     graph.Lists
	fixedEnd  bool
	required  []bool // by node: a point lies there
	corridors []corridor
}

// A corridor is a path between two junctions, with no other junction on it.
type corridor struct {
	ends  [2]int32
	edges []int32 // from the first end to the second
	uses  []use
}

// A use is one way of walking a corridor: edges[:gapFrom] so many times, edges[gapTo:]
// so many times, and those between not at all.
type use struct {
	times          [2]uint8
	gapFrom, gapTo int
	length         int64
}

// through reports whether the use joins the corridor's ends.
func (u use) through() bool { return u.gapFrom == u.gapTo }

// finishes reports whether the route ends inside the corridor.
func (u use) finishes() bool { return (u.times[0]+u.times[1])%2 == 1 }

// New prepares the route from the first point of a network through all the others,
// which with fixedEnd ends at the last. It returns nil if the network is too wide.
func New(network *graph.Network, fixedEnd bool) *Problem {
	p := &Problem{network: network, lists: graph.ListsOf(network.Nodes, network.Edges), fixedEnd: fixedEnd}
	p.required = make([]bool, network.Nodes)
	for _, node := range network.NodeOf {
		p.required[node] = true
	}
	p.findCorridors()
	if !p.orderCorridors() {
		return nil
	}
	return p
}

func (p *Problem) start() int32 { return p.network.NodeOf[0] }

// end returns the node at which the route must end, or -1.
func (p *Problem) end() int32 {
	if !p.fixedEnd {
		return -1
	}
	return p.network.NodeOf[len(p.network.NodeOf)-1]
}

// pruneDeadEnds marks the edges of dead ends that hold no point, and returns how
// many other edges each node has.
func (p *Problem) pruneDeadEnds(gone []bool) (degrees []int) {
	degrees = make([]int, p.network.Nodes)
	for v := range degrees {
		degrees[v] = len(p.lists.At(int32(v)))
	}
	for leaf := range int32(len(degrees)) {
		for v := leaf; degrees[v] == 1 && !p.required[v]; {
			arc := p.firstArc(v, gone)
			gone[arc.Edge] = true
			degrees[v]--
			degrees[arc.To]--
			v = arc.To
		}
	}
	return degrees
}

// firstArc returns an edge at v that is not gone. There must be one.
func (p *Problem) firstArc(v int32, gone []bool) graph.Arc {
	arcs := p.lists.At(v)
	return arcs[slices.IndexFunc(arcs, func(arc graph.Arc) bool { return !gone[arc.Edge] })]
}

func (p *Problem) findCorridors() {
	gone := make([]bool, len(p.network.Edges))
	degrees := p.pruneDeadEnds(gone)
	isJunction := func(v int32) bool { return degrees[v] != 2 || v == p.start() || v == p.end() }
	for from := range int32(len(degrees)) {
		for _, arc := range p.lists.At(from) {
			if gone[arc.Edge] || !isJunction(from) {
				continue
			}
			var edges []int32
			stops := []int{0} // how many edges lie before each end and each point
			for {
				gone[arc.Edge] = true
				edges = append(edges, arc.Edge)
				if isJunction(arc.To) {
					break
				}
				if p.required[arc.To] {
					stops = append(stops, len(edges))
				}
				arc = p.firstArc(arc.To, gone)
			}
			stops = append(stops, len(edges))
			p.corridors = append(p.corridors, corridor{[2]int32{from, arc.To}, edges, p.usesOf(edges, stops)})
		}
	}
}

// usesOf returns the shortest use of a corridor for each effect on its ends. A route
// walks through once or twice, or leaves out the stretch between two neighbouring stops.
// It then comes back the way that it went in, unless it ends there.
func (p *Problem) usesOf(edges []int32, stops []int) []use {
	along := make([]int64, len(edges)+1)
	for i, e := range edges {
		along[i+1] = along[i] + p.network.Edges[e].Length
	}
	whole := along[len(edges)]
	uses := []use{{times: [2]uint8{1, 1}, length: whole}, {times: [2]uint8{2, 2}, length: 2 * whole}}
	for i := 1; i < len(stops); i++ {
		for _, times := range [][2]uint8{{2, 2}, {1, 2}, {2, 1}} {
			u := use{times: times, gapFrom: stops[i-1], gapTo: stops[i]}
			if u.gapFrom == 0 {
				u.times[0] = 0
			}
			if u.gapTo == len(edges) {
				u.times[1] = 0
			}
			if u.finishes() && p.fixedEnd {
				continue
			}
			u.length = int64(u.times[0])*along[u.gapFrom] + int64(u.times[1])*(whole-along[u.gapTo])
			k := slices.IndexFunc(uses, func(other use) bool { return !other.through() && other.times == u.times })
			if k < 0 {
				uses = append(uses, u)
			} else if u.length < uses[k].length {
				uses[k] = u
			}
		}
	}
	return uses
}

// Solve returns the order of the points on a shortest route, and its length. It
// returns nil if ctx ends, or the sweep would need too much memory.
func (p *Problem) Solve(ctx context.Context) (order []int32, length int64) {
	chosen := p.sweep(ctx)
	if chosen == nil {
		return nil, 0
	}
	times := make([]uint8, len(p.network.Edges))
	for i, c := range p.corridors {
		u := chosen[i]
		length += u.length
		for _, e := range c.edges[:u.gapFrom] {
			times[e] = u.times[0]
		}
		for _, e := range c.edges[u.gapTo:] {
			times[e] = u.times[1]
		}
	}
	return p.firstArrivals(p.eulerWalk(times)), length
}

// eulerWalk returns the nodes of a walk from the start that takes each edge that many
// times, by Hierholzer's method.
func (p *Problem) eulerWalk(times []uint8) (walk []int32) {
	for stack := []int32{p.start()}; len(stack) > 0; {
		v := stack[len(stack)-1]
		arcs := p.lists.At(v)
		if k := slices.IndexFunc(arcs, func(arc graph.Arc) bool { return times[arc.Edge] > 0 }); k >= 0 {
			times[arcs[k].Edge]--
			stack = append(stack, arcs[k].To)
		} else {
			walk = append(walk, v)
			stack = stack[:len(stack)-1]
		}
	}
	slices.Reverse(walk)
	return walk
}

// firstArrivals orders the points as a walk comes to them, with a fixed end last.
func (p *Problem) firstArrivals(walk []int32) []int32 {
	arrival := make([]int, p.network.Nodes)
	for step, v := range slices.Backward(walk) {
		arrival[v] = step
	}
	order := make([]int32, len(p.network.NodeOf))
	for point := range order {
		order[point] = int32(point)
	}
	between := order[1:]
	if p.fixedEnd {
		between = between[:len(between)-1]
	}
	slices.SortStableFunc(between, func(a, b int32) int { return arrival[p.network.NodeOf[a]] - arrival[p.network.NodeOf[b]] })
	return order
}
