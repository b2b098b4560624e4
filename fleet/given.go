package fleet

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// givenCost returns [Result.Given]. A trip takes the next group while that fits, walked as
// listed. Where trips have no limit, each robot takes an equal number of groups.
func (t *task) givenCost(ctx context.Context) float64 {
	p := t.problem
	if !slices.ContainsFunc(t.Targets, func(target Target) bool { return target.Group != "" }) {
		return 0
	}
	share := (len(p.Jobs) + len(p.Robots) - 1) / len(p.Robots)
	fits := func(jobs []int32) bool {
		switch {
		case !p.Repeat:
			return len(jobs) <= share
		case t.Range == 0 && t.Duration == 0:
			return p.Carries(jobs)
		}
		return p.Carries(jobs) && p.InRange(t.asListed(jobs).Cost, p.Dwell(jobs))
	}
	var trips []model.Trip
	for jobs := p.AllJobs(); len(jobs) > 0; {
		count := model.Longest(len(jobs), func(count int) bool { return fits(jobs[:count]) })
		trips, jobs = append(trips, t.asListed(jobs[:count])), jobs[count:]
	}
	if !p.Costs.Exact() {
		par.For(t.threads, len(trips), func(_, i int) {
			trips[i].Cost = model.Never
			if way, err := t.ways.Trace(ctx, t.placesOf(trips[i].Robot, trips[i].Stops)); err == nil {
				trips[i].Cost = way.Units
			}
		})
	}
	total := 0.0
	for _, trip := range trips {
		if trip.Cost >= model.Never {
			return 0
		}
		total += float64(trip.Cost) / t.ways.Unit
	}
	return total
}

// asListed returns the cheapest robot's trip to the targets of some jobs in the order given,
// whatever their priorities.
func (t *task) asListed(jobs []int32) model.Trip {
	trip := model.Trip{Cost: model.Never}
	for _, i := range t.targetsOf(jobs) {
		trip.Stops = append(trip.Stops, model.Stop{Place: t.stops[i].Place})
	}
	for _, kind := range t.problem.Kinds() {
		if cost := t.problem.TripCost(t.problem.Robots[kind[0]], trip.Stops); cost < trip.Cost {
			trip.Robot, trip.Cost = kind[0], cost
		}
	}
	return trip
}
