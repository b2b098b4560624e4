package ascent

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// branchWeight makes up for the caution with which a branch's border is measured.
const branchWeight = 5

// A smoother turns the excess of edges at each point into a change of penalties.
//
// Changing each point's penalty by its own excess crawls where a whole cluster
// or a whole dead end must sink together. Near its top the bound curves like the
// Laplacian of the sparse graph, with conductance 1/length, so the smoother
// applies a cheap inverse of that: it moves single points, ever larger groups of
// them, and the branches of a tree, each by its total excess over the
// conductance of its border.
type smoother struct {
	levels     []level
	tree       *graph.Tree
	resistance []float64 // of the border of the branch below each point
	flow       []float64
}

// A level is a division of the points into groups; the first has one point in each.
type level struct {
	into       []int32 // the group of the next level that each belongs to
	resistance []float64
	value      []float64
}

func newSmoother(edges, tree []graph.Edge, n int, scale int64) *smoother {
	s := &smoother{tree: graph.NewTree(n, tree), resistance: make([]float64, n), flow: make([]float64, n)}
	spanner := graph.Spanner{Merged: func(into []int32, _ int) {
		s.levels = append(s.levels, level{slices.Clone(into), make([]float64, len(into)), make([]float64, len(into))})
	}}
	spanner.Span(edges, make([]int64, n))
	for _, e := range edges {
		conductance := 1 / float64(max(e.Length, scale))
		for l, a, b := 0, e.A, e.B; a != b; l++ {
			level := &s.levels[l]
			level.resistance[a] += conductance
			level.resistance[b] += conductance
			a, b = level.into[a], level.into[b]
		}
		// An edge borders on every branch along the tree's way between its ends. They
		// may all move at once, so it counts that many times for each.
		meet := s.tree.Meet(e.A, e.B)
		conductance *= float64(s.tree.Depth[e.A] + s.tree.Depth[e.B] - 2*s.tree.Depth[meet])
		s.resistance[e.A] += conductance
		s.resistance[e.B] += conductance
		s.resistance[meet] -= 2 * conductance
	}
	for _, v := range slices.Backward(s.tree.Order[1:]) {
		s.resistance[s.tree.Parent[v]] += s.resistance[v]
		s.resistance[v] = branchWeight / max(s.resistance[v], 1/float64(graph.MaxOffset))
	}
	for _, l := range s.levels {
		for g, conductance := range l.resistance {
			l.resistance[g] = 1 / conductance
		}
	}
	return s
}

// move changes the penalties by size times the smoothed excess.
//
// Penalties never gain by differing more than their points' distance, and in a
// dead end the best differ by just that. One step too far would make a point the
// nearest to hundreds, so the slope along each edge of the tree is capped, with
// the branch below following.
func (s *smoother) move(penalties []int64, excess []float64, size float64) {
	wanted := s.apply(excess)
	for v, p := range penalties {
		wanted[v] = float64(p) + size*wanted[v]
	}
	for _, v := range s.tree.Order[1:] {
		parent, most := s.tree.Parent[v], float64(s.tree.Length[v])
		slope := int64(math.Round(min(max(wanted[v]-wanted[parent], -most), most)))
		penalties[v] = min(max(penalties[parent]+slope, -graph.MaxOffset), graph.MaxOffset)
	}
}

// apply returns the change for each point, valid until the next call.
func (s *smoother) apply(excess []float64) []float64 {
	copy(s.levels[0].value, excess)
	for l := 1; l < len(s.levels); l++ {
		fine, coarse := s.levels[l-1], s.levels[l].value
		clear(coarse)
		for g, value := range fine.value {
			coarse[fine.into[g]] += value
		}
	}
	for l, level := range slices.Backward(s.levels) {
		for g := range level.value {
			level.value[g] *= level.resistance[g]
			if l+1 < len(s.levels) {
				level.value[g] += s.levels[l+1].value[level.into[g]]
			}
		}
	}
	change, flow, parent := s.levels[0].value, s.flow, s.tree.Parent
	copy(flow, excess)
	for _, v := range slices.Backward(s.tree.Order[1:]) {
		flow[parent[v]] += flow[v]
	}
	flow[0] = 0
	for _, v := range s.tree.Order[1:] {
		flow[v] = flow[parent[v]] + flow[v]*s.resistance[v]
		change[v] += flow[v]
	}
	return change
}
