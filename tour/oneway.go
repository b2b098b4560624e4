package tour

import (
	"cmp"
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/network"
)

// leadsOn reports for each cell whether a route can be finished from there. It returns nil
// if that holds wherever the robot can get to.
func (p Problem) leadsOn() []bool {
	end, fixed := p.end()
	if !fixed || !p.Grid.OneWay() {
		return nil
	}
	return p.Grid.Reaching(end)
}

// skipDeadEnd leaves out a target from which the route cannot be finished.
func (t *task) skipDeadEnd(target int, c grid.Cell) {
	skip := Skip{Target: target, Cell: c, Reason: NoWayToEnd, Other: t.End}
	if t.Return {
		skip.Reason, skip.Other = NoWayBack, new(t.Start)
	}
	t.skipped = append(t.skipped, skip)
}

// stage finds the order that one-way floor forces on the visits, and skips the fewest that
// leave a route through the rest: of two dead ends, a route can enter only one.
func (t *task) stage(ctx context.Context) error {
	if !t.Grid.OneWay() || t.Return {
		return nil
	}
	cells := []grid.Cell{t.Start}
	for _, v := range t.visits {
		cells = append(cells, t.Grid.Cell(int(v.cell)))
	}
	if t.End != nil {
		cells = append(cells, *t.End)
	}
	stages, err := network.OfCells(t.Grid, cells, 1).Stages(ctx)
	if err != nil || slices.Max(stages) == 0 {
		return err
	}
	t.stages = map[grid.Cell]int32{}
	for i, c := range cells {
		t.stages[c] = stages[i]
	}
	var kept []visit
	named := 0
	for i, v := range t.visits {
		if stages[i+1] != network.LeftOut {
			kept = append(kept, v)
			continue
		}
		skip := Skip{Target: int(v.target), Cell: cells[i+1], Reason: NoWayBetween}
		// Each name costs two floods of the map.
		if named < max(1, 1<<24/(t.Grid.Width()*t.Grid.Height())) {
			skip.Other = new(t.rival(skip.Cell, cells, stages))
			named++
		}
		t.skipped = append(t.skipped, skip)
	}
	t.visits = kept
	slices.SortStableFunc(t.skipped, func(a, b Skip) int { return cmp.Compare(uint(a.Target), uint(b.Target)) })
	return nil
}

// rival returns a cell of the route that c has no way to or from. There is one, or the route
// could have taken in c as well.
func (t *task) rival(c grid.Cell, cells []grid.Cell, stages []int32) grid.Cell {
	after, before := t.Grid.Reachable(c), t.Grid.Reaching(c)
	for i, other := range cells {
		if at := t.Grid.Index(other); stages[i] != network.LeftOut && !after[at] && !before[at] {
			return other
		}
	}
	return t.Start
}

// stagesOf returns the stage of each cell, or nil if there is only one.
func (t *task) stagesOf(cells []grid.Cell) (stages []int32) {
	if t.stages == nil {
		return nil
	}
	for _, c := range cells {
		stages = append(stages, t.stages[c])
	}
	return stages
}
