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
	row    *row
	twice  bool
	bound  int64   // holds for all its tours
	guess  float64 // of its program's objective
}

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
	for ; b.row != nil; b = b.parent {
		b.row.free()
		b.impose(b.row)
		rows = append(rows, b.row)
	}
	s.addCuts(rows)
	for i := range s.cuts {
		s.syncRow(i)
	}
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
			if r := s.catalogue.row(cuts.Cut{c.set}); count > 0 && r != nil && !r.pinned && !slices.Contains(rows, r) {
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
			half := &branch{parent: b, row: r, twice: side == 0, bound: b.bound}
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
