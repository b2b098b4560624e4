package floor

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// MaxProbed is the most legs that [Tally.GuessLoss] takes as added.
const MaxProbed = 16

// A ray is a leg made ready for measuring distances.
type ray struct {
	from           grid.Point
	dx, dy, length float64 // dx, dy has length 1
}

func rayOf(l Leg) ray {
	length := sight.Distance(l.A, l.B)
	scale := 1 / (length + 1e-12)
	return ray{l.A, (l.B.X - l.A.X) * scale, (l.B.Y - l.A.Y) * scale, length}
}

func anyWithin(rays []ray, x, y, squared float64) bool {
	for i := range rays {
		r := &rays[i]
		x, y := x-r.from.X, y-r.from.Y
		ahead, aside := x*r.dx+y*r.dy, x*r.dy-y*r.dx
		// How far past either end, with no branch.
		beyond := (math.Abs(ahead) + math.Abs(ahead-r.length) - r.length) / 2
		if aside*aside+beyond*beyond <= squared {
			return true
		}
	}
	return false
}

// A comb lays a few lines across each leg to estimate a count of cells, and so
// takes no longer for a long leg than for a short one.
type comb struct {
	ray
	teeth  int
	gap    float64 // between the lines
	stride float64 // between the samples on a line
}

func (t *Tally) combOf(l Leg) comb {
	const most = 4
	c := comb{ray: rayOf(l), stride: max(1, t.Width/7)}
	c.teeth = min(int(c.length/(2*t.Width))+1, most)
	c.gap = c.length / float64(c.teeth)
	return c
}

func (t *Tally) has(passes uint16, x, y int) bool {
	return uint(x) < uint(t.cols) && uint(y) < uint(t.rows) && t.passes[y*t.cols+x] == passes
}

// GuessLoss estimates how many cells only gone cleans and added does not, and
// stops once it has found enough. phase, from 0 to 1, places the samples.
func (t *Tally) GuessLoss(gone, added []Leg, phase, enough float64) float64 {
	var buf [MaxProbed]ray
	rays := buf[:len(added)]
	for i, l := range added {
		rays[i] = rayOf(l)
	}
	r, found := t.Width/2-shave, 0.0
	for _, l := range gone {
		c := t.combOf(l)
		for i := 0; i < 2*c.teeth && found < enough; i++ {
			along, side := (float64(i>>1)+phase)*c.gap, float64(i&1*2-1)
			x0, y0 := c.from.X+along*c.dx+0.5, c.from.Y+along*c.dy+0.5
			// From each edge inwards, as far as a new leg.
			for depth := r - phase*c.stride; depth > 0; depth -= c.stride {
				x, y := int(x0+side*depth*c.dy), int(y0-side*depth*c.dx)
				if anyWithin(rays, float64(x), float64(y), r*r) {
					break
				}
				if t.has(1, x, y) {
					found += c.gap * c.stride
				}
			}
		}
	}
	return found
}

// GuessGain estimates in the same way how many missed cells added cleans.
func (t *Tally) GuessGain(added []Leg, phase float64) float64 {
	r, found := t.Width/2-shave, 0.0
	for _, l := range added {
		c := t.combOf(l)
		for i := range c.teeth {
			along := (float64(i) + phase) * c.gap
			x0, y0 := c.from.X+along*c.dx+0.5, c.from.Y+along*c.dy+0.5
			for depth := r - phase*c.stride; depth > -r; depth -= c.stride {
				if t.has(0, int(x0+depth*c.dy), int(y0-depth*c.dx)) {
					found += c.gap * c.stride
				}
			}
		}
	}
	return found
}
