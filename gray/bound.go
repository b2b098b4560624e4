package gray

import (
	"math/big"
	"slices"
)

// A layering bounds the price of every order of some states, without a search.
//
// Leave out of a step its gain in potential, and it costs the same both ways. Take
// any level, and cut each axis between those neighbouring values that cost more than
// the level. A step that crosses a cut costs more than the level too. The cuts part
// the states into boxes, and a walk must enter all boxes but its first. So it has
// that many steps dearer than the level; summed over all levels, that is a bound.
//
// Prices here are doubled, to keep the halves of the potential whole.
type layering struct {
	*solver
	some source    // the states, unless they are the full grid
	gaps [][]int64 // by axis: the price from each place to the next; one for all, if it has no rate
}

// bound returns a price that no order of the states can beat: of some, or of the full grid if that is nil.
func (s *solver) bound(some source) *big.Int {
	l := layering{solver: s, some: some}
	levels := []int64{0}
	for i := range s.tariff.axes {
		f := &s.tariff.axes[i]
		l.gaps = append(l.gaps, f.gaps())
		levels = append(append(levels, 2*f.once), l.gaps[i]...)
	}
	slices.Sort(levels)
	levels = thinned(slices.Compact(levels), l.mostLevels())
	total := new(big.Int)
	for k := 1; k < len(levels); k++ {
		total.Add(total, l.layer(levels[k-1], levels[k]))
	}
	total.Add(total, big.NewInt(l.leastGain()+1))
	if total.Sign() < 0 {
		return new(big.Int)
	}
	return total.Rsh(total, 1)
}

// gaps returns twice the least price, potential aside, of crossing each gap between
// neighbouring values. On a wheel the last gap leads back to the lowest value.
func (f *fare) gaps() []int64 {
	if f.up == nil {
		return []int64{2 * f.once}
	}
	var gaps []int64
	for place := int64(1); place < f.size; place++ {
		low, high := f.value(place-1), f.value(place)
		up, down := f.up[high]-f.up[low], f.down[high]-f.down[low]
		if f.wheel {
			up = min(up, down)
			down = up
		}
		gaps = append(gaps, 2*f.once+up+down)
	}
	if top := f.value(f.size - 1); f.wheel {
		gaps = append(gaps, 2*f.once+2*min(f.upTurn-f.up[top], f.downTurn-f.down[top]))
	}
	return gaps
}

// mostLevels keeps the work of all levels to a fraction of a second.
func (l layering) mostLevels() int {
	work := int64(1)
	for _, gaps := range l.gaps {
		work += int64(len(gaps))
	}
	if l.some != nil {
		work += l.some.size() * int64(len(l.gaps))
	}
	return int(max(20e6/work, 8))
}

// thinned keeps the first and last of levels, and some evenly between. Fewer levels only weaken the bound.
func thinned(levels []int64, most int) []int64 {
	if len(levels) <= most {
		return levels
	}
	kept := make([]int64, most)
	for i := range kept {
		kept[i] = levels[i*(len(levels)-1)/(most-1)]
	}
	return kept
}

// layer returns what all walks pay between two levels.
func (l layering) layer(low, high int64) *big.Int {
	boxOf, boxes := make([][]int64, len(l.gaps)), make([]int64, len(l.gaps))
	var cut []*fare
	for i := range l.gaps {
		boxOf[i], boxes[i] = l.tariff.axes[i].boxes(l.gaps[i], high)
		if boxes[i] > 1 {
			cut = append(cut, &l.tariff.axes[i])
		}
	}
	entered := l.occupied(boxOf, boxes) - 1
	switch {
	case !l.Cycle || entered == 0:
	case len(cut) == 1 && cut[0].up != nil && !cut[0].wheel && low >= 2*cut[0].once:
		entered *= 2 // The layer is all rate, which a cycle pays for each gap on the way out and back.
	default:
		entered++
	}
	return product(entered, high-low)
}

// boxes cuts the axis at the gaps that cost level or more. It returns the box of
// each value, or nil if each value is one or all are.
func (f *fare) boxes(gaps []int64, level int64) (boxOf []int64, boxes int64) {
	if f.up == nil {
		if gaps[0] >= level {
			return nil, f.size
		}
		return nil, 1
	}
	boxOf, boxes = make([]int64, f.size), 1
	for place := int64(1); place < f.size; place++ {
		if gaps[place-1] >= level {
			boxes++
		}
		boxOf[f.value(place)] = boxes - 1
	}
	if f.wheel && boxes > 1 && gaps[f.size-1] < level {
		boxes--
		for value := range boxOf {
			boxOf[value] %= boxes
		}
	}
	return boxOf, boxes
}

// occupied counts the boxes that hold a state. Where boxes are too many to mark,
// some share a mark, which can only lower the count.
func (l layering) occupied(boxOf [][]int64, boxes []int64) int64 {
	if l.some == nil {
		all := int64(1)
		for _, n := range boxes {
			all *= n
		}
		return all
	}
	const prime = 1<<25 - 39
	marks := uint64(1)
	for _, n := range boxes {
		marks = min(marks*uint64(min(n, prime)), prime)
	}
	marked, state, count := make([]uint64, marks/64+1), make([]int64, len(boxes)), int64(0)
	for number := range l.some.size() {
		l.some.put(number, state)
		mark := uint64(0)
		for i, box := range state {
			if boxOf[i] != nil {
				box = boxOf[i][box]
			}
			if boxes[i] > 1 {
				mark = mark*uint64(boxes[i]) + uint64(box)
			}
		}
		mark %= marks
		count += int64(^marked[mark/64] >> (mark % 64) & 1)
		marked[mark/64] |= 1 << (mark % 64)
	}
	return count
}

// leastGain returns the least potential that a walk can gain from its first state to its last.
func (l layering) leastGain() (gain int64) {
	for i := range l.tariff.axes {
		f := &l.tariff.axes[i]
		var lowest, highest int64
		for value := range int64(len(f.up)) {
			lowest, highest = min(lowest, f.potential(value)), max(highest, f.potential(value))
		}
		if first := l.firstOf(i); first != Any {
			highest = f.potential(first)
		}
		if !l.Cycle {
			gain += lowest - highest
		}
	}
	return gain
}
