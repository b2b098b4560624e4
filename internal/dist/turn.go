package dist

import "github.com/tilewalk/tilewalk/grid"

// A run is one move, made some number of times.
type run struct {
	move  grid.Move
	steps int
}

// headings gives the move for the signs of a step's rows and columns, each plus 1.
var headings = [3][3]grid.Move{
	{grid.UpLeft, grid.Up, grid.UpRight},
	{grid.Left, grid.Right, grid.Right},
	{grid.DownLeft, grid.Down, grid.DownRight},
}

func runOf(dx, dy int) run {
	return run{headings[sign(dy)+1][sign(dx)+1], max(dx, -dx, dy, -dy)}
}

func sign(v int) int { return min(max(v, -1), 1) }

// oneTurn tries the two ways with one turn at most that are as short as if there were no
// walls. They serve most short legs.
func (s *Space) oneTurn(from, to grid.Cell) (runs [2]run, ok bool) {
	dx, dy := to.X-from.X, to.Y-from.Y
	first, second := runOf(dx, 0), runOf(0, dy)
	if s.g.Diagonals() {
		both := min(first.steps, second.steps)
		first, second = runOf(dx-sign(dx)*both, dy-sign(dy)*both), runOf(sign(dx)*both, sign(dy)*both)
	}
	origin := s.g.Index(from)
	switch {
	case s.allows(origin, first) && s.allows(origin+first.steps*s.offsets[first.move], second):
		return [2]run{first, second}, true
	case s.allows(origin, second) && s.allows(origin+second.steps*s.offsets[second.move], first):
		return [2]run{second, first}, true
	}
	return runs, false
}

// inSight reports whether a way with one turn at most joins two cells.
func (s *Space) inSight(from, to grid.Cell) bool {
	_, ok := s.oneTurn(from, to)
	return ok
}

// allows reports whether a run can be made from a cell.
func (s *Space) allows(cell int, r run) bool {
	moves, offset := s.moves, s.offsets[r.move]
	for range r.steps {
		if !moves[cell].Has(r.move) {
			return false
		}
		cell += offset
	}
	return true
}
