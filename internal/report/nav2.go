package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/nav2"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

// headingsAt returns those that the targets of a stop ask for, each once.
func (t *Targets) headingsAt(stop tour.Stop) (yaws []float64) {
	for _, target := range stop.Targets {
		if yaw, ok := t.Yaw(target); ok && !slices.Contains(yaws, yaw) {
			yaws = append(yaws, yaw)
		}
	}
	return yaws
}

// spellHeadings spells those of a stop for a table, in radians.
func (t *Targets) spellHeadings(stop tour.Stop) string {
	var yaws []string
	for _, yaw := range t.headingsAt(stop) {
		yaws = append(yaws, spell.Decimal(yaw, 2))
	}
	return strings.Join(yaws, ", ")
}

// pointMarks gives the mark of each stop the first heading that is taken there.
func (t *Tour) pointMarks(marks []render.Mark) {
	facing := map[grid.Point]grid.Point{}
	for _, s := range t.Result.Stops {
		if yaws := t.Targets.headingsAt(s); yaws != nil {
			sin, cos := math.Sincos(yaws[0])
			if t.Units.Places.Scaled() {
				sin = -sin // There, y runs up.
			}
			facing[s.Cell.Point()] = grid.Point{X: cos, Y: sin}
		}
	}
	for i := 0; i < len(marks) && len(facing) > 0; i++ {
		if way, ok := facing[marks[i].At]; ok {
			marks[i].Facing = way
		}
	}
}

// stops returns what the robot does along the route. Where the targets of one stop ask
// for several headings, it stops for each, and those that ask for none go with the first.
func (t *Tour) stops() []nav2.Stop {
	stops, waits := make([]nav2.Stop, 0, len(t.Result.Stops)), t.Times.Waits
	for i, s := range t.Result.Stops {
		at, yaws := s.Step, t.Targets.headingsAt(s)
		if t.Result.Line != nil {
			at = s.Waypoint
		}
		for k := range max(len(yaws), 1) {
			stop, served := nav2.Stop{At: at}, s
			if yaws != nil {
				stop.Yaw = &yaws[k]
			}
			if t.Times.Dwells != nil {
				stop.Dwell = t.Times.Dwells[i]
			}
			if len(yaws) > 1 {
				served.Targets, stop.Dwell = t.facing(s, yaws, k, waits)
			}
			stop.Name = strings.Join(t.Targets.namesAt(served), ", ")
			stops = append(stops, stop)
		}
		waits = waits[min(len(s.Targets), len(waits)):]
	}
	return stops
}

// facing returns the targets of a stop that are served on heading k of yaws, and their
// dwell. waits begins with those of the stop's targets, or is empty.
func (t *Tour) facing(s tour.Stop, yaws []float64, k int, waits []float64) (targets []int, dwell float64) {
	for n, target := range s.Targets {
		if yaw, ok := t.Targets.Yaw(target); ok && yaw != yaws[k] || !ok && k > 0 {
			continue
		}
		targets = append(targets, target)
		if n < len(waits) {
			dwell += waits[n]
		}
	}
	return targets, dwell
}

// routeFor returns the route as one of its forms holds it.
func (t *Tour) routeFor(form Form) Route {
	r := t.route()
	switch {
	case form == Mission && t.Problem.All:
		// With every cell a stop, a leg would be one cell long. The robot halts only where it has something to do.
		r.Stops = slices.DeleteFunc(r.Stops, func(s nav2.Stop) bool { return s.Name == "" && s.Yaw == nil && s.Dwell == 0 })
	case form == Waypoints && t.StopsOnly:
		return r.stopsOnly(t.Units.World)
	case form == JSON && t.StopsOnly && t.Result.Line == nil: // At any angle, JSON has the route nowhere else.
		return r.stopsOnly(t.Units.Places)
	}
	return r
}

func (r Route) stopsOnly(frame grid.Frame) Route {
	only := r.in(frame).StopsOnly()
	return Route{Units: r.Units, Points: only.Points, Stops: only.Stops}
}

// goalWarnings warns of a route that Nav2 would cut short, if it is to be written as one goal.
func goalWarnings(title string, forms []Form, route func() Route) []string {
	if !slices.Contains(forms, FollowPath) {
		return nil
	}
	r := route()
	at, cut := r.in(r.Units.World).CutShort()
	if !cut {
		return nil
	}
	return []string{fmt.Sprintf("%s: Nav2 would cut this goal short at %s,%s, where the route doubles back or passes its own end; "+
		"a mission (--format mission, or -o route.mission) is driven whole", title, spell.Decimal(at.X, 2), spell.Decimal(at.Y, 2))}
}
