package cover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A site is a problem that has been checked, with its floor surveyed.
type site struct {
	Problem
	caller *apart.Caller[Result]
	floor  *floor.Floor
	motion motion.Model
	before []State // of each cell, with no route driven
}

// onSite checks a problem, and runs work on its site as [apart.Run] does.
func onSite(ctx context.Context, p Problem, wait bool, work func(context.Context, *site) (Result, error)) (Result, error) {
	p.Coverage = cmp.Or(p.Coverage, DefaultCoverage)
	p.Speed = cmp.Or(p.Speed, DefaultSpeed)
	p.TurnRate = cmp.Or(p.TurnRate, DefaultTurnRate)
	if err := p.check(); err != nil {
		return Result{}, err
	}
	p.Driven = slices.Clone(p.Driven)
	for i, route := range p.Driven {
		p.Driven[i] = slices.Clone(route)
	}
	return apart.Run(ctx, wait, func(ctx context.Context, caller *apart.Caller[Result]) (Result, error) {
		s := &site{Problem: p, caller: caller}
		if err := s.survey(ctx); err != nil {
			return Result{}, err
		}
		return work(ctx, s)
	})
}

func (s *site) survey(ctx context.Context) (err error) {
	if err := s.Grid.CheckPlace("start", s.Start); err != nil {
		return err
	}
	s.floor, err = floor.New(ctx, s.Grid, s.Start, s.ToolWidth)
	if err != nil {
		return err
	}
	s.motion = motion.New(s.Speed, s.TurnRate, 0, 0)
	s.before = make([]State, len(s.floor.InReach))
	// Row by row and from one goroutine, as Problem promises.
	s.caller.Do(func() {
		for i := 0; i < len(s.before) && (i%1024 > 0 || ctx.Err() == nil); i++ {
			s.before[i] = s.stateOf(s.Grid.Cell(i))
		}
	})
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case slices.Contains(s.before, Missed) || slices.Contains(s.before, Done):
	case slices.Contains(s.before, OutOfReach):
		return ErrOutOfReach
	default:
		return ErrEmptyZone
	}
	for _, route := range s.Driven {
		s.sweep(ctx, s.before, route, Done)
	}
	return ctx.Err()
}

// check is written so that NaN fails every test.
func (p Problem) check() error {
	const slowest, fastest = 1e-9, 1e9
	switch {
	case p.Grid == nil:
		return errors.New("the problem has no grid")
	case !(p.ToolWidth >= MinToolWidth && p.ToolWidth <= MaxToolWidth):
		return fmt.Errorf("the tool must be %v to %v cells wide, not %.4g", MinToolWidth, MaxToolWidth, p.ToolWidth)
	case !(p.Coverage > 0 && p.Coverage <= 1):
		return fmt.Errorf("the coverage must be above 0 and at most 1, not %v", p.Coverage)
	case !(p.Speed >= slowest && p.Speed <= fastest):
		return fmt.Errorf("the speed must be %g to %g cells a second, not %.4g", slowest, fastest, p.Speed)
	case !(p.TurnRate >= slowest && p.TurnRate <= fastest):
		return fmt.Errorf("the turn rate must be %g to %g radians a second, not %.4g", slowest, fastest, p.TurnRate)
	}
	for _, route := range p.Driven {
		if err := checkRoute(route); err != nil {
			return err
		}
	}
	return nil
}

func checkRoute(route []grid.Point) error {
	const far = 1e9
	for i, p := range route {
		if !(math.Abs(p.X) <= far && math.Abs(p.Y) <= far) {
			return fmt.Errorf("waypoint %d is nowhere near the map", i+1)
		}
	}
	return nil
}

func (s *site) stateOf(c grid.Cell) State {
	switch {
	case !sight.IsFloor(s.Grid, c) || s.Zone != nil && !s.Zone(c):
		return Ignored
	case !s.floor.InReach[s.Grid.Index(c)]:
		return OutOfReach
	case s.Done != nil && s.Done(c):
		return Done
	}
	return Missed
}

// task returns what is left for the planner to do.
func (s *site) task() *floor.Task {
	t := &floor.Task{
		Floor: s.floor, Start: s.Start.Point(), Return: s.Return,
		Dirty: make([]bool, len(s.before)), Model: s.motion,
	}
	inReach := 0
	for i, state := range s.before {
		t.Dirty[i] = state == Missed
		if state == Missed || state == Done {
			inReach++
		}
	}
	// The product may be a hair off, so the share itself has the last word.
	t.Spare = int((1-s.Coverage)*float64(inReach)) + 1
	for float64(inReach-t.Spare)/float64(inReach) < s.Coverage {
		t.Spare--
	}
	return t
}
