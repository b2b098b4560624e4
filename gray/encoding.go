package gray

import (
	"math/big"
	"slices"

	"github.com/tilewalk/tilewalk/internal/order"
)

// An encoding states a sweep as a problem of ordering points.
//
// A step is priced as going there and back, which is the same both ways, and the
// potentials of the first and last state make up the difference; see
// [fare.potential]. So a walk's price is doubled. It is then multiplied by more
// than all the changes of a walk, which are added to it, and so decide ties.
type encoding struct {
	order.Problem
	home   []int32 // the point that the walk must begin with, if there is just one
	others []int32 // the points of the problem

	axes    []*fare      // those that can move
	coords  []coordinate // of each point, an axis at a time
	surplus int64        // what the ends add to the doubled price of every walk
	// Where prices have too many digits, they are multiplied by less, or even divided.
	times, shift int64
	change       int64 // the weight of a change: 1, or 0 if ties are left to chance
	mostChanges  int64 // the weight of a walk's changes, beyond one for each step
}

// A coordinate is the value of one axis, and the price of rising to it and falling back.
type coordinate struct{ value, height int64 }

func (s *solver) newEncoding(p points) *encoding {
	e := &encoding{}
	dearest, potentials := int64(1), make([]int64, p.len())
	var moving []int
	for i := range s.tariff.axes {
		if f := &s.tariff.axes[i]; f.size > 1 {
			moving, e.axes = append(moving, i), append(e.axes, f)
			dearest += 2 * f.dearest()
			e.Directed = e.Directed || f.lopsided()
		}
	}
	for point, state := range p.states {
		if s.begins(state) {
			e.home = append(e.home, int32(point))
		}
		for k, f := range e.axes {
			c := coordinate{value: state[moving[k]]}
			if f.up != nil {
				c.height = f.up[c.value] + f.down[c.value]
			}
			e.coords = append(e.coords, c)
			potentials[point] += f.potential(c.value)
		}
	}
	// A price for beginning that no good walk pays: bringing another point to the front costs less.
	forbidden := 4 * dearest
	switch {
	case s.Cycle || len(e.home) == 1:
		e.home = e.home[:1]
	case len(e.home) < p.len():
		e.home, dearest = nil, forbidden
	default:
		e.home = nil
	}
	e.others = slices.DeleteFunc(count(p.len()), func(point int32) bool { return slices.Contains(e.home, point) })
	e.fit(dearest, p.len())
	e.Step = func(from, to int32) int64 { return e.step(e.others[from], e.others[to]) }

	lowest, highest := slices.Min(potentials), slices.Max(potentials)
	for _, point := range e.others {
		begin, end := e.weigh(highest-potentials[point]), e.weigh(potentials[point]-lowest)
		switch {
		case e.home != nil:
			begin = e.step(e.home[0], point)
		case !s.begins(p.states[point]):
			begin = e.weigh(forbidden)
		}
		if s.Cycle {
			end = e.step(point, e.home[0])
		}
		e.Begin, e.End = append(e.Begin, begin), append(e.End, end)
	}
	switch {
	case s.Cycle || len(e.others) == 0:
	case e.home != nil:
		e.surplus = potentials[e.home[0]] - lowest
	default:
		e.surplus = highest - lowest
	}
	return e
}

// provable is about the most points whose best order is usually proved.
const provable = 500

// fit weighs prices as heavily as the solver has room for.
func (e *encoding) fit(dearest int64, points int) {
	room := order.MaxPrice(len(e.others))
	for dearest>>e.shift > room {
		e.shift++
	}
	e.change, e.mostChanges = 1, int64(points*max(len(e.axes)-1, 0))
	e.times = min(e.mostChanges+1, room/(dearest>>e.shift))
	// With less weight, the changes would blur the bound. Prices that fine seldom tie, and a proof is worth more.
	if e.times <= e.mostChanges && points <= provable {
		e.times, e.change, e.mostChanges = 1, 0, 0
	}
	e.Dearest, e.Work = e.weigh(dearest)+int64(len(e.axes)), len(e.axes)
}

// weigh rounds down, so that a bound on weights is a bound on prices.
func (e *encoding) weigh(price int64) int64 { return price >> e.shift * e.times }

func (e *encoding) step(from, to int32) int64 {
	n := len(e.axes)
	a, b := e.coords[int(from)*n:][:n], e.coords[int(to)*n:][:n]
	var price, changes int64
	for i, f := range e.axes {
		switch {
		case a[i].value == b[i].value:
			continue
		case f.wheel:
			price += 2 * f.change(a[i].value, b[i].value)
		default:
			price += 2*f.once + max(a[i].height-b[i].height, b[i].height-a[i].height)
		}
		changes++
	}
	return e.weigh(price) + (changes-1)*e.change
}

// points turns an order of the problem's points into one of the sweep's.
func (e *encoding) points(order []int32) []int32 {
	all := slices.Clone(e.home)
	for _, point := range order {
		all = append(all, e.others[point])
	}
	return all
}

// negligible reports whether prices have been rounded down, and by less than a billionth
// of the dearest step each. A proof of the problem then counts for the sweep.
func (e *encoding) negligible() bool { return e.shift > 0 && e.mostChanges == 0 }

// bound turns a bound on the problem into one on the price of the sweep.
func (e *encoding) bound(weight int64) *big.Int {
	doubled := (max(weight-e.mostChanges, 0) + e.times - 1) / e.times << e.shift
	return big.NewInt((doubled - e.surplus + 1) / 2)
}
