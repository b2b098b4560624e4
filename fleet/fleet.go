// Package fleet shares targets among trips and robots: carts that fill up, batteries
// that run down, crews, and orders that are picked in batches. It says how far from the
// best possible its plan can be.
//
// Start with [Plan]. Robots are not kept from meeting each other.
package fleet

import (
	"errors"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

// The limits on the size of a problem.
const (
	MaxTargets = 100_000
	MaxRobots  = 1000
	// MaxProved is the most targets, or groups, for which a plan is proved best.
	MaxProved = 12
)

// A Problem says what is to be served, by whom, and what one trip may do. Lengths
// and costs are in cells, and times in seconds.
//
// With a limit on its trips, a robot may make any number of them, and otherwise one. Every
// trip begins on its robot's start; the way there from the end of the last is not counted.
type Problem struct {
	Grid    *grid.Grid
	Robots  []grid.Cell // the start of each
	Targets []Target
	All     bool // also visit every other cell that can be reached, as a target with no load

	Return bool       // each trip ends on its start
	End    *grid.Cell // or here; with neither, on its last stop

	// The limits of a trip; 0 is no limit.
	Count      int // of targets, where a group counts as one
	Capacities []Capacity
	Range      float64 // of its cost
	Duration   float64 // of its time, dwell included; needs Speed

	Speed    float64 // in cells a second; 0 leaves time out of it
	Minimize Objective

	Reach float64 // as in a [tour.Problem]
	// SkipUnreachable lists the targets that no trip can serve in [Result.Skipped],
	// instead of failing with an [*UnservedError].
	SkipUnreachable bool
}

// A Target is served in one trip. Passing over its cell does not serve it.
type Target struct {
	Cell     grid.Cell
	Group    string    // targets of one group are served in one trip; "" is no group
	Loads    []float64 // one for each of [Problem.Capacities]
	Dwell    float64   // the time spent on it
	Priority float64   // in each trip, lower values are served first
}

// A Capacity limits the sum of one of the targets' loads. Loads count to twelve digits
// of Most, in decimal, so that 0.1 and 0.2 do fit in 0.3.
type Capacity struct {
	Name string // for messages
	Most float64
}

// An Objective is what a plan minimises.
type Objective string

// The zero Objective is [Longest] for several robots, and [Total] for one.
const (
	Total Objective = "total" // the cost of all trips
	// Longest is the work of the busiest robot, and then the total. Work is cost, or with
	// a speed time.
	Longest Objective = "longest"
)

// Options tunes [Plan]. The zero value asks for an effort fixed by the size of
// the job, which gives the same result for any number of threads.
type Options struct {
	// TimeLimit, if positive, replaces the fixed effort. A first plan is always finished.
	TimeLimit time.Duration
	Gap       float64 // stop once Value <= Bound*(1+Gap)
	Seed      uint64  // 0 is a seed like any other, never the clock
	Threads   int     // 0 uses every core
	Patient   bool    // as in [tour.Options]

	// Progress is called now and then, on the goroutine that called Plan. Planning
	// waits while it runs.
	Progress func(Progress)
}

// Progress is the state of a running [Plan].
type Progress struct {
	Value, Bound float64 // as in a [Result]
	Done         float64 // the share of the effort or the time used, 0 to 1
	// Result traces the best plan so far. It may be called only until the callback returns.
	Result func() Result
}

// A Result is a legal plan and a bound on every other.
type Result struct {
	Trips   []Trip // by robot
	Skipped []Skip
	Totals

	// No plan has a value below Bound. It equals Value exactly when Optimal is true, to the
	// precision that [tour.Result] states.
	Bound   float64
	Optimal bool

	// Given is, with groups, the cost of filling trips with them in the order given and
	// visiting each trip's targets as listed. It is 0 if one-way floor rules that out.
	Given float64
}

// Totals are the sums of a plan.
type Totals struct {
	Sums
	Shifts    []Sums  // by robot
	Longest   float64 // the work of the busiest robot: its cost, or with a speed its time
	Minimized Objective
}

// Value returns what is minimised: Cost or Longest.
func (t Totals) Value() float64 {
	if t.Minimized == Longest {
		return t.Longest
	}
	return t.Cost
}

// Sums are those of some trips.
type Sums struct {
	Trips        int
	Length, Cost float64
	Seconds      float64 // 0 without a speed
}

// A Trip is one outing of a robot.
type Trip struct {
	Robot int // its place in [Problem.Robots]
	// Route has its stops in order of service, and no bound. A cell is in them again
	// if it has targets of different priorities.
	Route  tour.Result
	Count  int       // of targets, where a group counts as one
	Loads  []float64 // by capacity
	Groups []string  // in the order given
	Timetable
}

// A Skip is a target that no trip can serve.
type Skip struct {
	tour.Skip // its Reason is one of that package's, or one of those below
	// Figure is the least load, cost or time of a trip that serves only this target and
	// its group, and Capacity says which load.
	Figure   float64
	Capacity int
}

// The reasons for a [Skip] that have a figure.
const (
	TooHeavy = "too much for one trip"
	TooFar   = "beyond the range"
	TooLong  = "beyond the time of one trip"
)

// Scattered is the reason for the targets of a group that walls or one-way floor
// keep any one trip from serving.
const Scattered = "in a group that no one trip can drive"

// ErrNoPlan is wrapped by the error for targets that can each be served, but not all by
// robots that make one trip each.
var ErrNoPlan = errors.New("with one trip each, the robots cannot get from some targets to the others")

// An UnservedError says that no plan exists.
type UnservedError struct {
	Targets []Skip // every target that no trip can serve
	End     bool   // the end is cut off from every start
}

func (e *UnservedError) Error() string {
	if len(e.Targets) == 0 {
		return "the end is " + tour.CutOff
	}
	first := e.Targets[0]
	why := first.Why(grid.Cell.String)
	if first.Figure > 0 {
		why += fmt.Sprintf(", at %g", first.Figure)
	}
	if len(e.Targets) == 1 {
		return fmt.Sprintf("target %v is %s", first.Cell, why)
	}
	return fmt.Sprintf("%d targets cannot be served; the first, %v, is %s", len(e.Targets), first.Cell, why)
}
