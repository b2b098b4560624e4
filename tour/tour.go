// Package tour plans the shortest route on a grid that visits every target, and
// says how far from the shortest possible it can be.
//
// Start with [Plan]. It picks its own method for the size of the job; [Options]
// only says how long to wait.
package tour

import (
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/grid"
)

// MaxTargets is the most targets that one problem may have.
const MaxTargets = 2_000_000

// A Problem says where a route begins, what it visits and how it ends.
type Problem struct {
	Grid    *grid.Grid
	Start   grid.Cell
	Targets []grid.Cell // may repeat, and may lie on the start
	All     bool        // visit every cell that can be reached, Targets too

	Return bool       // end on Start
	End    *grid.Cell // end here; with neither, the route ends anywhere

	// Reach, in cells, lets a target that cannot be visited be served from the
	// nearest reachable cell within that distance.
	Reach float64
	// SkipUnreachable lists targets that cannot be visited in [Result.Skipped],
	// instead of failing with an [*UnreachableError].
	SkipUnreachable bool
}

// Options tunes [Plan]. The zero value asks for an effort fixed by the size of
// the job, which gives the same result for any number of threads.
type Options struct {
	// TimeLimit, if positive, replaces the fixed effort: the route and the bound
	// improve until they meet or the time is up. A first route is always finished,
	// and up to 20 targets so is the proof, whatever TimeLimit and Gap say.
	TimeLimit time.Duration
	Gap       float64 // stop once Cost <= Bound*(1+Gap)
	Prove     bool    // go on until the route is proved shortest; past some hundred targets, set TimeLimit too
	Seed      uint64  // 0 is a seed like any other, never the clock
	Threads   int     // 0 uses every core

	// Patient makes Plan, once its context has ended, take as long as it needs to
	// trace the very best route. That suits a person's Ctrl-C, and not a deadline.
	Patient bool

	// Progress is called now and then, on the goroutine that called Plan. Planning
	// waits while it runs.
	Progress func(Progress)
}

// Progress is the state of a running [Plan].
type Progress struct {
	Length, Bound float64 // in cells; both speak of the cost, where that is not the length
	Done          float64 // the share of the effort or the time used, 0 to 1
	// Result traces the best route so far. It costs a search along every leg,
	// and may be called only until the callback returns.
	Result func() Result
}

// A Result is a legal route and a bound on every other.
type Result struct {
	// Path is every cell entered. The two ends of a link follow each other in it.
	Path grid.Path
	// Line is the route itself on a grid with moves at any angle, and otherwise nil. Path is
	// then the cells that it passes over.
	Line    grid.Line
	Stops   []Stop // in order of first arrival
	Skipped []Skip
	Length  float64 // in cells; links add nothing to it
	Cost    float64 // what is minimised; on plain floor it equals Length
	// No route on this grid, with these moves and this way of ending, costs less
	// than Bound. It equals Cost exactly when Optimal is true. With diagonals,
	// routes within 1e-8 of each other's cost count as equal; at any angle, and with
	// factors that are no simple fractions, those within 2e-6.
	Bound   float64
	Optimal bool
}

// A Stop is a cell that serves one target or more.
type Stop struct {
	Cell     grid.Cell
	Step     int     // its first place in [Result.Path]
	Distance float64 // in cells from the start, along the route
	Cost     float64 // of the route so far
	Waypoint int     // its place in [Result.Line], if there is one
	Targets  []int   // places in [Problem.Targets]; empty for a cell added by All
}

// A Skip is a target that cannot be visited.
type Skip struct {
	Target int // its place in [Problem.Targets], or -1 for a cell added by All
	Cell   grid.Cell
	// Reason follows "it is": [CutOff], [NoWayBack], [NoWayToEnd], [NoWayBetween], or what
	// [grid.Grid.Obstacle] says.
	Reason string
	// Other is the start, the end or the target that one-way floor parts it from. Of a
	// great many targets with [NoWayBetween], only the first have it.
	Other *grid.Cell
}

// The reasons given for an open cell.
const (
	CutOff       = "cut off from the start" // no path leads to it
	NoWayBack    = "a place with no way back to the start"
	NoWayToEnd   = "a place with no way to the end"
	NoWayBetween = "a place with no way to or from the target"
)

// Why returns the reason, and after it the other place as name spells it.
func (s Skip) Why(name func(grid.Cell) string) string {
	switch {
	case s.Other != nil:
		return s.Reason + " " + name(*s.Other)
	case s.Reason == NoWayBetween:
		return s.Reason + "s that are visited"
	}
	return s.Reason
}

// An UnreachableError says that no route exists.
type UnreachableError struct {
	Targets []Skip // every target that cannot be visited
	End     bool   // the end is cut off from the start
}

func (e *UnreachableError) Error() string {
	switch len(e.Targets) {
	case 0:
		return "the end is " + CutOff
	case 1:
		return fmt.Sprintf("target %v is %s", e.Targets[0].Cell, e.Targets[0].Why(grid.Cell.String))
	}
	return fmt.Sprintf("%d targets cannot be visited; the first, %v, is %s", len(e.Targets), e.Targets[0].Cell, e.Targets[0].Why(grid.Cell.String))
}
