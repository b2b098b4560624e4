package anneal

import "slices"

// rewire joins job a to one of its nearest by a 2-opt move, within a trip or between
// two. It reports whether it has; it does not if the energy would rise by slack or more.
func (s *strings) rewire(a int32, slack float64) bool {
	near := s.near[a]
	for range min(len(near), 4) {
		b := near[s.random.below(min(len(near), neighbours))]
		// The legs that go are those after a and b, those before them, or one of each.
		u, v, crossed := a, b, false
		switch s.random.below(3) {
		case 0:
			u, v = s.nodes[a].prev, s.nodes[b].prev
		case 1:
			v, crossed = s.nodes[b].prev, true
		}
		x, y := &s.nodes[u], &s.nodes[v]
		afterX, afterY := s.nodes[x.next].point, s.nodes[y.next].point
		var added int64
		switch {
		case crossed && x.trip != y.trip:
			added = s.cost(x.point, afterY) + s.cost(y.point, afterX)
		case crossed || x.next == v || y.next == u || s.oneWay:
			continue
		default:
			added = s.cost(x.point, y.point) + s.cost(afterX, afterY)
		}
		if float64(added-x.leg-y.leg) >= slack {
			continue
		}
		s.reconnect(u, v, crossed)
		if s.rise < slack {
			return true
		}
		return s.finish(false)
	}
	return false
}

// reconnect takes out the legs after u and v. If crossed, each then goes on as the
// other did. If not, u goes on to v, and backwards from there.
func (s *strings) reconnect(u, v int32, crossed bool) {
	first, second := s.nodes[u].trip, s.nodes[v].trip
	jobs := s.appendJobs(s.stretches[0][:0], first)
	// A depot is not in the list, and so its leg comes before place 0.
	cutU := slices.Index(jobs, u) + 1
	if first == second {
		cutV := slices.Index(jobs, v) + 1
		slices.Reverse(jobs[min(cutU, cutV):max(cutU, cutV)])
		s.stretches[0] = jobs
		s.rebuild(first, jobs)
		return
	}
	size := len(jobs)
	jobs = s.appendJobs(jobs, second)
	cutV := size + slices.Index(jobs[size:], v) + 1
	headU, tailU, headV, tailV := jobs[:cutU], jobs[cutU:size], jobs[size:cutV], jobs[cutV:]
	if !crossed {
		slices.Reverse(headV)
		slices.Reverse(tailU)
		headV, tailU, tailV = tailU, tailV, headV
	}
	joined := append(append(s.stretches[1][:0], headU...), tailV...)
	s.rebuild(first, joined)
	joined = append(append(joined[:0], headV...), tailU...)
	s.rebuild(second, joined)
	s.stretches = [2][]int32{jobs, joined}
}
