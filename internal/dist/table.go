package dist

import (
	"context"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// Table is [Space.Table] for the space of the points.
func Table(ctx context.Context, g *grid.Grid, points []grid.Cell, threads int) (table []int64, unit int64, err error) {
	return NewSpace(ctx, g, points, threads).Table()
}

// Table returns the distances among a few points, row by row. They are counted in unit,
// which is a whole step where the grid has no diagonals, so that they fit narrow integers.
func (s *Space) Table() (table []int64, unit int64, err error) {
	ctx, points, n := s.ctx, s.points, len(s.points)
	table, unit = make([]int64, n*n), Straight
	if s.g.Diagonals() {
		unit = 1
	} else if BoardTable(s.g, points, table) {
		return table, unit, nil
	}
	par.For(s.threads, n-1, func(_, a int) {
		w := s.borrow()
		defer s.giveBack(w)
		left := n - 1 - a
		if left == 1 && s.roadmap() == nil {
			// With one goal, A* need not cover the map.
			d, _ := w.astar(ctx, points[a], points[n-1], graph.Far, false, nil)
			table[a*n+n-1], table[(n-1)*n+a] = d/unit, d/unit
			return
		}
		w.floodAll(int32(a), func(b int32, d int64) bool {
			if int(b) > a {
				table[a*n+int(b)], table[int(b)*n+a] = d/unit, d/unit
				left--
			}
			return left > 0
		})
	})
	return table, unit, ctx.Err()
}
