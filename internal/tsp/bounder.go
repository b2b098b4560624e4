package tsp

import (
	"context"
	"iter"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/proof"
)

// Branch and cut looks at all pairs, so beyond some size the ascent is all that pays.
const (
	maxProofNodes  = 6000
	maxProveNodes  = 30_000 // when a proof is asked for
	longClimbNodes = 1500   // above this, the ascent gains more in the same time, at first
)

// A bounder raises the bound: by the ascent first, then by branch and cut, whose
// [proof.Partner] it is. It is a coroutine that runs for a given amount of work
// at a time. In between, the fields of the first group may be read and changed.
type bounder struct {
	bound      int64
	best       graph.Tour
	candidates *candidateSet // new, if not nil
	suggestion []graph.Edge  // new, if not nil
	proof      *proof.Solver // nil during the ascent
	finished   bool

	ctx     context.Context
	route   *graph.Route
	threads int
	ascent  *ascent.Ascent
	likely  []graph.Edge
	credit  int64
	stopped bool
	yield   func(struct{}) bool
	resume  func() (struct{}, bool)
	stop    func()
}

func newBounder(ctx context.Context, route *graph.Route, threads int, a *ascent.Ascent, prove bool) *bounder {
	b, n := &bounder{ctx: ctx, route: route, threads: threads, ascent: a}, route.Nodes()
	b.resume, b.stop = iter.Pull(func(yield func(struct{}) bool) {
		b.yield = yield
		for _, schedule := range schedules(n) {
			if !b.climb(schedule) {
				return
			}
		}
		if n <= maxProofNodes || prove && n <= maxProveNodes {
			b.prove()
		}
	})
	return b
}

// schedules returns the climbs for that many nodes. The first must be over soon, since the
// searcher achieves little without its penalties.
func schedules(nodes int) []ascent.Schedule {
	long := ascent.Schedule{Steps: 300, First: 0.5, Last: 0.005}
	switch {
	case nodes <= longClimbNodes:
		return []ascent.Schedule{{Steps: 100, First: 1.5, Last: 0.005}}
	case nodes <= maxProofNodes:
		return []ascent.Schedule{{Steps: 100, First: 1.5, Last: 0.005}, long}
	case nodes <= hugeNodes:
		return []ascent.Schedule{{Steps: 30, First: 1.5, Last: 0.1}, {Steps: 80, First: 1, Last: 0.005}, long}
	}
	return []ascent.Schedule{{Steps: 10, First: 1.2, Last: 0.35, Rough: true}, {Steps: 14, First: 0.7, Last: 0.12}, {Steps: 60, First: 0.7, Last: 0.02}, long}
}

func (b *bounder) run(work int64) {
	b.credit += work
	if b.credit > 0 && !b.finished {
		_, more := b.resume()
		b.finished = !more
	}
}

func (b *bounder) climb(schedule ascent.Schedule) bool {
	if !b.ascent.Climb(b.ctx, schedule, func(work int64) bool {
		b.Bounded(b.route.RoundUp(b.ascent.Bound))
		return b.Spend(work)
	}) {
		return false
	}
	b.candidates = rankCandidates(b.route, b.ascent, b.threads)
	b.likely = b.candidates.edges
	return b.Spend(2500 * int64(b.route.Nodes()))
}

func (b *bounder) prove() {
	// The searcher has the rulers below threads.
	gaugeOf := func(thread int) graph.Gauge { return b.route.Gauge(b.threads + thread) }
	n := b.route.Nodes()
	start := proof.Start{Edges: b.likely[:min(len(b.likely), 3*n)], Islands: b.ascent.Islands(b.best.Length / int64(2*n))}
	// A proof that rounding errors have stopped may well succeed by another way.
	for ; b.Spend(1000 * int64(n)); start.Seed++ {
		b.proof = proof.New(b.ctx, b.route, b.threads, gaugeOf, b, start)
		b.proof.Run()
	}
}

func (b *bounder) Spend(work int64) bool {
	b.credit -= work
	if !b.stopped && (b.credit <= 0 || b.bound >= b.best.Length) {
		b.stopped = !b.yield(struct{}{})
	}
	return !b.stopped && b.ctx.Err() == nil
}

func (b *bounder) Best() graph.Tour           { return b.best }
func (b *bounder) Found(tour graph.Tour)      { b.best = tour }
func (b *bounder) Bounded(length int64)       { b.bound = max(b.bound, length) }
func (b *bounder) Suggest(edges []graph.Edge) { b.suggestion = edges }
