package vrp

import (
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/internal/vrp/bound"
	"github.com/tilewalk/tilewalk/internal/vrp/exact"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

func TestFewJobsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, alone := anyProblem(rt, rapid.IntRange(1, 5).Draw(rt, "jobs"), 2)
		if len(p.StopsOf(p.AllJobs())) > 7 {
			rt.Skip("too many stops for brute force")
		}
		want := bruteForce(p)
		got, err := Solve(t.Context(), p, alone, Options{Threads: 1})
		if want == model.Worst && errors.Is(err, ErrImpossible) {
			return
		}
		if err := errors.Join(err, verify(p, got)); err != nil || got.Score != want || got.Bound != want.Value {
			rt.Fatalf("got %v with a bound of %d, want %v proved: %v", got.Score, got.Bound, want, err)
		}
	})
}

// The exact solver, which brute force vouches for, judges the search and the bounds on larger problems.
func TestSearchAndBoundsAgainstTheOptimum(t *testing.T) {
	runs, found, tight := 0, 0, 0
	rapid.Check(t, func(rt *rapid.T) {
		p, alone := anyProblem(rt, rapid.IntRange(2, 9).Draw(rt, "jobs"), 2)
		best, optimum, err := exact.Solve(t.Context(), p, 1)
		if err != nil || optimum >= never {
			rt.Skip("there is no plan")
		}
		if err := verify(p, Result{best, p.Score(best), optimum}); err != nil || p.Score(best).Value != optimum {
			rt.Fatalf("the exact solver: %v", err)
		}
		s := newSolver(p, alone, Options{Threads: 1, Effort: 4e6})
		// A bound that is shown a poor plan must be no less true for it.
		if s.best.Plan != nil {
			b := bound.New(p)
			b.Raise(t.Context(), s.best.Plan, 1e7)
			if got := b.Value(s.best.Value); got > optimum {
				rt.Fatalf("the bound %d is above the optimum %d", got, optimum)
			}
		}
		s.search(t.Context())
		if err := verify(p, s.best); err != nil || s.best.Bound > optimum {
			rt.Fatalf("a bound of %d for an optimum of %d: %v", s.best.Bound, optimum, err)
		}
		runs++
		if s.best.Value == optimum {
			found++
		}
		if s.best.Bound == optimum {
			tight++
		}
	})
	if found < runs*95/100 || tight < runs/2 {
		t.Errorf("of %d optima the search found %d, and the bound met %d", runs, found, tight)
	}
}

func TestLargerPlansAreLegalAndTheSameOnAnyThreads(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, alone := anyProblem(rt, rapid.IntRange(20, 90).Draw(rt, "jobs"), 3)
		// Regions of a few jobs bring in the chains and the lent robots of the largest problems.
		region := rapid.SampledFrom([]int{0, 4, 12}).Draw(rt, "region")
		solve := func(threads int) Result {
			s := newSolver(p, alone, Options{Threads: threads, Effort: 2e6})
			s.regionJobs = region
			s.search(t.Context())
			return s.best
		}
		got := solve(1)
		if got.Plan == nil && !p.Repeat {
			rt.Skip("no plan is known")
		}
		if err := verify(p, got); err != nil {
			rt.Fatal(err)
		}
		if again := solve(3); !reflect.DeepEqual(got, again) {
			rt.Fatalf("one thread gives %v, and three %v", got, again)
		}
	})
}

// Trips of more than a dozen stops go to the solver of tours, which knows of neither ranks nor missing legs.
func TestLongTripsMatchTheTable(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, _ := anyProblem(rt, 30, 1)
		stops, robot := p.StopsOf(p.AllJobs()), p.Robots[0]
		stops = stops[:min(len(stops), rapid.SampledFrom([]int{13, 13, 13, 13, 14, 14, 14, 19}).Draw(rt, "stops"))]
		want := exact.ByTable(p, stops, func(s model.Stop) (first, last int64) { return p.FirstLeg(robot, s), p.LastLeg(robot, s) })
		got := exact.Shortest(t.Context(), p, robot, stops)
		if got.Cost != want.Cost || got.Bound != want.Cost || costOf(p, robot, got.Stops) != got.Cost || len(got.Stops) != len(stops) {
			rt.Fatalf("got %v, want %v", got, want)
		}
	})
}
