package gray

import (
	"math/big"
	"slices"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// checkFirst returns why no walk of one move a step can begin in a state, where that is plain to see.
func (all axes) checkFirst(first []int64) error {
	moving, sum := all.sorted(Axis.movePrice), int64(0)
	allOdd := true
	for _, i := range moving {
		if all[i].OneWay || all[i].Wrap {
			return nil
		}
		allOdd, sum = allOdd && all[i].Size%2 == 1, sum+first[i]%2
	}
	switch lone := moving[0]; {
	case len(moving) == 1 && first[lone] != all[lone].Size-1:
		return fault.New("begin at one of its ends, or let it wrap",
			"%s is the only one that changes, so a walk from Problem.First would have to pass a value twice", all.name(lone))
	case allOdd && sum%2 == 1:
		// Colour the states as a chessboard. Every move changes colour, and the corners' colour has one state more.
		return fault.New("begin one value higher or lower on one axis, or let one wrap",
			"every axis has an odd number of values, so a walk must begin an even number of moves from a corner, and Problem.First is not")
	}
	return nil
}

// beginning returns the cheapest line from first that a rule gives, or nil. usual
// is the line from the first value of each axis.
func (all axes) beginning(first []int64, usual line, cycle bool) (best line) {
	if cycle {
		return rotated{usual, usual.rank(first)}
	}
	var tries []line
	if all.isCorner(first) {
		tries = append(tries, relabelled{usual, all, first})
	}
	if ring, err := all.cycle(); err == nil {
		tries = append(tries, rotated{ring, ring.rank(first)})
	}
	if len(tries) == 0 && usual.size() <= MaxListed {
		tries = all.detours(first)
	}
	var least *big.Rat
	for _, l := range tries {
		if cost := all.price(all.moves(l, false)); best == nil || cost.Cmp(least) < 0 {
			best, least = l, cost
		}
	}
	return best
}

// A rotated line is a cycle that begins so many steps in.
type rotated struct {
	line
	by int64
}

func (r rotated) put(step int64, state []int64) { r.line.put((step+r.by)%r.size(), state) }
func (r rotated) rank(state []int64) int64      { return mod(r.line.rank(state)-r.by, r.size()) }

func (r rotated) travel(m meter, times int64) {
	r.line.travel(m, times)
	m.jump(r.line, r.size()-1, 0, times)
	m.jump(r.line, mod(r.by-1, r.size()), r.by, -times)
}

// isCorner reports whether every axis could as well count its values from that state's.
func (all axes) isCorner(state []int64) bool {
	for i, a := range all {
		if state[i] != 0 && !a.Wrap && (a.OneWay || state[i] != a.Size-1) {
			return false
		}
	}
	return true
}

// A relabelled line begins in another corner: its wheels are turned, and other axes reversed.
type relabelled struct {
	line
	axes   axes
	corner []int64
}

func (r relabelled) put(step int64, state []int64) {
	clear(state)
	r.line.put(step, state)
	r.relabel(state, 1)
}

func (r relabelled) rank(state []int64) int64 {
	state = slices.Clone(state)
	r.relabel(state, -1)
	return r.line.rank(state)
}

func (r relabelled) relabel(state []int64, way int64) {
	for i, a := range r.axes {
		if a.Wrap {
			state[i] = mod(state[i]+way*r.corner[i], a.Size)
		} else if r.corner[i] > 0 {
			state[i] = r.corner[i] - state[i]
		}
	}
}

// detours returns lines from any state of a grid whose sizes are all odd, which has no
// cycle to begin on. They lie in the plane of two snakes: the dearest axis across the rest,
// or the rest across the cheapest.
func (all axes) detours(first []int64) (tries []line) {
	if slices.ContainsFunc(all, func(a Axis) bool { return a.OneWay && a.Size > 1 }) {
		return nil
	}
	moving := all.sorted(Axis.movePrice)
	for _, split := range slices.Compact([]int{1, len(moving) - 1}) {
		outer, inner := all.nest(point{}, moving[:split], false), all.nest(point{}, moving[split:], false)
		for _, rows := range []line{outer, backwards{outer}} {
			for _, columns := range []line{inner, backwards{inner}} {
				p := cross(rows, columns)
				if numbers := p.detour(rows.rank(first), columns.rank(first)); numbers != nil {
					tries = append(tries, selection{nested{p, flyBack}, numbers})
				}
			}
		}
	}
	return tries
}

// detour numbers the cells of an odd plane row by row, and lists them from row r and column c,
// which are both odd or both even. It fills the rectangle from there to the first
// cell, comes back down beside it, and snakes through the rows below. It returns nil
// if there is no way round from that edge.
func (p plane) detour(r, c int64) (numbers []int32) {
	if r == 0 || c == p.width-1 {
		return nil
	}
	// fill snakes through a rectangle from one corner to the row or column of the other.
	fill := func(row0, column0, row1, column1 int64, byRows bool) {
		along := func(from, to, i int64) int64 { return from + i*max(min(to-from, 1), -1) }
		height, width := max(row1-row0, row0-row1)+1, max(column1-column0, column0-column1)+1
		for i := range height * width {
			y, x := i/width, mirrored(i/width, i%width, width)
			if !byRows {
				y, x = mirrored(i/height, i%height, height), i/height
			}
			numbers = append(numbers, int32(along(row0, row1, y)*p.width+along(column0, column1, x)))
		}
	}
	if r%2 == 1 {
		fill(r, c, 0, 0, true)
	} else {
		fill(r, c, r, 0, true)
		fill(r-1, 0, 0, c, false)
	}
	fill(0, c+1, r, p.width-1, r%2 == 0)
	if r+1 < p.height {
		fill(r+1, p.width-1, p.height-1, 0, true)
	}
	return numbers
}
