package grid

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/internal/seeded"
)

// TestMain makes the property tests repeatable; -rapid.seed still picks others.
func TestMain(m *testing.M) { seeded.Main(m, 500) }

// A model is a map kept in the plainest way, to hold a Grid against.
type model struct {
	width, height int
	kinds         map[Cell]Kind
	walls         map[[2]Cell]bool
	diagonals     bool
}

// drawModel returns a random map, as a model and as a grid.
func drawModel(t *rapid.T) (model, *Grid) {
	m := model{
		width: rapid.IntRange(1, 14).Draw(t, "width"), height: rapid.IntRange(1, 14).Draw(t, "height"),
		kinds: map[Cell]Kind{}, walls: map[[2]Cell]bool{}, diagonals: rapid.Bool().Draw(t, "diagonals"),
	}
	kinds, forbidden := make([]Kind, m.width*m.height), map[Cell]bool{}
	for _, c := range m.cells(0) {
		m.kinds[c] = Free
	}
	for _, c := range rapid.SliceOfN(m.cell(0), 0, len(kinds)/2).Draw(t, "obstacles") {
		k := rapid.SampledFrom([]Kind{Blocked, Unknown, KeepOut}).Draw(t, "kind")
		m.kinds[c], kinds[c.Y*m.width+c.X], forbidden[c] = k, k%KeepOut, true
	}
	g, err := New(m.width, m.height, kinds)
	if err != nil {
		t.Fatal(err)
	}
	if m.diagonals {
		g = g.WithDiagonals()
	}
	// Walls come in two lots, since a second call must keep those of the first.
	for range rapid.IntRange(0, 2).Draw(t, "lots") {
		lot := map[[2]Cell]bool{}
		for _, c := range rapid.SliceOf(m.cell(0)).Draw(t, "walls") {
			n := c.Step(rapid.SampledFrom([]Move{Right, Down}).Draw(t, "side"))
			if _, onMap := m.kinds[n]; onMap {
				lot[[2]Cell{c, n}], m.walls[[2]Cell{c, n}], m.walls[[2]Cell{n, c}] = true, true, true
			}
		}
		g = g.WithWalls(func(c Cell, side Move) bool { return lot[[2]Cell{c, c.Step(side)}] })
	}
	return m, g.WithKeepOut(func(c Cell) bool { return forbidden[c] })
}

// cells lists the map and a border round it, row by row.
func (m model) cells(border int) []Cell {
	var all []Cell
	for y := -border; y < m.height+border; y++ {
		for x := -border; x < m.width+border; x++ {
			all = append(all, Cell{x, y})
		}
	}
	return all
}

func (m model) cell(border int) *rapid.Generator[Cell] {
	return rapid.Custom(func(t *rapid.T) Cell {
		return Cell{rapid.IntRange(-border, m.width+border-1).Draw(t, "x"), rapid.IntRange(-border, m.height+border-1).Draw(t, "y")}
	})
}

func (m model) kind(c Cell) Kind {
	if k, onMap := m.kinds[c]; onMap {
		return k
	}
	return Blocked
}

func squareDistance(a, b Cell) int { return (a.X-b.X)*(a.X-b.X) + (a.Y-b.Y)*(a.Y-b.Y) }

// legal says whether the robot may step from a to b. A diagonal is legal if both
// ways round it are.
func (m model) legal(a, b Cell) bool {
	switch squareDistance(a, b) {
	case 1:
		return m.kind(a) == Free && m.kind(b) == Free && !m.walls[[2]Cell{a, b}]
	case 2:
		p, q := Cell{a.X, b.Y}, Cell{b.X, a.Y}
		return m.diagonals && m.legal(a, p) && m.legal(p, b) && m.legal(a, q) && m.legal(q, b)
	}
	return false
}

// agrees checks every cell's kind, walls and moves.
func (m model) agrees(t *rapid.T, g *Grid) {
	table, offsets := g.MoveTable()
	for _, c := range m.cells(1) {
		if g.Kind(c) != m.kind(c) || g.Open(c) != (g.Obstacle(c) == "") {
			t.Fatalf("%v is of kind %d (%q), want %d", c, g.Kind(c), g.Obstacle(c), m.kind(c))
		}
		for move := Right; move <= UpRight; move++ {
			n, has := c.Step(move), g.Moves(c).Has(move)
			if has != m.legal(c, n) || g.Walls(c).Has(move) != m.walls[[2]Cell{c, n}] {
				t.Fatalf("%v from %v: moves %08b, walls %08b", move, c, g.Moves(c), g.Walls(c))
			}
			if has && (!table[g.Index(c)].Has(move) || g.Cell(g.Index(c)+offsets[move]) != n) {
				t.Fatalf("the table differs on %v from %v", move, c)
			}
		}
	}
}
