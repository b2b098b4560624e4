package tour

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// Plan returns a route from the start through every target.
//
// No such route costs less than the result's Bound. Unless ctx ends, the route is proved
// the cheapest up to 20 targets, and with the default effort normally up to 200, or up to
// 100 on one-way floor. The exception is a grid that has moves at any angle and also terrain or
// one-way floor: there the route costs no more than with eight moves, and the bound is looser.
//
// Plan returns within 100 ms of the end of ctx, with the best route so far and a nil
// error if it has one. A route of tens of thousands of targets or millions of cells
// takes longer than that to trace, so such routes are traced now and then as they
// improve, and the latest of those is returned; see also [Options.Patient].
//
// A target that cannot be visited yields an [*UnreachableError], and a start or
// end that cannot be stood on a [*grid.PlaceError].
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	began := time.Now()
	if err := opt.check(); err != nil {
		return Result{}, err
	}
	opt.Threads = par.Threads(opt.Threads)
	result, err := onTask(ctx, p, opt.Patient, func(ctx context.Context, t *task, caller *apart.Caller[Result]) (Result, error) {
		r := run{task: t, opt: opt, began: began, tracing: caller.Waiting}
		r.opt.Progress = func(now Progress) {
			caller.Checkpoint(now.Result)
			if opt.Progress != nil {
				caller.Do(func() { opt.Progress(now) })
			}
		}
		solution, err := r.solve(ctx)
		if err != nil {
			return Result{}, err
		}
		return r.traced(solution)
	})
	if err == nil && opt.Progress != nil {
		opt.Progress(Progress{Length: result.Cost, Bound: result.Bound, Done: 1, Result: func() Result { return result }})
	}
	return result, err
}

func (opt Options) check() error {
	if !(opt.Gap >= 0) {
		return fmt.Errorf("a gap of %v is not a share of the length", opt.Gap)
	}
	return nil
}

// Shortest returns the cost in cells of the cheapest route, which on plain floor is its length.
// It uses one core, to suit a batch of problems, and goes on until the length is
// proved; with many hundreds of targets, give ctx a deadline.
func Shortest(ctx context.Context, p Problem) (float64, error) {
	if steps, ok := p.stepsOnBoard(ctx); ok {
		return float64(steps), nil
	}
	return onTask(ctx, p, false, func(ctx context.Context, t *task, caller *apart.Caller[float64]) (float64, error) {
		r := run{task: t, opt: Options{Prove: true, Threads: 1}, tracing: caller.Waiting}
		solution, err := r.solve(ctx)
		switch {
		case err != nil:
			return 0, err
		case solution.Bound < solution.Length:
			return 0, errors.Join(errors.New("the shortest route is not proved"), ctx.Err())
		case r.legs != nil && !r.legs.Exact():
			return 0, errors.New("at any angle, the cheapest route over terrain or one-way floor cannot be proved")
		case t.Grid.Diagonals() || r.legs != nil:
			return r.result(solution).Cost, nil
		}
		return float64(solution.Length / dist.Straight), nil
	})
}

// stepsOnBoard is [Shortest] for a floor of a contest's size, where to survey the floor
// would take as long as to plan. It leaves all that is unusual, errors too, to the general way.
func (p Problem) stepsOnBoard(ctx context.Context) (steps int64, ok bool) {
	if ctx == nil || ctx.Err() != nil || p.check() != nil || p.All || len(p.Targets) > quickStops {
		return 0, false
	}
	const most = quickStops + 2
	points := append(append(make([]grid.Cell, 0, most), p.Start), p.Targets...)
	end, fixed := p.end()
	if fixed {
		points = append(points, end)
	}
	for _, c := range points {
		if !p.Grid.Open(c) {
			return 0, false
		}
	}
	table := make([]int64, most*most)[:len(points)*len(points)]
	if !dist.BoardTable(p.Grid, points, table) {
		return 0, false
	}
	_, steps, err := subset.Solve(ctx, table, len(points), fixed)
	return steps, err == nil
}

// onTask checks a problem, and runs work on its task as [apart.Run] does. All below that
// boundary is synchronous.
func onTask[T any](ctx context.Context, p Problem, wait bool, work func(context.Context, *task, *apart.Caller[T]) (T, error)) (none T, _ error) {
	if err := p.check(); err != nil {
		return none, err
	}
	// A floor of a contest's size is planned in less time than a goroutine takes to wake.
	if !p.All && len(p.Targets) <= quickStops && p.Grid.Width()*p.Grid.Height() <= 128*128 {
		wait = true
	}
	if !wait {
		p = p.clone()
	}
	return apart.Run(ctx, wait, func(ctx context.Context, caller *apart.Caller[T]) (none T, _ error) {
		t, err := newTask(ctx, p)
		if err != nil {
			return none, err
		}
		return work(ctx, t, caller)
	})
}
