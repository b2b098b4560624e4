package gray

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/internal/seeded"
)

func TestMain(m *testing.M) { seeded.Main(m, 600) }

// stepMoves returns the moves of each axis in a step, and whether the step is allowed.
func stepMoves(all []Axis, from, to []int64) (moves []int64, legal bool) {
	moves = make([]int64, len(all))
	moved, legal := 0, !slices.Equal(from, to)
	for i, a := range all {
		by := to[i] - from[i]
		moves[i] = max(by, -by)
		if a.Wrap {
			moves[i] = min(moves[i], a.Size-moves[i])
		}
		switch {
		case by == 0, a.OneWay && by == 1-a.Size:
		case by == 1, !a.OneWay && moves[i] == 1:
			moved++
		default:
			legal = false
		}
	}
	return moves, legal && moved <= 1
}

func drawAxes(t *rapid.T, states int64) []Axis {
	var all []Axis
	special := rapid.Bool().Draw(t, "special")
	for range rapid.IntRange(1, 6).Draw(t, "axes") {
		a := Axis{Size: rapid.SampledFrom([]int64{3, 2, 5, 4, 3, 1, 6, 7}).Draw(t, "size"), Cost: float64(rapid.IntRange(0, 30).Draw(t, "cost"))}
		if special {
			a.OneWay, a.Wrap = rapid.IntRange(0, 2).Draw(t, "one way") == 1, rapid.IntRange(0, 2).Draw(t, "wrap") == 1
		}
		if a.Size <= states {
			all, states = append(all, a), states/a.Size
		}
	}
	return all
}

// follow checks every step of a walk, and that its costs are those of the steps.
func follow(t rapid.TB, all []Axis, w *Walk, cycle bool, first []int64) {
	states, total := int64(1), make([]int64, len(all))
	for _, a := range all {
		states *= a.Size
	}
	for step, state := range w.States(0) {
		if rank, ok := w.Rank(state); !ok || rank != step {
			t.Fatalf("step %d, %v, has rank %d", step, state, rank)
		}
		if step+1 == states && !cycle {
			break
		}
		moves, legal := stepMoves(all, state, w.State(step+1))
		if !legal {
			t.Fatalf("step %d goes from %v to %v", step+1, state, w.State(step+1))
		}
		for i, n := range moves {
			total[i] += n
		}
	}
	c := w.Costs()
	if w.Len() != states || !slices.Equal(w.State(0), first) || !slices.Equal(c.Moves, total) || c.Bound.Cmp(c.Total) > 0 {
		t.Fatalf("%d states from %v make the moves %v, but the costs are %v", w.Len(), w.State(0), total, c)
	}
}

func TestEveryWalkIsLegal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, cycle := drawAxes(t, 700), rapid.Bool().Draw(t, "cycle")
		moving := slices.DeleteFunc(slices.Clone(all), func(a Axis) bool { return a.Size == 1 })
		plain := !slices.ContainsFunc(moving, func(a Axis) bool { return a.OneWay || a.Wrap })
		w, err := Plan(all, Options{Cycle: cycle})
		if err != nil {
			twoWay := slices.DeleteFunc(slices.Clone(moving), func(a Axis) bool { return a.OneWay })
			allOdd := !slices.ContainsFunc(moving, func(a Axis) bool { return a.Size%2 == 0 })
			evenRing := slices.ContainsFunc(moving, func(a Axis) bool { return a.OneWay && a.Size%2 == 0 })
			lone := len(twoWay) == 1 && twoWay[0].Size > 2 && !twoWay[0].Wrap && !evenRing && len(moving) <= 2
			if !cycle || (!lone && (!plain || !allOdd)) {
				t.Fatal(err)
			}
			return
		}
		follow(t, all, w, cycle, make([]int64, len(all)))
		slices.SortStableFunc(moving, func(a, b Axis) int { return int(b.Cost - a.Cost) })
		if plain && (!cycle || moving[0].Size%2 == 0 || moving[1].Size == 2) && !w.Costs().Optimal {
			t.Fatalf("the bound is not met: %v", w.Costs())
		}
	})
}

func TestOddOneWayAxesClose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := []Axis{{Size: rapid.Int64Range(3, 6).Draw(t, "two-way"), Cost: 5}}
		for range rapid.IntRange(2, 3).Draw(t, "axes") {
			size, cost := 1+2*rapid.Int64Range(1, 3).Draw(t, "half"), rapid.IntRange(0, 9).Draw(t, "cost")
			all = append(all, Axis{Size: size, Cost: float64(cost), OneWay: true, Wrap: rapid.Bool().Draw(t, "wrap")})
		}
		w, err := Plan(all, Options{Cycle: true})
		if err != nil {
			t.Fatal(err)
		}
		follow(t, all, w, true, make([]int64, len(all)))
	})
}

// hasCycle searches every legal walk from the first state.
func hasCycle(all []Axis) bool {
	open, _ := Plan(all, Options{})
	next := make([][]int64, open.Len())
	for from := range open.Len() {
		for to := range open.Len() {
			if _, legal := stepMoves(all, open.State(from), open.State(to)); legal {
				next[from] = append(next[from], to)
			}
		}
	}
	var closes func(at int64, seen uint64) bool
	closes = func(at int64, seen uint64) bool {
		if seen == 1<<len(next)-1 {
			return slices.Contains(next[at], 0)
		}
		return slices.ContainsFunc(next[at], func(to int64) bool { return seen>>to&1 == 0 && closes(to, seen|1<<to) })
	}
	return closes(0, 1)
}

func TestOneOneWayAxisClosesExactlyWhenSearchDoes(t *testing.T) {
	for ring := int64(2); ring <= 7; ring++ {
		for other := int64(2); ring*other <= 30; other++ {
			all := []Axis{{Size: ring, OneWay: true}, {Size: other}}
			if _, err := Plan(all, Options{Cycle: true}); (err == nil) != hasCycle(all) {
				t.Errorf("%d x %d: search disagrees with %v", ring, other, err)
			}
		}
	}
}

// cheapestOrder returns the least cost of any order of the states, by a table of
// subsets. With legalOnly it takes only steps that are allowed, and may find none.
func cheapestOrder(all []Axis, cycle, legalOnly bool) float64 {
	open, _ := Plan(all, Options{})
	n := int(open.Len())
	between := make([]float64, n*n)
	for i := range between {
		moves, legal := stepMoves(all, open.State(int64(i/n)), open.State(int64(i%n)))
		between[i], _ = axes(all).price(moves).Float64()
		if legalOnly && !legal {
			between[i] = math.Inf(1)
		}
	}
	table := slices.Repeat([]float64{math.Inf(1)}, n<<n)
	for i := 0; i < n && (i == 0 || !cycle); i++ {
		table[n<<i+i] = 0
	}
	for at, cost := range table {
		for next := 0; next < n && !math.IsInf(cost, 1); next++ {
			if set := at / n; set>>next&1 == 0 {
				to := (set|1<<next)*n + next
				table[to] = min(table[to], cost+between[at%n*n+next])
			}
		}
	}
	ends := table[len(table)-n:]
	for i := 0; i < n && cycle; i++ {
		ends[i] += between[i*n]
	}
	return slices.Min(ends)
}

func TestAgainstEveryOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all, cycle := drawAxes(t, 12), rapid.Bool().Draw(t, "cycle")
		w, err := Plan(all, Options{Cycle: cycle})
		if err != nil {
			if cost := cheapestOrder(all, true, true); !math.IsInf(cost, 1) {
				t.Fatalf("%v, but a cycle costs %v", err, cost)
			}
			return
		}
		if bound, _ := w.Costs().Bound.Float64(); cheapestOrder(all, cycle, false) < bound {
			t.Fatalf("some order beats the bound of %v", bound)
		}
	})
}

func TestCosts(t *testing.T) {
	for _, c := range []struct {
		axes  []Axis
		cycle bool
		want  [4]string // total, bound, plain, plain as given
	}{
		{[]Axis{{Size: 5, Cost: 1}, {Size: 3, Cost: 600}, {Size: 4, Cost: 20}}, false, [4]string{"1428", "1428", "1592", "12544"}},
		{[]Axis{{Size: 3, Cost: 0.3}, {Size: 2, Cost: 0.1}}, false, [4]string{"9/10", "9/10", "11/10", "11/10"}},
		{[]Axis{{Size: 3, Cost: 10}, {Size: 4, Cost: 1}}, true, [4]string{"66", "48", "58", "58"}},
		// The fly-back makes the cheaper axis the dearer one to nest inside.
		{[]Axis{{Size: 3, Cost: 3}, {Size: 3, Cost: 2, OneWay: true}}, false, [4]string{"22", "18", "26", "26"}},
	} {
		w, err := Plan(c.axes, Options{Cycle: c.cycle})
		if err != nil {
			t.Fatal(err)
		}
		costs := w.Costs()
		for i, got := range []*big.Rat{costs.Total, costs.Bound, costs.Plain, costs.PlainAsGiven} {
			if got.RatString() != c.want[i] || costs.Optimal != (c.want[0] == c.want[1]) {
				t.Errorf("%v: got %v, want %v", c.axes, costs, c.want)
			}
		}
	}
}

func TestHugeWalks(t *testing.T) {
	threes := slices.Repeat([]Axis{{Size: 3, Cost: 2}}, 37)
	for _, all := range [][]Axis{
		slices.Repeat([]Axis{{Size: 2, Cost: 1}}, MaxBits),
		{{Size: 1 << 31, Cost: 1}, {Size: 1 << 31, Cost: 0.1, OneWay: true}},
		{{Size: 1<<20 + 1, OneWay: true}, {Size: 1<<21 - 1, OneWay: true}, {Size: 1 << 20}},
		append(slices.Clone(threes), Axis{Size: 4, Cost: 1}),
		append(slices.Clone(threes), Axis{Size: 5, Cost: 1, Wrap: true}),
		append(slices.Clone(threes), Axis{Size: 5, Cost: 9, OneWay: true}),
	} {
		w, err := Plan(all, Options{Cycle: true})
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range []int64{0, w.Len() / 3, w.Len()/2 - 1, w.Len() - 1} {
			_, legal := stepMoves(all, w.State(step), w.State(step+1))
			if rank, _ := w.Rank(w.State(step)); !legal || rank != step {
				t.Errorf("%d axes: step %d has rank %d, or is not allowed", len(all), step, rank)
			}
		}
		if c := w.Costs(); slices.Min(c.Moves) < 2 || c.Total.Cmp(c.Bound) < 0 {
			t.Errorf("%d axes: %v", len(all), c)
		}
	}
}

func TestBadAxes(t *testing.T) {
	for want, all := range map[string][]Axis{
		"a sweep needs at least one axis":                        nil,
		`two axes are named "a"`:                                 {{Name: "a", Size: 2}, {Name: "a", Size: 3}},
		`axis "a" has no values`:                                 {{Name: "a"}},
		"the cost of axis 1 must be a number from 0 up, not NaN": {{Size: 2, Cost: math.NaN()}},
		"the cost of axis 1 must be a number from 0 up, not -1":  {{Size: 2, Cost: -1}},
		"the axes make more than 2^62 states":                    {{Size: 1 << 32}, {Size: 1 << 32}},
	} {
		if _, err := Plan(all, Options{}); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestZeroValuesHoldNothing(t *testing.T) {
	var w Walk
	var c Code
	_, inWalk := w.Rank(w.State(3))
	_, inCode := c.Rank(c.Word(3))
	if inWalk || inCode || w.Len() != 0 || w.Costs().Total.Sign() != 0 {
		t.Error("a zero value claims to hold a state")
	}
}

func BenchmarkStates(b *testing.B) {
	w, err := Plan(slices.Repeat([]Axis{{Size: 10}}, 6), Options{Cycle: true})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for step := range w.States(0) {
			_ = step
		}
	}
}

func BenchmarkNewCode(b *testing.B) {
	for _, order := range []Order{Balanced, LongRun} {
		b.Run(order.String(), func(b *testing.B) {
			for b.Loop() {
				if _, err := NewCode(MaxTableBits, order); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
