package vrp

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/anneal"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// regions is the strategy for large problems: one long annealing, in each round of which
// the plan is divided anew into sets of neighbouring trips. Each is a small problem of its
// own, whose table fits in the cache, and the cores take one each.
type regions struct {
	p       *model.Problem
	plan    model.Plan
	random  *rand.Rand
	grouped bool
	size    int  // the jobs that a region should have
	tidy    bool // the plan is good already, and is only to be cooled

	rounds int
	prices []float64
	parts  []*part
}

// The sizes of a region.
const (
	regionGroups = 1250
	regionStops  = 2000 // the distinct stops of groups
)

func (s *solver) newRegions(first model.Plan, tidy bool) *regions {
	r := &regions{p: s.simple, plan: first, random: s.random, grouped: s.simple.Grouped(), tidy: tidy}
	r.size = cmp.Or(s.regionJobs, int(tune("region", 220)))
	if r.grouped {
		r.size = cmp.Or(s.regionJobs, min(int(tune("gregion", regionGroups)), max(len(r.p.Jobs)/2+1, 200)))
	}
	return r
}

func (r *regions) tasks(ctx context.Context, b *budget) (tasks []func(), work int64) {
	r.parts = r.divide()
	jobs := 0
	for _, part := range r.parts {
		jobs += part.free
	}
	// Rounds must be many, so that the borders move, yet long enough to pay for their tables.
	work = min(max(b.size()/int64(tune("rounds", 60)), int64(jobs)*int64(tune("least", 20_000))), int64(jobs)*int64(tune("most", 100_000)), b.left())
	hot, cold := temperatures(r.p, r.plan)
	// A hot start pays only if there is time to cool from it.
	perJob := float64(b.size()) / float64(len(r.p.Jobs))
	heat := min(max(tune("heat", 0.8)+tune("heatslope", 0.1)*math.Log2(perJob/1e7), 0.2), 1)
	if r.tidy {
		heat = 0.3
	}
	at := func(left int64) float64 { return cold * math.Pow(hot/cold, heat*float64(left)/float64(b.size())) }
	run := anneal.Run{Hot: at(b.left()), Cold: at(b.left() - work), Prices: r.prices, Drift: !r.tidy && b.left() > b.size()/15}
	if r.rounds == 0 {
		run.Hot, run.Cold, run.Drift = cold, cold, false // for a fair plan at once
	}
	for _, part := range r.parts {
		run.Seed, run.Work = r.random.Uint64(), work*int64(part.free)/int64(jobs)
		own := run
		tasks = append(tasks, func() { part.anneal(ctx, own) })
	}
	return tasks, max(work, 1)
}

func (r *regions) merge() []model.Plan {
	r.rounds++
	r.plan = nil
	var logs []float64
	runs := 0.0
	for _, part := range r.parts {
		r.plan = append(r.plan, part.trips...)
		if part.prices == nil {
			continue
		}
		runs++
		logs = append(logs, make([]float64, len(part.prices)-len(logs))...)
		for i, price := range part.prices {
			logs[i] += math.Log(price)
		}
	}
	r.prices = nil
	for _, sum := range logs {
		r.prices = append(r.prices, math.Exp(sum/runs))
	}
	if tune("v", 0) > 0 {
		print(r.p.Score(r.plan).Value/1000, "/", r.p.Score(r.plan).Total/1000, " ")
	}
	return []model.Plan{r.plan}
}

// A unit is trips that go to one region together: a single trip, or where shifts matter
// all those of a robot.
type unit struct {
	trips   model.Plan
	jobs    int
	samples []model.Stop // that stand for where it goes
	apart   int64        // from the region in hand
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
	left := len(r.p.Jobs)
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
		wanted := left / max((left+r.size/2)/r.size, 1)
		part := &part{p: r.p, centre: centre, grouped: r.grouped}
		jobs := 0
		for count := 0; len(units) > 0 && (count < 2 || len(units) == 1 || jobs+units[0].jobs/2 < wanted); count++ {
			part.trips = append(part.trips, units[0].trips...)
			jobs += units[0].jobs
			units = units[1:]
		}
		left -= jobs
		part.free = jobs
		if jobs > 3*r.size {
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
