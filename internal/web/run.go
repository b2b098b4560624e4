package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A plain reply carries warnings as headers, of which clients accept only so many.
const (
	warningHeader = "Tilewalk-Warning"
	maxWarnings   = 20
)

func (s *server) runJob(w http.ResponseWriter, r *http.Request, e Endpoint) error {
	j := e.New()
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	j.Flags(flags)
	job.RefuseRepeats(flags)
	req, err := readForm(r, e.Arguments, j, flags)
	if err != nil {
		return err
	}
	if err := s.admit(flags); err != nil {
		return err
	}
	if strings.Contains(strings.Join(r.Header.Values("Accept"), ","), linesType) {
		return s.streamJob(r.Context(), w, j, req)
	}
	warn := func(msg string) {
		if len(w.Header().Values(warningHeader)) < maxWarnings {
			w.Header().Add(warningHeader, strconv.QuoteToASCII(fmt.Sprintf("%.500s", msg)))
		}
	}
	results, err := s.collect(r.Context(), j, req, job.Env{Warn: warn}, func(job.Result) error { return nil })
	if err != nil {
		return err
	}
	return replyResults(w, req.form, results...)
}

// admit refuses a job whose flags already show that it is past a limit.
func (s *server) admit(flags *pflag.FlagSet) error {
	if asked := job.TimeLimit(flags); asked > s.limits.Time {
		return &fault.Error{
			Msg:  fmt.Sprintf("a time-limit of %v is past this server's limit of %v", asked, s.limits.Time),
			Hint: "ask for less, or start the server with a larger --max-time",
		}
	}
	return nil
}

// collect runs a job within the limits, and returns its results. Like Ctrl-C, the
// end of ctx, of the planning time or of the server leaves the best so far.
func (s *server) collect(ctx context.Context, j job.Job, req *request, env job.Env, each func(job.Result) error) ([]job.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, s.limits.Time)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()

	if g, ok := j.(*job.Gray); ok {
		g.MaxRows = int64(s.limits.Rows)
	}
	var results []job.Result
	env.Open, env.Began, env.Forms = req.files.open, time.Now(), []report.Form{req.form}
	err := j.Run(ctx, env, req.args, func(r job.Result) error {
		if len(results) == s.limits.Rows {
			return &fault.Error{
				Msg:  "the reply would be past this server's limit of " + spell.Count(s.limits.Rows, "row"),
				Hint: "send fewer floors at a time, or use the command, which has no limit",
			}
		}
		if g, ok := r.(*report.Gray); ok {
			// Gray works its rows out as it writes them, which is after ctx has ended.
			g.Context = context.WithoutCancel(ctx)
		}
		results = append(results, r)
		return each(r)
	})
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		err = &fault.Error{
			Msg:  fmt.Sprintf("the job has no answer within this server's limit of %v", s.limits.Time),
			Hint: "start the server with a larger --max-time",
		}
	case errors.Is(err, context.Canceled) && s.life.Err() != nil:
		err = refuse(http.StatusServiceUnavailable, "the server is shutting down", "")
	case errors.Is(err, context.Canceled):
		err = &fault.Error{Msg: "the job was stopped before it had every answer"}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		env.Warn(fmt.Sprintf("planning stopped at this server's limit of %v; this is the best so far", s.limits.Time))
	case s.life.Err() != nil:
		env.Warn("the server is shutting down; this is the best so far")
	}
	return results, err
}
