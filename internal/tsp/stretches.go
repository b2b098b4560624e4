package tsp

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

const (
	stretchNodes = 1 << 15
	// stretchesPerStep are shortened side by side, however many threads there are.
	stretchesPerStep = 8
	// Chains of stretchDepth take two thirds of the time of the longest, and gain nearly as much.
	stretchDepth = 10
)

// Stretches shorten a huge and fresh tour piece by piece. Each piece is a route of its own
// between fixed ends, so that it needs no other core and is quick to flip.
type stretches struct {
	route *graph.Route
	guide lk.Guide
	tour  graph.Tour
	size  int // the nodes of a stretch
	// These describe the order as it first was.
	place   []int32 // by node
	lengths []int64 // by place: of the edge that follows

	next int // the first place that has not had its turn
	// seams marks the nodes with a candidate in another stretch, where there is more to gain.
	seams []bool
}

// newStretches returns nil if the metric's context has ended.
func newStretches(route *graph.Route, guide lk.Guide, order []int32, size int) *stretches {
	lengths, ok := route.Gauge(0).Lengths(order)
	if !ok {
		return nil
	}
	s := &stretches{route: route, guide: guide, tour: graph.Tour{Order: order}, size: size, lengths: lengths}
	s.place, s.seams = make([]int32, len(order)), make([]bool, len(order))
	for i, v := range order {
		s.place[v] = int32(i)
		s.tour.Length += lengths[i]
	}
	return s
}

func (s *stretches) done() bool { return s.next == len(s.place) }

// step shortens the next few stretches, and returns its work.
func (s *stretches) step(ctx context.Context, threads int) (work int64) {
	first, count := s.next, min(stretchesPerStep*s.size, len(s.place)-s.next)
	s.next += count
	s.tour.Order = slices.Clone(s.tour.Order) // the old one may have been handed out
	var gains, works [stretchesPerStep]int64
	par.Ranges(threads, count, s.size, func(worker, task, lo, hi int) {
		if hi-lo >= 8 && ctx.Err() == nil {
			gains[task], works[task] = s.shorten(ctx, s.route.Gauge(worker), first+lo, first+hi)
		}
	})
	for task := range gains {
		s.tour.Length -= gains[task]
		work += works[task]
	}
	return work
}

// shorten improves the order from place lo up to hi.
func (s *stretches) shorten(ctx context.Context, gauge graph.Gauge, lo, hi int) (gain, work int64) {
	piece := stretch{nodes: slices.Clone(s.tour.Order[lo:hi]), gauge: gauge}
	guide := lk.Guide{Candidates: make([][]lk.Candidate, hi-lo), Penalties: make([]int64, hi-lo)}
	space, order := make([]lk.Candidate, 0, candidatesPerNode*(hi-lo)), make([]int32, hi-lo)
	for i, v := range piece.nodes {
		begin := len(space)
		for _, c := range s.guide.Candidates[v] {
			if to := int(s.place[c.To]); to >= lo && to < hi {
				space = append(space, lk.Candidate{To: int32(to - lo), Length: c.Length})
			} else {
				s.seams[v] = true
			}
		}
		guide.Candidates[i], guide.Penalties[i], order[i] = space[begin:], s.guide.Penalties[v], int32(i)
	}
	search := lk.New(&graph.Route{Metric: piece, FixedEnd: true, Scale: s.route.Scale}, 0, 1)
	search.SetGuide(guide)
	shorter, work, _ := search.Descend(ctx, order, stretchDepth)
	if shorter.Order == nil {
		return 0, work
	}
	for i, local := range shorter.Order {
		s.tour.Order[lo+i] = piece.nodes[local]
	}
	for _, length := range s.lengths[lo : hi-1] {
		gain += length
	}
	return gain - shorter.Length, work
}

// A stretch is as much of a metric as a local search asks for, on some of the nodes.
type stretch struct {
	graph.Metric
	nodes []int32
	gauge graph.Gauge
}

func (s stretch) Len() int              { return len(s.nodes) }
func (s stretch) Ruler(int) graph.Ruler { return &s }

func (s *stretch) Within(a, b int32, limit int64) (int64, bool) {
	return s.gauge.Within(s.nodes[a], s.nodes[b], limit)
}
