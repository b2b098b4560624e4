package grid

// Reachable reports for each cell, by [Grid.Index], whether the robot can get
// there from the cell from.
func (g *Grid) Reachable(from Cell) []bool {
	if g.OneWay() || g.links != nil {
		return g.spread(from, g.moves)
	}
	seen := make([]bool, len(g.moves))
	if !g.Open(from) {
		return seen
	}
	// Filling a whole run of a row at a time reads memory in order. A diagonal joins
	// nothing that the straight moves beside it do not.
	moves, w := g.moves, g.width
	for seeds := append(make([]int32, 0, 128), int32(g.Index(from))); len(seeds) > 0; {
		c := int(seeds[len(seeds)-1])
		seeds = seeds[:len(seeds)-1]
		if seen[c] {
			continue
		}
		for moves[c].Has(Left) {
			c--
		}
		for before := MoveSet(0); ; before, c = moves[c], c+1 {
			seen[c] = true
			// One seed serves a whole run above or below.
			if moves[c].Has(Up) && !seen[c-w] && (!before.Has(Up) || !moves[c-w].Has(Left)) {
				seeds = append(seeds, int32(c-w))
			}
			if moves[c].Has(Down) && !seen[c+w] && (!before.Has(Down) || !moves[c+w].Has(Left)) {
				seeds = append(seeds, int32(c+w))
			}
			if !moves[c].Has(Right) {
				break
			}
		}
	}
	return seen
}

// Reaching reports for each cell, by [Grid.Index], whether the robot can get from
// there to the cell to. Only on a [Grid.OneWay] grid does it differ from [Grid.Reachable].
func (g *Grid) Reaching(to Cell) []bool {
	if !g.OneWay() {
		return g.Reachable(to)
	}
	return g.spread(to, g.BackTable())
}

// BackTable is [Grid.MoveTable] with every move turned round: it holds for each cell
// the moves that lead back to where the robot can have come from.
func (g *Grid) BackTable() []MoveSet {
	if !g.OneWay() {
		return g.moves
	}
	_, offsets := g.MoveTable()
	back := make([]MoveSet, len(g.moves))
	for c, set := range g.moves {
		for ; set != 0; set &= set - 1 {
			back[c+offsets[set.First()]] |= 1 << set.First().Opposite()
		}
	}
	return back
}

// spread marks the cells that these moves and the links lead to from one cell.
func (g *Grid) spread(from Cell, moves []MoveSet) []bool {
	seen := make([]bool, len(moves))
	if !g.Open(from) {
		return seen
	}
	_, offsets := g.MoveTable()
	var queue []int32
	enter := func(c int) {
		if !seen[c] {
			seen[c] = true
			queue = append(queue, int32(c))
		}
	}
	taken := make([]bool, len(g.links))
	for enter(g.Index(from)); len(queue) > 0; queue = queue[1:] {
		c := int(queue[0])
		for set := moves[c]; set != 0; set &= set - 1 {
			enter(c + offsets[set.First()])
		}
		for _, link := range g.LinksAt(g.Cell(c)) {
			if taken[link] {
				continue
			}
			taken[link] = true
			for _, end := range g.links[link].Cells {
				if g.Open(end) {
					enter(g.Index(end))
				}
			}
		}
	}
	return seen
}
