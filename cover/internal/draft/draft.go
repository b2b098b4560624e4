// Package draft makes first routes that clean enough: parallel lanes, short
// strokes over what they miss, and links between them all.
package draft

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

const (
	ruledEvery = 4       // drafts
	maxPeeled  = 4 << 20 // cells; on larger maps, peeling takes more time and memory than it earns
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

// Route returns route number i, which is legal and misses no more than the task allows.
func (d *Drafter) Route(ctx context.Context, i int) ([]grid.Point, error) {
	return d.Link(ctx, d.task, d.Strokes(ctx, i), i)
}

// Strokes returns the lanes and patches of route number i, in no order. Most have lanes
// peeled from the walls inwards. The first and every fourth have them ruled across the
// map, along and across the walls in turn, each time moved sideways. So have all drafts
// of a coarse tool, whose lanes always lie flush.
func (d *Drafter) Strokes(ctx context.Context, i int) []floor.Leg {
	k, ruled := i/ruledEvery, i%ruledEvery == 0
	switch {
	case d.task.Coarse() || len(d.task.Dirty) > maxPeeled:
		k, ruled = max(i-1, 0), true
	case !ruled:
		k += i
	}
	l := &layout{Task: d.task, angle: d.task.Angle + float64(k%2)*math.Pi/2, tally: d.task.NewTally()}
	l.crew = l.tally.NewCrew(len(d.finders))
	if ruled {
		_, l.phase = math.Modf(float64(k/2) * math.Phi)
		l.layLanes(ctx)
	} else {
		l.peel(ctx, rand.New(rand.NewPCG(uint64(i), 0)))
	}
	l.patch(ctx)
	return l.strokes
}

// Link returns a route from the start of task, which is on the drafter's floor, along the
// strokes. If it may end anywhere, it stops once the task's floor is clean enough. Route
// number 0 is made in a hurry, and just takes the nearest stroke next.
func (d *Drafter) Link(ctx context.Context, task *floor.Task, strokes []floor.Leg, i int) ([]grid.Point, error) {
	n := newNetwork(task, strokes)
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
