package web

import (
	"bytes"
	"context"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

func (g *gate) working() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.jobs
}

func (g *gate) empty() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.jobs == 0 && g.memory == 0
}

func TestStalledUploadHoldsNoSlot(t *testing.T) {
	s := newSite(t, func(l *Limits) { l.Jobs = 1 })
	body := formBody([]part{textMap(yard)})
	r := formRequest(t.Context(), s.url+"/v1/tour")
	rest, send := io.Pipe()
	r.Body, r.ContentLength = io.NopCloser(io.MultiReader(bytes.NewReader(body[:40]), rest)), -1
	replied := make(chan response, 1)
	go func() {
		reply, _ := fetch(r)
		replied <- reply
	}()
	eventually(t, "the upload to begin", func() bool { return !s.gate.empty() })
	s.post("/v1/tour", textMap(yard)).want(t, 200)

	_, _ = send.Write(body[40:])
	_ = send.Close()
	(<-replied).want(t, 200, `"length":4,`)
}

// A deafClient accepts nothing until it is told to.
type deafClient struct {
	*httptest.ResponseRecorder
	asked  func()
	listen chan struct{}
}

func (c deafClient) Write(p []byte) (int, error) {
	c.asked()
	<-c.listen
	return c.ResponseRecorder.Write(p)
}

func TestClientThatDoesNotReadHoldsNoSlot(t *testing.T) {
	s := newSite(t, func(l *Limits) { l.Jobs = 1 })
	for _, accept := range []string{jsonType, linesType} {
		asked, done := make(chan struct{}), make(chan struct{})
		client := deafClient{httptest.NewRecorder(), sync.OnceFunc(func() { close(asked) }), make(chan struct{})}
		r := formRequest(t.Context(), s.url+"/v1/tour", textMap(strings.Repeat("2 1\no*\n", 3)))
		r.Header.Set("Accept", accept)
		go func() {
			defer close(done)
			s.handler(true).ServeHTTP(client, r)
		}()
		<-asked
		eventually(t, "the slot", func() bool { return s.gate.working() == 0 })
		s.post("/v1/tour", textMap(yard)).want(t, 200)

		close(client.listen)
		<-done
		if got := strings.Count(client.Body.String(), `"found":true`); got < 3 {
			t.Errorf("as %s, %d of 3 floors came in the end: %s", accept, got, client.Body)
		}
	}
	eventually(t, "all memory to be given back", s.gate.empty)
}

func TestLimitOnMemory(t *testing.T) {
	// The flat needs a little more than any job does, so two do not fit.
	s := newSite(t, func(l *Limits) { l.Memory = 2 * jobBytes })
	ctx, leave := context.WithCancel(t.Context())
	s.stream(ctx, "/v1/cover", longCover()...)("start")
	if r := s.post("/v1/tour", flat()...).want(t, 503, "--max-memory"); r.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	leave()
	eventually(t, "the memory", s.gate.empty)
	s.post("/v1/tour", flat()...).want(t, 200)

	// A packed image counts by its cells, not by its bytes.
	var hall bytes.Buffer
	if err := png.Encode(&hall, image.NewGray(image.Rect(0, 0, 1000, 1000))); err != nil {
		t.Fatal(err)
	}
	s.post("/v1/tour", part{"map", "hall.png", hall.String()}).want(t, 400, "may need 62 MiB", "--max-memory")
	s.post("/v1/tour", flat(field("targets", "all"))...).want(t, 400, "--max-memory")

	tiny := newSite(t, func(l *Limits) { l.Memory = 1 << 20 })
	tiny.post("/v1/tour", textMap(strings.Repeat(".", 2<<20))).want(t, http.StatusBadRequest, "limit of 1 MiB")
}

func TestDefaultAdmitsOneJobOnTheLargestMap(t *testing.T) {
	need, limit := load{cells: 8192 * 8192, targets: 10_000}.need(true), DefaultLimits().Memory
	if need > limit || 2*need <= limit {
		t.Errorf("such a job is counted as %s, and the limit is %s", mebibytes(need), mebibytes(limit))
	}
}
