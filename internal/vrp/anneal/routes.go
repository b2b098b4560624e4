package anneal

import "slices"

// A route is a good order of the stops of some jobs, from a start to its end.
type route struct {
	points []int32 // never changed
	cost   int64
	kicks  int // tried since it was last shortened
}

// A router finds routes, and remembers the best for each trip by its key. Annealing
// comes back to the same sets of jobs again and again.
type router struct {
	polisher
	random     *random
	known      map[uint64]*route
	remembered int // points in all

	wanted  []bool // by point; all false between calls
	scratch []int32
}

// mostRemembered is the number of points past which all routes are forgotten.
const mostRemembered = 4 << 20

func newRouter(t *stopTable, r *random, work *int64) *router {
	return &router{
		polisher: polisher{stopTable: t, work: work, queued: make([]bool, t.points)},
		random:   r, known: map[uint64]*route{}, wanted: make([]bool, t.points),
	}
}

// find returns the route for the jobs, whose key is given. If it is not known, it is
// made from a like route of the same robot.
func (r *router) find(key uint64, jobs []int32, like *route) *route {
	*r.work += 60
	if known := r.known[key]; known != nil {
		return known
	}
	for _, j := range jobs {
		for _, v := range r.jobPoints[j] {
			r.wanted[v] = true
		}
	}
	points := r.dropUnwanted(like.points)
	for _, j := range jobs {
		for _, v := range r.jobPoints[j] {
			if r.wanted[v] {
				r.wanted[v] = false
				points = r.insert(points, v)
			}
		}
		*r.work += 3 * int64(len(r.jobPoints[j]))
	}
	r.scratch = points
	found := &route{cost: r.polish(points), points: slices.Clone(points)}
	r.remembered += len(points) + 16
	if r.remembered > mostRemembered {
		clear(r.known)
		r.remembered = 0
	}
	r.known[key] = found
	*r.work += 300 + 4*int64(len(points))
	return found
}

// dropUnwanted returns the points that are wanted, between the start and the end,
// and marks them as wanted no more.
func (r *router) dropUnwanted(points []int32) []int32 {
	kept, skipped := append(r.scratch[:0], points[0]), int64(0)
	for i := 1; i < len(points); i++ {
		v, last := points[i], kept[len(kept)-1]
		if !r.wanted[v] && i < len(points)-1 {
			skipped += r.cost(points[i-1], v)
			continue
		}
		// Stops that lay on the way leave the route as it was.
		if last != points[i-1] && r.cost(last, v) < skipped+r.cost(points[i-1], v) {
			r.wake(last, v)
		}
		r.wanted[v], skipped = false, 0
		kept = append(kept, v)
	}
	return kept
}

// insert adds v where it costs least.
func (r *router) insert(points []int32, v int32) []int32 {
	row := r.row(v)
	least, at := int64(unconsidered), 0
	for i := 1; i < len(points) && least > 0; i++ {
		a, b := points[i-1], points[i]
		into := row[a]
		if !r.symmetric {
			into = r.cost(a, v)
		}
		if detour := into + row[b] - r.cost(a, b); detour < least {
			least, at = detour, i
		}
	}
	if least > 0 {
		r.wake(points[at-1], v, points[at])
	}
	*r.work += 15 + 4*int64(len(points))
	return slices.Insert(points, at, v)
}

// kick tries to shorten a route by exchanging two stretches and polishing the result.
// It returns the better, which it remembers.
func (r *router) kick(key uint64, old *route) *route {
	n := len(old.points)
	old.kicks++
	if n < 6 {
		return old
	}
	var cuts [4]int
	for i := range cuts {
		cuts[i] = 1 + r.random.below(n-1)
	}
	slices.Sort(cuts[:])
	// A double bridge, which no 3-opt move takes back.
	points := append(r.scratch[:0], old.points[:cuts[0]]...)
	points = append(points, old.points[cuts[2]:cuts[3]]...)
	points = append(points, old.points[cuts[1]:cuts[2]]...)
	points = append(points, old.points[cuts[0]:cuts[1]]...)
	points = append(points, old.points[cuts[3]:]...)
	for _, cut := range cuts {
		r.wake(old.points[cut-1], old.points[cut])
	}
	r.scratch = points
	cost := r.polish(points)
	if cost >= old.cost {
		return old
	}
	better := &route{points: slices.Clone(points), cost: cost}
	r.known[key] = better
	return better
}
