// Package dist measures distances and traces paths on a grid, in integers.
package dist

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// The costs of the moves. Their ratio is the best fraction of its size for √2,
// and 1.1e-8 below it, so a bound on costs is also a bound on true lengths.
const (
	Straight = 5741
	Diagonal = 8119
)

var moveCost = [8]int64{Straight, Straight, Straight, Straight, Diagonal, Diagonal, Diagonal, Diagonal}

// Cost returns the cost of a legal path.
func Cost(p grid.Path) int64 {
	total := int64(0)
	for i := 1; i < len(p); i++ {
		m, _ := p[i-1].MoveTo(p[i])
		total += moveCost[m]
	}
	return total
}

// A Space is a list of connected cells on a grid: a [graph.Metric] whose points
// are those cells. The last point may lie on the first; all others differ.
type Space struct {
	ctx     context.Context
	g       *grid.Grid
	moves   []grid.MoveSet
	offsets [8]int
	slant   int64 // what the shorter side of a rectangle adds to the way across it
	threads int

	points  []grid.Cell
	pointAt []int32 // by cell: 1 + the first point there, or 0
	// roadmap returns what is searched in place of the grid, or nil. That depends
	// only on the map and the points, and is worked out when first asked.
	roadmap func() *roadmap

	memory
	mu     sync.Mutex
	rulers map[int]*ruler
	idle   []*search
	spent  atomic.Int64 // cells expanded by all rulers' searches
}

var _ graph.Metric = (*Space)(nil)

// NewSpace returns the space of the points, whose methods use up to threads cores.
func NewSpace(ctx context.Context, g *grid.Grid, points []grid.Cell, threads int) *Space {
	s := &Space{ctx: ctx, g: g, points: points, threads: threads, slant: Straight, rulers: map[int]*ruler{}}
	s.moves, s.offsets = g.MoveTable()
	if g.Diagonals() {
		s.slant = Diagonal - Straight
	}
	s.pointAt = make([]int32, len(s.moves))
	for i := len(points) - 1; i >= 0; i-- {
		s.pointAt[g.Index(points[i])] = int32(i + 1)
	}
	s.init(len(points))
	s.roadmap = sync.OnceValue(s.chooseRoadmap)
	return s
}

// Len returns the number of points.
func (s *Space) Len() int { return len(s.points) }

// Extent returns the number of cells, or as many as take the time of the roadmap.
func (s *Space) Extent() int {
	if r := s.roadmap(); r != nil {
		return 3*len(r.junctions) + len(r.roads)/2
	}
	return len(s.moves)
}

// across returns the cost of going dx columns and dy rows with nothing in the way.
func (s *Space) across(dx, dy int) int64 {
	dx, dy = max(dx, -dx), max(dy, -dy)
	return int64(max(dx, dy))*Straight + int64(min(dx, dy))*s.slant
}

// visitAt tells visit of point p, and of the last point too if it lies there.
func (s *Space) visitAt(p int32, d int64, visit func(point int32, d int64) bool) bool {
	last := len(s.points) - 1
	twin := p == 0 && last > 0 && s.points[last] == s.points[0]
	return visit(p, d) && (!twin || visit(int32(last), d))
}

// Nearest returns edges from every point to about k of its nearest.
func (s *Space) Nearest(k int) []graph.Edge {
	nearest := graph.NewNearest(len(s.points), k)
	par.Ranges(s.threads, len(s.points), 64, func(_, _, lo, hi int) {
		w := s.borrow()
		defer s.giveBack(w)
		for a := int32(lo); int(a) < hi && s.ctx.Err() == nil; a++ {
			w.flood(a, func(b int32, d int64) bool { return nearest.Add(a, b, d) })
		}
	})
	return nearest.Edges()
}
