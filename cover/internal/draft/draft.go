// Package draft makes a first route that cleans enough: parallel lanes, short
// strokes over what they miss, and links between them all.
package draft

import (
	"context"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// A Layout places the lanes.
type Layout struct {
	Angle float64 // their direction, in radians
	Phase float64 // how far they are moved sideways, as a share of their spacing
}

type drafter struct {
	*floor.Task
	Layout
	tally   *floor.Tally
	crew    floor.Crew
	strokes []floor.Leg
}

// Route returns a legal route that misses no more than the task allows.
func Route(ctx context.Context, task *floor.Task, layout Layout, threads int) ([]grid.Point, error) {
	d := &drafter{Task: task, Layout: layout, tally: task.NewTally()}
	d.crew = d.tally.NewCrew(threads)
	d.layLanes(ctx)
	d.patch(ctx)
	return join(ctx, task, d.strokes)
}

func (d *drafter) lay(stroke floor.Leg) {
	d.crew[0].Lay(stroke)
	d.strokes = append(d.strokes, stroke)
}

// overhead is about what it costs to get on to one more stroke.
func (d *drafter) overhead() float64 { return 3*d.TurnCost + 2*d.Width }
