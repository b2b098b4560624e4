package eax

import "math"

// A census counts for each edge the members that hold it.
type census struct {
	tallies [][]tally // by the edge's lower node
	// worths[k] is the entropy that a member adds by holding an edge that k others have.
	worths []float64
}

type tally struct {
	to, count int32
}

// of returns the count of the edge from v to a higher node w.
func (c *census) of(v, w int32) int32 {
	for _, t := range c.tallies[v] {
		if t.to == w {
			return t.count
		}
	}
	return 0
}

// add changes the counts of those edges of a joint that lead to higher nodes.
func (c *census) add(v int32, j *joint, change int32) {
	for _, w := range j.to {
		if v < w {
			c.tally(v, w).count += change
		}
	}
}

func (c *census) tally(v, w int32) *tally {
	for i := range c.tallies[v] {
		if t := &c.tallies[v][i]; t.to == w {
			return t
		}
	}
	c.tallies[v] = append(c.tallies[v], tally{to: w})
	return &c.tallies[v][len(c.tallies[v])-1]
}

func (c *census) enrol(m *member) {
	for v := range m.joints {
		c.add(int32(v), &m.joints[v], 1)
	}
	others := float64(len(c.worths))
	c.worths = append(c.worths, others*math.Log(max(others, 1))-(others+1)*math.Log(others+1))
}

// entropyLost returns by how much the entropy of the edges falls if the child, which is in
// m's joints and had those before, replaces m. With no regard to that, the members would
// soon be all alike.
func (c *census) entropyLost(m *member, before []change) (lost float64) {
	for _, old := range before {
		now := &m.joints[old.node]
		for side := range 2 {
			if w := old.to[side]; old.node < w && !now.has(w) {
				lost += c.worths[c.of(old.node, w)-1]
			}
			if w := now.to[side]; old.node < w && !old.has(w) {
				lost -= c.worths[c.of(old.node, w)]
			}
		}
	}
	return lost
}
