package gray

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

// An Axis is one setting. Its values are numbered from 0, and a move goes from a
// value to one beside it.
type Axis struct {
	Name string  // for messages; may be empty
	Size int64   // the number of values
	Cost float64 // of one move, taken as the shortest decimal that rounds to it

	// OneWay axes only move up, and fly back from the last value to the first. A
	// fly-back costs every move that it undoes, and may share a step with a move
	// of another axis.
	OneWay bool
	// Wrap puts the first value beside the last, as on a wheel.
	Wrap bool
}

// Options tunes [Plan]. The zero value asks for a walk that may end anywhere.
type Options struct {
	Cycle bool // end one step from the first state, and count that step's cost
}

// A Walk visits every combination of its axes' values once, beginning with the
// first value of each. A state lists a value for each axis, in the order given to
// [Plan]. A Walk never changes, so any number of goroutines may read it.
type Walk struct {
	axes  axes
	line  line
	cycle bool
}

// Plan returns a walk that moves dear axes seldom; of axes that cost the same, the
// earlier is moved less. It takes no time to speak of, however many the states.
//
// An open walk whose axes need no fly-back is the cheapest of all visiting
// orders; see [Walk.Costs] for the rest. A cycle that cannot be closed yields a
// [*NoCycleError].
func Plan(given []Axis, opt Options) (*Walk, error) {
	all := axes(slices.Clone(given))
	if err := all.check(); err != nil {
		return nil, err
	}
	if !opt.Cycle {
		return &Walk{axes: all, line: all.nest(point{}, all.sorted(Axis.sweepPrice), false)}, nil
	}
	cycle, err := all.cycle()
	if err != nil {
		return nil, err
	}
	return &Walk{axes: all, line: cycle, cycle: true}, nil
}

// axes is the list given to Plan. The rest of the package names an axis by its place.
type axes []Axis

func (all axes) check() error {
	if len(all) == 0 {
		return errors.New("a sweep needs at least one axis")
	}
	states, named := int64(1), map[string]bool{}
	for i, a := range all {
		switch {
		case a.Name != "" && named[a.Name]:
			return fmt.Errorf("two axes are named %q", a.Name)
		case a.Size < 1:
			return fmt.Errorf("%s has no values", all.name(i))
		case a.Cost < 0 || math.IsNaN(a.Cost) || math.IsInf(a.Cost, 0):
			return fmt.Errorf("the cost of %s must be a number from 0 up, not %v", all.name(i), a.Cost)
		case a.Size > MaxStates/states:
			return fmt.Errorf("the axes make more than 2^%d states", MaxBits)
		}
		states *= a.Size
		named[a.Name] = true
	}
	return nil
}

func (all axes) name(i int) string {
	if all[i].Name == "" {
		return fmt.Sprintf("axis %d", i+1)
	}
	return fmt.Sprintf("axis %q", all[i].Name)
}

// Len returns the number of states.
func (w *Walk) Len() int64 {
	if w.line == nil {
		return 0
	}
	return w.line.size()
}

// State returns the state at a step, counted from 0. Steps go round, so step
// [Walk.Len] is the first state again and step -1 the last.
func (w *Walk) State(step int64) []int64 {
	state := make([]int64, len(w.axes))
	if w.line != nil {
		w.line.put(mod(step, w.Len()), state)
	}
	return state
}

// Rank returns the step of a state, or false if it is not one of this walk's.
func (w *Walk) Rank(state []int64) (step int64, ok bool) {
	if w.line == nil || len(state) != len(w.axes) {
		return 0, false
	}
	for i, value := range state {
		if value < 0 || value >= w.axes[i].Size {
			return 0, false
		}
	}
	return w.line.rank(state), true
}

// States yields each step and its state, from that step to the last of one lap.
// The slice is reused, so clone it to keep it.
func (w *Walk) States(from int64) iter.Seq2[int64, []int64] {
	return func(yield func(int64, []int64) bool) {
		state := make([]int64, len(w.axes))
		for step, end := max(from, 0), w.Len(); step < end; step++ {
			clear(state)
			w.line.put(step, state)
			if !yield(step, state) {
				return
			}
		}
	}
}
