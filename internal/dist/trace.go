package dist

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// Trace returns the path through the points in this order. Each leg is a
// shortest path, and of those one with the fewest turns. It obeys ctx and not
// the space's context, so that a route can be drawn after its search was stopped,
// and returns nil once that has ended.
func (s *Space) Trace(ctx context.Context, order []int32) grid.Path {
	legs := len(order) - 1
	size := min(max(legs/64, 1), 1024)
	parts := make([][]grid.Move, (legs+size-1)/size)
	searches := make([]*search, s.threads)
	par.Ranges(s.threads, legs, size, func(worker, part, lo, hi int) {
		if searches[worker] == nil {
			searches[worker] = s.borrow()
		}
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			parts[part] = searches[worker].leg(ctx, parts[part], order[i], order[i+1])
		}
	})
	for _, w := range searches {
		if w != nil {
			s.giveBack(w)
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

// A corner is a cell reached by a straight run from an earlier corner.
type corner struct {
	cell, from int32
	move       grid.Move
}

// leg appends the moves from point a to b.
func (w *search) leg(ctx context.Context, moves []grid.Move, a, b int32) []grid.Move {
	from, to := w.points[a], w.points[b]
	if runs, ok := w.oneTurn(from, to); ok {
		moves = slices.Grow(moves, runs[0].steps+runs[1].steps)
		for _, r := range runs {
			for range r.steps {
				moves = append(moves, r.move)
			}
		}
		return moves
	}
	d, _ := w.astar(ctx, to, from, graph.Far, true, w.gatesOf(b, a))
	if d == graph.Far {
		return moves
	}
	moves = slices.Grow(moves, int(d/Straight))
	w.descend(int32(w.g.Index(from)), int32(w.g.Index(to)))
	begin := len(moves)
	for c := w.corners[len(w.corners)-1]; c.from >= 0; c = w.corners[c.from] {
		for at := w.corners[c.from].cell; at != c.cell; at += int32(w.offsets[c.move]) {
			moves = append(moves, c.move)
		}
	}
	slices.Reverse(moves[begin:])
	return moves
}

// descend searches breadth first, by straight runs, down the distances that A*
// has left in the marks, until the goal is the last of the corners.
//
// A corner's mark is negated when it is found, and a run goes on through known
// corners, as they may have been entered on another heading. It stops at one that
// has had its turn already, since that one has run on from there.
func (w *search) descend(start, goal int32) {
	marks := w.marks
	w.corners = append(w.corners[:0], corner{cell: start, from: -1})
	marks[start] = -marks[start]
	for i := int32(0); ; i++ {
		origin := w.corners[i]
		for s := w.moves[origin.cell]; s != 0; s &= s - 1 {
			m := s.First()
			if origin.from >= 0 && m == origin.move {
				continue
			}
			for at, mark := origin.cell, -marks[origin.cell]; w.moves[at].Has(m); {
				at, mark = at+int32(w.offsets[m]), mark+moveCost[m]
				if marks[at] == mark {
					marks[at] = -mark
					w.corners = append(w.corners, corner{at, i, m})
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
