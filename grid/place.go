package grid

import (
	"fmt"
	"math"
)

// A PlaceError says that the robot cannot stand where a route must begin or end.
type PlaceError struct {
	Role    string // "start", "end", "exit" or "link's end"
	Cell    Cell
	Reason  string // as [Grid.Obstacle] words it
	Nearest *Cell  // the nearest cell that would do; nil if the map has none
}

func (e *PlaceError) Error() string {
	return fmt.Sprintf("the %s %v is %s", e.Role, e.Cell, e.Reason)
}

// CheckPlace returns a [*PlaceError] for role if the robot cannot stand on c.
func (g *Grid) CheckPlace(role string, c Cell) error {
	if g.Open(c) {
		return nil
	}
	err := &PlaceError{Role: role, Cell: c, Reason: g.Obstacle(c)}
	if near, ok := g.Nearest(c, math.Inf(1), g.Open); ok {
		err.Nearest = &near
	}
	return err
}

// Obstacle says why the robot cannot stand on c, in words that follow "it is".
// It returns "" for an open cell.
func (g *Grid) Obstacle(c Cell) string {
	if !g.Contains(c) {
		return "off the map"
	}
	switch g.Kind(c) {
	case Free:
		return ""
	case Unknown:
		return "in unknown space"
	case KeepOut:
		return "in a keep-out zone"
	case Margin:
		if g.nearestIsKeepOut(c) {
			return "too near a keep-out zone for the body"
		}
		return "too near a wall for the body"
	default:
		return "in a wall"
	}
}

// nearestIsKeepOut reports whether the obstacle nearest to a cell of the margin is
// a keep-out zone, rather than a wall or the edge of the map.
func (g *Grid) nearestIsKeepOut(c Cell) bool {
	toEdge := 1 + min(c.X, c.Y, g.width-1-c.X, g.height-1-c.Y)
	nearest, ok := g.Nearest(c, min(g.radius, float64(toEdge)), func(n Cell) bool { return g.Kind(n) != Free && g.Kind(n) != Margin })
	return ok && g.Kind(nearest) == KeepOut
}

// Nearest returns the cell of the map that accept allows and that is nearest to
// c in a straight line, at most limit cells away. Ties go to the first in
// row-by-row order. c may be off the map.
func (g *Grid) Nearest(c Cell, limit float64, accept func(Cell) bool) (nearest Cell, ok bool) {
	if accept == nil || math.IsNaN(limit) || limit < 0 || len(g.kinds) == 0 {
		return Cell{}, false
	}
	best := (limit + 1e-9) * (limit + 1e-9)
	try := func(x, y int) {
		dx, dy := float64(x)-float64(c.X), float64(y)-float64(c.Y)
		d, at := dx*dx+dy*dy, Cell{x, y}
		if (d < best || d == best && (!ok || g.Index(at) < g.Index(nearest))) && accept(at) {
			best, nearest, ok = d, at, true
		}
	}
	// Rings round the point of the map nearest to c: ring r is at least r from c.
	cx, cy := min(max(c.X, 0), g.width-1), min(max(c.Y, 0), g.height-1)
	for r := 0; r < max(g.width, g.height) && float64(r)*float64(r) <= best; r++ {
		for _, y := range [2]int{cy - r, cy + r} {
			for x := max(cx-r, 0); uint(y) < uint(g.height) && x <= min(cx+r, g.width-1); x++ {
				try(x, y)
			}
		}
		for _, x := range [2]int{cx - r, cx + r} {
			for y := max(cy-r+1, 0); uint(x) < uint(g.width) && y <= min(cy+r-1, g.height-1); y++ {
				try(x, y)
			}
		}
	}
	return nearest, ok
}
