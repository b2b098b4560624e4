package nav2

import (
	"io"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// WriteGoal writes the whole route as one goal of nav2_msgs/action/FollowPath,
// for ros2 action send_goal. It has a pose at every waypoint, and at most 0.1 m
// between poses.
func (r Route) WriteGoal(w io.Writer) error {
	if err := r.checkDrivable(); err != nil {
		return err
	}
	p := &printer{w: w}
	write := func(pose Pose, ending string) {
		sin, cos := math.Sincos(pose.Yaw / 2)
		p.fill("{header: {frame_id: map}, pose: {position: {x: #, y: #}, ", 6, pose.X, pose.Y)
		p.fill("orientation: {z: #, w: #}}}", 4, sin, cos)
		p.text(ending)
	}
	p.text("{path: {header: {frame_id: map}, poses: [\n")
	last := len(r.Points) - 1
	for i := 0; i < last && p.more(); i++ {
		write(r.Pose(i), ",\n")
		l := r.line(i, r.goalSpacing())
		for k := 1; k < l.steps && p.more(); k++ {
			write(l.pose(k), ",\n")
		}
	}
	write(r.Pose(last), "\n]}}\n")
	return p.flush()
}

func (r Route) goalSpacing() float64 {
	if !r.Frame.Scaled() {
		return 1
	}
	return 0.1
}

// These are the defaults of Nav2's controller server, in metres.
const (
	goalTolerance = 0.25 // the goal checker is content this near the last pose, whatever is left to drive
	pruneReach    = 1.5  // the path is pruned to the nearest of the poses this far along it
)

// CutShort reports whether Nav2, with its default parameters, would leave out a
// part of the route that [Route.WriteGoal] writes, and returns the first place
// in the frame where it would. That happens where the route doubles back, and
// where it passes its own end. A mission has neither fault.
func (r Route) CutShort() (at grid.Point, cut bool) {
	if r.checkDrivable() != nil {
		return at, false
	}
	total := 0.0
	for i := range len(r.Points) - 1 {
		total += r.line(i, r.goalSpacing()).length
	}
	end := r.Frame.ToWorld(r.Points[len(r.Points)-1])
	var recent []mark
	driven := 0.0
	for i := range len(r.Points) - 1 {
		l := r.line(i, r.goalSpacing())
		for k := 0; k <= l.steps && l.steps > 0; k++ {
			m := l.mark(k, driven)
			for len(recent) > 0 && m.driven-recent[0].driven > pruneReach {
				recent = recent[1:]
			}
			arrived := math.Hypot(m.x-end.X, m.y-end.Y) <= goalTolerance && total-m.driven > 2*goalTolerance
			if arrived || slices.ContainsFunc(recent, func(a mark) bool { return confusable(a, m) }) {
				return grid.Point{X: m.x, Y: m.y}, true
			}
			recent = append(recent, m)
		}
		driven += l.length
	}
	return at, false
}
