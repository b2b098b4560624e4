package floor

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// hidden reports whether a wall is in the way while c is within r of a robot
// driving from a to b. It looks from the nearest point, from the ends and from
// marks along the leg. None of these depends on r, so a wider tool sees no less.
func (f *Floor) hidden(c grid.Cell, a, b grid.Point, r float64) bool {
	leg := rayOf(Leg{a, b})
	seenFrom := func(along float64) bool {
		// The lean settles which cell a point on a border is in, however it was rounded.
		const lean = sight.Margin / 2
		p := sight.CellOf(grid.Point{X: a.X + along*leg.dx + lean, Y: a.Y + along*leg.dy + lean})
		return sight.IsFloor(f.Grid, p) && f.Sees(p, c)
	}
	x, y := float64(c.X)-a.X, float64(c.Y)-a.Y
	ahead, aside := x*leg.dx+y*leg.dy, x*leg.dy-y*leg.dx
	half, gap := math.Sqrt(max(r*r-aside*aside, 0)), max(f.Width/8, 1)
	if seenFrom(sight.Clamp(ahead, 0, leg.length)) || ahead+half >= leg.length && seenFrom(leg.length) {
		return false
	}
	for k := math.Ceil(max(ahead-half, 0) / gap); k*gap < min(ahead+half, leg.length); k++ {
		if seenFrom(k * gap) {
			return false
		}
	}
	return true
}
