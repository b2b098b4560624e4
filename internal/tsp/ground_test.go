package tsp

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/network"
	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// onGround returns a case of that mix with a route through all its points, that route, and
// the table of its costs.
func onGround(t *testing.T, seed uint64, mix testcase.Mix, side, targets int) (testcase.Case, *graph.Route, []int64) {
	t.Helper()
	c := testcase.Ground(seed, mix, side, side, targets)
	fixedEnd := c.Ending != testcase.Anywhere
	if fixedEnd {
		onward := c.Grid.Reaching(c.Points[len(c.Points)-1])
		c.Points = slices.DeleteFunc(c.Points, func(p grid.Cell) bool { return !onward[c.Grid.Index(p)] })
	}
	all, err := network.OfCells(c.Grid, c.Points, 1).Stages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var points []grid.Cell
	var stages []int32
	for i, stage := range all {
		if stage != network.LeftOut {
			points, stages = append(points, c.Points[i]), append(stages, stage)
		}
	}
	c.Points = points
	n := network.OfCells(c.Grid, points, 2)
	if c.Grid.AnyAngle() {
		n, err = network.OfLines(t.Context(), c.Grid.TwoWay(), points, 2)
		if err != nil {
			t.Fatal(err)
		}
	}
	table, err := n.Table(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return c, n.Route(t.Context(), fixedEnd, stages), table
}

func TestEveryReportBracketsTheOptimumOnEveryGround(t *testing.T) {
	for seed := range uint64(3 * testcase.Mixes) {
		mix := testcase.Mix(seed / 3)
		c, route, table := onGround(t, seed, mix, 9, 4+int(seed%11))
		if len(c.Points) < 4 {
			continue
		}
		for i := range table {
			table[i] = min(table[i], 1<<50)
		}
		_, optimum, _ := subset.Solve(t.Context(), table, len(c.Points), route.FixedEnd)
		r, err := Solve(t.Context(), route, Options{Seed: seed, Threads: 2, Report: func(r Result, _ float64) {
			measure(t, c, table, r)
			if r.Bound > optimum {
				t.Errorf("the bound %d is above the optimum %d", r.Bound, optimum)
			}
		}})
		if t.Failed() || err != nil || r.Length != optimum || r.Bound != optimum {
			t.Fatalf("seed %d, %v: length %d, bound %d, optimum %d, %v", seed, mix, r.Length, r.Bound, optimum, err)
		}
	}
}

// A bound on many stops rests on three things that a metric promises: its rulers, its
// colours, and the tree in its touching pairs. Here each is held against the whole table.
func TestMetricsKeepTheirPromisesOnEveryGround(t *testing.T) {
	for seed := range uint64(testcase.Mixes) {
		mix, random := testcase.Mix(seed), rand.New(rand.NewPCG(seed, 0))
		c, route, table := onGround(t, seed, mix, 18, 60)
		ruler := route.Ruler(0)
		var all []graph.Edge
		for a := range int32(route.Len()) {
			for b := range int32(route.Len()) {
				from, to := a, b
				if route.Paired {
					from, to = graph.Stop(a), graph.Stop(b)
				}
				if from == to || route.Paired && (a%2 == 1 || b%2 == 0) {
					continue
				}
				want := table[int(from)*len(c.Points)+int(to)]
				limit := min([]int64{want, want + 1, want / 2, graph.Far}[random.IntN(4)], graph.Far)
				if got, ok := ruler.Within(b, a, limit); ok != (want < limit) || ok && got != want {
					t.Fatalf("seed %d, %v: %d to %d costs %d; within %d it is %d, %v", seed, mix, from, to, want, limit, got, ok)
				}
				if want == graph.Far {
					continue
				}
				if route.Odd != nil && (want%route.Scale != 0 || (want/route.Scale%2 == 1) != (route.Odd[a] != route.Odd[b])) {
					t.Fatalf("seed %d, %v: %d to %d costs %d, against the colours of scale %d", seed, mix, from, to, want, route.Scale)
				}
				all = append(all, graph.Edge{A: a, B: b, Length: want})
			}
		}
		for _, spread := range []int64{0, 2, 30} {
			offsets := make([]int64, route.Len())
			for v := range offsets {
				offsets[v] = random.Int64N(spread*route.Scale+1) - route.Scale
			}
			if got, want := treeWeight(route, route.Touching(offsets), offsets), treeWeight(route, all, offsets); got != want {
				t.Fatalf("seed %d, %v: the touching pairs hold a tree of %d, not %d", seed, mix, got, want)
			}
		}
	}
}

// treeWeight is Kruskal's method, with the route's ties taken first.
func treeWeight(route *graph.Route, edges []graph.Edge, offsets []int64) (total int64) {
	weight := func(e graph.Edge) int64 { return e.Length + offsets[e.A] + offsets[e.B] }
	slices.SortFunc(edges, func(x, y graph.Edge) int { return cmp.Compare(weight(x), weight(y)) })
	sets := graph.NewSets(route.Len())
	for _, e := range append(route.Ties(), edges...) {
		if sets.Join(e.A, e.B) {
			total += weight(e)
		}
	}
	return total
}
