package tour

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A Verdict says whether someone's path solves a problem.
type Verdict struct {
	Illegal    *grid.StepError // its first illegal step; nil if it has none
	WrongStart bool            // it does not begin on the start
	WrongEnd   bool            // it does not end as Return or End say
	Missed     []Skip          // in the order of the targets; Target is -1 for a cell that only All asks for

	// Length and Cost are in cells, and 0 for a route that is illegal.
	Length, Cost float64

	// Ours is the answer of [Plan], to compare with. It has no path if there is no route.
	Ours Result
}

// OK reports whether the path is legal and complete. It may cost more than ours.
func (v Verdict) OK() bool {
	return v.Illegal == nil && !v.WrongStart && !v.WrongEnd && len(v.Missed) == 0
}

// Check judges a path by the rules of p, and plans a route of its own with opt.
// A faulty path is a verdict, and not an error.
func Check(ctx context.Context, p Problem, path grid.Path, opt Options) (Verdict, error) {
	if p.Grid == nil || len(path) == 0 {
		return Verdict{}, errors.New("tour: Check needs a grid and a path")
	}
	v := p.judgeEnds(path[0].Point(), path[len(path)-1].Point())
	v.Illegal, _ = errors.AsType[*grid.StepError](p.Grid.CheckPath(path))
	if v.Illegal == nil {
		v.Length, v.Cost = p.Grid.Measure(path)
	}
	entered := make([]bool, p.Grid.Width()*p.Grid.Height())
	for _, c := range path {
		if p.Grid.Contains(c) {
			entered[p.Grid.Index(c)] = true
		}
	}
	return v.compared(ctx, p, entered, opt)
}

// CheckLine is [Check] for a line, on a grid with moves at any angle. A line visits a
// cell by passing over its centre, and its steps are its straight stretches.
func CheckLine(ctx context.Context, p Problem, line grid.Line, opt Options) (Verdict, error) {
	if p.Grid == nil || !p.Grid.AnyAngle() || len(line) == 0 {
		return Verdict{}, errors.New("tour: CheckLine needs a grid with moves at any angle, and a line")
	}
	v := p.judgeEnds(line[0].Point, line[len(line)-1].Point)
	_, cost, err := sight.Follow(p.Grid, line)
	v.Illegal, _ = errors.AsType[*grid.StepError](err)
	if v.Illegal == nil {
		v.Length, v.Cost = line.Length(), cost
	}
	return v.compared(ctx, p, sight.Centres(p.Grid, line), opt)
}

func (p Problem) judgeEnds(first, last grid.Point) Verdict {
	return Verdict{
		WrongStart: first != p.Start.Point(),
		WrongEnd:   p.Return && last != p.Start.Point() || p.End != nil && last != p.End.Point(),
	}
}

// compared returns v with Ours and Missed, for a route that visits these cells.
func (v Verdict) compared(ctx context.Context, p Problem, visited []bool, opt Options) (Verdict, error) {
	if !p.Grid.Open(p.Start) {
		return v, nil
	}

	// Our own route also settles which cell serves each target, and which cannot be served.
	lenient := p
	lenient.SkipUnreachable = true
	ours, err := Plan(ctx, lenient, opt)
	if unreachable, ok := errors.AsType[*UnreachableError](err); ok {
		ours = Result{Skipped: unreachable.Targets}
	} else if err != nil {
		return Verdict{}, err
	}
	v.Ours = ours
	v.Missed = missed(visited, p.Grid, ours.Stops)
	for _, skip := range ours.Skipped {
		// Of two dead ends, the route may have chosen the one that ours leaves out.
		chosen := skip.Reason == NoWayBetween && visited[p.Grid.Index(skip.Cell)]
		if !p.SkipUnreachable && !chosen {
			v.Missed = append(v.Missed, skip)
		}
	}
	return v, nil
}

// missed returns the targets whose stops are not visited.
func missed(visited []bool, g *grid.Grid, stops []Stop) []Skip {
	var list []Skip
	for _, stop := range stops {
		if visited[g.Index(stop.Cell)] {
			continue
		}
		targets := stop.Targets
		if len(targets) == 0 {
			targets = []int{-1}
		}
		for _, i := range targets {
			list = append(list, Skip{Target: i, Cell: stop.Cell, Reason: "not visited"})
		}
	}
	// In the user's order, not in that of our tour, and then the cells of --targets all.
	slices.SortFunc(list, func(a, b Skip) int {
		return cmp.Or(cmp.Compare(uint(a.Target), uint(b.Target)), cmp.Compare(g.Index(a.Cell), g.Index(b.Cell)))
	})
	return list
}
