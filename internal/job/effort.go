package job

import (
	"time"

	"github.com/spf13/pflag"

	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/report"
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
	flags.Var(integerFlag(&e.Threads, "a whole number, 0 or more", func(n int) bool { return n >= 0 }),
		"threads", "plan on `N` threads (default: one for each core)")
}

func (e *Effort) workers() int { return par.Threads(e.Threads) }

// deadline returns when the job must be over; zero if it has no time limit.
func (e *Effort) deadline(env Env) time.Time {
	switch {
	case e.TimeLimit == 0:
		return time.Time{}
	case env.Began.IsZero():
		return time.Now().Add(e.TimeLimit)
	}
	return env.Began.Add(e.TimeLimit)
}

// timeLeft returns a planner's time limit: what remains before deadline, less
// the time to write the result. Only a zero deadline gives 0, which is no limit.
func timeLeft(deadline time.Time, writing time.Duration) time.Duration {
	if deadline.IsZero() {
		return 0
	}
	return max(time.Until(deadline)-writing, 1)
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

// writingTime estimates, on the slow side, how long it takes to write in each of
// forms a route of so many steps and waypoints on a map of so many cells.
// A picture's pixels are bounded, so part of its cost stops growing with the map.
func writingTime(forms []report.Form, cells, steps, waypoints float64) time.Duration {
	var nanoseconds float64
	for _, form := range forms {
		switch form {
		case report.JSON:
			nanoseconds += 80*steps + 600*waypoints
		case report.CSV, report.Waypoints:
			nanoseconds += 800 * waypoints
		case report.FollowPath:
			nanoseconds += 600 * steps
		case report.Text, report.Moves:
			nanoseconds += 40*steps + 5*cells
		case report.SVG:
			nanoseconds += 100*min(cells, 2e6) + 20*cells + 500*waypoints
		case report.PNG:
			nanoseconds += 100e6 + min(10_000*cells, 400e6) + 700*min(cells, 1.2e6) + 20*cells + 150*waypoints
		case report.GIF:
			nanoseconds += 300e6 + 250*min(cells, 2e6) + 20*cells + 600*waypoints
		}
	}
	return time.Duration(nanoseconds)
}
