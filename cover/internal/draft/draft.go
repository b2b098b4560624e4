// Package draft makes first routes that clean enough: parallel lanes, short
// strokes over what they miss, and links between them all.
package draft

import (
	"context"
	"math"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// A Drafter makes any number of different routes for one task.
type Drafter struct {
	task    *floor.Task
	finders []*floor.Finder
}

// New returns a drafter that uses that many threads, which never changes its routes.
func New(task *floor.Task, threads int) *Drafter {
	d := &Drafter{task: task}
	for range task.Threads(threads) {
		d.finders = append(d.finders, task.NewFinder())
	}
	return d
}

// Route returns route number i, which is legal and misses no more than the task
// allows. Route 0 is made in a hurry. The lanes of the rest lie along and across
// the walls in turn, each time moved sideways.
func (d *Drafter) Route(ctx context.Context, i int) ([]grid.Point, error) {
	k := max(i-1, 0)
	l := &layout{Task: d.task, angle: d.task.Angle + float64(k%2)*math.Pi/2, tally: d.task.NewTally()}
	_, l.phase = math.Modf(float64(k/2) * math.Phi)
	l.crew = l.tally.NewCrew(len(d.finders))
	l.layLanes(ctx)
	l.patch(ctx)
	n := newNetwork(d.task, l.strokes)
	order := n.nearestFirst(ctx, d.finders[0])
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if i > 0 {
		n.linkNeighbours(ctx, d.finders)
		n.sort(ctx, order, uint64(i))
	}
	route := n.drive(ctx, order)
	return route, ctx.Err()
}

// A layout is a set of strokes in no order.
type layout struct {
	*floor.Task
	angle   float64 // of the lanes
	phase   float64 // how far they are moved sideways, as a share of their spacing
	tally   *floor.Tally
	crew    floor.Crew
	strokes []floor.Leg
}

func (d *layout) lay(stroke floor.Leg) {
	d.crew[0].Lay(stroke)
	d.strokes = append(d.strokes, stroke)
}

// overhead is about what it costs to get on to one more stroke.
func (d *layout) overhead() float64 { return 3*d.Bend() + 2*d.Width }
