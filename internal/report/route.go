package report

import (
	"io"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A Route is a line to drive, whichever planner made it.
type Route struct {
	Units  grid.Units
	Points []grid.Point // the waypoints, in cell coordinates; none if no route was found
	Path   grid.Path    // every cell entered; only the form Moves needs it
}

// RouteAlong returns the route whose waypoints are the ends and corners of
// path, and its cells at the given steps, which must be in rising order.
func RouteAlong(path grid.Path, units grid.Units, steps ...int) Route {
	r := Route{Units: units, Path: path, Points: make([]grid.Point, 0, min(len(path), path.Turns()+len(steps)+2))}
	for i, c := range path {
		keep := i == 0 || i == len(path)-1 || path.TurnsAt(i)
		for ; len(steps) > 0 && steps[0] <= i; steps = steps[1:] {
			keep = true
		}
		if keep {
			r.Points = append(r.Points, c.Point())
		}
	}
	return r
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
		r.waypointFile(s)
	case FollowPath:
		r.goal(s)
	case Moves:
		s.raw(r.Path.Moves() + "\n")
	default:
		return unsupported(form)
	}
	return s.flush()
}

// pose returns waypoint i in frame, and the heading on which the robot leaves
// it. The last waypoint keeps the heading of arrival.
func (r Route) pose(frame grid.Frame, i int) (at grid.Point, yaw float64) {
	if leg := min(i, len(r.Points)-2); leg >= 0 {
		from, to := frame.ToWorld(r.Points[leg]), frame.ToWorld(r.Points[leg+1])
		yaw = math.Atan2(to.Y-from.Y, to.X-from.X)
	}
	return frame.ToWorld(r.Points[i]), yaw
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

// waypointFile writes a mapping that Nav2 reads in file order, with w first in
// each quaternion. A YAML encoder would sort waypoint10 before waypoint2.
func (r Route) waypointFile(s *stream) {
	s.raw("waypoints:\n")
	for i := 0; i < len(r.Points) && s.more(); i++ {
		at, yaw := r.pose(r.Units.World, i)
		z, w := math.Sincos(yaw / 2)
		s.fill("  waypoint#:\n    pose: [#, #, 0]\n", spell.PlaceDecimals, float64(i), at.X, at.Y)
		s.fill("    orientation: [#, 0, 0, #]\n", spell.LengthDecimals, w, z)
	}
}

// goal writes the goal of nav2_msgs/action/FollowPath. Controllers steer for a
// pose a short way ahead, so straight legs are filled with poses too.
func (r Route) goal(s *stream) {
	const spacing = 0.1 // metres
	step := 1.0
	if r.Units.World.Scaled() {
		step = spacing / r.Units.World.Resolution
	}
	s.raw("{path: {header: {frame_id: map}, poses: [")
	separator := "\n"
	for i := range r.Points {
		from, yaw := r.pose(r.Units.World, i)
		to := r.Units.World.ToWorld(r.Points[min(i+1, len(r.Points)-1)])
		z, w := math.Sincos(yaw / 2)
		poses := max(math.Ceil(r.leg(i)/step-1e-9), 1)
		for k := 0.0; k < poses && s.more(); k++ {
			s.raw(separator)
			s.fill("{header: {frame_id: map}, pose: {position: {x: #, y: #}, ", spell.LengthDecimals,
				from.X+(to.X-from.X)*k/poses, from.Y+(to.Y-from.Y)*k/poses)
			s.fill("orientation: {z: #, w: #}}}", spell.AngleDecimals, z, w)
			separator = ",\n"
		}
	}
	s.raw("\n]}}\n")
}
