package nav2

import (
	"io"
	"math"
)

// WriteWaypoints writes the YAML file that the Nav2 panel of RViz loads: a pose
// for each waypoint, with w first in each quaternion.
func (r Route) WriteWaypoints(w io.Writer) error {
	if err := r.check(); err != nil {
		return err
	}
	// Nav2 reads the mapping in file order. A YAML encoder would sort waypoint10 before waypoint2.
	p := &printer{w: w}
	p.text("waypoints:\n")
	for i := 0; i < len(r.Points) && p.more(); i++ {
		pose := r.Pose(i)
		sin, cos := math.Sincos(pose.Yaw / 2)
		p.fill("  waypoint#:\n    pose: [#, #, 0]\n", 9, float64(i), pose.X, pose.Y)
		p.fill("    orientation: [#, 0, 0, #]\n", 6, cos, sin)
	}
	return p.flush()
}
