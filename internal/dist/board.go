package dist

import (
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

// fronts is the number of wavefronts that spread side by side.
const fronts = 4

// The vector code in gen knows the layouts of these two.
type (
	boardWord struct {
		seen  [fronts]uint64
		exits [4]uint64 // by straight move: the cells that have it
	}
	boardGoal struct {
		steps [fronts]int64
		word  int64
		mask  uint64
	}
)

// BoardTable fills a table, whose diagonal is zero, with the steps among a few open cells, row by row. It
// fails unless the floor is small and plain, with four moves, and the cells are connected.
func BoardTable(g *grid.Grid, points []grid.Cell, table []int64) bool {
	if g.Diagonals() || g.AnyAngle() || !g.Plain() || g.Width() > 64 || g.Height() > boardWords*(64/g.Width()) {
		return false
	}
	var b board
	b.load(g)
	return b.measure(points, table, g.Width()*g.Height())
}

func (b *board) load(g *grid.Grid) {
	rowsPerWord := 64 / g.Width()
	b.width, b.count = g.Width(), (g.Height()+rowsPerWord-1)/rowsPerWord
	moves, _ := g.MoveTable()
	for y := range g.Height() {
		word, bit := b.place(grid.Cell{Y: y})
		for x := 0; x < b.width; x, bit = x+8, bit+8 {
			eight := firstEight(moves[y*b.width+x:]) & (^uint64(0) >> (8 * max(x+8-b.width, 0) & 63))
			// The product gathers the lowest bits of the eight bytes in the highest byte.
			gather := func(m int) uint64 { return (eight >> m & 0x0101010101010101) * 0x0102040810204080 >> 56 << (bit & 63) }
			exits := &b.words[word].exits
			exits[0] |= gather(0)
			exits[1] |= gather(1)
			exits[2] |= gather(2)
			exits[3] |= gather(3)
		}
	}
}

// firstEight returns up to eight sets as the bytes of a word, from the lowest up.
func firstEight(sets []grid.MoveSet) (word uint64) {
	if len(sets) >= 8 { // this compiles to one load
		return uint64(sets[0]) | uint64(sets[1])<<8 | uint64(sets[2])<<16 | uint64(sets[3])<<24 |
			uint64(sets[4])<<32 | uint64(sets[5])<<40 | uint64(sets[6])<<48 | uint64(sets[7])<<56
	}
	for i, set := range sets {
		word |= uint64(set) << (8 * i & 63)
	}
	return word
}

func (b *board) place(c grid.Cell) (word, bit int) {
	turn := int(uint32(c.Y) / uint32(b.count))
	return c.Y - turn*b.count, turn*b.width + c.X
}

// measure fills in the table with one wavefront from each point to those after it. It
// fails if one takes more steps than any way has.
func (b *board) measure(points []grid.Cell, table []int64, longest int) bool {
	n, words := len(points), b.words[:b.count]
	goals := make([]boardGoal, 0, 24) // enough to spare most tables an allocation
	for _, c := range points {
		word, bit := b.place(c)
		goals = append(goals, boardGoal{word: int64(word), mask: 1 << bit})
	}
	for first := 0; first < n-1; first += fronts {
		for w := range words {
			words[w].seen = [fronts]uint64{}
		}
		for front := range fronts {
			origin := &goals[min(first+front, n-2)]
			words[origin.word].seen[front] = origin.mask
		}
		if !spread(words, goals[first+1:], b.width, longest) {
			return false
		}
		for to := first + 1; to < n; to++ {
			for from := first; from < min(first+fronts, to); from++ {
				steps := goals[to].steps[from-first]
				table[from*n+to], table[to*n+from] = steps, steps
			}
			goals[to].steps = [fronts]int64{}
		}
	}
	return true
}

// spreadPlain moves each wavefront on, and counts for each goal the steps before it is seen.
// It reports whether all are seen within longest steps. It is the twin of the vector code.
func spreadPlain(words []boardWord, goals []boardGoal, width, longest int) bool {
	for front := range fronts {
		for steps := 0; ; steps++ {
			missing := false
			for i := range goals {
				if g := &goals[i]; words[g.word].seen[front]&g.mask == 0 {
					g.steps[front]++
					missing = true
				}
			}
			if !missing {
				break
			}
			if steps == longest {
				return false
			}
			stepFront(words, front, uint(width))
		}
	}
	return true
}

func stepFront(words []boardWord, front int, width uint) {
	here := words[0].seen[front]
	above, wrapped := words[len(words)-1].seen[front]<<width, here>>width
	for i := range words {
		w, below := &words[i], wrapped
		if i+1 < len(words) {
			below = words[i+1].seen[front]
		}
		// Moves can be undone, so a cell is entered from the side that it may leave by.
		w.seen[front] = here | here<<1&w.exits[grid.Left] | here>>1&w.exits[grid.Right] | above&w.exits[grid.Up] | below&w.exits[grid.Down]
		above, here = here, below
	}
}
