package gray

import (
	"math/big"
	"slices"
	"strconv"
)

// Costs says what one lap of a walk costs, exactly.
type Costs struct {
	Moves []int64 // of each axis, fly-backs included
	Total *big.Rat
	// No order of visiting the states costs less than Bound, so the walk is proved
	// Optimal when Total equals it.
	Bound   *big.Rat
	Optimal bool
	// Plain nested loops, in which every axis flies back, cost Plain in their best
	// nesting, and PlainAsGiven with the first axis outermost.
	Plain, PlainAsGiven *big.Rat
}

// Costs returns the cost of the walk, and what to compare it with.
func (w *Walk) Costs() Costs {
	all := w.axes
	c := Costs{
		Moves:        all.moves(w.line, w.cycle),
		Bound:        all.bound(w.cycle),
		Plain:        all.plain(all.sorted(Axis.loopPrice), w.cycle),
		PlainAsGiven: all.plain(all.sorted(func(Axis) *big.Rat { return new(big.Rat) }), w.cycle),
	}
	c.Total = all.price(c.Moves)
	c.Optimal = c.Total.Cmp(c.Bound) == 0
	return c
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
	var loops line = point{}
	for _, i := range nesting {
		loops = nested{cross(loops, all.ruler(i)), flyBack}
	}
	return all.price(all.moves(loops, cycle))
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
