package network

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// stripWidth is the number of columns in a strip. Cells are numbered strip by strip, each from
// top to bottom: row by row, every cell of a wavefront would lie on a page of memory of its own.
const stripWidth = 16

// cells is the floor whose nodes are a grid's cells.
type cells struct {
	tiles   []tile
	offsets [stripWidth][8]int32 // what each move adds to a node, by the node's low bits
	height  uint32
	halves  [][2]int64 // by class: what a cell adds to a straight move, and to a diagonal
	least   rates
}

// A tile is all that a search needs to know of a cell.
type tile struct {
	moves [2]grid.MoveSet // by direction
	class uint16
}

func newCells(g *grid.Grid, t tariff) *cells {
	width, height := g.Width(), g.Height()
	c := &cells{least: t.fastest(g), height: uint32(height), tiles: make([]tile, (width+stripWidth-1)/stripWidth*stripWidth*height)}
	moves, _ := g.MoveTable()
	back := g.BackTable()
	factors, classes := g.FactorTable()
	for y := range height {
		for x := range width {
			i, tile := y*width+x, &c.tiles[c.node(grid.Cell{X: x, Y: y})]
			tile.moves = [2]grid.MoveSet{moves[i], back[i]}
			if classes != nil {
				tile.class = classes[i]
			}
		}
	}
	for x := range c.offsets {
		for m := range grid.Move(8) {
			from := grid.Cell{X: stripWidth + x}
			c.offsets[x][m] = c.node(from.Step(m)) - c.node(from)
		}
	}
	for _, factor := range factors {
		c.halves = append(c.halves, [2]int64{t.half(factor), t.halfDiagonal(factor)})
	}
	return c
}

func (c *cells) node(at grid.Cell) int32 {
	return int32((at.X/stripWidth*int(c.height)+at.Y)*stripWidth + at.X%stripWidth)
}

func (c *cells) cell(v int32) grid.Cell {
	row := uint32(v) / stripWidth
	return grid.Cell{X: int(row/c.height*stripWidth + uint32(v)%stripWidth), Y: int(row % c.height)}
}

func (c *cells) step(v int32, m grid.Move) int32 { return v + c.offsets[v&(stripWidth-1)][m&7] }

func (c *cells) nodes() int { return len(c.tiles) }

func (c *cells) shortest() int64 { return c.least.long }

func (c *cells) size() int { return 3 * len(c.tiles) }

func (c *cells) half(v int32) *[2]int64 { return &c.halves[c.tiles[v].class] }

func (c *cells) arcs(list []arc, v int32, way direction) []arc {
	here := c.half(v)
	for set := c.tiles[v].moves[way&1]; set != 0; set &= set - 1 {
		m := set.First()
		to, slant := c.step(v, m), m>>2&1
		list = append(list, arc{to, m, here[slant] + c.half(to)[slant]})
	}
	return list
}

func (c *cells) beeline(v, w int32) int64 { return c.least.across(c.cell(v), c.cell(w)) }

// lines is the floor of a visibility graph.
type lines struct {
	*sight.Graph
	rate float64 // the cost of half a cell
}

func (l *lines) nodes() int { return len(l.Nodes) }

func (l *lines) shortest() int64 { return int64(l.rate) }

func (l *lines) size() int { return 2*len(l.Nodes) + l.Lines()/2 }

func (l *lines) cost(v, w int32) float64 {
	dx, dy := int64(l.Nodes[v].X-l.Nodes[w].X), int64(l.Nodes[v].Y-l.Nodes[w].Y)
	return math.Sqrt(float64(dx*dx+dy*dy)) * l.rate
}

func (l *lines) arcs(list []arc, v int32, _ direction) []arc {
	for _, to := range l.Seen(v) {
		list = append(list, arc{to, noMove, int64(l.cost(v, to))})
	}
	return list
}

// beeline gives up two units for each half cell, which is more than rounding takes from an arc.
func (l *lines) beeline(v, w int32) int64 { return int64(l.cost(v, w) * (1 - 2/l.rate)) }
