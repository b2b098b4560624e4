package sight

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// Straighten returns a legal line between the ends of a legal path, at no more than its
// cost. It serves where terrain or arrows make the best line too hard to find: beginning
// with the path's corners, it drops and shifts waypoints for as long as that is cheaper.
// If ctx ends, the line is merely less straight.
func Straighten(ctx context.Context, g *grid.Grid, path grid.Path) grid.Line {
	// A line bends where the factor changes, as light does.
	var borders []int
	for i := 1; i < len(path); i++ {
		if g.Factor(path[i-1]) != g.Factor(path[i]) {
			borders = append(borders, i)
		}
	}
	s := straightener{g: g, line: g.Line(path, borders)}
	const maxPasses = 8
	for pass, changed := 0, true; changed && pass < maxPasses; pass++ {
		changed = false
		for i := 1; i < len(s.line)-1 && ctx.Err() == nil; i++ {
			if s.line[i].Linked || s.line[i+1].Linked {
				continue
			}
			if s.drop(i) {
				changed = true
				i--
			} else if s.shift(i) {
				changed = true
			}
		}
	}
	return s.line
}

type straightener struct {
	g      *grid.Grid
	line   grid.Line
	driver Driver
}

// tiny is a difference in cost that may be due to rounding alone.
const tiny = 1e-9

// cost returns that of the line from a through the other points, or infinity if it is illegal.
func (s *straightener) cost(a grid.Point, others ...grid.Point) float64 {
	ok := s.driver.Begin(s.g, a)
	for _, p := range others {
		ok = ok && s.driver.Drive(p)
	}
	if !ok {
		return math.Inf(1)
	}
	return s.driver.Cost()
}

// drop leaves out waypoint i, if that costs nothing.
func (s *straightener) drop(i int) bool {
	a, b, c := s.line[i-1].Point, s.line[i].Point, s.line[i+1].Point
	if s.cost(a, c) > s.cost(a, b, c)+tiny {
		return false
	}
	s.line = slices.Delete(s.line, i, i+1)
	return true
}

// shift moves waypoint i downhill, over the corners, sides and centres of cells.
func (s *straightener) shift(i int) (moved bool) {
	a, c := s.line[i-1].Point, s.line[i+1].Point
	least := s.cost(a, s.line[i].Point, c)
	for step := 0.5; step >= 0.5; {
		best := s.line[i].Point
		for m := range grid.Move(8) {
			way := grid.Cell{}.Step(m).Point()
			b := grid.Point{X: s.line[i].X + step*way.X, Y: s.line[i].Y + step*way.Y}
			if !s.undivided(b) {
				continue
			}
			if cost := s.cost(a, b, c); cost < least-tiny {
				best, least = b, cost
			}
		}
		if best == s.line[i].Point {
			step /= 2
		} else {
			s.line[i].Point, moved = best, true
			step *= 2
		}
	}
	return moved
}

// undivided reports whether the robot can go from any open cell at p to any other. Only
// then does it not matter from which side a line comes to p, so that the stretches
// before and after p can be judged apart.
func (s *straightener) undivided(p grid.Point) bool {
	d := &s.driver
	if !d.Begin(s.g, p) {
		return false
	}
	places := slices.Clone(d.trail)
	for _, from := range places {
		d.trail = append(d.trail[:0], from)
		d.turnRound(spotOf(p))
		if len(d.trail) < len(places) {
			return false
		}
	}
	return true
}
