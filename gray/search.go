package gray

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/internal/order"
	"github.com/tilewalk/tilewalk/internal/tsp"
)

// A search of more than largeSearch states takes long, so at the fixed effort it
// also ends within largeGap of the bound.
const (
	largeSearch = 5000
	largeGap    = 0.01
)

// tieEffort is the share of the usual effort that may go to finding fewer changes
// once the cost is proved.
const tieEffort = 0.1

// search improves a draft and its bound. states holds all that are to be visited,
// with equal ones together. Visiting those together never costs more.
func (s *solver) search(ctx context.Context, d draft, states selection) *Walk {
	s.checkpoint(func() *Walk { return s.walkOf(d) })
	p := s.newPoints(states)
	gap := s.effort.Gap
	if p.len() > largeSearch && s.effort.TimeLimit == 0 && !s.effort.Prove {
		gap = max(gap, largeGap)
	}
	// Ties cannot be improved on if each step makes one change, and do not matter if a gap is allowed.
	settled := within(d.tally.price, d.bound, gap) && (gap > 0 || d.tally.total() < int64(p.len()))
	if p.len() > MaxSearched || p.len() > order.MaxExact && settled {
		return s.walkOf(d)
	}
	e := s.newEncoding(p)
	shortest := int64(-1)
	d.cutShort = s.run(ctx, e.Problem, func(r order.Result, spent float64) bool {
		if shortest < 0 || r.Price < shortest {
			shortest = r.Price
			s.consider(&d, p.visit(e.points(r.Order)))
		}
		if bound := e.bound(r.Bound); bound.Cmp(d.bound) > 0 {
			d.bound = bound
		}
		if r.Bound == r.Price && e.negligible() {
			d.bound = d.tally.price
		}
		s.tell(func() *Walk { return s.walkOf(d) }, s.tariff.float(d.tally.price), s.tariff.float(d.bound), spent)
		return !within(d.tally.price, d.bound, gap) || gap == 0 && spent < tieEffort
	})
	return s.walkOf(d)
}

// within reports whether a price is at most that share above its bound.
func within(price, bound *big.Int, gap float64) bool {
	above, _ := new(big.Int).Sub(price, bound).Float64()
	least, _ := bound.Float64()
	return above <= least*gap
}

// run searches with the caller's effort, and reports whether the clock or ctx cut that short.
func (s *solver) run(ctx context.Context, p order.Problem, report func(order.Result, float64) bool) (cutShort bool) {
	e := s.effort
	if e.TimeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, s.began.Add(e.TimeLimit))
		defer cancel()
	}
	opt := tsp.Options{Endless: e.TimeLimit > 0 || e.Prove, Prove: e.Prove, Seed: e.Seed, Threads: e.Threads}
	order.Solve(ctx, p, opt, report)
	return ctx.Err() != nil && len(p.Begin) > order.MaxExact
}

// checkpoint keeps the walk so far for a caller that cannot wait.
func (s *solver) checkpoint(walk func() *Walk) {
	s.caller.Checkpoint(func() *Walk {
		w := walk()
		w.cutShort = true
		return w
	})
}

// tell makes a checkpoint, and reports the figures so far.
func (s *solver) tell(walk func() *Walk, cost, bound, spent float64) {
	s.checkpoint(walk)
	if s.effort.Progress != nil {
		if limit := s.effort.TimeLimit; limit > 0 {
			spent = min(float64(time.Since(s.began))/float64(limit), 1)
		}
		s.caller.Do(func() { s.effort.Progress(Progress{Cost: cost, Bound: bound, Done: spent}) })
	}
}

// points are the different states of a selection.
type points struct {
	selection
	states [][]int64
	begins []int // the step at which each begins, and then the end
}

// newPoints stops once it has found more than can be searched.
func (s *solver) newPoints(all selection) points {
	p, state := points{selection: all}, make([]int64, len(s.Axes))
	for step := 0; step < len(all.numbers) && p.len() <= MaxSearched; step++ {
		all.put(int64(step), state)
		if step == 0 || !slices.Equal(state, p.states[p.len()-1]) {
			p.states, p.begins = append(p.states, slices.Clone(state)), append(p.begins, step)
		}
	}
	p.begins = append(p.begins, len(all.numbers))
	return p
}

func (p points) len() int { return len(p.states) }

// visit returns the states with their points in that order.
func (p points) visit(order []int32) selection {
	numbers := make([]int32, 0, len(p.numbers))
	for _, point := range order {
		numbers = append(numbers, p.numbers[p.begins[point]:p.begins[point+1]]...)
	}
	return selection{p.source, numbers}
}
