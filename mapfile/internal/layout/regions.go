package layout

import (
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// regions joins the runs of open cells in each row into connected floors. Unlike
// a search from every floor in turn, it passes over the map in the order of memory.
type regions struct {
	starts []int32 // the index of each run's first cell
	parent []int32 // a union-find forest; a root holds its floor's size, negated
}

// mainFloor returns a test for whether an open cell can be reached from start or,
// with no start, lies in the largest connected floor.
func mainFloor(g *grid.Grid, start *grid.Cell) func(grid.Cell) bool {
	var r regions
	moves, _ := g.MoveTable()
	runAbove := make([]int32, g.Width())
	for y := range g.Height() {
		for x, s := range moves[y*g.Width():][:g.Width()] {
			switch c := (grid.Cell{X: x, Y: y}); {
			case s.Has(grid.Left):
				r.parent[r.root(int32(len(r.starts)-1))]--
			case g.Open(c):
				r.starts, r.parent = append(r.starts, int32(g.Index(c))), append(r.parent, -1)
			default:
				continue
			}
			run := int32(len(r.starts) - 1)
			if s.Has(grid.Up) {
				r.join(run, runAbove[x])
			}
			runAbove[x] = run
		}
	}
	floorOf := func(c grid.Cell) int32 {
		next, _ := slices.BinarySearch(r.starts, int32(g.Index(c))+1)
		return r.root(int32(next - 1))
	}
	var main int32
	if start != nil {
		main = floorOf(*start)
	} else if len(r.parent) > 0 {
		main = int32(slices.Index(r.parent, slices.Min(r.parent)))
	}
	return func(c grid.Cell) bool { return floorOf(c) == main }
}

func (r *regions) root(run int32) int32 {
	for r.parent[run] >= 0 {
		run = r.parent[run]
	}
	return run
}

// join hangs the smaller floor on the larger, which keeps the trees shallow.
func (r *regions) join(a, b int32) {
	a, b = r.root(a), r.root(b)
	if a == b {
		return
	}
	if r.parent[a] > r.parent[b] {
		a, b = b, a
	}
	r.parent[a] += r.parent[b]
	r.parent[b] = a
}
