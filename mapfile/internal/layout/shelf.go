package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// A Shelf is the cells of a sheet that hold one name. They are blocked.
type Shelf struct {
	Name  string
	Cells []grid.Cell // in row-by-row order
	// Aisle is the floor cell that serves the shelf. Of those beside it, it is
	// the nearest to its middle, and one that the start can reach if there is any.
	Aisle grid.Cell
	// Served is false if no floor lies beside the shelf. Aisle is then its first cell.
	Served bool
}

// FindShelf returns the place in Shelves of the one with this name.
func (m *Map) FindShelf(name string) (int, bool) {
	if m == nil || len(m.ShelfIndex) == 0 {
		return 0, false
	}
	i, ok := m.ShelfIndex[name]
	if !ok {
		i, ok = m.ShelfIndex[ShelfKey(name)]
	}
	return i, ok && i < len(m.Shelves)
}

// ShelfKey returns what names share that differ only in letter case and spacing.
func ShelfKey(name string) string { return strings.ToUpper(strings.Join(strings.Fields(name), " ")) }

// A Label is a name in one cell.
type Label struct {
	Name string
	Cell grid.Cell
}

// AddShelves gathers the labels into shelves, and finds the aisle of each.
func (m *Map) AddShelves(labels []Label) {
	if len(labels) == 0 {
		return
	}
	slices.SortFunc(labels, func(a, b Label) int { return cmp.Compare(m.Grid.Index(a.Cell), m.Grid.Index(b.Cell)) })
	m.ShelfIndex = map[string]int{}
	for _, l := range labels {
		key := ShelfKey(l.Name)
		i, ok := m.ShelfIndex[key]
		if !ok {
			i = len(m.Shelves)
			m.ShelfIndex[key], m.Shelves = i, append(m.Shelves, Shelf{Name: l.Name})
		}
		m.Shelves[i].Cells = append(m.Shelves[i].Cells, l.Cell)
	}
	reachable := mainFloor(m.Grid.TwoWay(), m.Start)
	var unserved, scattered []string
	for i := range m.Shelves {
		s := &m.Shelves[i]
		s.serve(m.Grid, reachable)
		if !s.Served {
			unserved = append(unserved, s.Name)
		}
		if !s.inOnePiece() {
			scattered = append(scattered, s.Name)
		}
	}
	if len(unserved) > 0 {
		m.Warn("shelves with no floor beside them cannot be visited: %s (%d in all)", fault.Quote(unserved[0]), len(unserved))
	}
	if len(scattered) > 0 {
		m.Warn("names that stand in several places are served from one of them: %s (%d in all)", fault.Quote(scattered[0]), len(scattered))
	}
}

func (s *Shelf) serve(g *grid.Grid, reachable func(grid.Cell) bool) {
	var middle grid.Point
	for _, c := range s.Cells {
		middle.X, middle.Y = middle.X+float64(c.X), middle.Y+float64(c.Y)
	}
	middle.X, middle.Y = middle.X/float64(len(s.Cells)), middle.Y/float64(len(s.Cells))
	s.Aisle = s.Cells[0]
	best := 0.0
	for _, c := range s.Cells {
		for _, move := range [4]grid.Move{grid.Left, grid.Right, grid.Up, grid.Down} {
			n := c.Step(move)
			if !g.Open(n) {
				continue
			}
			dx, dy := float64(n.X)-middle.X, float64(n.Y)-middle.Y
			cost := float64(dx*dx) + float64(dy*dy)
			// At the end of a rack the floor past its gable is as near as its aisle,
			// which is the side that the rack runs along.
			cost -= 0.01 * float64(rackLength(g, c, (move+1)%4))
			if !reachable(n) {
				cost += grid.MaxCells * grid.MaxCells
			}
			if !s.Served || cost < best {
				s.Aisle, s.Served, best = n, true, cost
			}
		}
	}
}

// rackLength counts the blocked cells that run on from c both ways, up to a few.
func rackLength(g *grid.Grid, c grid.Cell, along grid.Move) int {
	run := 0
	for _, m := range [2]grid.Move{along, along.Opposite()} {
		for n := c.Step(m); run < 8 && g.Contains(n) && !g.Open(n); n = n.Step(m) {
			run++
		}
	}
	return run
}

// inOnePiece reports whether every cell of the shelf is joined to its first.
func (s *Shelf) inOnePiece() bool {
	if len(s.Cells) == 1 {
		return true
	}
	left := make(map[grid.Cell]bool, len(s.Cells))
	for _, c := range s.Cells[1:] {
		left[c] = true
	}
	for stack := []grid.Cell{s.Cells[0]}; len(stack) > 0; {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for m := grid.Right; m <= grid.Up; m++ {
			if n := c.Step(m); left[n] {
				delete(left, n)
				stack = append(stack, n)
			}
		}
	}
	return len(left) == 0
}
