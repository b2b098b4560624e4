package job

import (
	"context"
	"errors"
	"slices"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/tour"
)

// problem returns what a task asks of the robots on these starts, with no groups yet.
func (o *TripOptions) problem(task tourTask, starts []grid.Cell, crew *Crew, speed float64) (fleet.Problem, error) {
	t, units := task.problem, task.floor.Units
	p := fleet.Problem{
		Grid: t.Grid, Robots: starts, All: t.All, End: t.End, Reach: t.Reach, SkipUnreachable: t.SkipUnreachable,
		Return: t.Return || o.limited(crew) && t.End == nil && !o.changed("return"),
		Count:  o.Count, Capacities: o.Capacities, Range: units.ToCells(crew.Range), Duration: crew.RangeTime.Seconds(),
		Speed: units.ToCells(speed), Minimize: fleet.Objective(o.Minimize),
	}
	if unlisted := len(t.Targets) - len(task.targets.Rows); unlisted > 0 && len(o.Capacities) > 0 {
		return p, fault.New("list every target in the table, with its load",
			"%s of --target or of the map's marks would have no %s", spell.Count(unlisted, "target"), o.Capacities[0].Name)
	}
	if t.All && o.Priority != "" {
		return p, fault.New("list the targets in a table", "--priority needs a value for each target, and --targets all has none")
	}
	for i := range t.Targets {
		p.Targets = append(p.Targets, o.target(task, i))
	}
	return p, nil
}

// workload returns the problem of trips that a task asks for. With a column of groups, it
// takes the rows that have a group, in the order of the file.
func (o *TripOptions) workload(env Env, task tourTask, targets *TargetOptions, column string, crew *Crew, speed float64) (report.Workload, error) {
	f := task.floor
	load := report.Workload{Title: f.Title(), Units: f.Units, Column: column, Worker: "robot"}
	if o.changed("pickers") {
		load.Worker = "picker"
	}
	starts, err := crew.starts(f, fleet.MaxRobots)
	if err != nil {
		return load, err
	}
	names := map[int]string{} // by row
	if column != "" {
		groups, bad, err := targets.split(env, column, task.targets)
		if err != nil {
			return load, err
		}
		all := &report.Targets{Table: task.targets.Table, Bad: bad}
		for _, g := range groups {
			all.Rows, all.Bad = append(all.Rows, g.targets.Rows...), append(all.Bad, g.targets.Bad...)
			for _, row := range g.targets.Rows {
				names[row] = g.name
			}
		}
		slices.Sort(all.Rows)
		for _, row := range all.Rows {
			all.Cells = append(all.Cells, all.Table.Cells[row])
		}
		task = task.visiting(group{targets: all})
	}
	load.Targets = task.targets
	load.Problem, err = o.problem(task, starts, crew, speed)
	if err != nil {
		return load, err
	}
	for i, row := range task.targets.Rows {
		load.Problem.Targets[i].Group = names[row]
	}
	return load, nil
}

func (e *Effort) fleetOptions(task tourTask, gap float64) fleet.Options {
	return fleet.Options{TimeLimit: timeLeft(task.deadline), Gap: gap, Seed: e.Seed, Threads: e.Threads, Patient: true}
}

// checkProvable refuses --prove where a search for trips could not go on until it has a proof.
func (j *Tour) checkProvable(p fleet.Problem) error {
	count, groups := 0, map[string]bool{}
	for _, t := range p.Targets {
		if t.Group == "" || !groups[t.Group] {
			groups[t.Group] = true
			count++
		}
	}
	if j.Prove && (count > fleet.MaxProved || p.All) {
		return fault.New("--gap 2% stops once the plan is that near its bound",
			"--prove can promise a proof of trips or priorities only up to %d targets or groups", fleet.MaxProved)
	}
	return nil
}

// planTrips plans the trips of one floor. That no plan exists is a result, and not an error.
func (j *Tour) planTrips(ctx context.Context, env Env, task tourTask) (*report.Fleet, error) {
	load, err := j.Trips.workload(env, task, &j.Targets, j.Group, &j.Crew, j.Speed)
	if err != nil {
		return nil, err
	}
	if err := j.checkProvable(load.Problem); err != nil {
		return nil, err
	}
	result := func(r fleet.Result) *report.Fleet {
		return &report.Fleet{Workload: load, Prove: j.Prove, Only: j.Trip, Found: true, Result: r}
	}
	if err := env.expect(Forecast{Result: task.floor.Index, Whole: result(fleet.Result{}).Holds}); err != nil {
		return nil, err
	}
	opt := j.Effort.fleetOptions(task, j.Gap)
	opt.Progress = fleetProgress(env, &load, func(r fleet.Result) Result { return result(r) })
	r, err := fleet.Plan(ctx, load.Problem, opt)
	answer := result(r)
	answer.Found = err == nil
	if unserved, ok := errors.AsType[*fleet.UnservedError](err); ok {
		answer.Result.Skipped, err = unserved.Targets, nil
		if unserved.End {
			answer.Reason = "the end " + load.Units.Place(*load.Problem.End) + " is " + tour.CutOff
		}
	}
	if errors.Is(err, fleet.ErrNoPlan) {
		answer.Reason, err = fleet.ErrNoPlan.Error(), nil
	}
	if straightened(load.Problem.Grid) && slices.ContainsFunc(answer.Result.Skipped, outOfRange) {
		env.warn("with --moves any on terrain or one-way floor, --range is tested before the lines are straightened, so a target just beyond it may really be in range")
	}
	return answer, task.floor.explain(err)
}

func outOfRange(s fleet.Skip) bool { return s.Reason == fleet.TooFar || s.Reason == fleet.TooLong }

// straightened reports whether routes on g are planned with eight moves, and only then made straight.
func straightened(g *grid.Grid) bool { return g.AnyAngle() && (g.HasTerrain() || g.OneWay()) }

func fleetProgress(env Env, load *report.Workload, result func(fleet.Result) Result) func(fleet.Progress) {
	if env.Progress == nil {
		return nil
	}
	return func(p fleet.Progress) {
		progress := Progress{Done: p.Done, Status: load.Standing(p.Value, p.Bound)}
		progress.Length, progress.Unit = load.Figure(p.Value)
		progress.Bound, _ = load.Figure(p.Bound)
		if result != nil {
			progress.Result = func() Result { return result(p.Result()) }
		}
		env.Progress(progress)
	}
}

// planByPriority is [tour.Plan] for targets that have priorities.
func (j *Tour) planByPriority(ctx context.Context, env Env, task tourTask) (tour.Result, error) {
	p, err := j.Trips.problem(task, []grid.Cell{task.problem.Start}, &j.Crew, j.Speed)
	if err != nil {
		return tour.Result{}, err
	}
	if err := j.checkProvable(p); err != nil {
		return tour.Result{}, err
	}
	opt := j.Effort.fleetOptions(task, j.Gap)
	opt.Progress = fleetProgress(env, &report.Workload{Units: task.floor.Units, Problem: p}, func(r fleet.Result) Result { return j.result(task, r.Tour(), nil) })
	r, err := fleet.Plan(ctx, p, opt)
	if unserved, ok := errors.AsType[*fleet.UnservedError](err); ok {
		return tour.Result{}, &tour.UnreachableError{Targets: fleet.Result{Skipped: unserved.Targets}.Tour().Skipped, End: unserved.End}
	}
	switch {
	case errors.Is(err, fleet.ErrNoPlan):
		return tour.Result{}, task.floor.fault("one-way floor leaves no route that serves the targets in the order of --priority", "")
	case err == nil && len(r.Trips) == 0:
		// With nothing to serve there is no trip, but a tour still goes to its end.
		return tour.Plan(ctx, task.problem, j.options(task))
	}
	return r.Tour(), err
}

// timetable returns that of a task's tour.
func (j *Tour) timetable(task tourTask, r tour.Result) fleet.Timetable {
	if j.Speed == 0 && !j.Trips.dwells() {
		return fleet.Timetable{}
	}
	return fleet.Time(r, task.floor.Units.ToCells(j.Speed), func(i int) float64 { return j.Trips.target(task, i).Dwell })
}

// planListsByPriority is [tour.PlanGroups] for targets that have priorities.
func (j *Tour) planListsByPriority(ctx context.Context, list tourTask, groups []group) ([]tour.Group, error) {
	var planned []tour.Group
	workers, alone := j.Effort.workers(), *j
	alone.Effort.Threads = max(workers/max(len(groups), 1), 1)
	err := inOrder(ctx, workers, sequence(groups, nil), func(ctx context.Context, i int, g group) (tour.Group, error) {
		task := list.visiting(g)
		task.deadline = share(list.deadline, len(groups)-i, workers)
		// If there is no route, the plan says why.
		given, _ := tour.InOrder(ctx, task.problem)
		r, err := alone.planByPriority(ctx, Env{}, task)
		if unreachable, ok := errors.AsType[*tour.UnreachableError](err); ok {
			return tour.Group{Unreachable: unreachable}, nil
		}
		return tour.Group{Result: r, InOrder: given}, err
	}, func(g tour.Group) error {
		planned = append(planned, g)
		return nil
	})
	if len(planned) > 0 && ctx.Err() != nil {
		return planned, nil //nolint:nilerr // A job that is stopped gives what it has.
	}
	return planned, err
}
