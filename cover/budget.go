package cover

import (
	"context"
	"time"
)

// A budget is a stretch of the time limit, or if there is none, of the effort.
type budget struct {
	moves *int // counts all that the annealer has tried

	timed bool
	began time.Time
	time  time.Duration

	from, effort int // in moves
}

// used returns the share of the budget that has gone. It may be more than 1.
func (b budget) used() float64 {
	switch {
	case b.timed && b.time > 0:
		return float64(time.Since(b.began)) / float64(b.time)
	case !b.timed && b.effort > 0:
		return float64(*b.moves-b.from) / float64(b.effort)
	}
	return 1
}

// first returns that share of b, from its beginning.
func (b budget) first(share float64) budget {
	b.time, b.effort = time.Duration(share*float64(b.time)), int(share*float64(b.effort))
	return b
}

// next returns a budget that begins now, with that share of what is left of b.
func (b budget) next(share float64) budget {
	b = b.first(share * max(1-b.used(), 0))
	b.began, b.from = time.Now(), *b.moves
	return b
}

// bounded returns a context that also ends when the time is up.
func (b budget) bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	if b.timed {
		return context.WithDeadline(ctx, b.began.Add(b.time))
	}
	return ctx, func() {}
}
