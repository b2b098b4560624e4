package proof

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// A pair is an edge that may still be in a tour shorter than the best known.
type pair struct {
	to     int32
	length int64
}

// lowestSum is where sums of negative reduced costs stop, short of overflow. A
// certificate's base is far too small to make a positive bound of it.
const lowestSum = -int64(1) << 61

// below calls found for each live edge whose reduced cost is less than limit,
// until it returns false. It reports whether it got through them all.
func (s *Solver) below(c *certificate, limit int64, found func(e graph.Edge, reduced int64) bool) (complete bool) {
	complete = true
	c.sweep(func(a int32, worth []int64) bool {
		try := func(e graph.Edge) {
			if reduced := s.cost(e)<<c.shift - worth[e.B]; reduced < limit && complete {
				complete = found(e, reduced)
			}
		}
		work := 2 * int64(s.n-int(a))
		if s.live != nil {
			for _, p := range s.live[a] {
				try(graph.Edge{A: a, B: p.to, Length: p.length})
			}
			work += 6 * int64(len(s.live[a]))
		} else {
			for b := a + 1; int(b) < s.n; b++ {
				if within := c.ceiling(worth[b] + limit); within > 0 && !s.fixed(a, b) {
					if length, ok := s.gauge.Within(s.nodes[a], s.nodes[b], min(within, s.best.Length+1)); ok {
						try(graph.Edge{A: a, B: b, Length: length})
					}
					work += 25
				}
			}
		}
		complete = complete && s.spend(work)
		return complete
	})
	// A ruler that was interrupted may have missed an edge.
	return complete && s.ctx.Err() == nil
}

// A pricing is what the duals of the program prove, on the complete graph.
type pricing struct {
	*certificate
	value   int64        // the bound on cost, shifted
	bound   int64        // the bound on length
	missing []graph.Edge // the edges that the program lacks most
}

// price is the only source of bounds in this package.
func (s *Solver) price() pricing {
	duals := s.duals()
	if s.damage != nil {
		s.damage(duals)
	}
	c := s.certify(duals, s.unit, s.best.Length+s.unit)
	type wanted struct {
		graph.Edge
		reduced int64
	}
	var missing []wanted
	negative, threshold := int64(0), -int64(float64(s.unit<<c.shift)*s.Noise)
	complete := s.below(c, 0, func(e graph.Edge, reduced int64) bool {
		negative = max(negative+reduced, lowestSum)
		if reduced >= threshold || slices.ContainsFunc(s.lists.At(e.A), func(arc graph.Arc) bool { return arc.To == e.B }) {
			return true
		}
		// Two edges from each node are enough to move the duals on.
		w, k := wanted{e, reduced}, len(missing)
		if k < 2 || missing[k-2].A != e.A {
			missing = append(missing, w)
			return true
		}
		if missing[k-1].reduced < missing[k-2].reduced {
			missing[k-1], missing[k-2] = missing[k-2], missing[k-1]
		}
		if reduced < missing[k-1].reduced {
			missing[k-1] = w
		}
		return true
	})
	if !complete {
		return pricing{certificate: c, value: lowestSum}
	}
	p := pricing{certificate: c, value: c.base + negative}
	// The fixed edges are in every tour, and cost nothing.
	c.sweep(func(a int32, worth []int64) bool {
		if a == 0 {
			p.value -= worth[s.n-1]
		} else if a%2 == 1 && int(a) < s.n-1 {
			p.value -= worth[a+1]
		}
		return s.route.Paired
	})
	p.bound = s.lengthFor(c.ceiling(p.value))
	slices.SortStableFunc(missing, func(x, y wanted) int { return cmp.Compare(x.reduced, y.reduced) })
	for _, w := range missing[:min(len(missing), 50+s.n/2)] {
		p.missing = append(p.missing, w.Edge)
	}
	return p
}

// eliminate gives up for good the edges whose reduced cost alone would lift the
// bound to the best length. The pricing must be one with no branching in force.
func (s *Solver) eliminate(p pricing) {
	// Every edge that stays must be measured, so this is tried only when the gap has
	// narrowed a good deal, and given up if too many would stay.
	room := s.mostCost()<<p.shift - p.value
	gap := p.ceiling(room)
	if p.value <= 0 || gap > s.triedGap {
		return
	}
	s.triedGap = gap * 3 / 4
	live, left := make([][]pair, s.n), 40*s.n
	if !s.below(p.certificate, room+1, func(e graph.Edge, _ int64) bool {
		live[e.A] = append(live[e.A], pair{e.B, e.Length})
		left--
		return left > 0
	}) {
		return
	}
	s.live = live
	s.syncColumns()
	s.dropEdges(func(j int) bool { return !s.isLive(s.edges[j]) })
}

func (s *Solver) isLive(e graph.Edge) bool {
	if s.live == nil || s.fixed(e.A, e.B) {
		return true
	}
	_, found := slices.BinarySearchFunc(s.live[e.A], e.B, func(p pair, to int32) int { return cmp.Compare(p.to, to) })
	return found
}

// syncColumns tells the linear program the cost of each edge, and which are dead or fixed.
func (s *Solver) syncColumns() {
	for j := 1; j < len(s.edges); j++ {
		least, most := 0.0, 0.0
		if s.fixed(s.edges[j].A, s.edges[j].B) {
			least = 1
		}
		if s.isLive(s.edges[j]) {
			most = 1
		}
		s.SetColumn(j, s.columnCost(s.edges[j]), least, most)
	}
}
