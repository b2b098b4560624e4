package vrp

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/vrp/bound"
	"github.com/tilewalk/tilewalk/internal/vrp/exact"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A solver runs the rounds of a search.
type solver struct {
	p      *model.Problem
	opt    Options
	random *rand.Rand
	budget *budget
	bounds *bound.Search
	owed   int64  // work, to the bounds
	best   Result // its plan is nil until one is legal

	// simple is p with no more robots than can matter, and robots holds their numbers in p.
	simple *model.Problem
	robots []int32
	first  model.Plan // of simple

	regionJobs int // the size of a region; 0 but in tests
}

// A strategy divides annealing into rounds of tasks that can run side by side.
type strategy interface {
	// tasks returns those of the next round, and their work.
	tasks(ctx context.Context, b *budget) (tasks []func(), work int64)
	// merge ends a round, and returns the plans that may be the best.
	merge() []model.Plan
}

func newSolver(p *model.Problem, alone []model.Trip, opt Options) *solver {
	s := &solver{p: p, opt: opt, random: rand.New(rand.NewPCG(opt.Seed, 1)), best: Result{Score: model.Worst}}
	s.budget = newBudget(p, opt)
	first := cutTour(p, alone, opt.Order)
	s.simplify(first)
	s.bounds = bound.New(p)
	s.bounds.Know(opt.LeastTotal)
	s.offer(s.first)
	return s
}

// simplify sets simple, robots and first. Where robots that are alike make many trips
// each, dealing out the cheapest trips evens their shifts well enough, so the search
// needs only one robot of the kind.
func (s *solver) simplify(first model.Plan) {
	const manyTrips = 6
	simple, kinds := *s.p, s.p.Kinds()
	if simple.Repeat && len(kinds) == 1 && len(first) >= manyTrips*len(simple.Robots) || len(simple.Robots) == 1 {
		simple.Longest = false
	}
	most := len(simple.Jobs)
	if simple.Repeat && !simple.Longest {
		most = 1
	}
	simple.Robots = nil
	numbers := make([]int32, len(s.p.Robots))
	for _, kind := range kinds {
		for i, r := range kind {
			if i < most {
				s.robots, simple.Robots = append(s.robots, r), append(simple.Robots, s.p.Robots[r])
			}
			numbers[r] = int32(len(s.robots) - 1)
		}
	}
	s.simple, s.first = &simple, renumbered(first, numbers)
}

// renumbered returns the plan with each robot r replaced by numbers[r].
func renumbered(plan model.Plan, numbers []int32) model.Plan {
	plan = slices.Clone(plan)
	for i := range plan {
		plan[i].Robot = numbers[plan[i].Robot]
	}
	return plan
}

// offer keeps a plan of simple if it is the best so far.
func (s *solver) offer(plan model.Plan) {
	plan = deal(s.p, renumbered(plan, s.robots))
	if score := s.p.Score(plan); score.Compare(s.best.Score) < 0 {
		s.best.Plan, s.best.Score = plan, score
	}
}

// tourFirst gives a problem of one trip, such as a tour with priorities, to the solver of
// tours. That often has a proof at once, and gets only a little of its usual effort.
func (s *solver) tourFirst(ctx context.Context) {
	const mostStops, effort = 400, 0.2
	p := s.p
	if len(p.Robots) > 1 || p.Repeat || !p.Costs.Exact() || len(s.first[0].Stops) > mostStops {
		return
	}
	if !s.opt.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(s.opt.Deadline)/3)
		defer cancel()
	}
	s.report()
	jobs := s.first[0].Jobs
	route := exact.Search(ctx, p, p.Robots[0], p.StopsOf(jobs), tsp.Options{Gap: s.opt.Gap, Seed: s.opt.Seed, Threads: s.opt.Threads}, effort)
	if route.Cost < model.Never {
		s.first = model.Plan{p.NewTrip(0, jobs, route.Stops)}
		s.offer(s.first)
		s.bounds.Know(route.Bound)
	}
}

func (s *solver) closeEnough() bool {
	return s.best.Plan != nil && float64(s.best.Value-s.best.Bound) <= float64(s.best.Bound)*s.opt.Gap
}

func (s *solver) search(ctx context.Context) {
	// If the busiest robot is what counts, the last part of the effort is kept to
	// shorten the others' work.
	const tidyShare = 0.06
	s.report()
	if !s.simple.Longest {
		s.run(ctx, s.strategy(), s.closeEnough)
		return
	}
	s.budget.until = 1 - tidyShare
	s.run(ctx, s.strategy(), s.closeEnough)
	if s.best.Plan == nil || ctx.Err() != nil {
		return
	}
	s.budget.extend(tidyShare)
	tidy := *s.p
	tidy.Longest, tidy.MaxShift = false, s.best.Value
	s.simple, s.robots = &tidy, make([]int32, len(tidy.Robots))
	for r := range s.robots {
		s.robots[r] = int32(r)
	}
	// Under a long deadline, a few rounds do all that is to be done.
	last := s.newRegions(s.best.Plan, true)
	s.run(ctx, last, func() bool { return last.rounds >= 30 })
}

func (s *solver) strategy() strategy {
	if s.regionJobs == 0 && fitsWhole(s.simple) {
		members := 4
		if !s.budget.deadline.IsZero() {
			// Under a deadline the result depends on the machine anyway, so every core gets a member.
			members = max(s.opt.Threads, 3)
		}
		return newPopulation(s.simple, s.first, members, s.random)
	}
	return s.newRegions(s.first, false)
}

// run makes rounds until the budget is spent, or enough says so.
func (s *solver) run(ctx context.Context, by strategy, enough func() bool) {
	// The first plan may be very poor, so the round that builds a fair one runs even past the deadline.
	due := s.budget.done == 0 && !errors.Is(ctx.Err(), context.Canceled)
	for ; (due || ctx.Err() == nil && !s.budget.spent()) && !enough(); due = false {
		tasks, work := by.tasks(ctx, s.budget)
		allowed, bounding := s.boundingWork(work), int64(0)
		par.For(s.opt.Threads, 1+len(tasks), func(_, task int) {
			if task == 0 {
				bounding = s.bounds.Raise(ctx, s.best.Plan, allowed)
			} else {
				tasks[task-1]()
			}
		})
		s.budget.spend(work + bounding)
		s.owed = min(s.owed-bounding, 0)
		for _, plan := range by.merge() {
			s.offer(plan)
		}
		s.report()
	}
}

// boundingWork returns the work for bounds, beside that much annealing. Past some hundred
// jobs they rise too slowly to deserve much.
func (s *solver) boundingWork(annealing int64) int64 {
	share := 0.4 * min(250/float64(len(s.p.Jobs)), 1)
	// A step of the linear program may overrun its share, which the next rounds make up for.
	s.owed += int64(share * float64(annealing))
	return s.owed
}

func (s *solver) report() {
	if s.best.Plan == nil {
		return
	}
	s.best.Bound = s.bounds.Value(s.best.Value)
	if s.opt.Report != nil {
		s.opt.Report(s.best, s.budget.overall())
	}
}
