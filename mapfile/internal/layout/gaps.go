package layout

import (
	"cmp"
	"image"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// mostGaps is the number of gaps past which a wall is no outer wall.
const mostGaps = 100

// Gaps walks round a box of cells, and returns the middle cell of each stretch in
// which the outward side is open, row by row. It returns nil if there are too many,
// or if more is open than closed.
func Gaps(width, height int, isOpen func(c grid.Cell, outward grid.Move) bool) []grid.Cell {
	length := 2 * (width + height)
	side := func(i int) (grid.Cell, grid.Move) {
		switch i %= length; {
		case i < width:
			return grid.Cell{X: i}, grid.Up
		case i < width+height:
			return grid.Cell{X: width - 1, Y: i - width}, grid.Right
		case i < 2*width+height:
			return grid.Cell{X: 2*width + height - 1 - i, Y: height - 1}, grid.Down
		}
		return grid.Cell{Y: length - 1 - i}, grid.Left
	}
	closed := 0 // The walk begins at a wall, so that it cuts no gap in two.
	for closed < length && isOpen(side(closed)) {
		closed++
	}
	var gaps []grid.Cell
	run, open := 0, 0
	for i := closed; i <= closed+length && len(gaps) <= mostGaps; i++ {
		if isOpen(side(i)) {
			run, open = run+1, open+1
		} else if run > 0 {
			middle, _ := side(i - 1 - run/2)
			gaps, run = append(gaps, middle), 0
		}
	}
	if len(gaps) > mostGaps || 2*open > length {
		return nil
	}
	slices.SortFunc(gaps, func(a, b grid.Cell) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return gaps
}

// OuterWall returns the box that the outer wall of a maze fills. That leaves out any
// margin. An image may have a caption or specks there, so its outer wall is a row or a
// column with at least half as many blocked cells as any other.
func OuterWall(g *grid.Grid, isImage bool) image.Rectangle {
	inRow, inColumn := make([]int32, g.Height()), make([]int32, g.Width())
	for y := range inRow {
		for x := range inColumn {
			if !g.Open(grid.Cell{X: x, Y: y}) {
				inRow[y]++
				inColumn[x]++
			}
		}
	}
	span := func(counts []int32) (from, to int) {
		least := min(slices.Max(counts), 1)
		if isImage {
			least = (slices.Max(counts) + 1) / 2
		}
		from, to = slices.IndexFunc(counts, func(n int32) bool { return n >= least }), len(counts)
		for counts[to-1] < least {
			to--
		}
		return from, to
	}
	left, right := span(inColumn)
	top, bottom := span(inRow)
	return image.Rect(left, top, right, bottom)
}
