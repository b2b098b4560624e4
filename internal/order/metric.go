package order

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp"
)

// A metric shows a problem to the solver as a route with fixed ends. Its first and
// last nodes stand for beginning and ending, and the points lie between them.
//
// The solver needs distances that are the same both ways. So each point of a
// directed problem is two nodes, one to enter by and one to leave by, with no
// distance between them. Every other edge has a toll, which makes it dear to part the two.
type metric struct {
	Problem
	ctx     context.Context
	threads int
	last    int32 // the node for ending
	toll    int64
	// lift is added to the edges at both ends. It changes no order, and keeps a
	// spanning tree from using the ends as short cuts between points.
	lift int64
}

func newMetric(ctx context.Context, p Problem, threads int) *metric {
	points := len(p.Begin)
	m := &metric{Problem: p, ctx: ctx, threads: threads, last: int32(points + 1), lift: p.Dearest}
	if p.Directed {
		m.last, m.toll = int32(2*points+1), min(int64(points), 16)*p.Dearest
	}
	return m
}

// point returns the point that a node belongs to, and whether a route leaves by that node.
func (m *metric) point(node int32) (point int32, leaves bool) {
	if m.Directed {
		return (node - 1) / 2, node%2 == 0
	}
	return node - 1, false
}

func (m *metric) distance(a, b int32) int64 {
	a, b = min(a, b), max(a, b)
	if !m.Directed && a > 0 && b < m.last {
		return m.Step(a-1, b-1)
	}
	from, leavesA := m.point(a)
	to, leavesB := m.point(b)
	switch {
	case a == 0 && b == m.last, m.Directed && leavesA == leavesB:
		return 2 * (m.toll + m.lift + m.Dearest) // No order has this edge.
	case a == 0:
		return m.toll + m.lift + m.Begin[to]
	case b == m.last:
		return m.toll + m.lift + m.End[from]
	case from == to:
		return 0
	case leavesA:
		return m.toll + m.Step(from, to)
	}
	return m.toll + m.Step(to, from)
}

// result turns the solver's route into an order of the points.
func (m *metric) result(r tsp.Result) Result {
	added := 2*m.lift + int64(len(m.Begin)+1)*m.toll
	result := Result{Order: make([]int32, 0, len(m.Begin)), Bound: max(r.Bound-added, 0)}
	for _, node := range r.Order[1:m.last] {
		if point, leaves := m.point(node); !leaves {
			result.Order = append(result.Order, point)
		}
	}
	// A poor route may part a point's two nodes, so its length is not the order's price.
	result.Price = m.Begin[result.Order[0]] + m.End[result.Order[len(result.Order)-1]]
	for i := 1; i < len(result.Order); i++ {
		result.Price += m.Step(result.Order[i-1], result.Order[i])
	}
	return result
}

// leastStep returns the size of a small step: the least from a few of the points.
func (m *metric) leastStep() int64 {
	least, points := max(m.Dearest, 1), int32(len(m.Begin))
	for from := int32(0); from < points; from += points/8 + 1 {
		for to := range points {
			if step := m.Step(from, to); from != to && step > 0 {
				least = min(least, step)
			}
		}
	}
	return least
}

func (m *metric) Len() int              { return int(m.last) + 1 }
func (m *metric) Extent() int           { return m.Len() * m.Len() / 120 * (m.Work + 2) }
func (m *metric) Ruler(int) graph.Ruler { return m }

func (m *metric) Within(a, b int32, limit int64) (distance int64, ok bool) {
	if a != b {
		distance = m.distance(a, b)
	}
	return distance, distance < limit
}

// Nearest gives the two ends an edge to every node, since any point may be the best to begin or end with.
func (m *metric) Nearest(k int) []graph.Edge {
	lists := make([][]graph.Edge, m.last)
	par.For(m.threads, int(m.last)-1, func(_, task int) {
		if a := int32(task + 1); m.ctx.Err() == nil {
			lists[a] = append(m.nearest(a, k), graph.Edge{B: a, Length: m.distance(0, a)}, graph.Edge{A: a, B: m.last, Length: m.distance(a, m.last)})
		}
	})
	return slices.Concat(lists...)
}

func (m *metric) nearest(a int32, k int) []graph.Edge {
	edges := make([]graph.Edge, 0, k+2)
	// Counting on from a spreads the ties, of which sweeps have many, over all points.
	for i, b := int32(2), a; i < m.last; i++ {
		b = b%(m.last-1) + 1
		length := m.distance(a, b)
		if len(edges) == k && length >= edges[k-1].Length {
			continue
		}
		at := len(edges)
		for at > 0 && edges[at-1].Length > length {
			at--
		}
		edges = slices.Insert(edges, at, graph.Edge{A: a, B: b, Length: length})
		edges = edges[:min(len(edges), k)]
	}
	return edges
}

// Touching returns the least spanning tree itself, by Prim's method over all pairs.
func (m *metric) Touching(offsets []int64) []graph.Edge {
	type outsider struct {
		node, nearest int32
		key           int64
	}
	outside := make([]outsider, m.last)
	for i := range outside {
		outside[i] = outsider{node: int32(i + 1), key: graph.Far}
	}
	tree := make([]graph.Edge, 0, m.last)
	for latest := int32(0); len(outside) > 0 && m.ctx.Err() == nil; {
		best := 0
		for i := range outside {
			o := &outside[i]
			if key := m.distance(latest, o.node) + offsets[latest] + offsets[o.node]; key <= o.key {
				o.key, o.nearest = key, latest
			}
			if o.key < outside[best].key {
				best = i
			}
		}
		latest = outside[best].node
		tree = append(tree, graph.Edge{A: outside[best].nearest, B: latest, Length: m.distance(outside[best].nearest, latest)})
		outside = slices.Delete(outside, best, best+1)
	}
	return tree
}
