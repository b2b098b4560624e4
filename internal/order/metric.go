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
// A directed problem is a route that is Paired: each point is two nodes, an odd one to
// enter by and the next to leave by.
type metric struct {
	Problem
	ctx     context.Context
	threads int
	last    int32 // the node for ending
	// lift is added to the edges at both ends. It changes no order, and keeps a
	// spanning tree from using the ends as short cuts between points.
	lift int64
}

func newMetric(ctx context.Context, p Problem, threads int) *metric {
	m := &metric{Problem: p, ctx: ctx, threads: threads, last: int32(len(p.Begin) + 1), lift: p.Dearest}
	if p.Directed {
		m.last = 2*m.last - 1
	}
	return m
}

// point returns the point that a node belongs to.
func (m *metric) point(node int32) int32 {
	if m.Directed {
		return graph.Stop(node) - 1
	}
	return node - 1
}

// distance returns [graph.Far] if no order joins the two nodes.
func (m *metric) distance(a, b int32) int64 {
	if m.Directed && a%2 == b%2 {
		return graph.Far
	}
	if m.Directed && a%2 == 1 || !m.Directed && a > b {
		a, b = b, a
	}
	from, to := m.point(a), m.point(b)
	switch {
	case a == 0 && b == m.last:
		return 2 * (m.lift + m.Dearest)
	case a == 0:
		return m.lift + m.Begin[to]
	case b == m.last:
		return m.lift + m.End[from]
	case from == to:
		return 0
	}
	return m.Step(from, to)
}

// tied reports whether two nodes belong to one point.
func (m *metric) tied(a, b int32) bool { return m.Directed && graph.Stop(a) == graph.Stop(b) }

// result turns the solver's route into an order of the points.
func (m *metric) result(r tsp.Result) Result {
	order := slices.Clone(r.Order[1 : len(m.Begin)+1])
	for i := range order {
		order[i]--
	}
	return Result{Order: order, Price: r.Length - 2*m.lift, Bound: max(r.Bound-2*m.lift, 0)}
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
			lists[a] = m.nearest(a, k)
			for _, end := range []int32{0, m.last} {
				if length := m.distance(end, a); length < graph.Far {
					lists[a] = append(lists[a], graph.Edge{A: end, B: a, Length: length})
				}
			}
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
		if length == graph.Far || m.tied(a, b) || len(edges) == k && length >= edges[k-1].Length {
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

// Touching returns the least spanning tree itself, by Prim's method over all pairs. Ties
// are in every tree, and are left out.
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
			key := m.distance(latest, o.node) + offsets[latest] + offsets[o.node]
			if m.tied(latest, o.node) {
				key = -graph.Far
			}
			if key <= o.key {
				o.key, o.nearest = key, latest
			}
			if o.key < outside[best].key {
				best = i
			}
		}
		latest = outside[best].node
		if nearest := outside[best].nearest; !m.tied(nearest, latest) {
			tree = append(tree, graph.Edge{A: nearest, B: latest, Length: m.distance(nearest, latest)})
		}
		outside = slices.Delete(outside, best, best+1)
	}
	return tree
}
