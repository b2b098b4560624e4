package proof

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/lp"
	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// solve runs the simplex method in stretches, so that it can be stopped.
func (s *Solver) solve(cutoff float64) lp.Status {
	status := lp.Unfinished
	for range 20 + s.n {
		status = s.Solve(100, cutoff)
		if !s.spend(0) || status != lp.Unfinished {
			break
		}
	}
	return status
}

// tighten adds cuts and edges to the program of a branch for as long as that
// raises its bound. It returns the fractional tour that is left, or nil if there
// is nothing to branch on.
func (s *Solver) tighten(b *branch) *cuts.Support {
	var history []float64 // of the objective, since edges were last added
	// Cutting stops once a window of rounds has closed less than this share of the gap.
	tail, window := 0.05, 2
	if b.isRoot() {
		tail, window = 0.02, 10
	}
	for round, beyond := 1, 0.0; ; round++ {
		s.adopt(s.partner.Best())
		status := s.solve(s.cutoff() + beyond)
		if s.stopped {
			return nil
		}
		var support *cuts.Support
		var rows []*row
		if status == lp.Optimal {
			support, history = s.support(), append(history, s.Objective())
			if s.offer(support) {
				continue
			}
			k, gap := len(history)-1, s.cutoff()-s.Objective()
			if k < window || history[k]-history[k-window] > tail*gap || whole(support) {
				rows = s.separate(support, b.isRoot())
			}
		}
		if len(rows) == 0 || b.isRoot() && (round%4 == 1 || s.worthPricing(b)) {
			added := s.reprice(b, status == lp.Optimal, len(rows) == 0)
			if b.bound >= s.best.Length || s.stopped {
				return nil
			}
			if status == lp.Cutoff && added == 0 && beyond < 1e3 {
				// Rounding has eaten the margin, so the duals must go further.
				beyond = 8*beyond + 0.25
			} else if added == 0 && len(rows) == 0 {
				return support
			}
			if added > s.n/50 {
				history = history[:0]
			}
		}
		if status == lp.Optimal {
			s.retireCuts()
		}
		s.addCuts(rows)
		s.forget()
	}
}

// worthPricing reports whether the objective promises to close a good part of a branch's gap.
func (s *Solver) worthPricing(b *branch) bool {
	promised := s.lengthFor(int64(s.Objective()) * s.unit)
	return 12*(promised-b.bound) > s.best.Length-b.bound
}

// reprice raises the bound of a branch by the current duals, and returns the
// number of edges that they ask for, which it adds. Once no more cuts are coming, the
// root also gives up the edges that it can.
func (s *Solver) reprice(b *branch, optimal, lastCuts bool) int {
	p := s.price()
	b.bound = max(b.bound, p.bound)
	if b.isRoot() {
		s.partner.Bounded(b.bound)
	}
	if b.bound >= s.best.Length {
		return 0
	}
	if optimal && len(s.edges) > 4*s.n {
		costs := make([]float64, len(s.edges))
		for j := range costs {
			costs[j] = s.Reduced(j)
		}
		limit := max(slices.Sorted(slices.Values(costs))[7*s.n/2], 0.01*float64(s.route.Scale/s.unit))
		s.dropEdges(func(j int) bool { return costs[j] > limit && !s.fixed(s.edges[j].A, s.edges[j].B) })
	}
	if b.isRoot() && lastCuts && len(p.missing) <= s.n/20 {
		s.eliminate(p)
	}
	if len(p.missing) > 0 {
		s.addEdges(p.missing, s.columnCost)
	}
	return len(p.missing)
}

func whole(support *cuts.Support) bool {
	return !slices.ContainsFunc(support.Flows, func(f cuts.Flow) bool { return f.X < 1-1e-4 && f.X > 1e-4 })
}

// offer passes a fractional tour to the partner, and reports whether it is a
// real tour and the best so far.
func (s *Solver) offer(support *cuts.Support) bool {
	x := s.Values()
	var used []int
	for j := 1; j < len(x); j++ {
		if x[j] > 1e-6 {
			// A little chance makes each suggestion start the search somewhere new.
			x[j], used = x[j]+0.4*s.random.Float64(), append(used, j)
		}
	}
	slices.SortStableFunc(used, func(j, k int) int { return cmp.Compare(x[k], x[j]) })
	edges := []graph.Edge{{B: int32(s.n - 1)}}
	for _, j := range used {
		e := s.edges[j]
		edges = append(edges, graph.Edge{A: s.nodes[e.A], B: s.nodes[e.B], Length: e.Length})
	}
	s.partner.Suggest(edges[1:])
	if !whole(support) || len(edges) < s.n {
		return false
	}
	links, degrees := make([][2]int32, s.n), make([]int, s.n)
	for _, e := range edges[:s.n] {
		links[e.A][degrees[e.A]%2], links[e.B][degrees[e.B]%2] = e.B, e.A
		degrees[e.A]++
		degrees[e.B]++
	}
	order := graph.Follow(links)
	if order == nil {
		return false
	}
	tour, ok := s.gauge.Tour(order)
	if !ok || tour.Length >= s.best.Length {
		return false
	}
	s.adopt(tour)
	s.partner.Found(tour)
	return true
}
