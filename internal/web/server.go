// Package web serves the jobs of package job over HTTP, and the page that uses
// them. openapi.yaml describes every route.
//
// Nothing here touches the disk: a job opens only the files of its own request.
package web

import (
	"context"
	"embed"
	"errors"
	"net"
	"net/http"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tilewalk/tilewalk/examples"
)

// Limits bounds what clients may ask of the server. Each must be above zero.
type Limits struct {
	Body int64         // bytes in one request
	Time time.Duration // planning for one request
	Rows int           // rows in one reply: the steps of gray, or floors
	Jobs int           // requests being worked on at once
	// Memory is the bytes that those jobs, their uploads and their replies may be
	// expected to take together.
	Memory int64
}

// DefaultLimits suits one person's machine.
func DefaultLimits() Limits {
	return Limits{Body: 128 << 20, Time: 5 * time.Minute, Rows: 100_000, Jobs: max(runtime.GOMAXPROCS(0), 4), Memory: 4 << 30}
}

const (
	// patience is how long a client may take to send a request or to accept a reply.
	patience = time.Minute
	// grace is how long the last replies may take once the server is told to stop.
	grace = 5 * time.Second
)

//go:embed page openapi.yaml
var embedded embed.FS

type server struct {
	life   context.Context // when it ends, jobs give their best so far
	limits Limits
	gate   gate
	runs   runs
}

// Serve answers on l until ctx ends. Jobs that are running then reply with
// their best result so far.
func Serve(ctx context.Context, l net.Listener, limits Limits) error {
	srv := &http.Server{
		Handler:           newServer(ctx, limits).handler(IsLoopback(l.Addr())),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       patience,
		WriteTimeout:      patience,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- srv.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := srv.Shutdown(last); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return srv.Close()
}

func newServer(life context.Context, limits Limits) *server {
	return &server{life: life, limits: limits, gate: gate{limits: limits}, runs: runs{room: limits.Memory / keptShare}}
}

// A handlerFunc leaves the reply to its caller if it returns an error.
type handlerFunc func(http.ResponseWriter, *http.Request) error

func (h handlerFunc) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h(w, r); err != nil {
		replyError(w, err)
	}
}

// routes returns the API by method and path.
func (s *server) routes() map[string]handlerFunc {
	routes := map[string]handlerFunc{
		"POST /v1/runs/{id}/stop":  s.stopRun,
		"GET /v1/runs/{id}/{form}": s.admitted(s.writeRun),
	}
	for _, e := range Endpoints() {
		routes["POST /v1/"+e.Path] = s.admitted(func(w http.ResponseWriter, r *http.Request, p *pass) error {
			return s.runJob(w, r, p, e)
		})
	}
	return routes
}

func (s *server) handler(loopback bool) http.Handler {
	mux := http.NewServeMux()
	for pattern, h := range s.routes() {
		mux.Handle(pattern, h)
	}
	mux.Handle("/", handlerFunc(serveFile))
	return guarded(mux, loopback)
}

// serveFile answers all that the API does not.
func serveFile(w http.ResponseWriter, r *http.Request) error {
	files, name := embedded, "page"+r.URL.Path
	if example, ok := strings.CutPrefix(r.URL.Path, "/examples/"); ok {
		files, name = examples.FS, example
	} else if r.URL.Path == "/openapi.yaml" {
		name = "openapi.yaml"
	} else if r.URL.Path == "/" {
		name += "index.html"
	}
	content, err := files.ReadFile(name)
	if err == nil && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		return reply(w, MediaType(path.Ext(name)), content)
	}
	if slices.ContainsFunc(Endpoints(), func(e Endpoint) bool { return r.URL.Path == "/v1/"+e.Path }) {
		w.Header().Set("Allow", http.MethodPost)
		return refuse(http.StatusMethodNotAllowed, r.URL.Path+" takes only POST", formHint)
	}
	return refuse(http.StatusNotFound, "there is no "+r.Method+" "+r.URL.Path, "/openapi.yaml lists the routes")
}
