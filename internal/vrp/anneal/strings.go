package anneal

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// strings are the moves for jobs of one stop: remove strings of stops from
// neighbouring trips, and put each stop back where it costs least (Christiaens and
// Vanden Berghe, 2020). Now and then two trips first exchange their tails, or one
// reverses a stretch, since no short string can do that.
//
// Trips are rings of nodes, so that a step takes the same time however long they are.
type strings struct {
	*jobTable
	*ledger
	random *random

	// Node j is job j. After the jobs comes a node for each trip's depot.
	nodes     []node
	keptNodes []node  // as they were before the trial
	touched   []int32 // where the two may differ

	barred      int32 // a trip that insert may not use
	removed     []int32
	places      []place // by trip; scratch for insert
	considered  []int32 // the trips whose places are in use
	stretches   [2][]int32
	scratch     change
	ruinedTrips []int32
	keys        []int64
}

type node struct {
	leg        int64 // the cost of going on to next
	prev, next int32
	point      int32 // in the table
	trip       int32 // or removed
}

const removed = -1

const (
	meanRemoved   = 10 // jobs in a step
	longestString = 10
	neighbours    = 12 // beside which a job is tried
	scanned       = 90 // further places that are tried, in trips with room
	// rewireSlack is how many temperatures a 2-opt move may lose, for a string to win back.
	rewireSlack = 25
)

func newStrings(t *jobTable, l *ledger, r *random) *strings {
	s := &strings{jobTable: t, ledger: l, random: r, barred: removed, scratch: l.newChange()}
	for j := range int32(t.jobs) {
		s.nodes = append(s.nodes, node{point: j, trip: removed})
	}
	s.keptNodes = slices.Clone(s.nodes)
	s.addDepots()
	return s
}

func (s *strings) depot(trip int32) int32 { return int32(s.jobs) + trip }

// addDepots gives a node to each trip of the ledger that lacks one.
func (s *strings) addDepots() {
	for trip := int32(len(s.places)); int(trip) < len(s.trips); trip++ {
		v := s.depot(trip)
		empty := node{prev: v, next: v, point: s.depots[s.trips[trip].robot], trip: trip}
		s.nodes, s.keptNodes = append(s.nodes, empty), append(s.keptNodes, empty)
		s.places = append(s.places, place{detour: unconsidered})
	}
}

func (s *strings) load(plan model.Plan) {
	for _, t := range plan {
		trip := s.spare(t.Robot)
		s.addDepots()
		s.rebuild(trip, t.Jobs)
	}
	for j := range int32(s.jobs) {
		if s.nodes[j].trip == removed {
			s.removed = append(s.removed, j)
		}
	}
	s.sortRemoved()
	for _, j := range s.removed {
		s.insert(j, s.jobs)
	}
	s.finish(true)
}

func (s *strings) step(temperature float64) bool {
	allowance := s.random.allowance(temperature)
	seed := int32(s.random.below(s.jobs))
	s.work += 100
	if s.random.below(3) == 0 {
		slack := allowance + rewireSlack*temperature
		if !s.rewire(seed, slack) {
			return false
		}
		if s.rise < allowance {
			return s.finish(true)
		}
	}
	home := s.nodes[seed].trip
	s.ruin(seed)
	s.sortRemoved()
	// The first stop in an aisle pays for the whole of it, and so would seldom choose to
	// leave a trip that goes there anyway. Now and then it must, and the rest may follow.
	if at := slices.Index(s.removed, seed); at >= 0 && len(s.trips) > 1 && s.random.below(5) == 0 {
		s.removed = slices.Delete(s.removed, at, at+1)
		s.barred = home
		s.insert(seed, scanned)
		s.barred = removed
	}
	for _, j := range s.removed {
		// No insertion lowers the energy, so the rest need not be tried.
		if s.rise >= allowance {
			break
		}
		s.insert(j, scanned)
	}
	return s.finish(s.rise < allowance)
}

// finish ends a trial, and returns keep.
func (s *strings) finish(keep bool) bool {
	to, from := s.nodes, s.keptNodes
	if keep {
		to, from = from, to
		s.keep()
	} else {
		s.undo()
	}
	for _, v := range s.touched {
		to[v] = from[v]
	}
	s.touched, s.removed = s.touched[:0], s.removed[:0]
	return keep
}

// link makes b follow a, and returns the cost of that leg.
func (s *strings) link(a, b int32) int64 {
	from, to := &s.nodes[a], &s.nodes[b]
	from.next, to.prev = b, a
	from.leg = s.cost(from.point, to.point)
	s.touched = append(s.touched, a, b)
	return from.leg
}

// rebuild makes a trip serve these jobs, in place of those that it had.
func (s *strings) rebuild(trip int32, jobs []int32) {
	c, t := &s.scratch, &s.trips[trip]
	c.cost, c.dwell, c.jobs = -t.cost, -t.dwell, -t.jobs
	for d, load := range s.books.load(trip, len(c.load)) {
		c.load[d] = -load
	}
	last := s.depot(trip)
	for _, j := range jobs {
		c.cost += s.link(last, j)
		c.include(&s.Jobs[j], 1)
		s.nodes[j].trip = trip
		last = j
	}
	c.cost += s.link(last, s.depot(trip))
	s.apply(trip, c)
	s.work += 12 * int64(len(jobs))
}

// appendJobs appends the jobs of a trip to list, in order.
func (s *strings) appendJobs(list []int32, trip int32) []int32 {
	for v := s.nodes[s.depot(trip)].next; int(v) < s.jobs; v = s.nodes[v].next {
		list = append(list, v)
	}
	return list
}

func (s *strings) plan() model.Plan {
	var plan model.Plan
	jobs, stops := make([]int32, 0, s.jobs), make([]model.Stop, 0, s.jobs)
	for trip, t := range s.trips {
		if t.jobs == 0 {
			continue
		}
		first := len(jobs)
		jobs = s.appendJobs(jobs, int32(trip))
		for _, j := range jobs[first:] {
			stops = append(stops, s.Jobs[j].Stops[0])
		}
		plan = append(plan, model.Trip{Robot: t.robot, Jobs: slices.Clip(jobs[first:]), Stops: slices.Clip(stops[first:]), Cost: t.cost})
	}
	s.work += 10 * int64(s.jobs)
	return plan
}
