// Package tsp orders the points of a metric into a short route, and bounds the
// length of every other. It knows nothing of grids, and never lists all distances.
//
// A searcher shortens the route while a bounder raises the bound. They run side
// by side for a counted amount of work, then exchange what they have found. So
// the result depends on neither the clock nor the number of cores.
package tsp

import (
	"context"
	"math"
	"sync/atomic"
	"time"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// Options tunes [Solve].
type Options struct {
	// Endless goes on past the usual effort, until the gap is met or ctx ends.
	Endless bool
	Prove   bool    // try for a proof even at sizes where that seldom pays
	Gap     float64 // stop once Length <= Bound*(1+Gap)
	Seed    uint64
	Threads int // at least 1
	// Report is told the first route, and the state after each round of work, with
	// the share of the usual effort that is spent.
	Report func(r Result, spent float64)
}

// A Result is an order of the points, and a bound on the length of any order.
type Result struct {
	Order         []int32
	Length, Bound int64
}

var EffortScale = 1.0

// effort returns the usual work for that many points, on all cores together.
func effort(points int) int64 {
	const perPoint, least, knee = 1.5e6, 1000, 10_000
	n := float64(max(points, least))
	return int64(EffortScale * perPoint * min(n, knee*math.Pow(n/knee, 0.65)))
}

// Solve needs four points or more. It fails only if ctx ends before the first route.
func Solve(ctx context.Context, route *graph.Route, opt Options) (Result, error) {
	// The work runs apart from the caller. With a million points some of its steps
	// take a second, and when ctx ends there is no need to wait for them.
	states, reported, gone := make(chan state), make(chan struct{}), make(chan struct{})
	defer close(gone)
	go func() {
		defer close(states)
		solve(ctx, route, opt, func(s state) {
			select {
			case states <- s:
				<-reported
			case <-gone:
			}
		})
	}()
	var latest Result
	var late <-chan time.Time
	for ended, waiting := ctx.Done(), true; waiting; {
		select {
		case s, more := <-states:
			if waiting = more; more {
				if latest = s.Result; opt.Report != nil {
					opt.Report(latest, s.spent)
				}
				reported <- struct{}{}
			}
		case <-ended:
			ended, late = nil, time.After(grace)
		case <-late:
			waiting = false
		}
	}
	if latest.Order == nil {
		return Result{}, ctx.Err()
	}
	return latest, nil
}

// grace is how long Solve waits for the results of a round that was interrupted.
const grace = 25 * time.Millisecond

type state struct {
	Result
	spent float64
}

func solve(ctx context.Context, route *graph.Route, opt Options, report func(state)) {
	a, touching, err := ascent.New(ctx, route)
	if err != nil {
		return
	}
	first, ok := route.Gauge(0).Tour(walk(route, a.Tree))
	if !ok {
		return
	}
	s := &searcher{route: route, lk: lk.New(route, opt.Seed, opt.Threads), best: first}
	b := newBounder(ctx, route, route.Gauge(opt.Threads), a, opt.Prove)
	defer b.stop()
	spent, limit := int64(0), effort(route.Len())
	goOn := func() bool {
		length := s.best.Length
		report(state{Result{s.best.Order[:route.Len()], length, b.bound}, min(float64(spent)/float64(limit), 1)})
		met := float64(length-b.bound) <= float64(b.bound)*opt.Gap
		return !met && ctx.Err() == nil && (opt.Endless || spent < limit)
	}
	if !goOn() {
		return
	}
	if a.Edges = sparseGraph(route, touching, first.Order, opt.Threads); ctx.Err() != nil {
		return
	}
	s.lk.SetGuide(advise(route, a).Guide)
	for more := true; more; more = goOn() {
		// Short rounds let a small problem end early; long ones keep both cores busy.
		work := min(max(spent/8, 2e6), 5e7) + 2000*int64(route.Len())
		spent += round(ctx, s, b, work, opt.Threads)
	}
}

// round gives the searcher and the bounder their turn, and returns the work done.
func round(ctx context.Context, s *searcher, b *bounder, work int64, threads int) (done int64) {
	searching, bounding := work*5/4, work
	switch {
	case b.finished:
		bounding = 0
	case b.proving && !b.insist && s.route.Nodes() > 2000:
		bounding /= 4 // a proof is out of reach, and the route has more to gain
	case b.proving && s.stale > 3:
		searching /= 2
	}
	b.best = s.best
	var free atomic.Int32
	free.Store(int32(max(threads-1, 1)))
	par.For(threads, 2, func(_, task int) {
		if task == 0 {
			b.run(bounding)
			free.Store(int32(threads))
		} else {
			done = s.run(ctx, searching, func() int { return int(free.Load()) })
		}
	})
	if b.best.Length < s.best.Length {
		s.best = b.best
	}
	if b.advice != nil {
		s.heed(b.advice)
		b.advice = nil
	}
	if b.suggestion != nil {
		s.suggestion, b.suggestion = b.suggestion, nil
	}
	return done + bounding
}

// sparseGraph joins each point to its nearest, to those whose regions touch its
// own, which links the clusters, and to its neighbours in one route, so that the
// graph holds a route and no ascent on it can rise without end.
func sparseGraph(route *graph.Route, touching []graph.Edge, order []int32, threads int) []graph.Edge {
	n := route.Len()
	nearest := 8
	if n > 200_000 {
		nearest = 5
	}
	edges := graph.Distinct(route.Nearest(nearest), n)
	for i := 1; i < n; i++ {
		touching = append(touching, graph.Edge{A: order[i-1], B: order[i], Length: graph.Far - 1})
	}
	more := touching[:0]
	for _, e := range graph.Distinct(touching, n) {
		if !graph.Has(edges, e.A, e.B) {
			more = append(more, e)
		}
	}
	par.Ranges(threads, len(more), 64, func(worker, _, lo, hi int) {
		ruler := route.Ruler(worker)
		for i, e := range more[lo:hi] {
			more[lo+i].Length, _ = ruler.Within(e.A, e.B, e.Length+1)
		}
	})
	return graph.Distinct(append(edges, more...), n)
}
