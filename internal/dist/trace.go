package dist

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// Trace returns the path through the points in this order. Each leg is a
// shortest path, and of those one with the fewest turns. It heeds ctx and not
// the space's context, so that a route can be drawn after its search was stopped,
// and returns nil once that has ended.
func (s *Space) Trace(ctx context.Context, order []int32) grid.Path {
	legs := len(order) - 1
	size := min(max(legs/64, 1), 1024)
	parts := make([][]grid.Move, (legs+size-1)/size)
	tracers := make([]*tracer, s.threads)
	par.Ranges(s.threads, legs, size, func(worker, part, lo, hi int) {
		if tracers[worker] == nil {
			tracers[worker] = &tracer{search: s.borrow()}
		}
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			parts[part] = tracers[worker].leg(ctx, parts[part], s.points[order[i]], s.points[order[i+1]])
		}
	})
	for _, t := range tracers {
		if t != nil {
			s.giveBack(t.search)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	moves := slices.Concat(parts...)
	path := make(grid.Path, len(moves)+1)
	path[0] = s.points[order[0]]
	for i, m := range moves {
		path[i+1] = path[i].Step(m)
	}
	return path
}

type tracer struct {
	*search
	corners []corner
}

// A corner is a cell reached by a straight run from an earlier corner.
type corner struct {
	cell, from int32
	move       grid.Move
}

// leg appends the moves from one cell to another.
func (t *tracer) leg(ctx context.Context, moves []grid.Move, from, to grid.Cell) []grid.Move {
	if direct, ok := t.direct(moves, from, to); ok {
		return direct
	}
	if d, _ := t.astar(ctx, to, from, graph.Far, true); d == graph.Far {
		return moves
	}
	t.descend(int32(t.g.Index(from)), int32(t.g.Index(to)))
	begin := len(moves)
	for c := t.corners[len(t.corners)-1]; c.from >= 0; c = t.corners[c.from] {
		for at := t.corners[c.from].cell; at != c.cell; at += int32(t.offsets[c.move]) {
			moves = append(moves, c.move)
		}
	}
	slices.Reverse(moves[begin:])
	return moves
}

// direct tries the two ways with one turn at most, which serve most short legs.
func (t *tracer) direct(moves []grid.Move, from, to grid.Cell) ([]grid.Move, bool) {
	dx, dy := to.X-from.X, to.Y-from.Y
	runs := [2]grid.Cell{{X: dx}, {Y: dy}}
	if t.g.Diagonals() {
		both := min(max(dx, -dx), max(dy, -dy))
		runs[1] = grid.Cell{X: sign(dx) * both, Y: sign(dy) * both}
		runs[0] = grid.Cell{X: dx - runs[1].X, Y: dy - runs[1].Y}
	}
	for range 2 {
		longer, at, ok := moves, t.g.Index(from), true
		for _, run := range runs {
			m, _ := grid.Cell{}.MoveTo(grid.Cell{X: sign(run.X), Y: sign(run.Y)})
			for left := max(run.X, -run.X, run.Y, -run.Y); left > 0 && ok; left-- {
				ok = t.moves[at].Has(m)
				longer, at = append(longer, m), at+t.offsets[m]
			}
		}
		if ok {
			return longer, true
		}
		runs[0], runs[1] = runs[1], runs[0]
	}
	return nil, false
}

func sign(v int) int { return min(max(v, -1), 1) }

// descend searches breadth first, by straight runs, down the distances that A*
// has left in the marks, until the goal is the last of the corners.
//
// A corner's mark is negated when it is found, and a run goes on through known
// corners, as they may have been entered on another heading. It stops at one that
// has had its turn already, since that one has run on from there.
func (t *tracer) descend(start, goal int32) {
	marks := t.marks
	t.corners = append(t.corners[:0], corner{cell: start, from: -1})
	marks[start] = -marks[start]
	for i := int32(0); ; i++ {
		origin := t.corners[i]
		for s := t.moves[origin.cell]; s != 0; s &= s - 1 {
			m := s.First()
			if origin.from >= 0 && m == origin.move {
				continue
			}
			for at, mark := origin.cell, -marks[origin.cell]; t.moves[at].Has(m); {
				at, mark = at+int32(t.offsets[m]), mark+moveCost[m]
				if marks[at] == mark {
					marks[at] = -mark
					t.corners = append(t.corners, corner{at, i, m})
				} else if marks[at] != -mark {
					break
				}
				if at == goal {
					return
				}
			}
		}
		marks[origin.cell] = 0
	}
}
