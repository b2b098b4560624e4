package job

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
)

// Escape is the job of finding the best way out of a maze.
type Escape struct {
	Map       MapOptions
	Exits     []string // places that replace the map's marks
	Fewest    escape.Measure
	Compass   *int
	Exactly   bool
	Tradeoffs bool
}

// Flags implements [Job].
func (j *Escape) Flags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&j.Exits, "exit", nil, "leave at this `PLACE` (repeatable; default: the marks in the maze)")
	flags.Var(choiceFlag(&j.Fewest, escape.Decisions, escape.Turns, escape.Steps),
		"fewest", "the `MEASURE` to keep low: decisions (the default), turns or steps")
	flags.Var(optionalFlag(&j.Compass, countFlag), "compass", "find the shortest route with at most `K` decisions")
	flags.BoolVar(&j.Exactly, "exactly", false, "answer yes only if the fewest decisions possible is exactly K")
	flags.BoolVar(&j.Tradeoffs, "tradeoffs", false, "list every best compromise between decisions and steps")
	j.Map.Flags(flags)
	j.Map.OneWayFlag(flags)
}

// Forms implements [Job].
func (j *Escape) Forms() []report.Form { return report.RouteForms() }

// Run implements [Job]. Its results are [*report.Escape].
func (j *Escape) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	if j.Fewest == escape.Turns && (j.Compass != nil || j.Exactly) {
		return &fault.Error{Msg: "a compass limits decisions, and cannot be combined with --fewest turns", Hint: "give one of them"}
	}
	j.Map.PreferExits, j.Map.useGaps = true, len(j.Exits) == 0
	for f, err := range j.Map.Floors(env, args) {
		var r *report.Escape
		if err == nil {
			r, err = j.plan(ctx, f)
		}
		if err != nil {
			return err
		}
		r.Heading = len(args) > 1 || f.Number > 1
		env.warn(r.Warnings(env.Forms)...)
		if err := emit(r); err != nil {
			return err
		}
	}
	return nil
}

func (j *Escape) problem(f *Floor) (p escape.Problem, err error) {
	p.Grid = f.Grid
	if len(j.Exits) == 0 {
		p.Exits = f.Map.Exits
	}
	switch noExit := len(j.Exits)+len(p.Exits) == 0; {
	case noExit && !f.HasStart():
		return p, f.fault("the maze marks no start and no exit", "give them with --start X,Y and --exit X,Y; "+f.extent())
	case noExit:
		return p, f.fault("the maze marks no exit", "give one with --exit X,Y; "+f.extent())
	}
	for _, place := range j.Exits {
		exit, err := f.Stand("exit", place)
		if err != nil {
			return p, err
		}
		p.Exits = append(p.Exits, exit)
	}
	p.Start, err = f.Start()
	return p, err
}

// plan solves one maze. That there is no way out is a result, and not an error.
func (j *Escape) plan(ctx context.Context, f *Floor) (*report.Escape, error) {
	p, err := j.problem(f)
	if err != nil {
		return nil, err
	}
	r := &report.Escape{
		Title: f.Title(), Units: f.Units, Problem: p,
		Fewest: j.Fewest, Compass: j.Compass, Exactly: j.Exactly, Stated: f.Map.Compass,
	}
	opt := escape.Options{Fewest: j.Fewest, Compass: j.Compass}
	if j.Exactly {
		if r.Compass == nil {
			r.Compass = f.Map.Compass
		}
		if r.Compass == nil {
			return nil, &fault.Error{Msg: "--exactly needs a number of decisions", Hint: "add --compass K"}
		}
		opt = escape.Options{Fewest: escape.Decisions}
	}
	r.Route, err = escape.Plan(ctx, p, opt)
	if short, ok := errors.AsType[*escape.CompassError](err); ok {
		r.Route, err = short.Simplest, nil
	}
	if err == nil && j.Tradeoffs {
		r.Tradeoffs, err = escape.Tradeoffs(ctx, p)
	}
	switch {
	case errors.Is(err, escape.ErrTooManyRoutes):
		return nil, f.fault(err.Error(), "--fewest decisions and --fewest steps give the two extremes on a maze of any size")
	case errors.Is(err, escape.ErrNoWayOut):
		return r, nil
	}
	return r, f.explain(err)
}
