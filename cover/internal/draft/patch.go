package draft

import (
	"container/heap"
	"context"
	"math"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// An offer is the best stroke found for a missed cell.
type offer struct {
	seed   grid.Cell
	stroke floor.Leg
	gain   int
	worth  float64 // cells gained for the time taken
}

// offers is a heap with the most worth on top.
type offers []offer

func (o offers) Len() int           { return len(o) }
func (o offers) Less(i, j int) bool { return o[i].worth > o[j].worth }
func (o offers) Swap(i, j int)      { o[i], o[j] = o[j], o[i] }
func (o *offers) Push(x any)        { *o = append(*o, x.(offer)) }
func (o *offers) Pop() any {
	*o = (*o)[:len(*o)-1]
	return nil
}

// patch lays strokes, the most worth first, until enough is cleaned. Every offer
// cleans something, so each round makes progress.
func (d *layout) patch(ctx context.Context) {
	more := func() bool { return d.tally.Missed > d.Spare && ctx.Err() == nil }
	for more() {
		seeds := d.tally.Seeds()
		queue := make(offers, len(seeds))
		d.crew.Each(len(queue), func(t *floor.Trial, i int) {
			if ctx.Err() == nil {
				queue[i] = d.bestOffer(t, seeds[i])
			}
		})
		heap.Init(&queue)
		for len(queue) > 0 && more() {
			top := &queue[0]
			switch {
			case d.crew[0].Gain(top.stroke) == top.gain:
				d.lay(top.stroke)
				heap.Pop(&queue)
			case d.tally.Misses(top.seed):
				*top = d.bestOffer(d.crew[0], top.seed)
				heap.Fix(&queue, 0)
			default:
				heap.Pop(&queue)
			}
		}
	}
}

// bestOffer grows a stroke in each of several directions from where the tool cleans seed.
func (d *layout) bestOffer(t *floor.Trial, seed grid.Cell) offer {
	post := d.Post(seed)
	spot := d.rate(t, seed, floor.Leg{A: post, B: post})
	best, directions := spot, 12
	if d.Coarse() {
		directions = 2
	}
	for i := range directions {
		sin, cos := math.Sincos(d.angle + math.Pi*float64(i)/float64(directions))
		o := d.grow(t, spot, cos, sin)
		o.stroke.A, o.stroke.B = o.stroke.B, o.stroke.A
		o = d.grow(t, o, -cos, -sin)
		if o.worth > best.worth {
			best = o
		}
	}
	return best
}

// grow moves the end of a stroke on while that adds worth, by steps that double
// and then halve.
func (d *layout) grow(t *floor.Trial, o offer, dx, dy float64) offer {
	factor := 2.0
	for step := max(d.Width, 1); step >= max(d.Width/2, 1); step *= factor {
		end := d.Snap(grid.Point{X: o.stroke.B.X + dx*step, Y: o.stroke.B.Y + dy*step})
		if d.Clear(o.stroke.A, end) {
			if longer := d.rate(t, o.seed, floor.Leg{A: o.stroke.A, B: end}); longer.worth > o.worth {
				o = longer
				continue
			}
		}
		factor = 0.5
	}
	return o
}

func (d *layout) rate(t *floor.Trial, seed grid.Cell, stroke floor.Leg) offer {
	gain := t.Gain(stroke)
	return offer{seed, stroke, gain, float64(gain) / (sight.Distance(stroke.A, stroke.B) + d.overhead())}
}
