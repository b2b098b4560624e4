package sight

import "github.com/tilewalk/tilewalk/grid"

// IsFloor reports whether c is floor, whether or not the body fits on it.
func IsFloor(g *grid.Grid, c grid.Cell) bool {
	k := g.Kind(c)
	return k == grid.Free || k == grid.Margin
}

// walled reports whether a thin wall parts c from its neighbour next.
func (s *Space) walled(c, next grid.Cell) bool {
	if !s.grid.HasWalls() {
		return false
	}
	m, ok := c.MoveTo(next)
	return ok && s.grid.Walls(c).Has(m)
}

// Sees reports whether only floor lies between the centres of p and c. A line
// through the very corner of a cell may pass on either side of it.
func (s *Space) Sees(p, c grid.Cell) bool {
	open := func(from, to grid.Cell) bool { return IsFloor(s.grid, to) && !s.walled(from, to) }
	dx, dy, sx, sy := c.X-p.X, c.Y-p.Y, 1, 1
	if dx < 0 {
		dx, sx = -dx, -1
	}
	if dy < 0 {
		dy, sy = -dy, -1
	}
	for lean := dx - dy; p != c; {
		across, down := grid.Cell{X: p.X + sx, Y: p.Y}, grid.Cell{X: p.X, Y: p.Y + sy}
		corner := grid.Cell{X: across.X, Y: down.Y}
		switch {
		case lean > 0 && open(p, across):
			p, lean = across, lean-2*dy
		case lean < 0 && open(p, down):
			p, lean = down, lean+2*dx
		case lean == 0 && (open(p, across) && open(across, corner) || open(p, down) && open(down, corner)):
			p, lean = corner, 2*(dx-dy)
		default:
			return false
		}
	}
	return true
}

// Collisions calls hit, in driving order and perhaps more than once, with each
// cell that the line from a to b touches although the body does not fit there or
// a thin wall is in the way.
func (s *Space) Collisions(a, b grid.Point, hit func(grid.Cell)) {
	if s.Clear(a, b) {
		return
	}
	a, b, onMap := s.Clipped(a, b)
	if !onMap {
		hit(CellOf(a))
		return
	}
	// A hair to each side, so that touching a border or a corner counts.
	const hair = 1e-7
	for _, d := range [4]grid.Point{{X: hair, Y: hair}, {X: hair, Y: -hair}, {X: -hair, Y: hair}, {X: -hair, Y: -hair}} {
		from, to := grid.Point{X: a.X + d.X, Y: a.Y + d.Y}, grid.Point{X: b.X + d.X, Y: b.Y + d.Y}
		before := CellOf(from)
		for c := range Cells(from, to) {
			if !s.grid.Open(c) || s.walled(before, c) {
				hit(c)
			}
			before = c
		}
	}
}

// Clipped cuts a line down to the map and the ring of cells round it.
func (s *Space) Clipped(a, b grid.Point) (from, to grid.Point, ok bool) {
	enter, leave := 0.0, 1.0
	for _, axis := range [2][3]float64{{a.X, b.X - a.X, float64(s.cols)}, {a.Y, b.Y - a.Y, float64(s.rows)}} {
		at, step, size := axis[0], axis[1], axis[2]
		if step != 0 {
			t0, t1 := (-1-at)/step, (size-at)/step
			enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
		} else if at < -1 || at > size {
			return a, b, false
		}
	}
	if enter > leave {
		return a, b, false
	}
	return Along(a, b, enter), Along(a, b, leave), true
}
