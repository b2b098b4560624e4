// Package escape finds the way out of a maze that needs the fewest decisions,
// turns or steps. Every answer is exact.
//
// Start with [Plan]; [Tradeoffs] lists the compromises between a simple route
// and a short one.
//
// A decision is made in each cell before the exit that has more than one way
// on, the way in not counted; so the start is one if it has two openings. A turn
// is a change of heading, of whatever angle. On a grid with eight moves, a
// diagonal is one way on and one step, like any other move. A route ends in the
// first exit that it enters, and enters no cell twice.
//
// A route obeys arrows and water, and a way that they forbid is no way on. Terrain
// makes no difference, and a grid with links is refused.
package escape

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilewalk/tilewalk/grid"
)

// A Problem is a maze, a place in it and its ways out.
type Problem struct {
	Grid  *grid.Grid
	Start grid.Cell
	Exits []grid.Cell // at least one; any of them will do
}

// A Measure is what a route should have the fewest of.
type Measure uint8

// The measures, each with its tie-break.
const (
	Decisions Measure = iota // then the fewest steps
	Turns                    // then the fewest steps
	Steps                    // then the fewest decisions
)

// String returns "decisions", "turns" or "steps".
func (m Measure) String() string {
	if m > Steps {
		return fmt.Sprintf("Measure(%d)", uint8(m))
	}
	return [...]string{"decisions", "turns", "steps"}[m]
}

// Options says which route [Plan] should find. The zero value asks for the
// fewest decisions.
type Options struct {
	Fewest Measure
	// Compass, if set, asks instead for the shortest route with at most that
	// many decisions. It cannot be combined with [Turns].
	Compass *int
}

// A Result is a way out. Its path counts the steps and the turns.
type Result struct {
	Path      grid.Path
	Decisions []int // the places in Path at which a decision is made, in order
}

var (
	// ErrNoWayOut says that every exit is cut off from the start.
	ErrNoWayOut = errors.New("no exit can be reached from the start")
	// ErrTooManyRoutes says that weighing decisions against steps would need more
	// than 256 MiB for the routes in play. [Plan] without a compass never returns it.
	ErrTooManyRoutes = errors.New("too many routes compete to weigh decisions against steps in 256 MiB")
)

// A CompassError says that every way out has too many decisions.
type CompassError struct {
	Compass  int    // the decisions allowed
	Simplest Result // the route with the fewest
}

func (e *CompassError) Error() string {
	return fmt.Sprintf("the compass is not enough: %d allowed, %d needed", e.Compass, len(e.Simplest.Decisions))
}

// Plan returns the best way out. Without a compass, time and memory are in
// proportion to the size of the maze.
//
// A start or an exit that is not open yields a [*grid.PlaceError]. The answer
// no is [ErrNoWayOut] or a [*CompassError]. If ctx ends, Plan returns its error
// within 100 ms.
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	switch {
	case opt.Fewest > Steps:
		return Result{}, fmt.Errorf("%v is not decisions, turns or steps", opt.Fewest)
	case opt.Compass == nil && opt.Fewest == Turns:
		return onMaze(ctx, p, func(m *maze) (Result, error) { return m.straightest(ctx) })
	case opt.Compass == nil:
		return onMaze(ctx, p, func(m *maze) (Result, error) { return m.sweep(ctx, opt.Fewest, nil) })
	case opt.Fewest == Turns:
		return Result{}, errors.New("a compass limits decisions, and cannot be combined with the fewest turns")
	case *opt.Compass < 0:
		return Result{}, fmt.Errorf("a compass cannot be used %d times", *opt.Compass)
	}
	compass := *opt.Compass
	return onMaze(ctx, p, func(m *maze) (Result, error) { return m.withCompass(ctx, compass) })
}

// Tradeoffs returns one route for each best compromise: no other route has both
// as few decisions and as few steps. The first has the fewest decisions and the
// last the fewest steps. The errors are those of [Plan], and [ErrTooManyRoutes].
func Tradeoffs(ctx context.Context, p Problem) ([]Result, error) {
	return onMaze(ctx, p, func(m *maze) ([]Result, error) { return m.tradeoffs(ctx) })
}
