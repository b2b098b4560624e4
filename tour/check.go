package tour

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// A Verdict says whether someone's path solves a problem.
type Verdict struct {
	Illegal    *grid.StepError // its first illegal step; nil if it has none
	WrongStart bool            // it does not begin on the start
	WrongEnd   bool            // it does not end as Return or End say
	Missed     []Skip          // in the order of the targets; Target is -1 for a cell that only All asks for

	// Ours is the answer of [Plan], to compare with. It has no path if there is no route.
	Ours Result
}

// OK reports whether the path is legal and complete. It may be longer than ours.
func (v Verdict) OK() bool {
	return v.Illegal == nil && !v.WrongStart && !v.WrongEnd && len(v.Missed) == 0
}

// Check judges a path by the rules of p, and plans a route of its own with opt.
// A faulty path is a verdict, and not an error.
func Check(ctx context.Context, p Problem, path grid.Path, opt Options) (Verdict, error) {
	if p.Grid == nil || len(path) == 0 {
		return Verdict{}, errors.New("tour: Check needs a grid and a path")
	}
	last := path[len(path)-1]
	v := Verdict{
		WrongStart: path[0] != p.Start,
		WrongEnd:   p.Return && last != p.Start || p.End != nil && last != *p.End,
	}
	v.Illegal, _ = errors.AsType[*grid.StepError](p.Grid.CheckPath(path))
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
	v.Missed = missed(path, p.Grid, ours.Stops)
	if !p.SkipUnreachable {
		v.Missed = append(v.Missed, ours.Skipped...)
	}
	return v, nil
}

// missed returns the targets whose stops path does not enter.
func missed(path grid.Path, g *grid.Grid, stops []Stop) []Skip {
	entered := make([]bool, g.Width()*g.Height())
	for _, c := range path {
		if g.Contains(c) {
			entered[g.Index(c)] = true
		}
	}
	var list []Skip
	for _, stop := range stops {
		if entered[g.Index(stop.Cell)] {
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
