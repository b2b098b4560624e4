package report

import (
	"io"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/nav2"
)

// A Route is a line to drive, whichever planner made it.
type Route struct {
	Units  grid.Units
	Points []grid.Point // the waypoints, in cell coordinates; none if no route was found
	Stops  []nav2.Stop
	Links  []int     // the places in Points that are reached by a link
	Path   grid.Path // every cell entered; only the form Moves needs it, and it is nil at any angle
}

// RouteAlong returns the route whose waypoints are the ends and corners of
// path, and its stops, whose At are steps of path.
func RouteAlong(path grid.Path, units grid.Units, stops ...nav2.Stop) Route {
	along := nav2.Along(units.World, path, stops...)
	return Route{Units: units, Path: path, Points: along.Points, Stops: along.Stops}
}

// routeOn is [RouteAlong] on any ground. If line is not nil it is the route, and the At of a
// stop is a place in it.
func routeOn(g *grid.Grid, path grid.Path, line grid.Line, units grid.Units, stops []nav2.Stop) Route {
	switch {
	case line != nil:
		path = nil
	case g.Links() == nil:
		return RouteAlong(path, units, stops...)
	default:
		steps := make([]int, len(stops))
		for i, stop := range stops {
			steps[i] = stop.At
		}
		line, stops = g.Line(path, steps), slices.Clone(stops)
		for i := range stops {
			stops[i].At = steps[i]
		}
	}
	along := nav2.Following(units.World, line, stops...)
	return Route{Units: units, Path: path, Points: along.Points, Stops: along.Stops, Links: along.Links}
}

// moves spells the route as letters, which can name neither a link nor an angle.
func (r Route) moves() (string, error) {
	const hint = "--format json and --format waypoints hold such a route"
	switch {
	case r.Path == nil:
		return "", fault.New(hint, "moves cannot spell a line at any angle")
	case r.Links != nil:
		return "", fault.New(hint, "the route takes a link, which moves cannot spell")
	}
	return r.Path.Moves(), nil
}

// in returns the route as it lies in frame.
func (r Route) in(frame grid.Frame) nav2.Route {
	return nav2.Route{Frame: frame, Points: r.Points, Stops: r.Stops, Links: r.Links}
}

// Write writes the route as [CSV], a [Mission], [Waypoints], [FollowPath] or [Moves].
func (r Route) Write(w io.Writer, form Form) error {
	if len(r.Points) == 0 {
		return ErrNoRoute
	}
	s := &stream{w: w}
	switch form {
	case CSV:
		s.raw(routeColumns + "\n")
		r.rows(s, "\n")
	case Mission:
		return r.in(r.Units.World).WriteMission(w)
	case Waypoints:
		return r.in(r.Units.World).WriteWaypoints(w)
	case FollowPath:
		return r.in(r.Units.World).WriteGoal(w)
	case Moves:
		moves, err := r.moves()
		if err != nil {
			return err
		}
		s.raw(moves + "\n")
	default:
		return unsupported(form)
	}
	return s.flush()
}

// pose returns waypoint i in frame, and its heading.
func (r Route) pose(frame grid.Frame, i int) (at grid.Point, yaw float64) {
	p := r.in(frame).Pose(i)
	return grid.Point{X: p.X, Y: p.Y}, p.Yaw
}

// leg returns the length in cells from waypoint i to the next; 0 for the last.
func (r Route) leg(i int) float64 {
	from, to := r.Points[i], r.Points[min(i+1, len(r.Points)-1)]
	return math.Hypot(to.X-from.X, to.Y-from.Y)
}

const routeColumns = "x,y,yaw,distance"

// rows writes the routeColumns of each waypoint, and then ending.
func (r Route) rows(s *stream, ending string) {
	distance := 0.0
	for i := 0; i < len(r.Points) && s.more(); i++ {
		at, yaw := r.pose(r.Units.Places, i)
		s.fill("#,#,", spell.PlaceDecimals, at.X, at.Y)
		s.fill("#,", spell.AngleDecimals, yaw)
		s.fill("#", spell.LengthDecimals, r.Units.FromCells(distance))
		s.raw(ending)
		distance += r.leg(i)
	}
}
