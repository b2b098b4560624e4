package tour

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp"
)

// plain reports whether the shortcuts of plain floor hold. A link may lead round a door,
// an arrow may close the way back through it, and a line may pass it off its centre.
func (t *task) plain() bool { return t.Grid.Plain() && !t.Grid.AnyAngle() }

// relax bounds a route whose legs are not exact, by solving the same problem on ground that
// costs no more. It spends up to a third of the time limit.
func (r *run) relax(ctx context.Context) error {
	legs, err := r.legs.Relaxed(ctx)
	if err != nil {
		return err
	}
	relaxed := run{task: r.task, opt: r.opt, began: r.began, tracing: r.tracing, cells: r.cells, legs: legs, boundOnly: true}
	relaxed.opt.Progress, relaxed.opt.Prove = nil, false
	relaxed.opt.TimeLimit /= 3
	solution, err := relaxed.order(ctx)
	r.floor = float64(solution.Bound) / float64(legs.Unit())
	return err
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
