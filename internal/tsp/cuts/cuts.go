// Package cuts finds inequalities that every tour obeys and that a fractional
// tour breaks: subtour cuts, blossoms and combs.
//
// The search is heuristic and in floating point. Whether a cut is valid depends
// only on the shape of its sets, which [Cut.Valid] checks exactly.
package cuts

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// A Cut says that a tour crosses the borders of its sets at least [Cut.Least]
// times in all. One set is a subtour cut. More are a comb: a handle, then an odd
// number of teeth. A blossom is a comb whose teeth have two nodes each.
type Cut [][]int32

// Least returns the fewest crossings that a tour can have.
func (c Cut) Least() int {
	if len(c) == 1 {
		return 2
	}
	return 3*(len(c)-1) + 1
}

// Valid reports whether every tour of n nodes obeys the cut.
func (c Cut) Valid(n int) bool {
	if len(c) != 1 && (len(c) < 4 || len(c)%2 == 1) {
		return false
	}
	const inHandle, inTooth = 1, 2
	marks := make([]uint8, n)
	for _, v := range c[0] {
		if marks[v] != 0 {
			return false
		}
		marks[v] = inHandle
	}
	for _, tooth := range c[1:] {
		inside := 0
		for _, v := range tooth {
			if marks[v]&inTooth != 0 {
				return false
			}
			inside += int(marks[v] & inHandle)
			marks[v] |= inTooth
		}
		if inside == 0 || inside == len(tooth) {
			return false
		}
	}
	return len(c[0]) > 0 && len(c[0]) < n
}

// A Flow is an edge and how much of it a fractional tour uses.
type Flow struct {
	A, B int32
	X    float64
}

// A Support is a fractional tour: flows that sum to 2 at every node.
type Support struct {
	Flows []Flow
	// Work counts what has been done on the support, as [graph.Spend] does.
	Work int64

	n     int
	lists graph.Lists
	marks []bool
}

const (
	epsilon = 1e-6
	// MinViolation is how far a cut must be broken to be worth a row.
	MinViolation = 1e-3
)

// NewSupport indexes the flows among n nodes.
func NewSupport(n int, flows []Flow) *Support {
	lists := graph.NewLists(n, len(flows), func(e int) (a, b int32) { return flows[e].A, flows[e].B })
	return &Support{Flows: flows, n: n, lists: lists, marks: make([]bool, n), Work: 50 * int64(len(flows))}
}

// Crossing returns the flow over the border of a set.
func (s *Support) Crossing(set []int32) float64 {
	for _, v := range set {
		s.marks[v] = true
	}
	total := 0.0
	for _, v := range set {
		total += s.flowOut(v, s.marks)
	}
	for _, v := range set {
		s.marks[v] = false
	}
	s.Work += 15 * int64(len(set))
	return total
}

// Over returns the places in Flows of those that cross the border of a set.
func (s *Support) Over(set []int32) (flows []int32) {
	for _, v := range set {
		s.marks[v] = true
	}
	for _, v := range set {
		for _, arc := range s.lists.At(v) {
			if !s.marks[arc.To] {
				flows = append(flows, arc.Edge)
			}
		}
	}
	for _, v := range set {
		s.marks[v] = false
	}
	s.Work += 15 * int64(len(set))
	return flows
}

// flowOut returns the flow from v to the nodes that are not marked.
func (s *Support) flowOut(v int32, marked []bool) float64 {
	total := 0.0
	for _, arc := range s.lists.At(v) {
		if !marked[arc.To] {
			total += s.Flows[arc.Edge].X
		}
	}
	return total
}

// Violation returns how many crossings the cut lacks.
func (s *Support) Violation(c Cut) float64 {
	lack := float64(c.Least())
	for _, set := range c {
		lack -= s.Crossing(set)
	}
	return lack
}

// components returns the sets of nodes that the chosen flows connect.
func (s *Support) components(chosen func(x float64) bool) [][]int32 {
	sets, labels := graph.NewSets(s.n), make([]int32, s.n)
	for _, f := range s.Flows {
		if chosen(f.X) {
			sets.Join(f.A, f.B)
		}
	}
	members := make([][]int32, sets.Number(labels))
	for v, label := range labels {
		members[label] = append(members[label], int32(v))
	}
	s.Work += 60 * int64(s.n)
	return members
}

// A shrunk support has a node for each of some sets of the original's nodes.
type shrunk struct {
	*Support
	members [][]int32
}

func (s *Support) unshrunk() shrunk {
	members := make([][]int32, s.n)
	for v := range members {
		members[v] = []int32{int32(v)}
	}
	return shrunk{NewSupport(s.n, s.Flows), members}
}

// shrink makes one node of each set, and adds up parallel flows.
func (s shrunk) shrink(sets graph.Sets) shrunk {
	labels := make([]int32, s.n)
	groups := make([][]int32, sets.Number(labels))
	for v, label := range labels {
		groups[label] = append(groups[label], int32(v))
	}
	members, flows := make([][]int32, len(groups)), make([]Flow, 0, len(s.Flows))
	latest := make([]int, len(groups)) // 1 + the place of the last flow to each group
	for a, group := range groups {
		begin := len(flows)
		for _, v := range group {
			for _, arc := range s.lists.At(v) {
				switch b, x := labels[arc.To], s.Flows[arc.Edge].X; {
				case int(b) <= a:
				case latest[b] > begin:
					flows[latest[b]-1].X += x
				default:
					flows = append(flows, Flow{int32(a), b, x})
					latest[b] = len(flows)
				}
			}
		}
		members[a] = s.members[group[0]]
		if len(group) > 1 {
			members[a] = s.expand(group)
		}
	}
	next := shrunk{NewSupport(len(groups), flows), members}
	next.Work += s.Work + 100*int64(s.n)
	return next
}

// expand returns the original nodes that the set stands for.
func (s shrunk) expand(set []int32) []int32 {
	size := 0
	for _, v := range set {
		size += len(s.members[v])
	}
	nodes := slices.Grow([]int32(nil), size)
	for _, v := range set {
		nodes = append(nodes, s.members[v]...)
	}
	return nodes
}
