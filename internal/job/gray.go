package job

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/words"
)

// Gray is the job of listing every state once, one change at a time.
type Gray struct {
	// A binary code.
	Bits, Length *int64
	Order        gray.Order
	Symbols      string

	// A sweep.
	Sweep  SweepOptions
	Effort Effort
	Gap    float64
	Prove  bool

	Cycle       bool
	From, Count *int64
	Disc        bool

	// Note, if set, is told what the walk costs, for which its rows have no place.
	Note func(line string)
	// MaxRows, if positive, is for a caller that sends one whole reply: more rows
	// are refused, and a walk that cannot be closed is a result in every form.
	MaxRows int64
}

// Flags implements [Job].
func (j *Gray) Flags(flags *pflag.FlagSet) {
	flags.Var(optionalFlag(&j.Bits, wholeFlag), "bits", "list the words of `N` bits, up to 62")
	flags.Var(optionalFlag(&j.Length, wholeFlag), "length", "list a cycle of `L` words, for any even L, on the fewest bits")
	flags.Var(choiceFlag(&j.Order, gray.Reflected, gray.Balanced, gray.LongRun),
		"order", "the `KIND` of code: reflected (the default), or up to 20 bits balanced or long-run")
	flags.StringVar(&j.Symbols, "symbols", "", "write these two `LETTERS` for 0 and 1, as in OX")
	j.Sweep.Flags(flags)
	flags.BoolVar(&j.Cycle, "cycle", false, "end on the first state again")
	flags.Var(optionalFlag(&j.From, wholeFlag), "from", "begin at this `STEP`, counted from 0")
	flags.Var(optionalFlag(&j.Count, wholeFlag), "count", "list at most `N` steps")
	flags.BoolVar(&j.Disc, "disc", false, "draw a code as an encoder disc, and not as a chart")
	flags.Var(percentFlag(&j.Gap), "gap", "stop once the sweep is within this `PERCENT` of the cheapest possible, as in 1%")
	flags.BoolVar(&j.Prove, "prove", false, "go on until the sweep is proved cheapest; exit 1 if it is not")
	j.Effort.Flags(flags)
}

// Forms implements [Job].
func (j *Gray) Forms() []report.Form {
	return []report.Form{report.Text, report.JSON, report.Summary, report.CSV, report.SVG, report.PNG}
}

// Run implements [Job]. args are more files of axes. Its one result is a
// [*report.Gray], which works its rows out as it writes them, until ctx ends.
//
// A walk that cannot be closed is a result where JSON is wanted, and otherwise an
// error that holds a [*gray.NoCycleError], as the rows leave no place to say why.
func (j *Gray) Run(ctx context.Context, env Env, args []string, emit func(Result) error) error {
	r := &report.Gray{Context: ctx, Cycle: j.Cycle, Disc: j.Disc}
	var err error
	switch isCode := j.Bits != nil || j.Length != nil; {
	case isCode && (len(args) > 0 || j.Sweep.given() || j.Prove || j.Gap > 0):
		return &fault.Error{Msg: "--bits and --length make a binary code, which has no axes or costs", Hint: "leave them out to sweep axes"}
	case isCode:
		err = j.code(r)
	case j.Prove && j.Gap > 0:
		return &fault.Error{Msg: "--prove and --gap both say when to stop", Hint: "give one of them"}
	case (len(args) > 0 || j.Sweep.given()) && (j.Order != gray.Reflected || j.Symbols != "" || j.Disc):
		return &fault.Error{Msg: "--order, --symbols and --disc are for binary codes", Hint: "leave them out, or give --bits in place of axes"}
	default:
		err = j.sweep(ctx, env, args, r)
	}
	if open, ok := errors.AsType[*gray.NoCycleError](err); ok {
		if j.MaxRows > 0 || len(env.Forms) == 1 && (env.Forms[0] == report.JSON || env.Forms[0] == report.Summary) {
			r.Open = open
			return emit(r)
		}
		return errors.Join(&fault.Error{Msg: open.Error(), Hint: open.Hint}, open)
	}
	if err == nil {
		err = j.window(r)
	}
	if err != nil {
		return err
	}
	for _, line := range r.CostLines() {
		if j.Note != nil {
			j.Note(line)
		}
	}
	return emit(r)
}

func (j *Gray) code(r *report.Gray) (err error) {
	symbols := []string{"0", "1"}
	if j.Symbols != "" {
		symbols = strings.Split(j.Symbols, "")
		if len(symbols) == 3 && symbols[1] == "," {
			symbols = []string{symbols[0], symbols[2]}
		}
	}
	if len(symbols) != 2 || symbols[0] == symbols[1] || strings.ContainsFunc(j.Symbols, unicode.IsControl) {
		return &fault.Error{Msg: fmt.Sprintf("--symbols takes two different letters, not %q", j.Symbols), Hint: "give the one for 0 and the one for 1, as in OX"}
	}
	r.Order = j.Order
	if j.Length == nil {
		r.Code, err = gray.NewCode(int(*j.Bits), j.Order)
	} else {
		r.Code, err = j.codeOfLength()
	}
	if err == nil {
		r.Spelling = words.Style{Bits: r.Code.Bits(), Zero: symbols[0], One: symbols[1]}
	}
	return err
}

func (j *Gray) codeOfLength() (*gray.Code, error) {
	code, err := gray.NewCodeOfLength(*j.Length)
	switch {
	case err != nil:
		return nil, err
	case j.Bits != nil && *j.Bits != int64(code.Bits()):
		return nil, &fault.Error{Msg: fmt.Sprintf("a length of %d takes %d bits, not %d", code.Len(), code.Bits(), *j.Bits), Hint: "leave out --bits"}
	case j.Order != gray.Reflected && code.Len() != 1<<code.Bits():
		return nil, &fault.Error{Msg: fmt.Sprintf("a %v code holds every word, so its length is a power of 2", j.Order), Hint: "give --bits, or leave out --order"}
	case j.Order != gray.Reflected:
		return gray.NewCode(code.Bits(), j.Order)
	}
	return code, nil
}

func (j *Gray) sweep(ctx context.Context, env Env, files []string, r *report.Gray) error {
	s, err := j.Sweep.read(env, files, false)
	switch {
	case err != nil:
		return err
	case s.Empty():
		return &fault.Error{Msg: "there is nothing to walk", Hint: "give --bits N, --length L, --axis NAME=a,b,c, a file of axes, or --states FILE"}
	}
	s.Cycle = s.Cycle || j.Cycle
	r.Sweep, err = s.Problem()
	if err != nil {
		return err
	}
	env.warn(r.Sweep.Warnings...)
	effort := j.Effort.ofSweep(env, j.Effort.deadline(env))
	effort.Gap, effort.Prove = j.Gap, j.Prove
	r.Cycle, r.Prove = s.Cycle, j.Prove
	r.Walk, err = gray.Solve(ctx, r.Sweep.Problem, effort)
	if err != nil {
		return err
	}
	if ctx.Err() != nil && r.Walk.CutShort() {
		r.Context = context.WithoutCancel(ctx) // The signal was for the search, whose best is now wanted whole.
	}
	if r.Walk.CutShort() && (j.From != nil || j.Count != nil) {
		env.warn("the search was cut short, so another run may give another order; to resume or share this one, save all its rows")
	}
	if r.Sweep.AnyOrder() && len(r.Sweep.States) > gray.MaxSearched && !r.Walk.Costs().Optimal {
		env.warn("the order of more than " + spell.Thousands(gray.MaxSearched) + " different runs is not searched, but only sorted")
	}
	return nil
}

// ofSweep returns the effort of a search that must end by deadline.
func (e *Effort) ofSweep(env Env, deadline time.Time) gray.Effort {
	effort := gray.Effort{TimeLimit: timeLeft(deadline), Seed: e.Seed, Threads: e.Threads, Patient: true}
	if env.Progress != nil {
		effort.Progress = func(p gray.Progress) {
			env.Progress(Progress{Done: p.Done, Status: report.SweepStanding(p), Length: p.Cost, Bound: p.Bound})
		}
	}
	return effort
}

// window chooses the steps to write.
func (j *Gray) window(r *report.Gray) error {
	rows := r.Len()
	if r.Cycle {
		rows++
	}
	if j.From != nil {
		r.From = *j.From
	}
	r.Count = rows - r.From
	if j.Count != nil {
		r.Count = min(r.Count, *j.Count)
	}
	switch {
	case r.From >= rows:
		return &fault.Error{Msg: fmt.Sprintf("--from %d is past the end of the walk", r.From), Hint: fmt.Sprintf("its steps are 0 to %d", rows-1)}
	case j.MaxRows > 0 && r.Count > j.MaxRows:
		return &fault.Error{
			Msg:  fmt.Sprintf("%s are past the limit of %s in one reply", spell.Count(int(r.Count), "row"), spell.Thousands(int(j.MaxRows))),
			Hint: "ask for a part with from and count, or use the command, which has no limit",
		}
	case j.Disc:
		return report.CheckDisc(r.Len())
	}
	return nil
}
