package anneal

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// gap stands between two trips in an annealer's route. No leg leads to or from it.
var gap = grid.Point{X: -1e9, Y: -1e9}

// A trip is a stretch of an annealer's route.
type trip struct {
	robot   int
	end     int     // the place of the gap after it, or the length of the route
	drained float64 // how much of the range it uses
}

// A robot is one of a crew.
type robot struct {
	work   float64 // the cost of its trips
	bias   float64 // the sum over time of its lead on the others
	weight float64 // how much its time counts; about 1
}

const (
	evenness  = 0.02 // a robot's weight reacts fully to this share more work than the mean
	biasSpeed = 10   // how fast its bias follows
	maxBias   = 0.7
)

// join makes one route of trips.
func (a *Annealer) join(trips []floor.Trip) {
	for i, t := range trips {
		if i > 0 {
			a.route = append(a.route, gap)
		}
		a.route = append(a.route, t.Route...)
		a.trips = append(a.trips, trip{robot: t.Robot})
		if a.Range != nil {
			a.trips[i].drained = a.Range.ExactCost(t.Route)
		}
		for len(a.robots) <= t.Robot {
			a.robots = append(a.robots, robot{weight: 1})
		}
	}
}

// separate is the inverse of join. It copies the waypoints.
func (a *Annealer) separate(route []grid.Point) []floor.Trip {
	trips := make([]floor.Trip, len(a.trips))
	for i := range trips {
		end := slices.Index(route, gap)
		if end < 0 {
			end = len(route)
		}
		trips[i] = floor.Trip{Robot: a.trips[i].robot, Route: slices.Clone(route[:end])}
		route = route[min(end+1, len(route)):]
	}
	return trips
}

// isWaypoint reports whether place i of the route holds one, and not a gap or nothing.
func (a *Annealer) isWaypoint(i int) bool { return uint(i) < uint(len(a.route)) && a.route[i] != gap }

// surveyTrips finds each trip's end and each robot's work. It returns what it costs
// that the busiest robot works longer than the mean.
func (a *Annealer) surveyTrips() float64 {
	a.trips[len(a.trips)-1].end = len(a.route)
	if len(a.trips) == 1 {
		return 0
	}
	for i := range a.robots {
		a.robots[i].work = 0
	}
	first := 0
	for i := range a.trips {
		t := &a.trips[i]
		if i+1 < len(a.trips) {
			t.end = first + slices.Index(a.route[first:], gap)
		}
		if len(a.robots) > 1 {
			a.robots[t.robot].work += a.task.Cost(a.route[first:t.end])
		}
		first = t.end + 1
	}
	longest := 0.0
	for _, r := range a.robots {
		longest = max(longest, r.work)
	}
	// A little less than the whole lead, so that the others' time still counts.
	return 0.9 * (longest - a.meanWork()) * float64(len(a.robots))
}

func (a *Annealer) meanWork() float64 {
	total := 0.0
	for _, r := range a.robots {
		total += r.work
	}
	return total / float64(len(a.robots))
}

// balance makes time dearer for the robots that have the most work. They then leave
// to the others the cells along their borders, and take more of those that may be missed.
func (a *Annealer) balance(progress float64) {
	mean := a.meanWork()
	if len(a.robots) == 1 || mean == 0 {
		return
	}
	for i := range a.robots {
		r := &a.robots[i]
		lead := min(max((r.work/mean-1)/evenness, -1), 1)
		r.bias = min(max(r.bias+biasSpeed*progress*lead, -maxBias), maxBias)
		r.weight = math.Exp(r.bias + lead/4)
	}
}

// weight returns how much the time that m saves counts.
func (a *Annealer) weight(m *move) float64 {
	return a.robots[a.trips[a.tripOf[m.cuts[0].from]].robot].weight
}

// drain returns exactly how much more of the range a trip uses after m.
// Trips with a range have a fixed end, so m touches no gap.
func (a *Annealer) drain(m *move) float64 {
	if a.Range == nil {
		return 0
	}
	// Each stretch is measured with the legs on either side, which set the turns at its
	// ends. The same legs flank the cuts and the links, so they cancel.
	flanked := func(before int, stretch []grid.Point, after int) float64 {
		var buf [maxCut + 3]grid.Point
		line := buf[:0]
		if a.isWaypoint(before) {
			line = append(line, a.route[before])
		}
		line = append(line, stretch...)
		if a.isWaypoint(after) {
			line = append(line, a.route[after])
		}
		return a.Range.ExactCost(line)
	}
	var buf [5]grid.Point
	extra := 0.0
	for k, c := range m.cuts[:m.parts] {
		l := &m.links[k]
		extra += flanked(l.from.behind(), a.points(l, &buf), l.to.behind())
		extra -= flanked(c.from-1, a.route[c.from:c.to+1], c.to+1)
	}
	return extra
}
