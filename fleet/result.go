package fleet

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/vrp"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
	"github.com/tilewalk/tilewalk/tour"
)

// result traces a plan. It is scored again on the paths themselves, so that neither
// "legal" nor "optimal" rests on the search's own sums.
func (r *run) result(ctx context.Context, found vrp.Result) (Result, error) {
	plan := slices.Clone(found.Plan)
	// A robot's trips come in the order of the list, so that its first lines are served first.
	slices.SortFunc(plan, func(a, b model.Trip) int {
		return cmp.Or(cmp.Compare(a.Robot, b.Robot), cmp.Compare(slices.Min(a.Jobs), slices.Min(b.Jobs)))
	})
	trips, errs := make([]Trip, len(plan)), make([]error, len(plan))
	par.For(r.threads, len(plan), func(_, i int) { trips[i], plan[i].Cost, errs[i] = r.trace(ctx, plan[i]) })
	if err := cmp.Or(errs...); err != nil {
		return Result{}, err
	}
	score := r.problem.Score(plan)
	if score == model.Worst {
		return Result{}, errors.New("fleet: the plan breaks a limit, which is a fault of the planner")
	}
	result := Result{Trips: trips, Skipped: r.skipped, Totals: r.totals(trips), Given: r.given}
	value, bound := result.Value(), r.bound(found)
	result.Optimal = score.Value == found.Bound
	if r.relaxed != nil {
		result.Optimal = value <= bound*(1+tolerance)
	}
	result.Bound = value
	if !result.Optimal {
		result.Bound = min(bound, math.Nextafter(value, 0))
	}
	return result, nil
}

// tolerance is the share of a cost that may be lost by rounding it to whole units.
const tolerance = 2e-6

// placesOf returns the places of a trip, from its start to its end.
func (t *task) placesOf(robot int32, stops []model.Stop) []int32 {
	r := t.problem.Robots[robot]
	places := []int32{r.Start}
	for _, s := range stops {
		places = append(places, s.Place)
	}
	if r.End != model.Anywhere {
		places = append(places, r.End)
	}
	return places
}

// targetsOf returns those of some jobs, in the order given.
func (t *task) targetsOf(jobs []int32) []int {
	var targets []int
	for _, j := range jobs {
		targets = append(targets, t.orders[j]...)
	}
	slices.Sort(targets)
	return targets
}

// trace returns a trip, and its cost as the solver counts.
func (t *task) trace(ctx context.Context, trip model.Trip) (Trip, int64, error) {
	targets := t.targetsOf(trip.Jobs)
	waiting := make(map[model.Stop][]int, len(trip.Stops))
	for _, i := range targets {
		waiting[t.stops[i]] = append(waiting[t.stops[i]], i)
	}
	// Targets that share a stop are all served on the first visit, which makes no trip dearer.
	var stops []model.Stop
	var served [][]int
	for _, s := range trip.Stops {
		if here := waiting[s]; here != nil {
			stops, served = append(stops, s), append(served, here)
			delete(waiting, s)
		}
	}
	way, err := t.ways.Trace(ctx, t.placesOf(trip.Robot, stops))
	if err != nil {
		return Trip{}, 0, err
	}
	if len(waiting) > 0 {
		return Trip{}, 0, errors.New("fleet: a trip leaves out a target, which is a fault of the planner")
	}
	route := tour.Result{Path: way.Path, Line: way.Line, Length: way.Length, Cost: way.Cost}
	for i, s := range stops {
		route.Stops = append(route.Stops, tour.Stop{Cell: t.places[s.Place], Targets: served[i]})
		arrive(&route.Stops[i], way.Arrivals[i+1])
	}
	return t.newTrip(int(trip.Robot), route), way.Units, nil
}

func arrive(stop *tour.Stop, at dist.Arrival) {
	stop.Step, stop.Waypoint, stop.Distance, stop.Cost = at.Step, at.Waypoint, at.Length, at.Cost
}

// newTrip sums up a route whose stops list targets of the site. It takes from the stops
// those that only All asks for.
func (s *site) newTrip(robot int, route tour.Result) Trip {
	var targets []int
	for _, stop := range route.Stops {
		targets = append(targets, stop.Targets...)
	}
	slices.Sort(targets)
	trip := Trip{Robot: robot, Route: route, Loads: s.loads(targets)}
	trip.Timetable = Time(route, s.Speed, func(target int) float64 { return s.Targets[target].Dwell })
	trip.Count, trip.Groups = s.count(targets)
	for i := range route.Stops {
		stop := &route.Stops[i]
		stop.Targets = slices.DeleteFunc(stop.Targets, func(target int) bool { return target >= s.listed })
	}
	return trip
}

func (s *Sums) add(t Trip) {
	s.Trips++
	s.Length += t.Route.Length
	s.Cost += t.Route.Cost
	s.Seconds += t.Seconds
}

func (p Problem) totals(trips []Trip) Totals {
	totals := Totals{Shifts: make([]Sums, len(p.Robots)), Minimized: p.Objective()}
	for _, t := range trips {
		totals.add(t)
		totals.Shifts[t.Robot].add(t)
	}
	for _, shift := range totals.Shifts {
		work := shift.Cost
		if p.Speed > 0 {
			work = shift.Seconds
		}
		totals.Longest = max(totals.Longest, work)
	}
	return totals
}

// Tour returns a plan of one trip, such as one robot makes to targets with priorities, as a
// tour with its bound. It has no path unless there is just one trip.
func (r Result) Tour() tour.Result {
	var t tour.Result
	if len(r.Trips) == 1 {
		t = r.Trips[0].Route
		t.Optimal = r.Optimal
		if r.Minimized == Total {
			t.Bound = r.Bound
		}
	}
	for _, s := range r.Skipped {
		t.Skipped = append(t.Skipped, s.Skip)
	}
	return t
}
