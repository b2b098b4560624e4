// Package floor is the geometry of cleaning: where the body may drive, which
// cells the tool passes over, and what a route costs. Everything is in cells.
package floor

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A Floor is a grid as robots of one kind, from their starts, can use it. It never changes.
type Floor struct {
	*sight.Space // where the robot can get to
	Grid         *grid.Grid
	Width        float64 // of the tool
	InReach      []bool  // by index: floor that the tool can get at
	cols         int
	rows         int
	shaded       []bool // in reach, but perhaps behind a wall from some place near enough
	shadedRow    [][]int32
}

// New surveys g for a tool of that width on robots that stand on starts.
func New(ctx context.Context, g *grid.Grid, width float64, starts ...grid.Cell) (*Floor, error) {
	f := &Floor{Grid: g, Width: width, cols: g.Width(), rows: g.Height(), InReach: g.Reachable(starts[0])}
	for _, start := range starts[1:] {
		if f.InReach[g.Index(start)] {
			continue
		}
		for i, reached := range g.Reachable(start) {
			f.InReach[i] = f.InReach[i] || reached
		}
	}
	f.Space = sight.New(g, f.InReach)
	f.shaded = make([]bool, len(f.InReach))
	disc := f.disc()
	for i := range f.InReach {
		if f.Room(i) != 1 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.lookRound(g.Cell(i), disc)
	}
	for i, shaded := range f.shaded {
		if shaded && f.InReach[i] {
			if f.shadedRow == nil {
				f.shadedRow = make([][]int32, f.rows)
			}
			c := g.Cell(i)
			f.shadedRow[c.Y] = append(f.shadedRow[c.Y], int32(c.X))
		}
	}
	return f, nil
}

// An offset leads from the robot's cell to one that the tool may touch.
type offset struct {
	dx, dy   int
	distance float64
}

// disc lists, nearest first, the cells that the tool gets at from anywhere on one cell.
func (f *Floor) disc() []offset {
	var disc []offset
	r := f.Width / 2
	far := int(r) + 1
	for dy := -far; dy <= far; dy++ {
		for dx := -far; dx <= far; dx++ {
			x, y := math.Abs(float64(dx)), math.Abs(float64(dy))
			if math.Hypot(max(x-0.5+sight.Margin/2, 0), max(y-0.5+sight.Margin/2, 0)) <= r {
				disc = append(disc, offset{dx, dy, math.Hypot(x, y)})
			}
		}
	}
	slices.SortStableFunc(disc, func(a, b offset) int { return cmp.Compare(a.distance, b.distance) })
	return disc
}

// lookRound marks what the tool reaches from the rim cell p, and what is hidden
// from it. Only the rim matters: a line of sight from further in crosses it.
func (f *Floor) lookRound(p grid.Cell, disc []offset) {
	// Further than this behind the nearest wall, a cell is taken to be shaded. That
	// is always safe, and spares a wide tool most lines of sight.
	const tested = 3
	wall := math.Inf(1) // nothing nearer than the nearest wall is hidden
	if f.Grid.HasWalls() {
		wall = 0
	}
	for _, o := range disc {
		c := grid.Cell{X: p.X + o.dx, Y: p.Y + o.dy}
		if !sight.IsFloor(f.Grid, c) {
			wall = min(wall, o.distance)
			continue
		}
		i := f.Grid.Index(c)
		if o.distance > wall && !f.shaded[i] {
			f.shaded[i] = o.distance > wall+tested || !f.Sees(p, c)
		}
		if !f.InReach[i] && o.distance <= f.Width/2+1e-9 {
			f.InReach[i] = !f.shaded[i] || f.Sees(p, c)
		}
	}
}

// Post returns a place where the robot can stand and clean c, which must be in reach.
func (f *Floor) Post(c grid.Cell) grid.Point {
	post, _ := f.PostAmong(c, f.Has)
	return post
}

// PostAmong is [Floor.Post] for a robot that may stand only on the allowed cells.
func (f *Floor) PostAmong(c grid.Cell, allowed func(grid.Cell) bool) (post grid.Point, ok bool) {
	p, ok := f.Grid.Nearest(c, f.Width/2+1e-9, func(p grid.Cell) bool { return allowed(p) && f.Sees(p, c) })
	if !ok || p == c {
		return p.Point(), ok
	}
	// c may be at the very tip of the tool, so lean towards it.
	return f.Snap(sight.Along(p.Point(), c.Point(), 0.25/sight.Distance(p.Point(), c.Point()))), true
}

// Beside yields the index of each cell that shares a side with cell i, and no thin wall.
func (f *Floor) Beside(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		c := grid.Cell{X: i % f.cols, Y: i / f.cols}
		walls := f.Grid.Walls(c)
		onMap := [4]bool{c.X+1 < f.cols, c.Y+1 < f.rows, c.X > 0, c.Y > 0}
		for m, step := range [4]int{1, f.cols, -1, -f.cols} {
			if onMap[m] && !walls.Has(grid.Move(m)) && !yield(i+step) {
				return
			}
		}
	}
}

// IsEdge reports whether cell i lies along a wall or an obstacle: it is among the outermost in reach.
func (f *Floor) IsEdge(i int) bool {
	if !f.InReach[i] || f.Room(i) > 1 {
		return false
	}
	sides := 0
	for n := range f.Beside(i) {
		if f.InReach[n] {
			sides++
		}
	}
	return sides < 4
}

// Coarse reports whether the tool is too narrow to clean two rows at once. Its
// waypoints then keep to the centres of cells.
func (f *Floor) Coarse() bool { return f.Width < 2-1e-6 }

// Snap rounds p to the lattice that waypoints lie on.
func (f *Floor) Snap(p grid.Point) grid.Point {
	parts := 16.0
	if f.Coarse() {
		parts = 1
	}
	return grid.Point{X: math.Floor(p.X*parts+0.5) / parts, Y: math.Floor(p.Y*parts+0.5) / parts}
}
