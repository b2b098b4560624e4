package anneal

import "slices"

// ruin removes strings of jobs that lie near seed.
func (s *strings) ruin(seed int32) {
	longest := min(longestString, max(s.jobs/len(s.trips), 2))
	left := 1 + int(s.random.share()*(4*meanRemoved/float64(1+longest)-1))
	s.ruinedTrips = s.ruinedTrips[:0]
	near := s.near[seed]
	for i, j := 0, seed; ; i++ {
		trip := s.nodes[j].trip
		// A long trip passes a place more than once, and may lose a string each time.
		if trip != removed && (!slices.Contains(s.ruinedTrips, trip) || i%8 == 0 && int(s.trips[trip].jobs) > 3*longestString) {
			s.removeString(j, 1+s.random.below(min(longest, int(s.trips[trip].jobs))))
			s.ruinedTrips = append(s.ruinedTrips, trip)
			left--
		}
		if left == 0 || i == len(near) {
			s.work += 3 * int64(i)
			return
		}
		j = near[i]
	}
}

// removeString removes that many jobs from around j in its trip. Half of the time
// it spares some in their midst.
func (s *strings) removeString(j int32, count int) {
	trip := s.nodes[j].trip
	size := int(s.trips[trip].jobs)
	spared, before := 0, count
	if count > 1 && count < size && s.random.below(2) == 0 {
		spared = 1 + s.random.below(min(size-count, longestString))
		before = 1 + s.random.below(count-1)
	}
	// The string may run through the depot, and so take both ends of a trip.
	for range s.random.below(count + spared) {
		j = s.nodes[j].prev
	}
	c := &s.scratch
	c.reset()
	for i := 0; i < count+spared; {
		n := &s.nodes[j]
		if int(j) >= s.jobs {
			j = n.next
			continue
		}
		if i < before || i >= before+spared {
			c.cost -= s.nodes[n.prev].leg + n.leg
			c.cost += s.link(n.prev, n.next)
			c.include(&s.Jobs[j], -1)
			n.trip = removed
			s.touched = append(s.touched, j)
			s.removed = append(s.removed, j)
		}
		j = n.next
		i++
	}
	s.apply(trip, c)
	s.work += 40 + 25*int64(count)
}

// sortRemoved puts the removed jobs in one of several orders, chosen by chance.
func (s *strings) sortRemoved() {
	list := s.removed
	s.random.shuffle(list)
	order := s.random.below(11)
	if order < 4 || order < 8 && len(s.Capacity) == 0 {
		return
	}
	capacity := s.random.below(len(s.Capacity))
	keys := s.keys[:0]
	for i, j := range list {
		var key int64
		switch {
		case order < 8:
			key = -s.Jobs[j].Load[capacity]
		case order < 10:
			key = -s.remoteness[j]
		default:
			key = s.remoteness[j]
		}
		// The list is short, so it is sorted by insertion.
		keys = append(keys, key)
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], list[i] = keys[i-1], list[i-1]
		}
		keys[i], list[i] = key, j
	}
	s.keys = keys
}
