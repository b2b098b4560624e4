package tour

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/par"
)

// Plan returns a route from the start through every target.
//
// No such route is shorter than the result's Bound. Unless ctx ends, the route
// is proved shortest up to 20 targets, and with the default effort normally up to 200.
//
// If ctx ends once a route is known, Plan traces the best so far and returns it
// with a nil error. The search stops at once; tracing takes more than a tenth of
// a second only for tens of thousands of targets or millions of cells.
//
// A target that cannot be visited yields an [*UnreachableError], and a start or
// end that cannot be stood on a [*grid.PlaceError].
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	began := time.Now()
	if !(opt.Gap >= 0) {
		return Result{}, fmt.Errorf("a gap of %v is not a share of the length", opt.Gap)
	}
	t, err := newTask(ctx, p)
	if err != nil {
		return Result{}, err
	}
	opt.Threads = par.Threads(opt.Threads)
	r := run{task: t, opt: opt, began: began}
	solution, err := r.solve(ctx)
	if err != nil {
		return Result{}, err
	}
	result := r.result(solution)
	if opt.Progress != nil {
		opt.Progress(Progress{Length: result.Length, Bound: result.Bound, Done: 1, Result: func() Result { return result }})
	}
	return result, nil
}

// Shortest returns the length in cells of the shortest route, without tracing it.
// It uses one core, to suit a batch of problems, and goes on until the length is
// proved; with many hundreds of targets, give ctx a deadline.
func Shortest(ctx context.Context, p Problem) (float64, error) {
	t, err := newTask(ctx, p)
	if err != nil {
		return 0, err
	}
	r := run{task: t, opt: Options{Prove: true, Threads: 1}}
	solution, err := r.solve(ctx)
	switch {
	case err != nil:
		return 0, err
	case solution.Bound < solution.Length:
		return 0, errors.Join(errors.New("the shortest route is not proved"), ctx.Err())
	case p.Grid.Diagonals():
		return r.result(solution).Length, nil
	}
	return float64(solution.Length / dist.Straight), nil
}
