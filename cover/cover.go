// Package cover plans how a robot cleans a whole floor soonest: a polyline, at
// any angles, that takes the least time to drive and to turn along.
//
// Start with [Cleaner.Problem], which takes a robot's figures in metres, and hand
// that problem to [Plan]. [Score] and [Check] measure anyone's polyline in the same
// way. In a [Problem] and a [Result], all places and distances are in cells.
//
// The robot may touch only the open cells of the grid, so give it its body with
// [grid.Grid.WithRadius]. The tool cleans a floor cell whose centre comes within
// half its width of the route, unless a wall is in the way.
package cover

import (
	"iter"
	"time"

	"github.com/tilewalk/tilewalk/grid"
)

// What a zero in a [Problem] stands for.
const (
	DefaultCoverage = 0.99
	DefaultSpeed    = 0.3
	DefaultTurnRate = 0.52
)

// The narrowest and the widest tool, in cells.
const (
	MinToolWidth = 0.1
	MaxToolWidth = 256
)

// MaxRobots is the size of the largest crew.
const MaxRobots = 100

// A Problem says which floor is to be cleaned, and by what robots.
//
// A grid with arrows, or with water that a robot can leave, is refused. Terrain and
// links are not taken into account, and [Result.Warnings] says so.
type Problem struct {
	Grid      *grid.Grid
	Start     grid.Cell
	Return    bool       // end on Start; otherwise the route ends anywhere
	End       *grid.Cell // end here instead
	ToolWidth float64

	Coverage float64 // the share to clean of the floor in reach, up to 1
	Speed    float64 // cells a second
	TurnRate float64 // radians a second, turning on the spot

	// Accel, in cells a second squared, and TurnAccel, in radians a second squared,
	// make each leg and each turn go from rest to rest. 0 stands for no limit.
	Accel, TurnAccel float64

	// Margin keeps the robot this much further from obstacles than [grid.Grid.Radius],
	// except on the shortest way from a start or the end out to such floor.
	Margin float64
	// Overlap plans for a tool that is narrower by this much. The result is measured,
	// and meets Coverage, at the true width.
	Overlap float64

	// Edges drives along the walls and round the obstacles before the lanes.
	Edges bool
	// Rooms cleans each room to Coverage before the next. The rooms are the Zones,
	// in that order, or if there are none, are found at the doors.
	Rooms bool

	// Crew holds the start of each robot but the first; they may share one. Each
	// cleans a part of the floor, and the busiest is to finish as soon as it can.
	// The robots do not look out for each other.
	Crew []grid.Cell
	// Range, in seconds, or else RangeLength, in cells, is the most that one trip may
	// take. Each trip begins on its robot's start, and ends there unless End is given.
	Range, RangeLength float64

	// Zone, if not nil, says which cells to clean. The robot may drive anywhere.
	// Like Done, it is asked about each floor cell once at most, row by row.
	Zone func(grid.Cell) bool
	// Zones, if any, also confine the cleaning: to the cells that they list. A cell
	// that several list belongs to the first.
	Zones []iter.Seq[grid.Cell]
	// Done, if not nil, says which cells are clean already, and Driven lists
	// polylines along which this tool has cleaned. Both count towards Coverage.
	Done   func(grid.Cell) bool
	Driven [][]grid.Point
}

// Starts returns the start of each robot: Start, then the Crew.
func (p Problem) Starts() []grid.Cell { return append([]grid.Cell{p.Start}, p.Crew...) }

func (p Problem) hasRange() bool { return p.Range > 0 || p.RangeLength > 0 }

// endFor returns where a trip from start must end, or false if anywhere.
func (p Problem) endFor(start grid.Cell) (grid.Cell, bool) {
	if p.End != nil {
		return *p.End, true
	}
	return start, p.Return || p.hasRange()
}

// Options tunes [Plan]. The zero value asks for an effort fixed by the size of
// the job, which gives the same result for any number of threads.
type Options struct {
	// TimeLimit, if positive, replaces the fixed effort. A first route is always
	// finished, however short the limit.
	TimeLimit time.Duration
	Seed      uint64 // 0 is a seed like any other, never the clock
	Threads   int    // 0 uses every core

	// Patient makes Plan, once its context has ended, take as long as it needs to
	// score the very best route. That suits a person's Ctrl-C, and not a deadline.
	Patient bool

	// Progress is called once there is a route and now and then afterwards, on
	// the goroutine that called Plan. Planning waits while it runs.
	Progress func(Progress)
}

// Progress is the state of a running [Plan].
type Progress struct {
	Seconds float64 // the time that the busiest robot drives, in the best plan so far
	Done    float64 // the share of the effort or the time limit used, 0 to 1
	// Result scores the best route so far, which costs a pass over the map.
	Result func() Result
}
