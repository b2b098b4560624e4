package mapfile

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// slack is how far, in cells, rounding in a file may have moved a point.
const slack = 0.005

// Line is [Floor.Path] for a robot that moves at any angle: it returns the line through a
// route's waypoints. Between the two ends of a link, the robot takes the link unless it
// can drive straight for less.
//
// Files round their numbers, and a line that touches a corner would then cut it. So a point
// within 0.005 cells of the corner, side or centre of a cell is put on it, and one that near
// the straight line between its neighbours is dropped.
func (f *Floor) Line(route *Route, start grid.Cell) (grid.Line, error) {
	points := route.Points
	if len(route.Waypoints) > 0 {
		points = route.Waypoints
	}
	if len(points) == 0 {
		path, err := f.Path(route, start)
		return f.Grid.Line(path, nil), err
	}
	var line grid.Line
	for i, p := range points {
		w, exact := snapped(p)
		if !exact && len(line) > 0 && i+1 < len(points) && isBetween(line[len(line)-1].Point, p, points[i+1]) {
			continue
		}
		line = append(line, grid.Waypoint{Point: w, Linked: len(line) > 0 && f.takesLink(line[len(line)-1].Point, w)})
	}
	return line, nil
}

// snapped returns the corner, side or centre of a cell that p stands for, or else p and false.
func snapped(p grid.Point) (grid.Point, bool) {
	const far = 1 << 29 // off every map, and still within the reach of whole numbers
	p = grid.Point{X: min(max(p.X, -far), far), Y: min(max(p.Y, -far), far)}
	near := grid.Point{X: math.Round(2*p.X) / 2, Y: math.Round(2*p.Y) / 2}
	if sight.Distance(p, near) < slack {
		return near, true
	}
	return p, false
}

// isBetween reports whether p lies on the straight line from a to b.
func isBetween(a, p, b grid.Point) bool {
	before, after := sight.Distance(a, p), sight.Distance(p, b)
	return before+after == 0 || sight.Distance(p, sight.Along(a, b, before/(before+after))) < slack/10
}

// takesLink reports whether a link joins two points, and is the cheapest way straight from one to the other.
func (f *Floor) takesLink(from, to grid.Point) bool {
	a, b := cellOf(from), cellOf(to)
	cost, ok := f.Grid.LinkCost(a, b)
	if !ok || a.Point() != from || b.Point() != to {
		return false
	}
	_, straight, err := sight.Follow(f.Grid, grid.Line{{Point: from}, {Point: to}})
	return err != nil || cost < straight
}
