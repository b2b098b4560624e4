package web

import (
	"context"
	"io"
	"net"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

// The requests go straight to the handler, so these names are never looked up.
func TestOriginAndHost(t *testing.T) {
	s := newServer(t.Context(), DefaultLimits())
	for _, c := range []struct {
		host, origin string
		loopback     bool
		want         int
	}{
		{"127.0.0.1:8080", "", true, 200},
		{"LocalHost:8080", "http://localhost:8080", true, 200},
		{"[::1]:8080", "http://[::1]:8080", true, 200},
		{"localhost", "", true, 200},
		{"127.0.0.1:8080", "http://other.example", true, 403},
		{"127.0.0.1:8080", "http://127.0.0.1:8081", true, 403},
		{"127.0.0.1:8080", "null", true, 403},
		{"other.example:8080", "http://other.example:8080", true, 403},
		{"localhost.other.example", "", true, 403},
		{"robot.example:8080", "http://robot.example:8080", false, 200},
		{"robot.example:8080", "http://other.example", false, 403},
	} {
		page, api := httptest.NewRequest("GET", "/", nil), formRequest(t.Context(), "/v1/tour", textMap(yard))
		page.Host, api.Host = c.host, c.host
		if c.origin != "" {
			page.Header.Set("Origin", c.origin)
			api.Header.Set("Origin", c.origin)
		}
		pageReply, apiReply := httptest.NewRecorder(), httptest.NewRecorder()
		s.handler(c.loopback).ServeHTTP(pageReply, page)
		s.handler(c.loopback).ServeHTTP(apiReply, api)
		if pageReply.Code != c.want || apiReply.Code != c.want {
			t.Errorf("%+v: the page gave %d and the API %d", c, pageReply.Code, apiReply.Code)
		}
		if policy := pageReply.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("%+v: the policy is %q", c, policy)
		}
	}
}

func TestLimitOnBody(t *testing.T) {
	size := int64(len(formBody([]part{textMap(yard)})))
	s := newSite(t, func(l *Limits) { l.Body = size })
	s.post("/v1/tour", textMap(yard)).want(t, 200)
	s.post("/v1/tour", textMap(yard+"\n")).want(t, 413, "--max-body")

	unstated := formRequest(t.Context(), s.url+"/v1/tour", textMap(yard+strings.Repeat("\n", 100)))
	unstated.ContentLength, unstated.Body = -1, io.NopCloser(unstated.Body)
	s.do(unstated).want(t, 413, "--max-body")
}

func TestLimitOnRows(t *testing.T) {
	s := newSite(t, func(l *Limits) { l.Rows = 8 })
	s.post("/v1/gray", field("bits", "3")).want(t, 200)
	s.post("/v1/gray", field("bits", "3"), field("cycle", "true")).want(t, 400, "limit of 8")
	s.post("/v1/gray", field("bits", "62")).want(t, 400, "from and count")
	s.post("/v1/gray", field("bits", "62"), field("from", "1000000"), field("count", "8")).want(t, 200)
	s.post("/v1/tour", textMap(strings.Repeat("2 1\no*\n", 8))).want(t, 200)
	s.post("/v1/tour", textMap(strings.Repeat("2 1\no*\n", 9))).want(t, 400, "fewer floors")
}

func TestLimitOnTime(t *testing.T) {
	s := newSite(t, func(l *Limits) { l.Time = time.Minute })
	s.post("/v1/tour", textMap(yard), field("time-limit", "60")).want(t, 200)
	s.post("/v1/tour", textMap(yard), field("time-limit", "61s")).want(t, 400, "--max-time")

	hasty := newSite(t, func(l *Limits) { l.Time = time.Nanosecond })
	hasty.post("/v1/cover", flat(field("tool-width", "0.35"))...).want(t, 400, "no answer within")
}

func TestLimitOnJobsAndClientsThatLeave(t *testing.T) {
	s := newSite(t, func(l *Limits) { l.Jobs = 1 })
	freed := func() bool { return s.gate.working() == 0 }

	ctx, leave := context.WithCancel(t.Context())
	id := s.stream(ctx, "/v1/cover", longCover()...)("start").ID
	if r := s.post("/v1/tour", flat()...).want(t, 503, "--max-jobs"); r.header.Get("Retry-After") != "1" {
		t.Errorf("Retry-After is %q", r.header.Get("Retry-After"))
	}
	s.get("/").want(t, 200)
	leave()
	eventually(t, "a streamed job to be cancelled", freed)
	s.get("/v1/runs/"+id+"/json").want(t, 404)

	ctx, leave = context.WithCancel(t.Context())
	defer leave()
	eventually(t, "the slot", freed)
	go fetch(formRequest(ctx, s.url+"/v1/cover", longCover()...)) //nolint:errcheck // It is cancelled below.
	eventually(t, "the job to begin", func() bool { return !freed() })
	leave()
	eventually(t, "a plain job to be cancelled", freed)
	s.post("/v1/tour", textMap(yard)).want(t, 200)
}

func TestShutdownGivesTheBestSoFar(t *testing.T) {
	l := must[net.Listener](t)(net.Listen("tcp", "127.0.0.1:0"))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	served := make(chan error)
	go func() { served <- Serve(ctx, l, DefaultLimits()) }()

	s := &site{t: t, url: "http://" + l.Addr().String()}
	next := s.stream(t.Context(), "/v1/cover", longCover()...)
	next("progress")
	stop()
	if result := next("result").Result; !strings.Contains(string(result), `"found":true`) {
		t.Errorf("the result is %.200s", result)
	}
	if warning := next("warning").Warning; !strings.Contains(warning, "shutting down") {
		t.Errorf("the warning is %q", warning)
	}
	next("end")
	if err := <-served; err != nil {
		t.Error(err)
	}
}
