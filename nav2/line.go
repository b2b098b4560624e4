package nav2

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// A line is the straight stretch from one waypoint to the next, in equal steps.
// Controllers steer for a pose a short way ahead, so they need poses all along it.
type line struct {
	from, to grid.Point // in the frame
	yaw      float64
	length   float64
	steps    int // 0 if both ends are the same point
}

// line returns the stretch that leaves waypoint i, in steps of at most spacing metres.
func (r Route) line(i int, spacing float64) line {
	from, to := r.Points[i], r.Points[i+1]
	length := math.Hypot(to.X-from.X, to.Y-from.Y) * r.Frame.CellSize()
	return line{
		from: r.Frame.ToWorld(from), to: r.Frame.ToWorld(to), yaw: r.direction(from, to),
		length: length, steps: int(math.Ceil(length/spacing - 1e-9)),
	}
}

// pose returns where the robot is after k steps.
func (l line) pose(k int) Pose {
	done, all := float64(k), float64(l.steps)
	return Pose{l.from.X + (l.to.X-l.from.X)*done/all, l.from.Y + (l.to.Y-l.from.Y)*done/all, l.yaw}
}

// A mark is a pose with the distance driven to reach it.
type mark struct{ x, y, driven float64 }

// mark returns the mark after k steps, for a robot that had driven so far before the line.
func (l line) mark(k int, driven float64) mark {
	p := l.pose(k)
	return mark{p.X, p.Y, driven + l.length*float64(k)/float64(l.steps)}
}

// clearance is how far apart, in metres, two parts of one path must be for a
// controller to tell them apart. It exceeds Nav2's default goal tolerance of 0.25 m.
const clearance = 0.3

// confusable reports whether a controller could take the later pose b for a,
// because the path has come back to less than half the way driven between them.
func confusable(a, b mark) bool {
	const rounding = 1e-5 // so that the rule still holds of the figures that are written
	need := min((b.driven-a.driven)/2, clearance) + rounding
	dx, dy := b.x-a.x, b.y-a.y
	return dx*dx+dy*dy < need*need && b.driven-a.driven > 4*rounding
}
