// Package eax breeds tours by Nagata's edge assembly crossover.
//
// The edges in which two tours differ fall into loops that take one edge from each
// in turn. Exchanging the edges of one loop leaves the first tour in subtours, which
// are joined again where that costs least. A loop may run right across the map, so
// this changes the order of whole clusters, which no local search does.
package eax

import (
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// A Population is a set of tours that improve each other.
type Population struct {
	route   *graph.Route
	gauge   graph.Gauge
	edges   []graph.Edge
	near    graph.Lists
	random  *rand.Rand
	members []*member
	census  census
	work    int64

	turn  int // the next member to breed, in this generation
	loops loops
	child child
}

// A joint is the two edges at a node.
type joint struct {
	to     [2]int32
	length [2]int64
}

func (j *joint) has(v int32) bool { return j.to[0] == v || j.to[1] == v }

// side returns which of the edges leads to v.
func (j *joint) side(v int32) int {
	if j.to[0] == v {
		return 0
	}
	return 1
}

type member struct {
	graph.Tour
	joints []joint
	place  []int32 // of each node in Order
}

// New returns an empty population. Subtours are joined by way of edges; a child
// whose subtours they do not connect is given up.
func New(route *graph.Route, gauge graph.Gauge, edges []graph.Edge, seed uint64) *Population {
	n := route.Nodes()
	return &Population{
		route: route, gauge: gauge, edges: edges, near: graph.ListsOf(n, edges), random: rand.New(rand.NewPCG(seed, 0)),
		census: census{tallies: make([][]tally, n)}, loops: newLoops(n), child: child{placeOf: make([]int32, n), inside: make([]bool, n)},
	}
}

// Len returns the number of members.
func (p *Population) Len() int { return len(p.members) }

// Add takes in a tour, unless the metric's context has ended.
func (p *Population) Add(tour graph.Tour) {
	lengths, ok := p.gauge.Lengths(tour.Order)
	if !ok {
		return
	}
	n := len(tour.Order)
	m := &member{Tour: tour, joints: make([]joint, n), place: make([]int32, n)}
	for i, v := range tour.Order {
		before := (i + n - 1) % n
		m.joints[v] = joint{[2]int32{tour.Order[before], tour.Order[(i+1)%n]}, [2]int64{lengths[before], lengths[i]}}
		m.place[v] = int32(i)
	}
	p.members = append(p.members, m)
	p.census.enrol(m)
}

// Best returns the shortest member.
func (p *Population) Best() graph.Tour {
	best := p.members[0]
	for _, m := range p.members {
		if m.Length < best.Length {
			best = m
		}
	}
	return best.Tour
}

// Breed mates the next member with another. It takes at once every shorter child that
// costs the population no entropy, or failing that the one that gains most for the
// entropy lost. It needs two members, and returns its work as [graph.Spend] counts it.
func (p *Population) Breed() (work int64, improved bool) {
	if p.turn%len(p.members) == 0 {
		p.turn = 0
		p.random.Shuffle(len(p.members), func(i, j int) { p.members[i], p.members[j] = p.members[j], p.members[i] })
	}
	p.turn++
	a, b := p.members[p.turn-1], p.members[p.turn%len(p.members)]
	p.work = 12 * int64(len(a.joints))
	var best []change
	var bestGain int64
	bestWorth := 0.0
	for loop := range p.loops.between(a, b, p.random) {
		p.work += 60 * int64(len(loop))
		if improved && !a.alternates(loop) {
			continue
		}
		if gain := p.cross(a, b, loop); gain > 0 {
			p.work += 30 * int64(len(p.child.before))
			if lost := p.census.entropyLost(a, p.child.before); lost <= 0 {
				p.settle(a, gain)
				improved = true
			} else if worth := float64(gain) / lost; worth > bestWorth {
				best, bestGain, bestWorth = p.child.outcome(best[:0], a), gain, worth
			}
		}
		p.child.undo(a)
	}
	if !improved && best != nil {
		for _, c := range best {
			p.child.before = append(p.child.before, change{c.node, a.joints[c.node]})
		}
		a.set(best)
		p.settle(a, bestGain)
	}
	return p.work, improved || best != nil
}

// alternates reports whether m still has every other edge of a loop, and lacks the rest.
func (m *member) alternates(loop []int32) bool {
	for i, v := range loop {
		if m.joints[v].has(loop[(i+1)%len(loop)]) != (i%2 == 0) {
			return false
		}
	}
	return true
}

// settle makes the child in m's joints the member for good.
func (p *Population) settle(m *member, gain int64) {
	for _, old := range p.child.before {
		p.census.add(old.node, &old.joint, -1)
		p.census.add(old.node, &m.joints[old.node], 1)
	}
	// The old order may have been handed out, and so is not reused.
	order := make([]int32, len(m.joints))
	for i, before, v := 0, int32(len(order)-1), int32(0); i < len(order); i++ {
		order[i], m.place[v] = v, int32(i)
		before, v = v, m.joints[v].to[1-m.joints[v].side(before)]
	}
	m.Tour, p.child.before = graph.Tour{Order: order, Length: m.Length - gain}, p.child.before[:0]
	p.work += 12 * int64(len(order))
}
