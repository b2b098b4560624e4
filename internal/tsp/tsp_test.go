package tsp

import (
	"context"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

func routeOf(ctx context.Context, c testcase.Case, threads int) *graph.Route {
	return &graph.Route{Metric: dist.NewSpace(ctx, c.Grid, c.Points, threads), FixedEnd: c.Ending != testcase.Anywhere, Scale: dist.Straight, Odd: c.Odd()}
}

// measure checks that r is an order of the case's points with the length that it claims.
func measure(t *testing.T, c testcase.Case, table []int64, r Result) {
	n, length := len(c.Points), int64(0)
	for i := 1; i < len(r.Order); i++ {
		length += table[int(r.Order[i-1])*n+int(r.Order[i])]
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(r.Order))))
	if length != r.Length || distinct != n || len(r.Order) != n || r.Order[0] != 0 || c.Ending != testcase.Anywhere && int(r.Order[n-1]) != n-1 {
		t.Errorf("%v is no route of length %d", r.Order, r.Length)
	}
}

func TestEveryReportBracketsTheOptimum(t *testing.T) {
	for seed := range uint64(300) {
		c := testcase.New(seed, 3+int(seed%13))
		route, table := routeOf(t.Context(), c, 2), c.Distances(dist.Straight, dist.Diagonal)
		_, optimum, _ := subset.Solve(t.Context(), table, len(c.Points), route.FixedEnd)
		r, err := Solve(t.Context(), route, Options{Seed: seed, Threads: 2, Report: func(r Result, _ float64) {
			measure(t, c, table, r)
			if r.Bound > optimum {
				t.Errorf("the bound %d is above the optimum %d", r.Bound, optimum)
			}
		}})
		if t.Failed() || err != nil || r.Length != optimum || r.Bound != optimum {
			t.Fatalf("seed %d: length %d, bound %d, optimum %d, %v", seed, r.Length, r.Bound, optimum, err)
		}
	}
}

func TestResultsDoNotDependOnThreads(t *testing.T) {
	for seed := range uint64(2) {
		c := testcase.New(seed+3, 1300) // enough for several lanes
		var runs [2][]Result
		for i, threads := range []int{1, 3} {
			ctx, cancel := context.WithCancel(t.Context())
			_, err := Solve(ctx, routeOf(ctx, c, threads), Options{Threads: threads, Report: func(r Result, _ float64) {
				if len(runs[i]) == 20 {
					cancel()
				} else {
					runs[i] = append(runs[i], r)
				}
			}})
			cancel()
			if err != nil {
				t.Fatal(err)
			}
		}
		if !slices.EqualFunc(runs[0], runs[1], func(a, b Result) bool { return a.Bound == b.Bound && slices.Equal(a.Order, b.Order) }) {
			t.Errorf("seed %d: one thread and three took different ways", seed)
		}
		last := runs[0][len(runs[0])-1]
		measure(t, c, c.Distances(dist.Straight, dist.Diagonal), last)
		if last.Length >= runs[0][0].Length {
			t.Errorf("seed %d: the search gained nothing", seed)
		}
	}
}
