package job

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// Place returns the cell that text names: X,Y in the user's coordinates, or a
// shelf, which stands for the cell that serves it. The cell may be off the map.
// flag is the option that gave the text, as in "--end".
func (f *Floor) Place(flag, text string) (grid.Cell, error) {
	fail := func(msg, hint string) (grid.Cell, error) {
		return grid.Cell{}, &fault.Error{Msg: fmt.Sprintf("%s %s: %s", flag, text, msg), Hint: hint}
	}
	if shelf, ok := f.Map.Shelf(text); ok {
		if !shelf.Served {
			return fail("this shelf has no aisle beside it", "tilewalk info shows from which cell each shelf is served")
		}
		return shelf.Aisle, nil
	}
	p, ok := parsePoint(text)
	switch {
	case !ok && len(f.Map.Shelves) > 0:
		return fail("the map has no cell of that name", "give X,Y, or one of the names that tilewalk info lists")
	case !ok:
		return fail("this is not a place", "give X,Y, as in 3,4 or -1.5,0.25")
	case !f.Units.Places.Scaled() && (p.X != math.Trunc(p.X) || p.Y != math.Trunc(p.Y)):
		return fail("a cell has whole numbers", "places here are column,row, counted from 0,0 at the top left")
	}
	return f.Units.Places.CellAt(p), nil
}

// parsePoint reads "1.5,2", "(1.5, 2)", "1.5 2" or "1,5;2".
func parsePoint(text string) (grid.Point, bool) {
	text = strings.Trim(text, "()[] ")
	for _, separator := range []string{";", ", ", " ", ","} {
		if parts := strings.Split(text, separator); len(parts) == 2 {
			x, okX := parseNumber(parts[0])
			y, okY := parseNumber(parts[1])
			if okX && okY {
				return grid.Point{X: x, Y: y}, true
			}
		}
	}
	return grid.Point{}, false
}

// HasStart reports whether --start or the map gives a start.
func (f *Floor) HasStart() bool { return f.options.Start != "" || f.Map.Start != nil }

// Start returns the cell of --start, or else the map's mark. The robot can
// stand on it.
func (f *Floor) Start() (grid.Cell, error) {
	switch {
	case f.options.Start != "":
		return f.Stand("start", f.options.Start)
	case f.Map.Start != nil:
		return *f.Map.Start, f.explain(f.Grid.CheckPlace("start", *f.Map.Start))
	}
	return grid.Cell{}, f.fault("the map marks no start", "give one with --start X,Y; "+f.extent())
}

// Stand is [Floor.Place] for a cell that the robot must be able to stand on.
// role is "start", "end" or "exit", and also names the option.
func (f *Floor) Stand(role, text string) (grid.Cell, error) {
	c, err := f.Place("--"+role, text)
	if err != nil {
		return c, err
	}
	if e, ok := errors.AsType[*grid.PlaceError](f.Grid.CheckPlace(role, c)); ok {
		return c, f.placeFault(e, text)
	}
	return c, nil
}

// explain words a planner's [*grid.PlaceError] in the user's coordinates. Any
// other error, and nil, come back as they are.
func (f *Floor) explain(err error) error {
	if e, ok := errors.AsType[*grid.PlaceError](err); ok {
		return f.placeFault(e, f.Units.Place(e.Cell))
	}
	return err
}

func (f *Floor) placeFault(e *grid.PlaceError, place string) error {
	var hint string
	switch {
	case e.Nearest != nil:
		hint = fmt.Sprintf("the nearest place that would do is --%s %s", e.Role, f.Units.Place(*e.Nearest))
	case f.Radius > 0:
		hint = fmt.Sprintf("a body of radius %s fits nowhere on this map", f.Units.Length(f.Radius))
	default:
		hint = "this map has no floor at all; tilewalk info shows how it was read"
	}
	if !f.Grid.Contains(e.Cell) {
		hint += "; " + f.extent()
	}
	return f.fault(fmt.Sprintf("the %s %s is %s", e.Role, place, e.Reason), hint)
}

// extent says which places are on the map.
func (f *Floor) extent() string { return "places are " + f.Units.Extent(f.Grid) }
