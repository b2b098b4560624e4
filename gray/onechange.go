package gray

import (
	"context"
	"math/big"
	"slices"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/order"
)

// maxOneChange is the most states of a walk of one move a step that the fixed effort searches.
const maxOneChange = 2000

// oneChange returns a walk whose steps make one move each.
func (s *solver) oneChange(ctx context.Context) (*Walk, error) {
	all := axes(s.Axes)
	w, err := Plan(all, Options{Cycle: s.Cycle})
	if err != nil {
		return nil, err
	}
	small := w.Len() <= maxOneChange || w.Len() <= MaxSearched && s.effort.TimeLimit > 0
	first := make([]int64, len(all))
	for i := range first {
		first[i] = max(s.firstOf(i), 0)
	}
	elsewhere := slices.Max(first) > 0
	if elsewhere {
		if err := all.checkFirst(first); err != nil {
			return nil, err
		}
		w.line = all.beginning(first, w.line, s.Cycle)
	}
	if small && (w.line == nil || (s.Cycle || elsewhere) && !w.Costs().Optimal) {
		w = s.searchMoves(ctx, *w, first)
	}
	if w.line == nil {
		return nil, fault.New("begin at the first value of each one-way axis, and at an end of the others",
			"no walk of one change a step was found that begins at Problem.First")
	}
	return w, nil
}

// moves returns how many lie between two values.
func (a Axis) moves(from, to int64) int64 {
	apart := max(from-to, to-from)
	if a.Wrap {
		return min(apart, a.Size-apart)
	}
	return apart
}

// isStep reports whether one move, with any fly-backs, leads from one state to another.
func (all axes) isStep(from, to []int64) bool {
	moved := 0
	for i, a := range all {
		switch by := to[i] - from[i]; {
		case by == 0, a.OneWay && by == 1-a.Size:
		case by == 1, !a.OneWay && a.moves(from[i], to[i]) == 1:
			moved++
		default:
			return false
		}
	}
	return moved <= 1
}

// A fining lets the solver take any step, but fines one that is no single move. The
// fine is more than it could gain, so the best order pays none.
type fining struct {
	axes   axes
	states [][]int64
	prices []int64 // of a move of each axis, in units
	unit   *big.Rat
	fine   int64
}

func (f *fining) step(from, to int32) (price int64) {
	a, b := f.states[from], f.states[to]
	for i, axis := range f.axes {
		price += f.prices[i] * axis.moves(a[i], b[i])
	}
	if !f.axes.isStep(a, b) {
		price += f.fine
	}
	return price
}

// units returns a cost as a whole number of units, rounded down.
func (f *fining) units(cost *big.Rat) int64 {
	share := new(big.Rat).Quo(cost, f.unit)
	return new(big.Int).Quo(share.Num(), share.Denom()).Int64()
}

// newFining prices moves in the tariff's unit, or in a larger one if the solver has no room for that.
func (s *solver) newFining(every line) (f *fining, dearest int64) {
	f = &fining{axes: s.Axes, unit: s.tariff.cost(big.NewInt(1))}
	for number := range every.size() {
		state := make([]int64, len(s.Axes))
		every.put(number, state)
		f.states = append(f.states, state)
	}
	for {
		f.prices, dearest = nil, 1
		for _, a := range s.Axes {
			f.prices = append(f.prices, f.units(a.movePrice()))
			dearest += f.units(a.movePrice()) * (a.Size - 1)
		}
		if dearest <= order.MaxPrice(len(f.states)-1)/(every.size()+2) {
			return f, dearest
		}
		f.unit.Mul(f.unit, big.NewRat(10, 1))
	}
}

// searchMoves returns the best walk from first that a search finds, with a bound on
// all walks of one move a step. w is the best so far, and may have no line yet.
func (s *solver) searchMoves(ctx context.Context, w Walk, first []int64) *Walk {
	all := axes(s.Axes)
	every := all.loops(all.sorted(Axis.movePrice))
	f, dearest := s.newFining(every)
	home := int32(every.rank(first))
	others := slices.Delete(count(len(f.states)), int(home), int(home)+1)

	var total *big.Rat
	bound := all.bound(s.Cycle)
	f.fine = dearest * every.size()
	if w.line != nil {
		total = w.Costs().Total
		f.fine = min(f.fine, f.units(new(big.Rat).Sub(total, bound))+2)
		s.checkpoint(func() *Walk { return new(w) })
	}
	p := order.Problem{
		Step:     func(from, to int32) int64 { return f.step(others[from], others[to]) },
		Directed: slices.ContainsFunc(all, func(a Axis) bool { return a.OneWay && a.Size > 1 }),
		Dearest:  dearest + f.fine, Work: 2 * len(all), End: make([]int64, len(others)),
	}
	for i, point := range others {
		p.Begin = append(p.Begin, f.step(home, point))
		if s.Cycle {
			p.End[i] = f.step(point, home)
		}
	}
	w.cutShort = s.run(ctx, p, func(r order.Result, spent float64) bool {
		found := selection{every, []int32{home}}
		for _, point := range r.Order {
			found.numbers = append(found.numbers, others[point])
		}
		if cost := all.price(all.moves(found, s.Cycle)); f.legal(found.numbers, s.Cycle) && (total == nil || cost.Cmp(total) < 0) {
			w.line, total = found, cost
		}
		if proved := new(big.Rat).Mul(f.unit, big.NewRat(r.Bound, 1)); proved.Cmp(bound) > 0 {
			bound, w.searchedBound = proved, proved
		}
		if total == nil {
			return r.Bound < f.fine
		}
		cost, _ := total.Float64()
		least, _ := bound.Float64()
		s.tell(func() *Walk { return new(w) }, cost, least, spent)
		return cost > least*(1+s.effort.Gap)
	})
	return &w
}

// legal reports whether an order pays no fine.
func (f *fining) legal(order []int32, cycle bool) bool {
	for i := 1; i < len(order); i++ {
		if !f.axes.isStep(f.states[order[i-1]], f.states[order[i]]) {
			return false
		}
	}
	return !cycle || f.axes.isStep(f.states[order[len(order)-1]], f.states[order[0]])
}
