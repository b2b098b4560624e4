// Package dock keeps trips within a robot's range: it knows the ways to and from the
// dock, cuts a long route into trips, and adds what then is missing.
package dock

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A tree holds a way of few legs from one place to every cell that the robot can get to.
// The ways are quick, but not always the quickest.
type tree struct {
	floor   *floor.Floor
	model   *motion.Model
	corners []corner // the root is number 1
	last    []int32  // by index: the last corner on the way to that cell; 0 for no way
}

type corner struct {
	at     grid.Point
	parent int32
	cost   float64 // of the way to it
}

// grow floods the floor from root. As in Theta*, a cell takes over a neighbour's last
// corner if that is in sight, and otherwise makes the neighbour a corner.
func grow(ctx context.Context, f *floor.Floor, model *motion.Model, root grid.Point) *tree {
	t := &tree{floor: f, model: model, corners: []corner{{}, {at: root, parent: 1}}, last: make([]int32, len(f.InReach))}
	t.last[f.IndexOf(root)] = 1
	moves, offsets := f.Grid.MoveTable()
	f.NewFinder().Search(ctx, root, func(i int32, steps int) bool {
		if steps == 0 {
			return true
		}
		var buf [4]int32
		neighbours := buf[:0]
		for m := grid.Right; m <= grid.Up; m++ {
			if n := i + int32(offsets[m]); moves[i].Has(m) && t.last[n] != 0 {
				neighbours = append(neighbours, n)
			}
		}
		t.last[i] = t.cornerFor(f.Grid.Cell(int(i)).Point(), neighbours)
		return true
	})
	return t
}

// cornerFor returns the last corner on the way to p, given the neighbours that have a way.
func (t *tree) cornerFor(p grid.Point, neighbours []int32) int32 {
	best := int32(0)
	for _, n := range neighbours {
		k := t.last[n]
		if k != best && (best == 0 || t.costBy(k, p) < t.costBy(best, p)) && t.floor.Clear(t.corners[k].at, p) {
			best = k
		}
	}
	if best != 0 {
		return best
	}
	at, parent := t.floor.Grid.Cell(int(neighbours[0])).Point(), t.last[neighbours[0]]
	t.corners = append(t.corners, corner{at, parent, t.costBy(parent, at)})
	return int32(len(t.corners) - 1)
}

// costBy returns the cost of the way to p whose last corner is k.
func (t *tree) costBy(k int32, p grid.Point) float64 {
	c := t.corners[k]
	return c.cost + t.model.Spin(motion.ExactAngle(t.corners[c.parent].at, c.at, p)) + t.model.Leg(c.at, p)
}

// An approach is a way from the root to some point.
type approach struct {
	cost float64    // infinite if there is none
	from grid.Point // where its last leg begins
}

// toCell returns the approach to the centre of c.
func (t *tree) toCell(c grid.Cell) approach {
	k := t.last[t.floor.Grid.Index(c)]
	if k == 0 {
		return approach{cost: math.Inf(1)}
	}
	return approach{t.costBy(k, c.Point()), t.corners[k].at}
}

// to returns the approach to p: straight from its cell's last corner, or else by the cell's centre.
func (t *tree) to(p grid.Point) approach {
	c := sight.CellOf(p)
	centre := t.toCell(c)
	switch {
	case p == c.Point() || math.IsInf(centre.cost, 1):
		return centre
	case t.floor.Clear(centre.from, p):
		return approach{t.costBy(t.last[t.floor.IndexOf(p)], p), centre.from}
	}
	turn := t.model.Spin(motion.ExactAngle(centre.from, c.Point(), p))
	return approach{centre.cost + turn + t.model.Leg(c.Point(), p), c.Point()}
}

// back returns the waypoints of the approach to p, from p to the root. Some may repeat.
func (t *tree) back(p grid.Point) []grid.Point {
	way := []grid.Point{p, t.to(p).from}
	for k := t.last[t.floor.IndexOf(p)]; k != 1; k = t.corners[k].parent {
		way = append(way, t.corners[k].at)
	}
	return append(way, t.corners[1].at)
}

// A Dock knows the ways from where a robot's trips begin, and to where they end.
// It never changes.
type Dock struct {
	*motion.Range
	out, home *tree
}

// New returns the dock of trips from start to end. It is of no use if ctx has ended.
func New(ctx context.Context, f *floor.Floor, limit *motion.Range, start, end grid.Point) *Dock {
	d := &Dock{Range: limit, out: grow(ctx, f, &limit.Model, start)}
	d.home = d.out
	if end != start {
		d.home = grow(ctx, f, &limit.Model, end)
	}
	return d
}

// Visit returns the cost of a trip to p and straight on to the end.
func (d *Dock) Visit(p grid.Point) float64 {
	out, home := d.out.to(p), d.home.to(p)
	return out.cost + d.Spin(motion.ExactAngle(out.from, p, home.from)) + home.cost
}

// Serves reports whether a trip to c is within the range.
func (d *Dock) Serves(c grid.Cell) bool { return d.out.floor.Has(c) && d.Allows(d.Visit(c.Point())) }

// Served returns the floor of a robot that keeps to the cells which the dock serves.
// The way from the start to the end, which must be within range, is always part of it.
func (d *Dock) Served(ctx context.Context) (*floor.Floor, error) {
	f, start := d.out.floor, d.out.corners[1].at
	allowed := make([]bool, len(f.InReach))
	all := true
	for i := range allowed {
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if f.Room(i) > 0 {
			allowed[i] = d.Serves(f.Grid.Cell(i))
			all = all && allowed[i]
		}
	}
	if all {
		return f, nil
	}
	for _, c := range sight.PathOf(d.Trip(start)) {
		allowed[f.Grid.Index(c)] = true
	}
	near := floor.Confined(f.Grid, func(c grid.Cell) bool { return allowed[f.Grid.Index(c)] })
	return floor.New(ctx, near, f.Width, sight.CellOf(start))
}

// Trip returns the trip that drives to the first of stretch, along it, and on to the end.
func (d *Dock) Trip(stretch ...grid.Point) []grid.Point {
	out := d.out.back(stretch[0])
	slices.Reverse(out)
	return slices.Compact(slices.Concat(out, stretch, d.home.back(stretch[len(stretch)-1])))
}
