package ascent

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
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
	levels   []level
	branches []branch // in the order of a tree, the root first
}

// A branch is a point of the tree and all below it.
type branch struct {
	point, parent int32   // the parent is a place among the branches
	length        int64   // of the edge to the parent
	resistance    float64 // of its border
	flow          float64
	wanted        float64 // the point's penalty, before the slope is capped
	penalty       int64
}

// A level is a division of the points into groups; the first has one point in each.
type level struct {
	into       []int32 // the group of the next level that each belongs to
	resistance []float64
	value      []float64
}

func newSmoother(edges, tree []graph.Edge, n int, scale int64, threads int) *smoother {
	s := &smoother{}
	par.For(threads, 2, func(_, task int) {
		if task == 0 {
			s.levels = newLevels(edges, n, scale)
		} else {
			s.branches = newBranches(edges, graph.NewTree(n, tree), scale)
		}
	})
	return s
}

func conductance(e graph.Edge, scale int64) float64 { return 1 / float64(max(e.Length, scale)) }

func newLevels(edges []graph.Edge, n int, scale int64) (levels []level) {
	spanner := graph.Spanner{Merged: func(into []int32, _ int) {
		levels = append(levels, level{slices.Clone(into), make([]float64, len(into)), make([]float64, len(into))})
	}}
	spanner.Span(edges, make([]int64, n))
	for _, e := range edges {
		conductance := conductance(e, scale)
		for l, a, b := 0, e.A, e.B; a != b; l++ {
			level := &levels[l]
			level.resistance[a] += conductance
			level.resistance[b] += conductance
			a, b = level.into[a], level.into[b]
		}
	}
	for _, l := range levels {
		for g, conductance := range l.resistance {
			l.resistance[g] = 1 / conductance
		}
	}
	return levels
}

func newBranches(edges []graph.Edge, tree *graph.Tree, scale int64) []branch {
	n := len(tree.Order)
	border := make([]float64, n) // its conductance, by point
	for _, e := range edges {
		// An edge borders on every branch along the tree's way between its ends. They
		// may all move at once, so it counts that many times for each.
		meet := tree.Meet(e.A, e.B)
		conductance := conductance(e, scale) * float64(tree.Depth[e.A]+tree.Depth[e.B]-2*tree.Depth[meet])
		border[e.A] += conductance
		border[e.B] += conductance
		border[meet] -= 2 * conductance
	}
	for _, v := range slices.Backward(tree.Order[1:]) {
		border[tree.Parent[v]] += border[v]
	}
	branches, place := make([]branch, n), make([]int32, n)
	for i := 1; i < n; i++ {
		v := tree.Order[i]
		resistance := branchWeight / max(border[v], 1/float64(graph.MaxOffset))
		place[v], branches[i] = int32(i), branch{point: v, parent: place[tree.Parent[v]], length: tree.Length[v], resistance: resistance}
	}
	return branches
}

// move changes the penalties by size times the smoothed excess.
//
// Penalties never gain by differing more than their points' distance, and in a
// dead end the best differ by just that. One step too far would make a point the
// nearest to hundreds, so the slope along each edge of the tree is capped, with
// the branch below following.
func (s *smoother) move(penalties []int64, excess []float64, size float64) {
	change := s.apply(excess)
	root := &s.branches[0]
	root.wanted, root.penalty = float64(penalties[0])+size*change[0], penalties[0]
	for i := 1; i < len(s.branches); i++ {
		b := &s.branches[i]
		parent := &s.branches[b.parent]
		b.wanted = float64(penalties[b.point]) + size*change[b.point]
		slope := min(max(int64(math.RoundToEven(b.wanted-parent.wanted)), -b.length), b.length)
		b.penalty = min(max(parent.penalty+slope, -graph.MaxOffset), graph.MaxOffset)
		penalties[b.point] = b.penalty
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
	change, branches := s.levels[0].value, s.branches
	for i := range branches {
		branches[i].flow = excess[branches[i].point]
	}
	for i := len(branches) - 1; i > 0; i-- {
		branches[branches[i].parent].flow += branches[i].flow
	}
	branches[0].flow = 0
	for i := 1; i < len(branches); i++ {
		b := &branches[i]
		b.flow = branches[b.parent].flow + b.flow*b.resistance
		change[b.point] += b.flow
	}
	return change
}
