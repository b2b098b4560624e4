package floor

import (
	"context"

	"github.com/tilewalk/tilewalk/grid"
)

// shave narrows the tool while planning. No cell then counts as cleaned by the
// very tip, so rounding a waypoint loses none, and lanes are never further apart
// than the tool is wide.
const shave = 0.004

// spotless is the count that a cell starts with if it needs no cleaning: so far
// from zero that it is never missed.
const spotless = 1 << 15

// A Tally counts the passes of the tool over each cell.
type Tally struct {
	*Floor
	Missed int // dirty cells with no pass
	passes []uint16
}

// NewTally returns the tally of no route at all.
func (t *Task) NewTally() *Tally {
	tally := &Tally{Floor: t.Floor, passes: make([]uint16, len(t.Dirty))}
	for i, dirty := range t.Dirty {
		if dirty {
			tally.Missed++
		} else {
			tally.passes[i] = spotless
		}
	}
	return tally
}

// TallyOf returns the tally of some trips, which is incomplete if ctx has ended.
func (t *Task) TallyOf(ctx context.Context, trips ...Trip) *Tally {
	tally := t.NewTally()
	trial := tally.NewTrial()
	for _, trip := range trips {
		trial.Drive(ctx, trip.Route)
	}
	return tally
}

// Misses reports whether c is dirty and has had no pass.
func (t *Tally) Misses(c grid.Cell) bool { return t.Grid.Contains(c) && t.passes[t.Grid.Index(c)] == 0 }

// Seeds picks one missed cell from each square of about the tool's size.
func (t *Tally) Seeds() []grid.Cell {
	side := max(int(t.Width*0.75), 1)
	taken := make([]bool, t.cols/side+1)
	var seeds []grid.Cell
	for y := range t.rows {
		if y%side == 0 {
			clear(taken)
		}
		for x, passes := range t.passes[y*t.cols:][:t.cols] {
			if passes == 0 && !taken[x/side] {
				taken[x/side] = true
				seeds = append(seeds, grid.Cell{X: x, Y: y})
			}
		}
	}
	return seeds
}

// A Trial is a change to a tally that has not been made yet. Any number of
// goroutines may each work on their own, as long as none of them commits.
type Trial struct {
	Missed int // the change in Tally.Missed

	tally    *Tally
	radius   float64
	change   []int8
	touched  []span
	old, new swath
}

type span struct{ from, to int32 }

// NewTrial returns a trial that changes nothing.
func (t *Tally) NewTrial() *Trial {
	return &Trial{tally: t, radius: t.Width/2 - shave, change: make([]int8, len(t.passes))}
}

// Gain returns how many missed cells l would clean, leaving the trial aside.
func (t *Trial) Gain(l Leg) int {
	f, s, gain := t.tally, &t.new, 0
	f.trace(s, l, t.radius)
	for i, left := range s.left {
		row := f.passes[(s.top+i)*f.cols:]
		for _, passes := range row[left:max(left, s.right[i])] {
			gain += isZero(passes)
		}
	}
	f.eachHidden(s, l, t.radius, func(i int) bool { return f.passes[i] == 0 }, func(int) { gain-- })
	return gain
}

// Lay adds l to the tally at once.
func (t *Trial) Lay(l Leg) {
	t.Add(l, 1, true)
	t.Commit()
}

// Drive lays every leg of a route, unless ctx ends. A route with no legs still cleans its start.
func (t *Trial) Drive(ctx context.Context, route []grid.Point) {
	for i := 0; i < len(route) && ctx.Err() == nil; i++ {
		t.Lay(Leg{route[max(i-1, 0)], route[i]})
	}
}

// Add drives l once more (times is 1) or once less (-1). Unless exact, the tool
// is taken to clean through walls, which is quicker but must not be committed.
func (t *Trial) Add(l Leg, times int8, exact bool) {
	t.tally.trace(&t.new, l, t.radius)
	t.addRows(&t.new, 0, len(t.new.left), times)
	if exact {
		t.unhide(&t.new, l, times)
	}
}

// Swap is Add(from, -1) and Add(to, 1), but visits only the cells that differ.
func (t *Trial) Swap(from, to Leg, exact bool) {
	was, now := &t.old, &t.new
	t.tally.trace(was, from, t.radius)
	t.tally.trace(now, to, t.radius)
	top := max(was.top, now.top)
	bottom := max(min(was.top+len(was.left), now.top+len(now.left)), top)
	t.addRows(was, 0, min(top-was.top, len(was.left)), -1)
	t.addRows(was, bottom-was.top, len(was.left), -1)
	t.addRows(now, 0, min(top-now.top, len(now.left)), 1)
	t.addRows(now, bottom-now.top, len(now.left), 1)
	if top < bottom {
		t.shift(top, was.left[top-was.top:bottom-was.top], now.left[top-now.top:], -1)
		t.shift(top, was.right[top-was.top:bottom-was.top], now.right[top-now.top:], 1)
	}
	if exact {
		t.unhide(was, from, -1)
		t.unhide(now, to, 1)
	}
}

// shift moves one side of a swath; cells that it passes going right get times more.
func (t *Trial) shift(top int, was, now []int32, times int8) {
	now = now[:len(was)]
	for i, from := range was {
		if to := now[i]; to != from {
			row, by := int32((top+i)*t.tally.cols), times
			if to < from {
				from, to, by = to, from, -times
			}
			t.addSpan(row+from, row+to, by)
		}
	}
}

func (t *Trial) addRows(s *swath, from, to int, times int8) {
	for i := from; i < to; i++ {
		if row := int32((s.top + i) * t.tally.cols); s.left[i] < s.right[i] {
			t.addSpan(row+s.left[i], row+s.right[i], times)
		}
	}
}

// unhide takes back the passes that went through a wall.
func (t *Trial) unhide(s *swath, l Leg, times int8) {
	dirty := func(i int) bool { return t.tally.passes[i] < spotless/2 }
	t.tally.eachHidden(s, l, t.radius, dirty, func(i int) { t.addSpan(int32(i), int32(i+1), -times) })
}

// addSpan may take a count below zero on the way; only the sum of a trial matters.
func (t *Trial) addSpan(from, to int32, times int8) {
	t.touched = append(t.touched, span{from, to})
	change, missed := t.change[from:to], 0
	for i, passes := range t.tally.passes[from:to] {
		passes += uint16(change[i])
		missed += isZero(passes+uint16(times)) - isZero(passes)
		change[i] += times
	}
	t.Missed += missed
}

func isZero(n uint16) int { return int((uint32(n) - 1) >> 31) }

// Commit makes the change, and empties the trial.
func (t *Trial) Commit() {
	for _, s := range t.touched {
		for i := s.from; i < s.to; i++ {
			t.tally.passes[i] += uint16(t.change[i])
			t.change[i] = 0
		}
	}
	t.tally.Missed += t.Missed
	t.touched, t.Missed = t.touched[:0], 0
}

// Discard empties the trial.
func (t *Trial) Discard() {
	for _, s := range t.touched {
		if s.to-s.from == 1 {
			t.change[s.from] = 0 // most spans are this short, and clear is a call
		} else {
			clear(t.change[s.from:s.to])
		}
	}
	t.touched, t.Missed = t.touched[:0], 0
}
