// Package bound proves that no plan is better than some value.
//
// A few bounds take a moment at any size. Up to a thousand stops or so, a linear program
// then raises the best of them for as long as it is given work.
package bound

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A Search holds the bounds of a problem.
type Search struct {
	p       *model.Problem
	depots  depots
	dwell   int64 // of all jobs
	hardest int64 // no trip that serves the hardest job has less work
	// total bounds the total cost. If the longest shift is minimised, it holds only for
	// plans that beat the best that Raise has been shown.
	total int64
	grain int64 // divides the value of every plan

	program *program
	wanted  bool // the program is likely to raise the bound
}

// New works out the quick bounds.
func New(p *model.Problem) *Search {
	s := &Search{p: p, depots: newDepots(p), dwell: p.Dwell(p.AllJobs()), grain: 1}
	reach := s.depots.reaches(p)
	for j, job := range p.Jobs {
		s.hardest = max(s.hardest, reach[j]+job.Dwell)
	}
	radial, forest := radial(p, reach), s.depots.forest(p)
	s.total = max(radial, forest)
	if p.Costs.Exact() && len(p.Jobs) <= mostNodes {
		stops := p.StopsOf(p.AllJobs())
		// The program does not know that a group must stay together, which is what
		// counts where groups lie all over the map.
		s.wanted = len(stops) <= mostNodes && (!p.Grouped() || radial < 2*forest)
		s.grain = grain(p, stops)
	}
	return s
}

// Know takes in a bound on the total cost that was proved elsewhere.
func (s *Search) Know(leastTotal int64) { s.total = max(s.total, leastTotal) }

// Raise spends about that much work, given the best plan so far or nil. It returns what it spent.
func (s *Search) Raise(ctx context.Context, best model.Plan, work int64) int64 {
	if !s.wanted || best == nil || work <= 0 {
		return 0
	}
	if s.program == nil {
		s.program = newProgram(s.p, s.depots, best)
	}
	value, began := s.p.Score(best).Value, s.program.spent()
	for s.program.spent()-began < work && ctx.Err() == nil && s.Value(value) < value {
		s.program.needTrips(s.leastTrips(value))
		if s.program.finished {
			break
		}
		s.total = max(s.total, s.program.round())
	}
	return s.program.spent() - began
}

// leastTrips returns how many trips the range calls for, in a plan that beats value.
func (s *Search) leastTrips(value int64) int64 {
	work := s.p.MaxWork
	if s.p.Longest {
		work = min(work, value-1)
	}
	return max(ceilDiv(s.total, max(s.p.MaxCost, 1)), ceilDiv(s.total+s.dwell, max(work, 1)))
}

// Value returns the bound, given the value of the best plan.
func (s *Search) Value(best int64) int64 {
	if !s.p.Longest {
		return ceilDiv(s.total, s.grain) * s.grain
	}
	robots := int64(min(len(s.p.Robots), len(s.p.Jobs)))
	least := max(s.hardest, ceilDiv(s.total+s.dwell, robots))
	return min(ceilDiv(least, s.grain)*s.grain, best)
}

// ceilDiv divides by a positive number, and rounds up.
func ceilDiv(a, b int64) int64 { return (max(a, 0) + b - 1) / b }

// tripsFor returns how many trips it takes to carry loads that are somewhere: at least one.
func tripsFor(loads, capacity []int64) int64 {
	trips := int64(1)
	for d, load := range loads {
		if load > trips*capacity[d] {
			trips = ceilDiv(load, capacity[d])
		}
	}
	return trips
}

// grain returns a divisor of the value of every plan: on a grid with four moves and trips
// that return, two steps. A trip costs as much as that to its last stop alone, plus for
// each leg how much dearer it is to come to its end by way of its beginning.
func grain(p *model.Problem, stops []model.Stop) int64 {
	kinds := p.Kinds()
	if len(kinds)*len(stops)*len(stops) > 2*mostNodes*mostNodes {
		return 1
	}
	divisor := int64(0)
	include := func(v int64) { divisor = model.CommonDivisor(divisor, v) }
	first := make([]int64, len(stops))
	for _, kind := range kinds {
		robot := p.Robots[kind[0]]
		for i, s := range stops {
			first[i] = p.FirstLeg(robot, s)
		}
		for i, a := range stops {
			if first[i] >= model.Never {
				continue
			}
			if last := p.LastLeg(robot, a); last < model.Never {
				include(first[i] + last)
			}
			for k, b := range stops {
				if leg := p.Leg(a, b); leg < model.Never {
					include(first[i] + leg - first[k])
				}
			}
		}
	}
	if p.Longest {
		for _, job := range p.Jobs {
			include(job.Dwell)
		}
	}
	return max(divisor, 1)
}
