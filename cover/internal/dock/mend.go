package dock

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// maxTries is how many waypoints near a missed cell are asked for range to spare.
const maxTries = 16

// A mender adds to trips without moving any of their legs, so nothing clean gets dirty again.
type mender struct {
	task    *floor.Task
	docks   []*Dock
	trial   *floor.Trial
	finder  *floor.Finder
	trips   []floor.Trip
	drained []float64 // at most this much of each trip's range is used
	onCell  map[int32][]waypoint
	spurs   map[waypoint][]grid.Point // each leads back to its waypoint
}

type waypoint struct{ trip, index int }

// Mend returns trips that clean enough, and their tally. It adds spurs to the cells that
// they miss, or whole trips where the range allows no spur. docks has one for each robot,
// or is nil if there is no range. The tally shows if some floor was beyond help.
func Mend(ctx context.Context, task *floor.Task, trips []floor.Trip, docks []*Dock) ([]floor.Trip, *floor.Tally) {
	tally := task.TallyOf(ctx, trips...)
	short := func() bool { return tally.Missed > task.Spare && ctx.Err() == nil }
	if !short() {
		return trips, tally
	}
	m := &mender{
		task: task, docks: docks, trial: tally.NewTrial(), finder: task.NewFinder(),
		onCell: map[int32][]waypoint{}, spurs: map[waypoint][]grid.Point{},
	}
	for _, trip := range trips {
		m.add(trip)
	}
	for before := math.MaxInt; short() && tally.Missed < before; {
		before = tally.Missed
		for _, s := range m.spots(ctx, tally) {
			if short() && tally.Misses(s.cell) && !m.addSpur(ctx, s.post) {
				m.addTrip(ctx, s.post)
			}
		}
	}
	return m.finished(), tally
}

// A spot is a missed cell, and a place from which the tool cleans it and gain cells in all.
type spot struct {
	cell grid.Cell
	post grid.Point
	gain int
}

// spots returns places to clean from, the best first.
func (m *mender) spots(ctx context.Context, tally *floor.Tally) (spots []spot) {
	allowed := m.task.Has
	if m.docks != nil {
		allowed = func(c grid.Cell) bool {
			return slices.ContainsFunc(m.docks, func(d *Dock) bool { return d.Serves(c) })
		}
	}
	for _, c := range tally.Seeds() {
		if ctx.Err() != nil {
			return nil
		}
		if post, ok := m.task.PostAmong(c, allowed); ok {
			spots = append(spots, spot{c, post, m.trial.Gain(floor.Leg{A: post, B: post})})
		}
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return b.gain - a.gain })
	return spots
}

func (m *mender) add(trip floor.Trip) {
	for i, p := range trip.Route {
		cell := m.task.IndexOf(p)
		m.onCell[cell] = append(m.onCell[cell], waypoint{len(m.trips), i})
	}
	m.trips = append(m.trips, trip)
	if m.docks != nil {
		m.drained = append(m.drained, m.docks[trip.Robot].ExactCost(trip.Route))
	}
}

// addSpur leads from a waypoint near by to post and back, and reports whether the range allowed that.
func (m *mender) addSpur(ctx context.Context, post grid.Point) (added bool) {
	tries := 0
	m.finder.Search(ctx, post, func(i int32, _ int) bool {
		for _, w := range m.onCell[i] {
			at := m.trips[w.trip].Route[w.index]
			back := slices.Concat([]grid.Point{post}, m.finder.Via(at), []grid.Point{at})
			tries++
			if !m.afford(w.trip, back) {
				continue
			}
			out := slices.Clone(back)
			slices.Reverse(out)
			m.spurs[w] = slices.Concat(m.spurs[w], out, back)
			m.trial.Drive(ctx, back)
			added = true
			return false
		}
		return tries < maxTries
	})
	return added
}

// afford takes from a trip's range what it needs to drive a way there and back, if it has that much left.
func (m *mender) afford(trip int, way []grid.Point) bool {
	if m.docks == nil {
		return true
	}
	d := m.docks[m.trips[trip].Robot]
	drained := m.drained[trip] + 2*d.ExactCost(way) + 3*d.Spin(math.Pi)
	if !d.Allows(drained) {
		return false
	}
	m.drained[trip] = drained
	return true
}

// addTrip sends the robot that is there and back soonest, if any can be.
func (m *mender) addTrip(ctx context.Context, post grid.Point) {
	robot, least := -1, math.Inf(1)
	for i, d := range m.docks {
		if cost := d.Visit(post); cost < least && d.Allows(cost) {
			robot, least = i, cost
		}
	}
	if robot >= 0 {
		route := m.docks[robot].Trip(post)
		m.add(floor.Trip{Robot: robot, Route: route})
		m.trial.Drive(ctx, route)
	}
}

// finished returns the trips with their spurs, robot by robot.
func (m *mender) finished() []floor.Trip {
	for t := range m.trips {
		var route []grid.Point
		for i, p := range m.trips[t].Route {
			route = append(route, p)
			route = append(route, m.spurs[waypoint{t, i}]...)
		}
		m.trips[t].Route = slices.Compact(route)
	}
	slices.SortStableFunc(m.trips, func(a, b floor.Trip) int { return a.Robot - b.Robot })
	return m.trips
}
