package proof

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// idlePartner finds no routes, so the proof must find the best one by itself.
type idlePartner struct {
	best          graph.Tour
	bound, credit int64
}

func (p *idlePartner) Spend(work int64) bool { p.credit -= work + 1000; return p.credit > 0 }
func (p *idlePartner) Best() graph.Tour      { return p.best }
func (p *idlePartner) Found(tour graph.Tour) { p.best = tour }
func (p *idlePartner) Bounded(length int64)  { p.bound = max(p.bound, length) }
func (p *idlePartner) Suggest([]graph.Edge)  {}

func inOrder(route *graph.Route) graph.Tour {
	order := make([]int32, route.Nodes())
	for i := range order {
		order[i] = int32(i)
	}
	tour, _ := route.Gauge(0).Tour(order)
	return tour
}

// prepare returns a proof that starts from an arbitrary route, and the optimum.
func prepare(t *testing.T, seed uint64, credit int64) (*Solver, *idlePartner, int64) {
	t.Helper()
	c := testcase.New(seed, 3+int(seed%11))
	route := &graph.Route{Metric: dist.NewSpace(t.Context(), c.Grid, c.Points, 1), FixedEnd: c.Ending != testcase.Anywhere, Scale: dist.Straight, Odd: c.Odd()}
	_, optimum, err := subset.Solve(t.Context(), c.Distances(dist.Straight, dist.Diagonal), len(c.Points), route.FixedEnd)
	if err != nil {
		t.Fatal(err)
	}
	partner := &idlePartner{best: inOrder(route), credit: credit}
	return New(t.Context(), route, 1, route.Gauge, partner, Start{Seed: seed}), partner, optimum
}

func TestProofsAgreeWithTheSubsetTable(t *testing.T) {
	branched := 0
	for seed := range uint64(3000) {
		s, partner, optimum := prepare(t, seed, 1e9)
		s.noCombs = seed%7 < 5
		s.Run()
		if partner.bound != optimum || partner.best.Length != optimum {
			t.Fatalf("seed %d: bound %d, route %d, optimum %d", seed, partner.bound, partner.best.Length, optimum)
		}
		branched += min(s.splits, 1)
	}
	if branched < 30 {
		t.Errorf("only %d proofs had to branch", branched)
	}
}

func TestBranchingDoesNotDependOnThreads(t *testing.T) {
	splits := 0
	for seed := range uint64(12) {
		c := testcase.New(seed, 50)
		var partners [2]idlePartner
		for i, threads := range []int{1, 3} {
			route := &graph.Route{Metric: dist.NewSpace(t.Context(), c.Grid, c.Points, 1), FixedEnd: c.Ending != testcase.Anywhere, Scale: dist.Straight, Odd: c.Odd()}
			partners[i] = idlePartner{best: inOrder(route), credit: 1e8}
			s := New(t.Context(), route, threads, route.Gauge, &partners[i], Start{})
			s.noCombs = true
			s.Run()
			splits += s.splits
		}
		if !reflect.DeepEqual(partners[0], partners[1]) {
			t.Errorf("seed %d: one thread came to %v, and three to %v", seed, partners[0], partners[1])
		}
	}
	if splits < 4*maxWorkers {
		t.Errorf("only %d branches were split", splits)
	}
}

func TestADamagedSimplexNeverProvesTooMuch(t *testing.T) {
	damages := []func(y float64, random *rand.Rand) float64{
		func(y float64, _ *rand.Rand) float64 { return y * 1.05 },
		func(y float64, r *rand.Rand) float64 { return y + r.NormFloat64()/3 },
		func(y float64, r *rand.Rand) float64 { return y * (1 + r.NormFloat64()/100) },
		func(y float64, _ *rand.Rand) float64 { return -y },
		func(y float64, _ *rand.Rand) float64 { return y*1e17 + 1e18 },
		func(y float64, r *rand.Rand) float64 {
			return []float64{y, y, math.NaN(), math.Inf(1), 1e300}[r.IntN(5)]
		},
	}
	lost := 0
	for seed := range uint64(700) {
		s, partner, optimum := prepare(t, seed, 3e6)
		random, damage := rand.New(rand.NewPCG(seed, 1)), seed%7
		if int(damage) == len(damages) {
			// The program itself is wrong: its costs are far off, so that it stops at
			// points that are not optimal and cuts off branches that it should not.
			s.Noise = 5 * float64(dist.Straight/s.unit)
		} else {
			s.damage = func(duals []float64) {
				for i, y := range duals {
					duals[i] = damages[damage](y, random)
				}
			}
		}
		s.Run()
		if partner.bound > optimum {
			t.Fatalf("seed %d: the bound %d is above the optimum %d", seed, partner.bound, optimum)
		}
		if partner.bound < optimum {
			lost++
		}
	}
	if lost < 100 {
		t.Errorf("the damage cost only %d proofs, so it was too mild to show anything", lost)
	}
}
