package lk

import (
	"github.com/tilewalk/tilewalk/internal/graph"
)

// maxDepth is the most steps of one chain, each of which exchanges two more edges.
// Under [Guide.Wide] it is wideDepth.
const maxDepth, wideDepth = 30, 50

// A move removes t1-t2, t3-t4 and t5-t6, and adds t2-t3, t4-t5 and t6-t1.
type move struct {
	t3, t4, t5, t6 int32
	d23, d45       int64
	gain           int64 // before t6-t1 is added
	shape          shape
}

type shape uint8

const (
	twoFlips   shape = iota // two 2-opt moves in a row
	reverseTwo              // two neighbouring paths are each turned round
	exchange                // Or-opt: two neighbouring paths change places
)

// improve shortens the tour until no chain from t1 can. Staying at t1 lets a long
// edge shrink step by step, all measured from the one end.
func (m *improver) improve(t1 int32) {
	for again := true; again; {
		again = m.improveOnce(t1)
	}
}

// improveOnce looks for a shorter tour that lacks one of the edges at t1. If it
// finds one, it queues the ends of the edges that changed.
func (m *improver) improveOnce(t1 int32) bool {
	for _, t2 := range m.nodes[t1].link {
		if m.fixed(t1, t2) {
			continue
		}
		mark := len(m.undo)
		if m.chain(t1, t2) {
			for _, f := range m.undo[mark:] {
				m.push(f.a)
				m.push(f.b)
				m.push(f.c)
				m.push(f.d)
			}
			return true
		}
		m.rollBack(mark)
	}
	return false
}

// chain removes t1-t2 and makes the best 3-opt move from there, again and again,
// until one can be closed with a gain. An edge that is only there to be removed
// by the next flip gets the length 0: it is never measured.
func (m *improver) chain(t1, t2 int32) bool {
	m.added = m.added[:0]
	m.chains++
	gain := m.nodes[t1].length[0]
	if m.nodes[t1].link[1] == t2 {
		gain = m.nodes[t1].length[1]
	}
	m.longest, m.closingIn = max(gain, m.long()), gain > m.long()
	for depth := 1; ; depth++ {
		best, closed := m.search(t1, t2, gain, depth < m.depth)
		if closed || best.gain == 0 {
			return closed
		}
		m.make(t1, t2, best, 0)
		m.added = append(m.added, [2]int32{t2, best.t3}, [2]int32{best.t4, best.t5})
		m.chainOf[t2], m.chainOf[best.t3], m.chainOf[best.t4], m.chainOf[best.t5] = m.chains, m.chains, m.chains, m.chains
		t2, gain = best.t6, best.gain
	}
}

// search makes the first 2-opt or 3-opt move that shortens the tour. If there is
// none and the chain may go on, it returns the 3-opt move that keeps the most gain, or
// else the zero move.
func (m *improver) search(t1, t2 int32, gain int64, mayGoOn bool) (best move, closed bool) {
	on := ahead
	if m.next(t1) != t2 {
		on = behind
	}
	penalties, bestScore := m.Penalties, -graph.Far
	for _, c3 := range m.Candidates[t2] {
		t3, g1 := c3.To, gain-c3.Length
		m.work++
		if g1+penalties[t1] <= penalties[t3] || m.adjacent(t2, t3) {
			continue
		}
		for _, side := range [2]uint32{on ^ 1, on} {
			t4, d34 := m.step(t3, side)
			if m.fixed(t3, t4) {
				continue
			}
			g2 := g1 + d34
			if side != on {
				if d41, ok := m.gauge.Within(t1, t4, min(g2, m.longest)); ok {
					m.flip(flip{t1, t2, t4, t3, d41, c3.Length})
					return best, true
				}
			}
			for _, c5 := range m.Candidates[t4] {
				t5, g3 := c5.To, g2-c5.Length
				m.work++
				if g3+penalties[t1] <= penalties[t5] || t5 == t1 || m.adjacent(t4, t5) {
					continue
				}
				// Which of t5's edges may go depends on where it lies. If t4 came
				// after t3, the path from t2 to t3 is now a loop, and must be broken.
				inLoop := m.between(t2, t5, t3, on)
				next := move{t3: t3, t4: t4, t5: t5, d23: c3.Length, d45: c5.Length}
				for _, way := range ways[(side^on)&1][b2i(inLoop)] {
					t6, d56 := m.step(t5, on^way.direction)
					if t6 == t1 || m.fixed(t5, t6) {
						continue
					}
					m.work++
					next.t6, next.gain, next.shape = t6, g3+d56, way.shape
					if d61, ok := m.gauge.Within(t1, t6, min(next.gain, m.longest)); ok {
						m.make(t1, t2, next, d61)
						return best, true
					}
					if !mayGoOn {
						continue
					}
					if score := m.score(t1, t6, next.gain); score > bestScore && !m.wasAdded(t3, t4) && !m.wasAdded(t5, t6) {
						best, bestScore = next, score
					}
				}
			}
		}
	}
	return best, false
}

// score ranks a move that cannot be closed yet. A long edge goes only if its ends
// are brought together, so then the move that comes nearest to closing is best.
func (m *improver) score(t1, t6 int32, gain int64) int64 {
	if !m.closingIn {
		return gain + m.Penalties[t6]
	}
	if d, ok := m.gauge.Within(t1, t6, m.longest+m.long()); ok {
		return gain - d
	}
	return -graph.Far
}

// ways lists the sides of t5 where t6 may lie, by whether t4 comes before t3
// and by whether t5 lies between t2 and t3.
var ways = [2][2][]struct {
	direction uint32
	shape     shape
}{
	{nil, {{ahead, exchange}, {behind, reverseTwo}}},
	{{{behind, twoFlips}}, {{ahead, twoFlips}}},
}

func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (m *improver) wasAdded(a, b int32) bool {
	if m.chainOf[a] != m.chains || m.chainOf[b] != m.chains {
		return false
	}
	for _, e := range m.added {
		if e == [2]int32{a, b} || e == [2]int32{b, a} {
			return true
		}
	}
	return false
}

func (m *improver) make(t1, t2 int32, v move, d61 int64) {
	switch v.shape {
	case twoFlips:
		m.flip(flip{t1, t2, v.t4, v.t3, 0, v.d23})
		m.flip(flip{t1, v.t4, v.t6, v.t5, d61, v.d45})
	case reverseTwo:
		m.flip(flip{t1, t2, v.t6, v.t5, d61, 0})
		m.flip(flip{t2, v.t5, v.t3, v.t4, v.d23, v.d45})
	case exchange:
		m.flip(flip{t1, t2, v.t3, v.t4, 0, 0})
		m.flip(flip{t1, v.t3, v.t6, v.t5, d61, 0})
		m.flip(flip{v.t3, v.t5, t2, v.t4, v.d23, v.d45})
	}
}
