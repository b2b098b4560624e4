package bound

import (
	"math"
	"math/bits"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// price returns what multipliers on the rows prove, and the legs that the program lacks most.
// Whatever the multipliers are, a plan costs at least
//
//	Σ multiplier × the row's limit  +  Σ over all legs of min(0, cost − what the rows pay for it)
//
// The sums are taken in integers, so errors of the simplex method can only weaken the bound.
func (g *program) price(duals []float64) (bound int64, missing []leg) {
	shift := max(40-bits.Len64(uint64(g.ceiling)), 0)
	y, ok := g.rounded(duals, g.unit*float64(int64(1)<<shift))
	if !ok {
		return 0, nil
	}
	for row, multiplier := range y {
		lo, hi := g.limits(row)
		bound += min(multiplier*lo, multiplier*hi)
	}
	leaving, coming := g.nodePay(y)
	// both[b] is twice the multipliers of the cuts that hold b and the node in hand: a leg
	// between those two does not cross them. From one node to the next, few cuts change.
	both, holds := make([]int64, g.n+2), make([]bool, len(g.cuts))
	worthAdding := -int64(10 * g.Noise * g.unit * float64(int64(1)<<shift))
	const hopeless = -int64(1) << 61 // where the sum stops, short of overflow
	for from := range g.start() + 1 {
		for i, c := range g.cuts {
			change := 2 * y[g.fixed+i]
			if change == 0 || c.inside[from] == holds[i] {
				continue
			}
			if holds[i] {
				change = -change
			}
			holds[i] = !holds[i]
			for _, v := range c.nodes {
				both[v] += change
			}
			g.work += int64(len(c.nodes))
		}
		// A few legs from each node are enough to move the multipliers on.
		cheapest := make([]int64, g.n+2)
		for to, cost := range g.costs[g.pair(leg{from, 0}):][:g.n+2] {
			cheapest[to] = model.Never
			if cost >= model.Never {
				continue
			}
			reduced := min(cost, 2*g.ceiling)<<shift - leaving[from] - coming[to] + both[to]
			if reduced >= 0 {
				continue
			}
			bound = max(bound+reduced, hopeless)
			if reduced < worthAdding && !g.listed[g.pair(leg{from, int32(to)})] {
				cheapest[to] = reduced
			}
		}
		wanted := 2
		if from == g.start() {
			wanted = 10 + g.n/20
		}
		for _, to := range model.Least(cheapest, from, wanted) {
			missing = append(missing, leg{from, to})
		}
	}
	g.work += int64(g.n) * int64(4*g.n+2*len(g.cuts))
	return ceilDiv(bound, 1<<shift), missing
}

// rounded returns the multipliers in integers, unless they are so wild that sums could overflow.
func (g *program) rounded(duals []float64, scale float64) (y []int64, ok bool) {
	y = make([]int64, len(duals))
	size := 0.0
	for row, dual := range duals {
		_, hi := g.limits(row)
		size += math.Abs(dual) * scale * float64(hi+2)
		if !(size < 1<<59) {
			return nil, false
		}
		y[row] = int64(dual * scale)
	}
	return y, true
}

// nodePay returns what the rows pay for a leg that leaves each node, and for one that comes
// to it, if the leg crosses all cuts round that node.
func (g *program) nodePay(y []int64) (leaving, coming []int64) {
	leaving, coming = make([]int64, g.n+2), make([]int64, g.n+2)
	for v := range int32(g.n) {
		leaving[v], coming[v] = y[g.leavingRow(v)], y[g.comingRow(v)]
	}
	leaving[g.start()] = y[tripsRow]
	if !g.directed {
		leaving[g.start()] += y[g.fixed-1]
		coming[g.end()] = -y[g.fixed-1]
	}
	for i, c := range g.cuts {
		for _, v := range c.nodes {
			leaving[v] += y[g.fixed+i]
			coming[v] += y[g.fixed+i]
		}
	}
	return leaving, coming
}
