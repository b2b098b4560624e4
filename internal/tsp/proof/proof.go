// Package proof bounds a route's length by branch and cut, until the bound meets
// the best route.
//
// The linear program only proposes. Every bound, every edge given up and every
// branch closed rests on its duals rounded to integers and checked against all
// pairs of nodes (see certificate), so rounding errors may cost a proof but
// cannot make a false one.
package proof

import (
	"context"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/internal/graph"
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

// A Solver holds the state of one proof. Its own program is always the root's; copies of
// it explore the branches.
type Solver struct {
	ctx                context.Context
	route              *graph.Route
	gauge              graph.Gauge
	partner            Partner
	random             *rand.Rand
	threads            int
	gaugeOf            func(thread int) graph.Gauge
	stopped, branching bool
	unit               int64   // every length is a multiple of it
	nodes              []int32 // the route's number for each of ours, which run along the first tour
	best               graph.Tour

	program
	catalogue catalogue
	triedGap  int64    // the widest gap at which edges are worth eliminating again
	supports  int      // how many have been separated
	live      [][]pair // by lower node, in order; nil while all pairs are

	// For tests: damage spoils the duals before they are used, and without combs
	// even small problems have to branch.
	damage  func(duals []float64)
	noCombs bool
	splits  int // how many branches have been split
}

// A Start is what a proof begins with. It affects only how long that takes.
type Start struct {
	Edges   []graph.Edge // likely to be in a good route
	Islands [][]int32    // sets of points that a route is likely to enter only once
	Seed    uint64
}

// New prepares a proof on that many threads, each of which measures with its own gauge.
// The route needs four nodes or more.
func New(ctx context.Context, route *graph.Route, threads int, gaugeOf func(thread int) graph.Gauge, partner Partner, start Start) *Solver {
	n, gauge := route.Nodes(), gaugeOf(0)
	s := &Solver{ctx: ctx, route: route, gauge: gauge, partner: partner, random: rand.New(rand.NewPCG(start.Seed, 0)), unit: 1, triedGap: graph.Far, best: partner.Best()}
	s.threads, s.gaugeOf = threads, gaugeOf
	if route.Odd != nil {
		s.unit = route.Scale
	}
	s.nodes, s.Noise = s.best.Order, 0.005/float64(n)
	s.catalogue = newCatalogue(n)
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
	if route.Paired {
		s.syncColumns()
	}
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
	work, s.Work = 2*work+3*s.Work, 0
	return s.charge(work)
}

// charge is spend for work that is weighted already, as [graph.Spend] counts it.
func (s *Solver) charge(work int64) bool {
	s.stopped = s.stopped || !s.partner.Spend(work)
	return !s.stopped
}

// cutoff is an objective that closes a branch, with room for the noise.
func (s *Solver) cutoff() float64 { return float64(s.mostCost()/s.unit) + 0.02 }

// Run goes on until the best route is proved shortest, the partner stops it, or
// rounding errors leave nothing more to try.
func (s *Solver) Run() {
	root := &branch{}
	t := tree{Solver: s, stuck: graph.Far}
	defer t.dismiss()
	t.grow(root, s.explore(root))
	for rootBest := s.best.Length; t.bound() < s.best.Length && t.unfinished() && s.spend(0); {
		s.branching = true
		s.adopt(s.partner.Best())
		if s.best.Length < rootBest {
			// A shorter route lets the root give up more edges.
			s.tighten(root)
			rootBest = s.best.Length
			if root.bound >= s.best.Length {
				return
			}
		}
		t.advance()
		s.partner.Bounded(t.bound())
	}
	s.partner.Bounded(t.bound())
}

// Branching reports whether the proof has left the root, and so can use many threads.
func (s *Solver) Branching() bool { return s.branching }

func (s *Solver) adopt(tour graph.Tour) {
	if tour.Length < s.best.Length {
		s.best = tour
		s.syncColumns()
	}
}
