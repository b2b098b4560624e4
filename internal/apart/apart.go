// Package apart lets a planner's caller leave soon after its context ends, whatever
// step the work is in. On the largest maps a single sort, flood or allocation takes
// longer than anyone should wait, so the work runs on a goroutine of its own, and
// winds down there.
package apart

import (
	"context"
	"errors"
	"time"
)

const (
	// Grace leaves the work time to finish its best result, and the caller time to
	// have it within the 100 ms that the planners promise.
	Grace = 55 * time.Millisecond
	// Forever is the grace of a caller that waits for the work, however long it takes.
	Forever time.Duration = -1
)

// A Caller is whoever waits for the work, as the work sees it.
type Caller[T any] struct {
	// Waiting ends once the caller has left, and so nothing more is wanted.
	Waiting context.Context
	// Working ends with the caller's context, and also if a panic in Do takes the caller away.
	Working context.Context

	calls      chan func() // nil if the work runs on the caller's own goroutine
	spare      *T
	began, due time.Time
}

// Run returns what work returns. If that has not come within grace of the end of ctx,
// it returns the last result that work has offered, or else the error of ctx.
//
// work may outlive the call, so it must touch the caller's memory only through [Caller.Do].
func Run[T any](ctx context.Context, grace time.Duration, work func(*Caller[T]) (T, error)) (result T, err error) {
	if ctx == nil {
		return result, errors.New("the context is nil")
	}
	if grace == Forever || ctx.Done() == nil {
		return work(&Caller[T]{Waiting: context.Background(), Working: ctx})
	}
	waiting, leave := context.WithCancel(context.Background())
	defer leave()
	working, stop := context.WithCancel(ctx)
	defer stop()
	c := &Caller[T]{Waiting: waiting, Working: working, calls: make(chan func()), began: time.Now()}
	finished := false
	go func() {
		r, e := work(c)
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
			if c.spare == nil {
				return result, ctx.Err()
			}
			return *c.spare, nil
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

// Offer gives the caller a result to leave with.
func (c *Caller[T]) Offer(result T) { c.Do(func() { c.spare = &result }) }

// Prepare is [Caller.Offer] for a result that takes work to make. It does that work
// the first time, and then ever more seldom, so that it takes little of the running time
// and the result on offer is seldom older than a fifth of that.
func (c *Caller[T]) Prepare(result func() T) {
	began := time.Now()
	if c.calls == nil || began.Before(c.due) {
		return
	}
	c.Offer(result())
	c.due = time.Now().Add(max(Grace, 4*time.Since(began), time.Since(c.began)/4))
}
