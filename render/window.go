package render

import (
	"image"
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// seen returns the smallest rectangle that holds all of g but its unknown cells.
func seen(g *grid.Grid) image.Rectangle {
	var known image.Rectangle
	for y := range g.Height() {
		left, right := 0, g.Width()
		for left < right && g.Kind(grid.Cell{X: left, Y: y}) == grid.Unknown {
			left++
		}
		for left < right && g.Kind(grid.Cell{X: right - 1, Y: y}) == grid.Unknown {
			right--
		}
		known = known.Union(image.Rect(left, y, right, y+1))
	}
	return known
}

// crop returns the cells to show: the map less its unknown border, which is
// most of a SLAM map, but with every mark and all of the route that is on the map.
func (p *Picture) crop() image.Rectangle {
	whole := image.Rect(0, 0, p.Grid.Width(), p.Grid.Height())
	shown := seen(p.Grid)
	if shown.Empty() || shown == whole {
		return whole
	}
	include := func(at point) {
		c := nearestCell(at, whole)
		shown = shown.Union(image.Rect(c.X, c.Y, c.X+1, c.Y+1))
	}
	for _, line := range p.allPieces() {
		for _, at := range line {
			include(at)
		}
	}
	for _, m := range p.Marks {
		include(m.At)
	}
	return shown.Inset(-2 - max(shown.Dx(), shown.Dy())/50).Intersect(whole)
}

// nearestCell returns the cell of a window that holds at, or is nearest to it.
func nearestCell(at point, window image.Rectangle) grid.Cell {
	at = extent(window).grown(-0.5).clamp(at)
	return grid.Cell{X: int(math.Round(at.X)), Y: int(math.Round(at.Y))}
}

// extent returns the outer edge of a window in cell coordinates.
func extent(window image.Rectangle) box {
	return box{float64(window.Min.X) - 0.5, float64(window.Min.Y) - 0.5, float64(window.Dx()), float64(window.Dy())}
}

// A tiling divides a window into tiles of one cell or more.
type tiling struct {
	window        image.Rectangle
	columns, rows int
}

// tileOf returns the tile that holds a cell of the window.
func (t tiling) tileOf(c grid.Cell) image.Point {
	scaled := func(at, tiles, cells int) int { return int(int64(at) * int64(tiles) / int64(cells)) }
	return image.Pt(scaled(c.X-t.window.Min.X, t.columns, t.window.Dx()), scaled(c.Y-t.window.Min.Y, t.rows, t.window.Dy()))
}

// shares sorts the cells into classes, and returns for each the share of every
// tile that it takes, or nil if it has no cell. Class 0 is the rest, and stays nil.
func (t tiling) shares(classes int, classOf func(grid.Cell) int) []*image.Alpha {
	covers := make([]*image.Alpha, classes)
	counts := make([]int, classes)
	edge := func(tile, tiles, cells int) int {
		return int((int64(tile)*int64(cells) + int64(tiles) - 1) / int64(tiles))
	}
	lefts := make([]int, t.columns+1)
	for i := range lefts {
		lefts[i] = t.window.Min.X + edge(i, t.columns, t.window.Dx())
	}
	for row := range t.rows {
		top, bottom := t.window.Min.Y+edge(row, t.rows, t.window.Dy()), t.window.Min.Y+edge(row+1, t.rows, t.window.Dy())
		for column := range t.columns {
			left, right := lefts[column], lefts[column+1]
			for y := top; y < bottom; y++ {
				for x := left; x < right; x++ {
					counts[classOf(grid.Cell{X: x, Y: y})]++
				}
			}
			for class := 1; class < classes; class++ {
				if counts[class] == 0 {
					continue
				}
				if covers[class] == nil {
					covers[class] = image.NewAlpha(image.Rect(0, 0, t.columns, t.rows))
				}
				covers[class].Pix[row*t.columns+column] = level(float64(counts[class]) / float64((right-left)*(bottom-top)))
				counts[class] = 0
			}
		}
	}
	return covers
}

// share is [tiling.shares] for one set of cells.
func (t tiling) share(has func(grid.Cell) bool) *image.Alpha {
	return t.shares(2, func(c grid.Cell) int {
		if has(c) {
			return 1
		}
		return 0
	})[1]
}

// A survey keeps the last answer of [survey.kinds], because pictures side by side
// mostly show one map.
type survey struct {
	grid   *grid.Grid
	tiling tiling
	covers []*image.Alpha
}

// rack is the class of racks, after those of the kinds.
const rack = int(grid.Margin) + 1

// kinds is [tiling.shares] by [grid.Kind], with racks apart. A kind that grid does not name blocks.
func (s *survey) kinds(g *grid.Grid, t tiling) []*image.Alpha {
	if s.grid == g && s.tiling == t {
		return s.covers
	}
	s.grid, s.tiling = g, t
	s.covers = t.shares(rack+1, func(c grid.Cell) int {
		if g.Rack(c) {
			return rack
		}
		if k := g.Kind(c); k <= grid.Margin {
			return int(k)
		}
		return int(grid.Blocked)
	})
	return s.covers
}
