package job

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// CheckRoute is the job of judging anyone's route.
type CheckRoute struct {
	Map     MapOptions
	Targets TargetOptions
	Tool    ToolOptions
	Crew    Crew
	Trips   TripOptions
	Group   string
	Effort  Effort
	Sheet   string // of the route
}

// Flags implements [Job].
func (j *CheckRoute) Flags(flags *pflag.FlagSet) {
	j.Targets.Flags(flags)
	flags.StringVar(&j.Sheet, "route-sheet", "", "read the route from the worksheet of this `NAME` (default: the first)")
	j.Tool.Flags(flags, "score the route as cleaning, with a tool of width `W`", "fail if less than this `PERCENT` of the floor in reach is cleaned")
	j.Crew.Flags(flags)
	j.Trips.Flags(flags, &j.Crew)
	flags.StringVar(&j.Group, "group", "", "the rows with one value in this `COLUMN` of the targets must be in one trip")
	j.Map.GroundFlags(flags)
	j.Effort.Flags(flags)
}

// Forms implements [Job].
func (j *CheckRoute) Forms() []report.Form {
	return []report.Form{report.Text, report.JSON, report.SVG, report.PNG, report.GIF}
}

// Run implements [Job]. args are the map and the route, which is standard input
// if it is left out.
func (j *CheckRoute) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	deadline := j.Effort.deadline(env)
	if len(args) < 1 || len(args) > 2 {
		return &fault.Error{Msg: "check route takes a map and a route", Hint: "as in: tilewalk check route floor.txt route.json"}
	}
	scores, err := j.scores()
	if err != nil {
		return err
	}
	f, err := j.Map.Floor(env, args[:1])
	if err != nil {
		return err
	}
	name := Stdin
	if len(args) == 2 {
		name = args[1]
	}
	if !scores && j.judgesTrips() {
		check, err := j.checkTrips(ctx, env, tourTask{floor: f, deadline: deadline}, name)
		if err != nil {
			return err
		}
		return emit(check)
	}
	route, err := f.route(env, name, j.Sheet)
	if err != nil {
		return nameSheetFlag("--route-sheet", err)
	}
	warnNamingSheetFlag(env, "--route-sheet", route.Warnings)
	var check Result
	if scores {
		check, err = j.score(ctx, env, f, route)
	} else {
		check, err = j.check(ctx, env, tourTask{floor: f, deadline: deadline}, route)
	}
	if err != nil {
		return err
	}
	return emit(check)
}

// route reads the named route. Moves such as RRDDL may stand in place of a name.
func (f *Floor) route(env Env, name, sheet string) (*mapfile.Route, error) {
	opt := f.placeOptions(name)
	opt.Sheet = sheet
	read := func(r io.Reader) (*mapfile.Route, error) { return f.Map.ReadRoute(r, opt) }
	route, err := readFile(env, name, read)
	if _, unopened := errors.AsType[*fs.PathError](err); !unopened {
		return route, err
	}
	if strings.Trim(strings.ToUpper(name), "RDLU(), ") == "" {
		return f.Map.ReadRoute(strings.NewReader(name), f.placeOptions("moves"))
	}
	e := Explain(err)
	e.Hint = "give a file, or moves of only R, D, L and U"
	return nil, e
}

func (j *CheckRoute) check(ctx context.Context, env Env, task tourTask, route *mapfile.Route) (c *report.Check, err error) {
	f := task.floor
	if len(route.Trips) > 1 {
		return nil, fault.New("give the --capacity, --range or --robots that it was planned with", "the route has %d trips, and a tour is one", len(route.Trips))
	}
	task.problem, task.targets, err = j.Targets.problem(env, f)
	if err != nil {
		return nil, err
	}
	// No route can miss a row that names no place.
	env.warn(task.targets.DropBad()...)
	p := &task.problem
	if f.HasStart() || len(route.Points) == 0 {
		p.Start, err = f.Start()
		if err != nil {
			return nil, err
		}
	} else {
		p.Start = grid.Frame{}.CellAt(route.Points[0])
	}
	c = &report.Check{Title: f.Title(), Units: f.Units, Problem: *p, Targets: task.targets}
	opt := tour.Options{TimeLimit: timeLeft(task.deadline), Seed: j.Effort.Seed, Threads: j.Effort.Threads, Patient: true}
	if env.Progress != nil {
		opt.Progress = func(p tour.Progress) {
			env.Progress(Progress{Done: p.Done, Status: "our own tour: " + report.Standing(f.Units, p.Length, p.Bound)})
		}
	}
	if route.OnlyStops {
		route, err = joinStops(ctx, env, *p, route)
		if err != nil {
			return nil, f.explain(err)
		}
	}
	if f.Grid.AnyAngle() {
		c.Line, err = f.Line(route, p.Start)
		if err == nil {
			c.Verdict, err = tour.CheckLine(ctx, *p, c.Line, opt)
		}
	} else {
		c.Path, err = f.Path(route, p.Start)
		if err == nil {
			c.Verdict, err = tour.Check(ctx, *p, c.Path, opt)
		}
	}
	return c, f.explain(err)
}

// joinStops returns the route that takes the cheapest way from the start to each stop of
// a list in turn, and on to the end. If there is none, it returns the list, whose check says where it fails.
func joinStops(ctx context.Context, env Env, p tour.Problem, list *mapfile.Route) (*mapfile.Route, error) {
	p.Targets, p.SkipUnreachable = nil, false
	for _, at := range list.Points {
		p.Targets = append(p.Targets, grid.Frame{}.CellAt(at))
	}
	joined, err := tour.AsListed(ctx, p)
	if _, unreachable := errors.AsType[*tour.UnreachableError](err); err != nil && !unreachable {
		return nil, err
	}
	if joined.Path == nil {
		return list, nil
	}
	env.warn("the route is a table of stops, so it is taken to go the cheapest way from each to the next")
	route := &mapfile.Route{Stepwise: true}
	for _, c := range joined.Path {
		route.Points = append(route.Points, c.Point())
	}
	for _, w := range joined.Line {
		route.Waypoints = append(route.Waypoints, w.Point)
	}
	return route, nil
}
