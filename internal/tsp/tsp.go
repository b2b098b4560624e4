// Package tsp orders the points of a metric into a short route, and bounds the
// length of every other. It knows nothing of grids, and never lists all distances.
//
// A searcher shortens the route while a bounder raises the bound. They run side
// by side for a counted amount of work, then exchange what they have found. So
// the result depends on neither the clock nor the number of cores.
package tsp

import (
	"context"
	"time"

	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/graph"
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

// Solve needs four points or more. It fails only if ctx ends before the first route.
func Solve(ctx context.Context, route *graph.Route, opt Options) (Result, error) {
	return apart.Run(ctx, grace(route.Len()), func(caller *apart.Caller[Result]) (latest Result, err error) {
		solve(ctx, route, opt, func(r Result, spent float64) {
			latest = r
			caller.Offer(r)
			if opt.Report != nil {
				caller.Do(func() { opt.Report(r, spent) })
			}
		})
		if latest.Order == nil {
			return Result{}, ctx.Err()
		}
		return latest, nil
	})
}

// grace is the longest that [Solve] waits, once ctx has ended, for the results of
// the round that was interrupted.
func grace(points int) time.Duration {
	return 25*time.Millisecond + time.Duration(points)*200*time.Nanosecond
}
