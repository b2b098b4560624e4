package bound

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// rings returns the cuts of the radial bound: round the stops beyond each distance at
// which one more trip is needed. They save the program many rounds.
func (g *program) rings() []*cut {
	alone := func(v int32) int64 { return g.costs[g.pair(leg{g.start(), v})] + g.costs[g.pair(leg{v, g.end()})] }
	nodes := make([]int32, g.n)
	for v := range nodes {
		nodes[v] = int32(v)
	}
	slices.SortStableFunc(nodes, func(a, b int32) int { return cmp.Compare(alone(b), alone(a)) })
	cuts := []*cut{g.newCut(nodes)}
	loads, trips := make([]int64, len(g.capacity)), int64(1)
	step := 1 + cuts[0].trips/64
	for i, v := range nodes {
		for d, load := range g.load(v) {
			loads[d] += load
		}
		if needed := tripsFor(loads, g.capacity); needed >= trips+step {
			cuts, trips = append(cuts, g.newCut(nodes[:i+1])), needed
		}
	}
	return cuts
}

// A flow is the share of a leg that a solution uses, as one of its ends sees it.
type flow struct {
	to    int32
	share float64
}

// A grower looks for broken cuts by growing a set, each time by the node most tied to it.
type grower struct {
	*program
	flows  [][]flow  // by node
	weight []float64 // by node: its share of a trip, by the tightest capacity
	keys   []uint64  // by node; their sum tells sets apart

	set      []int32
	inside   []bool
	ties     []float64 // by node: its flow to the set
	frontier []int32
	loads    []int64
	crossing float64
	key      uint64
}

// A find is a broken cut: the first nodes of a set as it grew.
type find struct {
	nodes     []int32
	key       uint64
	shortfall float64
}

// separate returns cuts that a solution breaks.
func (g *program) separate(values []float64) []*cut {
	const mostPull = 1.5
	random := rand.New(rand.NewPCG(uint64(g.rounds), 1))
	w := g.newGrower(values)
	var finds []find
	seeds := random.Perm(g.n)
	for _, seed := range seeds[:min(g.n, 60+g.n/8)] {
		w.clear()
		w.add(int32(seed))
		finds = append(finds, w.grow(mostPull*random.Float64(), g.n)...)
	}
	// The sets of tight cuts are good beginnings too.
	for _, i := range random.Perm(len(g.cuts))[:min(len(g.cuts), 60)] {
		w.clear()
		for _, v := range g.cuts[i].nodes {
			w.add(v)
		}
		finds = append(finds, w.grow(mostPull*random.Float64(), 30)...)
	}
	return g.choose(finds)
}

// choose returns the cuts of the most broken finds, leaving out those much like a better one.
func (g *program) choose(finds []find) []*cut {
	slices.SortStableFunc(finds, func(a, b find) int { return cmp.Compare(b.shortfall, a.shortfall) })
	var cuts []*cut
	seen := map[uint64]bool{}
	for _, f := range finds {
		if len(cuts) == 30+g.n/10 {
			break
		}
		if seen[f.key] {
			continue
		}
		seen[f.key] = true
		alike := func(c *cut) bool {
			sizes := len(c.nodes) + len(f.nodes)
			if 10*max(len(c.nodes)-len(f.nodes), len(f.nodes)-len(c.nodes)) > sizes {
				return false
			}
			shared := 0
			for _, v := range f.nodes {
				if c.inside[v] {
					shared++
				}
			}
			g.work += int64(len(f.nodes))
			return sizes-2*shared <= min(sizes/10, 10)
		}
		if !slices.ContainsFunc(cuts, alike) {
			cuts = append(cuts, g.newCut(f.nodes))
		}
	}
	return cuts
}

func (g *program) newGrower(values []float64) *grower {
	w := &grower{
		program: g, flows: make([][]flow, g.n), weight: make([]float64, g.n), keys: make([]uint64, g.n),
		inside: make([]bool, g.n), ties: make([]float64, g.n), loads: make([]int64, len(g.capacity)),
	}
	for j, l := range g.legs {
		if values[j] > 1e-6 && l.from != g.start() && l.to != g.end() {
			w.flows[l.from] = append(w.flows[l.from], flow{l.to, values[j]})
			w.flows[l.to] = append(w.flows[l.to], flow{l.from, values[j]})
		}
	}
	random := rand.NewPCG(1, 1)
	for v := range int32(g.n) {
		w.keys[v] = random.Uint64()
		for d, load := range g.load(v) {
			w.weight[v] = max(w.weight[v], float64(load)/float64(max(g.capacity[d], 1)))
		}
	}
	return w
}

func (w *grower) clear() {
	clear(w.inside)
	clear(w.ties)
	clear(w.loads)
	w.set, w.frontier, w.crossing, w.key = nil, w.frontier[:0], 0, 0
}

func (w *grower) add(v int32) {
	w.set = append(w.set, v)
	w.inside[v] = true
	w.crossing += 2 - 2*w.ties[v]
	w.key += w.keys[v]
	for d, load := range w.load(v) {
		w.loads[d] += load
	}
	for _, f := range w.flows[v] {
		if w.ties[f.to] == 0 && !w.inside[f.to] {
			w.frontier = append(w.frontier, f.to)
		}
		w.ties[f.to] += f.share
	}
	w.work += 30
}

// grow adds up to that many nodes, preferring heavy ones by pull. For each number of trips
// on the way, it returns the set that is most short of crossings, if any is.
func (w *grower) grow(pull float64, nodes int) (finds []find) {
	const leastShortfall = 0.02
	trips := int64(0)
	for range nodes {
		w.frontier = slices.DeleteFunc(w.frontier, func(v int32) bool { return w.inside[v] })
		if len(w.frontier) == 0 {
			break
		}
		next, most := int32(0), 0.0
		for _, v := range w.frontier {
			if score := w.ties[v] + pull*w.weight[v]; score > most {
				next, most = v, score
			}
		}
		w.work += 3 * int64(len(w.frontier))
		w.add(next)
		needed := tripsFor(w.loads, w.capacity)
		f := find{w.set, w.key, 2*float64(needed) - w.crossing}
		switch {
		case f.shortfall < leastShortfall:
		case needed > trips:
			finds, trips = append(finds, f), needed
		case f.shortfall > finds[len(finds)-1].shortfall+1e-6:
			finds[len(finds)-1] = f
		}
	}
	return finds
}
