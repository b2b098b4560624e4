package floor

import "github.com/tilewalk/tilewalk/internal/par"

// A Crew is one trial for each thread, all on the same tally.
type Crew []*Trial

// NewCrew returns a crew of that many threads, or as many as a gigabyte holds.
func (t *Tally) NewCrew(threads int) Crew {
	crew := make(Crew, max(min(threads, 1<<30/len(t.passes)), 1))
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
