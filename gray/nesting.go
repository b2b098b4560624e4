package gray

import (
	"iter"
	"math/big"
	"slices"
)

// A course is the endless series of values that one axis takes in a nesting. Each
// pass over the values begins where the last one ended.
type course struct {
	*fare
	axis     int
	start    int64 // the place of its first value
	mirrored bool  // places count from the highest value
	round    bool  // it goes on round, and not to and fro
}

// at returns the value after so many changes. A course that goes to and fro first
// clears the places below its start, and then those above.
func (c course) at(changes int64) int64 {
	place := changes
	switch top := c.size - 1; {
	case c.round:
		place = (c.start + changes) % c.size
	case changes <= c.start:
		place = c.start - changes
	case changes > top:
		place = changes % (2 * top)
		place = min(place, 2*top-place)
	}
	return c.value(c.flip(place))
}

func (c course) flip(place int64) int64 {
	if c.mirrored {
		return c.size - 1 - place
	}
	return place
}

// within returns how many changes into that pass the course takes a value.
func (c course) within(pass, value int64) int64 {
	place := c.flip(c.placeOf(value))
	switch {
	case c.round:
		return mod(place-c.start+pass%c.size, c.size)
	case pass == 0 && place <= c.start:
		return c.start - place
	}
	return mirrored(pass, place, c.size)
}

// price returns that of the first so many changes.
func (c course) price(changes int64) *big.Int {
	if c.up == nil {
		return product(changes, c.once)
	}
	sum := func(from, count int64) *big.Int {
		total, price := new(big.Int), new(big.Int)
		for n := from; n < from+count; n++ {
			total.Add(total, price.SetInt64(c.change(c.at(n), c.at(n+1))))
		}
		return total
	}
	lead, period := min(changes, c.size-1), 2*(c.size-1)
	if c.round {
		period = c.size
	}
	total := sum(0, lead)
	if laps := (changes - lead) / period; laps > 0 {
		total.Add(total, new(big.Int).Mul(sum(lead, period), big.NewInt(laps)))
	}
	return total.Add(total, sum(lead, (changes-lead)%period))
}

// A nesting walks a full grid with one change a step, for a tariff. Its courses
// are those of the axes that can move, outermost first.
type nesting []course

func (n nesting) size() int64 {
	states := int64(1)
	for _, c := range n {
		states *= c.size
	}
	return states
}

// changes yields each course, and how often it has changed by that step.
func (n nesting) changes(step int64) iter.Seq2[course, int64] {
	return func(yield func(course, int64) bool) {
		for _, c := range slices.Backward(n) {
			pass := step / c.size
			if !yield(c, step-pass) {
				return
			}
			step = pass
		}
	}
}

func (n nesting) put(step int64, state []int64) {
	for c, changes := range n.changes(step) {
		state[c.axis] = c.at(changes)
	}
}

func (n nesting) rank(state []int64) (step int64) {
	for _, c := range n {
		step = step*c.size + c.within(step, state[c.axis])
	}
	return step
}

func (n nesting) tally(t *tariff, step int64) tally {
	sum := tally{new(big.Int), make([]int64, len(t.axes))}
	for c, changes := range n.changes(step) {
		sum.price.Add(sum.price, c.price(changes))
		sum.changes[c.axis] = changes
	}
	return sum
}

// bestNesting puts the axes whose changes are dearest outermost. The outermost
// makes one pass only, which may be in its cheap direction, so each axis is tried there.
func (s *solver) bestNesting() nesting {
	moving := s.byPrice((*fare).twoPasses)
	var best nesting
	var least *big.Int
	for outermost := range moving {
		var n nesting
		total, passes := new(big.Int), int64(1)
		for _, i := range slices.Concat(moving[outermost:outermost+1], moving[:outermost], moving[outermost+1:]) {
			c, price := bestCourse(course{fare: &s.tariff.axes[i], axis: i}, s.firstOf(i), passes, s.Cycle)
			n, passes = append(n, c), passes*c.size
			total.Add(total, price)
		}
		if best == nil || total.Cmp(least) < 0 {
			best, least = n, total
		}
	}
	return best
}

// byPrice returns the axes that can move, ordered by a price of a pass for each of
// its changes, the highest first.
func (s *solver) byPrice(ofPass func(*fare) *big.Int) []int {
	var moving []int
	prices := make([]*big.Rat, len(s.Axes))
	for i := range s.tariff.axes {
		if f := &s.tariff.axes[i]; f.size > 1 {
			moving, prices[i] = append(moving, i), new(big.Rat).SetFrac(ofPass(f), big.NewInt(f.size-1))
		}
	}
	slices.SortStableFunc(moving, func(i, j int) int { return prices[j].Cmp(prices[i]) })
	return moving
}

// twoPasses returns the price of two passes over the values, which is there and back or twice round.
func (f *fare) twoPasses() *big.Int {
	_, price := bestCourse(course{fare: f}, Any, 2, false)
	return price
}

// bestCourse returns the cheapest course of so many passes that begins with first.
func bestCourse(c course, first, passes int64, cycle bool) (best course, least *big.Int) {
	changes := passes * (c.size - 1)
	for kind := range 4 {
		c.mirrored, c.round, c.start = kind%2 == 1, kind >= 2, 0
		if first != Any {
			c.start = c.flip(c.placeOf(first))
		}
		// From the last place, to and fro is the mirrored course from the first.
		if c.round && !c.wheel || !c.round && c.start == c.size-1 {
			continue
		}
		price := c.price(changes)
		if cycle {
			price.Add(price, big.NewInt(c.change(c.at(changes), c.at(0))))
		}
		if least == nil || price.Cmp(least) < 0 {
			best, least = c, price
		}
	}
	return best, least
}
