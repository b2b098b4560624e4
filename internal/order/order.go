// Package order finds a cheap order of points, given a price for every step and
// for beginning and ending at each point. It puts that problem to package tsp.
package order

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// MaxExact is the most points that are ordered by a table of subsets.
const MaxExact = 18

// MaxPrice returns the highest price that a problem of so many points may hold.
func MaxPrice(points int) int64 {
	if points <= MaxExact {
		return 1 << 54
	}
	return 1 << 34
}

// A Problem asks for an order of the points 0 to len(Begin)-1. No price is negative.
type Problem struct {
	Step       func(from, to int32) int64
	Directed   bool    // a step and its reverse may differ in price
	Dearest    int64   // no price is higher
	Work       int     // of one call of Step, in axes
	Begin, End []int64 // by point
}

// A Result is an order, and a bound on the price of every order.
type Result struct {
	Order        []int32
	Price, Bound int64
}

// Solve searches until the order is proved, the usual effort is spent (unless
// opt.Endless), ctx ends or report returns false. report is told each result, with
// the share of the usual effort that is spent. A few points are always proved.
func Solve(ctx context.Context, p Problem, opt tsp.Options, report func(r Result, spent float64) bool) {
	if len(p.Begin) <= MaxExact {
		report(p.exact(context.WithoutCancel(ctx)), 1)
		return
	}
	p.search(ctx, opt, report)
}

func (p Problem) search(ctx context.Context, opt tsp.Options, report func(r Result, spent float64) bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	m := newMetric(ctx, p, opt.Threads)
	opt.Report = func(r tsp.Result, spent float64) {
		if !report(m.result(r), spent) {
			stop()
		}
	}
	route := &graph.Route{Metric: m, FixedEnd: true, Paired: p.Directed, Scale: m.leastStep()}
	_, _ = tsp.Solve(ctx, route, opt) // Every result has been reported; it fails only if there was none.
}

func (p Problem) exact(ctx context.Context) Result {
	points := len(p.Begin)
	if points == 0 {
		return Result{Order: []int32{}}
	}
	n := points + 2
	table := make([]int64, n*n)
	copy(table[1:], p.Begin)
	for from := range points {
		row := table[(from+1)*n:][:n]
		for to := range points {
			if to != from {
				row[to+1] = p.Step(int32(from), int32(to))
			}
		}
		row[n-1] = p.End[from]
	}
	order, price, _ := subset.Solve(ctx, table, n, true) // Only the end of ctx is an error.
	order = slices.Clone(order[1 : n-1])
	for i := range order {
		order[i]--
	}
	return Result{order, price, price}
}
