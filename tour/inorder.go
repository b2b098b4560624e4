package tour

import (
	"context"
	"errors"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/dist"
)

// InOrder returns the cost, in cells, of the cheapest route that visits the
// targets in the order given: what a plan's saving is measured against. It
// ignores [Problem.All], and fails as [Plan] does. Where one-way floor leaves no
// way from a target to the next, the cost is infinite.
func InOrder(ctx context.Context, p Problem) (float64, error) {
	p.All = false
	return onTask(ctx, p, false, func(ctx context.Context, t *task, _ *apart.Caller[float64]) (float64, error) {
		return t.costOf(ctx, t.given())
	})
}

// AsListed returns the route whose cost [InOrder] gives, with no stops and no bound. It has
// no path where one-way floor leaves no way from a target to the next.
func AsListed(ctx context.Context, p Problem) (Result, error) {
	p.All = false
	return onTask(ctx, p, false, func(ctx context.Context, t *task, _ *apart.Caller[Result]) (Result, error) {
		cells := t.given()
		legs, err := dist.NewLegs(ctx, t.Grid, cells, 1)
		if err != nil {
			return Result{}, err
		}
		order := make([]int32, len(cells))
		for i := range order {
			order[i] = int32(i)
		}
		route, err := legs.Trace(ctx, order)
		if errors.Is(err, dist.ErrNoWay) {
			return Result{Skipped: t.skipped}, nil
		}
		return Result{Path: route.Path, Line: route.Line, Length: route.Length, Cost: route.Cost, Skipped: t.skipped}, err
	})
}

// given returns the start, the cell of each visit in the order of the targets, and the end
// if it is fixed. It must come before [task.points].
func (t *task) given() []grid.Cell {
	cells := append(make([]grid.Cell, 0, len(t.visits)+2), t.Start)
	for _, v := range t.visits {
		cells = append(cells, t.Grid.Cell(int(v.cell)))
	}
	if end, fixed := t.end(); fixed {
		cells = append(cells, end)
	}
	return cells
}

// costOf returns the cost of going from each of the cells to the next.
func (t *task) costOf(ctx context.Context, cells []grid.Cell) (float64, error) {
	// An order that nobody planned may cross the map at every leg, so its path is
	// never held whole.
	legs, err := dist.NewLegs(ctx, t.Grid, cells, 1)
	if err != nil {
		return 0, err
	}
	cost := 0.0
	for i := int32(1); int(i) < len(cells); i++ {
		leg, err := legs.Trace(ctx, []int32{i - 1, i})
		if errors.Is(err, dist.ErrNoWay) {
			return math.Inf(1), nil
		} else if err != nil {
			return 0, err
		}
		cost += leg.Cost
	}
	return cost, nil
}
