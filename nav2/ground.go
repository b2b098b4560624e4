package nav2

import (
	"errors"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// ErrLink is the error for a mission or a goal along a route that takes a link.
var ErrLink = errors.New("the route takes a link, which a controller cannot follow: it would drive straight from one end to the other")

// Following is [Along] for a line at any angle, or for what [grid.Grid.Line] makes of a
// path with links. Here the At of a stop is a place in line.
func Following(frame grid.Frame, line grid.Line, stops ...Stop) Route {
	r := Route{Frame: frame, Stops: slices.Clone(stops)}
	next := 0
	for i, w := range line {
		if w.Linked {
			r.Links = append(r.Links, len(r.Points))
		}
		r.Points = append(r.Points, w.Point)
		for first := next; next < len(stops) && stops[next].At <= i; next++ {
			if next > first {
				r.Points = append(r.Points, w.Point)
			}
			r.Stops[next].At = len(r.Points) - 1
		}
	}
	r.Stops = r.Stops[:next]
	return r
}

// checkDrivable is [Route.check] for a route that is to be followed exactly.
func (r Route) checkDrivable() error {
	if len(r.Links) > 0 {
		return ErrLink
	}
	return r.check()
}
