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
		return t.inOrder(ctx)
	})
}

func (t *task) inOrder(ctx context.Context) (float64, error) {
	points, numbers := []grid.Cell{t.Start}, map[grid.Cell]int32{t.Start: 0}
	order := []int32{0}
	add := func(c grid.Cell) {
		if _, known := numbers[c]; !known {
			numbers[c], points = int32(len(points)), append(points, c)
		}
		order = append(order, numbers[c])
	}
	for _, v := range t.visits {
		add(t.Grid.Cell(int(v.cell)))
	}
	if end, fixed := t.end(); fixed {
		add(end)
	}
	// An order that nobody planned may cross the map at every leg, so its path is
	// never held whole.
	legs, err := dist.NewLegs(ctx, t.Grid, points, 1)
	if err != nil {
		return 0, err
	}
	cost := 0.0
	for i := 1; i < len(order); i++ {
		leg, err := legs.Trace(ctx, order[i-1:i+1])
		if errors.Is(err, dist.ErrNoWay) {
			return math.Inf(1), nil
		} else if err != nil {
			return 0, err
		}
		cost += leg.Cost
	}
	return cost, nil
}
