package cuts

import (
	"math"
	"slices"
)

// Blossoms returns broken blossoms, by the method of Letchford, Reinelt and
// Theis: with each edge weighted by its distance from 0 or 1, the best handle is
// one side of a cut of the Gomory-Hu tree. Whole edges weigh nothing, so each
// fractional part of the support has its own tree.
func (s *Support) Blossoms() []Cut {
	var found []Cut
	try := func(handle []int32) {
		if c := s.blossom(handle); c != nil {
			found = append(found, c)
		}
	}
	net := network{Support: s, flow: make([]float64, len(s.Flows)), via: make([]int32, s.n), seen: make([]int32, s.n)}
	net.class = make([]int32, s.n)
	parent := make([]int32, s.n)
	for _, part := range s.components(func(x float64) bool { return x < 1-epsilon }) {
		if len(part) < 3 {
			continue
		}
		try(part)
		for _, v := range part {
			parent[v], net.class[v] = part[0], v
		}
		// Gusfield's construction, which needs no shrinking.
		for i, v := range part[1:] {
			side := net.lightCut(v, parent[v])
			if side == nil {
				net.class[v] = parent[v]
				continue
			}
			for _, w := range part[i+2:] {
				if parent[w] == parent[v] && net.seen[w] == net.stamp {
					parent[w] = v
				}
			}
			if len(side) >= 3 {
				try(side)
			}
		}
	}
	return found
}

// blossom gives the handle its best teeth, and returns the cut if it is broken.
func (s *Support) blossom(handle []int32) Cut {
	for _, v := range handle {
		s.marks[v] = true
	}
	var teeth [][]int32
	var nearest []int32 // the edge that costs least to add to the teeth, or to drop
	slack, toggle, nearestAt := 0.0, math.Inf(1), -1
	for _, v := range handle {
		for _, arc := range s.lists.At(v) {
			if s.marks[arc.To] {
				continue
			}
			x, at := s.Flows[arc.Edge].X, -1
			slack += min(x, 1-x)
			if x > 0.5 {
				at, teeth = len(teeth), append(teeth, []int32{v, arc.To})
			}
			if cost := math.Abs(1 - 2*x); cost < toggle {
				toggle, nearest, nearestAt = cost, []int32{v, arc.To}, at
			}
		}
	}
	for _, v := range handle {
		s.marks[v] = false
	}
	s.Work += 20 * int64(len(handle))
	switch {
	case len(teeth)%2 == 1:
		toggle = 0
	case nearestAt >= 0:
		teeth = slices.Delete(teeth, nearestAt, nearestAt+1)
	default:
		teeth = append(teeth, nearest)
	}
	if slack+toggle > 1-MinViolation {
		return nil
	}
	return partTeeth(slices.Clone(handle), teeth)
}

// partTeeth mends teeth that share a node: the node changes sides and both
// teeth go, which breaks the cut no less.
func partTeeth(handle []int32, teeth [][]int32) Cut {
	for i := 0; i < len(teeth); i++ {
		for j := i + 1; j < len(teeth); j++ {
			switch inner, outer := teeth[i][0], teeth[i][1]; {
			case inner == teeth[j][0]:
				handle = slices.DeleteFunc(handle, func(v int32) bool { return v == inner })
			case outer == teeth[j][1]:
				handle = append(handle, outer)
			default:
				continue
			}
			teeth = slices.Delete(slices.Delete(teeth, j, j+1), i, i+1)
			i--
			break
		}
	}
	if len(teeth) < 3 {
		return nil
	}
	return append(Cut{handle}, teeth...)
}

// trickle is the room below which an edge counts as full. The many ways through such edges
// would take most of the time. A handle that is found is weighed exactly all the same.
const trickle = 0.03

// A network finds minimum cuts of a support under the weights min(x, 1-x).
type network struct {
	*Support
	// class gives for each node the sink that no light cut parts it from, or itself. A flow
	// to any node of its sink's class will do, and one is mostly close by.
	class []int32
	flow  []float64 // by edge, from A to B
	used  []int32
	via   []int32 // by node: the edge it was reached by
	seen  []int32
	stamp int32
	queue []int32
}

// lightCut returns the source's side of a cut that is minimum but for trickles, valid
// until the next call, or nil if a minimum cut weighs 1 or more.
func (n *network) lightCut(source, sink int32) []int32 {
	for _, e := range n.used {
		n.flow[e] = 0
	}
	n.used = n.used[:0]
	for total := 0.0; total < 1-MinViolation; {
		end := n.reach(source, sink)
		if end < 0 {
			return n.queue
		}
		push := 1.0
		for v := end; v != source; v = n.other(n.via[v], v) {
			push = min(push, n.room(n.via[v], v))
		}
		for v := end; v != source; v = n.other(n.via[v], v) {
			e := n.via[v]
			n.used = append(n.used, e)
			if n.Flows[e].B == v {
				n.flow[e] += push
			} else {
				n.flow[e] -= push
			}
		}
		total += push
	}
	return nil
}

func (n *network) other(e, v int32) int32 { return n.Flows[e].A ^ n.Flows[e].B ^ v }

// room returns how much more can flow along edge e into v.
func (n *network) room(e, v int32) float64 {
	f, flow := &n.Flows[e], n.flow[e]
	if f.B != v {
		flow = -flow
	}
	if f.X > 0.5 {
		return 1 - f.X - flow
	}
	return f.X - flow
}

// reach searches breadth first for a way with room, and leaves what it found in queue.
// It returns the node of the sink's class that it came to, or -1.
func (n *network) reach(source, sink int32) int32 {
	n.stamp++
	n.seen[source], n.queue = n.stamp, append(n.queue[:0], source)
	for i := 0; i < len(n.queue); i++ {
		n.Work += 25
		for _, arc := range n.lists.At(n.queue[i]) {
			if w := arc.To; n.seen[w] != n.stamp && n.room(arc.Edge, w) > trickle {
				n.seen[w], n.via[w], n.queue = n.stamp, arc.Edge, append(n.queue, w)
				if n.class[w] == sink {
					return w
				}
			}
		}
	}
	return -1
}
