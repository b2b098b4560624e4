package fleet

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/vrp"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
	"github.com/tilewalk/tilewalk/tour"
)

// Plan returns trips that serve every target within the limits.
//
// No plan has a value below the result's Bound. Unless ctx or the time limit cuts it
// short, the plan is proved best up to [MaxProved] targets or groups.
//
// Plan returns within 100 ms of the end of ctx, with the best plan so far and a nil
// error if it has one. A target that no trip can serve yields an [*UnservedError], and
// a start or end that cannot be stood on a [*grid.PlaceError].
func Plan(ctx context.Context, p Problem, opt Options) (Result, error) {
	began := time.Now()
	if err := p.validate(); err != nil {
		return Result{}, err
	}
	if !(opt.Gap >= 0) {
		return Result{}, fmt.Errorf("a gap of %v is not a share of the value", opt.Gap)
	}
	p, opt.Threads = p.clone(), par.Threads(opt.Threads)
	result, err := apart.Run(ctx, opt.Patient, func(ctx context.Context, caller *apart.Caller[Result]) (Result, error) {
		s, err := newSite(ctx, p)
		if err != nil {
			return Result{}, err
		}
		if s.cutOff {
			return Result{}, s.unserved()
		}
		t, err := newTask(ctx, s, opt.Threads)
		if err != nil {
			return Result{}, err
		}
		if err := s.unserved(); err != nil {
			return Result{}, err
		}
		r := run{task: t, opt: opt, began: began, caller: caller}
		return r.plan(ctx)
	})
	if err == nil && opt.Progress != nil {
		opt.Progress(Progress{Value: result.Value(), Bound: result.Bound, Done: 1, Result: func() Result { return result }})
	}
	return result, err
}

// A run is one planning of a task.
type run struct {
	*task
	opt    Options
	began  time.Time
	caller *apart.Caller[Result]

	given float64
	// relaxed is the bound if the costs of the ways are not the least that there are.
	relaxed *float64
}

func (r *run) plan(ctx context.Context) (Result, error) {
	r.given = r.givenCost(ctx)
	opt := vrp.Options{Gap: r.opt.Gap, Seed: r.opt.Seed, Threads: r.threads}
	opt.Order, opt.LeastTotal = r.oneTour(ctx)
	if !r.ways.Least() {
		if err := r.relax(ctx, opt); err != nil {
			return Result{}, err
		}
		opt.Gap, opt.LeastTotal = 0, 0
	}
	if r.opt.TimeLimit > 0 {
		opt.Deadline = r.began.Add(r.opt.TimeLimit - r.tracingTime(ctx))
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	opt.Report = func(found vrp.Result, spent float64) {
		value, bound := r.figure(found.Value, r.ways.Unit), r.bound(found)
		if r.relaxed != nil && value <= bound*(1+r.opt.Gap) {
			stop()
		}
		r.report(found, Progress{Value: value, Bound: bound, Done: spent})
	}
	found, err := vrp.Solve(ctx, r.problem, r.alone, opt)
	if errors.Is(err, vrp.ErrImpossible) || errors.Is(err, vrp.ErrNotFound) {
		// A trip for each job is then a plan, so only its total can be at fault.
		if r.problem.Repeat {
			return Result{}, fault.New("lower the cost of the dearest links or terrain", "the trips together cost too much to count")
		}
		return Result{}, fmt.Errorf("%w: %w", err, ErrNoPlan)
	}
	if err != nil {
		return Result{}, err
	}
	return r.result(r.caller.Waiting, found)
}

func (r *run) report(found vrp.Result, p Progress) {
	p.Result = func() Result {
		result, _ := r.result(r.caller.Waiting, found) // It fails only if nobody is waiting.
		return result
	}
	r.caller.Checkpoint(p.Result)
	if r.opt.TimeLimit > 0 {
		p.Done = min(float64(time.Since(r.began))/float64(r.opt.TimeLimit), 1)
	}
	if r.opt.Progress != nil {
		r.caller.Do(func() { r.opt.Progress(p) })
	}
}

// figure turns a value of the solver's into one of the result's.
func (r *run) figure(value int64, unit float64) float64 {
	if r.problem.Longest && r.Speed > 0 {
		unit *= r.Speed
	}
	return float64(value) / unit
}

func (r *run) bound(found vrp.Result) float64 {
	if r.relaxed != nil {
		return *r.relaxed
	}
	return r.figure(found.Bound, r.ways.Unit)
}

// relax finds a bound by solving the same problem on ground that costs no more. It
// spends up to a third of the time limit.
func (r *run) relax(ctx context.Context, opt vrp.Options) error {
	w, err := r.ways.Relaxed(ctx)
	if err != nil {
		return err
	}
	p, err := r.model(w)
	if err != nil {
		return err
	}
	alone := make([]model.Trip, len(r.alone))
	for j, t := range r.alone {
		t.Cost = p.TripCost(p.Robots[t.Robot], t.Stops)
		alone[j] = t
	}
	opt.LeastTotal = 0
	if r.opt.TimeLimit > 0 {
		opt.Deadline = r.began.Add(r.opt.TimeLimit / 3)
	}
	// With no plan there is no bound but 0, and the real search will say what is wrong.
	found, _ := vrp.Solve(ctx, p, alone, opt)
	r.relaxed = new(r.figure(found.Bound, w.Unit))
	return nil
}

// oneTour plans a fair tour of all places, if they are many. It returns each place's position
// on that tour, and its bound if that holds for the total of the trips too.
func (r *run) oneTour(ctx context.Context) (order []int32, leastTotal int64) {
	const many, effort = 200, 0.03
	if len(r.places) < many {
		return nil, 0
	}
	p := tour.Problem{Grid: r.Grid, Start: r.Robots[0], Return: true}
	// Round trips from one start, driven one after another, are a tour.
	bounds := r.Return && r.depots == 1
	if len(r.Robots) == 1 && !r.limited() {
		p.Return, p.End, bounds = r.Return, r.End, true
	}
	stops := r.problem.StopsOf(r.problem.AllJobs())
	for _, s := range stops {
		p.Targets = append(p.Targets, r.places[s.Place])
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	opt := tour.Options{Gap: 0.03, Seed: r.opt.Seed, Threads: r.threads, Patient: true, TimeLimit: r.opt.TimeLimit / 10}
	if opt.TimeLimit == 0 {
		opt.Progress = func(p tour.Progress) {
			if p.Done >= effort {
				stop()
			}
		}
	}
	found, err := tour.Plan(ctx, p, opt)
	if err != nil {
		return nil, 0 // Some places need other robots, and the search does without.
	}
	order = make([]int32, len(r.places))
	for i, s := range found.Stops {
		order[r.placeOf[s.Cell]] = int32(i)
	}
	if bounds {
		// A proved tour states its cost as measured, which may be a few millionths above
		// what the solver counts.
		leastTotal = int64(found.Bound * r.ways.Unit * (1 - 1e-5))
	}
	return order, leastTotal
}

// tracingTime estimates how long it takes to trace a plan, by tracing some legs like its own.
func (r *run) tracingTime(ctx context.Context) time.Duration {
	const samples = 16
	jobs := r.problem.Jobs
	if len(jobs) == 0 {
		return 0
	}
	began := time.Now()
	for i := range samples {
		to := jobs[i*len(jobs)/samples].Stops[0].Place
		// The tenth nearest place is farther than most legs lead, which leaves time for the few long ones.
		if near := r.problem.Costs.Nearest(to, 10); len(near) > 0 {
			_, _ = r.ways.Trace(ctx, []int32{near[len(near)-1], to}) // only the time matters
		}
	}
	legs := len(r.Targets) + len(r.Robots)
	return min(time.Since(began)*time.Duration(legs)/samples/time.Duration(r.threads), r.opt.TimeLimit/4)
}
