package cover

import (
	"context"
	"runtime"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/cover/internal/anneal"
	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// defaultEffort is how many moves are tried, with no time limit, for each
// waypoint of the first route.
const defaultEffort = 4_000

// Past this many waypoints the default effort grows no more, so that it ends in minutes.
const effortWaypoints = 5_000

// More threads than this would only wait for each other.
const maxThreads = 16

const progressEvery = 100 * time.Millisecond

// Plan returns a route with no collision that cleans at least p.Coverage of the
// floor in reach, in as little time as it can find. It proves no bound.
//
// If ctx ends once a route is known, Plan returns the best so far and a nil
// error. A start that the robot cannot stand on yields a [*grid.PlaceError], and
// a zone with nothing to clean [ErrEmptyZone] or [ErrOutOfReach].
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	return plan(ctx, p, opt, defaultEffort)
}

func plan(ctx context.Context, p Problem, opt Options, effort int) (Result, error) {
	began := time.Now()
	s, err := survey(ctx, p)
	if err != nil {
		return Result{}, err
	}
	if opt.Threads <= 0 {
		opt.Threads = runtime.GOMAXPROCS(0)
	}
	opt.Threads = min(opt.Threads, maxThreads)
	pl := &planner{site: s, Options: opt, task: s.task(), began: began}
	route, err := pl.draft(ctx)
	if err != nil {
		return Result{}, err
	}
	route = pl.improve(ctx, route, effort)
	return pl.finish(ctx, route), nil
}

// A planner shares out the effort or the time of one call of Plan.
type planner struct {
	*site
	Options
	task     *floor.Task
	began    time.Time
	reported time.Time
}

// timeUsed returns the share of the time limit that has gone, or 0 if there is none.
func (pl *planner) timeUsed() float64 {
	if pl.TimeLimit <= 0 {
		return 0
	}
	return float64(time.Since(pl.began)) / float64(pl.TimeLimit)
}

// draft returns the quickest first route of several layouts.
func (pl *planner) draft(ctx context.Context) ([]grid.Point, error) {
	const timeShare = 0.1
	var best []grid.Point
	for _, layout := range draft.Layouts(pl.task) {
		route, err := draft.Route(ctx, pl.task, layout, pl.Threads)
		if err != nil && best == nil {
			return nil, err
		}
		if err == nil && (best == nil || pl.task.Cost(route) < pl.task.Cost(best)) {
			best = route
		}
		pl.report(pl.timeUsed(), func() []grid.Point { return best })
		if ctx.Err() != nil || pl.timeUsed() > timeShare {
			break
		}
	}
	return best, nil
}

// improve anneals route until the effort or the time is spent.
func (pl *planner) improve(ctx context.Context, route []grid.Point, effort int) []grid.Point {
	from := pl.timeUsed()
	if len(route) == 1 || from >= 1 || ctx.Err() != nil {
		return route
	}
	a := anneal.New(pl.task, route, pl.Seed, pl.Threads)
	effort *= min(len(route), effortWaypoints)
	for moves, done := 0, 0.0; done < 1 && ctx.Err() == nil; {
		moves += a.Round(done)
		done = float64(moves) / float64(effort)
		if pl.TimeLimit > 0 {
			done = (pl.timeUsed() - from) / (1 - from)
		}
		pl.report(from+done*(1-from), a.Best)
	}
	return a.Best()
}

// finish prunes and scores the route. It is short work, and is done even if ctx has ended.
func (pl *planner) finish(ctx context.Context, route []grid.Point) Result {
	if ctx.Err() == nil {
		route = anneal.Prune(pl.task, route, func() bool { return ctx.Err() != nil })
	}
	return pl.result(route)
}

func (pl *planner) result(route []grid.Point) Result {
	r := pl.score(context.Background(), route)
	r.Path = floor.PathOf(route)
	return r
}

func (pl *planner) report(done float64, best func() []grid.Point) {
	if pl.Progress == nil || time.Since(pl.reported) < progressEvery {
		return
	}
	route := best()
	pl.Progress(Progress{
		Seconds: pl.drive(route).Seconds,
		Done:    min(done, 1),
		Result:  func() Result { return pl.result(slices.Clone(route)) },
	})
	pl.reported = time.Now()
}
