package sight

import (
	"iter"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// CellOf returns the cell that holds p.
func CellOf(p grid.Point) grid.Cell {
	return grid.Cell{X: int(math.Floor(p.X + 0.5)), Y: int(math.Floor(p.Y + 0.5))}
}

// Distance returns the length of the line from a to b.
func Distance(a, b grid.Point) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	return math.Sqrt(dx*dx + dy*dy)
}

// Along returns the point at share t of the way from a to b.
func Along(a, b grid.Point, t float64) grid.Point {
	return grid.Point{X: a.X + (b.X-a.X)*t, Y: a.Y + (b.Y-a.Y)*t}
}

// Cells yields the cells from a to b, each sharing a side with the one before.
func Cells(a, b grid.Point) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		c, end := CellOf(a), CellOf(b)
		dx, dy := b.X-a.X, b.Y-a.Y
		sx, sy := math.Copysign(1, dx), math.Copysign(1, dy)
		for yield(c) && c != end {
			toX, toY := (float64(c.X)-a.X)*sx+0.5, (float64(c.Y)-a.Y)*sy+0.5
			if c.Y == end.Y || c.X != end.X && toX*dy*sy < toY*dx*sx {
				c.X += int(sx)
			} else {
				c.Y += int(sy)
			}
		}
	}
}

// PathOf lists the cells that a route enters.
func PathOf(route []grid.Point) grid.Path {
	path := grid.Path{CellOf(route[0])}
	for i := 1; i < len(route); i++ {
		path = slices.AppendSeq(path[:len(path)-1], Cells(route[i-1], route[i]))
	}
	return path
}
