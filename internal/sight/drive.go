package sight

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// fine is the number of parts of a cell in which a [Driver] counts, so that it can
// tell exactly whether a line touches a corner or cuts it.
const fine = 1 << 12

// A spot is a point in those parts, from the map's top left corner.
type spot struct{ x, y int64 }

func spotOf(p grid.Point) spot {
	return spot{int64(math.Round((p.X + 0.5) * fine)), int64(math.Round((p.Y + 0.5) * fine))}
}

// touches reports whether s lies in c or on its border.
func (s spot) touches(c grid.Cell) bool {
	x, y := s.x-int64(c.X)*fine, s.y-int64(c.Y)*fine
	return 0 <= x && x <= fine && 0 <= y && y <= fine
}

// A Driver follows a line by the rules of [grid.Grid.WithAnyAngle], and adds up its cost.
//
// A line is legal if it can be given a legal path whose cells hold it, piece by piece.
// That one rule keeps it out of walls, thin walls and water. A piece along a border lies
// in two cells, so the driver keeps every cell that the robot can be in, and the least
// cost of being there.
type Driver struct {
	g       *grid.Grid
	at      grid.Point
	trail   []place // every place so far; those from now on are the present ones
	now     int
	heading grid.Cell    // the signs of the present stretch's direction
	denied  [2]grid.Cell // the cell that the robot was in, and the one that it could not drive in
}

// A place is a cell that the robot can be in.
type place struct {
	cell grid.Cell
	cost float64
	from int // in the trail, or -1
}

// Begin puts the robot on g at p, and reports whether it can stand there.
func (d *Driver) Begin(g *grid.Grid, p grid.Point) bool {
	d.g, d.at, d.trail, d.now = g, p, d.trail[:0], 0
	c := CellOf(p)
	for _, near := range [4]grid.Cell{c, c.Step(grid.Left), c.Step(grid.Up), c.Step(grid.UpLeft)} {
		if g.Open(near) && spotOf(p).touches(near) {
			d.trail = append(d.trail, place{cell: near, from: -1})
		}
	}
	return len(d.trail) > 0
}

// Cost returns the cost of the line so far.
func (d *Driver) Cost() float64 { return d.trail[d.cheapest()].cost }

func (d *Driver) cheapest() int {
	best := d.now
	for i := d.now; i < len(d.trail); i++ {
		if d.trail[i].cost < d.trail[best].cost {
			best = i
		}
	}
	return best
}

// Path returns a legal path whose cells hold the line so far.
func (d *Driver) Path() grid.Path {
	var path grid.Path
	for i := d.cheapest(); i >= 0; i = d.trail[i].from {
		path = append(path, d.trail[i].cell)
	}
	slices.Reverse(path)
	return slices.Compact(path)
}

// Jump takes a link to the centre of a cell, for that cost.
func (d *Driver) Jump(to grid.Cell, cost float64) {
	from := d.cheapest()
	d.at, d.now = to.Point(), len(d.trail)
	d.trail = append(d.trail, place{to, d.trail[from].cost + cost, from})
}

// Drive goes straight to p, which must be within a billion cells of the map, and reports
// whether that is legal. If not, the driver is of no use until the next Begin.
func (d *Driver) Drive(p grid.Point) bool {
	a, b, length := spotOf(d.at), spotOf(p), Distance(d.at, p)
	d.at = p
	if a == b {
		return true
	}
	x, y := newAxis(a.x, b.x), newAxis(a.y, b.y)
	d.heading = grid.Cell{X: x.step, Y: y.step}
	d.turnRound(a)
	for done := 0.0; ; {
		// The next border is that of the axis with the lesser share of the line before it.
		order := x.border*float64(y.span) - y.border*float64(x.span)
		crossX := x.border < float64(x.span) && (order <= 0 || y.span == 0)
		crossY := y.border < float64(y.span) && (order >= 0 || x.span == 0)
		share := 1.0
		if crossX {
			share = x.border / float64(x.span)
		} else if crossY {
			share = y.border / float64(y.span)
		}
		if !d.piece(x, y, (share-done)*length) {
			return false
		}
		if !crossX && !crossY {
			return true
		}
		done = share
		corner := spot{x.next(), y.next()}
		if crossX {
			x.cross()
		}
		if crossY {
			y.cross()
		}
		if (crossX || x.onBorder) && (crossY || y.onBorder) {
			d.turnRound(corner)
		}
	}
}

// An axis is a line's progress along the columns or the rows.
type axis struct {
	cell     int // of the present piece; the later of the two, if it lies on a border
	step     int // -1, 0 or 1
	span     int64
	border   float64 // how far from the line's beginning the next one is; a whole number
	onBorder bool
}

func newAxis(from, to int64) axis {
	a := axis{cell: int(math.Floor(float64(from) / fine)), span: max(to-from, from-to)}
	past := from - int64(a.cell)*fine
	switch {
	case to > from:
		a.step, a.border = 1, float64(fine-past)
	case to == from:
		a.onBorder = past == 0
	case past == 0:
		a.cell--
		a.step, a.border = -1, fine
	default:
		a.step, a.border = -1, float64(past)
	}
	return a
}

// next returns where the border ahead lies, or the one that the line runs along.
func (a axis) next() int64 { return int64(a.cell+max(a.step, 0)) * fine }

func (a *axis) cross() {
	a.cell += a.step
	a.border += fine
}

// piece drives that far in the cell that the axes name, or in the one across its border.
func (d *Driver) piece(x, y axis, length float64) bool {
	cells := []grid.Cell{{X: x.cell, Y: y.cell}, {X: x.cell, Y: y.cell}}
	switch {
	case x.onBorder:
		cells[1].X--
	case y.onBorder:
		cells[1].Y--
	default:
		cells = cells[:1]
	}
	end := len(d.trail)
	for _, c := range cells {
		if d.opposes(c) {
			continue
		}
		best := place{cell: c, cost: math.Inf(1)}
		for i := d.now; i < end; i++ {
			if p := d.trail[i]; p.cost < best.cost && (p.cell == c || d.hasMove(p.cell, c)) {
				best.cost, best.from = p.cost, i
			}
		}
		if !math.IsInf(best.cost, 1) {
			best.cost += float64(length * d.g.Factor(c))
			d.trail = append(d.trail, best)
		}
	}
	if len(d.trail) == end {
		d.denied = [2]grid.Cell{d.trail[d.now].cell, cells[0]}
		if last := cells[len(cells)-1]; d.g.Open(last) {
			d.denied[1] = last
		}
		return false
	}
	d.now = end
	return true
}

// opposes reports whether the present stretch goes against an arrow on c.
func (d *Driver) opposes(c grid.Cell) bool {
	arrow, ok := d.g.Arrow(c)
	way := grid.Cell{}.Step(arrow)
	return ok && way.X*d.heading.X+way.Y*d.heading.Y < 0
}

func (d *Driver) hasMove(from, to grid.Cell) bool {
	m, ok := from.MoveTo(to)
	return ok && d.g.Moves(from).Has(m)
}

// turnRound adds the cells that the robot can get into without leaving the spot s.
func (d *Driver) turnRound(s spot) {
	for i := d.now; i < len(d.trail); i++ {
		from := d.trail[i]
		for set := d.g.Moves(from.cell); set != 0; set &= set - 1 {
			to := from.cell.Step(set.First())
			known := func(p place) bool { return p.cell == to && p.cost <= from.cost }
			if s.touches(to) && !slices.ContainsFunc(d.trail[d.now:], known) {
				d.trail = append(d.trail, place{to, from.cost, i})
			}
		}
	}
}
