package mapfile

import (
	"fmt"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// maxTracedSteps bounds the memory that a short file of long lines can claim.
const maxTracedSteps = 50_000_000

func cellOf(p grid.Point) grid.Cell { return grid.Frame{}.CellAt(p) }

// Path lists the cells that a route enters; one of moves begins at start. Between
// two points in line along one of the eight moves, Path fills in the cells, unless a
// link between them costs less. Any other jump stays a jump.
func (f *Floor) Path(route *Route, start grid.Cell) (grid.Path, error) {
	g := f.Grid
	if len(route.Points) == 0 {
		path := append(make(grid.Path, 0, len(route.Moves)+1), start)
		for i, m := range route.Moves {
			path = append(path, path[i].Step(m))
		}
		return path, nil
	}
	var corners []grid.Cell
	for i, p := range route.Points {
		if route.Stepwise || !midDiagonal(route.Points, i) {
			corners = append(corners, cellOf(p))
		}
	}
	steps := func(from, to grid.Cell) int {
		dx, dy := max(to.X-from.X, from.X-to.X), max(to.Y-from.Y, from.Y-to.Y)
		if inLine := dx == 0 || dy == 0 || dx == dy; !inLine || route.Stepwise || !g.Contains(from) || !g.Contains(to) {
			return min(max(dx, dy), 1)
		}
		if diagonal := dx == dy; g.Linked(from, to) && diagonal && !g.Diagonals() || f.takesLink(from.Point(), to.Point()) {
			return 1
		}
		return max(dx, dy)
	}
	total := 0
	for i, to := range corners[1:] {
		total += steps(corners[i], to)
	}
	if total > maxTracedSteps {
		return nil, fmt.Errorf("a route of %s is past the limit of %s", spell.Count(total, "step"), spell.Thousands(maxTracedSteps))
	}
	path := append(make(grid.Path, 0, total+1), corners[0])
	for i, to := range corners[1:] {
		from, n := corners[i], steps(corners[i], to)
		for k := 1; k <= n; k++ {
			path = append(path, grid.Cell{X: from.X + (to.X-from.X)/n*k, Y: from.Y + (to.Y-from.Y)/n*k})
		}
	}
	return path, nil
}

// midDiagonal reports whether point i is a corner of four cells, which the route
// passes straight through. Such a point would round to a cell beside the route.
func midDiagonal(points []grid.Point, i int) bool {
	if i == 0 || i == len(points)-1 {
		return false
	}
	const slack = 2 * slack
	a, b, c := points[i-1], points[i], points[i+1]
	onBorder := func(v float64) bool { return math.Abs(v-math.Floor(v)-0.5) < slack }
	detour := math.Hypot(b.X-a.X, b.Y-a.Y) + math.Hypot(c.X-b.X, c.Y-b.Y) - math.Hypot(c.X-a.X, c.Y-a.Y)
	return onBorder(b.X) && onBorder(b.Y) && detour < slack*slack
}
