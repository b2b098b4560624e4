package grid

import "math/bits"

// A Move is a step to one of the eight cells around a cell.
type Move uint8

// The straight moves come first. Each group runs clockwise as the map is drawn.
const (
	Right Move = iota
	Down
	Left
	Up
	DownRight
	DownLeft
	UpLeft
	UpRight
)

var (
	deltas    = [8]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	moveNames = [8]string{"R", "D", "L", "U", "(DR)", "(DL)", "(UL)", "(UR)"}
)

// Opposite returns the move that undoes m.
func (m Move) Opposite() Move { return m ^ 2 }

// Diagonal reports whether m changes both column and row.
func (m Move) Diagonal() bool { return m >= DownRight }

// String returns R, D, L or U, or for a diagonal two of them in brackets: (DR).
func (m Move) String() string { return moveNames[m&7] }

// Step returns the cell that m leads to from c.
func (c Cell) Step(m Move) Cell {
	d := deltas[m&7]
	return Cell{c.X + d.X, c.Y + d.Y}
}

// MoveTo returns the move from c to next, or false if they are not neighbours.
func (c Cell) MoveTo(next Cell) (Move, bool) {
	dx, dy := next.X-c.X, next.Y-c.Y
	if uint(dx+1) > 2 || uint(dy+1) > 2 || next == c {
		return 0, false
	}
	return [3][3]Move{{UpLeft, Up, UpRight}, {Left, 0, Right}, {DownLeft, Down, DownRight}}[dy+1][dx+1], true
}

// A MoveSet holds move m in bit m.
type MoveSet uint8

// Has reports whether m is in the set.
func (s MoveSet) Has(m Move) bool { return s>>m&1 != 0 }

// Count returns the number of moves in the set.
func (s MoveSet) Count() int { return bits.OnesCount8(uint8(s)) }

// First returns the lowest move of a set that is not empty. To visit them all:
//
//	for s := g.Moves(c); s != 0; s &= s - 1 { use(s.First()) }
func (s MoveSet) First() Move { return Move(bits.TrailingZeros8(uint8(s)) & 7) }

// Moves returns the moves that leave c. Unless the grid is [Grid.OneWay], every
// move can be undone. A link is not a move: see [Grid.LinksAt].
func (g *Grid) Moves(c Cell) MoveSet {
	if !g.Contains(c) {
		return 0
	}
	return g.moves[g.Index(c)]
}

// MoveTable returns [Grid.Moves] for every cell by [Grid.Index], and what each
// move adds to an index. It is for inner loops; the table must not be changed.
func (g *Grid) MoveTable() (moves []MoveSet, offsets [8]int) {
	for m, d := range deltas {
		offsets[m] = d.Y*g.width + d.X
	}
	return g.moves, offsets
}

// linked returns g with its moves worked out from its kinds, walls, arrows and water.
func (g Grid) linked() *Grid {
	w, kinds := g.width, g.kinds
	moves := make([]MoveSet, len(kinds))
	for start := 0; start < len(kinds); start += w {
		// At the edge of the map, the row stands in for its missing neighbour.
		above, below, allowed := start-w, start+w, ^MoveSet(0)
		if above < 0 {
			above, allowed = start, allowed&^(1<<Up)
		}
		if below == len(kinds) {
			below, allowed = start, allowed&^(1<<Down)
		}
		linkRow(moves[start:][:w], kinds[above:], kinds[start:], kinds[below:], allowed)
	}
	for i, wall := range g.walls {
		moves[i] &^= wall
	}
	g.moves = moves
	if g.diagonals {
		g.linkDiagonals()
	}
	g.obeyArrows()
	g.keepOutOfWater()
	return &g
}

// linkRow sets the straight moves of a row. It has no branch on a cell's kind, which
// clutter would mispredict.
func linkRow(moves []MoveSet, above, row, below []Kind, allowed MoveSet) {
	above, row, below = above[:len(moves)], row[:len(moves)], below[:len(moves)]
	left, here := MoveSet(0), allIfFree(row[0])
	for x := range moves {
		right := MoveSet(0)
		if x+1 < len(row) {
			right = allIfFree(row[x+1])
		}
		moves[x] = here & allowed & (left&(1<<Left) | right&(1<<Right) | allIfFree(above[x])&(1<<Up) | allIfFree(below[x])&(1<<Down))
		left, here = here, right
	}
}

func allIfFree(k Kind) MoveSet { return MoveSet((uint32(k) - 1) >> 8) }

// linkDiagonals crosses each square of four cells whose four sides are all open.
func (g *Grid) linkDiagonals() {
	const fromTopLeft, fromBottomRight = 1<<Right | 1<<Down, 1<<Left | 1<<Up
	w, moves := g.width, g.moves
	for i, s := range moves {
		if s&fromTopLeft == fromTopLeft && moves[i+w+1]&fromBottomRight == fromBottomRight {
			moves[i] |= 1 << DownRight
			moves[i+1] |= 1 << DownLeft
			moves[i+w] |= 1 << UpRight
			moves[i+w+1] |= 1 << UpLeft
		}
	}
}
