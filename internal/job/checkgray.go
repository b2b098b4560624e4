package job

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/sweep"
	"github.com/tilewalk/tilewalk/internal/words"
)

// CheckGray is the job of judging anyone's list of states.
type CheckGray struct {
	Rules  words.Rules
	Sweep  SweepOptions
	Disc   bool
	Effort Effort
}

// Flags implements [Job].
func (j *CheckGray) Flags(flags *pflag.FlagSet) {
	flags.BoolVar(&j.Rules.Cycle, "cycle", false, "it is a fault if the list is not closed")
	flags.BoolVar(&j.Rules.Complete, "complete", false, "it is a fault if a state is left out")
	flags.BoolVar(&j.Rules.Rocks, "rocks", false, "hold the list to all the rules of the Rocks Game")
	j.Sweep.Flags(flags)
	flags.BoolVar(&j.Disc, "disc", false, "draw the list as an encoder disc, and not as a chart")
	j.Effort.Flags(flags)
}

// Forms implements [Job].
func (j *CheckGray) Forms() []report.Form {
	return []report.Form{report.Text, report.JSON, report.SVG, report.PNG}
}

// Run implements [Job]. It emits a [*report.GrayCheck] for each file of args.
func (j *CheckGray) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	if len(args) == 0 {
		args = []string{Stdin}
	}
	s, err := j.Sweep.read(env, nil, true)
	if err != nil {
		return err
	}
	deadline := j.Effort.deadline(env)
	for i, name := range args {
		r, err := j.check(ctx, env, s, name)
		if err == nil && r.Sweep != nil {
			r.Best, err = best(ctx, r, j.Effort.ofSweep(env, share(deadline, len(args)-i, 1)))
		}
		if err != nil {
			return err
		}
		r.Heading = len(args) > 1
		if err := emit(r); err != nil {
			return err
		}
	}
	return nil
}

func (j *CheckGray) check(ctx context.Context, env Env, s *sweep.Sweep, name string) (r *report.GrayCheck, err error) {
	r = &report.GrayCheck{Title: displayName(name), Disc: j.Disc}
	opt := words.Options{Table: j.Sweep.Table, KeepOwn: len(j.Sweep.Columns) == 0 && !s.Fixed()}
	opt.Columns, err = s.NamedColumns()
	if err != nil {
		return nil, err
	}
	r.List, err = readFile(env, name, func(file io.Reader) (*words.List, error) { return words.Read(file, opt) })
	if err != nil {
		return nil, fault.InFile(r.Title, err)
	}
	for _, warning := range r.List.Warnings {
		env.warn(r.Title + ": " + warning)
	}
	rules := j.Rules
	if s.Prices() {
		r.Sweep, rules.Numbers, err = s.Judge(r.Title, r.List)
		if err != nil {
			return nil, err
		}
		env.warn(r.Sweep.Warnings...)
		rules.Sweep, rules.Repeats = &r.Sweep.Problem, r.Sweep.AnyOrder() && !s.Fixed()
	} else {
		rules.OneWay, err = j.oneWay(r)
		if err != nil {
			return nil, err
		}
	}
	r.Verdict, err = words.Check(ctx, r.List, rules)
	if err != nil || !j.Disc {
		return r, err
	}
	if slices.ContainsFunc(r.Verdict.Problem.Axes, func(a gray.Axis) bool { return a.Size > 2 }) {
		return nil, &fault.Error{File: r.Title, Msg: "a disc shows two values in each position, and this list has more", Hint: "leave out --disc to draw a chart"}
	}
	return r, report.CheckDisc(int64(r.Verdict.States))
}

func (j *CheckGray) oneWay(r *report.GrayCheck) (columns []int, err error) {
	for _, column := range j.Sweep.OneWay {
		i := slices.Index(r.List.Names, column)
		if i < 0 {
			return nil, &fault.Error{File: r.Title, Msg: fmt.Sprintf("the list has no column %q", column), Hint: "--one-way takes a name from a table's header"}
		}
		columns = append(columns, i)
	}
	return columns, nil
}

// best returns the costs of our own order of a sound list's states, or nil if there is none to compare.
func best(ctx context.Context, r *report.GrayCheck, effort gray.Effort) (*gray.Costs, error) {
	v, p := r.Verdict, r.Verdict.Problem
	p.Cycle = p.Cycle || v.Returns
	switch {
	case r.No() || !r.Sweep.Costed:
		return nil, nil
	case v.Complete && p.States == nil && r.List.Len() <= v.States+1:
	case !p.AnyOrder() || r.List.Len() > gray.MaxSearched:
		return nil, nil
	default:
		p.States = nil
		for state := range r.List.States(v.Numbers, 0) {
			p.States = append(p.States, slices.Clone(state))
		}
	}
	walk, err := gray.Solve(ctx, p, effort)
	if err != nil {
		return nil, ctx.Err() // A list may skip values, and so be sound where no walk of single moves exists.
	}
	return new(walk.Costs()), nil
}
