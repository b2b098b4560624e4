package sight

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// Centres reports for each cell, by [grid.Grid.Index], whether a line passes over its
// centre, or within a hundredth of a cell of it. A link passes over nothing but its ends.
func Centres(g *grid.Grid, line grid.Line) []bool {
	const near = 0.01
	passed := make([]bool, g.Width()*g.Height())
	for i, to := range line {
		from := line[max(i-1, 0)]
		if to.Linked || !g.Contains(CellOf(from.Point)) || !g.Contains(CellOf(to.Point)) {
			from = to
		}
		dx, dy := to.X-from.X, to.Y-from.Y
		for c := range Cells(from.Point, to.Point) {
			share := 0.0
			if from.Point != to.Point {
				share = ((float64(c.X)-from.X)*dx + (float64(c.Y)-from.Y)*dy) / (dx*dx + dy*dy)
			}
			if g.Contains(c) && Distance(c.Point(), Along(from.Point, to.Point, math.Min(math.Max(share, 0), 1))) <= near {
				passed[g.Index(c)] = true
			}
		}
	}
	return passed
}
