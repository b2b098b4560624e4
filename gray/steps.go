package gray

import (
	"iter"
	"math/big"
	"math/bits"
)

// A Step is the arrival in one state of a walk.
type Step struct {
	Number  int64
	State   []int64
	Changed []int // the axes that differ from the state before
	Row     int   // the state's place in [Problem.States]; -1 if the walk is of a grid
	// Cost is that of the walk so far, where any state may follow any other. In a
	// walk of one move a step, it counts only from the first step that is yielded.
	Cost float64
}

// Steps yields the steps from that one on. A cycle ends with step [Walk.Len], its
// return to the first state. The slices are reused, so clone them to keep them.
func (w *Walk) Steps(from int64) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		from, end := max(from, 0), w.Len()
		if w.cycle {
			end++
		}
		if from >= end {
			return
		}
		before, s := w.State(max(from-1, 0)), Step{State: make([]int64, len(w.axes))}
		price, scratch := new(big.Int), new(big.Int)
		if w.draft != nil {
			price = w.draft.order.tally(w.tariff, max(from-1, 0)).price
		}
		for s.Number = from; s.Number < end; s.Number++ {
			w.sequence().put(s.Number%w.Len(), s.State)
			s.Row, s.Changed = w.row(s.Number%w.Len()), s.Changed[:0]
			for i, a := range w.axes {
				if s.State[i] == before[i] {
					continue
				}
				s.Changed = append(s.Changed, i)
				if w.draft == nil && s.Number > from {
					s.Cost += a.Cost * float64(a.moves(before[i], s.State[i]))
				}
			}
			if w.draft != nil {
				s.Cost = w.tariff.float(price.Add(price, scratch.SetInt64(w.tariff.step(before, s.State))))
			}
			copy(before, s.State)
			if !yield(s) {
				return
			}
		}
	}
}

func (w *Walk) row(step int64) int {
	if listed, ok := w.sequence().(selection); ok {
		if _, ok := listed.source.(*table); ok {
			return int(listed.numbers[step])
		}
	}
	return -1
}

// State returns the word at a step as a value for each bit, the highest first.
func (c *Code) State(step int64) []int64 {
	state := make([]int64, c.bits)
	c.put(step, state)
	return state
}

func (c *Code) put(step int64, state []int64) {
	word := c.Word(step)
	for i := range state {
		state[i] = int64(word >> (len(state) - 1 - i) & 1)
	}
}

// Steps yields the code as [Walk.Steps] does a cycle, with an axis for each bit as in [Code.State].
func (c *Code) Steps(from int64) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		s := Step{State: make([]int64, c.bits), Row: -1}
		for s.Number = max(from, 0); s.Number <= c.length && c.length > 0; s.Number++ {
			c.put(s.Number, s.State)
			s.Changed = s.Changed[:0]
			if s.Number > 0 {
				s.Changed = append(s.Changed, c.bits-bits.Len64(c.Word(s.Number)^c.Word(s.Number-1)))
			}
			if !yield(s) {
				return
			}
		}
	}
}
