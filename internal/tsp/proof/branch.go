package proof

import (
	"cmp"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/lp"
	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// A branch is the tours that obey some decisions. A tour crosses any border an
// even number of times, so one that is crossed twice and one that is crossed four
// times or more leave no tour out. For a set of two nodes, that is "with this
// edge" and "without"; for a room, it is whether the route comes back to it.
type branch struct {
	parent *branch
	set    []int32 // nil for the root
	twice  bool
	bound  int64   // holds for all its tours
	guess  float64 // of its program's objective

	cuts   []cuts.Cut // those that held up its parent's bound, until it is entered
	solver *Solver    // whose program was its parent's
}

func (b *branch) isRoot() bool { return b.parent == nil }

func (b *branch) impose(r *row) {
	r.pinned = true
	if b.twice {
		r.most = 2
	} else {
		r.least = 4
	}
}

// enter makes the program that of the branch.
func (s *Solver) enter(b *branch) {
	for _, r := range s.cuts {
		r.free()
	}
	var rows []*row
	for _, c := range b.cuts {
		rows = append(rows, s.catalogue.row(c))
		s.Work += int64(len(c)) * int64(100+s.n/2)
	}
	b.cuts = nil
	for ; !b.isRoot(); b = b.parent {
		// Should another cut have the same hash, the branch stays whole: weaker, never wrong.
		if r := s.catalogue.row(cuts.Cut{b.set}); s.catalogue.isSubtour(r, b.set) {
			b.impose(r)
			rows = append(rows, r)
		}
	}
	s.addCuts(rows)
	for i := range s.cuts {
		s.syncRow(i)
	}
}

// explore raises the bound of the branch that the program is in. It returns the halves
// of the branch, or nil if it is closed or cannot be split.
func (s *Solver) explore(b *branch) []*branch {
	support := s.tighten(b)
	if support == nil {
		return nil
	}
	return s.split(b, support)
}

// Strong branching tries this many edges and sets, each for this many simplex steps.
const edgeTries, setTries, probeSteps = 6, 10, 60

// contenders returns rows whose border is crossed about three times.
func (s *Solver) contenders(support *cuts.Support) []*row {
	type contender struct {
		set   []int32
		score float64
	}
	var edges, sets []contender
	for _, f := range support.Flows {
		if off := math.Abs(f.X - 0.5); off < 0.5-1e-4 {
			edges = append(edges, contender{[]int32{f.A, f.B}, off + 0.1*s.random.Float64()})
		}
	}
	for _, r := range s.cuts {
		for _, b := range r.borders {
			if off := math.Abs(support.Crossing(b.nodes) - 3); off < 0.9 && len(b.nodes) > 2 {
				sets = append(sets, contender{b.nodes, off + 0.3*s.random.Float64()})
			}
		}
	}
	var rows []*row
	take := func(list []contender, count int) {
		slices.SortStableFunc(list, func(x, y contender) int { return cmp.Compare(x.score, y.score) })
		for _, c := range list {
			if r := s.catalogue.row(cuts.Cut{c.set}); count > 0 && r != nil && len(r.cut) == 1 && !r.pinned && !slices.Contains(rows, r) {
				rows = append(rows, r)
				count--
			}
			if count == 0 {
				return
			}
		}
	}
	take(edges, edgeTries)
	take(sets, setTries)
	return rows
}

// split tries both sides of each contender for a few steps of the simplex method,
// and returns the halves of b for the one that raises the objective most.
func (s *Solver) split(b *branch, support *cuts.Support) []*branch {
	s.splits++
	var binding []cuts.Cut
	for i, r := range s.cuts {
		if !s.Loose(s.n + i) {
			binding = append(binding, r.cut)
		}
	}
	rows := s.contenders(support)
	s.addCuts(rows)
	s.Solve(0, s.cutoff())
	saved, base := s.Save(), s.Objective()
	var best []*branch
	bestScore := -1.0
	for _, r := range rows {
		i, score := slices.Index(s.cuts, r), 1.0
		halves := make([]*branch, 2)
		for side := range halves {
			half := &branch{parent: b, set: r.cut[0], twice: side == 0, bound: b.bound, cuts: binding, solver: s}
			half.impose(r)
			s.syncRow(i)
			half.guess = s.cutoff()
			if s.Solve(probeSteps, s.cutoff()) != lp.Cutoff {
				half.guess = s.Objective()
			}
			score *= max(half.guess-base, 0) + 0.01*(s.cutoff()-base)
			halves[side] = half
			r.free()
			s.Restore(saved)
		}
		if score > bestScore || best == nil {
			best, bestScore = halves, score
		}
		if !s.spend(0) {
			break
		}
	}
	return best
}
