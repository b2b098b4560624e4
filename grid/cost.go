package grid

import "math"

// Plain reports whether the grid has no terrain, arrows, water or links, so that
// every move costs its length and can be undone.
func (g *Grid) Plain() bool { return g.terrain == nil && !g.OneWay() && g.links == nil }

// A Meter adds up the length and the cost of a path, a step at a time.
type Meter struct {
	// Straight moves and diagonals are summed apart, so that the sums are exact on
	// plain floor and whole factors.
	moves, factors [2]float64
	links          float64
}

// Step adds one step on g, and reports whether it is by a link. Where both a move
// and a link join the cells, the cheaper counts. The step need not be legal.
func (m *Meter) Step(g *Grid, from, to Cell) (linked bool) {
	slant, length := 0, 1.0
	if from.X != to.X && from.Y != to.Y {
		slant, length = 1, math.Sqrt2
	}
	factor := (g.Factor(from) + g.Factor(to)) / 2
	if cost, ok := g.LinkCost(from, to); ok && (!g.hasMove(from, to) || cost < length*factor) {
		m.links += cost
		return true
	}
	m.moves[slant]++
	m.factors[slant] += factor
	return false
}

// Length returns the length so far, in cells. Links add nothing to it.
func (m *Meter) Length() float64 { return m.moves[0] + float64(m.moves[1]*math.Sqrt2) }

// Cost returns the cost so far. On plain floor it equals the length.
func (m *Meter) Cost() float64 { return m.factors[0] + float64(m.factors[1]*math.Sqrt2) + m.links }

// Measure returns the length and the cost of a path, in cells.
func (g *Grid) Measure(p Path) (length, cost float64) {
	if g.terrain == nil && g.links == nil {
		length = p.Length()
		return length, length
	}
	var m Meter
	for i := 1; i < len(p); i++ {
		m.Step(g, p[i-1], p[i])
	}
	return m.Length(), m.Cost()
}

// Linked reports whether a path's step between two cells is by a link.
func (g *Grid) Linked(from, to Cell) bool { return g.links != nil && new(Meter).Step(g, from, to) }

func (g *Grid) hasMove(from, to Cell) bool {
	m, adjacent := from.MoveTo(to)
	return adjacent && g.Moves(from).Has(m)
}
