package job

import (
	"context"
	"iter"
	"sync"
)

// inOrder runs work on each task, up to workers at a time, and passes the
// results to emit in the order of the tasks, each as soon as it can. It stops at
// the first error in that order, so the tasks before a bad one are all answered.
// Once ctx ends no task is begun, and those under way are still emitted.
func inOrder[T, R any](ctx context.Context, workers int, tasks iter.Seq2[T, error],
	work func(ctx context.Context, index int, task T) (R, error), emit func(R) error,
) error {
	type outcome struct {
		result R
		err    error
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	// Workers run a little ahead of emit, so that a slow task does not idle them.
	pending := make(chan chan outcome, 16*workers)
	queue := make(chan func())
	for range workers {
		running.Go(func() {
			for {
				select {
				case run, ok := <-queue:
					if !ok {
						return
					}
					run()
				case <-ctx.Done():
					return
				}
			}
		})
	}
	// Nothing waits for this goroutine, which may be reading input that never comes.
	stop := make(chan struct{})
	defer close(stop)
	go func() {
		defer close(pending)
		defer close(queue)
		index := 0
		for task, err := range tasks {
			done, i := make(chan outcome, 1), index
			index++
			if err == nil {
				select {
				case queue <- func() {
					result, err := work(ctx, i, task)
					done <- outcome{result, err}
				}:
				case <-ctx.Done():
					err = ctx.Err()
				}
			}
			if err != nil {
				done <- outcome{err: err}
			}
			select {
			case pending <- done:
			case <-stop:
				return
			}
			if err != nil {
				return
			}
		}
	}()

	for done := range pending {
		o := <-done
		if o.err == nil {
			o.err = emit(o.result)
		}
		if o.err != nil {
			return o.err
		}
	}
	return nil
}

// serialized returns env for use by several goroutines, and a function that
// silences it.
func (e Env) serialized() (shared Env, silence func()) {
	var mu sync.Mutex
	silent := false
	locked := func(call func()) {
		mu.Lock()
		defer mu.Unlock()
		if !silent {
			call()
		}
	}
	shared = e
	shared.Warn = func(msg string) { locked(func() { e.warn(msg) }) }
	if e.Progress != nil {
		shared.Progress = func(p Progress) { locked(func() { e.Progress(p) }) }
	}
	return shared, func() { locked(func() { silent = true }) }
}

// gather reads tasks to their end, and returns them again with their number.
func gather[T any](tasks iter.Seq2[T, error]) (iter.Seq2[T, error], int) {
	var good []T
	var bad error
	for task, err := range tasks {
		bad = err
		if err != nil {
			break
		}
		good = append(good, task)
	}
	return sequence(good, bad), len(good)
}

// sequence yields tasks, and then last unless it is nil.
func sequence[T any](tasks []T, last error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for _, task := range tasks {
			if !yield(task, nil) {
				return
			}
		}
		if last != nil {
			yield(*new(T), last)
		}
	}
}
