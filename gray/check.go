package gray

import (
	"context"
	"iter"
	"math/big"
	"slices"
)

// Rules say what [Check] asks of a list, besides what its [Problem] does.
type Rules struct {
	Complete  bool // it must hold every state of the problem
	Repeats   bool // a state may come more than once
	Unordered bool // any two values of an axis are neighbours, as letters are
}

// A FaultKind is a way to break the rules.
type FaultKind uint8

// The kinds of fault.
const (
	Malformed  FaultKind = iota + 1 // the entry is not one value of each axis
	Leap                            // the step changes more than one axis, fly-backs aside
	Repeat                          // the state has been visited as often as it may be
	Excluded                        // [Problem.Exclude] rules the state out
	Unlisted                        // the state is not among [Problem.States]
	WrongFirst                      // the state is not [Problem.First]
	Incomplete                      // the list ends with states left out
	NotClosed                       // the last state is not one step from the first
)

// A Fault is where a list breaks a rule, and how.
type Fault struct {
	Kind    FaultKind
	Step    int   // from 0
	Earlier int   // of a Repeat: the step of the first visit
	Changed []int // of a Leap: the axes
}

// A Verdict describes a list, sound or not.
type Verdict struct {
	Fault    *Fault   // the first; nil if there is none
	States   int      // different ones
	Possible *big.Int // different states of the problem
	Complete bool     // the list holds them all
	Strays   bool     // it holds a state that is excluded or unlisted

	Returns bool // the last entry is the first again
	Closed  bool // it returns, or would with one more step
	// Changes counts those of each axis, and Run is the fewest steps between two
	// of one axis, or 0. On a closed list both go right round.
	Changes []int
	Run     int
	// Cost is that of the steps listed, and for [Problem.Cycle] of the way back to the first state.
	Cost *big.Rat
}

// Check judges anyone's list of states as a walk for p, and prices it. The list may
// reuse its slice. Unless any state may follow any other, a step must change one axis,
// by however many values; a one-way axis may fly back to value 0 at the same time.
//
// A list that breaks a rule is no error: the verdict has its first fault.
func Check(ctx context.Context, p Problem, list iter.Seq[[]int64], rules Rules) (Verdict, error) {
	if err := p.check(); err != nil {
		return Verdict{}, err
	}
	t, err := newTariff(p.Axes)
	if err != nil {
		return Verdict{}, err
	}
	n := len(p.Axes)
	c := &checker{
		problem: p, rules: rules, anyOrder: p.AnyOrder(), tariff: t, moves: axes(p.Axes).newMeter(), price: new(big.Int),
		visits: newVisits(p.Axes), firstChange: make([]int, n), lastChange: make([]int, n),
	}
	c.Changes = make([]int, n)
	for _, state := range p.States {
		if p.Exclude == nil || !p.Exclude(state) {
			c.visits.add(state, planned)
		}
	}
	for state := range list {
		if c.steps%4096 == 0 && ctx.Err() != nil {
			return Verdict{}, ctx.Err()
		}
		c.enter(state)
		c.steps++
	}
	c.finish()
	return c.Verdict, nil
}

type checker struct {
	Verdict
	problem  Problem
	rules    Rules
	anyOrder bool

	steps                   int
	home, at                []int64 // the first state, and the latest
	changed                 []int
	leapt, away             bool  // the latest step was no single change; some state so far is not home
	firstChange, lastChange []int // of each axis
	visits                  *visits

	tariff *tariff
	price  *big.Int
	moves  meter
}

// fail keeps the earliest fault, and of two at one step the one that is found first.
func (c *checker) fail(f Fault) {
	if c.Fault == nil || f.Step < c.Fault.Step {
		f.Changed = slices.Clone(f.Changed)
		c.Fault = new(f)
	}
}

func (c *checker) enter(state []int64) {
	p, step := c.problem, c.steps
	c.Returns = false
	if !axes(p.Axes).has(state) {
		c.fail(Fault{Kind: Malformed, Step: step})
		c.leapt = true
		return
	}
	if p.Exclude != nil && p.Exclude(state) {
		c.fail(Fault{Kind: Excluded, Step: step})
		c.Strays = true
	}
	c.visits.add(state, step)
	if c.home == nil {
		c.home, c.at = slices.Clone(state), slices.Clone(state)
		if !p.begins(state) {
			c.fail(Fault{Kind: WrongFirst, Step: step})
		}
		return
	}
	c.leapt = !c.compare(state)
	if c.leapt {
		c.fail(Fault{Kind: Leap, Step: step, Changed: c.changed})
	}
	c.count(step)
	c.pay(state)
	copy(c.at, state)
	atHome := slices.Equal(state, c.home)
	c.Returns, c.away = atHome && c.away, c.away || !atHome
}

// has reports whether state is one value of each axis.
func (all axes) has(state []int64) bool {
	for i, value := range state {
		if i >= len(all) || value < 0 || value >= all[i].Size {
			return false
		}
	}
	return len(state) == len(all)
}

// compare lists the axes in which a state differs from the latest, and reports
// whether one step may do that.
func (c *checker) compare(state []int64) bool {
	c.changed = c.changed[:0]
	moved := 0
	for i, value := range state {
		if value != c.at[i] {
			c.changed = append(c.changed, i)
			if value != 0 || !c.problem.Axes[i].OneWay {
				moved++
			}
		}
	}
	return moved <= 1 || c.anyOrder
}

// count notes the changes that compare has found.
func (c *checker) count(step int) {
	for _, i := range c.changed {
		c.Changes[i]++
		if c.Changes[i] == 1 {
			c.firstChange[i] = step
		} else {
			c.shorten(step - c.lastChange[i])
		}
		c.lastChange[i] = step
	}
}

// pay adds the cost of those changes.
func (c *checker) pay(state []int64) {
	for _, i := range c.changed {
		if c.anyOrder {
			c.price.Add(c.price, big.NewInt(c.tariff.axes[i].change(c.at[i], state[i])))
		} else {
			c.moves.moves[i] += c.problem.Axes[i].moves(c.at[i], state[i])
		}
	}
}

func (c *checker) shorten(run int) {
	if c.Run == 0 || run < c.Run {
		c.Run = run
	}
}

func (c *checker) finish() {
	end, p := max(c.steps-1, 0), c.problem
	census := c.visits.census(p.States != nil, c.rules.Repeats, func(step int) bool { return c.Returns && step == end })
	if census.fault != nil {
		c.fail(*census.fault)
	}
	c.States, c.Possible, c.Complete = census.visited, big.NewInt(int64(census.planned)), !census.missing
	c.Strays = c.Strays || census.unlisted
	if p.States == nil {
		c.Possible = p.possible()
		c.Complete = !c.Strays && c.Possible.Cmp(big.NewInt(int64(c.States))) == 0
	}
	c.close()
	c.Cost = axes(p.Axes).price(c.moves.moves)
	if c.anyOrder {
		c.Cost = c.tariff.cost(c.price)
	}
	if c.rules.Complete && !c.Complete {
		c.fail(Fault{Kind: Incomplete, Step: end})
	}
	if p.Cycle && !c.Closed {
		c.fail(Fault{Kind: NotClosed, Step: end})
	}
}

// close adds the step from the last state to the first, if it is one.
func (c *checker) close() {
	lap := c.steps - 1
	switch {
	case c.home == nil:
	case c.Returns:
		c.Closed = !c.leapt
	default:
		isStep := c.compare(c.home)
		c.Closed = isStep && len(c.changed) > 0 && c.besideHome()
		if c.anyOrder {
			c.Closed = c.problem.Cycle
		}
		if c.Closed {
			lap++
			c.count(lap)
		}
		if c.problem.Cycle {
			c.pay(c.home)
		}
	}
	for i, n := range c.Changes {
		if c.Closed && n > 1 {
			c.shorten(lap + c.firstChange[i] - c.lastChange[i])
		}
	}
}

// besideHome reports whether the changes that lead home skip no value.
func (c *checker) besideHome() bool {
	return c.rules.Unordered || !slices.ContainsFunc(c.changed, func(i int) bool {
		a := c.problem.Axes[i]
		return !a.OneWay && a.moves(c.at[i], c.home[i]) != 1
	})
}

// possible counts the states of the grid. It leaves out the excluded if the grid is small enough to list.
func (p Problem) possible() *big.Int {
	all, states := axes(p.Axes), big.NewInt(1)
	for _, a := range all {
		states.Mul(states, big.NewInt(a.Size))
	}
	if p.Exclude == nil || states.Cmp(big.NewInt(MaxListed)) > 0 {
		return states
	}
	allowed := choose(all.loops(all.sorted(Axis.movePrice)), len(all), func(state []int64) bool { return !p.Exclude(state) })
	return big.NewInt(allowed.size())
}
