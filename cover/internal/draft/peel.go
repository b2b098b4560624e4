package draft

import (
	"context"
	"image"
	"math"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// maxSquares is the most squares of a lattice that lie across one lane.
const maxSquares = 16

// A lattice is the dirty floor in squares that lie along the lanes. X runs along the
// layout's angle, and Y across it.
type lattice struct {
	size     image.Point
	dirty    []bool
	wide     int     // how many squares a lane cleans across
	step     float64 // the side of a square, in cells
	origin   grid.Point
	sin, cos float64
}

func (d *layout) newLattice() *lattice {
	l := &lattice{wide: int(min(max(d.Width+1e-6, 1), maxSquares))}
	l.sin, l.cos = math.Sincos(d.angle)
	l.step = (d.Width - 0.1) / float64(l.wide)
	if math.Abs(l.sin*l.cos) < 1e-9 {
		l.sin, l.cos = math.Round(l.sin), math.Round(l.cos)
		rows := max(math.Floor(d.Width+1e-6), 1)
		l.step = rows / float64(l.wide)
	}
	low, high := grid.Point{X: math.Inf(1), Y: math.Inf(1)}, grid.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for i, dirty := range d.Dirty {
		if dirty {
			p := d.Grid.Cell(i).Point()
			x, y := p.X*l.cos+p.Y*l.sin, p.Y*l.cos-p.X*l.sin
			low, high = grid.Point{X: min(low.X, x), Y: min(low.Y, y)}, grid.Point{X: max(high.X, x), Y: max(high.Y, y)}
		}
	}
	// A border of clean squares, so that a lane may overhang the dirt and no index leaves the lattice.
	border := l.wide + 1
	l.origin = grid.Point{X: low.X - float64(border)*l.step, Y: low.Y - float64(border)*l.step}
	l.size = image.Pt(int((high.X-low.X)/l.step)+2*border+2, int((high.Y-low.Y)/l.step)+2*border+2)
	l.dirty = make([]bool, l.size.X*l.size.Y)
	for i := range l.dirty {
		l.dirty[i] = d.tally.Misses(sight.CellOf(l.at(float64(i%l.size.X), float64(i/l.size.X))))
	}
	return l
}

// at returns the place on the floor of a point of the lattice.
func (l *lattice) at(x, y float64) grid.Point {
	x, y = l.origin.X+x*l.step, l.origin.Y+y*l.step
	return grid.Point{X: x*l.cos - y*l.sin, Y: x*l.sin + y*l.cos}
}

// A ruling is all the lines in one direction that a lane could lie on. Line k cleans the
// lattice's rows, or columns, from k on.
type ruling struct {
	*lattice
	turned        bool
	length        int    // of a line
	along, across int    // what a step adds to an index of dirty
	open          []bool // by line and place: the robot can drive on to the next place
	worth         []float32
	lines         []line
}

// A line is the best lane on it, as last worked out.
type line struct {
	from, to int
	rate     float64 // its worth for its cost; 0 if there is none
	favour   float64 // a factor on that, near 1
	stale    bool
}

// A peeler lays lanes greedily, from the outside of the dirty floor inwards. A lane is worth
// its dirt, and more for the outline of the dirt that it takes away. So the first lanes hug
// the walls, each later one lies flush against another, and each part of the floor gets the
// direction that suits it.
type peeler struct {
	*layout
	rulings [2]*ruling
	outline float64 // the worth of a square's length of outline; that of a fully dirty lane is 1
	least   float64 // a lane goes on while it is worth this much
}

// minRate is the least worth for its cost that a lane is laid for. Patches do the rest.
const minRate = 0.2

// peel lays lanes while they are worth it.
func (d *layout) peel(ctx context.Context, random *rand.Rand) {
	if d.tally.Missed == 0 {
		return
	}
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	p := &peeler{layout: d, outline: between(0.3, 0.9), least: between(0.15, 0.55)}
	l := d.newLattice()
	bias := between(0.75, 1) // against lanes across the layout's angle
	p.rulings = [2]*ruling{p.newRuling(ctx, l, false), p.newRuling(ctx, l, true)}
	for i, r := range p.rulings {
		if ctx.Err() != nil {
			return
		}
		p.appraise(r, image.Rectangle{Max: l.size})
		for k := range r.lines {
			r.lines[k].favour = math.Pow(bias, float64(i)) * between(1, 1.01)
			p.rate(r, k)
		}
	}
	for ctx.Err() == nil && d.tally.Missed > d.Spare {
		r, k := p.best()
		switch {
		case r == nil:
			return
		case r.lines[k].stale:
			p.rate(r, k)
		default:
			p.take(r, k)
		}
	}
}

func (p *peeler) newRuling(ctx context.Context, l *lattice, turned bool) *ruling {
	r := &ruling{lattice: l, turned: turned, length: l.size.X, along: 1, across: l.size.X}
	lines := l.size.Y - l.wide
	if turned {
		r.length, r.along, r.across, lines = l.size.Y, l.size.X, 1, l.size.X-l.wide
	}
	r.lines, r.open, r.worth = make([]line, lines), make([]bool, lines*r.length), make([]float32, lines*r.length)
	for i := 0; i < len(r.open) && (i%(1<<16) > 0 || ctx.Err() == nil); i++ {
		k, x := i/r.length, i%r.length
		if from := p.Snap(r.place(k, x)); p.Has(sight.CellOf(from)) {
			r.open[i] = p.Clear(from, p.Snap(r.place(k, x+1)))
		}
	}
	return r
}

// place returns where the robot is at place x of line k.
func (r *ruling) place(k, x int) grid.Point {
	middle := float64(k) + float64(r.wide-1)/2
	if r.turned {
		return r.at(middle, float64(x))
	}
	return r.at(float64(x), middle)
}

// own converts between a box of the lattice and one of places and lines.
func (r *ruling) own(box image.Rectangle) image.Rectangle {
	if r.turned {
		return image.Rect(box.Min.Y, box.Min.X, box.Max.Y, box.Max.X)
	}
	return box
}

// appraise works out again the worth of each place that a change in that box of the lattice bears on.
func (p *peeler) appraise(r *ruling, changed image.Rectangle) (first, last int) {
	box := r.own(changed)
	first, last = max(box.Min.Y-r.wide, 1), min(box.Max.Y, len(r.lines)-1)
	dirt, outline := 1/float32(r.wide), float32(p.outline)
	for x := box.Min.X; x < box.Max.X; x++ {
		worth := func(row int) (w float32) {
			i := x*r.along + row*r.across
			if !r.dirty[i] {
				return 0
			}
			if !r.dirty[i-r.across] || !r.dirty[i+r.across] {
				return dirt + outline
			}
			return dirt
		}
		sum := float32(0)
		for row := first; row < first+r.wide-1; row++ {
			sum += worth(row)
		}
		for k := first; k <= last; k++ {
			sum += worth(k + r.wide - 1)
			r.worth[k*r.length+x] = sum
			sum -= worth(k)
		}
	}
	for k := first; k <= last; k++ {
		r.lines[k].stale = true
	}
	return first, last
}

// rate finds the best lane of line k. As in Kadane's method, each lane goes as far as it
// gains, and bridges gaps that cost less than another lane would.
func (p *peeler) rate(r *ruling, k int) {
	l := &r.lines[k]
	l.rate, l.stale = 0, false
	overhead := p.overhead() / r.step
	worth, open := r.worth[k*r.length:][:r.length], r.open[k*r.length:][:r.length]
	for from := 0; from < r.length; from++ {
		if !open[from] || float64(worth[from]) <= p.least {
			continue
		}
		to, gain, most := from, 0.0, 0.0
		for x := from; x < r.length && gain >= max(most-p.least*overhead, 0); x++ {
			gain += float64(worth[x]) - p.least
			if gain > most {
				to, most = x, gain
			}
			if !open[x] {
				break
			}
		}
		length := float64(to - from + 1)
		if rate := l.favour * (most + p.least*length) / (length + overhead); rate > l.rate && to-from >= r.wide {
			l.from, l.to, l.rate = from, to, rate
		}
		from = to
	}
}

// best returns the line with the best lane, which may be stale, or nil if none is worth laying.
func (p *peeler) best() (best *ruling, line int) {
	most := minRate
	for _, r := range p.rulings {
		for k := range r.lines {
			if r.lines[k].rate > most {
				best, line, most = r, k, r.lines[k].rate
			}
		}
	}
	return best, line
}

// take lays the lane of line k.
func (p *peeler) take(r *ruling, k int) {
	from, to := r.lines[k].from, r.lines[k].to
	a := p.Snap(r.place(k, from))
	// Snapping bends the line a little, so its steps do not vouch for the whole.
	for to > from && !p.Clear(a, p.Snap(r.place(k, to))) {
		to -= (to-from)/16 + 1
	}
	if lane := (floor.Leg{A: a, B: p.Snap(r.place(k, to))}); to > from && p.crew[0].Gain(lane) > 0 {
		p.lay(lane)
	}
	// The turns at its ends clean about half a tool's width beyond it.
	box := r.own(image.Rect(from-r.wide/2, k, to+r.wide/2+1, k+r.wide)).Intersect(image.Rectangle{Max: r.size})
	for y := box.Min.Y; y < box.Max.Y; y++ {
		clear(r.dirty[y*r.size.X+box.Min.X : y*r.size.X+box.Max.X])
	}
	for _, other := range p.rulings {
		first, last := p.appraise(other, box)
		// Its neighbours may have gained. Lines across it have all but always lost, and can wait.
		for line := first; line <= last && other == r; line++ {
			p.rate(r, line)
		}
	}
}
