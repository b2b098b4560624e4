// Package grid holds what every planner shares: a map of square cells, the
// moves between them and their costs, paths, and the frame that places a map in the world.
//
// Start with [New], or read a file with package mapfile. A [Grid] never
// changes, so any number of goroutines may plan on one at once.
package grid

import (
	"fmt"
	"slices"
)

// MaxCells is the size of the largest grid: 8,192 x 8,192, or any other shape
// of that area.
const MaxCells = 8192 * 8192

// A Cell is a column and a row, counted from 0 at the top left.
type Cell struct{ X, Y int }

// String returns the cell as users write it: "x,y".
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// A Kind says what a cell holds. Only Free cells can be entered.
type Kind uint8

// The kinds of cell.
const (
	Free    Kind = iota
	Blocked      // a wall or an obstacle; also everything off the map
	Unknown      // never seen by the robot that made the map
	KeepOut      // floor forbidden by [Grid.WithKeepOut]
	Margin       // floor too near an obstacle for the body of [Grid.WithRadius]
)

// A Grid is a rectangle of cells and the moves that leave each of them.
type Grid struct {
	width, height int
	diagonals     bool
	radius        float64 // of the body, in cells
	kinds         []Kind
	walls         []MoveSet // thin walls round each cell; nil if there are none
	moves         []MoveSet
	racks         []bool // nil if there are none

	// The ground. Each is nil or false on plain floor.
	terrain  *terrain
	arrows   []MoveSet // by cell: the move that its arrow points, or none
	water    []bool
	links    []Link
	linksAt  map[Cell][]int
	anyAngle bool
}

// CheckSize reports whether a grid of this size may exist. Readers call it
// before they allocate what a header claims.
func CheckSize(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return fmt.Errorf("a map of %d x %d has no cells", width, height)
	case width > MaxCells/height:
		return fmt.Errorf("a map of %d x %d is past the limit of 8192 x 8192 cells", width, height)
	}
	return nil
}

// New returns a grid with the four straight moves. kinds lists the cells row by
// row; the grid keeps the slice, which the caller must not change afterwards.
func New(width, height int, kinds []Kind) (*Grid, error) {
	if err := CheckSize(width, height); err != nil {
		return nil, err
	}
	if len(kinds) != width*height {
		return nil, fmt.Errorf("a map of %d x %d needs %d cells, not %d", width, height, width*height, len(kinds))
	}
	return Grid{width: width, height: height, kinds: kinds}.linked(), nil
}

// WithDiagonals returns the grid with eight moves. A diagonal needs both cells
// beside it open, so it never cuts a corner.
func (g *Grid) WithDiagonals() *Grid {
	if g.diagonals {
		return g
	}
	next := *g
	next.diagonals = true
	return next.linked()
}

// WithWalls returns the grid with thin walls between cells, as in a maze
// drawing. wall is asked about the [Right] and [Down] side of every cell that
// has a neighbour there.
func (g *Grid) WithWalls(wall func(Cell, Move) bool) *Grid {
	if wall == nil {
		return g
	}
	next := *g
	next.walls = make([]MoveSet, len(g.kinds))
	copy(next.walls, g.walls)
	for i := range next.walls {
		c := g.Cell(i)
		for _, m := range [2]Move{Right, Down} {
			if n := c.Step(m); g.Contains(n) && wall(c, m) {
				next.walls[i] |= 1 << m
				next.walls[g.Index(n)] |= 1 << m.Opposite()
			}
		}
	}
	return next.linked()
}

// WithKeepOut returns the grid with every Free cell that forbidden names turned
// to [KeepOut]. Apply it before [Grid.WithRadius], so that the whole body stays out.
func (g *Grid) WithKeepOut(forbidden func(Cell) bool) *Grid {
	if forbidden == nil {
		return g
	}
	next := *g
	next.kinds = slices.Clone(g.kinds)
	for i, k := range next.kinds {
		if k == Free && forbidden(g.Cell(i)) {
			next.kinds[i] = KeepOut
		}
	}
	return next.linked()
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Diagonals reports whether the grid has eight moves rather than four.
func (g *Grid) Diagonals() bool { return g.diagonals }

// Contains reports whether c is on the map.
func (g *Grid) Contains(c Cell) bool {
	return uint(c.X) < uint(g.width) && uint(c.Y) < uint(g.height)
}

// Index returns the place of c, which must be on the map, in row-by-row order.
func (g *Grid) Index(c Cell) int { return c.Y*g.width + c.X }

// Cell is the inverse of [Grid.Index].
func (g *Grid) Cell(index int) Cell {
	y := index / max(g.width, 1)
	return Cell{index - y*g.width, y}
}

// Kind returns what c holds.
func (g *Grid) Kind(c Cell) Kind {
	if !g.Contains(c) {
		return Blocked
	}
	return g.kinds[g.Index(c)]
}

// Open reports whether the robot can stand on c.
func (g *Grid) Open(c Cell) bool { return g.Kind(c) == Free }

// Walls returns the sides of c that have a thin wall.
func (g *Grid) Walls(c Cell) MoveSet {
	if g.walls == nil || !g.Contains(c) {
		return 0
	}
	return g.walls[g.Index(c)]
}

// HasWalls reports whether the grid was made by [Grid.WithWalls].
func (g *Grid) HasWalls() bool { return g.walls != nil }
