package vrp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A unit is trips that go to one region together: a single trip, or where shifts matter
// all those of a robot.
type unit struct {
	trips   model.Plan
	jobs    int
	samples []model.Stop // that stand for where it goes
	apart   int64        // from the region in hand
}

// addStops adds the unit's stops to a set, and returns the size of that.
func (u *unit) addStops(stops map[model.Stop]bool) int {
	for _, t := range u.trips {
		for _, s := range t.Stops {
			stops[s] = true
		}
	}
	return len(stops)
}

func (r *regions) units() []*unit {
	var units []*unit
	byRobot := map[int32]*unit{}
	for _, t := range r.plan {
		u := byRobot[t.Robot]
		if u == nil {
			u = &unit{}
			units = append(units, u)
		}
		if r.shiftsMatter() {
			byRobot[t.Robot] = u
		}
		u.trips = append(u.trips, t)
		u.jobs += len(t.Jobs)
		for range 2 + len(t.Stops)/50 {
			u.samples = append(u.samples, t.Stops[r.random.IntN(len(t.Stops))])
		}
	}
	r.random.Shuffle(len(units), func(a, b int) { units[a], units[b] = units[b], units[a] })
	return units
}

func (r *regions) shiftsMatter() bool { return r.p.Longest || r.p.MaxShift < model.Never }

// divide gives each trip to a part, and each robot to the parts that may use it.
func (r *regions) divide() []*part {
	var parts []*part
	left, size := len(r.p.Jobs), r.size
	// A tour says little of which groups belong together. So the first round makes their
	// trips anew, from as many as it can.
	anew := r.grouped && r.rounds == 0 && !r.tidy && r.p.Repeat
	if anew {
		size *= 4
	}
	for units := r.units(); len(units) > 0; {
		centre := units[0].samples[r.random.IntN(len(units[0].samples))]
		// Groups lie all over the map, so that one trip is as near as another.
		if !r.grouped {
			for _, u := range units[1:] {
				u.apart = model.Never
				for _, s := range u.samples {
					u.apart = min(u.apart, r.p.Costs.Cost(centre.Place, s.Place))
				}
			}
			slices.SortStableFunc(units[1:], func(a, b *unit) int { return cmp.Compare(a.apart, b.apart) })
		}
		wanted := left / max((left+size/2)/size, 1)
		part := &part{p: r.p, centre: centre, grouped: r.grouped, anew: anew}
		jobs, stops := 0, map[model.Stop]bool{}
		for count := 0; len(units) > 0 && (count < 2 || len(units) == 1 || jobs+units[0].jobs/2 < wanted); count++ {
			if r.grouped && units[0].addStops(stops) > regionStops && count >= 2 {
				break
			}
			part.trips = append(part.trips, units[0].trips...)
			jobs += units[0].jobs
			units = units[1:]
		}
		left -= jobs
		part.free = jobs
		if jobs > 3*r.size && !r.grouped {
			part.free = 2 * r.size
		}
		parts = append(parts, part)
	}
	r.lendRobots(parts)
	return parts
}

func (r *regions) lendRobots(parts []*part) {
	owners := make([]*part, len(r.p.Robots))
	for _, part := range parts {
		for _, t := range part.trips {
			owners[t.Robot] = part
		}
	}
	for robot, owner := range owners {
		borrowers := parts
		if !r.p.Repeat || r.shiftsMatter() {
			borrowers = []*part{cmp.Or(owner, parts[r.random.IntN(len(parts))])}
		}
		for _, part := range borrowers {
			part.robots = append(part.robots, int32(robot))
		}
	}
}
