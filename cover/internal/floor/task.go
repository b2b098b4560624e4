package floor

import (
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
)

// A Leg is a straight drive. Its ends may be the same.
type Leg struct{ A, B grid.Point }

// A Trip is a route of one robot, which is counted from 0.
type Trip struct {
	Robot int
	Route []grid.Point
}

// Waypoints returns how many all the trips have.
func Waypoints(trips []Trip) (n int) {
	for _, t := range trips {
		n += len(t.Route)
	}
	return n
}

// A Task is what a route must do.
type Task struct {
	*Floor
	motion.Model
	Start, End grid.Point
	HasEnd     bool    // otherwise the route may end anywhere
	Dirty      []bool  // by index; all of it is in reach
	Spare      int     // how many dirty cells may be missed
	Angle      float64 // that lanes run along or across
}

// Work returns what each robot's trips cost together.
func (t *Task) Work(trips []Trip) []float64 {
	var work []float64
	for _, trip := range trips {
		for len(work) <= trip.Robot {
			work = append(work, 0)
		}
		work[trip.Robot] += t.Cost(trip.Route)
	}
	return work
}

// Rank is lower for better trips: mostly the work of the busiest robot, and a little that of all.
func (t *Task) Rank(trips []Trip) float64 {
	work, total := t.Work(trips), 0.0
	for _, cost := range work {
		total += cost
	}
	return slices.Max(work) + total/float64(8*len(work))
}

// Quicker returns b if it ranks lower than a, and otherwise a.
func (t *Task) Quicker(a, b []Trip) []Trip {
	if t.Rank(b) < t.Rank(a) {
		return b
	}
	return a
}
