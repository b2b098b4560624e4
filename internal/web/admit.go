package web

import (
	"fmt"
	"io"
	"net/http"
	"sync"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A gate admits jobs by their number and by their memory.
type gate struct {
	limits Limits

	mu     sync.Mutex
	jobs   int   // being worked on
	memory int64 // that the requests hold, or are expected to
}

// A pass is what one request has taken at the gate. It holds memory for the bytes
// that are on their way in and out, and a slot only while its job is worked on:
// a slow client thus keeps nobody waiting.
type pass struct {
	gate *gate
	held int64
}

// add counts bytes that the request holds until it ends, and reports whether they fit.
func (p *pass) add(bytes int) bool {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	p.held += int64(bytes)
	p.gate.memory += int64(bytes)
	return p.gate.memory <= p.gate.limits.Memory
}

func (p *pass) end() {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	p.gate.memory -= p.held
	p.held = 0
}

// work calls do with a slot and with need bytes of memory, if both are free.
func (p *pass) work(need int64, do func() error) error {
	if err := p.take(need); err != nil {
		return err
	}
	defer func() {
		p.gate.mu.Lock()
		defer p.gate.mu.Unlock()
		p.gate.jobs--
		p.gate.memory -= need
	}()
	return do()
}

func (p *pass) take(need int64) error {
	g := p.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case p.held+need > g.limits.Memory:
		return g.tooLarge(p.held + need)
	case g.jobs == g.limits.Jobs:
		return refuse(http.StatusServiceUnavailable, fmt.Sprintf("the server is at its limit of jobs at once, %d", g.limits.Jobs),
			"try again in a second, or start it with a larger --max-jobs")
	case g.memory+need > g.limits.Memory:
		return g.full()
	}
	g.jobs++
	g.memory += need
	return nil
}

func (g *gate) tooLarge(need int64) error {
	return fault.New("start the server with a larger --max-memory, or use the command",
		"the job may need %s, which is past this server's limit of %s", mebibytes(need), mebibytes(g.limits.Memory))
}

func (g *gate) full() error {
	return refuse(http.StatusServiceUnavailable, "other jobs are using too much of the server's "+mebibytes(g.limits.Memory),
		"try again in a second, or start it with a larger --max-memory")
}

func mebibytes(bytes int64) string {
	const mebibyte = 1 << 20
	return spell.Thousands(int((bytes+mebibyte-1)/mebibyte)) + " MiB"
}

// admitted refuses a request that is too large, and gives any other a pass.
func (s *server) admitted(next func(http.ResponseWriter, *http.Request, *pass) error) handlerFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		if r.ContentLength > s.limits.Body {
			return &http.MaxBytesError{Limit: s.limits.Body}
		}
		p := &pass{gate: &s.gate}
		defer p.end()
		r.Body = meteredBody{http.MaxBytesReader(w, r.Body, s.limits.Body), p}
		return next(w, r, p)
	}
}

// A meteredBody counts an upload as it arrives, not by the size that it claims.
type meteredBody struct {
	io.ReadCloser
	pass *pass
}

func (b meteredBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	if n == 0 || b.pass.add(n) {
		return n, err
	}
	size := b.pass.held
	b.pass.end()
	// A client that is still sending would see a broken connection, not the reply.
	rest, _ := io.Copy(io.Discard, b.ReadCloser)
	if size+rest > b.pass.gate.limits.Memory {
		return 0, b.pass.gate.tooLarge(size + rest)
	}
	return 0, b.pass.gate.full()
}
