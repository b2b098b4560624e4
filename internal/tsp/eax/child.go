package eax

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// A child is made in its parent's own joints, and then undone. Its parent's order is
// cut into runs, which stay whole in membership, so finding the subtours takes time
// in proportion to the loop and not to the tour.
type child struct {
	before   []change   // the parent's joints, for each node that has changed
	placeOf  []int32    // by node: its place in before, if it is there
	cuts     []int32    // the first place of each run in the parent's order, and the end
	subtours graph.Sets // of runs
	sizes    []int32
	nodes    []int32 // of the subtour being joined
	inside   []bool
}

type change struct {
	node int32
	joint
}

const loose = -1 // in a joint, where an edge has been removed

// relink replaces the edge from v to old by one to w.
func (c *child) relink(a *member, v, old, w int32, length int64) {
	j := &a.joints[v]
	if place := int(c.placeOf[v]); place >= len(c.before) || c.before[place].node != v {
		c.placeOf[v], c.before = int32(len(c.before)), append(c.before, change{v, *j})
	}
	side := j.side(old)
	j.to[side], j.length[side] = w, length
}

func (c *child) outcome(changes []change, a *member) []change {
	for _, old := range c.before {
		changes = append(changes, change{old.node, a.joints[old.node]})
	}
	return changes
}

func (m *member) set(changes []change) {
	for _, c := range changes {
		m.joints[c.node] = c.joint
	}
}

func (c *child) undo(a *member) {
	a.set(c.before)
	c.before = c.before[:0]
}

// run returns the run of the parent's order that holds v.
func (c *child) run(a *member, v int32) int32 {
	after, _ := slices.BinarySearch(c.cuts, a.place[v]+1)
	return int32(after - 1)
}

// cross gives a the edges that b has in the loop, and makes one tour of it again. It
// returns how much shorter that is, or 0 with the work unfinished if it is no shorter.
func (p *Population) cross(a, b *member, loop []int32) (gain int64) {
	c := &p.child
	for i, v := range loop {
		j, sign := &a.joints[v], int64(1)
		if i%2 == 1 {
			j, sign = &b.joints[v], -1
		}
		gain += sign * j.length[j.side(loop[(i+1)%len(loop)])]
	}
	if gain <= 0 { // joining subtours hardly ever saves
		return 0
	}
	c.cuts = append(c.cuts[:0], 0, int32(len(a.Order)))
	for i := 0; i < len(loop); i += 2 {
		v, w := loop[i], loop[i+1]
		c.relink(a, v, w, loose, 0)
		c.relink(a, w, v, loose, 0)
		c.cuts = append(c.cuts, max(a.place[v], a.place[w]))
	}
	slices.Sort(c.cuts)
	runs := len(c.cuts) - 1
	c.subtours = slices.Grow(c.subtours[:0], runs)[:runs]
	c.subtours.Reset()
	c.subtours.Join(0, int32(runs-1)) // by the fixed edge, which both parents have
	left := runs - 1
	for i := 1; i < len(loop); i += 2 {
		v, w := loop[i], loop[(i+1)%len(loop)]
		length := b.joints[v].length[b.joints[v].side(w)]
		c.relink(a, v, loose, w, length)
		c.relink(a, w, loose, v, length)
		if c.subtours.Join(c.run(a, v), c.run(a, w)) {
			left--
		}
	}
	p.work += 80 * int64(len(loop))
	for ; left > 1 && gain > 0; left-- {
		gain -= p.join(a, gain)
	}
	return gain
}

// listSmallest sets nodes to those of the smallest subtour.
func (c *child) listSmallest(a *member) {
	c.sizes = append(c.sizes[:0], make([]int32, len(c.subtours))...)
	for run := range int32(len(c.subtours)) {
		c.sizes[c.subtours.Find(run)] += c.cuts[run+1] - c.cuts[run]
	}
	smallest := int32(0)
	for subtour, size := range c.sizes {
		if size > 0 && size < c.sizes[smallest] {
			smallest = int32(subtour)
		}
	}
	c.nodes = c.nodes[:0]
	for run := range int32(len(c.subtours)) {
		if c.subtours.Find(run) == smallest {
			c.nodes = append(c.nodes, a.Order[c.cuts[run]:c.cuts[run+1]]...)
		}
	}
}

// join joins the smallest subtour to another by the cheapest exchange of two edges, and
// returns its cost. If none costs less than limit, it returns limit and changes nothing.
func (p *Population) join(a *member, limit int64) (cost int64) {
	c := &p.child
	c.listSmallest(a)
	for _, v := range c.nodes {
		c.inside[v] = true
	}
	// The edges t1-t2 and t3-t4 go; t1-t3 and t2-t4 come.
	var t [4]int32
	var d13, d24 int64
	cost = limit
	for _, t1 := range c.nodes {
		for _, arc := range p.near.At(t1) {
			p.work += 3
			if c.inside[arc.To] {
				continue
			}
			t3, added := arc.To, p.edges[arc.Edge].Length
			x, y := &a.joints[t1], &a.joints[t3]
			for sides := range 4 {
				t2, t4, rest := x.to[sides&1], y.to[sides>>1], added-x.length[sides&1]-y.length[sides>>1]
				p.work += 3
				// An exchange in which t2-t4 is the shorter new edge is found from t2.
				if rest+added >= cost || p.route.Fixed(t1, t2) || p.route.Fixed(t3, t4) {
					continue
				}
				p.work += 40
				if d, ok := p.gauge.Within(t2, t4, cost-rest); ok {
					cost, t, d13, d24 = rest+d, [4]int32{t1, t2, t3, t4}, added, d
				}
			}
		}
	}
	for _, v := range c.nodes {
		c.inside[v] = false
	}
	if cost < limit {
		c.relink(a, t[0], t[1], t[2], d13)
		c.relink(a, t[2], t[3], t[0], d13)
		c.relink(a, t[1], t[0], t[3], d24)
		c.relink(a, t[3], t[2], t[1], d24)
		c.subtours.Join(c.run(a, t[0]), c.run(a, t[2]))
	}
	return cost
}
