// Package job turns one request into its results. It is all that the command
// and the web server share: the flags, the reading of maps and places, the
// conversion between the user's units and the planners' cells, and the errors.
//
// A job never touches the disk or the terminal. Its [Env] does that for it.
package job

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/report"
)

// A Job is a command's options and its work. The zero value of each job is
// ready for Flags, which also sets the defaults.
type Job interface {
	// Flags declares the job's options. The command passes its own set; the web
	// server passes a fresh one, and sets it from the form by name.
	Flags(*pflag.FlagSet)
	// Forms lists what the results can write, the default first.
	Forms() []report.Form
	// Run reads the files that args names and passes emit one result for each
	// floor in them, in order. If ctx ends, it emits the best that it has.
	Run(ctx context.Context, env Env, args []string, emit func(Result) error) error
}

// A Result is the answer for one floor.
type Result = report.Result

// A Part is one of the routes of a result that holds several.
type Part = report.Part

// Parts returns the routes of r that need a file each in this form, or nil if
// one file holds all of r.
func Parts(r Result, form report.Form) []Part {
	if several, ok := r.(interface{ Parts(report.Form) []Part }); ok {
		return several.Parts(form)
	}
	return nil
}

// Stdin is the name of the input that a job reads when it is given none.
const Stdin = "-"

// An Env is what a job needs of its caller. Only Open is required. Warn and
// Progress are called one at a time, and never once the job has returned.
type Env struct {
	Open     func(name string) (io.ReadCloser, error) // every file is read through it
	Warn     func(msg string)
	Progress func(Progress)
	// Caveat hears what Warn would if the results were written in a form that is not among Forms.
	Caveat func(form report.Form, msg string)
	// Expect hears of each result before it is planned, and may refuse it.
	Expect func(Forecast) error

	Began time.Time     // a time limit counts from here
	Forms []report.Form // in which each result will be written; the first is the one that the user sees

	reading context.Context // ends when reading must; nil without [Env.Until]
	limit   time.Duration   // as [Env.Until] was given it
}

// A Forecast tells enough of a result to work out the names of its files.
type Forecast struct {
	Result int                    // its place among the job's results, from 1
	Whole  func(report.Form) bool // whether one file of a form holds all of it; nil if always
	Parts  []string               // the names of its parts; nil if only planning will tell
}

func (e Env) expect(f Forecast) error {
	if e.Expect == nil {
		return nil
	}
	return e.Expect(f)
}

func (e Env) warn(messages ...string) {
	for _, msg := range messages {
		if e.Warn != nil {
			e.Warn(withFlags(msg))
		}
	}
}

// warnOfForms gives a warning that holds only for some forms.
func (e Env) warnOfForms(msg string, forms ...report.Form) {
	if slices.ContainsFunc(forms, func(form report.Form) bool { return slices.Contains(e.Forms, form) }) {
		e.warn(msg)
	} else if e.Caveat != nil {
		for _, form := range forms {
			e.Caveat(form, msg)
		}
	}
}

// Progress is the state of a running job.
type Progress struct {
	Done   float64 // the share of the effort or the time used, 0 to 1
	Status string  // the figures so far, in words

	Length, Bound float64 // in Unit; 0 where the job has none
	Unit          string

	// Result, unless it is nil, returns the best so far. That takes work, and
	// it may be called only until the callback returns.
	Result func() Result
}
