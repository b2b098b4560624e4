package floor

import (
	"iter"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// margin is how far a planned leg stays from any cell that the body does not fit
// on. Waypoints may be rounded by half as much, and the route is still legal.
const margin = 0.01

// CellOf returns the cell that holds p.
func CellOf(p grid.Point) grid.Cell {
	return grid.Cell{X: int(math.Floor(p.X + 0.5)), Y: int(math.Floor(p.Y + 0.5))}
}

// Clear reports whether the robot can drive straight from a to b: it can get to
// every cell within margin of the line, and no thin wall comes that near.
func (f *Floor) Clear(a, b grid.Point) bool {
	const edge = 0.5 - 2*margin
	if !(min(a.X, b.X, a.Y, b.Y) > -edge && max(a.X, b.X) < float64(f.cols-1)+edge && max(a.Y, b.Y) < float64(f.rows-1)+edge) {
		return false
	}
	// Turn the map so that the line runs left to right, no steeper than a diagonal.
	strideX, strideY, forward, sideways := 1, f.cols, grid.Right, grid.Down
	if math.Abs(b.Y-a.Y) > math.Abs(b.X-a.X) {
		a.X, a.Y, b.X, b.Y = a.Y, a.X, b.Y, b.X
		strideX, strideY, forward, sideways = strideY, strideX, sideways, forward
	}
	if a.X > b.X {
		a, b = b, a
	}
	slope := 0.0
	if b.X > a.X {
		slope = (b.Y - a.Y) / (b.X - a.X)
	}
	// height is half a cell too great, so that int rounds it to a row.
	height := func(x float64) float64 { return a.Y + 0.5 + (clamp(x, a.X, b.X)-a.X)*slope }
	rowsBetween := func(x0, x1 float64) (first, last int) {
		if slope < 0 {
			x0, x1 = x1, x0
		}
		return int(height(x0) - margin), int(height(x1) + margin)
	}
	for x, end := int(a.X+0.5-margin), int(b.X+0.5+margin); x <= end; x++ {
		column, centre := x*strideX, float64(x)
		if room := int(f.room[column+int(height(centre))*strideY]); room >= 3 {
			x += room - 3 // so far, the line touches no cell of the rim
			continue
		}
		first, last := rowsBetween(centre-0.5-margin, centre+0.5+margin)
		if f.room[column+first*strideY] == 0 || !f.allHave(sideways, column+first*strideY, strideY, last-first) {
			return false
		}
		first, last = rowsBetween(centre+0.5-margin, centre+0.5+margin)
		if x < end && !f.allHave(forward, column+first*strideY, strideY, last-first+1) {
			return false
		}
	}
	return true
}

// clamp is faster than min and max, which must look out for NaN.
func clamp(v, low, high float64) float64 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// allHave reports whether m leaves each of n cells, stride apart.
func (f *Floor) allHave(m grid.Move, i, stride, n int) bool {
	for ; n > 0; n, i = n-1, i+stride {
		if !f.moves[i].Has(m) {
			return false
		}
	}
	return true
}

// cellsOn yields the cells from a to b, each sharing a side with the one before.
func cellsOn(a, b grid.Point) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		c, end := CellOf(a), CellOf(b)
		dx, dy := b.X-a.X, b.Y-a.Y
		sx, sy := math.Copysign(1, dx), math.Copysign(1, dy)
		for yield(c) && c != end {
			toX, toY := (float64(c.X)-a.X)*sx+0.5, (float64(c.Y)-a.Y)*sy+0.5
			if c.Y == end.Y || c.X != end.X && toX*dy*sy < toY*dx*sx {
				c.X += int(sx)
			} else {
				c.Y += int(sy)
			}
		}
	}
}

// PathOf lists the cells that a route enters.
func PathOf(route []grid.Point) grid.Path {
	path := grid.Path{CellOf(route[0])}
	for i := 1; i < len(route); i++ {
		path = slices.AppendSeq(path[:len(path)-1], cellsOn(route[i-1], route[i]))
	}
	return path
}

// walled reports whether a thin wall parts c from its neighbour next.
func (f *Floor) walled(c, next grid.Cell) bool {
	if !f.Grid.HasWalls() {
		return false
	}
	m, ok := c.MoveTo(next)
	return ok && f.Grid.Walls(c).Has(m)
}

// sees reports whether only floor lies between the centres of p and c. A line
// through the very corner of a cell may pass on either side of it.
func (f *Floor) sees(p, c grid.Cell) bool {
	open := func(from, to grid.Cell) bool { return IsFloor(f.Grid, to) && !f.walled(from, to) }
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

// hidden reports whether a wall is in the way while c is within r of a robot
// driving from a to b. It looks from the nearest point, from the ends and from
// marks along the leg. None of these depends on r, so a wider tool sees no less.
func (f *Floor) hidden(c grid.Cell, a, b grid.Point, r float64) bool {
	leg := rayOf(Leg{a, b})
	seenFrom := func(along float64) bool {
		// The lean settles which cell a point on a border is in, however it was rounded.
		const lean = margin / 2
		p := CellOf(grid.Point{X: a.X + along*leg.dx + lean, Y: a.Y + along*leg.dy + lean})
		return IsFloor(f.Grid, p) && f.sees(p, c)
	}
	x, y := float64(c.X)-a.X, float64(c.Y)-a.Y
	ahead, aside := x*leg.dx+y*leg.dy, x*leg.dy-y*leg.dx
	half, gap := math.Sqrt(max(r*r-aside*aside, 0)), max(f.Width/8, 1)
	if seenFrom(clamp(ahead, 0, leg.length)) || ahead+half >= leg.length && seenFrom(leg.length) {
		return false
	}
	for k := math.Ceil(max(ahead-half, 0) / gap); k*gap < min(ahead+half, leg.length); k++ {
		if seenFrom(k * gap) {
			return false
		}
	}
	return true
}

// Collisions calls hit, in driving order and perhaps more than once, with each
// cell that the line from a to b touches although the body does not fit there or
// a thin wall is in the way.
func (f *Floor) Collisions(a, b grid.Point, hit func(grid.Cell)) {
	if f.Clear(a, b) {
		return
	}
	a, b, onMap := f.clipped(a, b)
	if !onMap {
		hit(CellOf(a))
		return
	}
	// A hair to each side, so that touching a border or a corner counts.
	const hair = 1e-7
	for _, d := range [4]grid.Point{{X: hair, Y: hair}, {X: hair, Y: -hair}, {X: -hair, Y: hair}, {X: -hair, Y: -hair}} {
		from, to := grid.Point{X: a.X + d.X, Y: a.Y + d.Y}, grid.Point{X: b.X + d.X, Y: b.Y + d.Y}
		before := CellOf(from)
		for c := range cellsOn(from, to) {
			if !f.Grid.Open(c) || f.walled(before, c) {
				hit(c)
			}
			before = c
		}
	}
}

// clipped cuts a line down to the map and the ring of cells round it.
func (f *Floor) clipped(a, b grid.Point) (from, to grid.Point, ok bool) {
	enter, leave := 0.0, 1.0
	for _, axis := range [2][3]float64{{a.X, b.X - a.X, float64(f.cols)}, {a.Y, b.Y - a.Y, float64(f.rows)}} {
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
