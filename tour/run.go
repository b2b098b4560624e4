package tour

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// quickStops is the number of stops up to which the subset table is quicker than
// anything else. Beyond, it is the last resort that makes a proof certain.
const quickStops = 16

// A run is one planning of a task.
type run struct {
	*task
	opt   Options
	began time.Time
	// tracing outlasts the search's context, and ends when nobody waits for a result.
	tracing context.Context

	cells []grid.Cell // the points that a solution orders
	space *dist.Space // of cells, on plain floor
	legs  *dist.Legs  // of cells, on other ground
	// legPoints, if the legs are shared with other runs, gives the number that each cell has there.
	legPoints []int32

	floor  float64       // the bound in cells, where the legs are not exact
	effort float64       // the share of the usual; 0 for all of it
	ending time.Duration // the time that it takes to trace a result, if that has been estimated
}

// solve prepares the points and their distances, and orders them.
func (r *run) solve(ctx context.Context) (tsp.Result, error) {
	r.cells = r.points()
	var err error
	switch {
	case !r.plain():
		r.legs, err = dist.NewLegs(ctx, r.Grid, r.cells, r.opt.Threads)
		if err == nil && !r.legs.Exact() {
			return r.orderAndRelax(ctx)
		}
	case r.between() > quickStops:
		err = r.dropDoors(ctx)
	}
	if err != nil {
		return tsp.Result{}, err
	}
	return r.order(ctx)
}

// order picks the method.
func (r *run) order(ctx context.Context) (tsp.Result, error) {
	if r.between() <= quickStops {
		return r.exact(ctx)
	}
	small := r.between() <= subset.MaxStops
	found, err := r.search(ctx, !small)
	if err == nil && small && found.Bound < found.Length {
		if proved, err := r.exact(ctx); err == nil {
			return proved, nil
		}
	}
	return found, err
}

// between returns the number of cells between the start and the end.
func (r *run) between() int {
	if _, fixed := r.end(); fixed {
		return len(r.cells) - 2
	}
	return len(r.cells) - 1
}

// dropDoors leaves out the cells that every route passes anyway.
func (r *run) dropDoors(ctx context.Context) error {
	doors, err := dist.Unavoidable(ctx, r.Grid, r.cells)
	if err != nil {
		return err
	}
	kept, between := r.cells[:0], r.between()
	for i, c := range r.cells {
		if !doors[i] || i == 0 || i > between {
			kept = append(kept, c)
		}
	}
	r.cells = kept
	return nil
}

func (r *run) exact(ctx context.Context) (tsp.Result, error) {
	table, unit, err := r.table(ctx)
	if err != nil {
		return tsp.Result{}, err
	}
	_, fixed := r.end()
	order, length, err := subset.Solve(ctx, table, len(r.cells), fixed)
	return tsp.Result{Order: order, Length: length * unit, Bound: length * unit}, err
}

// table returns the costs among the points, row by row, and how many of a solution's units each counts.
func (r *run) table(ctx context.Context) (table []int64, unit int64, err error) {
	if r.legs == nil {
		r.space = dist.NewSpace(ctx, r.Grid, r.cells, r.opt.Threads)
		return r.space.Table()
	}
	table, err = r.legs.Table(ctx)
	closeGaps(table, len(r.cells))
	return table, 1, err
}

// route returns the problem as the search sees it.
func (r *run) route(ctx context.Context) *graph.Route {
	_, fixed := r.end()
	if r.legs != nil {
		return r.legs.Route(ctx, fixed, r.stagesOf(r.cells))
	}
	r.space = dist.NewSpace(ctx, r.Grid, r.cells, r.opt.Threads)
	route := &graph.Route{Metric: r.space, FixedEnd: fixed, Scale: dist.Straight}
	if !r.Grid.Diagonals() {
		route.Odd = make([]bool, len(r.cells))
		for i, c := range r.cells {
			route.Odd[i] = (c.X+c.Y)%2 == 1
		}
	}
	return route
}

func (r *run) search(ctx context.Context, mayLast bool) (tsp.Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	route, limit := r.route(ctx), r.opt.TimeLimit
	opt := tsp.Options{Endless: mayLast && (r.opt.Prove || limit > 0), Prove: r.opt.Prove, Gap: r.opt.Gap, Seed: r.opt.Seed, Threads: r.opt.Threads}
	if r.opt.Prove {
		opt.Gap = 0
	}
	r.suitToGround(ctx, &opt)
	var timer *time.Timer
	opt.Report = func(solution tsp.Result, done float64) {
		// The limit cannot cut in before the first route: there would be no answer.
		if limit > 0 && timer == nil {
			// Where tracing alone would overrun it, a little search pays: a shorter route is traced sooner.
			if r.ending == 0 {
				r.ending = r.endingTime(solution.Order)
			}
			timer = time.AfterFunc(max(limit-r.ending-time.Since(r.began), min(r.ending/8, 200*time.Millisecond)), cancel)
		}
		if limit > 0 {
			done = min(float64(time.Since(r.began))/float64(limit), 1)
		} else if opt.Endless {
			done = float64(solution.Bound) / float64(solution.Length)
		}
		if r.opt.Progress != nil {
			length, bound := float64(solution.Length)/float64(r.unit()), r.bound(solution)
			r.opt.Progress(Progress{length, bound, done, func() Result { return r.result(solution) }})
		}
	}
	found, err := tsp.Solve(ctx, route, opt)
	if timer != nil {
		timer.Stop()
	}
	return found, err
}

// endingTime estimates how long it takes to stop the search and turn an order into
// a result, by tracing some of it.
func (r *run) endingTime(order []int32) time.Duration {
	const pieces, share, perPoint = 4, 32, 500 * time.Nanosecond
	size := max(len(order)/pieces/share, 2)
	var took [pieces]time.Duration
	for i := range pieces {
		piece, began := order[i*len(order)/pieces:][:size], time.Now()
		if r.legs == nil {
			r.space.Trace(r.tracing, piece)
		} else {
			_, _ = r.legs.Trace(r.tracing, piece) // only the time matters
		}
		took[i] = time.Since(began)
	}
	// A slow piece has paid for setting up, or holds one of a first route's long jumps.
	slices.Sort(took[:])
	typical := took[1] / time.Duration(size)
	return time.Duration(len(order)) * (typical + perPoint)
}

// traced is [run.result] with an error for a route that could not be traced.
func (r *run) traced(solution tsp.Result) (Result, error) {
	result := r.result(solution)
	if result.Path == nil {
		return result, cmp.Or(r.tracing.Err(), errors.New("the route cannot be traced"))
	}
	return result, nil
}

// result traces a solution. Its length is measured on the path itself, so that
// "optimal" does not rest on the search's own sums.
func (r *run) result(solution tsp.Result) Result {
	if r.legs != nil {
		return r.groundResult(solution)
	}
	path := r.space.Trace(r.tracing, solution.Order)
	if path == nil {
		return Result{} // which nobody is waiting for
	}
	result := Result{Path: path, Stops: r.stops(path), Skipped: r.skipped, Length: path.Length()}
	result.Cost = result.Length
	return result.bounded(r.bound(solution), dist.Cost(path) == solution.Bound)
}
