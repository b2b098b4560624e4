package escape

import (
	"context"
	"errors"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/apart"
)

// pollMask spaces a search's looks at its context about a millisecond apart.
const pollMask = 1<<15 - 1

// A wide maze is stored in strips of stripWidth columns, each from top to bottom.
// Row by row, every cell of a wavefront would lie on a page of memory of its own.
const stripWidth, wideMaze = 16, 64

// A maze is a checked [Problem], with its cells as indices.
type maze struct {
	moves   []grid.MoveSet
	back    []grid.MoveSet // the moves turned round, for searches from the exits
	oneWay  bool
	offsets [stripWidth][8]int // what each move adds to an index, by the index's low bits
	origin  grid.Cell          // the start
	start   int
	exits   []int
}

// onMaze checks a problem, and runs work on its maze as [apart.Run] does.
func onMaze[T any](ctx context.Context, p Problem, work func(*maze) (T, error)) (none T, _ error) {
	switch {
	case p.Grid == nil:
		return none, errors.New("the problem has no grid")
	case len(p.Exits) == 0:
		return none, errors.New("the maze has no exit")
	case p.Grid.Links() != nil:
		return none, errors.New("a way out cannot take links, which have no turns or steps to count")
	}
	wait := p.Grid.Width()*p.Grid.Height() <= 256*256 // no step on it takes long
	if !wait {
		p.Exits = slices.Clone(p.Exits)
	}
	return apart.Run(ctx, wait, func(context.Context, *apart.Caller[T]) (none T, _ error) {
		m, err := newMaze(p)
		if err != nil {
			return none, err
		}
		return work(m)
	})
}

func newMaze(p Problem) (*maze, error) {
	if err := p.Grid.CheckPlace("start", p.Start); err != nil {
		return nil, err
	}
	g := p.Grid.From(p.Start)
	m := &maze{oneWay: g.OneWay(), origin: p.Start, exits: make([]int, len(p.Exits))}
	index := m.store(g)
	m.start = index(p.Start)
	for i, exit := range p.Exits {
		if err := p.Grid.CheckPlace("exit", exit); err != nil {
			return nil, err
		}
		m.exits[i] = index(exit)
	}
	return m, nil
}

// store lays out the moves of g, and returns what gives a cell's index.
func (m *maze) store(g *grid.Grid) (index func(grid.Cell) int) {
	width, height := g.Width(), g.Height()
	index = g.Index
	if width >= wideMaze {
		index = func(c grid.Cell) int { return (c.X/stripWidth*height+c.Y)*stripWidth + c.X%stripWidth }
	}
	laidOut := func(rows []grid.MoveSet) []grid.MoveSet {
		if width < wideMaze {
			return rows
		}
		strips := make([]grid.MoveSet, (width+stripWidth-1)/stripWidth*stripWidth*height)
		for y := range height {
			for x := 0; x < width; x += stripWidth {
				copy(strips[index(grid.Cell{X: x, Y: y}):], rows[y*width+x:y*width+min(x+stripWidth, width)])
			}
		}
		return strips
	}
	rows, _ := g.MoveTable()
	m.moves = laidOut(rows)
	m.back = m.moves
	if m.oneWay {
		m.back = laidOut(g.BackTable())
	}
	for x := range m.offsets {
		for move := range grid.Move(8) {
			from := grid.Cell{X: stripWidth + x}
			m.offsets[x][move] = index(from.Step(move)) - index(from)
		}
	}
	return index
}

// step returns the cell that a move leads to.
func (m *maze) step(cell int, move grid.Move) int {
	return cell + m.offsets[cell&(stripWidth-1)][move&7]
}

// junction returns 1 if every route that passes through cell makes a decision there.
// A route never goes back the way it came, so on two-way floor there are no others.
func (m *maze) junction(cell int) int {
	ways := m.moves[cell]
	ways &= ways - 1 // less the way in
	if ways&(ways-1) != 0 {
		return 1
	}
	return 0
}

// fork returns 1 if a route that enters cell by this move makes a decision there although
// it is no junction: it has two ways out, and the way in is neither.
func (m *maze) fork(cell int, in grid.Move) int {
	if m.oneWay && m.moves[cell].Count() == 2 && !m.moves[cell].Has(in.Opposite()) {
		return 1
	}
	return 0
}

// choiceAtStart returns 1 if the start, which has no way in, is a decision.
func (m *maze) choiceAtStart() int {
	if m.moves[m.start].Count() > 1 {
		return 1
	}
	return 0
}

// walk returns the route that these moves make from the start.
func (m *maze) walk(moves []grid.Move) Result {
	r := Result{Path: make(grid.Path, len(moves)+1)}
	r.Path[0] = m.origin
	cell, decides := m.start, m.choiceAtStart()
	for i, move := range moves {
		if decides == 1 {
			r.Decisions = append(r.Decisions, i)
		}
		r.Path[i+1] = r.Path[i].Step(move)
		cell = m.step(cell, move)
		decides = m.junction(cell) + m.fork(cell, move)
	}
	return r
}
