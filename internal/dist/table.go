package dist

import (
	"context"
	"math/bits"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
)

// Table returns the distances among a few connected cells, as [NewSpace] takes
// them, row by row. They are counted in unit, which is a whole step where the
// grid has no diagonals, so that they fit narrow integers.
func Table(ctx context.Context, g *grid.Grid, points []grid.Cell, threads int) (table []int64, unit int64, err error) {
	n := len(points)
	table, unit = make([]int64, n*n), Straight
	if g.Diagonals() {
		unit = 1
	} else if fitsBoard(g) {
		var b board
		b.load(g)
		b.measure(points, table)
		return table, unit, nil
	}
	s := NewSpace(ctx, g, points, threads)
	par.For(threads, n-1, func(_, a int) {
		w := s.borrow()
		defer s.giveBack(w)
		left := n - 1 - a
		w.flood(ctx, points[a], func(b int32, d int64) bool {
			if int(b) > a {
				table[a*n+int(b)], table[int(b)*n+a] = d/unit, d/unit
				left--
			}
			return left > 0
		})
	})
	return table, unit, ctx.Err()
}

// boardWords limits the floors held as bits: every step of a wavefront costs all
// the words, so on larger floors a queue is quicker.
const boardWords = 32

// A board is a small floor with a bit for each cell and whole rows in each word,
// so that a wavefront advances by a few shifts. Word 0 and the word after the
// last are empty, and stand for what lies beyond the edges.
type board struct {
	width, rowsPerWord, words int
	exits                     [boardWords + 2][4]uint64 // by straight move: the cells that have it
}

func fitsBoard(g *grid.Grid) bool {
	return g.Width() < 64 && g.Height() <= boardWords*(64/g.Width())
}

func (b *board) load(g *grid.Grid) {
	b.width, b.rowsPerWord = g.Width(), 64/g.Width()
	moves, _ := g.MoveTable()
	for size := b.width * b.rowsPerWord; len(moves) > 0; moves = moves[min(size, len(moves)):] {
		var right, down, left, up uint64
		for i := min(size, len(moves)) - 1; i >= 0; i-- {
			set := uint64(moves[i])
			right = right<<1 | set>>grid.Right&1
			down = down<<1 | set>>grid.Down&1
			left = left<<1 | set>>grid.Left&1
			up = up<<1 | set>>grid.Up&1
		}
		b.words++
		b.exits[b.words] = [4]uint64{right, down, left, up}
	}
}

// measure fills in the table with one wavefront from each point to those after it.
func (b *board) measure(points []grid.Cell, table []int64) {
	n := len(points)
	var wanted [boardWords + 2]uint64
	var pointAt [boardWords + 2][64]uint8
	for a := n - 1; a >= 0; a-- {
		c := points[a]
		word, bit := 1+c.Y/b.rowsPerWord, c.Y%b.rowsPerWord*b.width+c.X
		var seen [boardWords + 2]uint64
		seen[word] = 1 << bit
		left := n - 1 - a - bits.OnesCount64(wanted[word]&seen[word])
		for steps, missing := int64(1), wanted; left > 0; steps++ {
			missing[word] &^= 1 << bit
			for hits := b.spread(&seen, &missing); hits != 0; hits &= hits - 1 {
				w := bits.TrailingZeros64(hits)
				for found := seen[w] & missing[w]; found != 0; found &= found - 1 {
					p := int(pointAt[w][bits.TrailingZeros64(found)])
					table[a*n+p], table[p*n+a] = steps, steps
					left--
				}
				missing[w] &^= seen[w]
			}
		}
		wanted[word] |= 1 << bit
		pointAt[word][bit] = uint8(a)
	}
}

// spread adds one step to seen, and returns a bit for each word in which seen
// now holds a missing cell.
func (b *board) spread(seen, missing *[boardWords + 2]uint64) (hits uint64) {
	row, rest := uint(b.width)&63, uint(b.width*(b.rowsPerWord-1))&63
	above, here := uint64(0), seen[1]
	for w := 1; w <= min(b.words, boardWords); w++ {
		below, exits := seen[w+1], &b.exits[w]
		// Moves can be undone, so a cell is entered from the side that it may leave by.
		grown := here | here<<1&exits[grid.Left] | here>>1&exits[grid.Right] |
			(here<<row|above>>rest)&exits[grid.Up] | (here>>row|below<<rest)&exits[grid.Down]
		seen[w] = grown
		if grown&missing[w] != 0 {
			hits |= 1 << w
		}
		above, here = here, below
	}
	return hits
}
