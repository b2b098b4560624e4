package cover

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/cover/internal/parts"
	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A site is a problem that has been checked, with its floor surveyed.
type site struct {
	Problem
	caller   *apart.Caller[Result]
	motion   motion.Model
	floor    *floor.Floor // for the true tool, and a body that keeps the margin
	warnings []string

	before  []State // of each cell, with no route driven
	inReach int     // how many of them are Missed or Done
	joined  int     // how many are not Ignored, and join a start
	roomOf  []int32 // from 1; nil if there are neither rooms nor Zones
	rooms   int
	bound   float64 // in seconds
}

// onSite checks a problem, and runs work on its site as [apart.Run] does.
func onSite(ctx context.Context, p Problem, wait bool, work func(context.Context, *site) (Result, error)) (Result, error) {
	p = p.withDefaults()
	if err := p.check(); err != nil {
		return Result{}, err
	}
	return apart.Run(ctx, wait, func(ctx context.Context, caller *apart.Caller[Result]) (Result, error) {
		s := &site{Problem: p, caller: caller, motion: motion.New(p.Speed, p.TurnRate, p.Accel, p.TurnAccel)}
		if err := s.survey(ctx); err != nil {
			return Result{}, err
		}
		return work(ctx, s)
	})
}

func (s *site) survey(ctx context.Context) error {
	body, err := s.surveyFloor(ctx)
	if err != nil {
		return err
	}
	s.before = make([]State, len(s.floor.InReach))
	// Row by row and from one goroutine, as Problem promises.
	s.caller.Do(func() {
		s.readZones(ctx)
		for i := 0; i < len(s.before) && (i%1024 > 0 || ctx.Err() == nil); i++ {
			s.before[i] = s.stateOf(i, body)
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	cells := countStates(s.before)
	s.inReach = cells[Missed] + cells[Done]
	switch {
	case s.inReach > 0:
	case cells[OutOfReach]+cells[Denied] > 0:
		return ErrOutOfReach
	default:
		return ErrEmptyZone
	}
	for _, route := range s.Driven {
		for i := 0; i < len(route) && ctx.Err() == nil; i++ {
			s.sweep(s.before, floor.Leg{A: route[max(i-1, 0)], B: route[i]}, func(cell int) { s.before[cell] = Done })
		}
	}
	if s.Rooms && len(s.Zones) == 0 {
		s.roomOf, s.rooms = parts.Rooms(ctx, s.floor)
	}
	s.joined = s.inReach + s.joinedBeyondReach(ctx)
	s.bound = s.lowerBound(ctx)
	return ctx.Err()
}

// readZones gives each cell the number of the first of the Zones that lists it.
func (s *site) readZones(ctx context.Context) {
	if len(s.Zones) == 0 {
		return
	}
	s.roomOf, s.rooms = make([]int32, len(s.before)), len(s.Zones)
	for k := 0; k < len(s.Zones) && ctx.Err() == nil; k++ {
		for c := range s.Zones[k] {
			if s.Grid.Contains(c) && s.roomOf[s.Grid.Index(c)] == 0 {
				s.roomOf[s.Grid.Index(c)] = int32(k + 1)
			}
		}
	}
}

// stateOf returns the state of cell i before any route. body is the floor with no margin.
func (s *site) stateOf(i int, body *floor.Floor) State {
	switch c := s.Grid.Cell(i); {
	case !sight.IsFloor(s.Grid, c) || s.roomOf != nil && s.roomOf[i] == 0 || s.Zone != nil && !s.Zone(c):
		return Ignored
	case !s.floor.InReach[i] && body.InReach[i]:
		return Denied
	case !s.floor.InReach[i]:
		return OutOfReach
	case s.Done != nil && s.Done(c):
		return Done
	}
	return Missed
}

func countStates(states []State) (cells [Denied + 1]int) {
	for _, state := range states {
		cells[state]++
	}
	return cells
}

// joinedBeyondReach counts the cells to clean that are out of reach, but that floor
// joins to a start: corners and gaps, and no closed rooms.
func (s *site) joinedBeyondReach(ctx context.Context) (cells int) {
	g, joined := s.floor.Grid, slices.Clone(s.floor.InReach)
	var todo []int32
	spread := func(i int) {
		for n := range s.floor.Beside(i) {
			if !joined[n] && sight.IsFloor(g, g.Cell(n)) {
				joined[n] = true
				todo = append(todo, int32(n))
			}
		}
	}
	for i, inReach := range s.floor.InReach {
		if inReach && s.floor.Room(i) <= 1 {
			spread(i)
		}
	}
	for ; len(todo) > 0 && (len(todo)%1024 > 0 || ctx.Err() == nil); todo = todo[1:] {
		if s.before[todo[0]] != Ignored {
			cells++
		}
		spread(int(todo[0]))
	}
	return cells
}

// spare returns how many of that many cells may be missed.
func (s *site) spare(cells int) int {
	// The product may be a hair off, so the share itself has the last word.
	spare := min(int((1-s.Coverage)*float64(cells))+1, cells)
	for cells > 0 && float64(cells-spare)/float64(cells) < s.Coverage {
		spare--
	}
	return spare
}

// task returns what is left to do for the tool of f, which is no wider than the true one.
func (s *site) task(f *floor.Floor) *floor.Task {
	t := &floor.Task{Floor: f, Model: s.motion, Start: s.Start.Point(), Dirty: make([]bool, len(s.before))}
	end, hasEnd := s.endFor(s.Start)
	t.End, t.HasEnd = end.Point(), hasEnd
	cells := 0
	for i, state := range s.before {
		if f.InReach[i] && (state == Missed || state == Done) {
			t.Dirty[i] = state == Missed
			cells++
		}
	}
	t.Spare = s.spare(cells)
	return t
}
