package cover_test

import (
	"fmt"
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// A checker judges routes by brute force, with none of the planner's code.
type checker struct {
	bare   *grid.Grid // with no radius
	stands map[grid.Cell]bool
	tool   float64 // half its width
}

func newChecker(bare *grid.Grid, start grid.Cell, radius, width float64) *checker {
	k := &checker{bare: bare, stands: map[grid.Cell]bool{start: true}, tool: width / 2}
	fits := func(c grid.Cell) bool {
		for _, n := range k.around(c.Point(), c.Point(), radius) {
			if !bare.Open(n) && math.Hypot(float64(n.X-c.X), float64(n.Y-c.Y)) <= radius {
				return false
			}
		}
		return true
	}
	for todo := []grid.Cell{start}; len(todo) > 0; todo = todo[1:] {
		for m := grid.Right; m <= grid.Up; m++ {
			if n := todo[0].Step(m); !k.stands[n] && !bare.Walls(todo[0]).Has(m) && fits(n) {
				k.stands[n], todo = true, append(todo, n)
			}
		}
	}
	return k
}

// around lists the cells of a box that holds all within reach of the line from a to b.
func (k *checker) around(a, b grid.Point, reach float64) (cells []grid.Cell) {
	for y := int(min(a.Y, b.Y) - reach - 1); y <= int(max(a.Y, b.Y)+reach+1); y++ {
		for x := int(min(a.X, b.X) - reach - 1); x <= int(max(a.X, b.X)+reach+1); x++ {
			cells = append(cells, grid.Cell{X: x, Y: y})
		}
	}
	return cells
}

// meets reports whether the line from a to b meets a box, by separating axes.
func meets(a, b grid.Point, x, y, halfWidth, halfHeight float64) bool {
	dx, dy, mx, my := (b.X-a.X)/2, (b.Y-a.Y)/2, (a.X+b.X)/2-x, (a.Y+b.Y)/2-y
	return math.Abs(mx) <= halfWidth+math.Abs(dx) && math.Abs(my) <= halfHeight+math.Abs(dy) &&
		math.Abs(mx*dy-my*dx) <= halfWidth*math.Abs(dy)+halfHeight*math.Abs(dx)
}

// blocked reports whether the line meets a thin wall or a cell that is not open, each grown by pad.
func (k *checker) blocked(a, b grid.Point, pad float64, open func(grid.Cell) bool) bool {
	for _, c := range k.around(a, b, 0) {
		x, y, walls := float64(c.X), float64(c.Y), k.bare.Walls(c)
		if meets(a, b, x, y, 0.5+pad, 0.5+pad) && !open(c) ||
			walls.Has(grid.Right) && meets(a, b, x+0.5, y, max(pad, 0), 0.5+pad) ||
			walls.Has(grid.Down) && meets(a, b, x, y+0.5, 0.5+pad, max(pad, 0)) {
			return true
		}
	}
	return false
}

// collision names the first leg that comes within pad of where the body cannot be.
func (k *checker) collision(route []grid.Point, pad float64) error {
	for i, b := range route {
		if a := route[max(i-1, 0)]; k.blocked(a, b, pad, func(c grid.Cell) bool { return k.stands[c] }) {
			return fmt.Errorf("collision from %v to %v", a, b)
		}
	}
	return nil
}

// under returns the floor that lies under the tool, walls or no walls.
func (k *checker) under(route []grid.Point, slack float64) map[grid.Cell]bool {
	cells := map[grid.Cell]bool{}
	for i, b := range route {
		a := route[max(i-1, 0)]
		dx, dy := b.X-a.X, b.Y-a.Y
		for _, c := range k.around(a, b, k.tool) {
			x, y := float64(c.X)-a.X, float64(c.Y)-a.Y
			t := min(max((x*dx+y*dy)/(dx*dx+dy*dy+1e-30), 0), 1)
			if k.bare.Open(c) && math.Hypot(x-t*dx, y-t*dy) <= k.tool+slack {
				cells[c] = true
			}
		}
	}
	return cells
}

// inSight reports whether the tool gets at c, from some cell that the robot can
// stand on, along a line that keeps pad away from every wall.
func (k *checker) inSight(c grid.Cell, pad float64) bool {
	for _, p := range k.around(c.Point(), c.Point(), k.tool) {
		if k.stands[p] && math.Hypot(float64(p.X-c.X), float64(p.Y-c.Y)) <= k.tool+1e-9 &&
			!k.blocked(p.Point(), c.Point(), pad, k.bare.Open) {
			return true
		}
	}
	return false
}
