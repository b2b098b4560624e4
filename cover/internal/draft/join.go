package draft

import (
	"context"
	"math"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// nearestFirst returns an order of the strokes, as the end by which each is entered.
func (n *network) nearestFirst(ctx context.Context, f *floor.Finder) []int32 {
	order, driven := []int32{origin ^ 1}, make([]bool, len(n.strokes))
	for range len(n.strokes) - 2 {
		from := order[len(order)-1] ^ 1
		to := n.nearestEnd(ctx, f, from, driven)
		if ctx.Err() != nil {
			return nil
		}
		n.connect(from, to, f.Via(n.point(to)))
		order, driven[to/2] = append(order, to), true
	}
	if from, home := order[len(order)-1]^1, f.IndexOf(n.End); n.HasEnd {
		f.Search(ctx, n.point(from), func(i int32, _ int) bool { return i != home })
		if ctx.Err() != nil {
			return nil
		}
		n.connect(from, n.goal(), f.Via(n.End))
	}
	return append(order, n.goal())
}

// nearestEnd returns the end of a new stroke that is quickest to get on to.
func (n *network) nearestEnd(ctx context.Context, f *floor.Finder, from int32, driven []bool) (best int32) {
	least, limit := math.Inf(1), math.Inf(1)
	f.Search(ctx, n.point(from), func(i int32, steps int) bool {
		if !n.endsHere[i] {
			return float64(steps) <= limit
		}
		for _, end := range n.endsAt[i] {
			if driven[end/2] {
				continue
			}
			cost := float64(steps) + n.price(from, end, nil) - sight.Distance(n.point(from), n.point(end))
			if cost < least {
				best, least, limit = end, cost, min(limit, cost, float64(steps)+4*n.Width)
			}
		}
		return true
	})
	return best
}

// drive returns the route along the strokes in that order. It stops as soon as
// enough is cleaned, if the robot may end anywhere.
func (n *network) drive(ctx context.Context, order []int32) []grid.Point {
	route := []grid.Point{n.Start}
	tally := n.TallyOf(ctx, floor.Trip{Route: route})
	trial := tally.NewTrial()
	goTo := func(points ...grid.Point) {
		for _, p := range points {
			if here := route[len(route)-1]; p != here {
				trial.Lay(floor.Leg{A: here, B: p})
				route = append(route, p)
			}
		}
	}
	for i := 1; i < len(order) && (n.HasEnd || tally.Missed > n.Spare) && ctx.Err() == nil; i++ {
		if l := n.find(order[i-1]^1, order[i]); l != nil {
			goTo(l.via...)
		}
		if order[i] != n.goal() || n.HasEnd {
			goTo(n.point(order[i]), n.point(order[i]^1))
		}
	}
	return route
}
