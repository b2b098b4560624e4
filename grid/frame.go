package grid

import "math"

// A Point is a position that need not be a cell's centre. In cell coordinates,
// the centre of Cell{x, y} is Point{x, y}, and y runs down.
type Point struct{ X, Y float64 }

// Point returns the centre of c in cell coordinates.
func (c Cell) Point() Point { return Point{float64(c.X), float64(c.Y)} }

// A Frame places a map in the world as ROS does: metres, with y running up.
// The zero Frame has no scale, and leaves cell coordinates as they are.
type Frame struct {
	Resolution float64 // metres per cell
	Origin     Point   // the outer corner of the bottom-left cell
	Rows       int     // the height of the map
}

// Scaled reports whether the frame is in metres.
func (f Frame) Scaled() bool { return f.Resolution > 0 }

// CellSize returns the side of a cell in the frame's unit.
func (f Frame) CellSize() float64 {
	if !f.Scaled() {
		return 1
	}
	return f.Resolution
}

// ToWorld converts a point from cell coordinates to the frame.
func (f Frame) ToWorld(p Point) Point {
	if !f.Scaled() {
		return p
	}
	return Point{f.Origin.X + (p.X+0.5)*f.Resolution, f.Origin.Y + (float64(f.Rows)-0.5-p.Y)*f.Resolution}
}

// FromWorld is the inverse of [Frame.ToWorld].
func (f Frame) FromWorld(p Point) Point {
	if !f.Scaled() {
		return p
	}
	return Point{(p.X-f.Origin.X)/f.Resolution - 0.5, float64(f.Rows) - 0.5 - (p.Y-f.Origin.Y)/f.Resolution}
}

// CellAt returns the cell that holds the point p of the frame. The cell may be
// off the map.
func (f Frame) CellAt(p Point) Cell {
	if !f.Scaled() {
		return Cell{floor(p.X + 0.5), floor(p.Y + 0.5)}
	}
	return Cell{floor((p.X - f.Origin.X) / f.Resolution), f.Rows - 1 - floor((p.Y-f.Origin.Y)/f.Resolution)}
}

// floor rounds down, and keeps what an int cannot hold far off any map.
func floor(v float64) int {
	const far = 1 << 30
	if math.IsNaN(v) {
		return -far
	}
	return int(math.Floor(min(max(v, -far), far)))
}
