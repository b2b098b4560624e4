package web

import (
	"net/http"
	"sync"
)

// An outbox writes a stream's lines on a goroutine of its own, so that a client
// that does not read cannot hold up its job.
type outbox struct {
	pass *pass
	wake chan struct{}
	done chan struct{}

	mu    sync.Mutex
	queue [][]byte // the first is being written
}

func newOutbox(w http.ResponseWriter, p *pass) *outbox {
	o := &outbox{pass: p, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go func() {
		defer close(o.done)
		for range o.wake {
			o.drain(w)
		}
	}()
	return o
}

func (o *outbox) post(lines []byte) {
	o.pass.add(len(lines))
	o.mu.Lock()
	o.queue = append(o.queue, lines)
	o.mu.Unlock()
	select {
	case o.wake <- struct{}{}:
	default:
	}
}

// behind reports whether the client has yet to accept some lines.
func (o *outbox) behind() bool { return o.first() != nil }

func (o *outbox) first() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.queue) == 0 {
		return nil
	}
	return o.queue[0]
}

// drain ignores a failed write: that ends the request's context, and so the job.
func (o *outbox) drain(w http.ResponseWriter) {
	for lines := o.first(); lines != nil; lines = o.first() {
		allowTime(w)
		w.Header().Set("Content-Type", linesType)
		_, _ = w.Write(lines)
		_ = http.NewResponseController(w).Flush()
		o.pass.add(-len(lines))
		o.mu.Lock()
		o.queue[0] = nil
		o.queue = o.queue[1:]
		o.mu.Unlock()
	}
}

// close returns once all is written.
func (o *outbox) close() {
	close(o.wake)
	<-o.done
}
