package anneal

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// exchanges are the moves for groups: a job or two go from one trip to another, and
// perhaps as many come back. Both trips are then routed anew. That takes microseconds,
// so it is done only for the few exchanges that a rough estimate finds promising.
type exchanges struct {
	*router
	*ledger

	batches []batch // by trip
	tripOf  []int32 // by job
	without []host  // by job: its trip, less itself
	savings []int64 // by job: what its trip would save without it, when that was last known
	sides   [2]side
	scratch change
}

// A batch is what a trip serves.
type batch struct {
	jobs []int32
	key  uint64
	host
}

// A host is a route that a job might join, with the detour to each stop. Both are
// worked out when they are first needed.
type host struct {
	route   *route
	detours []uint16
	filled  bool
}

func (h *host) reset(r *route) { h.route, h.filled = r, false }

// A side is one of the two trips of an exchange, as it would be.
type side struct {
	trip  int32
	out   []int32 // the jobs that leave it
	jobs  []int32
	key   uint64
	route *route
}

func newExchanges(t *stopTable, l *ledger, r *random) *exchanges {
	e := &exchanges{
		router: newRouter(t, r, &l.work), ledger: l, scratch: l.newChange(),
		tripOf: make([]int32, len(l.Jobs)), without: make([]host, len(l.Jobs)),
		savings: slices.Repeat([]int64{model.Never}, len(l.Jobs)),
	}
	e.addBatches()
	return e
}

// addBatches gives a batch to each trip of the ledger that lacks one.
func (e *exchanges) addBatches() {
	for _, t := range e.trips[len(e.batches):] {
		e.batches = append(e.batches, e.emptyBatch(t.robot))
	}
}

func (e *exchanges) emptyBatch(robot int32) batch {
	start := e.starts[robot]
	return batch{key: e.startKeys[robot], host: host{route: &route{points: []int32{start, start + 1}}}}
}

func (e *exchanges) spareBatch(robot int32) int32 {
	trip := e.spare(robot)
	e.addBatches()
	return trip
}

func (e *exchanges) load(plan model.Plan) {
	placed := make([]bool, len(e.Jobs))
	for _, t := range plan {
		s := &e.sides[0]
		s.trip, s.out = e.spareBatch(t.Robot), s.out[:0]
		like := &route{points: []int32{e.starts[t.Robot]}}
		for _, stop := range t.Stops {
			like.points = append(like.points, e.pointOf[stop])
		}
		like.points = append(like.points, like.points[0]+1)
		e.wake(like.points...)
		e.propose(s, t.Jobs, like)
		e.commit(s, t.Jobs)
		e.keep()
		for _, j := range t.Jobs {
			placed[j] = true
		}
	}
	jobs := slices.DeleteFunc(e.AllJobs(), func(j int32) bool { return placed[j] })
	e.random.shuffle(jobs)
	if len(plan) == 0 && e.Repeat && !e.crewed {
		e.grow(jobs)
		return
	}
	for i, j := range jobs {
		s := &e.sides[0]
		s.trip, s.out = e.cheapestTrip(j), s.out[:0]
		e.propose(s, jobs[i:i+1], e.batches[s.trip].route)
		e.commit(s, jobs[i:i+1])
		e.keep()
	}
}

// cheapestTrip returns the trip, perhaps a spare, that j seems best to join.
func (e *exchanges) cheapestTrip(j int32) int32 {
	for r := range e.Robots {
		e.spareBatch(int32(r))
	}
	job := &e.Jobs[j]
	best, least := int32(0), math.Inf(1)
	for trip := range int32(len(e.trips)) {
		rise := e.loadRise(trip, job.Load)
		if rise >= least {
			continue
		}
		rise += e.costRise(&e.trips[trip], e.estimate(&e.batches[trip].host, j), job.Dwell)
		if rise < least {
			best, least = trip, rise
		}
	}
	return best
}

// estimate returns roughly what j adds to a route, and errs on the low side: its
// stops may share a detour, and the route may be ordered better.
func (e *exchanges) estimate(h *host, j int32) int64 {
	e.work += 15 + int64(len(e.jobPoints[j]))
	return e.sum(e.detoursOf(h), j)
}

func (e *exchanges) detoursOf(h *host) []uint16 {
	if !h.filled {
		if h.detours == nil {
			h.detours = make([]uint16, e.stride)
		}
		e.fillDetours(h.detours, h.route.points)
		h.filled = true
		e.work += int64((len(h.route.points) + 8) * (8 + e.stride/8))
	}
	return h.detours
}

// sum counts 85% of a job's longest detour, and 60% of each other.
func (t *stopTable) sum(detours []uint16, j int32) int64 {
	all, longest := int64(0), int64(0)
	for _, v := range t.jobPoints[j] {
		d := int64(detours[v])
		all += d
		longest = max(longest, d)
	}
	return (19*all + 8*longest) * t.grain >> 5
}

// rest returns the trip of j, less j.
func (e *exchanges) rest(j int32) *host {
	h := &e.without[j]
	if h.route == nil {
		b, s := &e.batches[e.tripOf[j]], &e.sides[0]
		s.jobs = slices.DeleteFunc(append(s.jobs[:0], b.jobs...), func(k int32) bool { return k == j })
		h.reset(e.find(b.key-e.jobKeys[j], s.jobs, b.route))
		e.savings[j] = b.route.cost - h.route.cost
	}
	return h
}

// propose works out a side whose trip and leaving jobs are set, as the jobs in join it.
func (e *exchanges) propose(s *side, in []int32, like *route) {
	b := &e.batches[s.trip]
	s.jobs, s.key = s.jobs[:0], b.key
	for _, j := range b.jobs {
		if slices.Contains(s.out, j) {
			s.key -= e.jobKeys[j]
		} else {
			s.jobs = append(s.jobs, j)
		}
	}
	for _, j := range in {
		s.key += e.jobKeys[j]
		s.jobs = append(s.jobs, j)
	}
	s.route = e.find(s.key, s.jobs, like)
}

// book enters a side in the ledger, on trial.
func (e *exchanges) book(s *side, in []int32) {
	c := &e.scratch
	c.reset()
	for _, j := range s.out {
		c.include(&e.Jobs[j], -1)
	}
	for _, j := range in {
		c.include(&e.Jobs[j], 1)
	}
	c.cost = s.route.cost - e.trips[s.trip].cost
	e.apply(s.trip, c)
	e.work += 40
}

// commit books a side, and makes its trip so.
func (e *exchanges) commit(s *side, in []int32) {
	e.book(s, in)
	b := &e.batches[s.trip]
	b.jobs, b.key = append(b.jobs[:0], s.jobs...), s.key
	b.reset(s.route)
	for _, j := range b.jobs {
		e.tripOf[j] = s.trip
		e.without[j].reset(nil)
	}
	for _, j := range in {
		e.savings[j] = model.Never
	}
}

func (e *exchanges) plan() model.Plan {
	var plan model.Plan
	for trip, b := range e.batches {
		if len(b.jobs) == 0 {
			continue
		}
		t := model.Trip{Robot: e.trips[trip].robot, Jobs: slices.Clone(b.jobs), Cost: b.route.cost}
		t.Stops = make([]model.Stop, len(b.route.points)-2)
		for i := range t.Stops {
			t.Stops[i] = e.stops[b.route.points[i+1]]
		}
		plan = append(plan, t)
		e.work += 100 + 2*int64(len(t.Stops))
	}
	return plan
}
