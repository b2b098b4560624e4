package vrp

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/vrp/anneal"
	"github.com/tilewalk/tilewalk/internal/vrp/exact"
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

	rounds   int
	polishAt []float64 // the shares of the work that are left when long trips are next polished
	prices   []float64
	parts    []*part
}

// The sizes of a region.
const (
	regionJobs   = 220
	regionGroups = 1250
	regionStops  = 1500 // the distinct stops of groups
)

func (s *solver) newRegions(first model.Plan, tidy bool) *regions {
	r := &regions{p: s.simple, plan: first, random: s.random, grouped: s.simple.Grouped(), tidy: tidy}
	r.size = cmp.Or(s.regionJobs, regionJobs)
	if !tidy {
		r.polishAt = []float64{1.0 / 3, 1.0 / 12}
	}
	if r.grouped {
		r.size = cmp.Or(s.regionJobs, min(max(len(r.p.Jobs)/4, 60), regionGroups))
	}
	return r
}

func (r *regions) tasks(ctx context.Context, b *budget) (tasks []func(), work int64) {
	if len(r.polishAt) > 0 && float64(b.left()) < r.polishAt[0]*float64(b.size()) {
		r.polishAt = r.polishAt[1:]
		if tasks, work := r.polish(ctx); work > 0 && work < b.left()/2 {
			return tasks, work
		}
	}
	r.parts = r.divide()
	jobs := int64(0)
	for _, part := range r.parts {
		jobs += int64(part.free)
	}
	// Rounds must be many, so that the borders move, yet long enough to pay for their tables.
	const rounds, mostPerJob = 60, 100_000
	leastPerJob := int64(20_000)
	if r.grouped || !r.p.Costs.Exact() {
		leastPerJob *= 3
	}
	work = min(max(b.size()/rounds, jobs*leastPerJob), jobs*mostPerJob, b.left())
	common := r.schedule(b, work)
	for _, part := range r.parts {
		run := common
		run.Seed = r.random.Uint64()
		if !part.anew {
			run.Work = work * int64(part.free) / jobs
		}
		tasks = append(tasks, func() { part.anneal(ctx, run) })
	}
	return tasks, max(work, 1)
}

// schedule returns the piece of the long annealing that the next round, of that much work, is.
func (r *regions) schedule(b *budget, work int64) anneal.Run {
	hot, cold := temperatures(r.p, r.plan)
	if r.rounds == 0 {
		return anneal.Run{Hot: cold, Cold: cold} // for a fair plan at once
	}
	// A hot start pays only if there is time to cool from it.
	perJob := float64(b.size()) / float64(len(r.p.Jobs))
	heat := min(max(0.8+0.1*math.Log2(perJob/1e7), 0.2), 1)
	if r.tidy {
		heat = 0.3
	}
	at := func(left int64) float64 { return cold * math.Pow(hot/cold, heat*float64(left)/float64(b.size())) }
	return anneal.Run{Hot: at(b.left()), Cold: at(b.left() - work), Prices: r.prices, Drift: !r.tidy && b.left() > b.size()/15}
}

// polish returns tasks that give the long trips to the solver of tours, whose moves
// reorder a trip as a whole.
func (r *regions) polish(ctx context.Context) (tasks []func(), work int64) {
	const fewest, most, effort, perStop = 60, 400, 0.005, 100_000
	r.parts = []*part{{trips: slices.Clone(r.plan), prices: r.prices}}
	for i, t := range r.plan {
		if len(t.Stops) < fewest || len(t.Stops) > most || !r.p.Costs.Exact() {
			continue
		}
		work += perStop * int64(len(t.Stops))
		tasks = append(tasks, func() {
			route := exact.Search(ctx, r.p, r.p.Robots[t.Robot], r.p.StopsOf(t.Jobs), tsp.Options{Threads: 1}, effort)
			if route.Cost < t.Cost {
				r.parts[0].trips[i] = r.p.NewTrip(t.Robot, t.Jobs, route.Stops)
			}
		})
	}
	return tasks, work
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
	return []model.Plan{r.plan}
}
