package web

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// An event is one line of a stream. The first is start; then come warning, progress
// and result; the last is end, or error with the fields of an Error.
type event struct {
	Event string        `json:"event" enum:"start,warning,progress,result,end,error"`
	ID    string        `json:"id,omitempty"`    // In start: the name of the run.
	Forms []report.Form `json:"forms,omitempty"` // In start: what the run can be fetched as.

	Warning string `json:"warning,omitempty"`

	Done   *float64 `json:"done,omitempty"`   // In progress: the share of the effort or the time used, 0 to 1.
	Status string   `json:"status,omitempty"` // In progress: the figures so far, in words.
	Length float64  `json:"length,omitempty"`
	Bound  float64  `json:"bound,omitempty"`
	Unit   string   `json:"unit,omitempty" enum:"cell,m,s"`

	// In result: the command's JSON for one floor. In progress, now and then: the best so far.
	Result json.RawMessage `json:"result,omitempty"`
	No     bool            `json:"no,omitempty"` // In result: the command would exit with status 1.
	// In the result of cover: a byte for each cell, row by row: 1 cleaned, 2 missed,
	// 3 out of the tool's reach, 4 done before, else 0.
	Overlay []cover.State `json:"overlay,omitempty"`

	// Beside a result: the same for a page to show.
	Answer *report.Answer `json:"answer,omitempty"`

	// In end: a time limit or a stop had a part in the run, so the same request may give another result.
	Timed bool `json:"timed,omitempty"`

	*failure
}

// A stream sends a run as it goes. It stays silent until the job has something to
// show, so that bad input still gets its status.
type stream struct {
	out     *outbox
	forms   []report.Form
	waiting []event
	started bool

	lastFigures, nextRoute time.Time
}

// The planner waits while a route is traced, so routes come seldom
// enough to leave it nine tenths of the time.
const (
	figuresEvery = 100 * time.Millisecond
	routesEvery  = 300 * time.Millisecond
	routeShare   = 10
)

func (s *server) streamJob(client context.Context, w http.ResponseWriter, t task) error {
	if t.form != report.JSON {
		return &fault.Error{Msg: "a stream holds only JSON", Hint: "fetch other forms afterwards, from /v1/runs/{id}/{form}"}
	}
	events := &stream{out: newOutbox(w, t.pass), forms: t.Forms()}
	defer events.out.close()
	timed := t.limit > 0
	err := t.pass.work(t.load.need(t.plans), func() (err error) {
		ctx, stop := context.WithCancel(client)
		defer stop()
		began := time.Now()
		run := &finishedRun{id: s.runs.begin(stop), forms: t.Forms(), load: t.load}
		defer s.runs.end(run)
		events.waiting = []event{{Event: "start", ID: run.id, Forms: run.forms}}
		run.results, err = s.collect(ctx, t, job.Env{Warn: events.warn, Progress: events.progress, Caveat: run.note}, events.result)
		if client.Err() != nil {
			run.results = nil // Nobody will ask for them.
		}
		timed = timed || ctx.Err() != nil || s.life.Err() != nil || time.Since(began) >= s.limits.Time
		return err
	})
	switch {
	case err == nil:
		events.send(event{Event: "end", Timed: timed})
	case events.started:
		_, f := explain(err)
		events.send(event{Event: "error", failure: &f})
	default:
		return err
	}
	return nil
}

func (s *stream) warn(msg string) {
	s.waiting = append(s.waiting, event{Event: "warning", Warning: msg})
}

func (s *stream) send(e event) {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	for _, e := range append(s.waiting, e) {
		_ = encoder.Encode(e) // An event holds nothing that JSON cannot.
	}
	s.out.post(lines.Bytes())
	s.waiting, s.started = nil, true
}

func (s *stream) progress(p job.Progress) {
	if s.out.behind() {
		return
	}
	began := time.Now()
	withRoute := p.Result != nil && began.After(s.nextRoute)
	if !withRoute && began.Sub(s.lastFigures) < figuresEvery {
		return
	}
	e := event{Event: "progress", Done: &p.Done, Status: p.Status, Length: p.Length, Bound: p.Bound, Unit: p.Unit}
	if withRoute {
		// A route that cannot be written fails again, and is reported, as the result.
		best := p.Result()
		e.Result, _ = written(formOfEvent(best), best)
		e.Answer = report.AnswerOf(best, s.forms)
	}
	s.send(e)
	s.lastFigures = time.Now()
	if withRoute {
		s.nextRoute = s.lastFigures.Add(max(routesEvery, routeShare*s.lastFigures.Sub(began)))
	}
}

func (s *stream) result(r job.Result) (err error) {
	e := event{Event: "result", No: r.No(), Answer: report.AnswerOf(r, s.forms)}
	if cleaning, ok := r.(*report.Cover); ok {
		e.Overlay = cleaning.Result.States
	}
	e.Result, err = written(formOfEvent(r), r)
	if err == nil {
		s.send(e)
	}
	return err
}

// formOfEvent returns the form in which a result is one object.
func formOfEvent(r job.Result) report.Form {
	if _, ok := r.(*report.Gray); ok {
		return report.Summary
	}
	return report.JSON
}
