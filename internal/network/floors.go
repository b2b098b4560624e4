package network

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// cells is the floor whose nodes are a grid's cells, by index.
type cells struct {
	moves   [2][]grid.MoveSet // by direction
	offsets [8]int
	width   uint32
	classes []uint16   // nil if there is no terrain
	halves  [][2]int64 // by class: what a cell adds to a straight move, and to a diagonal
	// What the longer and the shorter side of a rectangle add to the way across the fastest floor.
	long, short int64
}

func newCells(g *grid.Grid, t tariff) *cells {
	c := &cells{width: uint32(g.Width())}
	c.moves[forward], c.offsets = g.MoveTable()
	c.moves[backward] = g.BackTable()
	factors, classes := g.FactorTable()
	c.classes = classes
	for _, factor := range factors {
		c.halves = append(c.halves, [2]int64{t.half(factor), t.halfDiagonal(factor)})
	}
	least := leastFactor(g)
	c.long = 2 * t.half(least)
	c.short = c.long
	if g.Diagonals() {
		c.short = 2*t.halfDiagonal(least) - c.long
	}
	return c
}

func (c *cells) nodes() int { return len(c.moves[forward]) }

func (c *cells) size() int { return 2 * c.nodes() }

func (c *cells) half(v int32) *[2]int64 {
	if c.classes == nil {
		return &c.halves[0]
	}
	return &c.halves[c.classes[v]]
}

func (c *cells) arcs(list []arc, v int32, way direction) []arc {
	here := c.half(v)
	for set := c.moves[way][v]; set != 0; set &= set - 1 {
		m := set.First()
		to, slant := v+int32(c.offsets[m]), m>>2&1
		list = append(list, arc{to, m, here[slant] + c.half(to)[slant]})
	}
	return list
}

func (c *cells) beeline(v, w int32) int64 {
	dx := int64(uint32(v)%c.width) - int64(uint32(w)%c.width)
	dy := int64(uint32(v)/c.width) - int64(uint32(w)/c.width)
	dx, dy = max(dx, -dx), max(dy, -dy)
	return max(dx, dy)*c.long + min(dx, dy)*c.short
}

// lines is the floor of a visibility graph.
type lines struct {
	*sight.Graph
	rate float64 // the cost of half a cell
}

func (l *lines) nodes() int { return len(l.Nodes) }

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
