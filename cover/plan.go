package cover

import (
	"context"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/cover/internal/dock"
	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
)

// defaultEffort is how many moves are tried, with no time limit, for each
// waypoint of the first route. Planning time is in proportion to it.
const defaultEffort = 8_000

// Past this many waypoints the default effort grows no more, so that it ends in minutes.
const effortWaypoints = 4_000

// More threads than this would only wait for each other.
const maxThreads = 16

const progressEvery = 100 * time.Millisecond

// Plan returns a route with no collision that cleans at least p.Coverage of the
// floor in reach, in as little time as it can find. With a crew, that is the time
// of the busiest robot. [Result.Bound] is true, but seldom close.
//
// Plan returns within 100 ms of the end of ctx, with the best route so far and a nil
// error if it has one. A route on millions of cells takes longer than that to score,
// so such routes are scored now and then as they improve, and the latest of those is
// returned; see also [Options.Patient].
//
// A start or an end that the robot cannot use yields a [*grid.PlaceError], a zone with
// nothing to clean [ErrEmptyZone] or [ErrOutOfReach], and too short a range a [*RangeError].
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	opt.Threads = min(par.Threads(opt.Threads), maxThreads)
	return plan(ctx, p, opt, defaultEffort)
}

func plan(ctx context.Context, p Problem, opt Options, effort int) (Result, error) {
	began := time.Now()
	return onSite(ctx, p, opt.Patient, func(ctx context.Context, s *site) (Result, error) {
		pl := &planner{site: s, Options: opt}
		if err := pl.muster(ctx); err != nil {
			return Result{}, err
		}
		return pl.plan(ctx, began, effort)
	})
}

// A planner shares out the effort or the time of one call of Plan.
type planner struct {
	*site
	Options
	task   *floor.Task // for the tool less its overlap, and the floor within range
	truth  *floor.Task // for the true tool, and all the floor
	robots []robot
	limit  *motion.Range // nil if there is no range
	docks  []*dock.Dock  // one for each robot, if there is a range

	// polishLater says that the trips will be annealed together, once a route has been
	// cut into trips or a floor into territories.
	polishLater bool

	budget   budget
	moves    int
	first    []floor.Trip // the first plan, finished
	best     []floor.Trip // the best plan so far, which may still have to be finished
	reportAt time.Time
}

func (pl *planner) plan(ctx context.Context, began time.Time, effort int) (Result, error) {
	pl.budget = budget{moves: &pl.moves, timed: pl.TimeLimit > 0, began: began}
	// Annealing the trips together would mix up the order of rooms, or of edges and lanes.
	pl.polishLater = (pl.hasRange() || len(pl.Crew) > 0) && !pl.Rooms && !pl.Edges
	improve, err := pl.draft(ctx)
	if err != nil {
		return Result{}, err
	}
	pl.first, err = pl.finish(ctx, pl.best)
	if err != nil {
		return Result{}, err
	}
	waypoints := floor.Waypoints(pl.best)
	pl.budget.effort = effort * min(waypoints, effortWaypoints)
	// Pruning and scoring at the end take a fraction of what the first route did.
	pl.budget.time = pl.TimeLimit - min(time.Since(began)/4, pl.TimeLimit/4)
	pl.report(pl.best)

	switch {
	case waypoints == len(pl.best): // There is nowhere to go.
	case pl.polishLater:
		improve(pl.budget.first(heatsUntil))
		pl.polish(ctx)
	default:
		improve(pl.budget)
	}
	return pl.result(pl.caller.Waiting, pl.best), nil
}

// draft sets pl.best to a first plan, made in a hurry, with one trip for each robot
// whatever the range. It returns what improves that plan within a budget.
func (pl *planner) draft(ctx context.Context) (improve func(budget), err error) {
	elsewhere := func(r robot) bool { return r.floor != pl.robots[0].floor }
	if pl.Rooms || pl.Edges || slices.ContainsFunc(pl.robots, elsewhere) {
		return pl.draftInParts(ctx)
	}
	task := pl.taskOf(0)
	drafter := draft.New(task, pl.Threads)
	var drafts source = solo{drafter}
	if len(pl.Crew) > 0 {
		drafts = &dealer{planner: pl, drafter: drafter}
	}
	pl.best, err = drafts.draft(ctx, 0)
	return func(b budget) {
		s := pl.newSearch(task, b, pl.best...)
		s.whole = true
		s.race(ctx, drafts)
		pl.best = s.pruned(ctx)
	}, err
}

// polish cuts the best plan into trips, and anneals them together.
func (pl *planner) polish(ctx context.Context) {
	trips, tally := dock.Mend(ctx, pl.task, pl.split(ctx, pl.best), pl.docks)
	if ctx.Err() != nil || tally.Missed > pl.task.Spare {
		return
	}
	s := pl.newSearch(pl.task, pl.budget, trips...)
	s.whole, s.options.Range = true, pl.limit
	s.annealLast(ctx, pl.moves)
	pl.best = s.pruned(ctx)
}

// finish makes a plan meet the problem in full: within the range, and at the true width of the tool.
func (pl *planner) finish(ctx context.Context, trips []floor.Trip) ([]floor.Trip, error) {
	if !pl.hasRange() && pl.Overlap == 0 && !pl.Rooms && !pl.Edges && len(pl.Crew) == 0 {
		return trips, nil
	}
	trips, tally := dock.Mend(ctx, pl.truth, pl.split(ctx, trips), pl.docks)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case tally.Missed > pl.truth.Spare:
		return nil, pl.tooFar(ctx, pl.truth, tally.Misses)
	}
	return withoutIdle(trips), nil
}

// withoutIdle drops each trip that goes nowhere, unless it is the only one from its
// start: the tool cleans there too.
func withoutIdle(trips []floor.Trip) []floor.Trip {
	idle := func(t floor.Trip) bool {
		return !slices.ContainsFunc(t.Route, func(p grid.Point) bool { return p != t.Route[0] })
	}
	served := map[grid.Point]bool{}
	for _, t := range trips {
		served[t.Route[0]] = served[t.Route[0]] || !idle(t)
	}
	var kept []floor.Trip
	for _, t := range trips {
		if !idle(t) || !served[t.Route[0]] {
			kept = append(kept, t)
			served[t.Route[0]] = true
		}
	}
	return kept
}

// report shows a plan as the best so far.
func (pl *planner) report(trips []floor.Trip) {
	began := time.Now()
	pl.caller.Checkpoint(func() Result { return pl.result(pl.caller.Waiting, trips) })
	if pl.Progress != nil {
		now := Progress{
			Seconds: pl.drive(pl.split(pl.caller.Waiting, trips)).Longest,
			Done:    min(pl.budget.used(), 1),
			Result:  func() Result { return pl.result(context.Background(), trips) }, // It may be kept for later.
		}
		pl.caller.Do(func() { pl.Progress(now) })
	}
	pl.reportAt = time.Now().Add(max(progressEvery, min(time.Since(began), time.Second)))
}

// result finishes and scores a plan. It is of no use if wanted ends first.
func (pl *planner) result(wanted context.Context, plan []floor.Trip) Result {
	finished, err := pl.finish(wanted, plan)
	if err != nil {
		finished = pl.first
	}
	trips := slices.Clone(finished)
	for i := range trips {
		trips[i].Route = slices.Clone(trips[i].Route) // The caller may change it.
	}
	r := pl.score(wanted, trips)
	if len(trips) == 1 {
		r.Path = r.Trips[0].Path()
	}
	return r
}
