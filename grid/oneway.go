package grid

import "slices"

// against holds, for each straight move, the moves that go against it.
var against = [4]MoveSet{
	Right: 1<<Left | 1<<DownLeft | 1<<UpLeft,
	Down:  1<<Up | 1<<UpLeft | 1<<UpRight,
	Left:  1<<Right | 1<<DownRight | 1<<UpRight,
	Up:    1<<Down | 1<<DownRight | 1<<DownLeft,
}

// WithArrows returns the grid with one-way floor. arrow is asked about every cell
// that is not [Blocked]. It returns a straight move, or false to leave the cell as it is.
//
// No move goes against the arrow of the cell that it leaves or enters, not even on a
// slant. A move may cross an arrow sideways.
func (g *Grid) WithArrows(arrow func(Cell) (Move, bool)) *Grid {
	if arrow == nil {
		return g
	}
	next := *g
	next.arrows = make([]MoveSet, len(g.kinds))
	copy(next.arrows, g.arrows)
	found := false
	for i, kind := range g.kinds {
		if kind == Blocked {
			continue
		}
		if m, ok := arrow(g.Cell(i)); ok && !m.Diagonal() {
			next.arrows[i] = 1 << m
			found = true
		}
	}
	if !found {
		return g
	}
	return next.linked()
}

// Arrow returns the way that the arrow on c points, if c has one.
func (g *Grid) Arrow(c Cell) (Move, bool) {
	if g.arrows == nil || !g.Contains(c) {
		return 0, false
	}
	set := g.arrows[g.Index(c)]
	return set.First(), set != 0
}

// HasArrows reports whether any cell has an arrow.
func (g *Grid) HasArrows() bool { return g.arrows != nil }

// WithWater returns the grid with water on the cells that wet names. As on the
// maps of Moving AI, water can be crossed and left, but not entered from the ground.
func (g *Grid) WithWater(wet func(Cell) bool) *Grid {
	if wet == nil {
		return g
	}
	next := *g
	next.water = make([]bool, len(g.kinds))
	for i := range next.water {
		c := g.Cell(i)
		next.water[i] = g.Water(c) || wet(c)
	}
	if !slices.Contains(next.water, true) {
		return g
	}
	return next.linked()
}

// Water reports whether c is water.
func (g *Grid) Water(c Cell) bool { return g.water != nil && g.Contains(c) && g.water[g.Index(c)] }

// HasWater reports whether any cell is water.
func (g *Grid) HasWater() bool { return g.water != nil }

// OneWay reports whether the grid has arrows or water, so that some moves cannot be undone.
func (g *Grid) OneWay() bool { return g.arrows != nil || g.water != nil }

// TwoWay returns the grid without its arrows, and with its water turned to floor.
func (g *Grid) TwoWay() *Grid {
	if !g.OneWay() {
		return g
	}
	next := *g
	next.arrows, next.water = nil, nil
	return next.linked()
}

// From returns the grid as a robot that begins on start meets it. Water that the
// robot can never be in is then merely walled off, which planners handle faster.
func (g *Grid) From(start Cell) *Grid {
	if g.water == nil || g.Water(start) {
		return g
	}
	for _, link := range g.links {
		if slices.ContainsFunc(link.Cells, g.Water) {
			return g
		}
	}
	dry := *g
	dry.water = nil
	return dry.WithWalls(func(c Cell, m Move) bool { return g.Water(c) != g.Water(c.Step(m)) })
}

// obeyArrows takes away the moves that go against an arrow.
func (g *Grid) obeyArrows() {
	for i, arrow := range g.arrows {
		if arrow == 0 {
			continue
		}
		forbidden := against[arrow.First()]
		g.moves[i] &^= forbidden
		c := g.Cell(i)
		for s := forbidden; s != 0; s &= s - 1 {
			if from := c.Step(s.First().Opposite()); g.Contains(from) {
				g.moves[g.Index(from)] &^= 1 << s.First()
			}
		}
	}
}

// keepOutOfWater takes away the moves from the ground into water, and the
// diagonals with such a move on either way round.
func (g *Grid) keepOutOfWater() {
	for i, wet := range g.water {
		c := g.Cell(i)
		for s := g.moves[i]; s != 0; s &= s - 1 {
			to := c.Step(s.First())
			for _, side := range [2]Cell{{c.X, to.Y}, {to.X, c.Y}} {
				if g.Water(side) && !wet || g.Water(to) && !g.Water(side) {
					g.moves[i] &^= 1 << s.First()
				}
			}
		}
	}
}

// opposes reports whether m goes against an arrow on c.
func (g *Grid) opposes(c Cell, m Move) bool {
	arrow, ok := g.Arrow(c)
	return ok && against[arrow].Has(m)
}
