package job

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"time"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// leastReadingTime is what reading gets under any time limit, so that a very short
// limit still means "the first answer", and not an error.
const leastReadingTime = time.Second

// Until returns e with reading that ends when ctx does, and at the job's time limit
// unless that is 0. release must be called once the job has returned.
func (e Env) Until(ctx context.Context, limit time.Duration) (_ Env, release func()) {
	release = func() {}
	if limit > 0 {
		late := fault.New("give a longer --time-limit", "the time limit passed while the input was being read, so there is no answer")
		ctx, release = context.WithDeadlineCause(ctx, e.Began.Add(max(limit, leastReadingTime)), late)
	}
	e, _ = e.serialized() // as the caller may use WarnIfLate while the job warns too
	open := e.Open
	e.reading, e.limit = ctx, limit
	e.Open = func(name string) (io.ReadCloser, error) {
		r, err := open(name)
		if err != nil {
			return nil, err
		}
		// Closing it ends a read that waits for a pipe.
		return &stoppableFile{r, ctx, context.AfterFunc(ctx, func() { _ = r.Close() })}, nil
	}
	return e, release
}

// An Unhurried step of a job is finished even after the time limit.
type Unhurried string

// The steps that are always finished.
const (
	FirstAnswer Unhurried = "a first answer"
	Writing     Unhurried = "planning and writing the whole result"
)

// WarnIfLate says so if a step has ended well after the time limit of [Env.Until],
// and reports whether it has.
func (e Env) WarnIfLate(step Unhurried) bool {
	took := time.Since(e.Began)
	late := e.limit > 0 && took > max(e.limit+e.limit/10, leastReadingTime)
	if late {
		e.warn(fmt.Sprintf("the time limit of %v was too short for %s, which took %v", e.limit, step, took.Round(100*time.Millisecond)))
	}
	return late
}

// A stoppableFile fails with the cause once its context has ended.
type stoppableFile struct {
	io.ReadCloser
	ctx  context.Context
	stop func() bool
}

func (f *stoppableFile) Read(p []byte) (int, error) {
	n, err := f.ReadCloser.Read(p)
	if f.ctx.Err() != nil {
		return 0, stopCause(f.ctx)
	}
	return n, err
}

func (f *stoppableFile) Close() error {
	if !f.stop() {
		return nil // It has been closed.
	}
	return f.ReadCloser.Close()
}

// Stat lets a reader refuse a file by its size.
func (f *stoppableFile) Stat() (fs.FileInfo, error) {
	if file, ok := f.ReadCloser.(fs.File); ok {
		return file.Stat()
	}
	return nil, fs.ErrInvalid
}

// ReadAt lets a reader measure a file before it holds any of it.
func (f *stoppableFile) ReadAt(p []byte, offset int64) (int, error) {
	if file, ok := f.ReadCloser.(io.ReaderAt); ok {
		return file.ReadAt(p, offset)
	}
	return 0, fs.ErrInvalid
}

// stopCause returns the error of the time limit, or else that of ctx itself.
func stopCause(ctx context.Context) error {
	if late, ok := errors.AsType[*fault.Error](context.Cause(ctx)); ok {
		return new(*late) // Readers write their file's name into it.
	}
	return ctx.Err()
}

// untilStopped yields what read does, but ends with an error as soon as reading must
// stop. A large map takes seconds to prepare after its last byte, so the first is
// made on a goroutine of its own, which can be left to finish unheard. Where more
// follow they are small, and handing each over would cost more than reading it.
func untilStopped[T any](env Env, read func(Env) iter.Seq2[T, error]) iter.Seq2[T, error] {
	if env.reading == nil {
		return read(env)
	}
	return func(yield func(T, error) bool) {
		shared, silence := env.serialized()
		defer silence()
		next, stop := iter.Pull2(read(shared))
		var value T
		var err error
		var ok bool
		done := make(chan any, 1) // what the goroutine panicked with, or nil
		go func() {
			defer func() { done <- recover() }()
			value, err, ok = next()
		}()
		select {
		case <-env.reading.Done():
			go func() {
				<-done
				stop()
			}()
			yield(*new(T), stopCause(env.reading))
			return
		case panicked := <-done:
			if panicked != nil {
				panic(panicked)
			}
		}
		defer stop()
		for ok && yield(value, err) {
			value, err, ok = next()
		}
	}
}
