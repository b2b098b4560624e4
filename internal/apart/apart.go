// Package apart is the one boundary between a planner and its caller. It lets the
// caller leave soon after its context ends, whatever step the work is in. On the
// largest maps a single sort, flood or allocation takes longer than anyone should
// wait, so the work runs on a goroutine of its own, and winds down there.
//
// A planner calls [Run] once, in its exported function. All code below that call is
// synchronous: it looks at its context between steps, and returns what it has.
package apart

import (
	"context"
	"errors"
	"time"
)

// grace leaves the work time to finish its best result, and the caller time to
// have it within the 100 ms that the planners promise.
const grace = 55 * time.Millisecond

// A Caller is whoever waits for the work, as the work sees it.
type Caller[T any] struct {
	// Waiting ends once the caller has left. It is the context for turning the best
	// solution into a result, which goes on after the search has been stopped.
	Waiting context.Context

	working    context.Context
	calls      chan func() // nil if the work runs on the caller's own goroutine
	checkpoint *T
	began, due time.Time
}

// Run returns what work returns. If that has not come soon after the end of ctx,
// it returns the last checkpoint, or else the error of ctx. work may then outlive
// the call, so it must touch the caller's memory only through [Caller.Do].
//
// With wait, Run is a plain call of work, however long that takes.
func Run[T any](ctx context.Context, wait bool, work func(context.Context, *Caller[T]) (T, error)) (result T, err error) {
	if ctx == nil {
		return result, errors.New("the context is nil")
	}
	if wait || ctx.Done() == nil {
		return work(ctx, &Caller[T]{Waiting: context.Background()})
	}
	// Both also end if a panic in Do takes the caller away.
	waiting, leave := context.WithCancel(context.Background())
	defer leave()
	working, stop := context.WithCancel(ctx)
	defer stop()

	c := &Caller[T]{Waiting: waiting, working: working, calls: make(chan func()), began: time.Now()}
	finished := false
	go func() {
		r, e := work(working, c)
		c.Do(func() { result, err, finished = r, e, true })
	}()
	var late <-chan time.Time
	for ended := ctx.Done(); !finished; {
		select {
		case call := <-c.calls:
			call()
		case <-ended:
			ended, late = nil, time.After(grace)
		case <-late:
			if c.checkpoint == nil {
				return result, ctx.Err()
			}
			return *c.checkpoint, nil
		}
	}
	return result, err
}

// Do runs call on the caller's goroutine and waits for it, unless the caller has left.
func (c *Caller[T]) Do(call func()) {
	if c.calls == nil {
		call()
		return
	}
	done := make(chan struct{})
	select {
	case c.calls <- func() { defer close(done); call() }:
		<-done
	case <-c.Waiting.Done():
	}
}

// Checkpoint keeps a result for a caller that cannot wait for the final one. It calls
// result the first time, and then ever more seldom, so that checkpoints take little of
// the running time and the latest is seldom older than a fifth of that.
func (c *Caller[T]) Checkpoint(result func() T) {
	began := time.Now()
	if c.calls == nil || began.Before(c.due) || c.working.Err() != nil {
		return
	}
	made := result()
	c.Do(func() { c.checkpoint = &made })
	c.due = time.Now().Add(max(grace, 4*time.Since(began), time.Since(c.began)/4))
}
