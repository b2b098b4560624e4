package anneal

import (
	"cmp"
	"slices"
)

// grow makes trips for jobs, one after another. Each begins with the dearest job that is
// left, and takes in those that suit it best while they fit. Among thousands of jobs
// some suit it very well, and annealing would take long to come upon them.
func (e *exchanges) grow(jobs []int32) {
	kinds := e.Kinds()
	alone, robots := make([]int64, len(e.Jobs)), make([]int32, len(e.Jobs))
	for _, j := range jobs {
		alone[j] = unconsidered
		for _, kind := range kinds {
			empty := e.emptyBatch(kind[0])
			if cost := e.find(empty.key+e.jobKeys[j], []int32{j}, empty.route).cost; cost < alone[j] {
				alone[j], robots[j] = cost, kind[0]
			}
		}
	}
	slices.SortStableFunc(jobs, func(a, b int32) int { return cmp.Compare(alone[a], alone[b]) })
	s := &e.sides[0]
	s.out = s.out[:0]
	for len(jobs) > 0 {
		s.trip = e.spareBatch(robots[jobs[len(jobs)-1]])
		for next := len(jobs) - 1; next >= 0; next = e.bestFit(s.trip, jobs, alone) {
			in, t := jobs[next:next+1], e.trips[s.trip]
			e.propose(s, in, e.batches[s.trip].route)
			if t.jobs > 0 && !e.InRange(s.route.cost, t.dwell+e.Jobs[in[0]].Dwell) {
				break
			}
			e.commit(s, in)
			e.keep()
			jobs = slices.Delete(jobs, next, next+1)
		}
	}
}

// bestFit returns the place in jobs of the one that a trip should take next, or -1 if none fits.
func (e *exchanges) bestFit(trip int32, jobs []int32, alone []int64) int {
	// A job that is dear alone will cost something in any trip, and so may cost more here.
	const allowed = 0.45
	t := &e.trips[trip]
	best, least := -1, 0.0
	detours := e.detoursOf(&e.batches[trip].host)
	for i, j := range jobs {
		detour := e.sum(detours, j)
		score := float64(detour) - allowed*float64(alone[j])
		if best >= 0 && score >= least {
			continue
		}
		if job := &e.Jobs[j]; e.loadRise(trip, job.Load) == 0 && e.InRange(t.cost+detour, t.dwell+job.Dwell) {
			best, least = i, score
		}
	}
	e.work += 12 * int64(len(jobs))
	return best
}
