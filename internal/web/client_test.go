package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/examples"
)

// yard's shortest tour has 4 steps, and 6 back to the start.
const yard = "S#*\n..*\n"

// A part is a field of a form, and a file if it has a file name.
type part struct{ field, file, content string }

func field(name, value string) part { return part{field: name, content: value} }

func textMap(content string) part { return part{"map", "floor.txt", content} }

func example(field, name string) part {
	content, err := examples.FS.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return part{field, name, string(content)}
}

// flat returns the example flat and its robot, followed by more.
func flat(more ...part) []part {
	return append([]part{example("map", "flat.yaml"), example("image", "flat.pgm"), field("start", "5.2,3.0"), field("radius", "0.17")}, more...)
}

// longCover goes on until it is stopped.
func longCover() []part { return flat(field("tool-width", "0.35"), field("time-limit", "4m")) }

const boundary = "boundary-of-the-test"

func formBody(parts []part) []byte {
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	_ = w.SetBoundary(boundary)
	for _, p := range parts {
		if p.file == "" {
			_ = w.WriteField(p.field, p.content)
		} else if file, err := w.CreateFormFile(p.field, p.file); err == nil {
			_, _ = io.WriteString(file, p.content)
		}
	}
	_ = w.Close()
	return body.Bytes()
}

func formRequest(ctx context.Context, url string, parts ...part) *http.Request {
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(formBody(parts)))
	if err != nil {
		panic(err)
	}
	r.Header.Set("Content-Type", "multipart/form-data; boundary="+boundary)
	return r
}

// A site is a server on a free port of loopback.
type site struct {
	*server
	t   *testing.T
	url string

	limits  Limits
	current atomic.Pointer[http.Handler] // nil while the server is down
}

func newSite(t *testing.T, adjust ...func(*Limits)) *site {
	limits := DefaultLimits()
	for _, f := range adjust {
		f(&limits)
	}
	s := &site{t: t, limits: limits}
	s.restart()
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler := s.current.Load()
		if handler == nil {
			panic(http.ErrAbortHandler)
		}
		(*handler).ServeHTTP(w, r)
	}))
	t.Cleanup(listener.Close)
	s.url = listener.URL
	return s
}

// restart puts a new server at the same address.
func (s *site) restart() {
	s.server = newServer(s.t.Context(), s.limits)
	s.current.Store(new(s.handler(true)))
}

// goDown drops every request until the next restart.
func (s *site) goDown() { s.current.Store(nil) }

type response struct {
	status int
	header http.Header
	body   string
}

func fetch(r *http.Request) (response, error) {
	resp, err := http.DefaultClient.Do(r)
	if err != nil {
		return response{}, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	return response{resp.StatusCode, resp.Header, string(body)}, err
}

func must[T any](t testing.TB) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func (s *site) do(r *http.Request) response {
	s.t.Helper()
	return must[response](s.t)(fetch(r))
}

func (s *site) post(path string, parts ...part) response {
	s.t.Helper()
	return s.do(formRequest(s.t.Context(), s.url+path, parts...))
}

func (s *site) get(path string) response {
	s.t.Helper()
	return s.do(must[*http.Request](s.t)(http.NewRequest(http.MethodGet, s.url+path, nil)))
}

// want checks the status, and that the body holds each of texts.
func (r response) want(t *testing.T, status int, texts ...string) response {
	t.Helper()
	if r.status != status {
		t.Fatalf("status %d, want %d: %.300s", r.status, status, r.body)
	}
	for _, text := range texts {
		if !strings.Contains(r.body, text) {
			t.Errorf("no %q in %.600s", text, r.body)
		}
	}
	if status >= 400 && decode[map[string]any](t, r.body)["error"] == nil {
		t.Errorf("a refusal without the field error: %s", r.body)
	}
	return r
}

func decode[T any](t testing.TB, text string) (v T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		t.Fatalf("%v in %.300s", err, text)
	}
	return v
}

// heard is an event as a client reads it.
type heard struct {
	Event, ID, Warning, Error string
	Result                    json.RawMessage
	Overlay                   []byte
}

// stream begins a streamed run. What it returns reads on to the next event of a kind.
func (s *site) stream(ctx context.Context, path string, parts ...part) (next func(kind string) heard) {
	s.t.Helper()
	r := formRequest(ctx, s.url+path, parts...)
	r.Header.Set("Accept", linesType)
	resp := must[*http.Response](s.t)(http.DefaultClient.Do(r)) //nolint:bodyclose // The cleanup does.
	s.t.Cleanup(func() { resp.Body.Close() })
	lines := bufio.NewReader(resp.Body)
	return func(kind string) heard {
		s.t.Helper()
		for {
			line, err := lines.ReadString('\n')
			if err != nil {
				s.t.Fatalf("status %d, and no event %s: %v", resp.StatusCode, kind, err)
			}
			if e := decode[heard](s.t, line); e.Event == kind {
				return e
			}
		}
	}
}

// testPatience is longer than a loaded machine needs for any one step.
const testPatience = 2 * time.Minute

// eventually waits for a condition.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(testPatience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
