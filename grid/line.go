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

// Line returns the line of a path on g: its ends, its corners and both ends of each link.
// Each of steps, which must be places in the path in rising order, is a waypoint too, and
// is replaced by its place in the line.
func (g *Grid) Line(p Path, steps []int) Line {
	var line Line
	for i, c := range p {
		linked := i > 0 && g.Linked(p[i-1], c)
		wanted := i == 0 || i == len(p)-1 || linked || p.TurnsAt(i) || g.Linked(c, p[i+1])
		for ; len(steps) > 0 && steps[0] == i; steps = steps[1:] {
			steps[0], wanted = len(line), true
		}
		if wanted {
			line = append(line, Waypoint{c.Point(), linked})
		}
	}
	return line
}

// Split returns the waypoints of the line, and the places of those that are reached by a link.
func (l Line) Split() (points []Point, linked []int) {
	points = make([]Point, len(l))
	for i, w := range l {
		points[i] = w.Point
		if w.Linked {
			linked = append(linked, i)
		}
	}
	return points, linked
}

// Turns returns the number of changes of heading, of whatever angle.
func (l Line) Turns() int {
	turns := 0
	for i := 2; i < len(l); i++ {
		a, b, c := l[i-2], l[i-1], l[i]
		inX, inY, outX, outY := b.X-a.X, b.Y-a.Y, c.X-b.X, c.Y-b.Y
		if inX*outY != inY*outX || inX*outX+inY*outY < 0 {
			turns++
		}
	}
	return turns
}
