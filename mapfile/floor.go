package mapfile

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A Robot is what moves on a map. The zero value is a point that makes the moves
// usual for the map's format.
type Robot struct {
	Radius   float64 // of its round body, in metres; in cells on a map with no scale
	Moves    int     // 4 or 8; 0 for [Map.Moves]
	AnyAngle bool    // it drives straight lines at any angle, and Moves is 0
	KeepOut  []*Mask // it stays out of the cells that any of these marks

	// Cells makes places and lengths cells, Radius included, even on a map in metres.
	Cells bool
}

// A Floor is a map as one robot sees it, ready to plan on.
type Floor struct {
	Map   *Map
	Robot Robot
	Grid  *grid.Grid // with the robot's moves, body and keep-out zones
	Units grid.Units // between the planners' cells and the map's places and lengths

	// MaskSheet and Encoding are Options.Sheet and Options.Encoding for the files that
	// [Floor.Zone] and [Floor.MaskOrRoute] read.
	MaskSheet, Encoding string
}

// Prepare returns the floor that robot can use. The command plans on just this.
func (m *Map) Prepare(robot Robot) (*Floor, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	moves := cmp.Or(robot.Moves, m.Moves())
	switch {
	case moves != 4 && moves != 8:
		return nil, fault.New("give 4 or 8", "Robot.Moves cannot be %d", robot.Moves)
	case robot.AnyAngle && robot.Moves != 0:
		return nil, fault.New("give one of them", "a robot cannot have both %d moves and lines at any angle", robot.Moves)
	case !(robot.Radius >= 0):
		return nil, fault.New("give 0 or more", "Robot.Radius cannot be %v", robot.Radius)
	}
	f := &Floor{Map: m, Robot: robot, Grid: m.Grid, Units: m.units(robot.Cells)}
	for _, mask := range robot.KeepOut {
		if mask != nil {
			f.Grid = f.Grid.WithKeepOut(mask.Has)
		}
	}
	f.Grid = f.Grid.WithRadius(f.Units.ToCells(robot.Radius))
	if robot.AnyAngle {
		f.Grid = f.Grid.WithAnyAngle()
	} else if moves == 8 {
		f.Grid = f.Grid.WithDiagonals()
	}
	var racks []grid.Cell
	for _, shelf := range m.Shelves {
		racks = append(racks, shelf.Cells...)
	}
	f.Grid = f.Grid.WithRacks(racks)
	return f, nil
}

func (m *Map) units(cells bool) grid.Units {
	world := m.Frame
	if !world.Scaled() && m.Resolution > 0 {
		world = grid.Frame{Resolution: m.Resolution, Rows: m.Grid.Height()}
	}
	if cells {
		return grid.Units{World: world}
	}
	return grid.Units{Places: m.Frame, Scale: m.Resolution, World: world}
}

// CellAt returns the cell that holds the place x, y. It may be off the map.
func (f *Floor) CellAt(x, y float64) grid.Cell { return f.Units.Places.CellAt(grid.Point{X: x, Y: y}) }

// PlaceOf returns the place at the centre of c.
func (f *Floor) PlaceOf(c grid.Cell) grid.Point { return f.Units.Places.ToWorld(c.Point()) }

// Place returns the cell that text names: X,Y; a shelf or a bin, which stands for the
// cell that serves it; or a mark that the map has once, by its symbol or as start,
// target or exit. The cell may be off the map.
func (f *Floor) Place(text string) (grid.Cell, error) {
	fail := func(msg, hint string) (grid.Cell, error) {
		return grid.Cell{}, fault.New(hint, "%s: %s", text, msg)
	}
	p, ok := parsePoint(text)
	shelf, isShelf := f.Map.Shelf(text)
	if !isShelf && !ok {
		shelf, isShelf = f.Map.Bin(text)
	}
	if isShelf {
		if !shelf.Served {
			return fail("this shelf has no aisle beside it", "tilewalk info shows from which cell each shelf is served")
		}
		return shelf.Aisle, nil
	}
	switch marks := f.Map.marked(text); {
	case !ok && len(marks) == 1:
		return marks[0], nil
	case !ok && len(marks) > 1:
		return fail(fmt.Sprintf("the map marks %d such cells", len(marks)), "give one as X,Y: the first two are "+f.Units.Place(marks[0])+" and "+f.Units.Place(marks[1]))
	case !ok && layout.RoleNamed(text) > layout.WallRole:
		return fail("the map marks no such cell", "give X,Y")
	case !ok && len(f.Map.Shelves) > 0:
		return fail("the map has no cell of that name", "give X,Y, or one of the names that tilewalk info lists")
	case !ok:
		return fail("this is not a place", "give X,Y, as in 3,4 or -1.5,0.25")
	case !f.Units.Places.Scaled() && (p.X != math.Trunc(p.X) || p.Y != math.Trunc(p.Y)):
		return fail("a cell has whole numbers", "places here are column,row, counted from 0,0 at the top left")
	}
	return f.CellAt(p.X, p.Y), nil
}

// marked returns the cells that the word start, target or exit stands for, or a symbol of the map.
func (m *Map) marked(word string) []grid.Cell {
	switch role := layout.RoleNamed(word); {
	case role == layout.StartRole && m.Start != nil:
		return []grid.Cell{*m.Start}
	case role == layout.TargetRole:
		return m.Targets
	case role == layout.ExitRole:
		return m.Exits
	case strings.ContainsAny(word, ",;"):
		return nil
	}
	return m.Cells(word)
}

// parsePoint reads "1.5,2", "(1.5, 2)", "1.5 2" or "1,5;2".
func parsePoint(text string) (grid.Point, bool) {
	text = strings.Trim(text, "()[] ")
	for _, separator := range []string{";", ", ", " ", ","} {
		if parts := strings.Split(text, separator); len(parts) == 2 {
			x, okX := spell.ParseNumber(parts[0])
			y, okY := spell.ParseNumber(parts[1])
			if okX && okY {
				return grid.Point{X: x, Y: y}, true
			}
		}
	}
	return grid.Point{}, false
}
