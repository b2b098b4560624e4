package floor

import "github.com/tilewalk/tilewalk/internal/par"

// A Crew is one trial for each thread, all on the same tally.
type Crew []*Trial

// Threads returns wish, or fewer if a byte a cell for each would take much memory.
func (f *Floor) Threads(wish int) int { return max(min(wish, 1<<28/len(f.InReach)), 1) }

// NewCrew returns a crew of up to that many threads.
func (t *Tally) NewCrew(threads int) Crew {
	crew := make(Crew, t.Threads(threads))
	for i := range crew {
		crew[i] = t.NewTrial()
	}
	return crew
}

// Each shares out the jobs 0 to n-1. A job must leave its trial empty, so that
// it cannot matter which thread ran it.
func (c Crew) Each(n int, job func(t *Trial, i int)) {
	par.For(len(c), n, func(worker, i int) { job(c[worker], i) })
}
