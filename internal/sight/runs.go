package sight

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// quadrants is a set of the four cells round a corner.
type quadrants uint8

const (
	northWest quadrants = 1 << iota
	northEast
	southEast
	southWest
	allAround = northWest | northEast | southEast | southWest
)

// runs is the floor cut into rows, as a sweep needs it. Columns are counted in half
// cells, as for a [Node].
type runs struct {
	g     *grid.Grid
	nodes []Node
	rows  [][]run
	// By row, from left to right: the centres in it, and the corners on its top edge.
	centres, corners [][]int32
}

// A run is the cells of a row from one wall to the next.
type run struct {
	left, right int32
	gates       []gate
	// The nodes in its middle, and on its bottom edge, from left to right.
	centres, corners []int32
}

// A gate is a stretch of a run's bottom edge through which the robot can get into another.
type gate struct {
	left, right int32
	below       *run
}

func newRuns(g *grid.Grid, centres []grid.Cell) *runs {
	height := g.Height()
	f := &runs{g: g, rows: make([][]run, height+1), centres: make([][]int32, height), corners: make([][]int32, height+1)}
	for v, c := range centres {
		f.nodes = append(f.nodes, Node{X: int32(2*c.X + 1), Y: int32(2*c.Y + 1)})
		f.centres[c.Y] = append(f.centres[c.Y], int32(v))
	}
	reached := g.Reachable(centres[0])
	for y := height - 1; y >= 0; y-- {
		slices.SortFunc(f.centres[y], func(v, w int32) int { return cmp.Compare(f.nodes[v].X, f.nodes[w].X) })
		f.findCorners(y, reached)
		f.cut(y, reached)
	}
	return f
}

// findCorners lists the corners on the top edge of row y that a line can bend round:
// those where the robot can turn through three cells or four, and not all the way round.
func (f *runs) findCorners(y int, reached []bool) {
	moves, _ := f.g.MoveTable()
	width := f.g.Width()
	for x := 1; x < width && y > 0; x++ {
		se := y*width + x
		nw := se - width - 1
		around, open := quadrants(0), 0
		join := func(ok bool, cells quadrants) {
			if ok {
				around |= cells
				open++
			}
		}
		join(moves[nw].Has(grid.Right) && reached[nw], northWest|northEast)
		join(moves[nw].Has(grid.Down) && reached[nw], northWest|southWest)
		join(moves[se].Has(grid.Up) && reached[se], southEast|northEast)
		join(moves[se].Has(grid.Left) && reached[se], southEast|southWest)
		// Two openings that face each other lie along a straight thin wall.
		if open == 3 || open == 2 && around != allAround {
			f.corners[y] = append(f.corners[y], int32(len(f.nodes)))
			f.nodes = append(f.nodes, Node{int32(2 * x), int32(2 * y), around})
		}
	}
}

// cut makes the runs of row y, once those below it are made.
func (f *runs) cut(y int, reached []bool) {
	table, _ := f.g.MoveTable()
	width := f.g.Width()
	moves := table[y*width:][:width]
	for x := 0; x < width; x++ {
		if !reached[y*width+x] {
			continue
		}
		r := run{left: int32(2 * x)}
		for ; ; x++ {
			if moves[x].Has(grid.Down) {
				last := len(r.gates) - 1
				if last >= 0 && r.gates[last].right == int32(2*x) && r.gates[last].below.right > int32(2*x) {
					r.gates[last].right += 2
				} else {
					r.gates = append(r.gates, gate{int32(2 * x), int32(2*x + 2), f.runAt(x, y+1)})
				}
			}
			if !moves[x].Has(grid.Right) {
				break
			}
		}
		r.right = int32(2*x + 2)
		r.centres = f.between(f.centres[y], r.left, r.right)
		r.corners = f.between(f.corners[y+1], r.left, r.right)
		f.rows[y] = append(f.rows[y], r)
	}
}

// runAt returns the run of a cell that has one.
func (f *runs) runAt(x, y int) *run {
	i, _ := slices.BinarySearchFunc(f.rows[y], int32(2*x+1), func(r run, x int32) int { return cmp.Compare(r.right, x) })
	return &f.rows[y][i]
}

// between returns those of a row's nodes that lie from left to right, both included.
func (f *runs) between(nodes []int32, left, right int32) []int32 {
	byColumn := func(v, x int32) int { return cmp.Compare(f.nodes[v].X, x) }
	begin, _ := slices.BinarySearchFunc(nodes, left, byColumn)
	end, _ := slices.BinarySearchFunc(nodes, right+1, byColumn)
	return nodes[begin:end]
}

// grazed reports whether a line in this direction passes the node on the outside.
func (n Node) grazed(dx, dy int64) bool {
	switch allAround &^ n.around {
	case northEast, southWest:
		return dx*dy >= 0
	case northWest, southEast:
		return dx*dy <= 0
	}
	return true
}
