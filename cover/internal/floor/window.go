package floor

import (
	"context"
	"image"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// Confined returns g as plain floor, on which the robot may stand only where allowed says.
func Confined(g *grid.Grid, allowed func(grid.Cell) bool) *grid.Grid {
	return excerpt(g, image.Rect(0, 0, g.Width(), g.Height()), allowed)
}

// excerpt copies the cells and thin walls of g that lie in box, which is not empty.
func excerpt(g *grid.Grid, box image.Rectangle, allowed func(grid.Cell) bool) *grid.Grid {
	kinds := make([]grid.Kind, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			c := grid.Cell{X: x, Y: y}
			kind := g.Kind(c)
			if kind == grid.Free && !allowed(c) {
				kind = grid.Margin
			}
			kinds = append(kinds, kind)
		}
	}
	part, _ := grid.New(box.Dx(), box.Dy(), kinds) // It is no larger than g.
	if !g.HasWalls() {
		return part
	}
	return part.WithWalls(func(c grid.Cell, m grid.Move) bool {
		return g.Walls(grid.Cell{X: c.X + box.Min.X, Y: c.Y + box.Min.Y}).Has(m)
	})
}

// A Window is a task on a rectangle cut out of a larger floor. Planning takes time in
// proportion to a task's map, which would be too long for each of many small rooms.
type Window struct {
	Task
	corner grid.Cell // of the rectangle on the larger floor
}

// Window returns the task of cleaning just the dirty cells, in a rectangle that
// leaves a way to each of them and to the end.
func (t *Task) Window(ctx context.Context, dirty []grid.Cell) (*Window, error) {
	start, end := sight.CellOf(t.Start), sight.CellOf(t.Start)
	if t.HasEnd {
		end = sight.CellOf(t.End)
	}
	square := func(c grid.Cell) image.Rectangle { return image.Rect(c.X, c.Y, c.X+1, c.Y+1) }
	box := square(start).Union(square(end))
	for _, c := range dirty {
		box = box.Union(square(c))
	}
	whole := image.Rect(0, 0, t.cols, t.rows)
	w := &Window{Task: *t}
	for pad := int(2*t.Width) + 2; ; pad *= 4 {
		view := box.Inset(-pad).Intersect(whole)
		if 2*view.Dx()*view.Dy() > t.cols*t.rows {
			w.Floor, w.corner = t.Floor, grid.Cell{}
			break
		}
		w.corner = grid.Cell(view.Min)
		var err error
		w.Floor, err = New(ctx, excerpt(t.Grid, view, t.Has), t.Width, w.inside(start))
		if err != nil {
			return nil, err
		}
		cutOff := func(c grid.Cell) bool { return !w.InReach[w.Grid.Index(w.inside(c))] }
		if w.Has(w.inside(end)) && !slices.ContainsFunc(dirty, cutOff) {
			break
		}
	}
	shift := w.inside(grid.Cell{}).Point()
	w.Start, w.End = moved(t.Start, shift), moved(t.End, shift)
	w.Dirty = make([]bool, len(w.InReach))
	for _, c := range dirty {
		w.Dirty[w.Grid.Index(w.inside(c))] = true
	}
	return w, nil
}

func (w *Window) inside(c grid.Cell) grid.Cell {
	return grid.Cell{X: c.X - w.corner.X, Y: c.Y - w.corner.Y}
}

// Outside returns a route of the window as it lies on the larger floor.
func (w *Window) Outside(route []grid.Point) []grid.Point {
	outside := make([]grid.Point, len(route))
	for i, p := range route {
		outside[i] = moved(p, w.corner.Point())
	}
	return outside
}

func moved(p, by grid.Point) grid.Point { return grid.Point{X: p.X + by.X, Y: p.Y + by.Y} }
