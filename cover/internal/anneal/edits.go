package anneal

import (
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// edits holds the moves of one round, so that the waypoints keep their numbers
// until it ends and the route is rewritten just once.
type edits struct {
	cut       []bool  // for the leg that comes in to each waypoint
	linkAt    []int32 // for each port, 1 + its place in links
	links     []link
	reordered []cut // the stretches whose order has changed
	spare     []grid.Point
}

func (e *edits) reset(waypoints int) {
	e.cut = append(e.cut[:0], make([]bool, waypoints+2)...)
	e.linkAt = append(e.linkAt[:0], make([]int32, 2*waypoints+2)...)
	e.links, e.reordered = e.links[:0], e.reordered[:0]
}

// allow reports whether m means the same as it did before the moves so far.
func (e *edits) allow(m *move) bool {
	for _, c := range m.cuts[:m.parts] {
		// The legs on either side set the turns at the ends of the cut.
		if slices.Contains(e.cut[c.from:c.to+2], true) {
			return false
		}
	}
	// Two changes of order that overlap could part a loop from the route.
	return m.parts == 1 || !slices.ContainsFunc(e.reordered, func(c cut) bool {
		return c.from < m.cuts[m.parts-1].to && m.cuts[0].from < c.to
	})
}

func (e *edits) add(m *move) {
	for k, c := range m.cuts[:m.parts] {
		for i := c.from + 1; i <= c.to; i++ {
			e.cut[i] = true
		}
		l := m.links[k]
		e.links = append(e.links, l)
		e.linkAt[l.from], e.linkAt[l.to] = int32(len(e.links)), int32(len(e.links))
	}
	if m.parts > 1 {
		e.reordered = append(e.reordered, cut{m.cuts[0].from, m.cuts[m.parts-1].to})
	}
}

// apply follows the links from the start and returns the new route. It keeps the
// old one's memory for the next round.
func (e *edits) apply(route []grid.Point) []grid.Point {
	next := e.spare[:0]
	for at := in(0); at.waypoint() < len(route); {
		next = append(next, route[at.waypoint()])
		leave := at ^ 1
		if e.linkAt[leave] == 0 {
			at = port(2*at.behind()) + at&1
			continue
		}
		l := &e.links[e.linkAt[leave]-1]
		next, at = append(next, l.via[:l.vias]...), l.to
		if leave == l.to {
			slices.Reverse(next[len(next)-l.vias:])
			at = l.from
		}
	}
	e.spare = route
	return next
}
