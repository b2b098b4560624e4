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

// A task is a request that has been read, and is ready to be worked on.
type task struct {
	job.Job
	*request
	pass  *pass
	load  load
	plans bool          // as [Endpoint.Plans]
	limit time.Duration // of its time; 0 if it has none
}

func (s *server) runJob(w http.ResponseWriter, r *http.Request, p *pass, e Endpoint) error {
	j := e.New()
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	j.Flags(flags)
	job.RefuseRepeats(flags)
	req, err := readForm(r, e.Arguments, j, flags)
	if err != nil {
		return err
	}
	asked := job.TimeLimit(flags)
	if asked > s.limits.Time {
		return fault.New("ask for less, or start the server with a larger --max-time",
			"a time-limit of %v is past this server's limit of %v", asked, s.limits.Time)
	}
	t := task{Job: j, request: req, pass: p, load: loadOf(req, flags), plans: e.Plans, limit: asked}
	if strings.Contains(strings.Join(r.Header.Values("Accept"), ","), linesType) {
		return s.streamJob(r.Context(), w, t)
	}
	var body []byte
	err = p.work(t.load.need(t.plans), func() error {
		env := job.Env{Warn: func(msg string) { addWarning(w, msg) }}
		results, err := s.collect(r.Context(), t, env, func(job.Result) error { return nil })
		if err == nil {
			body, err = written(req.form, results...)
		}
		return err
	})
	if err != nil {
		return err
	}
	p.add(len(body))
	return reply(w, typeOf(req.form, body), body)
}

func addWarning(w http.ResponseWriter, msg string) {
	if len(w.Header().Values(warningHeader)) < maxWarnings {
		w.Header().Add(warningHeader, strconv.QuoteToASCII(fmt.Sprintf("%.500s", msg)))
	}
}

// collect runs a job within the limits, and returns its results. Like Ctrl-C, the
// end of ctx, of the planning time or of the server leaves the best so far.
func (s *server) collect(ctx context.Context, t task, env job.Env, each func(job.Result) error) ([]job.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, s.limits.Time)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()

	if g, ok := t.Job.(*job.Gray); ok {
		g.MaxRows = int64(s.limits.Rows)
	}
	var results []job.Result
	env.Open, env.Began, env.Forms = t.files.open, time.Now(), []report.Form{t.form}
	env, release := env.Until(ctx, t.limit)
	defer release()
	late := false
	err := t.Run(ctx, env, t.args, func(r job.Result) error {
		late = late || env.WarnIfLate(job.FirstAnswer)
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
