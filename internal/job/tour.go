package job

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/tour"
)

// Tour is the job of finding the shortest route that visits every target.
type Tour struct {
	Map     MapOptions
	Targets TargetOptions
	Crew    Crew
	Trips   TripOptions
	Speed   float64 // in the user's unit; 0 if not given
	Trip    int     // the one to write alone; 0 for all
	Effort  Effort
	Group   string
	Gap     float64
	Prove   bool

	StopsOnly bool
}

// Flags implements [Job].
func (j *Tour) Flags(flags *pflag.FlagSet) {
	j.Targets.Flags(flags)
	flags.StringVar(&j.Group, "group", "", "plan one tour for each value in this `COLUMN` of the targets; with trips, keep each value's rows in one trip")
	flags.Var(positiveFlag(&j.Speed), "speed", "give times, for a speed of `V` metres a second; cells on a map with no scale")
	j.Crew.Flags(flags)
	j.Trips.Flags(flags, &j.Crew)
	flags.Var(robotsFlag(&j.Trip), "trip", "write only trip `N` of the plan")
	flags.BoolVar(&j.StopsOnly, "stops-only", false, "write one waypoint for each stop, and none for the corners")
	j.Map.GroundFlags(flags)
	flags.Var(percentFlag(&j.Gap), "gap", "stop once the route is within this `PERCENT` of the shortest possible, as in 1%")
	flags.BoolVar(&j.Prove, "prove", false, "go on until the route is proved shortest; exit 1 if that is cut short")
	j.Effort.Flags(flags)
}

// Forms implements [Job].
func (j *Tour) Forms() []report.Form { return append(report.RouteForms(), report.XLSX) }

// A tourTask is one tour to plan, or with --group one list to split into many.
type tourTask struct {
	floor    *Floor
	problem  tour.Problem
	targets  *report.Targets
	facts    rowFacts
	deadline time.Time
}

// stops returns the most that a route for the task can have.
func (t tourTask) stops() int {
	if t.problem.All {
		return min(t.problem.Grid.Width()*t.problem.Grid.Height(), tour.MaxTargets)
	}
	return len(t.problem.Targets)
}

// Run implements [Job]. Its results are [*report.Tour], or with --group
// [*report.Groups], or for trips [*report.Fleet].
func (j *Tour) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	if j.Prove && j.Gap > 0 {
		return &fault.Error{Msg: "--prove and --gap both say when to stop", Hint: "give one of them"}
	}
	if err := j.Trips.validate(&j.Crew, j.Speed); err != nil {
		return err
	}
	several := j.Trips.several(&j.Crew)
	if j.Trip > 0 && !several {
		return fault.New("give --robots, --robot, --capacity or --range", "--trip picks one of several trips, and this is one tour")
	}
	if j.StopsOnly && !slices.Contains(env.Forms, report.Waypoints) && !slices.Contains(env.Forms, report.JSON) {
		env.warn("--stops-only changes only waypoints (-o route.yaml) and JSON; a mission and a goal need their corners")
	}
	if j.Trips.dwells() && j.Speed == 0 && (several || !slices.Contains(env.Forms, report.Mission)) {
		env.warn("without --speed there are no times, so --dwell is only passed on, in JSON and in a mission")
	}
	env, silence := env.serialized()
	defer silence()
	deadline, workers := j.Effort.deadline(env), j.Effort.workers()
	if j.Group != "" || several {
		workers = 1 // The groups or trips of one floor use the cores.
	}
	tasks, total := j.tasks(env, args), 0
	if !deadline.IsZero() {
		// The time can be shared out only once the floors are counted.
		tasks, total = gather(tasks)
	}
	var emitted atomic.Int64
	return inOrder(ctx, workers, tasks, func(ctx context.Context, i int, task tourTask) (Result, error) {
		task.deadline = j.Effort.soonerFor(task.stops(), share(deadline, total-i, workers))
		if several {
			return j.planTrips(ctx, env, task)
		}
		if j.Group != "" {
			return j.planGroups(ctx, env, task)
		}
		own := env
		if env.Progress != nil {
			own.Progress = func(p Progress) {
				if emitted.Load() == int64(i) {
					env.Progress(p)
				}
			}
		}
		return j.plan(ctx, own, task)
	}, func(r Result) error {
		emitted.Add(1)
		heading := len(args) > 1 || emitted.Load() > 1
		switch r := r.(type) {
		case *report.Tour:
			r.Heading, r.StopsOnly = heading, j.StopsOnly
			env.warn(r.Warnings(env.Forms)...)
		case *report.Fleet:
			r.Heading, r.StopsOnly = heading, j.StopsOnly
			env.warn(r.Warnings(env.Forms)...)
		case *report.Groups:
			for _, t := range r.Tours {
				t.StopsOnly = j.StopsOnly
			}
		}
		return emit(r)
	})
}

func (j *Tour) tasks(env Env, args []string) iter.Seq2[tourTask, error] {
	j.Map.useGaps = j.Targets.none()
	return func(yield func(tourTask, error) bool) {
		for f, err := range j.Map.Floors(env, args) {
			task := tourTask{floor: f}
			if err == nil {
				task.problem, task.targets, err = j.Targets.problem(env, f)
			}
			if err == nil && j.Prove && straightened(task.problem.Grid) {
				env.warn("with --moves any on terrain or one-way floor, the bound is too loose for --prove to succeed on most maps; with --moves 8 it can")
			}
			if err == nil {
				task.facts, err = j.Trips.read(env, task)
			}
			// A crew may have starts of its own, and need none of the floor's.
			if err == nil && !j.Trips.several(&j.Crew) {
				task.problem.Start, err = f.Start()
			}
			if !yield(task, err) || err != nil {
				return
			}
		}
	}
}

func (j *Tour) options(task tourTask) tour.Options {
	return tour.Options{
		TimeLimit: timeLeft(task.deadline),
		Gap:       j.Gap, Prove: j.Prove, Seed: j.Effort.Seed, Threads: j.Effort.Threads, Patient: true,
	}
}

// result returns the answer to a task: its route or, unless that is nil, why there is none.
func (j *Tour) result(task tourTask, r tour.Result, unreachable *tour.UnreachableError) *report.Tour {
	f := task.floor
	t := &report.Tour{Title: f.Title(), Units: f.Units, Problem: task.problem, Targets: task.targets, Result: r, Prove: j.Prove}
	t.Times, t.Timed = j.timetable(task, r), j.Speed > 0
	if unreachable != nil {
		t.Result, t.EndCutOff = tour.Result{Skipped: unreachable.Targets}, unreachable.End
	}
	return t
}

// plan plans one tour. That no route exists is a result, and not an error.
func (j *Tour) plan(ctx context.Context, env Env, task tourTask) (*report.Tour, error) {
	f, opt := task.floor, j.options(task)
	if env.Progress != nil {
		opt.Progress = func(p tour.Progress) {
			progress := Progress{
				Done: p.Done, Status: report.Standing(f.Units, p.Length, p.Bound),
				Length: f.Units.FromCells(p.Length), Bound: f.Units.FromCells(p.Bound), Unit: f.Units.Name(),
			}
			if p.Result != nil {
				progress.Result = func() Result { return j.result(task, p.Result(), nil) }
			}
			env.Progress(progress)
		}
	}
	var r tour.Result
	var err error
	if j.Trips.Priority == "" {
		r, err = tour.Plan(ctx, task.problem, opt)
	} else {
		r, err = j.planByPriority(ctx, env, task)
	}
	unreachable, noRoute := errors.AsType[*tour.UnreachableError](err)
	if err != nil && !noRoute {
		return nil, f.explain(err)
	}
	return j.result(task, r, unreachable), nil
}
