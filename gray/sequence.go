package gray

import (
	"math/big"
	"slices"
)

// A table is a list of states, as given.
type table struct {
	width  int64
	values []int64
}

func newTable(states [][]int64) *table {
	return &table{int64(len(states[0])), slices.Concat(states...)}
}

func (t *table) size() int64                  { return int64(len(t.values)) / t.width }
func (t *table) put(row int64, state []int64) { copy(state, t.values[row*t.width:][:t.width]) }

// A source is states known by number.
type source interface {
	size() int64
	put(number int64, state []int64) // may leave axes of one value as they are
}

// A selection is some states of a source, in an order of its own.
type selection struct {
	source  source
	numbers []int32
}

func (s selection) size() int64                   { return int64(len(s.numbers)) }
func (s selection) put(step int64, state []int64) { s.source.put(int64(s.numbers[step]), state) }

// rank returns the first step of a state, or -1.
func (s selection) rank(state []int64) int64 {
	at := slices.Clone(state) // Axes that the source leaves alone then agree.
	for step := range s.size() {
		s.put(step, at)
		if slices.Equal(at, state) {
			return step
		}
	}
	return -1
}

func (s selection) travel(m meter, times int64) {
	eachStep(s, len(m.axes), s.size()-1, func(from, to []int64) { m.add(from, to, times) })
}

func (s selection) tally(t *tariff, step int64) tally {
	sum, price := tally{new(big.Int), make([]int64, len(t.axes))}, new(big.Int)
	eachStep(s, len(t.axes), step, func(from, to []int64) { sum.add(t, from, to, price) })
	return sum
}

// eachStep calls do for each step of s up to the last given, with the states before and after it.
func eachStep(s source, axes int, last int64, do func(from, to []int64)) {
	from, to := make([]int64, axes), make([]int64, axes)
	s.put(0, from)
	for step := int64(1); step <= last; step++ {
		s.put(step, to)
		do(from, to)
		from, to = to, from
	}
}

// A tally is what some steps cost by a tariff, and how often each axis changes in them.
type tally struct {
	price   *big.Int
	changes []int64
}

// add adds a step. It overwrites scratch, which saves an allocation.
func (sum tally) add(t *tariff, from, to []int64, scratch *big.Int) {
	sum.price.Add(sum.price, scratch.SetInt64(t.step(from, to)))
	for i := range from {
		if from[i] != to[i] {
			sum.changes[i]++
		}
	}
}

// less reports whether sum is cheaper than other, or as cheap with fewer changes.
func (sum tally) less(other tally) bool {
	if order := sum.price.Cmp(other.price); order != 0 {
		return order < 0
	}
	return sum.total() < other.total()
}

// total returns the changes of all axes.
func (sum tally) total() (changes int64) {
	for _, n := range sum.changes {
		changes += n
	}
	return changes
}

// A sequence is the states of a walk, in order.
type sequence interface {
	source
	rank(state []int64) int64
}

// A pricedSequence can add up its steps by a tariff, up to any step.
type pricedSequence interface {
	sequence
	tally(t *tariff, step int64) tally
}

// lap returns the tally of a whole walk.
func (t *tariff) lap(s pricedSequence, cycle bool) tally {
	sum := s.tally(t, s.size()-1)
	if cycle {
		first, last := make([]int64, len(t.axes)), make([]int64, len(t.axes))
		s.put(0, first)
		s.put(s.size()-1, last)
		sum.add(t, last, first, new(big.Int))
	}
	return sum
}
