package words

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
)

// Rules say what a list must be, besides a walk that changes one position at
// each step and repeats no state.
type Rules struct {
	Cycle    bool  // it is closed
	Complete bool  // it holds every combination of the values that it uses
	Rocks    bool  // it is an answer to the Rocks Game
	OneWay   []int // positions that may go back to their first value while another changes

	// Sweep, if set, has an axis for each position, and replaces OneWay. Numbers
	// then gives its value for each of [List.Columns].
	Sweep   *gray.Problem
	Numbers [][]int64
	Repeats bool
}

// A Fault is where a list breaks a rule, and how.
type Fault struct {
	Step, Line int // from 0 and from 1
	Msg        string
}

// A Verdict is that of package gray, in the list's own words.
type Verdict struct {
	gray.Verdict
	Fault *Fault // the first; nil if there is none
	// Restless lists the columns that look like times or results: they take a new
	// value at nearly every step, and so make those steps faults.
	Restless []int

	RockLetters bool   // the list is words of O and X
	NotRocks    *Fault // why it is no answer to the Rocks Game

	Problem gray.Problem // that the list was held to
	Numbers [][]int64    // as in Rules
}

// Check judges a list that is not empty.
func Check(ctx context.Context, l *List, rules Rules) (v Verdict, err error) {
	if rules.Sweep != nil {
		v.Problem, v.Numbers = *rules.Sweep, rules.Numbers
	} else {
		v.Problem.Axes, v.Numbers = l.ownAxes(ctx, rules.OneWay)
	}
	v.Problem.Cycle = v.Problem.Cycle || rules.Cycle
	v.Verdict, err = gray.Check(ctx, v.Problem, l.States(v.Numbers, 0), gray.Rules{Complete: rules.Complete, Repeats: rules.Repeats, Unordered: l.Kind != Rows})
	if err != nil {
		return Verdict{}, err
	}
	if f := v.Verdict.Fault; f != nil {
		v.Fault = l.faultAt(f.Step, "%s", l.describe(f, v.Verdict))
		if f.Kind == gray.Leap {
			v.Restless = l.restless(v.Changes)
		}
	}
	v.RockLetters = l.Kind != Rows && slices.Equal(l.Columns()[0].Values, []string{"O", "X"})
	if v.RockLetters || rules.Rocks {
		v.NotRocks = l.rocksFault(v)
	}
	if rules.Rocks && v.NotRocks != nil {
		v.Fault = v.NotRocks
	}
	return v, nil
}

// ownAxes makes an axis of each position. A column's values have no order but that
// in which the list first takes them, except that a fly-back leads to the first.
func (l *List) ownAxes(ctx context.Context, oneWay []int) (axes []gray.Axis, numbers [][]int64) {
	for i, column := range l.Columns() {
		axes = append(axes, gray.Axis{Size: int64(len(column.Values)), OneWay: slices.Contains(oneWay, i)})
		numbers = append(numbers, make([]int64, len(column.Values)))
		for value := range numbers[i] {
			numbers[i][value] = int64(value)
		}
	}
	if l.resumed && len(oneWay) > 0 {
		for i, origin := range l.origins(ctx, axes, numbers) {
			numbers[i][0], numbers[i][origin] = origin, 0
		}
	}
	return axes, numbers
}

// origins returns where fly-backs lead in a list that begins midway. That is the
// value that is reached with the most other changes on average, since a fly-back
// comes on top of the move that causes it.
func (l *List) origins(ctx context.Context, axes []gray.Axis, numbers [][]int64) []int64 {
	times, company := make([][]float64, len(axes)), make([][]float64, len(axes))
	for i, a := range axes {
		times[i], company[i] = make([]float64, a.Size), make([]float64, a.Size)
	}
	var changed []int
	before := make([]int64, len(axes))
	for now := range l.States(numbers, 0) {
		if len(now) != len(before) || ctx.Err() != nil {
			break
		}
		changed = changed[:0]
		for i := range now {
			if now[i] != before[i] {
				changed = append(changed, i)
			}
		}
		others := float64(len(changed) - 1)
		if slices.ContainsFunc(changed, func(i int) bool { return !axes[i].OneWay }) {
			others = math.Inf(1) // Beside a move that cannot be a fly-back, the others must be.
		}
		for _, i := range changed {
			times[i][now[i]]++
			company[i][now[i]] += others
		}
		copy(before, now)
	}
	origins := make([]int64, len(axes))
	for i, a := range axes {
		mean := func(value int64) float64 { return company[i][value] / max(times[i][value], 1) }
		for value := range a.Size {
			if a.OneWay && mean(value) > mean(origins[i]) {
				origins[i] = value
			}
		}
	}
	return origins
}

func (l *List) faultAt(step int, format string, args ...any) *Fault {
	return &Fault{step, int(l.lines[step]), fmt.Sprintf(format, args...)}
}

func (l *List) describe(f *gray.Fault, v gray.Verdict) string {
	state := l.spell(f.Step)
	switch f.Kind {
	case gray.Malformed:
		return fmt.Sprintf("%s has a length of %d, and the first state a length of %d", state, len(l.Values(nil, f.Step)), len(l.Columns()))
	case gray.Leap:
		const most = 8
		var names []string
		for _, i := range f.Changed[:min(len(f.Changed), most)] {
			names = append(names, l.Name(i))
		}
		if len(f.Changed) > most {
			names = append(names, "...")
		}
		return fmt.Sprintf("%s to %s changes %d positions: %s", l.spell(f.Step-1), state, len(f.Changed), strings.Join(names, ", "))
	case gray.Repeat:
		return fmt.Sprintf("%s was already visited on line %d", state, l.lines[f.Earlier])
	case gray.Excluded:
		return state + " is excluded by a rule"
	case gray.Unlisted:
		return state + " is not one of the runs to be made"
	case gray.WrongFirst:
		return state + " is not the state to begin in"
	case gray.Incomplete:
		if v.Possible.IsInt64() && int64(v.States) >= v.Possible.Int64() {
			return "the list ends before each run has been made as often as it is listed"
		}
		return fmt.Sprintf("the list ends after %d of the %v states", v.States, v.Possible)
	case gray.NotClosed:
	}
	return fmt.Sprintf("%s is not one step from the first state, %s", state, l.spell(0))
}

// restless returns the columns of a table that change at nearly every step and
// seldom repeat a value, unless all do.
func (l *List) restless(changes []int) (columns []int) {
	for i, column := range l.Columns() {
		if l.Kind == Rows && l.Len() > 2 && 10*changes[i] >= 9*(l.Len()-1) && 3*len(column.Values) > 2*l.Len() {
			columns = append(columns, i)
		}
	}
	if len(columns) == len(changes) {
		return nil
	}
	return columns
}

func (l *List) rocksFault(v Verdict) *Fault {
	end := l.Len() - 1
	stray := slices.IndexFunc(l.states, func(state string) bool { return strings.Trim(state, "OX") != "" })
	inStep := v.Fault != nil && v.Verdict.Fault.Kind != gray.Incomplete && v.Verdict.Fault.Kind != gray.NotClosed
	switch {
	case strings.Trim(l.states[0], "o") == "":
		return l.faultAt(0, "%s is in small letters, and the contest wants capital O and X", l.spell(0))
	case strings.Trim(l.states[0], "O") != "":
		return l.faultAt(0, "the game begins with every hole empty, O, and not with %s", l.spell(0))
	case stray >= 0 && (!inStep || stray <= v.Fault.Step):
		return l.faultAt(stray, "%s has a letter other than O and X", l.spell(stray))
	case inStep:
		return v.Fault
	case !v.Complete:
		return l.faultAt(end, "the answer ends after %d of the %v states", v.States, v.Possible)
	case !v.Returns:
		return l.faultAt(end, "the last line must be %s again", l.spell(0))
	}
	return nil
}
