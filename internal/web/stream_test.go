package web

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/internal/report"
)

func TestStopKeepsTheBest(t *testing.T) {
	s := newSite(t)
	next := s.stream(t.Context(), "/v1/cover", longCover()...)
	run := "/v1/runs/" + next("start").ID
	type cover struct{ Seconds, Coverage float64 }
	first := decode[cover](t, string(next("progress").Result))
	s.get(run+"/json").want(t, 409)
	s.post(run+"/stop").want(t, 204)

	result := next("result")
	if last := decode[cover](t, string(result.Result)); last.Coverage < 0.99 || last.Seconds <= 0 || last.Seconds > first.Seconds*1.05 {
		t.Errorf("the first route was %+v, and the last is %+v", first, last)
	}
	if len(result.Overlay) != 232*172 || !bytes.Contains(result.Overlay, []byte{1}) {
		t.Errorf("an overlay of %d cells, or with none cleaned", len(result.Overlay))
	}
	next("end")
	if kept := s.get(run+"/json").want(t, 200); strings.TrimSpace(kept.body) != string(result.Result) {
		t.Error("the kept run is not the streamed one")
	}
	s.post(run+"/stop").want(t, 204)
}

func TestLengthAndBoundCloseIn(t *testing.T) {
	s := newSite(t)
	next := s.stream(t.Context(), "/v1/tour", flat(field("targets", "all"), field("time-limit", "4m"))...)
	run := "/v1/runs/" + next("start").ID
	progress := next("progress")
	for progress.Result == nil {
		progress = next("progress")
	}
	s.post(run+"/stop").want(t, 204)
	type tour struct {
		Length, Bound float64
		Stops         []struct{}
	}
	first, last := decode[tour](t, string(progress.Result)), decode[tour](t, string(next("result").Result))
	if first.Bound > last.Bound || last.Bound > last.Length || last.Length > first.Length || len(first.Stops) != len(last.Stops) {
		t.Errorf("length %v and bound %v became %v and %v", first.Length, first.Bound, last.Length, last.Bound)
	}
}

func TestKeptRuns(t *testing.T) {
	s := newSite(t)
	finished := func(parts ...part) string {
		next := s.stream(t.Context(), "/v1/tour", parts...)
		id := next("start").ID
		next("end")
		return "/v1/runs/" + id + "/"
	}
	first := finished(textMap(yard))
	for _, form := range report.RouteForms() {
		plain := s.post("/v1/tour", textMap(yard), field("format", string(form))).want(t, 200)
		if kept := s.get(first+string(form)).want(t, 200); kept.body != plain.body || kept.body == "" {
			t.Errorf("the kept %s is not the plain reply", form)
		}
	}
	s.get(first+"pdf").want(t, 400)

	floors := finished(textMap("3 1\no.*\n2 1\n*o\n"))
	s.get(floors+"moves?floor=2").want(t, 200, "L")
	s.get(floors+"moves?floor=3").want(t, 400, "from 1 to 2")
	groups := finished(example("map", "warehouse.csv"), example("targets", "picks.csv"), field("group", "order"))
	s.get(groups+"svg").want(t, 400, "holds one route")
	s.get(groups+"svg?group=2").want(t, 200, "SO-1042")

	for range keptRuns - 2 {
		finished(textMap(yard))
	}
	s.get(first+"json").want(t, 404)
	s.get(floors+"json").want(t, 200)
}

func TestErrorsInAStream(t *testing.T) {
	s := newSite(t)
	r := formRequest(t.Context(), s.url+"/v1/tour", textMap("S.S\n"))
	r.Header.Set("Accept", linesType)
	s.do(r).want(t, 400, "second start")

	next := s.stream(t.Context(), "/v1/tour", textMap("2 1\no*\n2 1\noo\n"))
	next("result")
	if e := next("error"); !strings.HasPrefix(e.Error, "floor.txt:4:2") {
		t.Errorf("the error is %q", e.Error)
	}
}
