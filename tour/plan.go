package tour

import (
	"context"
	"errors"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// Plan returns a route from the start through every target.
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	t, err := newTask(ctx, p)
	if err != nil {
		return Result{}, err
	}
	points, threads := t.points(), par.Threads(opt.Threads)
	order, _, err := t.exact(ctx, points, threads)
	if err != nil {
		return Result{}, err
	}
	path, err := dist.NewSpace(ctx, p.Grid, points, threads).Trace(ctx, order)
	if err != nil {
		return Result{}, err
	}
	return Result{Path: path, Stops: t.stops(path), Skipped: t.skipped, Length: path.Length(), Bound: path.Length(), Optimal: true}, nil
}

// Shortest returns the length of the shortest route, proved, without its path.
func Shortest(ctx context.Context, p Problem) (float64, error) {
	t, err := newTask(ctx, p)
	if err != nil {
		return 0, err
	}
	_, cost, err := t.exact(ctx, t.points(), 1)
	return float64(cost) / dist.Straight, err
}

func (t *task) exact(ctx context.Context, points []grid.Cell, threads int) (order []int32, cost int64, err error) {
	_, fixed := t.end()
	if len(points) > subset.MaxStops+2 || !fixed && len(points) > subset.MaxStops+1 {
		return nil, 0, errors.New("more than 20 targets are past the limit")
	}
	table, unit, err := dist.Table(ctx, t.Grid, points, threads)
	if err != nil {
		return nil, 0, err
	}
	order, length, err := subset.Solve(ctx, table, len(points), fixed)
	return order, length * unit, err
}
