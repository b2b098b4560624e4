package model

import (
	"cmp"
	"slices"
	"sort"
)

// A Trip is one outing of a robot.
type Trip struct {
	Robot int32
	Jobs  []int32
	// Stops holds the stops of the jobs in order. Unless the problem is grouped,
	// stop i is that of job i; if it is, jobs that have a stop in common share it.
	Stops []Stop
	Cost  int64
}

// NewTrip returns the trip that serves jobs by making their stops in that order, each once.
func (p *Problem) NewTrip(robot int32, jobs []int32, stops []Stop) Trip {
	t := Trip{Robot: robot, Jobs: jobs, Stops: stops, Cost: p.TripCost(p.Robots[robot], stops)}
	if p.Grouped() {
		return t
	}
	at := make(map[Stop][]int32, len(stops))
	for _, j := range jobs {
		stop := p.Jobs[j].Stops[0]
		at[stop] = append(at[stop], j)
	}
	t.Jobs, t.Stops = nil, nil
	for _, stop := range stops {
		for _, j := range at[stop] {
			t.Jobs, t.Stops = append(t.Jobs, j), append(t.Stops, stop)
		}
	}
	return t
}

// A Plan is a list of trips, none of them empty. Plans share their trips' slices,
// so nothing changes those.
type Plan []Trip

// A Score ranks plans.
type Score struct {
	Value int64 // of what is minimised; Never if the plan breaks a rule
	Total int64 // the cost of all trips
}

// Worst is the score of no plan at all.
var Worst = Score{Never, Never}

// Compare is negative if s is the better.
func (s Score) Compare(other Score) int {
	return cmp.Or(cmp.Compare(s.Value, other.Value), cmp.Compare(s.Total, other.Total))
}

// Shifts returns the work of each robot.
func (p *Problem) Shifts(plan Plan) []int64 {
	shifts := make([]int64, len(p.Robots))
	for r, robot := range p.Robots {
		shifts[r] = robot.Busy
	}
	for _, t := range plan {
		shifts[t.Robot] = min(shifts[t.Robot]+t.Cost+p.Dwell(t.Jobs), Never)
	}
	return shifts
}

// Score scores a plan in which no job comes twice.
func (p *Problem) Score(plan Plan) Score {
	total, served := int64(0), 0
	for _, t := range plan {
		if !p.InRange(t.Cost, p.Dwell(t.Jobs)) || !p.Carries(t.Jobs) {
			return Worst
		}
		total += t.Cost
		served += len(t.Jobs)
	}
	longest := slices.Max(p.Shifts(plan))
	switch {
	case served < len(p.Jobs) || longest > p.MaxShift:
		return Worst
	case p.Longest:
		return Score{longest, total}
	}
	return Score{total, total}
}

// Longest returns the greatest count from 1 to most that fits, or else 1. It takes the time
// of a few calls of fits with about that count.
func Longest(most int, fits func(count int) bool) int {
	count := 1
	for 2*count <= most && fits(2*count) {
		count *= 2
	}
	return count + sort.Search(min(count-1, most-count), func(more int) bool { return !fits(count + more + 1) })
}
