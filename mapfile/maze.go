package mapfile

import (
	"fmt"
	"image"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// ThroughGaps returns a maze that has no marks, and exactly two gaps in its outer
// wall, as one that runs from the first gap to the second, in the order of reading.
// Any margin round that wall is forbidden, or the way out would be to walk round
// the maze. One more warning tells of it all. ok is false for any other map.
func (m *Map) ThroughGaps() (maze *Map, ok bool) {
	if m.check() != nil || m.Start != nil || len(m.Exits)+len(m.Targets)+len(m.Shelves) > 0 || m.Format == ROS || m.Format == MovingAI {
		return m, false
	}
	whole := image.Rect(0, 0, m.Grid.Width(), m.Grid.Height())
	gaps, box := m.gaps, whole
	if m.Format != Drawing {
		box = layout.OuterWall(m.Grid, m.Format == Image)
		inBox := func(c grid.Cell) grid.Cell { return grid.Cell{X: c.X + box.Min.X, Y: c.Y + box.Min.Y} }
		if box.Dx() > 2 && box.Dy() > 2 {
			gaps = layout.Gaps(box.Dx(), box.Dy(), func(c grid.Cell, _ grid.Move) bool { return m.Grid.Open(inBox(c)) })
		}
		for i, c := range gaps {
			gaps[i] = inBox(c)
		}
	}
	if len(gaps) != 2 {
		return m, false
	}
	maze = new(*m)
	maze.Start, maze.Exits = new(gaps[0]), []grid.Cell{gaps[1]}
	units := m.units(false)
	warning := fmt.Sprintf("no cell is marked, so the route runs between the two gaps in the outer wall, from %s to %s", units.Place(gaps[0]), units.Place(gaps[1]))
	if box != whole {
		maze.Grid = m.Grid.WithKeepOut(func(c grid.Cell) bool { return !image.Pt(c.X, c.Y).In(box) })
		warning += ", and stays inside that wall"
	}
	maze.Warnings = append(slices.Clip(m.Warnings), warning)
	return maze, true
}
