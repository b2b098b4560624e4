package tour_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/tour"
)

func onGround(c testcase.Case) tour.Problem {
	p := tour.Problem{Grid: c.Grid, Start: c.Points[0], Targets: c.Points[1:], Return: c.Ending == testcase.AtStart}
	if c.Ending == testcase.AtEnd {
		p.End = &c.Points[len(c.Points)-1]
	}
	return p
}

// cheapest tries every order of the n points of a table.
func cheapest(table []float64, n int, fixedEnd bool) float64 {
	best, used := math.Inf(1), make([]bool, n)
	var extend func(at, left int, cost float64)
	extend = func(at, left int, cost float64) {
		if left == 0 {
			best = min(best, cost)
		}
		for next := 1; next < n && cost < best; next++ {
			if !used[next] && (!fixedEnd || next < n-1 || left == 1) {
				used[next] = true
				extend(next, left-1, cost+table[at*n+next])
				used[next] = false
			}
		}
	}
	extend(0, n-1, 0)
	return best
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-5*max(a, b) }

// audit measures a result afresh, and checks that it solves the problem.
func audit(t *testing.T, p tour.Problem, r tour.Result) {
	t.Helper()
	err := p.Grid.CheckPath(r.Path)
	length, cost := p.Grid.Measure(r.Path)
	if err == nil && p.Grid.AnyAngle() {
		length = r.Line.Length()
		_, cost, err = sight.Follow(p.Grid, r.Line)
	}
	if err != nil || !near(length, r.Length) || !near(cost, r.Cost) || r.Bound > r.Cost || r.Optimal != (r.Bound == r.Cost) {
		t.Fatalf("length %v and cost %v are given as %v and %v, bound %v: %v", length, cost, r.Length, r.Cost, r.Bound, err)
	}
	if last := r.Path[len(r.Path)-1]; r.Path[0] != p.Start || p.Return && last != p.Start || p.End != nil && last != *p.End {
		t.Fatalf("the path runs from %v to %v", r.Path[0], last)
	}
	served := len(r.Skipped)
	for _, stop := range r.Stops {
		served += len(stop.Targets)
		if r.Path[stop.Step] != stop.Cell || r.Line != nil && r.Line[stop.Waypoint].Point != stop.Cell.Point() {
			t.Fatalf("the route does not come to the stop %+v", stop)
		}
	}
	if served != len(p.Targets) {
		t.Fatalf("%d of %d targets are accounted for", served, len(p.Targets))
	}
}

func TestSmallToursOnEveryGround(t *testing.T) {
	for seed := range uint64(6 * testcase.Mixes) {
		mix := testcase.Mix(seed / 6)
		c := testcase.Ground(seed, mix, 8, 6, 1+int(seed%7))
		p, want := onGround(c), cheapest(c.Costs(), len(c.Points), c.Ending != testcase.Anywhere)
		r, err := tour.Plan(t.Context(), p, tour.Options{})
		if _, none := errors.AsType[*tour.UnreachableError](err); none != math.IsInf(want, 1) || err != nil && !none {
			t.Fatalf("seed %d, %v: the least cost is %v, and the error %v", seed, mix, want, err)
		} else if none {
			p.SkipUnreachable = true
			r, err = tour.Plan(t.Context(), p, tour.Options{})
			if err != nil {
				t.Fatalf("seed %d, %v: %v", seed, mix, err)
			}
			audit(t, p, r)
			continue
		}
		audit(t, p, r)
		exact := !c.Grid.AnyAngle() || !c.Grid.HasTerrain() && !c.Grid.OneWay()
		if r.Cost > want*(1+1e-5) || exact && !r.Optimal || !c.Grid.AnyAngle() && !near(r.Cost, want) {
			t.Fatalf("seed %d, %v: cost %v and bound %v; by moves the least is %v", seed, mix, r.Cost, r.Bound, want)
		}
	}
}

// These are too large for the table over subsets, so their bounds come from the search.
func TestLargerToursOnEveryGround(t *testing.T) {
	for seed := range uint64(testcase.Mixes / 2) {
		mix := testcase.Mix(seed)
		c := testcase.Ground(seed, mix, 12, 10, 28)
		p := onGround(c)
		p.SkipUnreachable = true
		var highest float64
		r, err := tour.Plan(t.Context(), p, tour.Options{Prove: true, Threads: 1, Progress: func(now tour.Progress) { highest = max(highest, now.Bound) }})
		if err != nil {
			t.Fatalf("seed %d, %v: %v", seed, mix, err)
		}
		audit(t, p, r)
		if exact := !c.Grid.AnyAngle() || !c.Grid.HasTerrain() && !c.Grid.OneWay(); exact && !r.Optimal || highest > r.Cost*(1+1e-12) {
			t.Fatalf("seed %d, %v: cost %v, bound %v, and once %v", seed, mix, r.Cost, r.Bound, highest)
		}
		if len(r.Skipped) > 0 {
			continue
		}
		if rival := annealed(c.Costs(), len(c.Points), c.Ending != testcase.Anywhere); r.Bound > rival*(1+1e-5) {
			t.Fatalf("seed %d, %v: the bound is %v, and there is a route of %v", seed, mix, r.Bound, rival)
		}
	}
}

// annealed returns the cost of a good order of the n points of a table, found by exchanging
// two stretches at random. It shares nothing with the planner, and mostly finds the best.
func annealed(table []float64, n int, fixedEnd bool) float64 {
	const tries, noWay = 150_000, 1e7
	if fixedEnd {
		n-- // the end stays behind the others
	}
	size := int(math.Sqrt(float64(len(table))))
	order := make([]int, n+1)
	for i := range order {
		order[i] = i
	}
	leg := func(from, to int) float64 {
		if to == n && !fixedEnd {
			return 0
		}
		return min(table[order[from]*size+order[to]], noWay)
	}
	total := func() (cost float64) {
		for i := range n {
			cost += leg(i, i+1)
		}
		return cost
	}
	random, best := rand.New(rand.NewPCG(1, 1)), total()
	for try := range tries {
		cuts := [3]int{1 + random.IntN(n), 1 + random.IntN(n), 1 + random.IntN(n)}
		slices.Sort(cuts[:])
		a, b, c := cuts[0], cuts[1], cuts[2]
		if a == b || b == c {
			continue
		}
		change := leg(a-1, b) + leg(c-1, a) + leg(b-1, c) - leg(a-1, a) - leg(b-1, b) - leg(c-1, c)
		if change < random.ExpFloat64()*(1-float64(try)/tries) {
			copy(order[a:c], slices.Concat(order[b:c], order[a:b]))
			best = min(best, total())
		}
	}
	return best
}

func TestThreadsDoNotMatterOnGround(t *testing.T) {
	for _, mix := range []testcase.Mix{testcase.Terrain | testcase.Links, testcase.Arrows, testcase.AnyAngle} {
		p := onGround(testcase.Ground(1, mix, 30, 30, 70))
		p.SkipUnreachable = true
		one, err1 := tour.Plan(t.Context(), p, tour.Options{Threads: 1})
		all, err2 := tour.Plan(t.Context(), p, tour.Options{})
		if err1 != nil || err2 != nil || !reflect.DeepEqual(one, all) {
			t.Errorf("%v: one thread and all give different results: %v, %v", mix, err1, err2)
		}
	}
}

func TestNoWayIsNamed(t *testing.T) {
	open, err := grid.New(6, 1, make([]grid.Kind, 6))
	if err != nil {
		t.Fatal(err)
	}
	// *<S>**
	g := open.WithArrows(func(c grid.Cell) (grid.Move, bool) {
		return map[int]grid.Move{1: grid.Left, 3: grid.Right}[c.X], c.X == 1 || c.X == 3
	})
	p := tour.Problem{Grid: g, Start: grid.Cell{X: 2}, Targets: []grid.Cell{{X: 0}, {X: 4}, {X: 5}}}
	if _, err := tour.Plan(t.Context(), p, tour.Options{}); err == nil || err.Error() != "target 0,0 is a place with no way to or from the target 4,0" {
		t.Errorf("two dead ends: %v", err)
	}
	p.SkipUnreachable = true
	if r, err := tour.Plan(t.Context(), p, tour.Options{}); err != nil || !slices.Equal(r.Path, grid.Path{{X: 2}, {X: 3}, {X: 4}, {X: 5}}) {
		t.Errorf("the dead end with more targets gives %v, %v", r.Path, err)
	}
	p = tour.Problem{Grid: g, Start: p.Start, Targets: p.Targets[:1], Return: true}
	if _, err := tour.Plan(t.Context(), p, tour.Options{}); err == nil || err.Error() != "target 0,0 is a place with no way back to the start 2,0" {
		t.Errorf("no way back: %v", err)
	}
}

// From this size on, a one-way search is given the best two-way route to begin with.
func TestManyStopsOnOneWayFloor(t *testing.T) {
	for seed, mix := range []testcase.Mix{testcase.Arrows, testcase.Arrows | testcase.Terrain} {
		p := onGround(testcase.Ground(uint64(seed), mix, 70, 70, 1800))
		p.SkipUnreachable = true
		r, err := tour.Plan(t.Context(), p, tour.Options{TimeLimit: 300 * time.Millisecond})
		if err != nil {
			t.Fatal(err)
		}
		audit(t, p, r)
	}
}
