package cover

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A Verdict is the measure of someone's trips, and what they fail of a problem.
type Verdict struct {
	Result
	// Faults lists all but the collisions, trip by trip, with too little cleaned last.
	Faults []Fault
}

// OK reports whether the trips have neither a collision nor a fault.
func (v Verdict) OK() bool { return len(v.Collisions)+len(v.Faults) == 0 }

// A Fault is one way in which trips fail a problem.
type Fault struct {
	Kind      FaultKind
	Trip      int       // its place in [Result.Trips]
	Got, Want grid.Cell // for WrongStart and WrongEnd
}

// A FaultKind says what a [Fault] is about.
type FaultKind uint8

// The kinds of fault.
const (
	NoSuchRobot FaultKind = iota // the problem has fewer robots
	WrongStart
	WrongEnd
	PastRange
	TooLittle // less is clean than [Problem.Coverage] asks
)

// Check measures anyone's trips as [Score] does, and holds them to the problem's robots,
// starts, end and range. It holds them to p.Coverage only if that is not 0. Of each trip
// it reads the Robot and the Waypoints.
func Check(ctx context.Context, p Problem, trips []Trip) (Verdict, error) {
	r, err := scoreTrips(ctx, p, trips)
	if err != nil {
		return Verdict{}, err
	}
	v, starts := Verdict{Result: r}, p.Starts()
	for k, t := range r.Trips {
		first, last := sight.CellOf(t.Waypoints[0]), sight.CellOf(t.Waypoints[len(t.Waypoints)-1])
		switch {
		case t.Robot >= len(starts):
			v.Faults = append(v.Faults, Fault{Kind: NoSuchRobot, Trip: k})
		case first != starts[t.Robot] && p.Grid.Open(first): // Otherwise it begins with a collision.
			v.Faults = append(v.Faults, Fault{WrongStart, k, first, starts[t.Robot]})
		}
		if end, fixed := p.endFor(first); fixed && last != end {
			v.Faults = append(v.Faults, Fault{WrongEnd, k, last, end})
		}
		// A file's waypoints are rounded.
		const rounding = 1 + 1e-5
		if p.Range > 0 && t.Seconds > p.Range*rounding || p.RangeLength > 0 && t.Length > p.RangeLength*rounding {
			v.Faults = append(v.Faults, Fault{Kind: PastRange, Trip: k})
		}
	}
	if r.Coverage < p.Coverage {
		v.Faults = append(v.Faults, Fault{Kind: TooLittle})
	}
	return v, nil
}

// StartingAs returns p with a robot for each of those that drive trips, starting where
// its first trip does. That suits [Check] when the starts are not known. A trip that
// begins with a collision gets the nearest open cell, so that it has a floor to be judged on.
func (p Problem) StartingAs(trips []Trip) Problem {
	startOf := map[int]grid.Cell{}
	last := 0
	for _, t := range slices.Backward(trips) {
		if len(t.Waypoints) == 0 || t.Robot >= MaxRobots || p.Grid == nil {
			continue
		}
		p.Start = sight.CellOf(t.Waypoints[0])
		if near, ok := p.Grid.Nearest(p.Start, math.Inf(1), p.Grid.Open); ok {
			p.Start = near
		}
		startOf[t.Robot], last = p.Start, max(last, t.Robot)
	}
	// A robot with no trip may start with any other.
	starts := slices.Repeat([]grid.Cell{p.Start}, last+1)
	for robot := range starts {
		if start, ok := startOf[robot]; ok {
			starts[robot] = start
		}
	}
	p.Start, p.Crew = starts[0], starts[1:]
	return p
}
