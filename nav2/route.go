// Package nav2 writes routes in the forms that the navigation stack of ROS 2 takes.
//
// Make a [Route], with [Along] if it is a path of cells, and then choose:
//
//   - [Route.WriteMission] to have a controller follow exactly this line, leg by leg;
//   - [Route.WriteWaypoints] to let Nav2 plan its own way between the waypoints;
//   - [Route.WriteGoal] for one FollowPath goal, unless the route is [Route.CutShort].
package nav2

import (
	"cmp"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// A Route is a line to drive, whichever planner made it.
type Route struct {
	// Frame places the map in ROS's frame "map". With the zero Frame, a cell
	// counts as a metre and y runs down.
	Frame  grid.Frame
	Points []grid.Point // the waypoints, in cell coordinates, joined by straight lines
	Stops  []Stop       // in rising order of At, at most one for each point
	Links  []int        // the places in Points that are reached by a link, in rising order
}

// A Stop is a waypoint at which the robot has something to do.
type Stop struct {
	At    int // its place in [Route.Points]
	Name  string
	Yaw   *float64 // the heading to take, in radians from the x axis; nil if any will do
	Dwell float64  // seconds to wait
}

// A Pose is a place in a route's frame, and a heading in radians from the x axis.
type Pose struct{ X, Y, Yaw float64 }

// Along returns the route whose waypoints are the ends, corners and stops of
// path. Here the At of a stop is a step of path. Stops must be in order; those
// that share a step each get a waypoint of their own.
func Along(frame grid.Frame, path grid.Path, stops ...Stop) Route {
	r := Route{Frame: frame, Stops: slices.Clone(stops)}
	r.Points = make([]grid.Point, 0, min(len(path), path.Turns()+len(stops)+2))
	next := 0
	for step, c := range path {
		before := len(r.Points)
		for ; next < len(stops) && stops[next].At <= step; next++ {
			r.Stops[next].At = len(r.Points)
			r.Points = append(r.Points, c.Point())
		}
		corner := step == 0 || step == len(path)-1 || path.TurnsAt(step)
		if corner && len(r.Points) == before {
			r.Points = append(r.Points, c.Point())
		}
	}
	r.Stops = r.Stops[:next]
	return r
}

// StopsOnly returns the poses of r's stops without the corners between them.
// That is for [Route.WriteWaypoints] alone: straight lines between stops may cross walls.
func (r Route) StopsOnly() Route {
	only := Route{Frame: r.Frame, Points: make([]grid.Point, len(r.Stops)), Stops: make([]Stop, len(r.Stops))}
	for i, stop := range r.Stops {
		only.Points[i] = r.Points[stop.At]
		stop.Yaw = new(r.Pose(stop.At).Yaw)
		stop.At = i
		only.Stops[i] = stop
	}
	return only
}

// Pose returns waypoint i in the frame. Its heading is that of its stop, if that
// has one, or else the one on which the robot leaves. The last waypoint keeps the
// heading of arrival.
func (r Route) Pose(i int) Pose {
	at := r.Frame.ToWorld(r.Points[i])
	if stop := r.stopAt(i); stop != nil && stop.Yaw != nil {
		return Pose{at.X, at.Y, *stop.Yaw}
	}
	return Pose{at.X, at.Y, r.heading(i)}
}

func (r Route) stopAt(i int) *Stop {
	k, found := slices.BinarySearchFunc(r.Stops, i, func(s Stop, i int) int { return cmp.Compare(s.At, i) })
	if !found {
		return nil
	}
	return &r.Stops[k]
}

// heading returns the direction of travel at waypoint i.
func (r Route) heading(i int) float64 {
	for _, next := range r.Points[i+1:] {
		if next != r.Points[i] {
			return r.direction(r.Points[i], next)
		}
	}
	for _, previous := range slices.Backward(r.Points[:i]) {
		if previous != r.Points[i] {
			return r.direction(previous, r.Points[i])
		}
	}
	return 0
}

func (r Route) direction(from, to grid.Point) float64 {
	from, to = r.Frame.ToWorld(from), r.Frame.ToWorld(to)
	return math.Atan2(to.Y-from.Y, to.X-from.X)
}
