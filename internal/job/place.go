package job

import (
	"errors"
	"fmt"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// place returns the cell that the value of a flag names, as in "--end" and "3,4".
func (f *Floor) place(flag, text string) (grid.Cell, error) {
	c, err := f.Place(text)
	return c, ofFlag(flag, err)
}

// zone returns the cells that the value of a flag names, as in "--zone" and "0,0,3,4".
func (f *Floor) zone(env Env, flag, text string) (*mapfile.Zone, error) {
	zone, err := f.Zone(text, env.Open)
	if err != nil {
		return nil, ofFlag(flag, err)
	}
	f.warn(env, zone.Warnings)
	return zone, nil
}

// ofFlag puts the flag before an error that begins with the flag's value.
func ofFlag(flag string, err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.File == "" {
		e.Msg = flag + " " + e.Msg
	}
	return err
}

// polyline returns the waypoints of a route. Moves begin at the start.
func (f *Floor) polyline(route *mapfile.Route) ([]grid.Point, error) {
	if len(route.Points) > 0 {
		return route.Points, nil
	}
	start, err := f.Start()
	if err != nil {
		return nil, err
	}
	path, err := f.Path(route, start)
	return report.RouteAlong(path, f.Units).Points, err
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
	c, err := f.place("--"+role, text)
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
	case f.Robot.Radius > 0:
		hint = fmt.Sprintf("a body of radius %s fits nowhere on this map", f.Units.Length(f.Units.ToCells(f.Robot.Radius)))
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
