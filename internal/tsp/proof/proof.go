// Package proof bounds a route's length by branch and cut, until the bound meets
// the best route.
//
// The linear program only proposes. Every bound, every edge given up and every
// branch closed rests on its duals rounded to integers and checked against all
// pairs of nodes (see certificate), so rounding errors may cost a proof but
// cannot make a false one.
package proof

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/lp"
	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// A Partner is the search for routes that runs beside the proof.
type Partner interface {
	// Spend is a [graph.Spend].
	Spend(work int64) bool
	// Best returns the shortest tour known.
	Best() graph.Tour
	// Found hands over a shorter one.
	Found(graph.Tour)
	// Bounded says that no route is shorter than length.
	Bounded(length int64)
	// Suggest hands over the edges of a fractional tour, the most used first.
	Suggest([]graph.Edge)
}

// A Solver holds the state of one proof.
type Solver struct {
	ctx     context.Context
	route   *graph.Route
	gauge   graph.Gauge
	partner Partner
	random  *rand.Rand
	stopped bool
	unit    int64   // every length is a multiple of it
	nodes   []int32 // the route's number for each of ours, which run along the first tour
	best    graph.Tour

	program
	catalogue catalogue
	splits    int      // how many branches have been split
	supports  int      // how many have been separated
	live      [][]pair // by lower node, in order; nil while all pairs are

	// For tests: damage spoils the duals before they are used, and without combs
	// even small problems have to branch.
	damage  func(duals []float64)
	noCombs bool
}

var Log func(format string, args ...any)

// A Start is what a proof begins with. It affects only how long that takes.
type Start struct {
	Edges   []graph.Edge // likely to be in a good route
	Islands [][]int32    // sets of points that a route is likely to enter only once
	Seed    uint64
}

// New prepares a proof. The route needs four nodes or more.
func New(ctx context.Context, route *graph.Route, gauge graph.Gauge, partner Partner, start Start) *Solver {
	n := route.Nodes()
	s := &Solver{ctx: ctx, route: route, gauge: gauge, partner: partner, random: rand.New(rand.NewPCG(start.Seed, 0)), unit: 1, best: partner.Best()}
	if route.Odd != nil {
		s.unit = route.Scale
	}
	s.nodes, s.Noise = s.best.Order, 0.005/float64(n)
	s.catalogue = catalogue{n: n, borders: map[uint64]*border{}, rows: map[uint64]*row{}}
	s.init(n)

	ours := make([]int32, n)
	for v, node := range s.nodes {
		ours[node] = int32(v)
	}
	var columns []graph.Edge
	lengths, _ := gauge.Lengths(s.nodes)
	for v := 1; v < len(lengths); v++ {
		columns = append(columns, graph.Edge{A: int32(v - 1), B: int32(v), Length: lengths[v-1]})
	}
	for _, e := range start.Edges {
		if a, b := ours[e.A], ours[e.B]; !s.fixed(min(a, b), max(a, b)) {
			columns = append(columns, graph.Edge{A: a, B: b, Length: e.Length})
		}
	}
	s.addEdges(graph.Distinct(columns, n), s.columnCost)
	var rows []*row
	for _, island := range start.Islands {
		set := make([]int32, len(island))
		for i, node := range island {
			set[i] = ours[node]
		}
		if r := s.catalogue.row(cuts.Cut{set}); r != nil {
			rows = append(rows, r)
		}
	}
	s.addCuts(rows)
	return s
}

func (s *Solver) spend(work int64) bool {
	work, s.Work = work+3*s.Work/2, 0
	s.stopped = s.stopped || !s.partner.Spend(work)
	return !s.stopped
}

// cutoff is an objective that closes a branch, with room for the noise.
func (s *Solver) cutoff() float64 { return float64(s.mostCost()/s.unit) + 0.02 }

// Run goes on until the best route is proved shortest, the partner stops it, or
// rounding errors leave nothing more to try.
func (s *Solver) Run() {
	root := &branch{}
	open, stuck := []*branch{root}, graph.Far
	for nodes, rootBest := 0, s.best.Length; len(open) > 0 && s.spend(0); nodes++ {
		// A shorter route lets the root give up more edges.
		if s.adopt(s.partner.Best()); s.best.Length < rootBest && nodes > 0 {
			rootBest = s.best.Length
			s.enter(root)
			s.tighten(root)
			open = slices.DeleteFunc(open, func(*branch) bool { return root.bound >= s.best.Length })
			continue
		}
		b := slices.MinFunc(open, func(x, y *branch) int { return cmp.Compare(x.guess, y.guess) })
		open = slices.DeleteFunc(open, func(other *branch) bool { return other == b })
		if b.bound < s.best.Length {
			s.enter(b)
			support := s.tighten(b)
			if b == root {
				rootBest = s.best.Length
			}
			var halves []*branch
			if support != nil {
				halves = s.split(b, support)
			}
			if open = append(open, halves...); halves == nil {
				stuck = min(stuck, b.bound)
			}
			if Log != nil {
				Log("node %d depth %d open %d guess %.2f obj %.2f best %d rows %d cols %d", nodes, b.depth, len(open), b.guess, s.Objective(), s.best.Length/s.unit, len(s.cuts), len(s.edges))
			}
		}
		bound := min(stuck, s.best.Length)
		for _, b := range open {
			bound = min(bound, b.bound)
		}
		s.partner.Bounded(bound)
	}
	if len(open) == 0 {
		s.partner.Bounded(min(stuck, s.best.Length))
	}
}

func (s *Solver) adopt(tour graph.Tour) {
	if tour.Length < s.best.Length {
		s.best = tour
		s.syncColumns()
	}
}

// solve runs the simplex method in stretches, so that it can be stopped.
func (s *Solver) solve(cutoff float64) lp.Status {
	status := lp.Unfinished
	for range 20 + s.n {
		if status = s.Solve(200, cutoff); !s.spend(0) || status != lp.Unfinished {
			break
		}
	}
	return status
}

var RootTail, NodeTail = 0.005, 0.05

// tighten adds cuts and edges to the program of a branch for as long as that
// raises its bound. It returns the fractional tour that is left, or nil if there
// is nothing to branch on.
func (s *Solver) tighten(b *branch) *cuts.Support {
	var history []float64 // of the objective, since edges were last added
	tail, window := NodeTail, 2
	if b.row == nil {
		tail, window = RootTail, 5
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
				rows = s.separate(support, b.row == nil)
			}
		}
		if Log != nil && b.row == nil {
			Log("round %d status %d obj %.3f best %d rows %d cols %d pool %d new %d bound %d", round, status, s.Objective(), s.best.Length/s.unit, len(s.cuts), len(s.edges), len(s.pool), len(rows), b.bound/s.unit)
		}
		if len(rows) == 0 || round%4 == 1 && b.row == nil {
			added := s.reprice(b, status == lp.Optimal)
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

// reprice raises the bound of a branch by the current duals, and returns the
// number of edges that they ask for, which it adds.
func (s *Solver) reprice(b *branch, optimal bool) int {
	p := s.price()
	if b.bound = max(b.bound, p.bound); b.row == nil {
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
		s.dropEdges(func(j int) bool { return costs[j] > limit })
	}
	if b.row == nil && len(p.missing) <= s.n/20 {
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
			used = append(used, j)
		}
	}
	slices.SortStableFunc(used, func(j, k int) int { return cmp.Compare(x[k], x[j]) })
	edges := []graph.Edge{{B: int32(s.n - 1)}}
	for _, j := range used {
		e := s.edges[j]
		edges = append(edges, graph.Edge{A: s.nodes[e.A], B: s.nodes[e.B], Length: e.Length})
	}
	if s.partner.Suggest(edges[1:]); !whole(support) || len(edges) < s.n {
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
