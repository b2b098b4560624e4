package grid

import (
	"math"
	"slices"
)

// WithRadius returns the grid as a round body of that radius, in cells, sees it.
// The body fits on a cell if no blocked, unknown, keep-out or off-map cell has
// its centre within radius of that cell's centre; other floor becomes [Margin].
// Thin walls have no cell, and so no margin.
//
// The test is exact, and takes linear time whatever the radius.
func (g *Grid) WithRadius(radius float64) *Grid {
	if !(radius > 0) {
		return g
	}
	next := *g
	next.radius = max(g.radius, radius)
	// A radius that is a whole number of cells often arrives a hair short of it.
	radius += 1e-9
	if radius < 1 {
		return &next
	}
	// No cell is further than this from the edge, so a larger body changes nothing.
	radius = min(radius, float64(min(g.width, g.height)))

	// An obstacle v rows away is too near for halfWidth[v] columns on either side.
	far := int(radius) + 1
	halfWidth := make([]int, far+1)
	for v := range far {
		halfWidth[v] = int(math.Sqrt(radius*radius - float64(v*v)))
	}
	halfWidth[far] = -1

	next.kinds = slices.Clone(g.kinds)
	rowsAway := g.rowsToObstacle(uint16(far))
	for start := 0; start < len(next.kinds); start += g.width {
		row, away := next.kinds[start:start+g.width], rowsAway[start:start+g.width]
		fromLeft, fromRight := halfWidth[0], halfWidth[0]
		for x := range row {
			mirror := len(row) - 1 - x
			fromLeft = max(fromLeft-1, halfWidth[away[x]])
			fromRight = max(fromRight-1, halfWidth[away[mirror]])
			if fromLeft >= 0 && row[x] == Free {
				row[x] = Margin
			}
			if fromRight >= 0 && row[mirror] == Free {
				row[mirror] = Margin
			}
		}
	}
	return next.linked()
}

// Radius returns the largest that [Grid.WithRadius] has been given, or 0.
func (g *Grid) Radius() float64 { return g.radius }

// rowsToObstacle returns each cell's distance to the nearest obstacle in its own
// column, or limit if that is less.
func (g *Grid) rowsToObstacle(limit uint16) []uint16 {
	w := g.width
	away := make([]uint16, len(g.kinds))
	for i, k := range g.kinds {
		switch {
		case k != Free && k != Margin:
		case i < w || i >= len(away)-w:
			away[i] = 1
		default:
			away[i] = min(away[i-w]+1, limit)
		}
	}
	for i := len(away) - w - 1; i >= 0; i-- {
		away[i] = min(away[i], away[i+w]+1)
	}
	return away
}
