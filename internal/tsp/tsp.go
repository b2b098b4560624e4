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

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// Options tunes [Solve].
type Options struct {
	// Endless goes on past the usual effort, until the gap is met or ctx ends.
	Endless bool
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
	const perPoint, least, knee = 2e6, 1000, 10_000
	n := float64(max(points, least))
	return int64(EffortScale * perPoint * min(n, knee*math.Pow(n/knee, 0.65)))
}

// Solve needs four points or more. It fails only if ctx ends before the first route.
func Solve(ctx context.Context, route *graph.Route, opt Options) (Result, error) {
	a, touching, err := ascent.New(ctx, route)
	if err != nil {
		return Result{}, err
	}
	first, ok := route.Gauge(0).Tour(Walk(route, a.Tree))
	if !ok {
		return Result{}, ctx.Err()
	}
	s := &searcher{route: route, lk: lk.New(route, opt.Seed, opt.Threads), best: first}
	b := newBounder(ctx, route, route.Gauge(opt.Threads), a)
	defer b.stop()
	var spent int64
	limit := effort(route.Len())
	result := func() Result { return Result{s.best.Order[:route.Len()], s.best.Length, b.bound} }
	goOn := func() bool {
		if opt.Report != nil {
			opt.Report(result(), min(float64(spent)/float64(limit), 1))
		}
		met := s.best.Length <= b.bound || float64(s.best.Length) <= float64(b.bound)*(1+opt.Gap) && opt.Gap > 0
		return !met && ctx.Err() == nil && (opt.Endless || spent < limit)
	}
	if !goOn() {
		return result(), nil
	}
	if a.Edges = sparseGraph(route, touching, first.Order, opt.Threads); ctx.Err() != nil {
		return result(), nil
	}
	s.advice = advise(route, a)
	for {
		// Short rounds let a small problem end early; long ones keep both cores busy.
		work := min(max(spent/8, 2e6), 5e7) + 2000*int64(route.Len())
		if spent += round(ctx, s, b, work, opt.Threads); !goOn() {
			return result(), nil
		}
	}
}

// round gives the searcher and the bounder their turn, and returns the work done.
func round(ctx context.Context, s *searcher, b *bounder, work int64, threads int) (done int64) {
	searching, bounding := work*5/4, work
	switch {
	case b.finished:
		bounding = 0
	case b.proving && s.route.Nodes() > 2000:
		bounding /= 4 // a proof is out of reach, and the route has more to gain
	case b.proving && s.stale > 3:
		searching /= 2
	}
	b.best = s.best
	s.lk.SetGuide(s.advice.Guide)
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
		s.advice, b.advice = b.advice, nil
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
