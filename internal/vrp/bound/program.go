package bound

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/lp"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// mostNodes is the size past which the program would gain nothing in seconds.
const mostNodes = 1200

// A program is the linear relaxation with a variable for each leg. Each stop is come to
// and left once, and each set of stops is entered and left by as many trips as its load
// needs: the rounded capacity cuts. Legs and cuts are added as they turn out to matter.
//
// All robots' starts are one node, as cheap as the best, and so are their ends. A stop that
// several groups share counts for one of them, since a trip is no dearer for skipping it.
type program struct {
	lp.LP
	n        int // nodes that are stops; the start is node n, and the end n+1
	costs    []int64
	directed bool
	loads    []int64 // by node, then by capacity
	capacity []int64
	ceiling  int64   // the total of a legal plan
	unit     float64 // the cost that the simplex method sees as 1

	leastTrips, mostTrips int64
	// stopless counts the groups whose stops all count for others. A trip of only those is
	// no trip of the program's.
	stopless int64

	legs     []leg
	listed   []bool // by pair of nodes: it is among legs
	idle     []int8 // by leg: for how many rounds it has been far too dear
	cuts     []*cut // their rows follow the fixed ones
	fixed    int    // rows
	finished bool
	rounds   int
	stalled  int // rounds in which no cut was found
	work     int64
}

type leg struct{ from, to int32 }

// A cut says that legs cross the border of a set at least twice for each of its trips.
type cut struct {
	nodes  []int32
	inside []bool // by node
	trips  int64
	slack  int // rounds for which it has not been tight
}

func (c *cut) crossedBy(l leg) bool { return c.inside[l.from] != c.inside[l.to] }

// newProgram numbers the stops as plan visits them, so that sets tend to be runs of numbers.
func newProgram(p *model.Problem, d depots, plan model.Plan) *program {
	g := &program{directed: !p.Costs.Symmetric() || p.Ranked(), capacity: p.Capacity, ceiling: p.Score(plan).Total + 1}
	stops, ends := g.addNodes(p, d, plan)
	g.n = len(stops)
	size := g.n + 2
	g.costs, g.listed = slices.Repeat([]int64{model.Never}, size*size), make([]bool, size*size)
	for a, from := range stops {
		for b, to := range stops {
			if a < b || a > b && g.directed {
				g.costs[a*size+b] = p.Leg(from, to)
			}
		}
		g.costs[g.n*size+a], g.costs[a*size+g.n+1] = d[from.Place].first, d[from.Place].last
	}
	g.unit = float64(g.ceiling) / float64(g.n)
	g.Noise = 1e-4
	g.leastTrips, g.mostTrips = 1, int64(g.n)
	if !p.Repeat {
		g.mostTrips = int64(min(len(p.Robots), g.n))
	}
	g.addFixedRows()
	g.addLegs(g.firstLegs(ends))
	g.addCuts(g.rings())
	return g
}

// addNodes sets the loads. It returns the nodes' stops, and where among them each trip ends.
func (g *program) addNodes(p *model.Problem, d depots, plan model.Plan) (stops []model.Stop, ends []int32) {
	grouped, nodes := p.Grouped(), map[model.Stop]int{}
	for _, t := range plan {
		before := len(stops)
		for i, s := range t.Stops {
			_, seen := nodes[s]
			switch {
			case !grouped:
				stops, g.loads = append(stops, s), append(g.loads, p.Jobs[t.Jobs[i]].Load...)
			case !seen:
				nodes[s] = len(stops)
				stops, g.loads = append(stops, s), append(g.loads, make([]int64, len(p.Capacity))...)
			}
		}
		if len(stops) > before {
			ends = append(ends, int32(len(stops)))
		}
	}
	// A group's load lies at the farthest of its stops that has no other's.
	loaded := map[model.Stop]bool{}
	for j := 0; grouped && j < len(p.Jobs); j++ {
		own := slices.DeleteFunc(slices.Clone(p.Jobs[j].Stops), func(s model.Stop) bool { return loaded[s] })
		if len(own) == 0 {
			g.stopless++
			continue
		}
		s := d.farthest(own)
		loaded[s] = true
		copy(g.load(int32(nodes[s])), p.Jobs[j].Load)
	}
	return stops, ends
}

func (g *program) load(node int32) []int64 {
	return g.loads[int(node)*len(g.capacity):][:len(g.capacity)]
}

func (g *program) start() int32 { return int32(g.n) }
func (g *program) end() int32   { return int32(g.n + 1) }

func (g *program) pair(l leg) int { return int(l.from)*(g.n+2) + int(l.to) }

// The fixed rows are the number of trips; then one for leaving each node; then one for
// coming to each. Without directions the last two kinds are one, and a last row says that as
// many trips end as begin.
const tripsRow = 0

func (g *program) leavingRow(node int32) int32 { return 1 + node }

func (g *program) comingRow(node int32) int32 {
	if g.directed {
		return 1 + int32(g.n) + node
	}
	return 1 + node
}

// limits returns the bounds of a row.
func (g *program) limits(row int) (lo, hi int64) {
	switch {
	case row >= g.fixed:
		c := g.cuts[row-g.fixed]
		return 2 * c.trips, 2 * int64(g.n+1)
	case row == tripsRow:
		return g.leastTrips, g.mostTrips
	case g.directed:
		return 1, 1
	case row <= g.n:
		return 2, 2
	}
	return 0, 0
}

func (g *program) addFixedRows() {
	g.fixed = g.n + 2
	if g.directed {
		g.fixed = 2*g.n + 1
	}
	rows := make([]lp.Row, g.fixed)
	for i := range rows {
		lo, hi := g.limits(i)
		rows[i] = lp.Row{Lo: float64(lo), Hi: float64(hi)}
	}
	g.AddRows(rows)
}

// fixedEntries returns those of a leg's column in the fixed rows.
func (g *program) fixedEntries(l leg) []lp.Entry {
	balance := int32(g.fixed - 1)
	var entries []lp.Entry
	if l.from == g.start() {
		entries = append(entries, lp.Entry{Index: tripsRow, Value: 1})
	} else {
		entries = append(entries, lp.Entry{Index: g.leavingRow(l.from), Value: 1})
	}
	if l.to != g.end() {
		entries = append(entries, lp.Entry{Index: g.comingRow(l.to), Value: 1})
	}
	switch {
	case g.directed:
	case l.from == g.start():
		entries = append(entries, lp.Entry{Index: balance, Value: 1})
	case l.to == g.end():
		entries = append(entries, lp.Entry{Index: balance, Value: -1})
	}
	return entries
}

// firstLegs returns those of the plan, and a few of the cheapest at each node.
func (g *program) firstLegs(ends []int32) []leg {
	var legs []leg
	first := int32(0)
	for _, end := range ends {
		legs = append(legs, leg{g.start(), first}, leg{end - 1, g.end()})
		for v := first + 1; v < end; v++ {
			legs = append(legs, leg{v - 1, v})
		}
		first = end
	}
	costs := make([]int64, g.n)
	for v := range int32(g.n) {
		for _, to := range [2]bool{true, false} {
			between := func(w int32) leg {
				if to && g.directed || !g.directed && w < v {
					return leg{w, v}
				}
				return leg{v, w}
			}
			for w := range int32(g.n) {
				costs[w] = g.costs[g.pair(between(w))]
			}
			for _, w := range model.Least(costs, v, 5) {
				legs = append(legs, between(w))
			}
		}
	}
	g.work += 10 * int64(len(g.costs))
	return legs
}

// addLegs adds those that are new and can be made.
func (g *program) addLegs(legs []leg) {
	var columns []lp.Column
	for _, l := range legs {
		cost := g.costs[g.pair(l)]
		if g.listed[g.pair(l)] || cost >= model.Never {
			continue
		}
		entries := g.fixedEntries(l)
		for i, c := range g.cuts {
			if c.crossedBy(l) {
				entries = append(entries, lp.Entry{Index: int32(g.fixed + i), Value: 1})
			}
		}
		g.listed[g.pair(l)] = true
		g.legs, g.idle = append(g.legs, l), append(g.idle, 0)
		columns = append(columns, lp.Column{Cost: float64(cost) / g.unit, Hi: 1, Entries: entries})
	}
	g.work += 3 * int64(len(columns)*len(g.cuts))
	g.AddColumns(columns)
}

// newCut returns the cut round a set. It works out the trips anew, so that whatever
// found the set cannot make the cut false.
func (g *program) newCut(nodes []int32) *cut {
	c := &cut{nodes: slices.Clone(nodes), inside: make([]bool, g.n+2)}
	loads := make([]int64, len(g.capacity))
	for _, v := range nodes {
		c.inside[v] = true
		for d, load := range g.load(v) {
			loads[d] += load
		}
	}
	c.trips = tripsFor(loads, g.capacity)
	return c
}

func (g *program) addCuts(cuts []*cut) {
	rows := make([]lp.Row, len(cuts))
	for i, c := range cuts {
		g.cuts = append(g.cuts, c)
		lo, hi := g.limits(g.fixed + len(g.cuts) - 1)
		rows[i] = lp.Row{Lo: float64(lo), Hi: float64(hi)}
		for j, l := range g.legs {
			if c.crossedBy(l) {
				rows[i].Entries = append(rows[i].Entries, lp.Entry{Index: int32(j), Value: 1})
			}
		}
	}
	g.work += 3 * int64(len(cuts)*len(g.legs))
	g.AddRows(rows)
}

// needTrips tells the program that a plan has at least that many trips.
func (g *program) needTrips(trips int64) {
	trips = min(trips-g.stopless, g.mostTrips)
	if trips > g.leastTrips {
		g.leastTrips, g.finished, g.stalled = trips, false, 0
		g.SetRow(tripsRow, float64(g.leastTrips), float64(g.mostTrips))
	}
}

// spent returns the work so far.
func (g *program) spent() int64 { return g.work + 2*g.Work }

// round takes some steps of the simplex method, adds what the program then lacks, and
// returns a bound on the total cost.
func (g *program) round() int64 {
	g.rounds++
	status := g.Solve(300, 2*float64(g.ceiling)/g.unit)
	if status == lp.Unfinished {
		return 0
	}
	bound, missing := g.price(g.Duals())
	var cuts []*cut
	if status == lp.Optimal {
		cuts = g.separate(g.Values())
		g.prune()
	}
	g.stalled++
	if len(cuts)+len(missing) > 0 {
		g.stalled = 0
	}
	// Separation is by trial, so it gets a few tries.
	g.finished = status == lp.Stuck || g.stalled > 3
	g.addLegs(missing)
	g.addCuts(cuts)
	return bound
}

// prune drops the cuts and legs that have been of no use for some rounds.
func (g *program) prune() {
	const patience = 3
	rows, columns := make([]bool, g.Rows()), make([]bool, len(g.legs))
	var cuts []*cut
	for i, c := range g.cuts {
		c.slack++
		if !g.Loose(g.fixed + i) {
			c.slack = 0
		}
		rows[g.fixed+i] = c.slack >= patience
		if c.slack < patience {
			cuts = append(cuts, c)
		}
	}
	kept := 0
	for j, l := range g.legs {
		idle := g.idle[j] + 1
		if !g.Unused(j) || g.Reduced(j) < 0.3 {
			idle = 0
		}
		columns[j] = idle >= patience
		g.listed[g.pair(l)] = !columns[j]
		if !columns[j] {
			g.legs[kept], g.idle[kept] = l, idle
			kept++
		}
	}
	g.cuts, g.legs, g.idle = cuts, g.legs[:kept], g.idle[:kept]
	g.DeleteRows(rows)
	g.DeleteColumns(columns)
}
