// Package lk shortens a tour by Lin-Kernighan search: chains of 3-opt moves,
// Or-opt among them, between double-bridge kicks.
//
// Cores share the work in lanes. Each lane kicks its own stretch of a copy of
// the tour; then the changes that it kept are made again on the tour itself, as
// far as they still fit. The number of lanes depends only on the size of the
// problem, so the result does not depend on the number of cores.
package lk

import (
	"context"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// A Search holds a tour and shortens it.
type Search struct {
	route   *graph.Route
	seed    uint64
	main    improver
	workers []*improver
	lanes   []lane
	epoch   uint64
	order   []int32 // a recent order of the tour, from which the lanes' stretches are cut
}

// stepWork is the work of trying one candidate, as [graph.Spend] counts it.
const stepWork = 75

// A lane is what one stretch gave in one epoch.
type lane struct {
	flips []flip
	ends  []int // where each kept trial ends in flips
	work  int64
}

// New returns a search that uses the route's rulers below threads.
func New(route *graph.Route, seed uint64, threads int) *Search {
	n := route.Nodes()
	s := &Search{route: route, seed: seed, lanes: make([]lane, laneCount(n))}
	s.workers = make([]*improver, min(threads, len(s.lanes)))
	s.main = *newImprover(route, 0)
	return s
}

func laneCount(nodes int) int {
	lanes := 1
	for lanes < 8 && nodes >= 600*lanes {
		lanes *= 2
	}
	return lanes
}

// SetGuide must be called before the first [Search.Run].
func (s *Search) SetGuide(g Guide) { s.main.Guide = g }

// Load replaces the tour. It fails if the metric's context has ended.
func (s *Search) Load(order []int32) bool { return s.LoadSettled(order, nil) }

// LoadSettled is [Search.Load] for a tour that chains have left already, but at the nodes
// that are marked.
func (s *Search) LoadSettled(order []int32, unsettled []bool) bool {
	lengths, ok := s.main.gauge.Lengths(order)
	if !ok {
		return false
	}
	s.main.load(order, lengths)
	s.order = order
	for _, v := range order {
		if unsettled == nil || unsettled[v] {
			s.main.push(v)
		}
	}
	return true
}

// Descend replaces the tour, and shortens it by chains of at most that many moves until
// none is left. Single moves are several times quicker than long chains, and keep more of
// its shape. If ctx ends, it fails, and returns the tour as far as it got, if any.
func (s *Search) Descend(ctx context.Context, order []int32, depth int) (tour graph.Tour, work int64, ok bool) {
	if !s.Load(order) {
		return tour, 0, false
	}
	s.main.depth = depth
	for len(s.main.queue) > 0 && ctx.Err() == nil {
		work += s.Run(ctx, 1)
	}
	s.main.depth = maxDepth
	return s.Tour(), work, ctx.Err() == nil
}

// Length returns the length of the tour.
func (s *Search) Length() int64 { return s.main.length }

// Tour returns a copy of the tour.
func (s *Search) Tour() graph.Tour {
	tour, _ := s.main.unload()
	return tour
}

// Run does one stretch of work on at most that many threads, and returns how
// much it was.
func (s *Search) Run(ctx context.Context, threads int) (work int64) {
	n := len(s.main.nodes)
	// A lane must work for long enough to pay for its copy of the tour.
	share := int64(15_000 + 3*n)
	if m := &s.main; len(m.queue) > 0 {
		for m.work = 0; m.work < share && ctx.Err() == nil; m.forget() {
			v, ok := m.pop()
			if !ok {
				break
			}
			m.work++
			m.improve(v)
		}
		return stepWork * (m.work + 1)
	}
	if s.epoch%16 == 0 {
		// Loading afresh also evens out the segments, which flips make drift.
		tour, lengths := s.main.unload()
		s.main.load(tour.Order, lengths)
		s.order = tour.Order
	}
	s.epoch++
	par.For(min(threads, len(s.workers)), len(s.lanes), func(worker, l int) {
		if s.workers[worker] == nil {
			s.workers[worker] = newImprover(s.route, worker)
		}
		s.runLane(ctx, s.workers[worker], l, share)
	})
	for i := range s.lanes {
		s.replay(&s.lanes[i])
		work += stepWork * s.lanes[i].work
	}
	return work
}

func (s *Search) runLane(ctx context.Context, m *improver, number int, share int64) {
	m.copyFrom(&s.main.cycle)
	m.Guide, m.work = s.main.Guide, 0
	if m.Wide {
		m.depth = wideDepth
	}
	l, n := &s.lanes[number], len(s.order)
	l.flips, l.ends = l.flips[:0], l.ends[:0]
	random := rand.New(rand.NewPCG(s.seed, s.epoch<<8|uint64(number)))
	// The stretches shift from epoch to epoch, so that no place is always on a border.
	size := (n + len(s.lanes) - 1) / len(s.lanes)
	first := number*size + int(s.epoch*7919%uint64(n))
	// Kicks that follow each other along the tour find their nodes still in the cache.
	window := min(size, 512)
	for kicks, at := 0, 0; m.work < share && ctx.Err() == nil; kicks++ {
		if kicks%64 == 0 {
			at = first + random.IntN(size-window+1)
		}
		// Most of what a tour wastes is at its long edges, so they are kicked more often.
		v, longest := int32(0), int64(-1)
		for range 1 << max(random.IntN(9)-3, 0) {
			w := s.order[(at+random.IntN(window))%n]
			if _, length := m.step(w, ahead); length > longest {
				v, longest = w, length
			}
		}
		if m.trial(v, random) {
			l.flips = append(l.flips, m.made...)
			l.ends = append(l.ends, len(l.flips))
		}
	}
	l.work = m.work
}

// replay makes each of a lane's trials on the main tour, whole or not at all.
func (s *Search) replay(l *lane) {
	m, begin := &s.main, 0
	for _, end := range l.ends {
		m.forget()
		for _, f := range l.flips[begin:end] {
			if !m.allows(f) {
				m.rollBack(0)
				break
			}
			m.flip(f)
		}
		begin = end
	}
	m.forget()
}

// A Guide tells the search where to look. It changes no length.
type Guide struct {
	// Candidates lists for each node the edges worth adding at it, best first.
	Candidates [][]Candidate
	// Penalties are added to the length of every edge at a node when partial
	// moves are compared. Those of a good lower bound make remote clusters and
	// dead ends look as near as the rest, and so worth a search.
	Penalties []int64
	// Wide asks for kicks that reach further, and longer chains to repair them.
	Wide bool
}

// A Candidate is an edge that may be added to the tour.
type Candidate struct {
	To     int32
	Length int64
}
