package cover

import (
	"context"
	"time"

	"github.com/tilewalk/tilewalk/cover/internal/anneal"
	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
)

// Annealing polishes a route but seldom changes its plan, so several drafts
// race: each gets a short heat, and the winner the rest.
const (
	heatMoves  = 80   // for each waypoint of the first draft
	heatsUntil = 0.25 // this share of the effort or the time
	longMoves  = 1200 // for each waypoint in all the heats, leave enough for a long annealing
	maxDrafts  = 200
)

// A search anneals trips for one task within one budget.
type search struct {
	*planner
	task    *floor.Task
	budget  budget
	options anneal.Options
	best    []floor.Trip
	whole   bool // its trips clean all the floor, and so can be shown as progress
}

func (pl *planner) newSearch(task *floor.Task, b budget, first ...floor.Trip) *search {
	return &search{planner: pl, task: task, budget: b, options: anneal.Options{Threads: pl.Threads}, best: first}
}

// A source makes numbered drafts.
type source interface {
	draft(ctx context.Context, i int) ([]floor.Trip, error)
	// learn is told what a heat has made of the latest.
	learn(ctx context.Context, trips []floor.Trip)
}

// solo is the source of drafts for one robot.
type solo struct{ *draft.Drafter }

func (s solo) draft(ctx context.Context, i int) ([]floor.Trip, error) {
	route, err := s.Route(ctx, i)
	return []floor.Trip{{Route: route}}, err
}

func (solo) learn(context.Context, []floor.Trip) {}

// race improves on the search's trips, which are the first of drafts.
func (s *search) race(ctx context.Context, drafts source) {
	ctx, cancel := s.budget.bounded(ctx)
	defer cancel()
	until := heatsUntil
	if s.polishLater {
		until = 1 // The winner's share has been kept back for that.
	}
	before, heat := s.moves, heatMoves*floor.Waypoints(s.best)
	// No draft or heat is begun that would be cut short; each takes about as long as the last.
	for i, next := 1, 2*s.budget.used(); i <= maxDrafts && s.budget.used()+next <= until; i++ {
		from := s.budget.used()
		trips, err := drafts.draft(ctx, i)
		if err != nil {
			return
		}
		drafts.learn(ctx, s.anneal(ctx, trips, from+until, heat))
		next = s.budget.used() - from
	}
	tried := s.moves - before
	if s.polishLater {
		tried = 0 // Little is left.
	}
	s.annealLast(ctx, tried)
}

// annealLast gives the rest of the budget to the best trips, after a race that has tried that many moves.
func (s *search) annealLast(ctx context.Context, tried int) {
	s.options.Long = tried > longMoves*floor.Waypoints(s.best) && !s.task.Coarse()
	s.anneal(ctx, s.best, 1, 0)
}

// anneal improves trips until that share of the budget is used, or sooner after
// that many moves unless they are 0. It returns the best that it saw.
func (s *search) anneal(ctx context.Context, trips []floor.Trip, until float64, moves int) []floor.Trip {
	s.best = s.task.Quicker(s.best, trips)
	from, before := s.budget.used(), s.moves
	until = min(until, 1)
	if from >= until || ctx.Err() != nil {
		return trips
	}
	s.options.Seed = s.Seed + uint64(before)<<32
	a := anneal.New(ctx, s.task, trips, s.options)
	for done := 0.0; done < 1 && ctx.Err() == nil; {
		s.moves += a.Round(done)
		done = (s.budget.used() - from) / (until - from)
		if moves > 0 {
			done = max(done, float64(s.moves-before)/float64(moves))
		}
		// What is shown is not kept, or the clock would sway the result.
		switch {
		case time.Now().Before(s.reportAt):
		case s.whole:
			s.report(s.task.Quicker(s.best, a.Best()))
		default:
			s.report(s.planner.best)
		}
	}
	trips = a.Best()
	s.best = s.task.Quicker(s.best, trips)
	return trips
}

// pruned returns the best trips, less the waypoints that earn nothing if there is time to find them.
func (s *search) pruned(ctx context.Context) []floor.Trip {
	if ctx.Err() != nil {
		return s.best
	}
	return anneal.Prune(ctx, s.task, s.best, s.options.Range)
}
