package tsp

import (
	"context"
	"iter"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/proof"
)

// maxProofNodes is the size up to which branch and cut is tried. Its pricing
// looks at all pairs, and far beyond this size the ascent is all that pays.
const maxProofNodes = 6000

// A bounder raises the bound: by the ascent first, then by branch and cut. It is
// a coroutine that runs for a given amount of work at a time. In between, its
// fields may be read and best replaced.
type bounder struct {
	bound      int64
	best       graph.Tour
	advice     *advice      // new, if not nil
	suggestion []graph.Edge // new, if not nil
	proving    bool
	finished   bool

	insist  bool // on a proof
	credit  int64
	stopped bool
	yield   func(struct{}) bool
	resume  func() (struct{}, bool)
	stop    func()
	ctx     context.Context
}

func newBounder(ctx context.Context, route *graph.Route, gauge graph.Gauge, a *ascent.Ascent, insist bool) *bounder {
	b := &bounder{ctx: ctx, insist: insist, bound: route.RoundUp(a.Bound)}
	b.resume, b.stop = iter.Pull(func(yield func(struct{}) bool) {
		b.yield = yield
		b.work(route, gauge, a)
	})
	return b
}

func (b *bounder) run(work int64) {
	if b.credit += work; b.credit > 0 && !b.finished {
		_, more := b.resume()
		b.finished = !more
	}
}

var Steps, Moat, Cols = 100, 0.5, 3.0

func (b *bounder) work(route *graph.Route, gauge graph.Gauge, a *ascent.Ascent) {
	n := route.Nodes()
	var edges []graph.Edge
	climb := func(steps int, size float64) bool {
		spend := func(work int64) bool {
			b.Bounded(route.RoundUp(a.Bound))
			return b.Spend(work)
		}
		if !a.Climb(b.ctx, steps, size, spend) {
			return false
		}
		b.advice = advise(route, a)
		edges = b.advice.edges
		return b.Spend(2000 * int64(n))
	}
	if !climb(Steps, 1.5) {
		return
	}
	if n > 1500 && !climb(3*Steps, 0.5) || n > maxProofNodes && !(b.insist && n <= 5*maxProofNodes) {
		return
	}
	b.proving = true
	edges = edges[:min(len(edges), int(Cols*float64(n)))]
	islands := a.Islands(int64(Moat * float64(b.best.Length) / float64(n)))
	// A proof that rounding errors have stopped may well succeed by another way.
	for attempt := uint64(0); b.Spend(1000 * int64(n)); attempt++ {
		proof.New(b.ctx, route, gauge, b, proof.Start{Edges: edges, Islands: islands, Seed: attempt}).Run()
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
