package cover

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/cover/internal/anneal"
	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// defaultEffort is how many moves are tried, with no time limit, for each
// waypoint of the first route. Planning time is in proportion to it.
const defaultEffort = 8_000

// Past this many waypoints the default effort grows no more, so that it ends in minutes.
const effortWaypoints = 4_000

// Annealing polishes a route but seldom changes its plan, so several drafts
// race: each gets a short heat, the best few a longer one, the winner the rest.
const (
	heatMoves  = 200  // for each waypoint
	heatsUntil = 0.35 // this share of the effort or the time
	finalists  = 3
	finalShare = 0.07 // for each of them
	maxDrafts  = 200
)

// More threads than this would only wait for each other.
const maxThreads = 16

const progressEvery = 100 * time.Millisecond

// Plan returns a route with no collision that cleans at least p.Coverage of the
// floor in reach, in as little time as it can find. It proves no bound.
//
// Plan returns within 100 ms of the end of ctx, with the best route so far and a nil
// error if it has one. A route on millions of cells takes longer than that to score,
// so such routes are scored now and then as they improve, and the latest of those is
// returned; see also [Options.Patient].
//
// A start that the robot cannot stand on yields a [*grid.PlaceError], and a zone
// with nothing to clean [ErrEmptyZone] or [ErrOutOfReach].
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	opt.Threads = min(par.Threads(opt.Threads), maxThreads)
	return plan(ctx, p, opt, defaultEffort)
}

func plan(ctx context.Context, p Problem, opt Options, effort int) (Result, error) {
	began := time.Now()
	return onSite(ctx, p, opt.Patient, func(ctx context.Context, s *site) (Result, error) {
		pl := &planner{site: s, Options: opt, task: s.task(), began: began}
		return pl.plan(ctx, effort)
	})
}

// A planner shares out the effort or the time of one call of Plan.
type planner struct {
	*site
	Options
	task    *floor.Task
	drafter *draft.Drafter
	best    []grid.Point

	moves, effort   int
	began, reported time.Time
}

func (pl *planner) plan(ctx context.Context, effort int) (Result, error) {
	pl.drafter = draft.New(pl.task, pl.Threads)
	first, err := pl.drafter.Route(ctx, 0)
	if err != nil {
		return Result{}, err
	}
	pl.effort = effort * min(len(first), effortWaypoints)
	// Pruning and scoring at the end take a fraction of what the first route did.
	if pl.TimeLimit > 0 {
		pl.TimeLimit -= min(time.Since(pl.began)/4, pl.TimeLimit/4)
	}
	pl.best = first
	pl.report(first)
	if len(first) > 1 {
		pl.race(ctx, first)
	}
	if ctx.Err() == nil {
		pl.best = anneal.Prune(ctx, pl.task, pl.best)
	}
	return pl.result(pl.caller.Waiting, pl.best), nil
}

// used returns the share of the time limit that has gone, or else of the effort.
func (pl *planner) used() float64 {
	if pl.TimeLimit > 0 {
		return float64(time.Since(pl.began)) / float64(pl.TimeLimit)
	}
	return float64(pl.moves) / float64(pl.effort)
}

func (pl *planner) race(ctx context.Context, first []grid.Point) {
	byCost := func(a, b []grid.Point) int { return cmp.Compare(pl.task.Cost(a), pl.task.Cost(b)) }
	began, heat := pl.used(), heatMoves*len(first)
	if pl.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, pl.began.Add(pl.TimeLimit))
		defer cancel()
	}
	// No draft or heat is begun that would be cut short; each takes about as long as the last.
	var field [][]grid.Point
	for next := 3 * began; len(field) < maxDrafts && pl.used()+next <= heatsUntil; {
		from := pl.used()
		route, err := pl.drafter.Route(ctx, 1+len(field))
		if err != nil {
			return
		}
		field = append(field, pl.anneal(ctx, route, from+heatsUntil, heat))
		next = pl.used() - from
	}
	if len(field) > finalists {
		slices.SortStableFunc(field, byCost)
		for _, route := range field[:finalists] {
			pl.anneal(ctx, route, pl.used()+finalShare, 0)
		}
	}
	pl.anneal(ctx, pl.best, 1, 0)
}

// anneal improves route until that share of the whole is used, or sooner after
// that many moves unless they are 0. It returns the best that it saw.
func (pl *planner) anneal(ctx context.Context, route []grid.Point, until float64, moves int) []grid.Point {
	pl.best = pl.quicker(pl.best, route)
	from, before := pl.used(), pl.moves
	until = min(until, 1)
	if from >= until || ctx.Err() != nil {
		return route
	}
	a := anneal.New(ctx, pl.task, route, pl.Seed+uint64(before)<<32, pl.Threads)
	for done := 0.0; done < 1 && ctx.Err() == nil; {
		pl.moves += a.Round(done)
		done = (pl.used() - from) / (until - from)
		if moves > 0 {
			done = max(done, float64(pl.moves-before)/float64(moves))
		}
		if time.Since(pl.reported) >= progressEvery {
			pl.report(a.Best())
		}
	}
	route = a.Best()
	pl.best = pl.quicker(pl.best, route)
	return route
}

func (pl *planner) quicker(a, b []grid.Point) []grid.Point {
	if pl.task.Cost(b) < pl.task.Cost(a) {
		return b
	}
	return a
}

// report shows the latest route if it beats the best. It keeps nothing, or the
// clock would sway the result.
func (pl *planner) report(latest []grid.Point) {
	route := pl.quicker(pl.best, latest)
	pl.caller.Checkpoint(func() Result { return pl.result(pl.caller.Waiting, slices.Clone(route)) })
	if pl.Progress != nil {
		result := func() Result { return pl.result(context.Background(), slices.Clone(route)) } // It may be kept for later.
		now := Progress{Seconds: pl.drive(route).Seconds, Done: min(pl.used(), 1), Result: result}
		pl.caller.Do(func() { pl.Progress(now) })
	}
	pl.reported = time.Now()
}

// result scores a route. It is of no use if wanted ends first.
func (pl *planner) result(wanted context.Context, route []grid.Point) Result {
	r := pl.score(wanted, route)
	r.Path = sight.PathOf(route)
	return r
}
