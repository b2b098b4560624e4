package words

import (
	"context"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Rules say what a list must be, besides a walk that changes one position at
// each step and repeats no state.
type Rules struct {
	Cycle    bool  // it is closed
	Complete bool  // it holds every combination of the values that it uses
	Rocks    bool  // it is an answer to the Rocks Game
	OneWay   []int // positions that may go back to their first value while another changes
}

// A Fault is where a list breaks a rule, and how.
type Fault struct {
	Step, Line int // from 0 and from 1
	Msg        string
}

// A Verdict describes a list, sound or not.
type Verdict struct {
	Fault    *Fault   // the first; nil if there is none
	States   int      // distinct ones
	Possible *big.Int // the combinations of the values used
	// Values lists those of each position, as they first appear. In a list of
	// words, all positions have the same.
	Values [][]string

	Returns bool // the last entry is the first again
	Closed  bool // it returns, or would with one more step
	// Changes counts those of each position, and Run is the fewest steps between
	// two of one position, or 0. On a closed list both go right round.
	Changes []int
	Run     int

	RockLetters bool   // the list is words of O and X
	NotRocks    *Fault // why it is no answer to the Rocks Game
}

// Complete reports whether the list holds every possible state.
func (v *Verdict) Complete() bool { return v.Possible.Cmp(big.NewInt(int64(v.States))) == 0 }

type checker struct {
	Verdict
	list        *List
	rules       Rules
	home        []string // the first state
	origin      []string // the value to which each position flies back
	first, last []int    // the step of each position's first and latest change
	known       []map[string]bool
	changed     []int
}

// Check judges a list that is not empty.
func Check(ctx context.Context, l *List, rules Rules) (Verdict, error) {
	c := &checker{list: l, rules: rules, home: l.Values(nil, 0)}
	n := len(c.home)
	c.Changes, c.first, c.last, c.Values = make([]int, n), make([]int, n), make([]int, n), make([][]string, n)
	for i, value := range c.home {
		c.known = append(c.known, map[string]bool{})
		c.note(i, value)
	}
	c.findOrigins(ctx)
	seen := make(map[string]int32, l.Len())
	seen[l.states[0]] = 0
	before, now := slices.Clone(c.home), []string(nil)
	for step := 1; step < l.Len(); step++ {
		if step%4096 == 0 && ctx.Err() != nil {
			return Verdict{}, ctx.Err()
		}
		now = l.Values(now[:0], step)
		if len(now) != n {
			if c.Fault == nil {
				c.fail(step, "%s has a length of %d, and the first state a length of %d", l.spell(step), len(now), n)
			}
			continue
		}
		c.step(step, before, now)
		earlier, repeated := seen[l.states[step]]
		c.Returns = repeated && earlier == 0 && step == l.Len()-1 && len(seen) > 1
		if !repeated {
			seen[l.states[step]] = int32(step)
		} else if !c.Returns && c.Fault == nil {
			c.fail(step, "%s was already visited on line %d", l.spell(step), l.lines[earlier])
		}
		before, now = now, before
	}
	c.States = len(seen)
	c.close(before)
	c.countPossible()
	c.applyRules()
	return c.Verdict, nil
}

// findOrigins takes the first state for where fly-backs lead, unless the list
// begins midway. There it is the value that is reached with the most other changes
// on average, since a fly-back comes on top of the move that causes it.
func (c *checker) findOrigins(ctx context.Context) {
	c.origin = slices.Clone(c.home)
	if !c.list.resumed || len(c.rules.OneWay) == 0 {
		return
	}
	type arrival struct {
		position int
		value    string
	}
	times, others := map[arrival]float64{}, map[arrival]float64{}
	twoWay := func(i int) bool { return !slices.Contains(c.rules.OneWay, i) }
	before, now := slices.Clone(c.home), []string(nil)
	for step := 1; step < c.list.Len() && (step%4096 != 0 || ctx.Err() == nil); step++ {
		now = c.list.Values(now[:0], step)
		if len(now) != len(before) {
			break
		}
		c.compare(before, now)
		company := float64(len(c.changed) - 1)
		if slices.ContainsFunc(c.changed, twoWay) {
			company = math.Inf(1) // Beside a move that cannot be a fly-back, the others must be.
		}
		for _, i := range slices.DeleteFunc(c.changed, twoWay) {
			times[arrival{i, now[i]}]++
			others[arrival{i, now[i]}] += company
		}
		before, now = now, before
	}
	mean := func(a arrival) float64 { return others[a] / max(times[a], 1) }
	for _, a := range slices.SortedFunc(maps.Keys(times), func(a, b arrival) int { return strings.Compare(a.value, b.value) }) {
		if mean(a) > mean(arrival{a.position, c.origin[a.position]}) {
			c.origin[a.position] = a.value
		}
	}
}

func (c *checker) faultAt(step int, format string, args ...any) *Fault {
	return &Fault{step, int(c.list.lines[step]), fmt.Sprintf(format, args...)}
}

func (c *checker) fail(step int, format string, args ...any) {
	if c.Fault == nil {
		c.Fault = c.faultAt(step, format, args...)
	}
}

func (c *checker) note(position int, value string) {
	if !c.known[position][value] {
		c.known[position][value] = true
		c.Values[position] = append(c.Values[position], value)
	}
}

// compare lists the positions that differ in c.changed, and returns how many of
// them are not fly-backs.
func (c *checker) compare(before, now []string) (moves int) {
	c.changed = c.changed[:0]
	for i := range now {
		if now[i] != before[i] {
			c.changed = append(c.changed, i)
			if now[i] != c.origin[i] || !slices.Contains(c.rules.OneWay, i) {
				moves++
			}
		}
	}
	return moves
}

func (c *checker) step(step int, before, now []string) {
	if moves := c.compare(before, now); moves > 1 && c.Fault == nil {
		var names []string
		for _, i := range c.changed[:min(len(c.changed), 8)] {
			names = append(names, c.list.Name(i))
		}
		c.fail(step, "%s to %s changes %d positions: %s%s", c.list.spell(step-1), c.list.spell(step),
			len(c.changed), strings.Join(names, ", "), strings.Repeat(", ...", min(len(c.changed)-len(names), 1)))
	}
	for _, i := range c.changed {
		c.note(i, now[i])
		c.Changes[i]++
		if c.Changes[i] == 1 {
			c.first[i] = step
		} else {
			c.shorten(step - c.last[i])
		}
		c.last[i] = step
	}
}

func (c *checker) shorten(run int) {
	if c.Run == 0 || run < c.Run {
		c.Run = run
	}
}

// close adds the step from the last state to the first, if it is one.
func (c *checker) close(end []string) {
	lap := c.list.Len() - 1
	if c.Returns {
		before := c.list.Values(nil, lap-1)
		c.Closed = len(before) == len(end) && c.compare(before, end) <= 1
	} else if c.Closed = c.compare(end, c.home) <= 1 && len(c.changed) > 0 && c.besideHome(end); c.Closed {
		lap++
		c.step(lap, end, c.home)
	}
	for i, n := range c.Changes {
		if c.Closed && n > 1 {
			c.shorten(lap + c.first[i] - c.last[i])
		}
	}
}

// besideHome reports whether the changes that lead home skip no value. The
// values of a column have no order but that in which the list first takes them.
func (c *checker) besideHome(end []string) bool {
	return c.list.Kind != Rows || !slices.ContainsFunc(c.changed, func(i int) bool {
		return end[i] != c.Values[i][1] && !slices.Contains(c.rules.OneWay, i)
	})
}

func (c *checker) countPossible() {
	if c.list.Kind != Rows {
		symbols := map[string]bool{}
		for _, known := range c.known {
			maps.Copy(symbols, known)
		}
		sorted := slices.Sorted(maps.Keys(symbols))
		for _, pair := range [][]string{{"0", "1"}, {"O", "X"}} {
			if len(sorted) == 1 && slices.Contains(pair, sorted[0]) {
				sorted = pair
			}
		}
		c.Values = slices.Repeat([][]string{sorted}, len(c.home))
		c.RockLetters = slices.Equal(sorted, []string{"O", "X"})
	}
	c.Possible = big.NewInt(1)
	for _, values := range c.Values {
		c.Possible.Mul(c.Possible, big.NewInt(int64(len(values))))
	}
}

func (c *checker) applyRules() {
	end := c.list.Len() - 1
	c.NotRocks = c.rocksFault()
	if c.rules.Rocks {
		c.Fault = c.NotRocks
	}
	if c.rules.Complete && !c.Complete() {
		c.fail(end, "the list ends after %d of the %v states", c.States, c.Possible)
	}
	if c.rules.Cycle && !c.Closed {
		c.fail(end, "%s is not one step from the first state, %s", c.list.spell(end), c.list.spell(0))
	}
}

func (c *checker) rocksFault() *Fault {
	l, end := c.list, c.list.Len()-1
	stray := slices.IndexFunc(l.states, func(state string) bool { return strings.Trim(state, "OX") != "" })
	switch {
	case strings.Trim(l.states[0], "o") == "":
		return c.faultAt(0, "%s is in small letters, and the contest wants capital O and X", l.spell(0))
	case strings.Trim(l.states[0], "O") != "":
		return c.faultAt(0, "the game begins with every hole empty, O, and not with %s", l.spell(0))
	case stray >= 0 && (c.Fault == nil || stray <= c.Fault.Step):
		return c.faultAt(stray, "%s has a letter other than O and X", l.spell(stray))
	case c.Fault != nil:
		return c.Fault
	case !c.Complete():
		return c.faultAt(end, "the answer ends after %d of the %v states", c.States, c.Possible)
	case !c.Returns:
		return c.faultAt(end, "the last line must be %s again", l.spell(0))
	}
	return nil
}
