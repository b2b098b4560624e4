package job

import (
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/par"
)

// Effort holds the options of every job that searches.
type Effort struct {
	TimeLimit time.Duration // for the whole job; 0 for an effort fixed by its size
	Seed      uint64
	Threads   int // 0 for every core
}

// Flags declares the options.
func (e *Effort) Flags(flags *pflag.FlagSet) {
	flags.Var(durationFlag(&e.TimeLimit), "time-limit", "improve the result for this `TIME`, reading and writing included (default: a fixed effort)")
	flags.Uint64Var(&e.Seed, "seed", 0, "the seed `N` of the search; the same seed gives the same result")
	flags.Var(countFlag(&e.Threads), "threads", "plan on `N` threads (default: one for each core)")
}

func (e *Effort) workers() int { return par.Threads(e.Threads) }

// The time that planning leaves for writing: a share of the limit, and no more
// than a route of any usual size needs.
const (
	reserveShare = 0.05
	maxReserve   = 2 * time.Second
)

// deadline returns when planning must be over; zero if the job has no time limit.
func (e *Effort) deadline(env Env) time.Time {
	if e.TimeLimit == 0 {
		return time.Time{}
	}
	began := env.Began
	if began.IsZero() {
		began = time.Now()
	}
	return began.Add(e.TimeLimit - e.reserve())
}

func (e *Effort) reserve() time.Duration {
	return min(time.Duration(reserveShare*float64(e.TimeLimit)), maxReserve)
}

// writingAStop is about how long the wordiest form takes for each stop of a tour.
const writingAStop = 1500 * time.Nanosecond

// soonerFor returns the deadline of a tour with that many stops. It is earlier if they take
// longer to write than the usual reserve, but leaves most of the time for planning.
func (e *Effort) soonerFor(stops int, deadline time.Time) time.Time {
	writing := min(time.Duration(stops)*writingAStop, e.TimeLimit/4)
	return deadline.Add(-max(writing-e.reserve(), 0))
}

// timeLeft returns a planner's time limit. Only a zero deadline gives 0, which is no limit.
func timeLeft(deadline time.Time) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return max(time.Until(deadline), 1)
}

// share returns the deadline of the next of some tasks that run workers at a
// time, and must all end by deadline. Time that one leaves goes to the rest.
func share(deadline time.Time, tasks, workers int) time.Time {
	rounds := (tasks + workers - 1) / workers
	if deadline.IsZero() || rounds <= 1 {
		return deadline
	}
	return time.Now().Add(time.Until(deadline) / time.Duration(rounds))
}
