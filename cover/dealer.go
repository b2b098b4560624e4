package cover

import (
	"context"
	"math"

	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/parts"
)

// A dealer is the source of drafts for a crew. It lays strokes over the whole floor, and
// deals them out by territory. That gives better lanes than a draft for each territory,
// whose borders would cut them as walls do.
type dealer struct {
	*planner
	drafter *draft.Drafter
	latest  *division
	styles  [parts.Styles]record
}

// A record is what is known of one style of division.
type record struct {
	next    *division
	heats   int
	promise float64 // the best so far
}

func (d *dealer) draft(ctx context.Context, i int) ([]floor.Trip, error) {
	d.latest = d.choose()
	hands := parts.Deal(d.task.Floor, d.drafter.Strokes(ctx, i), d.territories(ctx, d.latest), len(d.robots))
	var trips []floor.Trip
	for robot, strokes := range hands {
		route, err := d.drafter.Link(ctx, d.taskOf(robot), strokes, i)
		if err != nil {
			return nil, err
		}
		trips = append(trips, floor.Trip{Robot: robot, Route: route})
	}
	return trips, nil
}

// choose returns the division to try next: of the most promising style, with an allowance
// for those that have been tried least.
func (d *dealer) choose() *division {
	const noise = 0.06 // of one heat
	optimistic := func(r record) float64 { return r.promise * (1 - noise/math.Sqrt(float64(r.heats))) }
	best := parts.Compact
	for style := range parts.Styles {
		switch r := d.styles[style]; {
		case r.heats == 0:
			return d.newDivision(style)
		case optimistic(r) < optimistic(d.styles[best]):
			best = style
		}
	}
	return d.styles[best].next
}

func (d *dealer) learn(ctx context.Context, trips []floor.Trip) {
	if d.assess(ctx, d.latest, trips) != nil {
		return
	}
	r := &d.styles[d.latest.style]
	if r.heats == 0 || d.latest.promise() < r.promise {
		r.promise = d.latest.promise()
	}
	r.heats++
	// Later heats correct the shares less, so that their noise averages out.
	r.next = d.latest.evened(1 / math.Sqrt(float64(r.heats)))
}
