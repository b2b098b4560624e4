package job

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// Cover is the job of cleaning a whole floor in the least time.
type Cover struct {
	Map    MapOptions
	Tool   ToolOptions
	Crew   Crew
	Return bool
	End    string
	Trip   int
	Effort Effort
}

// Flags implements [Job].
func (j *Cover) Flags(flags *pflag.FlagSet) {
	j.Tool.Coverage = cover.DefaultCoverage
	j.Tool.Flags(flags, "the tool cleans a strip of width `W` (default on a map in cells: 1)",
		"clean at least this `PERCENT` of the floor that the tool can reach")
	flags.BoolVar(&j.Return, "return", false, "end at the start")
	flags.StringVar(&j.End, "end", "", "end at this `PLACE` (default: anywhere)")
	j.Crew.Flags(flags)
	flags.Var(robotsFlag(&j.Trip), "trip", "write only trip `N` in the forms that hold one route, such as a mission")
	j.Map.Flags(flags)
	flags.Lookup("moves").Hidden = true // The robot drives at any angle.
	j.Effort.Flags(flags)
}

// Forms implements [Job].
func (j *Cover) Forms() []report.Form { return report.RouteForms() }

// Run implements [Job]. Its one result is a [*report.Cover].
func (j *Cover) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	deadline := j.Effort.deadline(env)
	f, err := j.Map.Floor(env, args)
	if err != nil {
		return err
	}
	p, err := j.problem(env, f)
	if err != nil {
		return err
	}
	if j.Crew.given() && j.Trip == 0 {
		if err := env.expect(Forecast{Result: f.Index, Whole: report.HoldsTrips}); err != nil {
			return err
		}
	}
	if f.Robot.Radius == 0 && f.Map.Frame.Scaled() {
		env.warn("the robot has no body, so its route may graze the walls; give --radius")
	}
	result := func(r cover.Result) *report.Cover {
		return &report.Cover{Title: f.Title(), Units: f.Units, Problem: p, Result: r, Only: j.Trip, AsTrips: j.Crew.given() || j.End != ""}
	}
	opt := cover.Options{TimeLimit: timeLeft(deadline), Seed: j.Effort.Seed, Threads: j.Effort.workers(), Patient: true}
	if env.Progress != nil {
		opt.Progress = func(now cover.Progress) {
			env.Progress(Progress{
				Done: now.Done, Status: spell.Clock(now.Seconds) + " to drive", Unit: f.Units.Name(),
				Result: func() Result { return result(now.Result()) },
			})
		}
	}
	r, err := cover.Plan(ctx, p, opt)
	answer := result(r)
	if _, tooFar := errors.AsType[*cover.RangeError](err); tooFar || errors.Is(err, cover.ErrOutOfReach) {
		answer.Failure = err
	} else if err != nil {
		return f.explainCover(err)
	}
	env.warn(answer.Warnings(env.Forms)...)
	return emit(answer)
}

func (j *Cover) problem(env Env, f *Floor) (cover.Problem, error) {
	p, err := j.Tool.problem(env, f, j.Crew)
	if err != nil {
		return p, err
	}
	if err := f.station(&p, j.Crew); err != nil {
		return p, err
	}
	return p, f.finish(&p, j.Return, j.End)
}

func (f *Floor) explainCover(err error) error {
	if errors.Is(err, cover.ErrEmptyZone) {
		return f.fault(err.Error(), f.extent())
	}
	return f.explain(err)
}
