package dist

import (
	"context"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/network"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// Surcharge returns, in cells, how much more than on [Legs.Relaxed] every line through the points
// must cost. The line begins at the first, and with fixedEnd ends at the last; no others may repeat.
//
// Round each point lies a disc with no faster floor, no link and no part of another point's disc.
// A line has to cross it to get there and again to leave, and the relaxed ground charges too
// little for that. If ctx ends, fewer discs are counted.
func (l *Legs) Surcharge(ctx context.Context, fixedEnd bool) float64 {
	g, least := l.g, network.LeastFactor(l.g)
	isPoint := make(map[grid.Cell]bool, len(l.cells))
	for _, c := range l.cells {
		isPoint[c] = true
	}
	total, dearest := 0.0, 0.0
	for p, c := range l.cells {
		if g.Factor(c) == least || len(isPoint) == 1 || ctx.Err() != nil {
			continue
		}
		other, _ := g.Nearest(c, math.Inf(1), func(at grid.Cell) bool { return at != c && isPoint[at] })
		radius := sight.Distance(c.Point(), other.Point()) / 2
		wayOut := func(at grid.Cell) bool { return g.Open(at) && g.Factor(at) < g.Factor(c) || g.LinksAt(at) != nil }
		const toCorner = math.Sqrt2 / 2
		if nearest, ok := g.Nearest(c, radius+toCorner, wayOut); ok {
			radius = min(radius, sight.Distance(c.Point(), nearest.Point())-toCorner)
		}
		crossing := float64(max(radius, 0) * (g.Factor(c) - least))
		total += crossing
		if p > 0 && (!fixedEnd || p < len(l.cells)-1) {
			total += crossing
			dearest = max(dearest, crossing)
		}
	}
	if !fixedEnd {
		total -= dearest // the line need not leave the point where it ends
	}
	return total
}
