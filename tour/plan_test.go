package tour

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/seeded"
	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

func TestMain(m *testing.M) { seeded.Main(m, 100) }

// Fine units, so that the expected lengths owe nothing to the planner's own.
const straight, diagonal = 1_000_000_000, 1_414_213_562

func problemOf(c testcase.Case) Problem {
	last := len(c.Points) - 1
	p := Problem{Grid: c.Grid, Start: c.Points[0], Targets: slices.Clone(c.Points[1:]), Return: c.Ending == testcase.AtStart}
	if c.Ending == testcase.AtEnd {
		p.End, p.Targets = &c.Points[last], p.Targets[:last-1]
	}
	return p
}

// fault walks a result again, and says what is wrong with it.
func fault(p Problem, r Result) error {
	end := r.Path[len(r.Path)-1]
	switch err := p.Grid.CheckPath(r.Path); {
	case err != nil:
		return err
	case r.Path[0] != p.Start || p.Return && end != p.Start || p.End != nil && end != *p.End:
		return fmt.Errorf("the route runs from %v to %v", r.Path[0], end)
	case r.Length != r.Path.Length() || r.Bound > r.Length || r.Optimal != (r.Bound == r.Length):
		return fmt.Errorf("length %v, bound %v, optimal %v", r.Length, r.Bound, r.Optimal)
	}
	served := len(r.Skipped)
	for i, stop := range r.Stops {
		if slices.Index(r.Path, stop.Cell) != stop.Step || r.Path[:stop.Step+1].Length() != stop.Distance || i > 0 && stop.Step <= r.Stops[i-1].Step {
			return fmt.Errorf("stop %+v is not a first arrival", stop)
		}
		for _, target := range stop.Targets {
			c := p.Targets[target]
			served++
			if math.Hypot(float64(c.X-stop.Cell.X), float64(c.Y-stop.Cell.Y)) > p.Reach {
				return fmt.Errorf("stop %+v does not serve %v", stop, c)
			}
		}
	}
	if served != len(p.Targets) {
		return fmt.Errorf("%d of %d targets are accounted for", served, len(p.Targets))
	}
	return nil
}

func TestPlanAgainstEveryOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := testcase.New(rapid.Uint64Range(0, 1e6).Draw(t, "seed"), rapid.IntRange(0, 7).Draw(t, "targets"))
		want := float64(testcase.Shortest(c.Distances(straight, diagonal), len(c.Points), c.Ending != testcase.Anywhere)) / straight
		p := problemOf(c)
		// Repeats, and targets on the start or the end, change nothing.
		p.Targets = append(p.Targets, rapid.SliceOfN(rapid.SampledFrom(c.Points), 0, 3).Draw(t, "repeats")...)
		r, err := Plan(t.Context(), p, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := fault(p, r); err != nil || !r.Optimal || math.Abs(r.Length-want) > 1e-6 {
			t.Fatalf("length %v, want %v, proved: %v; %v", r.Length, want, r.Optimal, err)
		}
		if length, err := Shortest(t.Context(), p); err != nil || length != r.Length {
			t.Fatalf("Shortest = %v, %v; want %v", length, err, r.Length)
		}
		if length, err := InOrder(t.Context(), p); err != nil || length < r.Length-1e-6 {
			t.Fatalf("InOrder = %v, %v; the shortest is %v", length, err, r.Length)
		}
	})
}

func TestSearchAgainstTheSubsetTable(t *testing.T) {
	for seed := range uint64(30) {
		c := testcase.New(seed, quickStops+1)
		_, cost, _ := subset.Solve(t.Context(), c.Distances(straight, diagonal), len(c.Points), c.Ending != testcase.Anywhere)
		p, want := problemOf(c), float64(cost)/straight
		p.Targets = append(p.Targets, p.Start, p.Targets[0])
		r, err := Plan(t.Context(), p, Options{Seed: seed, Progress: func(now Progress) {
			if err := fault(p, now.Result()); err != nil || now.Bound > want+1e-6 {
				t.Errorf("seed %d: on the way, bound %v, optimum %v; %v", seed, now.Bound, want, err)
			}
		}})
		if err != nil || !r.Optimal || math.Abs(r.Length-want) > 1e-6 {
			t.Fatalf("seed %d: length %v, want %v, proved: %v; %v", seed, r.Length, want, r.Optimal, err)
		}
	}
}

// A false proof would show as two different optima.
func TestProofsAgreeAcrossSeeds(t *testing.T) {
	for seed := range uint64(30) {
		p := problemOf(testcase.New(seed, 45))
		var results [2]Result
		var wg sync.WaitGroup // on one grid at once, for the race detector
		for i := range results {
			wg.Go(func() {
				var err error
				results[i], err = Plan(t.Context(), p, Options{Seed: uint64(i)})
				if err != nil {
					t.Error(err)
				}
			})
		}
		wg.Wait()
		if err := errors.Join(fault(p, results[0]), fault(p, results[1])); err != nil || !results[0].Optimal || results[0].Length != results[1].Bound {
			t.Fatalf("seed %d: %v to %v, and %v to %v; %v", seed, results[0].Bound, results[0].Length, results[1].Bound, results[1].Length, err)
		}
	}
}

func large(targets int) Problem {
	g := mapgen.New(mapgen.Rooms, 100, 100, 1)
	start := mapgen.Start(g, 1)
	return Problem{Grid: g, Start: start, Targets: mapgen.Scattered(g, start, targets, 1)}
}

func TestStoppingEarlyKeepsALegalRoute(t *testing.T) {
	p := large(1500)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for name, opt := range map[string]Options{
		"gap":       {Gap: 0.2},
		"time":      {TimeLimit: time.Nanosecond},
		"cancelled": {Prove: true, Progress: func(Progress) { cancel() }},
	} {
		use := t.Context()
		if name == "cancelled" {
			use = ctx
		}
		r, err := Plan(use, p, opt)
		if err != nil {
			t.Fatal(name, err)
		}
		if err := fault(p, r); err != nil || r.Optimal || opt.Gap > 0 && r.Length > r.Bound*(1+opt.Gap) {
			t.Errorf("%s: %v to %v; %v", name, r.Bound, r.Length, err)
		}
	}
	if _, err := Plan(ctx, p, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("with no time at all: %v", err)
	}
}

func TestAllCellsOfAnOpenFloor(t *testing.T) {
	p := Problem{Grid: mapgen.New(mapgen.Open, 9, 9, 0), All: true, Return: true}
	// 81 cells cannot be paired into black and white, so one step is wasted.
	if r, err := Plan(t.Context(), p, Options{}); err != nil || fault(p, r) != nil || len(r.Stops) != 80 || r.Bound != 82 || !r.Optimal {
		t.Errorf("%d stops, %v to %v, %v", len(r.Stops), r.Bound, r.Length, err)
	}
}

func TestTargetsThatCannotBeVisited(t *testing.T) {
	g, _ := grid.New(5, 1, []grid.Kind{grid.Free, grid.Free, grid.Blocked, grid.Free, grid.Unknown})
	p := Problem{Grid: g, Targets: []grid.Cell{{X: 1}, {X: 2}, {X: 3}, {X: 4}, {X: -1}}}
	want := []Skip{{Target: 1, Cell: grid.Cell{X: 2}, Reason: "in a wall"}, {Target: 2, Cell: grid.Cell{X: 3}, Reason: CutOff}, {Target: 3, Cell: grid.Cell{X: 4}, Reason: "in unknown space"}, {Target: 4, Cell: grid.Cell{X: -1}, Reason: "off the map"}}
	if _, err := Plan(t.Context(), p, Options{}); !reflect.DeepEqual(err, &UnreachableError{Targets: want}) {
		t.Errorf("got %v", err)
	}
	p.SkipUnreachable, p.Reach = true, 2
	if r, err := Plan(t.Context(), p, Options{}); err != nil || fault(p, r) != nil || !slices.Equal(r.Skipped, want[2:3]) || r.Length != 1 {
		t.Errorf("with a reach: %+v, %v", r, err)
	}
	p.End = &grid.Cell{X: 3}
	if _, err := Plan(t.Context(), p, Options{}); !reflect.DeepEqual(err, &UnreachableError{Targets: want[2:3], End: true}) {
		t.Errorf("with an end that is cut off: %v", err)
	}
}

func TestBadArgumentsAreErrors(t *testing.T) {
	g := mapgen.New(mapgen.Open, 5, 5, 0)
	for name, p := range map[string]Problem{
		"no grid":        {},
		"an empty grid":  {Grid: &grid.Grid{}},
		"start":          {Grid: g, Start: grid.Cell{X: math.MaxInt, Y: math.MinInt}},
		"end":            {Grid: g, End: &grid.Cell{X: 5}},
		"two endings":    {Grid: g, Return: true, End: &grid.Cell{}},
		"reach":          {Grid: g, Reach: math.NaN()},
		"too many":       {Grid: g, Targets: make([]grid.Cell, MaxTargets+1)},
		"too many cells": {Grid: mapgen.New(mapgen.Open, 2001, 1000, 0), All: true},
	} {
		if _, err := Plan(t.Context(), p, Options{}); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if _, err := Plan(t.Context(), Problem{Grid: g}, Options{Gap: math.NaN()}); err == nil {
		t.Error("a gap of NaN: no error")
	}
}

func BenchmarkPlan(b *testing.B) {
	for _, targets := range []int{10, 20, 100, 1000} {
		p := large(targets)
		b.Run(fmt.Sprint(targets), func(b *testing.B) {
			for b.Loop() {
				r, err := Plan(b.Context(), p, Options{})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(100*(r.Length/r.Bound-1), "%gap")
			}
		})
	}
}
