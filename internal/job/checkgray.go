package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/words"
)

// CheckGray is the job of judging anyone's list of states.
type CheckGray struct {
	Rules  words.Rules
	OneWay []string
	Disc   bool
}

// Flags implements [Job].
func (j *CheckGray) Flags(flags *pflag.FlagSet) {
	flags.BoolVar(&j.Rules.Cycle, "cycle", false, "it is a fault if the list is not closed")
	flags.BoolVar(&j.Rules.Complete, "complete", false, "it is a fault if a state is left out")
	flags.BoolVar(&j.Rules.Rocks, "rocks", false, "hold the list to all the rules of the Rocks Game")
	flags.StringArrayVar(&j.OneWay, "one-way", nil, "column `NAME` may fly back to its first value while another changes (repeatable)")
	flags.BoolVar(&j.Disc, "disc", false, "draw the list as an encoder disc, and not as a chart")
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
	for _, name := range args {
		r, err := j.check(ctx, env, name)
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

func (j *CheckGray) check(ctx context.Context, env Env, name string) (*report.GrayCheck, error) {
	r := &report.GrayCheck{Title: displayName(name), Disc: j.Disc}
	var err error
	r.List, err = readFile(env, name, words.Read)
	if err != nil {
		return nil, fault.InFile(r.Title, err)
	}
	for _, warning := range r.List.Warnings {
		env.warn(r.Title + ": " + warning)
	}
	rules := j.Rules
	for _, column := range j.OneWay {
		i := slices.Index(r.List.Names, column)
		if i < 0 {
			return nil, &fault.Error{File: r.Title, Msg: fmt.Sprintf("the list has no column %q", column), Hint: "--one-way takes a name from a table's header"}
		}
		rules.OneWay = append(rules.OneWay, i)
	}
	r.Verdict, err = words.Check(ctx, r.List, rules)
	if err != nil || !j.Disc {
		return r, err
	}
	if slices.ContainsFunc(r.Verdict.Values, func(values []string) bool { return len(values) > 2 }) {
		return nil, &fault.Error{File: r.Title, Msg: "a disc shows two values in each position, and this list has more", Hint: "leave out --disc to draw a chart"}
	}
	return r, report.CheckDisc(int64(r.Verdict.States))
}
