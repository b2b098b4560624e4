package vrp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A cutter cuts a list of jobs into trips.
type cutter struct {
	*model.Problem
	alone []model.Trip
	order []int32 // by place, or nil
	jobs  []int32
	group bool
}

// cutTour makes a first plan, by cutting a tour of all jobs into pieces as long as the
// limits allow. It is legal if robots may repeat, or if every stop leads to the next.
func cutTour(p *model.Problem, alone []model.Trip, order []int32) model.Plan {
	c := &cutter{Problem: p, alone: alone, order: order, jobs: p.AllJobs(), group: p.Grouped()}
	// The jobs that need different robots, as on parted floors, are kept together.
	crews := make([]int, len(p.Jobs))
	for j, job := range p.Jobs {
		crews[j] = slices.IndexFunc(p.Robots, func(r model.Robot) bool { return p.FirstLeg(r, job.Stops[0]) < model.Never })
	}
	slices.SortStableFunc(c.jobs, func(a, b int32) int {
		return cmp.Or(cmp.Compare(crews[a], crews[b]), cmp.Compare(c.position(p.Jobs[a].Stops[0]), c.position(p.Jobs[b].Stops[0])))
	})
	plan, complete := c.cut(model.Never)
	if !p.Longest || !complete || len(plan) >= len(p.Robots) {
		return plan
	}
	// Find the shortest pieces that the robots are enough for.
	short, long := int64(0), slices.Max(p.Shifts(plan))
	for long-short > long/500+1 {
		work := (short + long) / 2
		if pieces, complete := c.cut(work); complete && len(pieces) <= len(p.Robots) {
			plan, long = pieces, work
		} else {
			short = work
		}
	}
	return plan
}

func (c *cutter) position(s model.Stop) int32 {
	if c.order == nil {
		return s.Place
	}
	return c.order[s.Place]
}

// cut makes trips of at most that much work, or of one job. It reports whether the robots
// were enough. If not, the last trip has all the jobs that were left.
func (c *cutter) cut(work int64) (plan model.Plan, complete bool) {
	taken := make([]bool, len(c.Robots))
	for jobs := c.jobs; len(jobs) > 0; {
		robot := c.alone[jobs[0]].Robot
		if !c.Repeat {
			robot = c.nearestFree(jobs[0], taken)
		}
		if robot < 0 {
			last := &plan[len(plan)-1]
			*last = c.trip(last.Robot, slices.Concat(last.Jobs, jobs))
			return plan, false
		}
		taken[robot] = true
		count := model.Longest(len(jobs), func(count int) bool {
			if !c.Carries(jobs[:count]) {
				return false
			}
			t, dwell := c.trip(robot, jobs[:count]), c.Dwell(jobs[:count])
			return c.InRange(t.Cost, dwell) && t.Cost+dwell <= work
		})
		t := c.trip(robot, jobs[:count])
		if alone := c.alone[jobs[0]]; count == 1 && c.Robots[alone.Robot] == c.Robots[robot] {
			t.Stops, t.Cost = alone.Stops, alone.Cost
		}
		plan, jobs = append(plan, t), jobs[count:]
	}
	return plan, true
}

// nearestFree returns the robot without a trip that can best serve a job, or -1.
func (c *cutter) nearestFree(job int32, taken []bool) int32 {
	nearest, least := int32(-1), model.Never+1
	for r, robot := range c.Robots {
		if taken[r] {
			continue
		}
		if cost := c.TripCost(robot, c.alone[job].Stops); cost < least {
			nearest, least = int32(r), cost
		}
	}
	return nearest
}

// trip serves the jobs by rank, and within a rank in the order of the tour.
func (c *cutter) trip(robot int32, jobs []int32) model.Trip {
	t := model.Trip{Robot: robot, Jobs: slices.Clone(jobs)}
	if c.group {
		t.Stops = c.StopsOf(jobs)
		slices.SortFunc(t.Stops, func(a, b model.Stop) int {
			return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(c.position(a), c.position(b)))
		})
	} else {
		slices.SortStableFunc(t.Jobs, func(a, b int32) int { return cmp.Compare(c.Jobs[a].Stops[0].Rank, c.Jobs[b].Stops[0].Rank) })
		for _, j := range t.Jobs {
			t.Stops = append(t.Stops, c.Jobs[j].Stops[0])
		}
	}
	t.Cost = c.TripCost(c.Robots[robot], t.Stops)
	return t
}
