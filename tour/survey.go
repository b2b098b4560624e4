package tour

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/dist"
)

// A survey is where the routes of a problem can go, whatever their targets. It is safe
// for concurrent use.
type survey struct {
	Problem
	reachable []bool // by cell
	onward    []bool // by cell, as leadsOn returns it
	endCutOff bool

	finding sync.Once
	finder  *dist.Finder
}

func newSurvey(ctx context.Context, p Problem) (*survey, error) {
	if err := cmp.Or(p.checkEnds(), ctx.Err()); err != nil {
		return nil, err
	}
	p.Grid = p.Grid.From(p.Start)
	s := &survey{Problem: p, reachable: p.Grid.Reachable(p.Start)}
	s.endCutOff = p.End != nil && !s.reached(*p.End)
	if !s.endCutOff { // or else the end is at fault, and not every target
		s.onward = p.leadsOn()
	}
	return s, nil
}

func (s *survey) reached(c grid.Cell) bool { return s.Grid.Contains(c) && s.reachable[s.Grid.Index(c)] }

func (s *survey) usable(c grid.Cell) bool {
	return s.reached(c) && (s.onward == nil || s.onward[s.Grid.Index(c)])
}

// serving returns the target itself if that is usable, or else the nearest cell within reach that is.
func (s *survey) serving(target grid.Cell) (grid.Cell, bool) {
	if ok := s.usable(target); ok || s.Reach == 0 {
		return target, ok
	}
	s.finding.Do(func() {
		usable := slices.Clone(s.reachable)
		for i, leadsOn := range s.onward {
			usable[i] = usable[i] && leadsOn
		}
		s.finder = dist.NewFinder(s.Grid, usable)
	})
	return s.finder.Nearest(target, s.Reach)
}

// task finds the cell that serves each target, or the reason why none does.
func (s *survey) task(ctx context.Context, targets []grid.Cell) (*task, error) {
	g, t := s.Grid, &task{Problem: s.Problem, visits: make([]visit, 0, len(targets))}
	t.Targets = targets
	for i, target := range targets {
		if i%1024 == 1023 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch c, ok := s.serving(target); {
		case ok:
			t.visits = append(t.visits, visit{curve(c), int32(i), int32(g.Index(c))})
		case s.reached(target):
			t.skipDeadEnd(i, target)
		default:
			t.skipped = append(t.skipped, Skip{Target: i, Cell: target, Reason: cmp.Or(g.Obstacle(target), CutOff)})
		}
	}
	failed := func() bool { return s.endCutOff || len(t.skipped) > 0 && !s.SkipUnreachable }
	if s.All && !failed() {
		if err := t.addAll(s.reachable, s.onward); err != nil {
			return nil, err
		}
	}
	if !failed() {
		if err := t.stage(ctx); err != nil {
			return nil, err
		}
	}
	if failed() {
		return nil, &UnreachableError{Targets: t.skipped, End: s.endCutOff}
	}
	return t, nil
}
