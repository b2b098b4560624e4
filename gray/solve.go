package gray

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// The sizes that [Solve] can take.
const (
	MaxSearched = 25_000  // different states whose order is searched; more are walked by rule
	MaxListed   = 1 << 24 // states that are looked at one by one: a list, or a grid with exclusions
)

// Any leaves the value of an axis open in [Problem.First].
const Any = -1

// A Rate prices the changes of a numeric axis by their size.
type Rate struct {
	Values   []float64 // what each value of the axis stands for, in any order
	Up, Down float64   // the cost of each unit that the axis rises, and falls
	// Turn is the units in a whole turn of an axis that wraps, such as 360. Such an
	// axis goes the cheaper way round.
	Turn float64
}

// A Problem is a sweep to put in order.
//
// If an axis has a Rate, or Exclude or States is set, any state may follow any
// other. A step then costs, for each axis that changes, its Cost once and its Rate
// times the distance. Otherwise a step makes one move, as for [Plan].
type Problem struct {
	Axes  []Axis
	Cycle bool // come back to the first state, and count that step's cost

	// First, if set, has for each axis the value to begin with, or [Any].
	// Where a step makes one move, Any stands for the first value.
	First []int64
	// Exclude, if set, reports whether a state is to be left out. It must not keep the slice.
	Exclude func(state []int64) bool
	// States, if set, are visited in place of every combination of the values.
	// A state that is listed twice is visited twice.
	States [][]int64
}

// AnyOrder reports whether any state may follow any other.
func (p Problem) AnyOrder() bool {
	return p.Exclude != nil || p.States != nil || slices.ContainsFunc(p.Axes, func(a Axis) bool { return a.Rate != nil })
}

// Effort tunes [Solve]. The zero value asks for a fixed effort, which gives the
// same walk on any machine.
type Effort struct {
	// TimeLimit, if positive, replaces the fixed effort: the walk and the bound
	// improve until they meet or the time is up.
	TimeLimit time.Duration
	Gap       float64 // stop once the cost is at most the bound times 1+Gap
	Prove     bool    // go on until the walk is proved best; past some hundred states, set TimeLimit too
	Seed      uint64  // 0 is a seed like any other, never the clock
	Threads   int     // 0 uses every core

	// Patient makes Solve, once its context has ended, take as long as it needs to
	// finish a walk. That suits a person's Ctrl-C, and not a deadline.
	Patient bool
	// Progress is called now and then during a search, on the goroutine that called Solve.
	Progress func(Progress)
}

// Progress is the state of a search.
type Progress struct {
	Cost, Bound float64
	Done        float64 // the share of the effort or of the time that is spent
}

// Solve returns a cheap walk, and with [Walk.Costs] a bound on the cost of any
// other. Where any state may follow any other, up to 18 different states are always
// proved best, and of orders that cost the same the one with fewer changes is
// preferred. Costs are then exact to 12 digits of the dearest step, and proofs to 9.
//
// Up to [MaxSearched] states, the order is searched. A larger grid is walked in
// nested sweeps, in no time to speak of. Where a step makes one move, Solve
// searches only a small walk that is closed or has a First, and that the rules of
// [Plan] leave above its bound.
//
// Solve returns within 100 ms of the end of ctx, with the best walk so far and a
// nil error if it has one. A cycle that cannot be closed yields a [*NoCycleError].
func Solve(ctx context.Context, p Problem, effort Effort) (*Walk, error) {
	p.Axes, p.First = slices.Clone(p.Axes), slices.Clone(p.First)
	if err := p.check(); err != nil {
		return nil, err
	}
	if err := axes(p.Axes).checkSize(); err != nil && p.States == nil {
		return nil, err
	}
	if !(effort.Gap >= 0) {
		return nil, fmt.Errorf("a gap of %v is not a share of the cost", effort.Gap)
	}
	t, err := newTariff(p.Axes)
	if err != nil {
		return nil, err
	}
	var list *table
	if p.States != nil {
		list = newTable(p.States)
	}
	effort.Threads = par.Threads(effort.Threads)
	s := &solver{Problem: p, effort: effort, tariff: t, began: time.Now()}
	return apart.Run(ctx, effort.Patient, func(ctx context.Context, caller *apart.Caller[*Walk]) (*Walk, error) {
		s.caller = caller
		switch {
		case !p.AnyOrder():
			return s.oneChange(ctx)
		case list != nil:
			return s.list(ctx, list)
		}
		return s.grid(ctx)
	})
}

// A solver is one call of Solve.
type solver struct {
	Problem
	effort Effort
	tariff *tariff
	began  time.Time
	caller *apart.Caller[*Walk]
}

func (p Problem) check() error {
	all := axes(p.Axes)
	if err := all.checkEach(); err != nil {
		return err
	}
	if p.First != nil {
		if err := all.checkState(p.First, Any); err != nil {
			return fmt.Errorf("Problem.First: %w", err)
		}
	}
	for i, a := range all {
		if a.OneWay && p.AnyOrder() {
			return fault.New("to make it slow to fall, give it a high rate of falling",
				"%s is one-way, but with rates, exclusions or a list of states any state may follow any other", all.name(i))
		}
	}
	switch {
	case p.States == nil:
		return nil
	case len(p.States) == 0:
		return errors.New("the list of states is empty")
	case len(p.States) > MaxListed:
		return fmt.Errorf("a list may have at most %s states", spell.Thousands(MaxListed))
	}
	for row, state := range p.States {
		if err := all.checkState(state, 0); err != nil {
			return fmt.Errorf("state %d of the list: %w", row, err)
		}
	}
	return nil
}

func (all axes) checkState(state []int64, lowest int64) error {
	if len(state) != len(all) {
		return fmt.Errorf("it has %s for %d axes", spell.Count(len(state), "value"), len(all))
	}
	for i, value := range state {
		if value < lowest || value >= all[i].Size {
			return fmt.Errorf("%s has no value %d", all.name(i), value)
		}
	}
	return nil
}

func (r *Rate) check(a Axis, name string) error {
	switch {
	case int64(len(r.Values)) != a.Size:
		return fmt.Errorf("the rate of %s has %d values for an axis of %d", name, len(r.Values), a.Size)
	case !isPrice(r.Up) || !isPrice(r.Down):
		return fmt.Errorf("the rates of %s must be numbers from 0 up, not %v and %v", name, r.Up, r.Down)
	case slices.ContainsFunc(r.Values, func(v float64) bool { return !isPrice(math.Abs(v)) }):
		return fmt.Errorf("%s has a rate, so its values must be finite numbers", name)
	}
	if span := slices.Max(r.Values) - slices.Min(r.Values); a.Wrap && !(isPrice(r.Turn) && r.Turn >= span) {
		return fmt.Errorf("a whole turn of %s is %v, which is less than the %v between its values", name, r.Turn, span)
	}
	return nil
}

func isPrice(v float64) bool { return v >= 0 && !math.IsInf(v, 0) }

// begins reports whether a walk may begin in that state.
func (p Problem) begins(state []int64) bool {
	for i, value := range p.First {
		if value != Any && value != state[i] {
			return false
		}
	}
	return true
}

// firstOf returns the value that an axis must begin with, or Any.
func (p Problem) firstOf(axis int) int64 {
	if p.First == nil {
		return Any
	}
	return p.First[axis]
}
