package web

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var loadFor = flag.Duration("load", time.Second, "how long TestLoad keeps up its load")

// A visit is a request, and the reply that it gets from a server with nothing else to do.
type visit struct {
	path   string
	parts  []part
	stream bool
	status int
	want   string
}

func (v visit) make(ctx context.Context, url string) (response, error) {
	r := formRequest(ctx, url+v.path, v.parts...)
	if v.stream {
		r.Header.Set("Accept", linesType)
	}
	return fetch(r)
}

func atRest() (goroutines int, heap uint64) {
	http.DefaultClient.CloseIdleConnections()
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return runtime.NumGoroutine(), m.HeapAlloc
}

func TestLoad(t *testing.T) {
	s := newSite(t)
	goroutines, heap := atRest()
	visits := []visit{
		{path: "/v1/tour", parts: []part{textMap(yard)}, stream: true, status: 200, want: `"length":4,`},
		{path: "/v1/tour", parts: []part{textMap("S.S\n")}, status: 400, want: "second start"},
	}
	for line, parts := range requests() {
		path := "/v1/" + strings.Fields(line)[1]
		visits = append(visits, visit{path: path, parts: parts, status: 200, want: s.post(path, parts...).want(t, 200).body})
	}

	var answered, refused, abandoned atomic.Int64
	var clients sync.WaitGroup
	end := time.Now().Add(*loadFor)
	for client := range 50 {
		clients.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(client)))
			for !t.Failed() && (time.Now().Before(end) || answered.Load() == 0) {
				if random.IntN(20) == 0 {
					abandon(t, s.url, time.Duration(random.IntN(50))*time.Millisecond)
					abandoned.Add(1)
					continue
				}
				v := visits[random.IntN(len(visits))]
				switch r, err := v.make(t.Context(), s.url); {
				case err == nil && r.status == v.status && strings.Contains(r.body, v.want):
					answered.Add(1)
				case err == nil && r.status == 503 && r.header.Get("Retry-After") != "" && strings.HasPrefix(r.body, `{"error":`):
					refused.Add(1)
					time.Sleep(10 * time.Millisecond)
				default:
					t.Errorf("%s: %v, status %d: %.200s", v.path, err, r.status, r.body)
				}
			}
		})
	}
	clients.Wait()
	t.Logf("%d right answers, %d clean refusals, %d requests abandoned", answered.Load(), refused.Load(), abandoned.Load())

	const slack = 4 << 20
	eventually(t, fmt.Sprintf("%d goroutines and %d bytes again", goroutines, heap), func() bool {
		goroutinesNow, heapNow := atRest()
		return s.gate.empty() && goroutinesNow <= goroutines && heapNow <= heap+slack
	})
}

// abandon asks for a long job, and does not wait for it.
func abandon(t *testing.T, url string, after time.Duration) {
	ctx, cancel := context.WithTimeout(t.Context(), after)
	defer cancel()
	r, err := visit{path: "/v1/cover", parts: longCover()}.make(ctx, url)
	if !errors.Is(err, context.DeadlineExceeded) && r.status != 503 {
		t.Errorf("a long job ended with %v, status %d: %.200s", err, r.status, r.body)
	}
}
