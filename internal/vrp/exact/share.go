package exact

import "github.com/tilewalk/tilewalk/internal/vrp/model"

// A choice is a trip of a plan.
type choice struct {
	robot int32
	kind  int
	jobs  set
}

// A split is, for each set of jobs, the least that it takes and the part that is split off for that.
type split struct {
	least []int64
	part  []set
}

func newSplit(sets int) split { return split{make([]int64, sets), make([]set, sets)} }

// share returns the best plan if every trip cost just its bound, and that plan's value.
func (s *solver) share() (chosen []choice, value int64) {
	all := set(len(s.dwell) - 1)
	shifts := make([]split, len(s.kinds))
	var robots []choice
	for k, kind := range s.kinds {
		shifts[k] = s.cheapestShifts(k)
		useful := len(s.Jobs)
		if s.Repeat && !s.Longest {
			useful = 1
		}
		for _, r := range kind[:min(len(kind), useful)] {
			robots = append(robots, choice{robot: r, kind: k})
		}
	}
	longest := model.Never - 1
	if s.Longest {
		work := func(kind int, jobs set) int64 { return shifts[kind].least[jobs] + s.dwell[jobs] }
		longest = s.deal(robots, work, true)[len(robots)-1].least[all]
	}
	cost := func(kind int, jobs set) int64 {
		if shifts[kind].least[jobs]+s.dwell[jobs] > longest {
			return model.Never
		}
		return shifts[kind].least[jobs]
	}
	deals := s.deal(robots, cost, false)
	value = deals[len(robots)-1].least[all]
	if value >= model.Never {
		return nil, model.Never
	}
	for i, left := len(robots)-1, all; left != 0; i-- {
		c, own := robots[i], deals[i].part[left]
		left &^= own
		for ; own != 0; own &^= c.jobs {
			c.jobs = shifts[c.kind].part[own]
			chosen = append(chosen, c)
		}
	}
	if s.Longest {
		value = longest
	}
	return chosen, value
}

// cheapestShifts returns what it costs a robot to serve each set, and one of the trips.
func (s *solver) cheapestShifts(kind int) split {
	shifts := newSplit(len(s.dwell))
	trips := make([]int64, len(s.dwell))
	for jobs := set(1); int(jobs) < len(s.dwell); jobs++ {
		trips[jobs] = model.Never
		if e := &s.entries[kind][jobs]; s.InRange(e.Bound, s.dwell[jobs]) {
			trips[jobs] = e.Bound
		}
		least, part := trips[jobs], jobs
		// The trip that is split off is the one with the lowest job.
		others := jobs & (jobs - 1)
		for rest := others; rest != 0 && s.Repeat; rest = (rest - 1) & others {
			if cost := trips[jobs^rest] + shifts.least[rest]; cost < least {
				least, part = cost, jobs^rest
			}
		}
		shifts.least[jobs], shifts.part[jobs] = least, part
	}
	return shifts
}

// deal returns, for the robots up to each, the least sum of figure that serves each set,
// or with busiest the least maximum, and the last robot's part in that.
func (s *solver) deal(robots []choice, figure func(kind int, jobs set) int64, busiest bool) []split {
	deals := make([]split, len(robots))
	own := make([]int64, len(s.dwell))
	for i, r := range robots {
		d := newSplit(len(own))
		for jobs := range set(len(own)) {
			own[jobs] = min(figure(r.kind, jobs), model.Never)
			least, part := own[jobs], jobs
			for left := jobs; left != 0 && i > 0; left = (left - 1) & jobs {
				before := deals[i-1].least[left]
				both := before + own[jobs^left]
				if busiest {
					both = max(before, own[jobs^left])
				}
				// Of equals, the earlier robots do the work.
				if both < least || both == least && left > jobs^part {
					least, part = both, jobs^left
				}
			}
			d.least[jobs], d.part[jobs] = least, part
		}
		deals[i] = d
	}
	return deals
}
