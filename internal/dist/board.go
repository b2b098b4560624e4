package dist

import (
	"math/bits"

	"github.com/tilewalk/tilewalk/grid"
)

// boardWords limits the floors held as bits: every step of a wavefront costs all
// the words, so on larger floors a queue is quicker.
const boardWords = 32

// A board is a small floor with a bit for each cell, so that a wavefront advances
// by a few operations a word. The rows are dealt round the words like cards: the
// rows above and below one lie at the same bits of the words before and after.
type board struct {
	width, count int
	words        [boardWords]boardWord
}

type boardWord struct {
	exits        [4]uint64 // by straight move: the cells that have it
	seen, wanted uint64
}

func fitsBoard(g *grid.Grid) bool {
	return g.Width() <= 64 && g.Height() <= boardWords*(64/g.Width())
}

func (b *board) load(g *grid.Grid) {
	rowsPerWord := 64 / g.Width()
	b.width, b.count = g.Width(), (g.Height()+rowsPerWord-1)/rowsPerWord
	moves, _ := g.MoveTable()
	for y := range g.Height() {
		word, bit := b.place(grid.Cell{Y: y})
		for row := moves[y*b.width:][:b.width]; len(row) > 0; row, bit = row[min(8, len(row)):], bit+8 {
			eight := uint64(0)
			for i, set := range row[:min(8, len(row))] {
				eight |= uint64(set) << (8 * i & 63)
			}
			// The product gathers the lowest bits of the eight bytes in the highest byte.
			for m := range 4 {
				b.words[word].exits[m] |= (eight >> m & 0x0101010101010101) * 0x0102040810204080 >> 56 << (bit & 63)
			}
		}
	}
}

func (b *board) place(c grid.Cell) (word, bit int) {
	turn := int(uint32(c.Y) / uint32(b.count))
	return c.Y - turn*b.count, turn*b.width + c.X
}

// measure fills in the table with one wavefront from each point to those after it.
func (b *board) measure(points []grid.Cell, table []int64) {
	n, words := len(points), b.words[:b.count]
	var later [boardWords]uint64
	var pointAt [boardWords][64]uint8
	for a := n - 1; a >= 0; a-- {
		word, bit := b.place(points[a])
		for w := range words {
			words[w].seen, words[w].wanted = 0, later[w]
		}
		// The last point may lie on this one, at distance 0.
		left := n - 1 - a - int(later[word]>>bit&1)
		words[word].seen, words[word].wanted = 1<<bit, later[word]&^(1<<bit)
		for steps := int64(1); left > 0; steps++ {
			for hits := spread(words, uint(b.width)); hits != 0; hits &= hits - 1 {
				w := len(words) - 1 - bits.TrailingZeros64(hits)
				for found := words[w].seen & words[w].wanted; found != 0; found &= found - 1 {
					p := int(pointAt[w][bits.TrailingZeros64(found)])
					table[a*n+p], table[p*n+a] = steps, steps
					left--
				}
				words[w].wanted &^= words[w].seen
			}
		}
		later[word] |= 1 << bit
		pointAt[word][bit] = uint8(a)
	}
}

// spread adds one step to what is seen. It returns a bit for each word, counted
// from the last, in which a wanted cell is now seen.
func spread(words []boardWord, width uint) (hits uint64) {
	above, here, wrapped := words[len(words)-1].seen<<width, words[0].seen, words[0].seen>>width
	for i := range words {
		w, below := &words[i], wrapped
		if i+1 < len(words) {
			below = words[i+1].seen
		}
		// Moves can be undone, so a cell is entered from the side that it may leave by.
		w.seen = here | here<<1&w.exits[grid.Left] | here>>1&w.exits[grid.Right] | above&w.exits[grid.Up] | below&w.exits[grid.Down]
		_, hit := bits.Sub64(0, w.seen&w.wanted, 0)
		above, here, hits = here, below, hits<<1|hit
	}
	return hits
}
