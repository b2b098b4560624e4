package vrp

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/anneal"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A part is some trips of a plan, to be annealed as a problem of their own.
//
// If they have too many jobs, only those near its centre are free to move. Each run of
// the others becomes one job, a chain, and a trip with no free job is set aside.
type part struct {
	p       *model.Problem
	grouped bool
	anew    bool       // the trips are to be made from nothing
	trips   model.Plan // replaced by anneal
	robots  []int32    // in order
	centre  model.Stop
	free    int // the most jobs that may move
	prices  []float64

	small  model.Problem
	start  model.Plan // of small
	aside  model.Plan // of p
	chains [][]int32  // by job of small: the jobs of p that it stands for
	costs  chainCosts
}

// chainCosts are the costs among chains. Place -2-i is chain i; others are as they were.
// The cost within a chain is charged on the way into it.
type chainCosts struct {
	model.Costs
	first, last []int32
	within      []int64
}

func (c *chainCosts) Symmetric() bool { return false }

func (c *chainCosts) Cost(from, to int32) int64 {
	if from < 0 {
		from = c.last[-2-from]
	}
	if to >= 0 {
		return c.Costs.Cost(from, to)
	}
	return min(c.Costs.Cost(from, c.first[-2-to])+c.within[-2-to], model.Never)
}

func (t *part) anneal(ctx context.Context, run anneal.Run) {
	if ctx.Err() != nil && (!t.anew || errors.Is(ctx.Err(), context.Canceled)) {
		return
	}
	t.shrink()
	if len(t.small.Jobs) == 0 {
		return
	}
	a := anneal.New(&t.small)
	run.Start, run.Work = t.start, max(run.Work-a.Work, run.Work/4)
	if t.anew {
		run.Start = nil
	}
	outcome := a.Anneal(ctx, run)
	t.prices = outcome.Prices
	// A run that strays far from the limits may come back to them only at a loss, which is
	// more than the temperature accounts for.
	before := t.small.Score(t.start)
	swing := 0.5 * run.Hot * math.Sqrt(float64(len(t.small.Jobs)))
	if before != model.Worst && float64(outcome.Score.Value-before.Value) > swing {
		return
	}
	t.trips = t.aside
	for _, trip := range outcome.Plan {
		t.trips = append(t.trips, t.expand(trip))
	}
}

// shrink sets small and start.
func (t *part) shrink() {
	t.small = *t.p
	t.small.Jobs, t.small.Robots = nil, nil
	for _, r := range t.robots {
		t.small.Robots = append(t.small.Robots, t.p.Robots[r])
	}
	t.costs.Costs = t.p.Costs
	free := t.freeJobs()
	for _, trip := range t.trips {
		robot, _ := slices.BinarySearch(t.robots, trip.Robot)
		if t.p.Repeat && !slices.ContainsFunc(trip.Jobs, func(j int32) bool { return free[j] }) || t.grouped && !free[trip.Jobs[0]] {
			t.aside = append(t.aside, trip)
			t.small.Robots[robot].Busy += trip.Cost + t.p.Dwell(trip.Jobs)
			continue
		}
		short := model.Trip{Robot: int32(robot), Stops: trip.Stops, Cost: trip.Cost}
		for jobs := trip.Jobs; len(jobs) > 0; {
			count := 1
			for count < len(jobs) && !free[jobs[0]] && !free[jobs[count]] && t.stop(jobs[count]).Rank == t.stop(jobs[0]).Rank {
				count++
			}
			short.Jobs = append(short.Jobs, t.addChain(jobs[:count]))
			jobs = jobs[count:]
		}
		t.start = append(t.start, short)
	}
	if len(t.costs.within) > 0 {
		t.small.Costs = &t.costs
	}
}

func (t *part) stop(job int32) model.Stop { return t.p.Jobs[job].Stops[0] }

// freeJobs returns the jobs that may move.
func (t *part) freeJobs() map[int32]bool {
	free := make(map[int32]bool, t.free)
	if t.grouped {
		t.freeGroups(free)
		return free
	}
	type candidate struct {
		job   int32
		apart int64
	}
	var all []candidate
	for _, trip := range t.trips {
		for i, j := range trip.Jobs {
			all = append(all, candidate{j, t.p.Costs.Cost(t.centre.Place, trip.Stops[i].Place)})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.apart, b.apart), cmp.Compare(a.job, b.job)) })
	for _, c := range all[:t.free] {
		free[c.job] = true
	}
	return free
}

// freeGroups frees whole trips, while their stops fit in a table.
func (t *part) freeGroups(free map[int32]bool) {
	stops := map[model.Stop]bool{}
	for _, trip := range t.trips {
		added := slices.DeleteFunc(slices.Clone(trip.Stops), func(s model.Stop) bool { return stops[s] })
		if len(stops)+len(added) > regionStops {
			continue
		}
		for _, s := range added {
			stops[s] = true
		}
		for _, j := range trip.Jobs {
			free[j] = true
		}
	}
}

// addChain adds to small a job that stands for these, and returns its number.
func (t *part) addChain(jobs []int32) int32 {
	job := t.p.Jobs[jobs[0]]
	if len(jobs) > 1 {
		c, first := &t.costs, t.stop(jobs[0])
		job = model.Job{Stops: []model.Stop{{Place: int32(-2 - len(c.within)), Rank: first.Rank}}, Load: slices.Clone(job.Load), Dwell: t.p.Dwell(jobs)}
		within := int64(0)
		for i, j := range jobs[1:] {
			within = min(within+t.p.Leg(t.stop(jobs[i]), t.stop(j)), model.Never)
			for d, load := range t.p.Jobs[j].Load {
				job.Load[d] += load
			}
		}
		c.first, c.last, c.within = append(c.first, first.Place), append(c.last, t.stop(jobs[len(jobs)-1]).Place), append(c.within, within)
	}
	t.small.Jobs, t.chains = append(t.small.Jobs, job), append(t.chains, jobs)
	return int32(len(t.chains) - 1)
}

// expand turns a trip of small into one of p.
func (t *part) expand(short model.Trip) model.Trip {
	trip := model.Trip{Robot: t.robots[short.Robot], Stops: short.Stops, Cost: short.Cost}
	for _, j := range short.Jobs {
		trip.Jobs = append(trip.Jobs, t.chains[j]...)
	}
	if !t.grouped {
		trip.Stops = make([]model.Stop, len(trip.Jobs))
		for i, j := range trip.Jobs {
			trip.Stops[i] = t.stop(j)
		}
	}
	return trip
}
