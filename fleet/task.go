package fleet

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/fleet/internal/ways"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/vrp/exact"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A task is a site put to the solver, in integers. Job j is order j of the site.
type task struct {
	*site
	threads int
	places  []grid.Cell // the robots' starts and the end come first
	depots  int         // how many those are
	placeOf map[grid.Cell]int32
	stops   []model.Stop // by target
	ways    *ways.Ways

	problem *model.Problem
	alone   []model.Trip // by job
}

// scale returns the power of ten that gives the capacity twelve or thirteen digits.
func (c Capacity) scale() float64 {
	return math.Pow10(min(12-int(math.Floor(math.Log10(c.Most))), 300))
}

func scaled(load, scale float64) float64 { return math.Round(load * scale) }

// newTask measures the site, and moves to its skips the orders that no trip can serve.
func newTask(ctx context.Context, s *site, threads int) (*task, error) {
	t := &task{site: s, threads: threads, placeOf: map[grid.Cell]int32{}}
	t.skipHeavy()
	t.number()
	var err error
	t.ways, err = ways.New(ctx, s.regions, t.places, threads)
	if err != nil {
		return nil, err
	}
	if err := t.ways.Measure(ctx, ways.Needs{Depots: t.depots, Groups: t.grouped()}); err != nil {
		return nil, err
	}
	t.problem, err = t.model(t.ways)
	if err != nil {
		return nil, err
	}
	t.skipFar(ctx)
	return t, ctx.Err()
}

func (t *task) grouped() bool {
	return slices.ContainsFunc(t.orders, func(order []int) bool { return len(order) > 1 })
}

func (t *task) skipOrder(order []int, reason string, figure float64, capacity int) {
	for _, target := range order {
		skip := t.skip(target, reason)
		skip.Figure, skip.Capacity = figure, capacity
		t.skipped = append(t.skipped, skip)
	}
}

func (t *task) skipHeavy() {
	t.orders = slices.DeleteFunc(t.orders, func(order []int) bool {
		loads := t.loads(order)
		d := t.overloaded(loads)
		if d >= 0 {
			t.skipOrder(order, TooHeavy, loads[d], d)
		}
		return d >= 0
	})
}

func (t *task) place(c grid.Cell) int32 {
	place, known := t.placeOf[c]
	if !known {
		place = int32(len(t.places))
		t.placeOf[c], t.places = place, append(t.places, c)
	}
	return place
}

// number sets the places and the stops.
func (t *task) number() {
	for _, start := range t.Robots {
		t.place(start)
	}
	if t.End != nil {
		t.place(*t.End)
	}
	t.depots = len(t.places)
	priorities := make([]float64, len(t.Targets))
	for i, target := range t.Targets {
		priorities[i] = target.Priority
	}
	slices.Sort(priorities)
	t.stops = make([]model.Stop, len(t.Targets))
	for _, order := range t.orders {
		for _, i := range order {
			rank, _ := slices.BinarySearch(priorities, t.Targets[i].Priority)
			t.stops[i] = model.Stop{Place: t.place(t.cells[i]), Rank: int32(rank)}
		}
	}
}

// model states the problem on the costs of w.
func (t *task) model(w *ways.Ways) (*model.Problem, error) {
	// A limit that is met exactly must not be lost to the rounding of a change of unit.
	limit := func(cells float64) int64 {
		if cells == 0 {
			return model.Never
		}
		return int64(min(cells*w.Unit*(1+1e-12), float64(model.Never)))
	}
	p := &model.Problem{
		Costs: w.Costs, Repeat: t.limited(), Longest: t.Objective() == Longest,
		MaxCost: limit(t.Range), MaxWork: limit(t.Duration * t.Speed), MaxShift: model.Never,
	}
	for _, start := range t.Robots {
		robot := model.Robot{Start: t.placeOf[start], End: model.Anywhere}
		if t.Return {
			robot.End = robot.Start
		} else if t.End != nil {
			robot.End = t.placeOf[*t.End]
		}
		p.Robots = append(p.Robots, robot)
	}
	for _, c := range t.Capacities {
		p.Capacity = append(p.Capacity, int64(scaled(c.Most, c.scale())))
	}
	if t.Count > 0 {
		p.Capacity = append(p.Capacity, int64(min(t.Count, MaxTargets)))
	}
	waiting := 0.0
	for _, order := range t.orders {
		dwell := t.dwell(order) * t.Speed * w.Unit
		waiting += dwell
		job := model.Job{Dwell: int64(dwell * (1 + 1e-15))}
		for d, load := range t.loads(order) {
			job.Load = append(job.Load, int64(scaled(load, t.Capacities[d].scale())))
		}
		if t.Count > 0 {
			job.Load = append(job.Load, 1)
		}
		seen := make(map[model.Stop]bool, len(order))
		for _, i := range order {
			if !seen[t.stops[i]] {
				seen[t.stops[i]], job.Stops = true, append(job.Stops, t.stops[i])
			}
		}
		p.Jobs = append(p.Jobs, job)
	}
	if !(waiting < float64(model.Never/2)) {
		return nil, fault.New("a dwell is in seconds", "the dwell of all targets is too long to count at this speed")
	}
	return p, nil
}

// skipFar finds a trip for each job alone, and leaves out the jobs for which none is in range.
func (t *task) skipFar(ctx context.Context) {
	p, kinds := t.problem, t.problem.Kinds()
	trips := make([]model.Trip, len(p.Jobs))
	find := func(j int, thorough bool) {
		job, best := p.Jobs[j], model.Trip{Cost: model.Never + 1}
		for _, kind := range kinds {
			robot := p.Robots[kind[0]]
			route := exact.AsListed(p, robot, job.Stops)
			if thorough {
				route = exact.Shortest(ctx, p, robot, job.Stops)
			}
			if route.Cost < best.Cost {
				best = model.Trip{Robot: kind[0], Stops: route.Stops, Cost: route.Cost}
			}
		}
		trips[j] = best
	}
	var doubtful []int
	for j, job := range p.Jobs {
		find(j, false)
		if len(job.Stops) > 1 && !p.InRange(trips[j].Cost, job.Dwell) {
			doubtful = append(doubtful, j)
			t.ways.Sharpen(ctx, job.Stops)
		}
	}
	par.For(t.threads, len(doubtful), func(_, i int) { find(doubtful[i], true) })

	jobs, orders := p.Jobs, t.orders
	p.Jobs, t.orders = nil, nil
	for j, trip := range trips {
		cost := float64(trip.Cost) / t.ways.Unit
		switch {
		case trip.Cost >= model.Never:
			t.skipOrder(orders[j], Scattered, 0, 0)
		case trip.Cost > p.MaxCost:
			t.skipOrder(orders[j], TooFar, cost, 0)
		case trip.Cost+jobs[j].Dwell > p.MaxWork:
			t.skipOrder(orders[j], TooLong, cost/t.Speed+t.dwell(orders[j]), 0)
		default:
			trip.Jobs = []int32{int32(len(p.Jobs))}
			p.Jobs, t.orders, t.alone = append(p.Jobs, jobs[j]), append(t.orders, orders[j]), append(t.alone, trip)
		}
	}
}
