package gray

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestOurWalksPassAtTheirOwnCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProblem(t, 10)
		if rapid.Bool().Draw(t, "one change") {
			p = Problem{Axes: drawAxes(t, 12), Cycle: p.Cycle}
		}
		w, err := Solve(t.Context(), p, Effort{})
		if err != nil {
			return
		}
		var list [][]int64
		for step := range w.Steps(0) {
			list = append(list, slices.Clone(step.State))
		}
		if len(slices.CompactFunc(slices.Clone(list), slices.Equal)) == 1 {
			list = list[:w.Len()] // With one state, a return cannot be told from a repeat.
		}
		v, err := Check(t.Context(), p, slices.Values(list), Rules{Complete: true})
		if err != nil || v.Fault != nil || v.Cost.Cmp(w.Costs().Total) != 0 {
			t.Fatalf("%v: %+v, %+v, %v", list, v, v.Fault, err)
		}
	})
}

func TestFaults(t *testing.T) {
	square := []Axis{{Size: 2}, {Size: 2}}
	wide := slices.Repeat([]Axis{{Size: 1 << 40}}, 2) // Its states do not fit in 64 bits.
	corner := func(s []int64) bool { return s[0]+s[1] == 2 }
	twice := [][]int64{{0, 0}, {1, 1}, {0, 0}}
	for _, c := range []struct {
		p     Problem
		rules Rules
		list  [][]int64
		kind  FaultKind
		step  int
	}{
		{Problem{Axes: square}, Rules{}, [][]int64{{0, 0}, {0, 2}}, Malformed, 1},
		{Problem{Axes: square}, Rules{}, [][]int64{{0, 0}, {1, 1}}, Leap, 1},
		{Problem{Axes: wide}, Rules{}, [][]int64{{0, 0}, {0, 9}, {1 << 30, 9}, {0, 9}, {5, 5}}, Repeat, 3},
		{Problem{Axes: square, Exclude: corner}, Rules{}, [][]int64{{0, 0}, {1, 1}}, Excluded, 1},
		{Problem{Axes: square, Exclude: corner}, Rules{Complete: true}, [][]int64{{0, 1}, {1, 0}}, Incomplete, 1},
		{Problem{Axes: square, States: twice}, Rules{}, [][]int64{{0, 0}, {0, 1}}, Unlisted, 1},
		{Problem{Axes: square, States: twice}, Rules{}, [][]int64{{0, 0}, {0, 0}, {0, 0}}, Repeat, 2},
		{Problem{Axes: square, States: twice}, Rules{Complete: true}, [][]int64{{1, 1}, {0, 0}}, Incomplete, 1},
		{Problem{Axes: square, First: []int64{Any, 1}}, Rules{}, [][]int64{{0, 0}}, WrongFirst, 0},
		{Problem{Axes: square, Cycle: true}, Rules{}, [][]int64{{0, 0}, {0, 1}, {1, 1}}, NotClosed, 2},
	} {
		v, err := Check(t.Context(), c.p, slices.Values(c.list), c.rules)
		if err != nil || v.Fault == nil || v.Fault.Kind != c.kind || v.Fault.Step != c.step {
			t.Errorf("%v: got %+v, %v; want kind %d at step %d", c.list, v.Fault, err, c.kind, c.step)
		}
	}
}
