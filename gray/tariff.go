package gray

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"slices"
)

// A tariff prices a step from any state to any other. Prices are whole numbers of
// one unit, so that sums are exact and a bound can be trusted.
type tariff struct {
	axes []fare
	// The unit is size / parts / 10^decimals.
	size, parts int64
	decimals    int
}

// A fare prices the changes of one axis.
type fare struct {
	size int64
	once int64

	// The rest is zero unless the axis has a rate.
	sorted, place    []int32 // the values from the lowest up, and the inverse of that
	up, down         []int64 // by value: the price of rising to it from the lowest, and of falling back
	wheel            bool
	upTurn, downTurn int64
}

// newTariff takes the largest unit in which all prices are whole, once they are
// rounded to 12 digits of the dearest step.
func newTariff(all axes) (*tariff, error) {
	dearest := 0.0
	for _, a := range all {
		dearest += a.Cost
		if r := a.Rate; r != nil {
			low, high := slices.Min(r.Values), slices.Max(r.Values)
			// Values far from zero have fewer exact digits left for the distances between them.
			reach := max(high-low, -low/100, high/100)
			if a.Wrap {
				reach = max(reach, r.Turn)
			}
			dearest += max(r.Up, r.Down) * reach
		}
	}
	if !isPrice(dearest) {
		return nil, errors.New("the costs are too large to add up")
	}
	const tiniest = 1e-280
	if dearest > 0 && dearest < tiniest {
		return nil, errors.New("the costs are too small to add up")
	}
	t := &tariff{decimals: 12 - int(math.Ceil(math.Log10(max(dearest, tiniest))))}
	for _, a := range all {
		t.axes = append(t.axes, newFare(a, math.Pow10(t.decimals)))
	}
	t.evenOut(all)
	t.eachPrice(func(price *int64) { t.size = gcd(t.size, *price) })
	t.size = max(t.size, 1)
	t.eachPrice(func(price *int64) { *price /= t.size })
	for t.size%10 == 0 {
		t.size, t.decimals = t.size/10, t.decimals-1
	}
	return t, nil
}

// evenOut makes the steps of evenly spaced values cost exactly the same, where they are
// thirds or the like. An order could otherwise gain from how they are rounded.
func (t *tariff) evenOut(all axes) {
	const mostParts = 1000
	var even []*fare
	t.parts = 1
	for i, a := range all {
		f := &t.axes[i]
		if a.Rate == nil || a.Size < 3 || !f.isEven(a.Rate.Values) {
			continue
		}
		steps, top := f.size-1, f.value(f.size-1)
		need := steps / gcd(steps, gcd(f.up[top], f.down[top]))
		if parts := t.parts / gcd(t.parts, need) * need; parts <= mostParts {
			t.parts, even = parts, append(even, f)
		}
	}
	t.eachPrice(func(price *int64) { *price *= t.parts })
	for _, f := range even {
		steps, top := f.size-1, f.value(f.size-1)
		up, down := f.up[top]/steps, f.down[top]/steps
		for place, value := range f.sorted {
			f.up[value], f.down[value] = up*int64(place), down*int64(place)
		}
	}
}

// isEven reports whether the values are evenly spaced, to 11 digits.
func (f *fare) isEven(values []float64) bool {
	low, high := values[f.value(0)], values[f.value(f.size-1)]
	slack := min(1e-11*max(-low, high), 1e-6*(high-low)/float64(f.size))
	for place, value := range f.sorted {
		if math.Abs(low+(high-low)*float64(place)/float64(f.size-1)-values[value]) > slack {
			return false
		}
	}
	return true
}

func newFare(a Axis, scale float64) fare {
	whole := func(price float64) int64 { return int64(math.Round(price * scale)) }
	f := fare{size: a.Size, once: whole(a.Cost)}
	r := a.Rate
	if r == nil {
		return f
	}
	f.sorted, f.place = count(len(r.Values)), make([]int32, a.Size)
	slices.SortStableFunc(f.sorted, func(i, j int32) int { return cmp.Compare(r.Values[i], r.Values[j]) })
	f.up, f.down = make([]int64, a.Size), make([]int64, a.Size)
	lowest := r.Values[f.sorted[0]]
	for place, value := range f.sorted {
		f.place[value] = int32(place)
		f.up[value], f.down[value] = whole(r.Up*(r.Values[value]-lowest)), whole(r.Down*(r.Values[value]-lowest))
	}
	if a.Wrap {
		f.wheel, f.upTurn, f.downTurn = true, whole(r.Up*r.Turn), whole(r.Down*r.Turn)
	}
	return f
}

// count returns the numbers below n.
func count(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (t *tariff) eachPrice(do func(price *int64)) {
	for i := range t.axes {
		f := &t.axes[i]
		do(&f.once)
		do(&f.upTurn)
		do(&f.downTurn)
		for value := range f.up {
			do(&f.up[value])
			do(&f.down[value])
		}
	}
}

// value returns the value that is at this place from the lowest.
func (f *fare) value(place int64) int64 {
	if f.sorted == nil {
		return place
	}
	return int64(f.sorted[place])
}

// placeOf is the inverse of value.
func (f *fare) placeOf(value int64) int64 {
	if f.place == nil {
		return value
	}
	return int64(f.place[value])
}

func (f *fare) change(from, to int64) int64 {
	switch {
	case from == to:
		return 0
	case f.up == nil:
		return f.once
	}
	rise, fall := f.up[to]-f.up[from], f.down[from]-f.down[to]
	switch {
	case !f.wheel:
		return f.once + max(rise, fall)
	case f.place[to] > f.place[from]:
		return f.once + min(rise, fall+f.downTurn)
	}
	return f.once + min(rise+f.upTurn, fall)
}

// potential is the part of a price that depends only on where a walk begins and
// ends. Rising at u and falling at d costs (u+d)/2 for each unit either way, plus
// (u-d)/2 for each unit gained. So twice the price of a change is that of going
// there and back, plus the gain in potential. That does not hold on a wheel.
func (f *fare) potential(value int64) int64 {
	if f.up == nil || f.wheel {
		return 0
	}
	return f.up[value] - f.down[value]
}

// lopsided reports whether the axis is a wheel that is dearer one way round.
func (f *fare) lopsided() bool {
	return f.wheel && (f.upTurn != f.downTurn || !slices.Equal(f.up, f.down))
}

// dearest returns a price that no change exceeds.
func (f *fare) dearest() int64 {
	if f.up == nil {
		return f.once
	}
	top := f.value(f.size - 1)
	return f.once + max(f.up[top], f.down[top])
}

func (t *tariff) step(from, to []int64) (price int64) {
	for i := range t.axes {
		price += t.axes[i].change(from[i], to[i])
	}
	return price
}

// cost converts a price to the user's unit.
func (t *tariff) cost(price *big.Int) *big.Rat {
	ten := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(t.decimals, -t.decimals))), nil)
	above, below := new(big.Int).Mul(price, big.NewInt(t.size)), big.NewInt(t.parts)
	if t.decimals < 0 {
		above.Mul(above, ten)
	} else {
		below.Mul(below, ten)
	}
	return new(big.Rat).SetFrac(above, below)
}

// float is cost as the nearest float64, which is the exact decimal up to 15 digits.
func (t *tariff) float(price *big.Int) float64 {
	whole, _ := price.Float64()
	if t.decimals < 0 {
		return whole * float64(t.size) * math.Pow10(-t.decimals) / float64(t.parts)
	}
	return whole * float64(t.size) / (float64(t.parts) * math.Pow10(t.decimals))
}

func product(a, b int64) *big.Int { return new(big.Int).Mul(big.NewInt(a), big.NewInt(b)) }
