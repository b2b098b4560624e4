// Package exact finds the best plan for a few jobs, by a table over their subsets.
//
// The table needs the cost of the best trip for each subset. With groups that is a
// tour of many stops, so it starts from bounds, and works out only those trips that the
// best plan under the bounds would use, until that plan uses none but known ones.
package exact

import (
	"context"
	"math/bits"

	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// MaxJobs is the most jobs that [Solve] takes.
const MaxJobs = 12

// Quick reports whether [Solve] takes p in a moment.
func Quick(p *model.Problem) bool {
	return len(p.Jobs) <= MaxJobs && p.Costs.Exact() && len(p.Kinds()) <= 16 && len(p.StopsOf(p.AllJobs())) <= MaxJobs
}

// A set holds jobs as bits.
type set = uint16

func members(s set) []int32 {
	var jobs []int32
	for ; s != 0; s &= s - 1 {
		jobs = append(jobs, int32(bits.TrailingZeros16(s)))
	}
	return jobs
}

// An entry is what is known of the best trip of one kind of robot for one set.
type entry struct {
	Route
	known bool // Route has been worked out; until then it holds only a bound
	tried bool // that bound is the trip's own, and not just a subset's
}

type solver struct {
	*model.Problem
	kinds   [][]int32
	entries [][]entry // by kind and set
	dwell   []int64   // by set
}

// Solve returns the best plan and a bound that equals its value, or [model.Never] if there
// is no plan. The bound is lower only if some tour resisted its proof. If ctx ends, it
// returns no plan, the error, and the bound so far.
func Solve(ctx context.Context, p *model.Problem, threads int) (plan model.Plan, bound int64, err error) {
	s := newSolver(p)
	s.workOut(ctx, s.smallSets(), threads)
	for ctx.Err() == nil {
		s.spreadBounds()
		var chosen []choice
		chosen, bound = s.share()
		var unknown []choice
		for _, c := range chosen {
			if !s.entries[c.kind][c.jobs].known {
				unknown = append(unknown, c)
			}
		}
		if len(unknown) == 0 {
			return s.plan(chosen), bound, nil
		}
		s.workOut(ctx, unknown, threads)
	}
	return nil, bound, ctx.Err()
}

func newSolver(p *model.Problem) *solver {
	s := &solver{Problem: p, kinds: p.Kinds(), dwell: make([]int64, 1<<len(p.Jobs))}
	s.entries = make([][]entry, len(s.kinds))
	for k := range s.kinds {
		s.entries[k] = make([]entry, len(s.dwell))
	}
	for jobs := range s.dwell {
		list := members(set(jobs))
		s.dwell[jobs] = p.Dwell(list)
		if p.Carries(list) {
			continue
		}
		for k := range s.kinds {
			s.entries[k][jobs] = entry{Route{Cost: model.Never, Bound: model.Never}, true, true}
		}
	}
	return s
}

// smallSets returns the trips that are quick to work out.
func (s *solver) smallSets() []choice {
	var small []choice
	for jobs := set(1); int(jobs) < len(s.dwell); jobs++ {
		if !s.entries[0][jobs].known && len(s.StopsOf(members(jobs))) <= tableStops {
			for k := range s.kinds {
				small = append(small, choice{kind: k, jobs: jobs})
			}
		}
	}
	return small
}

func (s *solver) workOut(ctx context.Context, trips []choice, threads int) {
	par.For(threads, len(trips), func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		c := trips[i]
		e, robot, stops := &s.entries[c.kind][c.jobs], s.Robots[s.kinds[c.kind][0]], s.StopsOf(members(c.jobs))
		var route Route
		if e.tried {
			route = Shortest(ctx, s.Problem, robot, stops)
		} else {
			// A rough bound takes a fraction of the time of a proof, and rules out most trips.
			route = Search(ctx, s.Problem, robot, stops, tsp.Options{Gap: 0.04, Threads: 1}, 0.002)
		}
		route.Bound = max(route.Bound, e.Bound)
		*e = entry{route, e.tried || route.Bound == route.Cost, true}
	})
}

// spreadBounds raises each unknown trip's bound to those of its subsets.
func (s *solver) spreadBounds() {
	for _, entries := range s.entries {
		for jobs := range entries {
			e := &entries[jobs]
			for rest := jobs; rest != 0 && !e.known; rest &= rest - 1 {
				e.Bound = max(e.Bound, entries[jobs&^(rest&-rest)].Bound)
			}
		}
	}
}

func (s *solver) plan(chosen []choice) model.Plan {
	var plan model.Plan
	for _, c := range chosen {
		plan = append(plan, s.NewTrip(c.robot, members(c.jobs), s.entries[c.kind][c.jobs].Stops))
	}
	return plan
}
