package draft

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// MainAngle returns the direction of the straight edges of the dirty floor.
func MainAngle(task *floor.Task) float64 {
	const steps = 360
	edge := edgePoints(task)
	bins := make([]int32, 2*(task.Grid.Width()+task.Grid.Height())+1)
	var straightness [steps]float64
	for i := range straightness {
		if task.Coarse() && i%(steps/2) != 0 {
			continue
		}
		// Seen along a straight edge, all its points fall in one bin.
		sin, cos := math.Sincos(math.Pi * float64(i) / steps)
		bin := func(p grid.Point) *int32 { return &bins[int(p.Y*cos-p.X*sin+float64(len(bins)/2)+0.5)] }
		for _, p := range edge {
			straightness[i] += float64(*bin(p))
			*bin(p)++
		}
		for _, p := range edge {
			*bin(p) = 0
		}
	}
	return math.Pi * float64(slices.Index(straightness[:], slices.Max(straightness[:]))) / steps
}

// edgePoints samples the outline of the dirty floor.
func edgePoints(task *floor.Task) []grid.Point {
	const enough = 8000
	g := task.Grid
	var edge []int32
	for i, dirty := range task.Dirty {
		if !dirty {
			continue
		}
		c := g.Cell(i)
		if c.X == 0 || c.Y == 0 || c.X == g.Width()-1 || c.Y == g.Height()-1 || g.Walls(c) != 0 ||
			!task.Dirty[i-1] || !task.Dirty[i+1] || !task.Dirty[i-g.Width()] || !task.Dirty[i+g.Width()] {
			edge = append(edge, int32(i))
		}
	}
	var points []grid.Point
	for i := 0; i < len(edge); i += len(edge)/enough + 1 {
		points = append(points, g.Cell(int(edge[i])).Point())
	}
	return points
}

// layLanes rules parallel lines across the map, a tool's width apart.
func (d *layout) layLanes(ctx context.Context) {
	sin, cos := math.Sincos(d.angle)
	spacing, shift := d.Width-0.1, 0.0
	if math.Abs(sin*cos) < 1e-9 {
		// Along the grid a lane cleans whole rows, so centre it on them.
		sin, cos = math.Round(sin), math.Round(cos)
		spacing = max(math.Floor(d.Width+1e-6), 1)
		shift = (spacing - 1) / 2
	}
	shift += math.Round(d.phase * spacing)
	w, h := float64(d.Grid.Width()), float64(d.Grid.Height())
	extent := func(x, y float64) (low, high float64) {
		return min(w*x, 0) + min(h*y, 0), max(w*x, 0) + max(h*y, 0)
	}
	first, last := extent(-sin, cos)
	from, to := extent(cos, sin)
	for k := math.Floor(first/spacing) - 2; k*spacing <= last && ctx.Err() == nil; k++ {
		d.layLine(math.Floor(from), to, func(along, aside float64) grid.Point {
			aside += k*spacing + shift
			return d.Snap(grid.Point{X: along*cos - aside*sin, Y: along*sin + aside*cos})
		})
	}
}

// layLine lays a lane on each stretch of one line that is clear and mostly dirty.
func (d *layout) layLine(from, to float64, at func(along, aside float64) grid.Point) {
	dirty := func(along float64) bool {
		return d.tally.Misses(sight.CellOf(at(along, -d.Width/4))) || d.tally.Misses(sight.CellOf(at(along, d.Width/4)))
	}
	for begin := from; begin <= to; begin++ {
		a := at(begin, 0)
		if !d.Has(sight.CellOf(a)) || !dirty(begin) {
			continue
		}
		end := begin
		for t := begin + 1; t-end < d.overhead()+1 && d.Clear(at(t-1, 0), at(t, 0)); t++ {
			if dirty(t) {
				end = t
			}
		}
		// Snapping bends the line a little, so its steps do not vouch for the whole.
		for end > begin && !d.Clear(a, at(end, 0)) {
			end -= math.Ceil((end - begin) / 16)
		}
		lane, length := floor.Leg{A: a, B: at(end, 0)}, end-begin
		if length >= 2*d.Width && float64(d.crew[0].Gain(lane)) > 0.4*length*d.Width {
			d.lay(lane)
		}
		begin = end
	}
}
