// Package tsp orders the points of a metric into a short route, and bounds the
// length of every other. It knows nothing of grids, and never lists all distances.
//
// A searcher shortens the route while a bounder raises the bound. They run side
// by side for a counted amount of work, then exchange what they have found. So
// the result depends on neither the clock nor the number of cores.
package tsp

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/ascent"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// Options tunes [Solve].
type Options struct {
	// Endless goes on past the usual effort, until the gap is met or ctx ends.
	Endless bool
	Prove   bool    // try for a proof even at sizes where that seldom pays
	Gap     float64 // stop once Length <= Bound*(1+Gap)
	Effort  float64 // the share of the usual effort to spend; 0 for all of it
	Seed    uint64
	Threads int // at least 1
	// Report is told the first route, and the state after each round of work, with
	// the share of the usual effort that is spent. It runs on the goroutine of Solve.
	Report func(r Result, spent float64)
	// Hint, if not nil, is called once there is a first route. It returns an order of the
	// stops of a Paired route that is likely to be better, or nil.
	Hint func() []int32
}

// A Result is an order of the points, or of the stops of a route that is Paired, and a
// bound on the length of any order.
type Result struct {
	Order         []int32
	Length, Bound int64
}

// Solve needs four points or more. Once ctx has ended, it finishes the step in hand
// and returns the best that it has. It fails only if that is before the first route.
func Solve(ctx context.Context, route *graph.Route, opt Options) (Result, error) {
	a, touching, err := ascent.New(ctx, route, opt.Threads)
	if err != nil {
		return Result{}, err
	}
	first, ok := route.Gauge(0).Tour(walk(route, route.Gauge(0), strands(route.Len(), touching, a.Tree)))
	if !ok {
		return Result{}, ctx.Err()
	}
	s := solver{opt: opt, bound: route.RoundUp(a.Bound)}
	s.searcher = &searcher{route: route, lk: lk.New(route, opt.Seed, opt.Threads), best: first, threads: opt.Threads}
	if !s.report(ctx) {
		return s.result(), nil
	}
	if opt.Hint != nil {
		s.takeHint(opt.Hint())
	}
	a.Edges = sparseGraph(route, touching, s.best.Order, opt.Threads)
	if ctx.Err() != nil {
		return s.result(), nil
	}
	if route.Nodes() <= hugeNodes {
		s.lk.SetGuide(rankCandidates(route, a, opt.Threads).Guide)
	}
	s.breeder = newBreeder(route, s.lk, a.Edges, opt.Seed)
	s.bounder = newBounder(ctx, route, opt.Threads, a, opt.Prove)
	defer s.bounder.stop()
	s.networked, _ = route.Metric.(graph.Networked)
	for more := true; more; more = s.report(ctx) {
		s.round(ctx)
		s.sweepCorridors(ctx)
	}
	return s.result(), nil
}
