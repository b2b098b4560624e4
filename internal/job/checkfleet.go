package job

import (
	"bytes"
	"context"
	"io"
	"slices"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// judgesTrips reports whether the options are those of a plan of trips, or of times and priorities.
func (j *CheckRoute) judgesTrips() bool {
	return j.Trips.several(&j.Crew) || j.Trips.Priority != "" || j.Trips.dwells() || j.Group != "" ||
		j.Trips.Minimize != "" || j.Trips.changed("speed")
}

// checkTrips judges the plan in the named file.
func (j *CheckRoute) checkTrips(ctx context.Context, env Env, task tourTask, name string) (Result, error) {
	speed := 0.0
	if j.Trips.changed("speed") {
		speed = j.Tool.Speed
	}
	if err := j.Trips.validate(&j.Crew, speed); err != nil {
		return nil, err
	}
	if j.Group != "" && !j.Trips.several(&j.Crew) {
		return nil, fault.New("give the plan's --capacity, --range or --robots too", "--group alone makes a tour for each group, and those are checked one by one")
	}
	var err error
	task.problem, task.targets, err = j.Targets.problem(env, task.floor)
	if err != nil {
		return nil, err
	}
	task.facts, err = j.Trips.read(env, task)
	if err != nil {
		return nil, err
	}
	load, err := j.Trips.workload(env, task, &j.Targets, j.Group, &j.Crew, speed)
	if err != nil {
		return nil, err
	}
	env.warn(load.Targets.DropBad()...)
	plan, err := j.outings(env, task.floor, &load, name)
	if err != nil {
		return nil, nameSheetFlag("--route-sheet", err)
	}
	opt := j.Effort.fleetOptions(task, 0)
	opt.Progress = fleetProgress(env, &load, nil)
	verdict, err := fleet.Check(ctx, load.Problem, plan, opt)
	return &report.FleetCheck{Workload: load, Verdict: verdict}, task.floor.explain(err)
}

// outings reads a plan: a table that gives each target its trip, or anything that is a route.
func (j *CheckRoute) outings(env Env, f *Floor, load *report.Workload, name string) ([]fleet.Outing, error) {
	// Standard input can be read only once, so what the first reader takes is kept for the second.
	var listed []fleet.Outing
	own := env
	own.Open = func(name string) (io.ReadCloser, error) {
		file, err := env.Open(name)
		if err != nil {
			return nil, err
		}
		var taken bytes.Buffer
		opt := f.placeOptions(name)
		opt.Sheet, opt.KeepBad = j.Sheet, true
		if table, err := f.Map.ReadTargets(io.TeeReader(file, &taken), opt); err == nil {
			listed = listedOutings(env, table, load)
		}
		return struct {
			io.Reader
			io.Closer
		}{io.MultiReader(&taken, file), file}, nil
	}
	route, err := f.route(own, name, j.Sheet)
	if listed != nil {
		return listed, nil
	}
	if err != nil {
		return nil, err
	}
	warnNamingSheetFlag(env, "--route-sheet", route.Warnings)
	return f.outings(route, load.Problem.Robots)
}

// listedOutings returns the trips of a table that lists stops, or nil if it lists none, or the corners of routes.
func listedOutings(env Env, table *mapfile.Targets, load *report.Workload) []fleet.Outing {
	trips, numbered := table.Trips()
	leavesStart := func(t mapfile.ListedTrip) bool { return slices.Contains(load.Problem.Robots, table.Cells[t.Rows[0]]) }
	if !numbered && !slices.ContainsFunc(trips, func(t mapfile.ListedTrip) bool { return !leavesStart(t) }) {
		return nil
	}
	warnNamingSheetFlag(env, "--route-sheet", table.Warnings)
	var rows []int
	if load.Targets.Table != nil {
		rows = table.Match(load.Targets.Table)
	}
	var plan []fleet.Outing
	for _, t := range trips {
		o := fleet.Outing{Robot: t.Robot - 1}
		for _, row := range t.Rows {
			call := fleet.Call{Cell: table.Cells[row]}
			if rows != nil {
				if target, ok := slices.BinarySearch(load.Targets.Rows, rows[row]); ok {
					call.Targets = []int{target}
				}
			}
			o.Calls = append(o.Calls, call)
		}
		plan = append(plan, o)
	}
	return plan
}

// outings returns the trips of a route, or the route as one trip of the first robot.
func (f *Floor) outings(route *mapfile.Route, starts []grid.Cell) ([]fleet.Outing, error) {
	trips := route.Trips
	if trips == nil {
		trips = []mapfile.Trip{{Robot: 1, Route: *route}}
	}
	plan := make([]fleet.Outing, len(trips))
	for i, t := range trips {
		o, start := &plan[i], starts[min(t.Robot, len(starts))-1]
		o.Robot, o.Groups = t.Robot-1, t.Groups
		var err error
		switch {
		case len(t.Points)+len(t.Moves) == 0:
		case f.Grid.AnyAngle():
			o.Line, err = f.Line(&t.Route, start)
		default:
			o.Path, err = f.Path(&t.Route, start)
		}
		if err != nil {
			return nil, f.explain(err)
		}
		for _, stop := range t.Stops {
			o.Calls = append(o.Calls, fleet.Call{Cell: grid.Frame{}.CellAt(stop.At), Targets: stop.Targets})
		}
	}
	return plan, nil
}
