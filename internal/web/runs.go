package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"sync"
	"time"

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
	caveats map[report.Form][]string // the warnings that hold only for one form
	expiry  *time.Timer
}

func (r *finishedRun) note(form report.Form, warning string) {
	if r.caveats == nil {
		r.caveats = map[report.Form][]string{}
	}
	r.caveats[form] = append(r.caveats[form], warning)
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
