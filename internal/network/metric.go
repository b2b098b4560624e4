package network

import (
	"context"
	"sync"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// A metric is a network's points as a [graph.Metric]. On one-way ground it is that of a
// [graph.Route] that is Paired, and has up to two ports for each point: an odd one by
// which it is entered, and an even one by which it is left. Otherwise a point is its own port.
type metric struct {
	*Network
	ctx    context.Context
	paired bool
	ports  int
	stages []int32 // by point; nil if there is a way from each to every other

	memory
	rulersMu sync.Mutex
	rulers   map[int]*ruler
}

// Route returns the problem of ordering the points, which begins at the first and with
// fixedEnd ends at the last. stages is nil, or as [Network.Stages] returns it and with no
// point left out. On one-way ground the route is Paired.
func (n *Network) Route(ctx context.Context, fixedEnd bool, stages []int32) *graph.Route {
	m := &metric{Network: n, ctx: ctx, paired: n.g.OneWay(), ports: len(n.nodeOf), stages: stages, rulers: map[int]*ruler{}}
	m.init(len(n.nodeOf), m.paired)
	if m.paired {
		m.ports = 2*m.ports - 1
		if fixedEnd {
			m.ports--
		}
	}
	route := &graph.Route{Metric: m, FixedEnd: fixedEnd, Paired: m.paired}
	var odd func(point int32) bool
	route.Scale, odd = n.grain()
	for port := range int32(m.ports) {
		if odd != nil {
			route.Odd = append(route.Odd, odd(m.point(port)))
		}
		if stages != nil && m.paired {
			route.Stages = append(route.Stages, stages[m.point(port)])
		}
	}
	return route
}

// Len returns the number of ports.
func (m *metric) Len() int { return m.ports }

// Extent returns the work of [metric.Touching].
func (m *metric) Extent() int { return m.floor.size() * len(m.directions()) }

// directions returns those in which searches give different costs.
func (m *metric) directions() []direction {
	if m.paired {
		return []direction{forward, backward}
	}
	return []direction{forward}
}

func (m *metric) point(port int32) int32 {
	if m.paired {
		return (port + 1) / 2
	}
	return port
}

// port returns the one by which a point is left, or for backward entered, if it has that.
func (m *metric) port(point int32, way direction) (port int32, ok bool) {
	if !m.paired {
		return point, true
	}
	port = 2*point - int32(way)
	return port, port >= 0 && int(port) < m.ports
}

// Nearest returns edges from every port to about k of its nearest.
func (m *metric) Nearest(k int) []graph.Edge {
	nearest := graph.NewNearest(m.ports, k)
	par.Ranges(m.threads, m.ports, 64, func(_, _, lo, hi int) {
		s := m.borrow()
		defer m.giveBack(s)
		for a := int32(lo); int(a) < hi && m.ctx.Err() == nil; a++ {
			way := forward
			if m.paired {
				way = direction(a % 2)
			}
			s.flood(m.ctx, m.point(a), way, unlimited, func(p int32, cost int64) bool {
				b, ok := m.port(p, 1-way)
				if !ok || p == m.point(a) {
					b = a // This gives no edge, but its cost may still end the search.
				}
				return nearest.Add(a, b, cost)
			})
		}
	})
	return nearest.Edges()
}

// regions divides the nodes among the ports of one direction, each node going to the port
// with the least sum of its offset and its cost to the node, or for backward from it.
type regions struct {
	*search
	owners  []int32 // by node: 1 + its port, or 0
	offsets []int64
}

// grow returns the regions, or false if the context has ended. The caller gives back their search.
func (m *metric) grow(offsets []int64, way direction) (regions, bool) {
	r := regions{m.borrow(), make([]int32, m.nodes), offsets}
	r.begin()
	for p, v := range m.nodeOf {
		if port, ok := m.port(int32(p), way); ok && graph.MaxOffset+offsets[port] < r.cost(v) {
			r.reach(v, graph.MaxOffset+offsets[port], (graph.MaxOffset+offsets[port])>>m.coarse)
			r.owners[v] = port + 1
		}
	}
	for !r.queue.empty() {
		at := r.queue.pop()
		if at.cost != r.cost(at.node) {
			continue // reached by a cheaper way since
		}
		r.spread(at, way, r.owners)
		if r.ended(m.ctx) {
			return r, false
		}
	}
	return r, true
}

// away returns the cost between a node and the port that owns it.
func (r regions) away(v int32) int64 { return r.cost(v) - graph.MaxOffset - r.offsets[r.owners[v]-1] }

// Touching returns the pairs of ports whose regions meet, which by Mehlhorn's theorem hold
// a least spanning tree of the complete graph.
//
// On one-way ground each node has two owners: the port that it is best reached from, and
// the one that is best reached from it. Along the cheapest way from a to b, take the owners
// of both kinds in turn. They join a to b by pairs that each share a node or an arc, and none
// of those weighs more than a-b does. So a least tree has no need of a-b, just as before.
func (m *metric) Touching(offsets []int64) []graph.Edge {
	var both [2]regions
	var grown [2]bool
	ways := m.directions()
	par.For(m.threads, len(ways), func(_, way int) { both[way], grown[way] = m.grow(offsets, ways[way]) })
	for way := range ways {
		defer m.giveBack(both[way].search)
	}
	from, to := both[forward], both[len(ways)-1]
	if !grown[forward] || !grown[len(ways)-1] {
		return nil
	}

	pairs := graph.NewPairs(m.ports)
	add := func(a, b int32, cost int64) {
		if a >= 0 && b >= 0 && m.point(a) != m.point(b) {
			pairs.Add(a, b, cost)
		}
	}
	for p, v := range m.nodeOf {
		if port, ok := m.port(int32(p), forward); ok && to.owners[v] != 0 {
			add(port, to.owners[v]-1, to.away(v))
		}
		if port, ok := m.port(int32(p), backward); ok && from.owners[v] != 0 {
			add(from.owners[v]-1, port, from.away(v))
		}
	}
	for v := range int32(m.nodes) {
		owner := from.owners[v] - 1
		if owner < 0 {
			continue
		}
		if from.ended(m.ctx) {
			return nil
		}
		// A pair with the same point at both ends says nothing, and most are of that kind.
		own, _ := m.port(m.point(owner), backward)
		for _, arc := range append(from.expand(v, forward), arc{to: v}) {
			if other := to.owners[arc.to] - 1; other != own && other >= 0 {
				add(owner, other, from.away(v)+arc.cost+to.away(arc.to))
			}
		}
	}
	return pairs.Edges
}
