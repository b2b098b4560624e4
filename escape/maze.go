package escape

import (
	"errors"

	"github.com/tilewalk/tilewalk/grid"
)

// pollMask spaces a search's looks at its context about a millisecond apart.
const pollMask = 1<<15 - 1

// A maze is a checked [Problem], with its cells as indices.
type maze struct {
	grid    *grid.Grid
	moves   []grid.MoveSet
	offsets [8]int
	start   int
	exits   []int
}

func newMaze(p Problem) (*maze, error) {
	if p.Grid == nil {
		return nil, errors.New("the problem has no grid")
	}
	if len(p.Exits) == 0 {
		return nil, errors.New("the maze has no exit")
	}
	if err := p.Grid.CheckPlace("start", p.Start); err != nil {
		return nil, err
	}
	m := &maze{grid: p.Grid, start: p.Grid.Index(p.Start), exits: make([]int, len(p.Exits))}
	m.moves, m.offsets = p.Grid.MoveTable()
	for i, exit := range p.Exits {
		if err := p.Grid.CheckPlace("exit", exit); err != nil {
			return nil, err
		}
		m.exits[i] = p.Grid.Index(exit)
	}
	return m, nil
}

// junction returns 1 if a route that passes through cell makes a decision there.
// It never goes back the way it came, so this does not depend on the route.
func (m *maze) junction(cell int) int {
	if m.moves[cell].Count() > 2 {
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
	r.Path[0] = m.grid.Cell(m.start)
	cell, decides := m.start, m.choiceAtStart()
	for i, move := range moves {
		if decides == 1 {
			r.Decisions = append(r.Decisions, i)
		}
		r.Path[i+1] = r.Path[i].Step(move)
		cell += m.offsets[move]
		decides = m.junction(cell)
	}
	return r
}
