package cuts

import (
	"container/heap"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// Subtours returns broken subtour cuts, and at least one if there is any. It is
// Nagamochi and Ibaraki's minimum cut, which shrinks edges that no light cut can
// cross; every light set that appears on the way is a cut.
func (s *Support) Subtours() []Cut {
	const light = 2 - MinViolation
	var found []Cut
	g := s.unshrunk()
	for g.n > 2 {
		degrees := make([]float64, g.n)
		for _, f := range g.Flows {
			degrees[f.A] += f.X
			degrees[f.B] += f.X
		}
		sets := graph.NewSets(g.n)
		if g.joinHeavy(sets, degrees) <= g.n/16 {
			sets.Reset()
			g.joinByAdjacency(sets, light)
		}
		before := g
		g = g.shrink(sets)
		if g.n == before.n || g.n == 1 {
			break
		}
		for v, members := range g.members {
			if len(members) > 1 && g.flowOut(int32(v), g.marks) < light {
				found = append(found, Cut{members})
			}
		}
	}
	s.Work += g.Work
	return found
}

// joinHeavy joins pairs of nodes, each node once, where one sends at least half
// of its flow to the other: moving it across would not make a cut heavier.
func (s shrunk) joinHeavy(sets graph.Sets, degrees []float64) (joined int) {
	used := make([]bool, s.n)
	for _, f := range s.Flows {
		if !used[f.A] && !used[f.B] && 2*f.X >= min(degrees[f.A], degrees[f.B])-epsilon {
			used[f.A], used[f.B] = true, true
			sets.Join(f.A, f.B)
			joined++
		}
	}
	return joined
}

// joinByAdjacency takes the nodes in order of their flow to those already taken.
// When an edge brings that flow to enough, no lighter cut parts its ends; nor does
// any but the last node's own border part the ends of its last edge.
func (s shrunk) joinByAdjacency(sets graph.Sets, enough float64) {
	flow, taken, latest := make([]float64, s.n), make([]bool, s.n), make([]int32, s.n)
	for first := range int32(s.n) {
		if taken[first] {
			continue
		}
		last, waiting := first, &byFlow{{first, 0}}
		for latest[first] = first; waiting.Len() > 0; {
			v := heap.Pop(waiting).(attached).node
			if taken[v] {
				continue
			}
			taken[v], last = true, v
			for _, arc := range s.lists.At(v) {
				if w := arc.To; !taken[w] {
					flow[w], latest[w] = flow[w]+s.Flows[arc.Edge].X, v
					if flow[w] >= enough {
						sets.Join(v, w)
					}
					heap.Push(waiting, attached{w, flow[w]})
				}
			}
		}
		sets.Join(last, latest[last])
	}
	s.Work += 150 * int64(len(s.Flows))
}

type attached struct {
	node int32
	flow float64
}

// byFlow is a heap with the most attached node on top.
type byFlow []attached

func (h byFlow) Len() int           { return len(h) }
func (h byFlow) Less(i, j int) bool { return h[i].flow > h[j].flow }
func (h byFlow) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byFlow) Push(x any)        { *h = append(*h, x.(attached)) }

func (h *byFlow) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// Islands returns a cut for each part of a support that falls apart.
func (s *Support) Islands() []Cut {
	var found []Cut
	if parts := s.components(func(float64) bool { return true }); len(parts) > 1 {
		for _, part := range parts {
			found = append(found, Cut{part})
		}
	}
	return found
}
