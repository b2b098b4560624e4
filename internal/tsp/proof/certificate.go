package proof

import (
	"math"
	"math/bits"
)

// A certificate is a multiplier for each row, in integers. Whatever they are, a
// tour that obeys the rows is at least as long as
//
//	Σ multiplier × right-hand side  +  Σ reduced cost of the tour's edges,
//
// and the second sum is at least that of all negative reduced costs. So rounding
// errors in the simplex method can only weaken the bound.
//
// All its numbers are lengths shifted left by shift bits.
type certificate struct {
	shift uint
	base  int64   // the first sum
	node  []int64 // by node: its own multiplier, and those of the borders round it
	// events lists, by node, the borders that it is the first inside or outside of.
	events [][]event
}

type event struct {
	runs   []int32
	change int64
}

// certify rounds the duals of the program. longest is at least any length that matters.
func (p *program) certify(duals []float64, unit, longest int64) *certificate {
	c := &certificate{shift: uint(max(44-bits.Len64(uint64(longest)), 0)), node: make([]int64, p.n), events: make([][]event, p.n+1)}
	scale := float64(unit << c.shift)
	// Keep every sum below far from overflow, by shrinking wild duals as a whole.
	size := 0.0
	for i, y := range duals {
		weight := 2.0
		if i >= p.n {
			r := p.cuts[i-p.n]
			weight = float64(r.most + r.least)
		}
		size += math.Abs(y) * scale * weight
	}
	if !(size < math.MaxFloat64) {
		return c
	}
	scale *= min(1, (1<<58)/size)
	for v := range c.node {
		c.node[v] = int64(duals[v] * scale)
		c.base += 2 * c.node[v]
	}
	for i, r := range p.cuts {
		y := int64(duals[p.n+i] * scale)
		if y == 0 {
			continue
		}
		c.base += min(y*r.least, y*r.most)
		for _, b := range r.borders {
			for _, v := range b.nodes {
				c.node[v] += y
			}
			for k := 0; k < len(b.runs); k += 2 {
				c.events[b.runs[k]] = append(c.events[b.runs[k]], event{b.runs, 2 * y})
				c.events[b.runs[k+1]] = append(c.events[b.runs[k+1]], event{b.runs, -2 * y})
			}
			p.Work += int64(len(b.nodes) + len(b.runs)*len(b.runs))
		}
	}
	return c
}

// sweep calls visit for each node a, in order, until it returns false. For b > a,
// worth[b] is what the rows pay for the edge a-b: its reduced cost is its cost less that.
//
// An edge crosses a border if one end is inside and not both. The nodes are
// numbered along a good tour, so a set is a few runs of numbers, and the sets that
// hold both ends are summed for all b at once, from their differences.
func (c *certificate) sweep(visit func(a int32, worth []int64) bool) {
	n := len(c.node)
	differences, worth := make([]int64, n+1), make([]int64, n)
	for a := range n {
		for _, e := range c.events[a] {
			for k := 0; k < len(e.runs); k += 2 {
				differences[e.runs[k]] += e.change
				differences[e.runs[k+1]] -= e.change
			}
		}
		// The differences sum to 0, so they can be added up from the far end.
		both := int64(0)
		for b := n - 1; b > a; b-- {
			both -= differences[b+1]
			worth[b] = c.node[a] + c.node[b] - both
		}
		if !visit(int32(a), worth) {
			return
		}
	}
}

// ceiling returns the least whole length that is at least value.
func (c *certificate) ceiling(value int64) int64 { return -(-value >> c.shift) }
