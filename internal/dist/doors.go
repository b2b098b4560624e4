package dist

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// Unavoidable reports for each point whether it is a door, or a cell of a dead
// end, that cuts the first point off from another. Every route passes such a
// point on its way to the one behind it, so planning can leave it out.
//
// These are the cut vertices of a depth-first search from the first point.
func Unavoidable(ctx context.Context, g *grid.Grid, points []grid.Cell) ([]bool, error) {
	doors := make([]bool, len(points))
	if !slices.ContainsFunc(points[1:], func(c grid.Cell) bool { return pinched(g, c) }) {
		return doors, nil
	}
	moves, offsets := g.MoveTable()
	const straight = 1<<grid.DownRight - 1
	// A visit is a cell on the search's stack.
	type visit struct {
		cell    int32
		low     int32 // the earliest cell that its descendants touch
		untried grid.MoveSet
		hides   bool // a point lies among its descendants
	}
	const isPoint, isDoor = 1, 2
	flags, found := make([]uint8, len(moves)), make([]int32, len(moves))
	for _, c := range points {
		flags[g.Index(c)] = isPoint
	}
	root := g.Index(points[0])
	found[root] = 1
	// A diagonal needs the whole square open, so it is never a way round a door.
	// The stack has its full room at once: copying it to grow would hold up the whole program.
	stack := append(make([]visit, 0, len(moves)), visit{cell: int32(root), low: 1, untried: moves[root] & straight})
	for clock := int32(1); ; {
		top := &stack[len(stack)-1]
		if top.untried != 0 {
			n := int(top.cell) + offsets[top.untried.First()]
			top.untried &= top.untried - 1
			if found[n] != 0 {
				top.low = min(top.low, found[n])
				continue
			}
			clock++
			if clock%checkEvery == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			found[n] = clock
			stack = append(stack, visit{int32(n), clock, moves[n] & straight, flags[n] != 0})
			continue
		}
		stack = stack[:len(stack)-1]
		if len(stack) == 0 {
			break
		}
		parent := &stack[len(stack)-1]
		if top.hides && top.low >= found[parent.cell] {
			flags[parent.cell] |= isDoor
		}
		parent.low, parent.hides = min(parent.low, top.low), parent.hides || top.hides
	}
	for i, c := range points {
		doors[i] = flags[g.Index(c)]&isDoor != 0
	}
	return doors, nil
}

// pinched reports whether the open squares round c leave some of its neighbours apart.
// Only such a cell can be a door, and on open floor there is seldom a point on one.
func pinched(g *grid.Grid, c grid.Cell) bool {
	sides, set := 0, g.Moves(c)
	for m := range grid.DownRight {
		next := (m + 1) % 4
		if set.Has(m) && (!set.Has(next) || !g.Moves(c.Step(m)).Has(next) || !g.Moves(c.Step(next)).Has(m)) {
			sides++
		}
	}
	return sides > 1
}
