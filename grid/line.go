package grid

import "math"

// A Line is a route of straight stretches at any angle, in cell coordinates.
type Line []Waypoint

// A Waypoint is a place where a [Line] begins, bends, stops or ends.
type Waypoint struct {
	Point
	Linked bool // it is reached by a link from the waypoint before
}

// Length returns the length in cells. Links add nothing to it.
func (l Line) Length() float64 {
	length := 0.0
	for i := 1; i < len(l); i++ {
		if !l[i].Linked {
			length += math.Hypot(l[i].X-l[i-1].X, l[i].Y-l[i-1].Y)
		}
	}
	return length
}

// WithAnyAngle returns the grid for a robot that drives straight lines at any angle.
// It has the eight moves too, for the planners that only go from cell to cell.
//
// A line may run along the edge of a cell that is not open, or touch its corner. It
// never enters one, runs between two that share an edge, or passes the point where two
// meet only at a corner. Each piece of it costs its length times the factor of the cell
// that it lies in, and may not go against that cell's arrow.
func (g *Grid) WithAnyAngle() *Grid {
	next := *g.WithDiagonals()
	next.anyAngle = true
	return &next
}

// AnyAngle reports whether the grid was made by [Grid.WithAnyAngle].
func (g *Grid) AnyAngle() bool { return g.anyAngle }
