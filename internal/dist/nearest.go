package dist

import "github.com/tilewalk/tilewalk/grid"

// A Finder answers [grid.Grid.Nearest] for one set of cells, in a time that hardly grows
// with the distance. It is safe for concurrent use.
type Finder struct {
	g *grid.Grid
	// levels[k] says for each square of 2^k cells a side, row by row, whether it holds any of the set.
	levels [][]bool
}

// NewFinder returns the finder of the cells that are set, by [grid.Grid.Index].
func NewFinder(g *grid.Grid, set []bool) *Finder {
	f := &Finder{g: g, levels: [][]bool{set}}
	for k := 0; len(f.levels[k]) > 1; k++ {
		width, height := f.size(k)
		coarseWidth, coarseHeight := f.size(k + 1)
		coarse := make([]bool, coarseWidth*coarseHeight)
		for y := range height {
			for x, held := range f.levels[k][y*width:][:width] {
				if held {
					coarse[y/2*coarseWidth+x/2] = true
				}
			}
		}
		f.levels = append(f.levels, coarse)
	}
	return f
}

func (f *Finder) size(level int) (width, height int) {
	return (f.g.Width()-1)>>level + 1, (f.g.Height()-1)>>level + 1
}

// Nearest returns the cell of the set that is nearest to c in a straight line, at most
// limit cells away. Ties go to the first in row-by-row order. c may be off the map.
func (f *Finder) Nearest(c grid.Cell, limit float64) (nearest grid.Cell, ok bool) {
	best := (limit + 1e-9) * (limit + 1e-9)
	// away returns the distance along one axis from v to a square's span.
	away := func(v, square, level int) float64 {
		return max(float64(square<<level)-float64(v), float64(v)-float64((square+1)<<level-1), 0)
	}
	var visit func(level, x, y int)
	visit = func(level, x, y int) {
		width, height := f.size(level)
		dx, dy := away(c.X, x, level), away(c.Y, y, level)
		d := dx*dx + dy*dy
		switch at := (grid.Cell{X: x, Y: y}); {
		case x >= width || y >= height || d > best || !f.levels[level][y*width+x]:
		case level > 0:
			// The quarter nearest to c comes first, so that it rules out most of the others.
			nearX, nearY := min(max(c.X>>(level-1), 2*x), 2*x+1), min(max(c.Y>>(level-1), 2*y), 2*y+1)
			for quarter := range 4 {
				visit(level-1, nearX^quarter&1, nearY^quarter>>1)
			}
		case d < best || !ok || f.g.Index(at) < f.g.Index(nearest):
			best, nearest, ok = d, at, true
		}
	}
	visit(len(f.levels)-1, 0, 0)
	return nearest, ok
}
