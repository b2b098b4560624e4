// Package model states a vehicle routing problem in integers, and scores its plans.
package model

import "slices"

const (
	// Never is the cost of a leg that cannot be made, and the value of a limit that
	// is not set. It is more than any trip costs, and two thousand of it can be added up.
	Never = int64(1) << 52
	// Anywhere is the end of a robot whose trips end at their last stop.
	Anywhere = int32(-1)
)

// A Problem is to serve each job in one trip of one robot.
type Problem struct {
	Costs  Costs
	Jobs   []Job
	Robots []Robot

	// Repeat lets a robot make any number of trips, instead of one at most.
	Repeat   bool
	Capacity []int64 // the most of each load in a trip
	MaxCost  int64   // of a trip
	MaxWork  int64   // of a trip; work is cost plus dwell
	MaxShift int64   // the most work of a robot, over all its trips

	// Longest minimises the work of the busiest robot, and only then the total cost.
	Longest bool
}

// A Job is a target or a group of them: what must stay whole in one trip.
type Job struct {
	Stops []Stop  // all different
	Load  []int64 // by capacity
	Dwell int64   // as the cost of driving for that long
}

// A Stop is a place to visit. In a trip, ranks never fall.
type Stop struct{ Place, Rank int32 }

// A Robot begins each trip at one place, and ends it at one place or [Anywhere].
type Robot struct {
	Start, End int32
	Busy       int64 // work that it has besides this problem's
}

// Grouped reports whether some job has more than one stop.
func (p *Problem) Grouped() bool {
	return slices.ContainsFunc(p.Jobs, func(j Job) bool { return len(j.Stops) > 1 })
}

// Ranked reports whether ranks restrict the order of any stops.
func (p *Problem) Ranked() bool {
	for _, job := range p.Jobs {
		if slices.ContainsFunc(job.Stops, func(s Stop) bool { return s.Rank != p.Jobs[0].Stops[0].Rank }) {
			return true
		}
	}
	return false
}

// Leg returns the cost of making stop b just after stop a.
func (p *Problem) Leg(a, b Stop) int64 {
	if a.Rank > b.Rank {
		return Never
	}
	return p.Costs.Cost(a.Place, b.Place)
}

// FirstLeg returns the cost of beginning a trip of r with stop s.
func (p *Problem) FirstLeg(r Robot, s Stop) int64 { return p.Costs.Cost(r.Start, s.Place) }

// LastLeg returns the cost of ending a trip of r after stop s.
func (p *Problem) LastLeg(r Robot, s Stop) int64 {
	if r.End == Anywhere {
		return 0
	}
	return p.Costs.Cost(s.Place, r.End)
}

// TripCost returns the cost of making the stops in order, or Never. With no stops there is no trip.
func (p *Problem) TripCost(r Robot, stops []Stop) int64 {
	if len(stops) == 0 {
		return 0
	}
	cost := p.FirstLeg(r, stops[0]) + p.LastLeg(r, stops[len(stops)-1])
	for i := 1; i < len(stops) && cost < Never; i++ {
		cost += p.Leg(stops[i-1], stops[i])
	}
	return min(cost, Never)
}

// InRange reports whether a trip may have that cost and dwell.
func (p *Problem) InRange(cost, dwell int64) bool {
	return cost < Never && cost <= p.MaxCost && cost+dwell <= p.MaxWork
}

// Carries reports whether the loads of the jobs fit in one trip.
func (p *Problem) Carries(jobs []int32) bool {
	for d, room := range p.Capacity {
		for _, j := range jobs {
			room -= p.Jobs[j].Load[d]
			if room < 0 {
				return false
			}
		}
	}
	return true
}

// Dwell returns the dwell of the jobs.
func (p *Problem) Dwell(jobs []int32) int64 {
	total := int64(0)
	for _, j := range jobs {
		total += p.Jobs[j].Dwell
	}
	return total
}

// AllJobs returns the numbers of the jobs, in order.
func (p *Problem) AllJobs() []int32 {
	jobs := make([]int32, len(p.Jobs))
	for j := range jobs {
		jobs[j] = int32(j)
	}
	return jobs
}

// StopsOf returns each stop of the jobs once, in the order in which they first come.
func (p *Problem) StopsOf(jobs []int32) []Stop {
	var stops []Stop
	seen := map[Stop]bool{}
	for _, j := range jobs {
		for _, s := range p.Jobs[j].Stops {
			if !seen[s] {
				seen[s] = true
				stops = append(stops, s)
			}
		}
	}
	return stops
}

// Kinds sorts the robots into sets that are alike, in order of their first members.
func (p *Problem) Kinds() [][]int32 {
	var kinds [][]int32
	known := map[Robot]int{}
	for r, robot := range p.Robots {
		kind, seen := known[robot]
		if !seen {
			kind = len(kinds)
			known[robot] = kind
			kinds = append(kinds, nil)
		}
		kinds[kind] = append(kinds[kind], int32(r))
	}
	return kinds
}
