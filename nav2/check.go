package nav2

import (
	"errors"
	"fmt"
	"math"
)

// maxLineKm bounds one straight stretch, whose poses a leg holds in memory.
const maxLineKm = 100

// check returns why the route cannot be written.
func (r Route) check() error {
	if len(r.Points) == 0 {
		return errors.New("the route has no points")
	}
	for i, p := range r.Points {
		if at := r.Frame.ToWorld(p); !finite(at.X) || !finite(at.Y) {
			return fmt.Errorf("point %d of the route is not a finite place", i)
		}
		previous := r.Points[max(i-1, 0)]
		if math.Hypot(p.X-previous.X, p.Y-previous.Y)*r.Frame.CellSize() > 1000*maxLineKm {
			return fmt.Errorf("the route has a straight stretch of over %d km; is the map's resolution in metres?", maxLineKm)
		}
	}
	for i, stop := range r.Stops {
		switch {
		case stop.At < 0 || stop.At >= len(r.Points) || i > 0 && stop.At <= r.Stops[i-1].At:
			return fmt.Errorf("stop %d is at point %d; stops must be at points of the route, in rising order", i, stop.At)
		case stop.Yaw != nil && !finite(*stop.Yaw):
			return fmt.Errorf("the heading of stop %d is not a finite number", i)
		case !finite(stop.Dwell) || stop.Dwell < 0:
			return fmt.Errorf("the dwell of stop %d must be zero or more seconds", i)
		}
	}
	return nil
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
