package anneal

import (
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A port is one side of a waypoint: 2i where the route comes in to waypoint i,
// 2i+1 where it goes out. A route that may end anywhere has one more waypoint,
// the gap after it, that is free to get to.
type port int32

func in(i int) port  { return port(2 * i) }
func out(i int) port { return port(2*i + 1) }

func (p port) waypoint() int { return int(p >> 1) }

// behind returns the neighbour on the waypoint's other side.
func (p port) behind() int { return int(p>>1) + 1 - 2*int(p&1) }

// A cut removes all between two waypoints.
type cut struct{ from, to int }

// A link joins two ports by way of new waypoints.
type link struct {
	from, to port
	vias     int
	via      [3]grid.Point
}

// A move makes up to three cuts, in route order, and as many links.
type move struct {
	parts int
	cuts  [3]cut
	links [3]link
	slack float64 // what the cells that it misses may cost
}

// maxCut is the most legs that one cut removes.
const maxCut = 5

// replace makes m put via in place of the waypoints between from and to.
func (m *move) replace(from, to int, via ...grid.Point) {
	m.parts, m.cuts[0] = 1, cut{from, to}
	l := &m.links[0]
	l.from, l.to, l.vias = out(from), in(to), copy(l.via[:], via)
}

// shifts reports whether m keeps the number of waypoints and their order.
func (m *move) shifts() bool {
	return m.parts == 1 && m.links[0].vias == m.cuts[0].to-m.cuts[0].from-1
}

// fits reports whether the cuts lie on one trip with a leg between each two, so
// that no turn belongs to two links.
func (a *Annealer) fits(m *move) bool {
	next := m.cuts[0].from
	if !a.isWaypoint(next) {
		return false
	}
	end := a.trips[a.tripOf[next]].end
	for _, c := range m.cuts[:m.parts] {
		if c.from < next {
			return false
		}
		next = c.to + 1
	}
	return next <= end || next == end+1 && !a.task.HasEnd
}

// points lists the waypoints of l, ends included.
func (a *Annealer) points(l *link, buf *[5]grid.Point) []grid.Point {
	buf[0] = a.route[l.from.waypoint()]
	n := 1 + copy(buf[1:], l.via[:l.vias])
	if to := l.to.waypoint(); a.isWaypoint(to) {
		buf[n] = a.route[to]
		n++
	}
	return buf[:n]
}

// saving returns the time that m saves, or false if it has a leg of no length or
// is sure to save less than least.
func (a *Annealer) saving(m *move, least float64) (float64, bool) {
	last, saved := len(a.route)-1, 0.0
	for _, c := range m.cuts[:m.parts] {
		to := min(c.to, last)
		saved += a.before[to] + a.turns[to] - a.before[c.from]
	}
	var buf [5]grid.Point
	for k := range m.parts {
		l := &m.links[k]
		p := a.points(l, &buf)
		for i := 1; i < len(p); i++ {
			if p[i-1] == p[i] {
				return 0, false
			}
			saved -= a.leg(p[i-1], p[i])
			if i+1 < len(p) {
				saved -= a.bend(p[i-1], p[i], p[i+1])
			}
		}
		if len(p) == 1 {
			continue
		}
		if i := l.from.behind(); a.isWaypoint(i) {
			saved -= a.bend(a.route[i], p[0], p[1])
		}
		if i := l.to.behind(); a.isWaypoint(i) && a.isWaypoint(l.to.waypoint()) {
			saved -= a.bend(p[len(p)-2], p[len(p)-1], a.route[i])
		}
		if saved < least {
			break
		}
	}
	return saved, saved >= least
}

// A change is a move as the legs that it removes and adds.
type change struct {
	gone, added []floor.Leg
	buf         [2][floor.MaxProbed]floor.Leg
}

func (a *Annealer) spell(c *change, m *move) {
	var buf [5]grid.Point
	c.gone, c.added = c.buf[0][:0], c.buf[1][:0]
	for k, cut := range m.cuts[:m.parts] {
		for i := cut.from; i < cut.to && a.isWaypoint(i+1); i++ {
			c.gone = append(c.gone, floor.Leg{A: a.route[i], B: a.route[i+1]})
		}
		p := a.points(&m.links[k], &buf)
		for i := 1; i < len(p); i++ {
			c.added = append(c.added, floor.Leg{A: p[i-1], B: p[i]})
		}
	}
}

// feasible makes the two quick tests of a move, first the one that it is likelier to fail.
func (a *Annealer) feasible(c *change, m *move, phase float64) bool {
	if m.parts > 1 {
		return a.clear(c) && !a.hopeless(c, m.slack, phase)
	}
	return !a.hopeless(c, m.slack, phase) && a.clear(c)
}

// hopeless reports whether a few probes show that c misses far more cells than slack pays for.
func (a *Annealer) hopeless(c *change, slack, phase float64) bool {
	afford := min(slack/a.price, float64(a.ceiling-a.tally.Missed))
	limit := probeError*max(afford, 0) + a.task.Width/2
	lost := a.tally.GuessLoss(c.gone, c.added, phase, 4*limit)
	return lost > limit && lost-limit > probeError*a.tally.GuessGain(c.added, phase)
}

// clear reports whether the robot can drive every new leg.
func (a *Annealer) clear(c *change) bool {
	for _, leg := range c.added {
		if !a.task.Clear(leg.A, leg.B) {
			return false
		}
	}
	return true
}

// count puts c to the trial t, and uses c up. An old leg and a new one that are
// much alike are swapped, so that only their difference is visited.
func (a *Annealer) count(t *floor.Trial, c *change, exact bool) {
	gone := c.gone
	for _, leg := range c.added {
		if twin := a.likest(gone, leg); twin < 0 {
			t.Add(leg, 1, exact)
		} else {
			t.Swap(gone[twin], leg, exact)
			gone[twin] = gone[len(gone)-1]
			gone = gone[:len(gone)-1]
		}
	}
	for _, leg := range gone {
		t.Add(leg, -1, exact)
	}
}

// likest returns the leg whose ends are nearest to those of l, or -1 if none is near.
func (a *Annealer) likest(legs []floor.Leg, l floor.Leg) int {
	best, least := -1, sight.Distance(l.A, l.B)/2+a.task.Width
	for i, o := range legs {
		if d := sight.Distance(o.A, l.A) + sight.Distance(o.B, l.B); d < least {
			best, least = i, d
		}
	}
	return best
}
