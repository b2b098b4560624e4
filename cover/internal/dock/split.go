package dock

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A stop is a place on a route where one trip may leave it, and the next take it up.
// A trip from stop i to stop j costs at most i.head + j.tail.
type stop struct {
	at         grid.Point
	next       int // the first waypoint of the route after it
	head, tail float64
}

// Split cuts a route into trips within the range that together cost the least, as in
// Beasley's "route first, cluster second". It leaves out what no trip can drive along.
// The result is of no use if ctx has ended.
func (d *Dock) Split(ctx context.Context, route []grid.Point) [][]grid.Point {
	if d.Allows(d.ExactCost(route)) {
		return [][]grid.Point{route}
	}
	stops := d.stops(ctx, route)
	// least[j] is the cost of driving the route as far as stop j, and the last of those
	// trips begins at stop from[j]. That is -1 if the stretch before j is left out.
	least, from := make([]float64, len(stops)), make([]int, len(stops))
	var open beginnings
	for j := 1; j < len(stops); j++ {
		heap.Push(&open, beginning{j - 1, least[j-1] + stops[j-1].head})
		// A trip that is too long now hardly gets shorter by going on.
		for len(open) > 0 && !d.Allows(stops[open[0].stop].head+stops[j].tail) {
			heap.Pop(&open)
		}
		least[j], from[j] = least[j-1]+2*d.Limit, -1
		if len(open) > 0 {
			least[j], from[j] = open[0].cost+stops[j].tail, open[0].stop
		}
	}
	var trips [][]grid.Point
	for j := len(stops) - 1; j > 0; j-- {
		if from[j] >= 0 {
			first, last := stops[from[j]], stops[j]
			stretch := slices.Concat([]grid.Point{first.at}, route[first.next:last.next], []grid.Point{last.at})
			trips = append(trips, d.Trip(stretch...))
			j = from[j] + 1
		}
	}
	if trips == nil {
		return [][]grid.Point{d.Trip(route[0])}
	}
	slices.Reverse(trips)
	return trips
}

// stops returns the waypoints of a route, and places a tool's width apart along its legs.
func (d *Dock) stops(ctx context.Context, route []grid.Point) []stop {
	step := max(math.Floor(d.out.floor.Width), 1)
	var stops []stop
	arrived := 0.0 // the cost of the route as far as the leg's beginning, before its turn
	for i := 0; i < len(route) && ctx.Err() == nil; i++ {
		before, a, b := route[max(i-1, 0)], route[i], route[min(i+1, len(route)-1)]
		length := sight.Distance(a, b)
		left := arrived + d.Spin(motion.ExactAngle(before, a, b))
		for along := 0.0; along == 0 || along < length-step/2; along += step {
			at, came, driven := a, before, arrived
			if along > 0 {
				at = grid.Point{X: a.X + (b.X-a.X)/length*along, Y: a.Y + (b.Y-a.Y)/length*along}
				came, driven = a, left+d.Drive(along)
			}
			out, home := d.out.to(at), d.home.to(at)
			stops = append(stops, stop{
				at: at, next: i + 1,
				head: out.cost + d.Spin(motion.ExactAngle(out.from, at, b)) + d.Drive(length-along) - (left + d.Drive(length)),
				tail: driven + d.Spin(motion.ExactAngle(came, at, home.from)) + home.cost,
			})
		}
		arrived = left + d.Drive(length)
	}
	return stops
}

// A beginning is a stop that a trip may begin at, with the cost so far and its head.
type beginning struct {
	stop int
	cost float64
}

// beginnings is a heap with the least cost on top.
type beginnings []beginning

func (b beginnings) Len() int           { return len(b) }
func (b beginnings) Less(i, j int) bool { return b[i].cost < b[j].cost }
func (b beginnings) Swap(i, j int)      { b[i], b[j] = b[j], b[i] }
func (b *beginnings) Push(x any)        { *b = append(*b, x.(beginning)) }
func (b *beginnings) Pop() any {
	*b = (*b)[:len(*b)-1]
	return nil
}
