package report

import (
	"io"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/nav2"
)

// A Route is a line to drive, whichever planner made it.
type Route struct {
	Units  grid.Units
	Points []grid.Point // the waypoints, in cell coordinates; none if no route was found
	Stops  []nav2.Stop
	Path   grid.Path // every cell entered; only the form Moves needs it
}

// RouteAlong returns the route whose waypoints are the ends and corners of
// path, and its stops, whose At are steps of path.
func RouteAlong(path grid.Path, units grid.Units, stops ...nav2.Stop) Route {
	along := nav2.Along(units.World, path, stops...)
	return Route{Units: units, Path: path, Points: along.Points, Stops: along.Stops}
}

// in returns the route as it lies in frame.
func (r Route) in(frame grid.Frame) nav2.Route {
	return nav2.Route{Frame: frame, Points: r.Points, Stops: r.Stops}
}

// Write writes the route as [CSV], [Waypoints], [FollowPath] or [Moves].
func (r Route) Write(w io.Writer, form Form) error {
	if len(r.Points) == 0 {
		return ErrNoRoute
	}
	s := &stream{w: w}
	switch form {
	case CSV:
		r.table(s)
	case Waypoints:
		return r.in(r.Units.World).WriteWaypoints(w)
	case FollowPath:
		return r.in(r.Units.World).WriteGoal(w)
	case Moves:
		s.raw(r.Path.Moves() + "\n")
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

func (r Route) table(s *stream) {
	s.raw("x,y,yaw,distance\n")
	distance := 0.0
	for i := 0; i < len(r.Points) && s.more(); i++ {
		at, yaw := r.pose(r.Units.Places, i)
		s.fill("#,#,", spell.PlaceDecimals, at.X, at.Y)
		s.fill("#,", spell.AngleDecimals, yaw)
		s.fill("#\n", spell.LengthDecimals, r.Units.FromCells(distance))
		distance += r.leg(i)
	}
}
