package lk

import (
	"math/rand/v2"
	"slices"
)

// kickWalk returns the most steps along candidate edges between two cuts of a kick.
func (m *improver) kickWalk() int {
	if m.Wide {
		return min(len(m.nodes)/50+1, 200)
	}
	return 20
}

// kick disturbs the tour near v by a double bridge, which no chain can undo in
// one move, and queues the nodes that it touched. It may find no place to do so.
func (m *improver) kick(v int32, random *rand.Rand) bool {
	v = m.pastTie(v)
	cuts, walk := [4]int32{v}, m.kickWalk()
	for found, tries := 1, 0; found < len(cuts); tries++ {
		if tries == 16 {
			return false
		}
		w := cuts[random.IntN(found)]
		for range 1 + random.IntN(walk) {
			if near := m.Candidates[w]; len(near) > 0 {
				w = near[random.IntN(len(near))].To
			}
		}
		m.work += int64(walk / 2)
		w = m.pastTie(w)
		if !slices.Contains(cuts[:found], w) && !m.fixed(w, m.next(w)) {
			cuts[found] = w
			found++
		}
	}
	return !m.fixed(v, m.next(v)) && m.doubleBridge(cuts)
}

// pastTie returns v, or the node after it if the edge between them is a tie.
func (m *improver) pastTie(v int32) int32 {
	if m.paired && m.fixed(v, m.next(v)) {
		return m.next(v)
	}
	return v
}

// doubleBridge cuts the tour after four nodes, and puts the three paths between
// the cuts in the opposite order without turning any round.
func (m *improver) doubleBridge(a [4]int32) bool {
	for i := 1; i < len(a); i++ {
		for j := i; j > 0 && m.position(a[j]) < m.position(a[j-1]); j-- {
			a[j], a[j-1] = a[j-1], a[j]
		}
	}
	var b [4]int32
	limit := 2 * m.long()
	var joined [4]int64 // the lengths from a[i] to b[i+2]
	for i, v := range a {
		var length int64
		b[i], length = m.step(v, ahead)
		limit += length
	}
	for i, v := range a {
		var ok bool
		joined[i], ok = m.gauge.Within(v, b[(i+2)%4], limit)
		if !ok {
			return false
		}
	}
	m.flip(flip{a[0], b[0], a[3], b[3], 0, 0})
	m.flip(flip{a[0], a[3], b[2], a[2], joined[0], 0})
	m.flip(flip{a[3], a[2], b[1], a[1], joined[3], 0})
	m.flip(flip{a[2], a[1], b[0], b[3], joined[2], joined[1]})
	for i := range a {
		m.push(a[i])
		m.push(b[i])
	}
	return true
}

// trial kicks the tour at v and repairs it. It keeps the result, and leaves its
// flips in made, if that is another tour and no longer.
func (m *improver) trial(v int32, random *rand.Rand) bool {
	m.forget()
	length, hash := m.length, m.hash
	m.work++
	if !m.kick(v, random) {
		return false
	}
	for t1, ok := m.pop(); ok; t1, ok = m.pop() {
		// Once the kick is undone, the rest of the queue has nothing new to find.
		if m.hash != hash {
			m.improve(t1)
		}
	}
	if m.length <= length && m.hash != hash {
		return true
	}
	if m.hash != hash || m.length != length {
		m.rollBack(0)
	}
	return false
}
