package gray

import (
	"math/big"
	"slices"
	"strconv"
)

// Costs says what one lap of a walk costs, exactly.
type Costs struct {
	// Moves counts those of each axis, fly-backs included. Where any state may follow
	// any other, each change is one move.
	Moves []int64
	Total *big.Rat
	// No order of visiting the states costs less than Bound, so the walk is proved
	// Optimal when Total equals it.
	Bound   *big.Rat
	Optimal bool
	// Where each step must make one move, the best walk may cost more than Bound. If
	// [Solve] has searched among those walks and proved more, none costs less than
	// OneChangeBound. Otherwise it is nil.
	OneChangeBound *big.Rat
	// Plain nested loops, in which every axis flies back, cost Plain in their best
	// nesting, and PlainAsGiven with the first axis outermost.
	// They skip excluded states. Both are nil for a list of states.
	Plain, PlainAsGiven *big.Rat
	Given               *big.Rat // of a list of states in the order given; nil for a grid
}

// Best reports whether the walk is proved best among those that keep its rules.
func (c Costs) Best() bool {
	return c.Optimal || c.OneChangeBound != nil && c.Total.Cmp(c.OneChangeBound) == 0
}

// Costs returns the cost of the walk, and what to compare it with.
func (w *Walk) Costs() Costs {
	if w.draft != nil {
		return w.draft.costs(w.tariff)
	}
	all := w.axes
	c := Costs{
		Moves:        all.moves(w.line, w.cycle),
		Bound:        all.bound(w.cycle),
		Plain:        all.plain(all.sorted(Axis.loopPrice), w.cycle),
		PlainAsGiven: all.plain(all.sorted(func(Axis) *big.Rat { return new(big.Rat) }), w.cycle),
	}
	if w.searchedBound != nil {
		c.OneChangeBound = new(big.Rat).Set(w.searchedBound)
	}
	c.Total = all.price(c.Moves)
	c.Optimal = c.Total.Cmp(c.Bound) == 0
	return c
}

func (d *draft) costs(t *tariff) Costs {
	cost := func(price *big.Int) *big.Rat {
		if price == nil {
			return nil
		}
		return t.cost(price)
	}
	return Costs{
		Moves: slices.Clone(d.tally.changes), Total: cost(d.tally.price),
		Bound: cost(d.bound), Optimal: d.tally.price.Cmp(d.bound) == 0,
		Plain: cost(d.plain), PlainAsGiven: cost(d.plainAsGiven), Given: cost(d.given),
	}
}

// movePrice returns the cost as the decimal that was typed: 0.1 is a tenth.
func (a Axis) movePrice() *big.Rat {
	price, _ := new(big.Rat).SetString(strconv.FormatFloat(a.Cost, 'g', -1, 64))
	return price
}

// loopPrice returns the cost of a sweep and its fly-back, for each move of the
// sweep. Nested loops are cheapest with the largest outermost.
func (a Axis) loopPrice() *big.Rat {
	share := big.NewRat(2, 1)
	if a.Wrap {
		share.SetFrac64(a.Size, a.Size-1)
	}
	return share.Mul(share, a.movePrice())
}

// sweepPrice is loopPrice for a walk that flies back only where it must.
func (a Axis) sweepPrice() *big.Rat {
	if a.OneWay && !a.Wrap {
		return a.loopPrice()
	}
	return a.movePrice()
}

// sorted returns the axes that can move, highest price first.
func (all axes) sorted(price func(Axis) *big.Rat) []int {
	var order []int
	for i, a := range all {
		if a.Size > 1 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return price(all[j]).Cmp(price(all[i])) })
	return order
}

func (all axes) moves(l line, cycle bool) []int64 {
	m := all.newMeter()
	if l != nil {
		l.travel(m, 1)
	}
	if cycle {
		m.jump(l, l.size()-1, 0, 1)
	}
	return m.moves
}

func (all axes) price(moves []int64) *big.Rat {
	total := new(big.Rat)
	for i, n := range moves {
		if n != 0 {
			price := all[i].movePrice()
			total.Add(total, price.Mul(price, big.NewRat(n, 1)))
		}
	}
	return total
}

func (all axes) plain(nesting []int, cycle bool) *big.Rat {
	return all.price(all.moves(all.loops(nesting), cycle))
}

// loops returns plain nested loops over the axes, outermost first.
func (all axes) loops(nesting []int) line {
	var loops line = point{}
	for _, i := range nesting {
		loops = nested{cross(loops, all.ruler(i)), flyBack}
	}
	return loops
}

// bound returns a cost that no walk can beat. The j dearest axes must take all
// their P joint values, so between them they move at least P-1 times, or P in a
// cycle. The cheapest way to owe that much for every j is to owe no more.
func (all axes) bound(cycle bool) *big.Rat {
	moves := make([]int64, len(all))
	joint, owed, wraps := int64(1), int64(0), false
	for place, i := range all.sorted(Axis.movePrice) {
		joint *= all[i].Size
		wraps = wraps || all[i].Wrap
		least := joint
		switch {
		case !cycle:
			least = joint - 1
		case wraps:
		case place == 0: // to the far end and back
			least = 2 * (joint - 1)
		default: // every move is undone
			least += joint % 2
		}
		moves[i], owed = least-owed, least
	}
	return all.price(moves)
}
