package floor

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A swath is the cells whose centres lie within some radius of a leg: in row
// top+i, the columns from left[i] up to but not including right[i].
type swath struct {
	top         int
	left, right []int32
}

// trace sets s to the swath of l. Both directions of a leg give the same cells.
func (f *Floor) trace(s *swath, l Leg, r float64) {
	a, b := l.ordered()
	s.top = max(int(math.Ceil(a.Y-r)), 0)
	n := max(min(int(math.Floor(b.Y+r))+1, f.rows)-s.top, 0)
	s.left, s.right = slices.Grow(s.left[:0], n)[:n], slices.Grow(s.right[:0], n)[:n]
	a.Y, b.Y = a.Y-float64(s.top), b.Y-float64(s.top)
	var normal grid.Point
	if length := sight.Distance(a, b); length > 0 {
		normal = grid.Point{X: r * (b.Y - a.Y) / length, Y: r * (a.X - b.X) / length}
	}
	outline(s.right, a, b, normal, r, int32(f.cols))
	outline(s.left, a, b, grid.Point{X: -normal.X, Y: -normal.Y}, -r, int32(f.cols))
}

func (l Leg) ordered() (top, bottom grid.Point) {
	if l.A.Y > l.B.Y || l.A.Y == l.B.Y && l.A.X > l.B.X {
		return l.B, l.A
	}
	return l.A, l.B
}

// outline fills in the first column past one side of a swath: an arc round a, a
// straight part moved out by normal, an arc round b. r is negative on the left.
func outline(out []int32, a, b, normal grid.Point, r float64, cols int32) {
	rowAfter := func(y float64) int { return min(max(int(math.Floor(y))+1, 0), len(out)) }
	from, to := rowAfter(a.Y+normal.Y), rowAfter(b.Y+normal.Y)
	side := math.Copysign(1, r)
	arc := func(centre grid.Point, from, to int) {
		for y := from; y < to; y++ {
			dy := float64(y) - centre.Y
			out[y] = min(max(int32(centre.X+1+side*math.Sqrt(math.Abs(r*r-dy*dy))), 0), cols)
		}
	}
	arc(a, 0, from)
	if from < to {
		slope := (b.X - a.X) / (b.Y - a.Y)
		x := a.X + 1 + normal.X + (float64(from)-a.Y-normal.Y)*slope
		// Fixed point makes a row one addition. A slope past the clamp has only one row.
		const one = 1 << 32
		at, step := int64(x*one), int64(sight.Clamp(slope, -1<<30, 1<<30)*one)
		for i := range out[from:to] {
			out[from+i] = min(max(int32(at>>32), 0), cols)
			at += step
		}
	}
	arc(b, to, len(out))
}

// eachHidden calls visit with the index of every cell of s, the swath of l, that
// a wall keeps from the tool. Lines of sight are slow, so it skips what matters rejects.
func (f *Floor) eachHidden(s *swath, l Leg, r float64, matters func(i int) bool, visit func(i int)) {
	if f.shadedRow == nil {
		return
	}
	a, b := l.ordered()
	for i, left := range s.left {
		y := s.top + i
		first, _ := slices.BinarySearch(f.shadedRow[y], left)
		for _, x := range f.shadedRow[y][first:] {
			if x >= s.right[i] {
				break
			}
			if at := y*f.cols + int(x); matters(at) && f.hidden(grid.Cell{X: int(x), Y: y}, a, b, r) {
				visit(at)
			}
		}
	}
}

// Sweep calls clean with the index of each cell in reach that wanted allows and
// that the tool cleans along l. The leg may be anyone's, and go anywhere.
func (f *Floor) Sweep(l Leg, wanted func(i int) bool, clean func(i int)) {
	r := f.Width/2 + 1e-6
	a, b, onMap := f.Clipped(l.A, l.B)
	if !onMap {
		return
	}
	// What is shaded was worked out for legal places only.
	stray := !f.Clear(a, b)
	var s swath
	f.trace(&s, Leg{a, b}, r)
	a, b = Leg{a, b}.ordered()
	for row, left := range s.left {
		for c := (grid.Cell{X: int(left), Y: s.top + row}); c.X < int(s.right[row]); c.X++ {
			i := f.Grid.Index(c)
			if f.InReach[i] && wanted(i) && (!stray && !f.shaded[i] || !f.hidden(c, a, b, r)) {
				clean(i)
			}
		}
	}
}
