package tour

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp"
)

// plain reports whether the shortcuts of plain floor hold. A link may lead round a door,
// an arrow may close the way back through it, and a line may pass it off its centre.
func (t *task) plain() bool { return t.Grid.Plain() && !t.Grid.AnyAngle() }

// aside returns a run on the same cells, whose solution is not traced. It has that share of the
// usual effort, and its time is up at that share of the limit.
func (r *run) aside(effort, deadline float64) *run {
	opt := Options{TimeLimit: time.Duration(float64(r.opt.TimeLimit) * deadline), Seed: r.opt.Seed, Threads: r.opt.Threads}
	return &run{task: r.task, opt: opt, began: r.began, tracing: r.tracing, cells: r.cells, effort: effort, ending: max(r.ending, 1)}
}

// orderAndRelax is [run.order] for legs that are not exact. It then finds a bound, by solving
// the same problem on ground that costs no more. If it cannot, the bound stays 0.
func (r *run) orderAndRelax(ctx context.Context) (tsp.Result, error) {
	limit := r.opt.TimeLimit
	r.opt.TimeLimit -= limit / 4
	solution, err := r.order(ctx)
	r.opt.TimeLimit = limit
	if err != nil {
		return solution, err
	}
	if limit > 0 && r.between() > quickStops {
		var cancel func()
		ctx, cancel = context.WithDeadline(ctx, r.began.Add(limit-r.ending))
		defer cancel()
	}
	relaxed := r.aside(0.25, 1)
	relaxed.legs, err = r.legs.Relaxed(ctx)
	if err == nil {
		_, fixed := r.end()
		r.floor = r.legs.Surcharge(ctx, fixed)
		least, _ := relaxed.order(ctx)
		r.floor += float64(least.Bound) / float64(relaxed.unit())
	}
	return solution, nil
}

// manyStops is the number of stops from which kicks do more for a route than breeding.
const manyStops = 1500

// suitToGround adapts the search of a large job to ground that is not plain.
func (r *run) suitToGround(ctx context.Context, opt *tsp.Options) {
	opt.Effort = r.effort
	if r.legs == nil || len(r.cells) < manyStops {
		return
	}
	// A beeline says less of a cost here, so each step of the search takes longer.
	opt.Effort = cmp.Or(r.effort, 1) * 0.6
	if !r.Grid.OneWay() {
		return
	}
	// A one-way search turns no stretch round, and so is slow to find a good shape. Where
	// arrows are few, the best route without them has that shape already.
	opt.Hint = func() []int32 {
		twoWay, t := r.aside(0.25, 0.3), *r.task
		t.Grid, t.stages = r.Grid.TwoWay(), nil
		twoWay.task = &t
		if !t.Grid.Plain() {
			legs, err := dist.NewLegs(ctx, t.Grid, r.cells, r.opt.Threads)
			if err != nil {
				return nil
			}
			twoWay.legs = legs
		}
		solution, _ := twoWay.search(ctx, false)
		return solution.Order
	}
}

// bound returns in cells what a solution proves.
func (r *run) bound(solution tsp.Result) float64 {
	if r.legs != nil && !r.legs.Exact() {
		return r.floor
	}
	return float64(solution.Bound) / float64(r.unit())
}

// unit returns what a solution counts for a cell.
func (r *run) unit() int64 {
	if r.legs != nil {
		return r.legs.Unit()
	}
	return dist.Straight
}

// closeGaps gives each pair with no way a cost above that of any route.
func closeGaps(table []int64, points int) {
	most := int64(0)
	for _, cost := range table {
		if cost != graph.Far {
			most = max(most, cost)
		}
	}
	for i, cost := range table {
		table[i] = min(cost, most*int64(points)+1)
	}
}

// groundResult is [run.result] on any ground.
func (r *run) groundResult(solution tsp.Result) Result {
	order := solution.Order
	if r.legPoints != nil {
		order = make([]int32, len(order))
		for i, point := range solution.Order {
			order[i] = r.legPoints[point]
		}
	}
	route, err := r.legs.Trace(r.tracing, order)
	if err != nil {
		return Result{}
	}
	result := Result{Path: route.Path, Line: route.Line, Skipped: r.skipped, Length: route.Length, Cost: route.Cost}
	if route.Line == nil {
		result.Stops = r.stops(route.Path)
	} else {
		result.Stops = r.stopsOnLine(solution.Order, route.Arrivals)
	}
	if r.legs.Exact() {
		return result.bounded(r.bound(solution), route.Units == solution.Bound)
	}
	return result.bounded(r.floor, route.Cost <= r.floor*(1+tolerance))
}

// tolerance is the share of a cost that may be lost by rounding it to whole units.
const tolerance = 2e-6

// bounded returns r with its Bound and Optimal.
func (r Result) bounded(bound float64, optimal bool) Result {
	r.Bound, r.Optimal = r.Cost, optimal
	if !optimal {
		r.Bound = min(bound, math.Nextafter(r.Cost, 0))
	}
	return r
}

// stopsOnLine is [task.stops] at any angle, where a line serves a cell only by a waypoint
// on its centre.
func (r *run) stopsOnLine(order []int32, arrivals []dist.Arrival) []Stop {
	served := r.served()
	var stops []Stop
	for i, point := range order {
		if targets, ok := served.take(r.cells[point]); ok {
			at := arrivals[i]
			stops = append(stops, Stop{Cell: r.cells[point], Step: at.Step, Waypoint: at.Waypoint, Distance: at.Length, Cost: at.Cost, Targets: targets})
		}
	}
	return slices.Clip(stops)
}
