package gray

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/tilewalk/tilewalk/internal/fault"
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

	// Rate, if set, adds to Cost a price for the size of each change. It is for [Solve].
	Rate *Rate
}

// Options tunes [Plan]. The zero value asks for a walk that may end anywhere.
type Options struct {
	Cycle bool // end one step from the first state, and count that step's cost
}

// A Walk is an order of states. A state lists a value for each axis, in the order in
// which the axes were given. A Walk never changes, so any number of goroutines may read it.
type Walk struct {
	axes     axes
	cycle    bool
	cutShort bool

	// A walk of one move a step has a line, and perhaps a bound from a search.
	line          line
	searchedBound *big.Rat

	// Any other has these.
	tariff *tariff
	draft  *draft
}

// sequence returns nil for the zero Walk.
func (w *Walk) sequence() sequence {
	if w.draft != nil {
		return w.draft.order
	}
	return w.line
}

// CutShort reports whether a time limit or the end of a context stopped the search
// for this walk. Another call of [Solve] may then give another order.
func (w *Walk) CutShort() bool { return w.cutShort }

// Plan returns a walk through every combination of the axes' values, from the first
// value of each, with one move a step. It moves dear axes seldom; of axes that cost the
// same, the earlier is moved less. It takes no time to speak of, however many the states.
//
// An open walk whose axes need no fly-back is the cheapest of all visiting
// orders; see [Walk.Costs] for the rest. A cycle that cannot be closed yields a
// [*NoCycleError].
func Plan(given []Axis, opt Options) (*Walk, error) {
	all := axes(slices.Clone(given))
	if err := cmp.Or(all.checkEach(), all.checkSize()); err != nil {
		return nil, err
	}
	if (Problem{Axes: all}).AnyOrder() {
		return nil, errors.New("an axis has a rate, which needs Solve")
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

func (all axes) checkEach() error {
	if len(all) == 0 {
		return errors.New("a sweep needs at least one axis")
	}
	named := map[string]bool{}
	for i, a := range all {
		switch {
		case a.Name != "" && named[a.Name]:
			return fmt.Errorf("two axes are named %q", a.Name)
		case a.Size < 1:
			return fmt.Errorf("%s has no values", all.name(i))
		case !isPrice(a.Cost):
			return fmt.Errorf("the cost of %s must be a number from 0 up, not %v", all.name(i), a.Cost)
		case a.Rate != nil:
			if err := a.Rate.check(a, all.name(i)); err != nil {
				return err
			}
		}
		named[a.Name] = true
	}
	return nil
}

func (all axes) checkSize() error {
	states := int64(1)
	for _, a := range all {
		if a.Size > MaxStates/states {
			return fault.New("use fewer axes or fewer values", "the axes make more than 2^%d states", MaxBits)
		}
		states *= max(a.Size, 1)
	}
	return nil
}

func (all axes) name(i int) string {
	if all[i].Name == "" {
		return fmt.Sprintf("axis %d", i+1)
	}
	return fmt.Sprintf("axis %q", all[i].Name)
}

// Axes returns the axes of the walk, as they were given.
func (w *Walk) Axes() []Axis { return slices.Clone(w.axes) }

// Len returns the number of states.
func (w *Walk) Len() int64 {
	if w.sequence() == nil {
		return 0
	}
	return w.sequence().size()
}

// State returns the state at a step, counted from 0. Steps go round, so step
// [Walk.Len] is the first state again and step -1 the last.
func (w *Walk) State(step int64) []int64 {
	state := make([]int64, len(w.axes))
	if w.sequence() != nil {
		w.sequence().put(mod(step, w.Len()), state)
	}
	return state
}

// Rank returns the first step of a state, or false if it is not one of this walk's.
func (w *Walk) Rank(state []int64) (step int64, ok bool) {
	if w.sequence() == nil || len(state) != len(w.axes) {
		return 0, false
	}
	for i, value := range state {
		if value < 0 || value >= w.axes[i].Size {
			return 0, false
		}
	}
	step = w.sequence().rank(state)
	return max(step, 0), step >= 0
}

// States yields each step and its state, from that step to the last of one lap.
// The slice is reused, so clone it to keep it.
func (w *Walk) States(from int64) iter.Seq2[int64, []int64] {
	return func(yield func(int64, []int64) bool) {
		state := make([]int64, len(w.axes))
		for step, end := max(from, 0), w.Len(); step < end; step++ {
			clear(state)
			w.sequence().put(step, state)
			if !yield(step, state) {
				return
			}
		}
	}
}
