// Package cover plans how a robot cleans a whole floor soonest: a polyline, at
// any angles, that takes the least time to drive and to turn along.
//
// Start with [Plan]. [Score] measures anyone's polyline in the same way. All
// places and distances are in cells.
//
// The robot may touch only the open cells of the grid, so give it its body with
// [grid.Grid.WithRadius]. The tool cleans a floor cell whose centre comes within
// half its width of the route, unless a wall is in the way.
package cover

import (
	"errors"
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

// The errors of a problem that has no floor to clean.
var (
	ErrEmptyZone  = errors.New("the zone has no floor in it")
	ErrOutOfReach = errors.New("the tool cannot reach any floor of the zone")
)

// A Problem says which floor is to be cleaned, and by what robot.
type Problem struct {
	Grid      *grid.Grid
	Start     grid.Cell
	Return    bool // end on Start; otherwise the route ends anywhere
	ToolWidth float64

	Coverage float64 // the share to clean of the floor in reach, up to 1
	Speed    float64 // cells a second
	TurnRate float64 // radians a second, turning on the spot

	// Zone, if not nil, says which cells to clean. The robot may drive anywhere.
	// Like Done, it is asked about each floor cell once at most, row by row.
	Zone func(grid.Cell) bool
	// Done, if not nil, says which cells are clean already, and Driven lists
	// polylines along which this tool has cleaned. Both count towards Coverage.
	Done   func(grid.Cell) bool
	Driven [][]grid.Point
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
	Seconds float64 // the time that the best route so far takes to drive
	Done    float64 // the share of the effort or the time limit used, 0 to 1
	// Result scores the best route so far, which costs a pass over the map.
	Result func() Result
}

// A State says what a route does for a cell.
type State uint8

// The states of a cell.
const (
	Ignored    State = iota // not floor, or not in the zone
	Cleaned                 // by this route
	Missed                  // in reach of the tool, and still dirty
	OutOfReach              // floor that the tool cannot get at from the start
	Done                    // in reach, and clean before this route
)

// A Result is a route and its measure.
type Result struct {
	// Waypoints are joined by straight lines. Those of [Plan] begin at the start;
	// each may be rounded by 0.002 cells with no collision.
	Waypoints []grid.Point
	Path      grid.Path // every cell that they enter, by straight moves; none from [Score]
	Length    float64
	Turning   float64 // in radians, from the first leg to the last
	Seconds   float64 // Length/Speed + Turning/TurnRate
	Coverage  float64 // (Cleaned + Done) / (Cleaned + Done + Missed)

	Cleaned, Missed, OutOfReach, Done int     // how many cells are in each state
	States                            []State // by [grid.Grid.Index]

	Collisions []Collision // in driving order, a cell only once; none from [Plan]
}

// A Collision is a cell that a route touches although the robot cannot go there.
type Collision struct {
	Waypoint int // the place in [Result.Waypoints] that the robot is driving to
	Cell     grid.Cell
	Reason   string // what [grid.Grid.Obstacle] says, or "behind a wall"
}
