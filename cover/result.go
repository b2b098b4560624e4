package cover

import (
	"errors"
	"fmt"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A State says what a route does for a cell.
type State uint8

// The states of a cell.
const (
	Ignored    State = iota // not floor, or not in the zone
	Cleaned                 // by this route
	Missed                  // in reach of the tool, and still dirty
	OutOfReach              // floor that the tool cannot get at from the start
	Done                    // in reach, and clean before this route
	Denied                  // floor that would be in reach but for [Problem.Margin]
)

// A Result is a route, or several trips, and their measure.
type Result struct {
	// Waypoints are joined by straight lines. Those of [Plan] begin at the start;
	// each may be rounded by 0.002 cells with no collision. They are nil, as is Path,
	// if there are several Trips.
	Waypoints []grid.Point
	Path      grid.Path // every cell that they enter, by straight moves; none from [Score]
	Trips     []Trip    // at least one; from [Plan], robot by robot

	Length  float64 // this and the next two are sums over the trips
	Turning float64 // in radians, from the first leg to the last
	Seconds float64 // Length/Speed + Turning/TurnRate, and the time lost to speeding up and braking
	Longest float64 // the seconds of the busiest robot
	Bound   float64 // no plan that meets the problem has a smaller Longest

	Coverage float64 // (Cleaned + Done) / (Cleaned + Done + Missed)
	// FloorCoverage is the share that is clean of all the floor that joins a start,
	// whether or not the tool can reach it. With a zone, only the zone's floor counts.
	FloorCoverage float64
	// EdgeCoverage, with [Problem.Edges], is the share that is clean of the outermost cells in reach.
	EdgeCoverage float64

	Cleaned, Missed, OutOfReach, Done, Denied int     // how many cells are in each state
	States                                    []State // by [grid.Grid.Index]

	// Rooms, with [Problem.Rooms], has one for each of the problem's Zones, or else
	// the rooms that were found, in the order in which they are finished.
	Rooms  []Room
	RoomOf []int32 // by [grid.Grid.Index]: one more than the cell's place in Rooms, or 0

	Collisions []Collision // in driving order, a cell only once; none from [Plan]
	Warnings   []string    // of what the problem has that is not honoured
}

// Optimal reports whether the plan meets its bound, which proves that none is quicker.
// That is rare: the bound counts no turn.
func (r Result) Optimal() bool { return r.Longest <= r.Bound }

// A Trip is what one robot drives on one charge.
type Trip struct {
	Robot                    int // its place in [Problem.Starts], from 0
	Waypoints                []grid.Point
	Length, Turning, Seconds float64
}

// Path returns every cell that a trip with no collision enters, by straight moves.
func (t Trip) Path() grid.Path { return sight.PathOf(t.Waypoints) }

// A Room is a part of the floor that is cleaned in one go.
type Room struct {
	Middle   grid.Cell // its cell that is furthest from the walls
	Cells    int       // in reach; if none, the other fields are zero
	Coverage float64   // the share of those that is clean in the end
	// Finished is the second of driving at which it is as clean as [Problem.Coverage]
	// asks, or else as clean as it gets.
	Finished float64
}

// A Collision is a cell that a route touches although the robot cannot go there.
type Collision struct {
	Waypoint int // the place in the trip's waypoints that the robot is driving to
	Cell     grid.Cell
	Reason   string // what [grid.Grid.Obstacle] says, "behind a wall" or "within the margin"
	Trip     int    // its place in [Result.Trips]
}

// The errors of a problem that has no floor to clean.
var (
	ErrEmptyZone  = errors.New("the zone has no floor in it")
	ErrOutOfReach = errors.New("the tool cannot reach any floor of the zone")
)

// A RangeError says that the range is too short to clean enough.
type RangeError struct {
	// Cells is the dirty floor that no trip was found to, row by row. It is empty if
	// a robot cannot even get to [Problem.End].
	Cells    []grid.Cell
	Farthest grid.Cell // of those, or else the end
	// Need is what a trip to Farthest takes: seconds, or with [Problem.RangeLength] cells.
	Need float64
}

func (e *RangeError) Error() string {
	if len(e.Cells) == 0 {
		return fmt.Sprintf("the range is too short to get to the end %v, which takes %.1f", e.Farthest, e.Need)
	}
	return fmt.Sprintf("the range is too short to clean %s and come back; the farthest, %v, takes %.1f",
		spell.Count(len(e.Cells), "cell"), e.Farthest, e.Need)
}
