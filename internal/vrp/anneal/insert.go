package anneal

import (
	"math"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A place is where a job could join a trip.
type place struct {
	detour int64
	after  int32
}

const unconsidered = math.MaxInt64

// A choice is the best place so far, over all trips.
type choice struct {
	place
	rise float64
}

// insert puts a removed job where it raises the energy least. It looks beside the
// nearest jobs, then at up to about scan more places in trips that could take it.
func (s *strings) insert(j int32, scan int) {
	job := &s.Jobs[j]
	best := s.besideNeighbours(j)
	if best.detour >= model.Never/2 && s.barred == removed {
		scan = s.jobs
	}
	trip := int32(s.random.below(len(s.trips)))
	for left := len(s.trips); left > 0 && scan > 0 && best.rise > 0; left-- {
		trip++
		if int(trip) == len(s.trips) {
			trip = 0
		}
		t := &s.trips[trip]
		if t.jobs == 0 || trip == s.barred {
			continue
		}
		rise := s.loadRise(trip, job.Load)
		if rise >= best.rise {
			continue
		}
		p, seen := s.alongTrip(j, trip, scan)
		scan -= seen
		rise += s.costRise(t, p.detour, job.Dwell)
		if rise < best.rise {
			best = choice{p, rise}
		}
	}
	s.work += 60 + 2*int64(len(s.trips))
	if alone := s.costWeight * float64(s.remoteness[j]); alone < best.rise {
		best = s.inNewTrip(j, best)
	}
	if best.detour == unconsidered {
		best.place, _ = s.alongTrip(j, s.barred, s.jobs)
	}
	trip = s.nodes[best.after].trip
	s.link(j, s.nodes[best.after].next)
	s.link(best.after, j)
	s.nodes[j].trip = trip
	s.apply(trip, &change{cost: best.detour, dwell: job.Dwell, jobs: 1, load: job.Load})
}

// besideNeighbours returns the best place just before or after one of j's nearest.
func (s *strings) besideNeighbours(j int32) choice {
	from, into := s.rows(j)
	nodes, considered := s.nodes, s.considered[:0]
	// Overlooking a place now and then varies what the same removal leads to.
	overlooked := s.random.below(8 * neighbours)
	seen := 0
	for _, v := range s.near[j] {
		n := &nodes[v]
		if n.trip == removed || n.trip == s.barred {
			continue
		}
		seen++
		if seen == overlooked {
			continue
		}
		prev := &nodes[n.prev]
		found := place{into[v] + from[nodes[n.next].point] - n.leg, v}
		if before := into[prev.point] + from[v] - prev.leg; before < found.detour {
			found = place{before, n.prev}
		}
		p := &s.places[n.trip]
		if p.detour == unconsidered {
			considered = append(considered, n.trip)
		}
		if found.detour < p.detour {
			*p = found
		}
		if seen >= neighbours {
			break
		}
	}
	job, best := &s.Jobs[j], choice{place{detour: unconsidered}, math.Inf(1)}
	for _, trip := range considered {
		p := s.places[trip]
		s.places[trip].detour = unconsidered
		if rise := s.loadRise(trip, job.Load) + s.costRise(&s.trips[trip], p.detour, job.Dwell); rise < best.rise {
			best = choice{p, rise}
		}
	}
	s.considered = considered
	s.work += 8*int64(seen) + 10*int64(len(considered))
	return best
}

// alongTrip returns the best place in a trip, and how many it has seen. Of a trip
// that has more than most, it sees only the legs to and from the depot, which are
// the likeliest to pass j from afar.
func (s *strings) alongTrip(j, trip int32, most int) (best place, seen int) {
	from, into := s.rows(j)
	nodes, v := s.nodes, s.depot(trip)
	seen = int(s.trips[trip].jobs) + 1
	if seen > most+scanned {
		v, seen = nodes[v].prev, 2
	}
	best.detour = unconsidered
	n := &nodes[v]
	for range seen {
		next := &nodes[n.next]
		if detour := into[n.point] + from[next.point] - n.leg; detour < best.detour {
			best = place{detour, v}
		}
		v, n = n.next, next
	}
	s.work += 10 + 3*int64(seen)
	return best, seen
}

// inNewTrip returns the best trip for j alone, if that is better than best.
func (s *strings) inNewTrip(j int32, best choice) choice {
	from, into := s.rows(j)
	robot := int32(-1)
	for r, depot := range s.depots {
		if !s.Repeat && s.trips[r].jobs > 0 {
			continue
		}
		cost := into[depot] + from[depot]
		if rise := s.costRise(&tally{robot: int32(r)}, cost, s.Jobs[j].Dwell); rise < best.rise {
			robot, best.detour, best.rise = int32(r), cost, rise
		}
	}
	s.work += 3 * int64(len(s.depots))
	if robot >= 0 {
		best.after = s.depot(s.spare(robot))
		s.addDepots()
	}
	return best
}
