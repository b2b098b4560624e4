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
			r.pin(b.twice)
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

// Strong branching tries this many edges and sets for a few simplex steps, and then the
// finalists among them for longer.
const (
	edgeTries, setTries, heatSteps = 4, 28, 20
	finalists, finalSteps          = 5, 130
)

// candidates returns rows whose border is crossed about three times.
func (s *Solver) candidates(support *cuts.Support) []*row {
	type candidate struct {
		set   []int32
		score float64
	}
	var edges, sets []candidate
	for _, f := range support.Flows {
		if off := math.Abs(f.X - 0.5); off < 0.5-1e-4 {
			edges = append(edges, candidate{[]int32{f.A, f.B}, off + 0.1*s.random.Float64()})
		}
	}
	for _, r := range s.cuts {
		for _, b := range r.borders {
			if off := math.Abs(support.Crossing(b.nodes) - 3); off < 0.9 && len(b.nodes) > 2 {
				sets = append(sets, candidate{b.nodes, off + 0.3*s.random.Float64()})
			}
		}
	}
	var rows []*row
	take := func(list []candidate, count int) {
		slices.SortStableFunc(list, func(x, y candidate) int { return cmp.Compare(x.score, y.score) })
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

// split tries both sides of each candidate by strong branching, and returns the halves
// of b for the one that raises the objective most.
func (s *Solver) split(b *branch, support *cuts.Support) []*branch {
	s.splits++
	var binding []cuts.Cut
	for i, r := range s.cuts {
		if !s.Loose(s.n + i) {
			binding = append(binding, r.cut)
		}
	}
	rows := s.candidates(support)
	s.addCuts(rows)
	s.Solve(0, s.cutoff())
	saved, base := s.Save(), s.Objective()
	trials := make([]trial, len(rows))
	for i, r := range rows {
		trials[i].row = r
	}
	for _, steps := range []int{heatSteps, finalSteps} {
		for i := range trials {
			if !s.spend(0) {
				return nil
			}
			s.probe(&trials[i], steps, saved, base)
		}
		slices.SortStableFunc(trials, func(x, y trial) int { return cmp.Compare(y.score, x.score) })
		trials = trials[:min(len(trials), finalists)]
	}
	if len(trials) == 0 {
		return nil
	}
	halves := make([]*branch, 2)
	for side, guess := range trials[0].objectives {
		halves[side] = &branch{parent: b, set: trials[0].row.cut[0], twice: side == 0, bound: b.bound, guess: guess, cuts: binding, solver: s}
	}
	return halves
}

// A trial is a row to branch on, and what that promises.
type trial struct {
	row        *row
	objectives [2]float64 // with its border crossed twice, and more often
	score      float64
}

// probe takes some steps on both sides of a trial, from a saved basis whose objective is base.
func (s *Solver) probe(t *trial, steps int, saved lp.Basis, base float64) {
	i := slices.Index(s.cuts, t.row)
	t.score = 1
	for side := range t.objectives {
		t.row.pin(side == 0)
		s.syncRow(i)
		t.objectives[side] = s.cutoff()
		if s.Solve(steps, s.cutoff()) != lp.Cutoff {
			t.objectives[side] = s.Objective()
		}
		t.score *= max(t.objectives[side]-base, 0) + 0.01*(s.cutoff()-base)
		t.row.free()
		s.Restore(saved)
	}
}
