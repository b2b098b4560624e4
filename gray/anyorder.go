package gray

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// A draft is the best order known of states that may follow each other freely.
type draft struct {
	order    pricedSequence
	tally    tally
	bound    *big.Int
	cutShort bool
	// These are what the order is compared with, as in [Costs].
	plain, plainAsGiven, given *big.Int
}

// consider takes an order if it begins as it must and is better.
func (s *solver) consider(d *draft, order pricedSequence) {
	first := make([]int64, len(s.Axes))
	order.put(0, first)
	if !s.begins(first) {
		return
	}
	if sum := s.tariff.lap(order, s.Cycle); d.order == nil || sum.less(d.tally) {
		d.order, d.tally = order, sum
	}
}

func (s *solver) walkOf(d draft) *Walk {
	return &Walk{axes: s.Axes, cycle: s.Cycle, cutShort: d.cutShort, tariff: s.tariff, draft: &d}
}

// grid orders all combinations of the values, but for those excluded.
func (s *solver) grid(ctx context.Context) (*Walk, error) {
	nest, d := s.bestNesting(), draft{}
	asGiven := axes(s.Axes).sorted(func(Axis) *big.Rat { return new(big.Rat) })
	best := s.byPrice((*fare).loop)
	if s.Exclude == nil {
		s.consider(&d, nest)
		d.bound, d.plain, d.plainAsGiven = s.bound(nil), s.loopsPrice(best), s.loopsPrice(asGiven)
		if nest.size() > MaxSearched {
			return s.walkOf(d), nil
		}
		return s.search(ctx, d, selection{nest, count(int(nest.size()))}), nil
	}
	if nest.size() > MaxListed {
		return nil, fault.New("use fewer values, or list the states that are wanted",
			"with exclusions, the axes may make at most %s states, not %s", spell.Thousands(MaxListed), spell.Thousands(int(nest.size())))
	}
	loops := axes(s.Axes).loops(asGiven)
	kept, err := s.allowed(ctx, loops)
	if err != nil {
		return nil, err
	}
	// Exclude has been asked about each state once; the other orders look its answers up.
	isKept := make([]bool, loops.size())
	for _, number := range kept.numbers {
		isKept[number] = true
	}
	without := func(all source) selection {
		return choose(all, len(s.Axes), func(state []int64) bool { return isKept[loops.rank(state)] })
	}
	snake, plain := without(nest), without(axes(s.Axes).loops(best))
	s.consider(&d, s.fromFirst(snake))
	s.consider(&d, plain)
	s.consider(&d, kept)
	d.bound, d.plainAsGiven = s.bound(kept), s.tariff.lap(kept, s.Cycle).price
	d.plain = slices.MinFunc([]*big.Int{s.tariff.lap(plain, s.Cycle).price, d.plainAsGiven}, (*big.Int).Cmp)
	return s.search(ctx, d, snake), nil
}

// list orders the rows of a table, but for those excluded.
func (s *solver) list(ctx context.Context, rows *table) (*Walk, error) {
	kept, err := s.allowed(ctx, rows)
	if err != nil {
		return nil, err
	}
	d, snake := draft{}, selection{rows, slices.Clone(kept.numbers)}
	s.snake(rows, snake.numbers)
	s.consider(&d, kept)
	s.consider(&d, s.fromFirst(snake))
	d.bound, d.given = s.bound(kept), s.tariff.lap(kept, s.Cycle).price
	return s.search(ctx, d, snake), nil
}

func choose(all source, axes int, wanted func(state []int64) bool) selection {
	chosen, state := selection{source: all}, make([]int64, axes)
	for number := range all.size() {
		all.put(number, state)
		if wanted(state) {
			chosen.numbers = append(chosen.numbers, int32(number))
		}
	}
	return chosen
}

// allowed returns the states that are not excluded, if a walk can begin with one.
func (s *solver) allowed(ctx context.Context, all source) (kept selection, err error) {
	const batch = 1 << 16 // Exclude runs on the caller's goroutine, which must be free to leave in between.
	begins, state := false, make([]int64, len(s.Axes))
	kept.source = all
	for from := int64(0); from < all.size() && s.caller.Waiting.Err() == nil; from += batch {
		s.caller.Do(func() {
			for number := from; number < min(from+batch, all.size()); number++ {
				all.put(number, state)
				if s.Exclude == nil || !s.Exclude(state) {
					kept.numbers, begins = append(kept.numbers, int32(number)), begins || s.begins(state)
				}
			}
		})
	}
	switch {
	case s.caller.Waiting.Err() != nil:
		return kept, ctx.Err()
	case kept.size() == 0:
		return kept, fault.New("a state is left out if it meets every condition of any one rule", "Problem.Exclude leaves none of the %s", spell.Count(int(all.size()), "state"))
	case !begins:
		return kept, fault.New("begin in a state that is listed and not excluded", "Problem.First is not one of the states to visit")
	case s.Cycle && s.First == nil:
		kept.put(0, state)
		s.First = state // A cycle costs the same from anywhere, and this is where the user expects it to begin.
	}
	return kept, nil
}

// fromFirst makes an order begin as it must. A cycle is turned; an open walk has
// the earliest state that will do brought to the front.
func (s *solver) fromFirst(order selection) selection {
	n, state := order.numbers, make([]int64, len(s.Axes))
	at := slices.IndexFunc(n, func(number int32) bool {
		order.source.put(int64(number), state)
		return s.begins(state)
	})
	if s.Cycle {
		return selection{order.source, slices.Concat(n[at:], n[:at])}
	}
	return selection{order.source, slices.Concat(n[at:at+1], n[:at], n[at+1:])}
}

// snake sorts rows as the best nesting would visit them: by the outermost axis, and
// each inner axis up and down by turns. Equal rows end up together, in the order given.
func (s *solver) snake(rows *table, numbers []int32) {
	dearestFirst := s.byPrice((*fare).twoPasses)
	falling := make([]bool, len(dearestFirst))
	if len(dearestFirst) > 0 {
		f := &s.tariff.axes[dearestFirst[0]]
		falling[0] = f.potential(f.value(f.size-1)) > 0
	}
	var sort func(numbers []int32, depth int)
	sort = func(numbers []int32, depth int) {
		if len(numbers) < 2 || depth == len(dearestFirst) {
			return
		}
		axis, sign := dearestFirst[depth], int64(1)
		if falling[depth] {
			sign = -1
		}
		falling[depth] = !falling[depth]
		key := func(row int32) int64 {
			return sign * s.tariff.axes[axis].placeOf(rows.values[int64(row)*rows.width+int64(axis)])
		}
		slices.SortFunc(numbers, func(a, b int32) int { return cmp.Or(cmp.Compare(key(a), key(b)), cmp.Compare(a, b)) })
		for len(numbers) > 0 {
			end := 1
			for end < len(numbers) && key(numbers[end]) == key(numbers[0]) {
				end++
			}
			sort(numbers[:end], depth+1)
			numbers = numbers[end:]
		}
	}
	sort(numbers, 0)
}

// loop returns the price of taking the values in the order given, and the first again.
func (f *fare) loop() *big.Int {
	if f.up == nil {
		return product(f.size, f.once)
	}
	total, price := new(big.Int), new(big.Int)
	for value := range f.size {
		total.Add(total, price.SetInt64(f.change(value, (value+1)%f.size)))
	}
	return total
}

// loopsPrice returns that of plain nested loops over a full grid, outermost axis first.
func (s *solver) loopsPrice(nesting []int) *big.Int {
	total, passes := new(big.Int), int64(1)
	for _, i := range nesting {
		f := &s.tariff.axes[i]
		total.Add(total, new(big.Int).Mul(f.loop(), big.NewInt(passes)))
		if !s.Cycle {
			total.Sub(total, big.NewInt(f.change(f.size-1, 0)))
		}
		passes *= f.size
	}
	return total
}
