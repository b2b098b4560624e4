package cuts

import "slices"

// A Tightener adapts known cuts to a new support, by moving nodes in and out of
// their sets. The cuts of one round are mostly near misses in the next.
type Tightener struct {
	*Support
	inHandle []bool
	tooth    []int32    // by node: its set in the cut, or 0
	sides    [][2]int32 // by tooth: its nodes outside and inside the handle
	handle   int        // the handle's size
	cut      Cut
	chain    []int32
}

// NewTightener returns a tightener for the support.
func NewTightener(s *Support) *Tightener {
	return &Tightener{Support: s, inHandle: make([]bool, s.n), tooth: make([]int32, s.n)}
}

// Tighten returns a cut near to c with fewer crossings, and how many fewer, or nil.
func (t *Tightener) Tighten(c Cut) (Cut, float64) {
	t.load(c)
	total := 0.0
	for before := -1.0; total > before; {
		before = total
		for i := range t.cut {
			total += t.sweep(int32(i))
		}
	}
	result := t.unload(total > 0)
	return result, total
}

func (t *Tightener) load(c Cut) {
	t.cut, t.sides = slices.Grow(t.cut[:0], len(c))[:len(c)], slices.Grow(t.sides[:0], len(c))[:len(c)]
	clear(t.sides)
	t.handle = 0
	for i, set := range c {
		t.cut[i] = append(t.cut[i][:0], set...)
		for _, v := range set {
			t.toggle(int32(i), v)
		}
	}
}

// unload clears the marks, and if wanted returns the cut that they made. The
// lists of t.cut hold every node that is or was in each set.
func (t *Tightener) unload(wanted bool) (c Cut) {
	if wanted {
		c = make(Cut, len(t.cut))
	}
	for i, set := range slices.Backward(t.cut) {
		for _, v := range set {
			if t.has(int32(i), v) {
				t.toggle(int32(i), v)
				if wanted {
					c[i] = append(c[i], v)
				}
			}
		}
	}
	return c
}

func (t *Tightener) has(set, v int32) bool {
	if set == 0 {
		return t.inHandle[v]
	}
	return t.tooth[v] == set
}

func (t *Tightener) side(v int32) int {
	if t.inHandle[v] {
		return 1
	}
	return 0
}

func (t *Tightener) toggle(set, v int32) {
	t.sides[t.tooth[v]][t.side(v)]--
	switch {
	case set == 0:
		t.handle += 1 - 2*t.side(v)
		t.inHandle[v] = !t.inHandle[v]
	case t.tooth[v] == set:
		t.tooth[v] = 0
	default:
		t.tooth[v] = set
	}
	t.sides[t.tooth[v]][t.side(v)]++
}

// may reports whether the cut stays valid if v joins or leaves the set.
func (t *Tightener) may(set, v int32) bool {
	tooth := t.tooth[v]
	if tooth == 0 {
		return set != 0 || t.inHandle[v] && t.handle > 1 || !t.inHandle[v] && t.handle < t.n-1
	}
	return (set == 0 || set == tooth) && t.sides[tooth][t.side(v)] > 1
}

// saving returns how much less would cross the set's border if v changed sides.
func (t *Tightener) saving(set, v int32) float64 {
	across, inside := 0.0, t.has(set, v)
	for _, arc := range t.lists.At(v) {
		if t.has(set, arc.To) != inside {
			across += t.Flows[arc.Edge].X
		}
	}
	t.Work += 15
	return 2*across - 2
}

// sweep tries both ends of every edge over the set's border, and returns what it saved.
func (t *Tightener) sweep(set int32) (saved float64) {
	for i := 0; i < len(t.cut[set]); i++ {
		v := t.cut[set][i]
		for _, arc := range t.lists.At(v) {
			if t.has(set, v) && !t.has(set, arc.To) {
				saved += t.push(set, arc.To)
				saved += t.push(set, v)
			}
		}
	}
	t.Work += 20 * int64(len(t.cut[set]))
	return saved
}

// A chain of moves is given up when it has lost this much, or grown this long.
const maxLoss, maxChain = 0.3, 12

// push moves v to the other side of the set's border, and then its neighbours
// after it, until that has saved something. If it never does, all go back.
func (t *Tightener) push(set, v int32) float64 {
	inside, saved := t.has(set, v), t.saving(set, v)
	if saved < -maxLoss || !t.may(set, v) {
		return 0
	}
	for t.chain = t.chain[:0]; len(t.chain) < maxChain && saved >= -maxLoss; {
		t.toggle(set, v)
		t.chain = append(t.chain, v)
		if saved > MinViolation {
			if !inside {
				t.cut[set] = append(t.cut[set], t.chain...)
			}
			return saved
		}
		best := -4.0
		for _, u := range t.chain[max(len(t.chain)-3, 0):] {
			for _, arc := range t.lists.At(u) {
				if w := arc.To; t.has(set, w) == inside && t.may(set, w) {
					if saving := t.saving(set, w); saving > best {
						best, v = saving, w
					}
				}
			}
		}
		saved += best
	}
	for _, u := range t.chain {
		t.toggle(set, u)
	}
	return 0
}
