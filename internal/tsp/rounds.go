package tsp

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// effort returns the usual work for that many points, on all cores together.
func effort(points int) int64 {
	const perPoint, knee = 1.4e6, 10_000
	n := float64(max(points, 1000))
	if points <= 250 {
		n *= 3 // a proof is so likely that the rare hard case is worth a wait
	}
	return int64(perPoint * min(n, knee*math.Pow(n/knee, 0.65)))
}

// A team is a searcher and a bounder at work on one route.
type team struct {
	*searcher
	bounder *bounder
	opt     Options
	report  func(r Result, spent float64)
	bound   int64
	done    int64 // work so far
}

func solve(ctx context.Context, route *graph.Route, opt Options, report func(r Result, spent float64)) {
	a, touching, err := ascent.New(ctx, route)
	if err != nil {
		return
	}
	first, ok := route.Gauge(0).Tour(walk(route, route.Gauge(0), strands(route.Len(), touching, a.Tree)))
	if !ok {
		return
	}
	t := team{opt: opt, report: report, bound: route.RoundUp(a.Bound)}
	t.searcher = &searcher{route: route, lk: lk.New(route, opt.Seed, opt.Threads), best: first}
	if !t.goOn(ctx) {
		return
	}
	a.Edges = sparseGraph(route, touching, first.Order, opt.Threads)
	if ctx.Err() != nil {
		return
	}
	t.lk.SetGuide(advise(route, a).Guide)
	t.breeder = newBreeder(route, t.lk, a.Edges, opt.Seed)
	t.bounder = newBounder(ctx, route, route.Gauge(opt.Threads), a, opt.Prove)
	defer t.bounder.stop()
	for more := true; more; more = t.goOn(ctx) {
		t.round(ctx)
	}
}

// goOn reports the state, and says whether another round is due.
func (t *team) goOn(ctx context.Context) bool {
	n, length := t.route.Len(), t.best.Length
	spent := float64(t.done) / float64(effort(n))
	t.report(Result{t.best.Order[:n], length, t.bound}, min(spent, 1))
	met := float64(length-t.bound) <= float64(t.bound)*t.opt.Gap
	return !met && ctx.Err() == nil && (t.opt.Endless || spent < 1)
}

// shares returns the work of the next round.
func (t *team) shares() (searching, bounding int64) {
	// Short rounds let a small problem end early; long ones keep both cores busy.
	n, b := t.route.Nodes(), t.bounder
	work := min(max(t.done/8, 1e6), 5e7) + 1000*int64(n)
	switch {
	case b.finished:
		return work, 0
	case !t.advised && n < 200_000:
		return work / 2, work // this pass will be given up, and must not hold the ascent back
	case b.proving && !t.opt.Prove && n > 2000:
		return work, work / 4 // a proof is out of reach, and the route has more to gain
	case b.proving && t.stale > 12:
		return work / 2, work
	}
	return work, work
}

// round gives the searcher and the bounder their turn, and then each what the other found.
func (t *team) round(ctx context.Context) {
	b, threads := t.bounder, t.opt.Threads
	searching, bounding := t.shares()
	b.best = t.best
	var free atomic.Int32
	free.Store(int32(max(threads-1, 1)))
	par.For(threads, 2, func(_, task int) {
		if task == 0 {
			b.run(bounding)
			free.Store(int32(threads))
			return
		}
		t.done += bounding + t.run(ctx, searching, func() int { return int(free.Load()) })
		if ctx.Err() != nil {
			t.goOn(ctx) // the bounder may be in the middle of a long step
		}
	})
	t.bound = max(t.bound, b.bound)
	if b.best.Length < t.best.Length {
		t.best = b.best
	}
	if b.advice != nil {
		t.heed(b.advice)
	}
	if b.suggestion != nil {
		t.suggest(b.suggestion)
	}
	b.advice, b.suggestion = nil, nil
}
