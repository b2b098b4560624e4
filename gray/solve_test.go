package gray

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// trueCost prices a step as the documentation of Problem says, and counts its changes.
func trueCost(all []Axis, from, to []int64) (cost float64, changes int) {
	for i, a := range all {
		if from[i] == to[i] {
			continue
		}
		cost, changes = cost+a.Cost, changes+1
		if r := a.Rate; r != nil {
			by := r.Values[to[i]] - r.Values[from[i]]
			if a.Wrap {
				by = math.Mod(by+r.Turn, r.Turn)
				cost += min(r.Up*by, r.Down*(r.Turn-by))
			} else {
				cost += max(r.Up*by, -r.Down*by)
			}
		}
	}
	return cost, changes
}

func statesOf(p Problem) (states [][]int64) {
	states = slices.Clone(p.States)
	if states == nil {
		every := axes(p.Axes).loops(axes(p.Axes).sorted(Axis.movePrice))
		for i := range every.size() {
			states = append(states, make([]int64, len(p.Axes)))
			every.put(i, states[i])
		}
	}
	return slices.DeleteFunc(states, func(state []int64) bool { return p.Exclude != nil && p.Exclude(state) })
}

// leastOrder returns the least sum of between over all orders of the states, by a table of subsets.
func leastOrder(p Problem, states [][]int64, between func(from, to []int64) float64) float64 {
	n, best := len(states), math.Inf(1)
	steps := make([]float64, n*n)
	for i := range steps {
		steps[i] = between(states[i/n], states[i%n])
	}
	home := slices.IndexFunc(states, p.begins)
	table := slices.Repeat([]float64{math.Inf(1)}, n<<n)
	for i, state := range states {
		if p.begins(state) && (!p.Cycle || i == home) {
			table[n<<i+i] = 0
		}
	}
	for at, cost := range table {
		for next := 0; next < n && !math.IsInf(cost, 1); next++ {
			if set := at / n; set>>next&1 == 0 {
				to := (set|1<<next)*n + next
				table[to] = min(table[to], cost+steps[at%n*n+next])
			}
		}
	}
	for i, cost := range table[len(table)-n:] {
		if p.Cycle && n > 1 {
			cost += steps[i*n+home]
		}
		best = min(best, cost)
	}
	return best
}

func number(r *big.Rat) float64 {
	v, _ := r.Float64()
	return v
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-9*max(a, b, 1) }

// audit checks that a walk visits what it must and costs what it says, from any step. It returns its changes.
func audit(t rapid.TB, p Problem, w *Walk) (changes int) {
	var steps []Step
	cost, moves := 0.0, make([]int64, len(p.Axes))
	for s := range w.Steps(0) {
		s.State = slices.Clone(s.State)
		if len(steps) > 0 {
			step, _ := trueCost(p.Axes, steps[len(steps)-1].State, s.State)
			cost += step
		}
		for _, i := range s.Changed {
			moves[i]++
			changes++
		}
		rank, ok := w.Rank(s.State)
		if !near(s.Cost, cost) || !ok || !slices.Equal(w.State(rank), s.State) || p.States != nil && !slices.Equal(p.States[s.Row], s.State) {
			t.Fatalf("%+v has the rank %d, after a cost of %v", s, rank, cost)
		}
		steps = append(steps, s)
	}
	for _, from := range []int{len(steps) / 3, len(steps) - 1} {
		for s := range w.Steps(int64(from)) {
			if s.Cost != steps[from].Cost || !slices.Equal(s.State, steps[from].State) {
				t.Fatalf("resumed with %+v, not %+v", s, steps[from])
			}
			break
		}
	}
	var visited [][]int64
	for _, s := range steps[:w.Len()] {
		visited = append(visited, s.State)
	}
	wanted, c := statesOf(p), w.Costs()
	slices.SortFunc(visited, slices.Compare)
	slices.SortFunc(wanted, slices.Compare)
	if !slices.EqualFunc(visited, wanted, slices.Equal) || !p.begins(steps[0].State) {
		t.Fatalf("visited %v from %v, not %v", visited, steps[0].State, wanted)
	}
	if !near(number(c.Total), cost) || !slices.Equal(c.Moves, moves) || c.Bound.Cmp(c.Total) > 0 || c.Optimal != (c.Bound.Cmp(c.Total) == 0) {
		t.Fatalf("a cost of %v and the moves %v are stated as %+v", cost, moves, c)
	}
	return changes
}

// drawProblem draws a sweep in any order of at most so many states.
func drawProblem(t *rapid.T, most int) Problem {
	p := Problem{Cycle: rapid.Bool().Draw(t, "cycle")}
	listed, room := rapid.Bool().Draw(t, "listed"), int64(most)
	price := func() float64 { return float64(rapid.IntRange(0, 40).Draw(t, "price")) / 4 }
	for i := range rapid.IntRange(1, 4).Draw(t, "axes") {
		a := Axis{Size: min(rapid.SampledFrom([]int64{3, 2, 4, 5, 1, 7}).Draw(t, "size"), room), Cost: price()}
		if !listed {
			room /= a.Size
		}
		if i == 0 || rapid.Bool().Draw(t, "rate") {
			a.Rate, a.Wrap = &Rate{Up: price(), Down: price(), Turn: 2.1}, rapid.IntRange(0, 3).Draw(t, "wrap") == 3
			for _, v := range rapid.SliceOfNDistinct(rapid.IntRange(-10, 10), int(a.Size), int(a.Size), rapid.ID).Draw(t, "values") {
				a.Rate.Values = append(a.Rate.Values, float64(v)/10)
			}
			if rapid.Bool().Draw(t, "even") {
				a.Rate.Down = a.Rate.Up
			}
		}
		p.Axes = append(p.Axes, a)
	}
	for i := rapid.IntRange(1, most).Draw(t, "rows"); listed && i > 0; i-- {
		var state []int64
		for _, a := range p.Axes {
			state = append(state, rapid.Int64Range(0, a.Size-1).Draw(t, "value"))
		}
		p.States = append(p.States, state)
	}
	kept := rapid.SampledFrom(statesOf(p)).Draw(t, "kept")
	if salt := rapid.Int64Range(-5, 5).Draw(t, "salt"); salt > 0 {
		p.Exclude = func(s []int64) bool { return (s[0]*salt+s[len(s)-1])%3 == 0 && !slices.Equal(s, kept) }
	}
	if rapid.Bool().Draw(t, "first") {
		p.First = slices.Clone(kept)
		if open := rapid.IntRange(-2, len(kept)-1).Draw(t, "open"); open >= 0 {
			p.First[open] = Any
		}
	}
	return p
}

func solved(t rapid.TB, p Problem, effort Effort) *Walk {
	w, err := Solve(context.Background(), p, effort)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestSmallSweepsAreBestAndChangeLeast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 10)
		w := solved(t, p, Effort{})
		changes := audit(t, p, w)
		// Costs are multiples of 1/40, so the changes decide only ties.
		best := leastOrder(p, statesOf(p), func(from, to []int64) float64 {
			cost, changes := trueCost(p.Axes, from, to)
			return math.Round(cost*40)*1000 + float64(changes)
		})
		if c := w.Costs(); !c.Optimal || math.Round(number(c.Total)*40)*1000+float64(changes) != best {
			t.Fatalf("%+v with %d changes; the best is %v", c, changes, best)
		}
	})
}

// The rules and the bound of sweeps too large to search are checked on small ones.
func TestRulesAndTheirBound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 40)
		tariff, _ := newTariff(p.Axes)
		s, states := &solver{Problem: p, tariff: tariff}, statesOf(p)
		var some source = newTable(states)
		if p.States == nil && p.Exclude == nil {
			some = nil
			d := draft{bound: s.bound(nil)}
			s.consider(&d, s.bestNesting())
			if changes := audit(t, p, s.walkOf(d)); !p.Cycle && changes != len(states)-1 {
				t.Fatalf("%d changes for %d states", changes, len(states))
			}
			given := axes(p.Axes).sorted(func(Axis) *big.Rat { return new(big.Rat) })
			loops := selection{axes(p.Axes).loops(given), count(len(states))}
			if price := s.loopsPrice(given); price.Cmp(tariff.lap(loops, p.Cycle).price) != 0 || s.loopsPrice(s.byPrice((*fare).loop)).Cmp(price) > 0 {
				t.Fatalf("nested loops are priced at %v", price)
			}
		}
		if len(states) > 11 {
			return
		}
		best := leastOrder(p, states, func(from, to []int64) float64 {
			cost, _ := trueCost(p.Axes, from, to)
			return cost
		})
		if bound := number(tariff.cost(s.bound(some))); bound > best+1e-9 {
			t.Fatalf("a bound of %v, and an order of %v", bound, best)
		}
	})
}

func TestWalksOfOneChangeAreBest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := Problem{Axes: drawAxes(t, 12), Cycle: rapid.Bool().Draw(t, "cycle")}
		p.First = rapid.SampledFrom(statesOf(p)).Draw(t, "first")
		if !p.Cycle && slices.Max(p.First) == 0 {
			return
		}
		best := leastOrder(p, statesOf(p), func(from, to []int64) float64 {
			if moves, legal := stepMoves(p.Axes, from, to); legal {
				return number(axes(p.Axes).price(moves))
			}
			return math.Inf(1)
		})
		w, err := Solve(t.Context(), p, Effort{})
		if err != nil {
			if !math.IsInf(best, 1) && len(statesOf(p)) > 1 {
				t.Fatalf("%v, but a walk costs %v", err, best)
			}
			return
		}
		follow(t, p.Axes, w, p.Cycle, p.First)
		if c := w.Costs(); !c.Best() || number(c.Total) != best {
			t.Fatalf("%+v; the best costs %v", c, best)
		}
	})
}

func TestPricesOfManyDigitsAreProved(t *testing.T) {
	p, random := scatter(3, 40), rand.New(rand.NewPCG(1, 0))
	for i := range p.Axes[0].Rate.Values {
		p.Axes[0].Rate.Values[i] = 100 * random.Float64()
	}
	thirds := Problem{Axes: []Axis{{Size: 4, Rate: &Rate{Values: []float64{0, 0.33333333333, 0.66666666667, 1}, Up: 1, Down: 1}}, {Size: 5, Cost: 1}}}
	for _, p := range []Problem{p, thirds} {
		w := solved(t, p, Effort{})
		audit(t, p, w)
		if c := w.Costs(); !c.Optimal || p.States == nil && c.Total.RatString() != "9" {
			t.Errorf("%+v", c)
		}
	}
}

func TestRulesBeginAnywhere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := axes(drawAxes(t, 400))
		usual, _ := Plan(all, Options{})
		first := usual.State(rapid.Int64Range(0, usual.Len()-1).Draw(t, "first"))
		if slices.Max(first) == 0 || all.checkFirst(first) != nil {
			return
		}
		w := &Walk{axes: all, line: all.beginning(first, usual.line, false)}
		if w.line != nil {
			follow(t, all, w, false, first)
		} else if !slices.ContainsFunc(all, func(a Axis) bool { return a.OneWay }) {
			t.Fatal("no rule begins there")
		}
	})
}

func TestKnownSweeps(t *testing.T) {
	oven := []Axis{{Size: 5, Rate: &Rate{Values: []float64{20, 25, 40, 80, 150}, Up: 10, Down: 60}}, {Size: 3, Cost: 400}}
	for want, p := range map[string]Problem{
		"4850":                {Axes: oven},
		"708":                 {Axes: []Axis{{Size: 5, Cost: 100, Wrap: true}, {Size: 3, Cost: 1}}, Cycle: true},
		"1218":                {Axes: []Axis{{Size: 5, Cost: 100}, {Size: 6, Cost: 1}}, Cycle: true},
		"4611686018427388926": {Axes: []Axis{{Size: 1 << 61, Cost: 1}, {Size: 2, Rate: &Rate{Values: []float64{0, 1}, Up: 1 << 10, Down: 1 << 11}}}},
	} {
		if c := solved(t, p, Effort{}).Costs(); c.Total.RatString() != want || !c.Best() {
			t.Errorf("got %+v, want %s", c, want)
		}
	}
}

// scatter returns a list of runs with three numeric settings.
func scatter(seed uint64, runs int) Problem {
	random := rand.New(rand.NewPCG(seed, 0))
	var p Problem
	for i, prices := range [][3]float64{{30, 10, 60}, {2, 1, 1}, {5, 3, 3}} {
		a := Axis{Size: []int64{20, 30, 36}[i], Cost: prices[0], Rate: &Rate{Up: prices[1], Down: prices[2], Turn: 36}}
		for v := range a.Size {
			a.Rate.Values = append(a.Rate.Values, float64(v))
		}
		p.Axes = append(p.Axes, a)
	}
	for range runs {
		p.States = append(p.States, []int64{random.Int64N(20), random.Int64N(30), random.Int64N(36)})
	}
	return p
}

func TestThreadsDoNotChangeTheOrder(t *testing.T) {
	p := scatter(1, 60)
	one, two := solved(t, p, Effort{Threads: 1}), solved(t, p, Effort{Threads: 2})
	audit(t, p, one)
	if !one.Costs().Optimal || !slices.Equal(one.draft.order.(selection).numbers, two.draft.order.(selection).numbers) {
		t.Errorf("%+v and %+v", one.Costs(), two.Costs())
	}
}

func TestAStoppedSearchGivesItsBest(t *testing.T) {
	p := scatter(2, 400)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	w, err := Solve(ctx, p, Effort{Patient: true, Progress: func(Progress) { stop() }})
	if err != nil {
		t.Fatal(err)
	}
	audit(t, p, w)
	if c := w.Costs(); !w.CutShort() || c.Optimal || c.Total.Cmp(c.Given) >= 0 {
		t.Errorf("%+v", c)
	}
}

func TestBadProblems(t *testing.T) {
	two, all := []Axis{{Size: 2}}, func([]int64) bool { return true }
	rated := func(r Rate) []Axis { return []Axis{{Size: 2, Wrap: true, Rate: &r}} }
	for want, p := range map[string]Problem{
		"leaves none of the 2": {Axes: two, Exclude: all},
		"not one of the":       {Axes: two, States: [][]int64{{0}}, First: []int64{1}},
		"has no value 2":       {Axes: two, States: [][]int64{{2}}},
		"2 values for 1":       {Axes: two, First: []int64{0, 0}},
		"is empty":             {Axes: two, States: [][]int64{}},
		"is one-way":           {Axes: []Axis{{Size: 2, OneWay: true}}, Exclude: all},
		"at most 16,777,216":   {Axes: []Axis{{Size: 1 << 30}}, Exclude: all},
		"has 0 values":         {Axes: rated(Rate{})},
		"from 0 up":            {Axes: rated(Rate{Values: []float64{0, 1}, Up: -1})},
		"finite":               {Axes: rated(Rate{Values: []float64{0, math.NaN()}})},
		"a whole turn":         {Axes: rated(Rate{Values: []float64{0, 1}})},
		"too large":            {Axes: rated(Rate{Values: []float64{0, 1e300}, Up: 1e300, Turn: 1e301})},
		"a value twice":        {Axes: []Axis{{Size: 3}}, First: []int64{1}},
		"even number of moves": {Axes: []Axis{{Size: 3}, {Size: 3}}, First: []int64{0, 1}},
	} {
		if _, err := Solve(t.Context(), p, Effort{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, runs := range []int{200, 2000} {
		b.Run(fmt.Sprint(runs), func(b *testing.B) {
			for b.Loop() {
				c := solved(b, scatter(1, runs), Effort{}).Costs()
				b.ReportMetric(100*(number(c.Total)/number(c.Bound)-1), "%gap")
			}
		})
	}
}
