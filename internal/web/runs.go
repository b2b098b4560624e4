package web

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/job"
	"github.com/tilewalk/tilewalk/internal/report"
)

// A search that was stopped, or that had a time limit, cannot be repeated. So the
// last few streamed runs are kept, to be written in their other forms.
const (
	keptRuns  = 8
	keptFor   = time.Hour
	keptShare = 8 // besides the newest, they may hold one part in this many of Limits.Memory
)

// runs holds the streamed runs by id.
type runs struct {
	room int64 // bytes for the finished runs

	mu       sync.Mutex
	running  map[string]context.CancelFunc
	finished []*finishedRun // the oldest first
}

type finishedRun struct {
	id      string
	forms   []report.Form
	results []job.Result
	load    load
	expiry  *time.Timer
}

// begin returns the id of a new run, which stop ends.
func (rs *runs) begin(stop context.CancelFunc) string {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if rs.running == nil {
		rs.running = map[string]context.CancelFunc{}
	}
	id := rand.Text()
	rs.running[id] = stop
	return id
}

// end keeps the results of a run, if it has any.
func (rs *runs) end(run *finishedRun) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	delete(rs.running, run.id)
	if len(run.results) == 0 {
		return
	}
	for len(rs.finished) == keptRuns || rs.held() > rs.room {
		rs.finished[0].expiry.Stop()
		rs.finished = slices.Delete(rs.finished, 0, 1)
	}
	run.expiry = time.AfterFunc(keptFor, func() { rs.forget(run.id) })
	rs.finished = append(rs.finished, run)
}

// held returns the memory of the finished runs.
func (rs *runs) held() (bytes int64) {
	for _, run := range rs.finished {
		bytes += run.load.cells * keptBytes
	}
	return bytes
}

func (rs *runs) forget(id string) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.finished = slices.DeleteFunc(rs.finished, func(r *finishedRun) bool { return r.id == id })
}

// find returns what stops a run that is going on, or else the run as it finished.
func (rs *runs) find(id string) (context.CancelFunc, *finishedRun, error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if stop, ok := rs.running[id]; ok {
		return stop, nil, nil
	}
	if i := slices.IndexFunc(rs.finished, func(r *finishedRun) bool { return r.id == id }); i >= 0 {
		return nil, rs.finished[i], nil
	}
	return nil, nil, refuse(http.StatusNotFound, "there is no such run, or it is no longer kept", "run the job again")
}

func (s *server) stopRun(w http.ResponseWriter, r *http.Request) error {
	stop, _, err := s.runs.find(r.PathValue("id"))
	if err != nil {
		return err
	}
	if stop != nil {
		stop()
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *server) writeRun(w http.ResponseWriter, r *http.Request, p *pass) error {
	_, run, err := s.runs.find(r.PathValue("id"))
	if err != nil {
		return err
	}
	if run == nil {
		return refuse(http.StatusConflict, "the run has not finished", "wait for the end of its stream, or stop it")
	}
	form, err := report.ParseForm(r.PathValue("form"), run.forms)
	if err != nil {
		return err
	}
	results := run.results
	if floor := r.URL.Query().Get("floor"); floor != "" {
		i, err := index("floor", floor, len(results))
		if err != nil {
			return err
		}
		results = results[i : i+1]
	}
	if parts, group := job.Parts(results[0], form), r.URL.Query().Get("group"); parts != nil && group != "" && len(results) == 1 {
		i, err := index("group", group, len(parts))
		if err != nil {
			return err
		}
		results = []job.Result{parts[i].Result}
	}
	var body []byte
	err = p.work(run.load.need(false), func() (err error) {
		body, err = written(form, results...)
		return err
	})
	if err != nil {
		return err
	}
	p.add(len(body))
	return reply(w, typeOf(form, body), body)
}

// index reads a number from 1 to count, and returns it counted from 0.
func index(name, text string, count int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > count {
		return 0, &fault.Error{Msg: fmt.Sprintf("there is no %s %q", name, text), Hint: fmt.Sprintf("give a number from 1 to %d", count)}
	}
	return n - 1, nil
}
