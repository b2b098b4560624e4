package floor

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// A Leg is a straight drive. Its ends may be the same.
type Leg struct{ A, B grid.Point }

// A Task is what a route must do.
type Task struct {
	*Floor
	Start    grid.Point
	Return   bool
	Dirty    []bool  // by index; all of it is in reach
	Spare    int     // how many dirty cells may be missed
	TurnCost float64 // the distance driven in the time that turning one radian takes
}

// Cost returns the time that route takes, as the distance driven in that time.
func (t *Task) Cost(route []grid.Point) float64 {
	cost := 0.0
	for i := 1; i < len(route); i++ {
		cost += Distance(route[i-1], route[i])
		if i > 1 {
			cost += t.TurnCost * Turn(route[i-2], route[i-1], route[i])
		}
	}
	return cost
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

// Turn returns the change of heading at b, from 0 to π, to within 0.004. That is
// near enough to choose between routes, and several times faster than Atan2.
func Turn(a, b, c grid.Point) float64 {
	ux, uy, vx, vy := b.X-a.X, b.Y-a.Y, c.X-b.X, c.Y-b.Y
	dot, cross := ux*vx+uy*vy, math.Abs(ux*vy-uy*vx)
	sum := math.Abs(dot) + cross
	if sum == 0 {
		return 0
	}
	// z is the tangent of the angle's distance from the middle of its quadrant.
	z := (math.Abs(dot) - cross) / sum
	return math.Pi/2 - math.Copysign(math.Pi/4+z*(math.Pi/4+0.273*(1-math.Abs(z))), dot)
}
