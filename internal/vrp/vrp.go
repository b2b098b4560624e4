// Package vrp shares jobs among the trips of robots, and bounds what any other plan
// can achieve. It knows nothing of grids.
//
// A few jobs are solved exactly. Beyond that, rounds of annealing run beside a search
// for bounds. Work is counted, and how it is divided depends only on the problem, so
// without a deadline the result depends on neither the clock nor the number of cores.
package vrp

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/tilewalk/tilewalk/internal/vrp/exact"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// Options tunes [Solve].
type Options struct {
	// Deadline, if not zero, replaces the usual effort. A first plan is always finished.
	Deadline time.Time
	Gap      float64 // stop once Value <= Bound*(1+Gap)
	Seed     uint64
	Threads  int   // at least 1
	Effort   int64 // if not 0, replaces the usual work, which is roughly in nanoseconds

	// Order, by place, is its position on one good tour of them all; nil for the order of
	// their numbers. Large problems begin from that tour cut in pieces.
	Order []int32
	// LeastTotal is a bound on the total cost, if one is known.
	LeastTotal int64

	// Report is told the best legal plan after each round, with the share of the effort
	// or the time that is spent. It runs on the goroutine of Solve.
	Report func(r Result, spent float64)
}

// A Result is a legal plan. No plan has a Value below Bound.
type Result struct {
	Plan model.Plan
	model.Score
	Bound int64
}

// The reasons for no plan, given that each job can be served alone. Both need robots
// that make one trip each, and one-way floor that leads from some stops to no others.
var (
	ErrImpossible = errors.New("there is no plan")
	ErrNotFound   = errors.New("no plan was found")
)

// Solve plans for p, given for each job a legal trip that serves it alone. If ctx ends, it
// returns the best plan so far; it fails for that reason only if it has none.
func Solve(ctx context.Context, p *model.Problem, alone []model.Trip, opt Options) (Result, error) {
	if len(p.Jobs) == 0 {
		return Result{}, nil
	}
	if exact.Quick(p) {
		return prove(ctx, p, Result{Score: model.Worst}, opt)
	}
	timed := ctx
	if !opt.Deadline.IsZero() {
		var cancel context.CancelFunc
		timed, cancel = context.WithDeadline(ctx, opt.Deadline)
		defer cancel()
	}
	s := newSolver(p, alone, opt)
	s.tourFirst(timed)
	s.search(timed)
	if len(p.Jobs) <= exact.MaxJobs && p.Costs.Exact() && !s.closeEnough() {
		return prove(timed, p, s.best, opt)
	}
	if s.best.Plan == nil {
		return Result{}, cmp.Or(ctx.Err(), ErrNotFound)
	}
	return s.best, nil
}

// prove finds the best plan of a few jobs. If it is cut short, it returns known with
// the bound that it had reached.
func prove(ctx context.Context, p *model.Problem, known Result, opt Options) (Result, error) {
	plan, least, err := exact.Solve(ctx, p, opt.Threads)
	switch {
	case least >= model.Never:
		return Result{}, ErrImpossible
	case err == nil:
		return Result{Plan: deal(p, plan), Score: p.Score(plan), Bound: least}, nil
	case known.Plan == nil:
		return Result{}, err
	}
	known.Bound = max(known.Bound, least)
	return known, nil
}
