package grid

// WithRacks returns the grid with racks on these cells, as far as they are [Blocked].
// To a robot a rack is a wall like any other, but a picture tells them apart.
func (g *Grid) WithRacks(cells []Cell) *Grid {
	if len(cells) == 0 {
		return g
	}
	next := *g
	next.racks = make([]bool, len(g.kinds))
	copy(next.racks, g.racks)
	for _, c := range cells {
		if g.Contains(c) && g.Kind(c) == Blocked {
			next.racks[g.Index(c)] = true
		}
	}
	return &next
}

// Rack reports whether c holds a rack.
func (g *Grid) Rack(c Cell) bool { return g.racks != nil && g.Contains(c) && g.racks[g.Index(c)] }
