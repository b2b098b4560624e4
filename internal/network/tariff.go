package network

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// A tariff turns a grid's factors and the costs of its links into whole numbers.
type tariff struct {
	unit int64 // the cost of a cell's length of plain floor
	// parts, if not 0, makes every factor and every link's cost a whole number when they
	// are multiplied by it. Then nothing is rounded but the length of a diagonal.
	parts int64
}

const (
	// These stand in the ratio of a straight move to a diagonal, 1.1e-8 below √2, as on
	// plain floor. Being even, they leave room for [Network.grain].
	straight, diagonal = 2 * 5741, 2 * 8119

	maxParts = 100
	// fineUnit is the cost of a cell of the fastest floor where costs must be rounded. A
	// move is then priced to two millionths of itself.
	fineUnit = 1 << 20
	// ceiling is what all the floor and all the links together may cost. It leaves room
	// for a route that crosses them all hundreds of times.
	ceiling = 1 << 51
)

// newTariff returns an exact tariff if there is one with few parts, and else a fine one.
func newTariff(g *grid.Grid) tariff {
	values, _ := g.FactorTable()
	for _, link := range g.Links() {
		values = append(values, link.Cost)
	}
	most := mostUnit(g)
	for parts := int64(1); parts <= maxParts && 2*straight*parts <= most; parts++ {
		broken := func(v float64) bool {
			v *= float64(parts)
			return math.Abs(v-math.Round(v)) > 1e-12*v
		}
		if !slices.ContainsFunc(values, broken) {
			return tariff{unit: 2 * straight * parts, parts: parts}
		}
	}
	return fineTariff(g)
}

func fineTariff(g *grid.Grid) tariff {
	return tariff{unit: min(int64(fineUnit/min(LeastFactor(g), 1)), mostUnit(g))}
}

// mostUnit returns the largest unit that keeps the grid under the ceiling.
func mostUnit(g *grid.Grid) int64 {
	factors, _ := g.FactorTable()
	total := float64(g.Width()*g.Height()) * slices.Max(factors)
	for _, link := range g.Links() {
		total += float64(link.Cost * float64(len(link.Cells)))
	}
	const least = 1 << 7 // at which the fastest floor still costs something
	return max(int64(ceiling/total), least)
}

// LeastFactor returns that of the fastest floor.
func LeastFactor(g *grid.Grid) float64 {
	factors, classes := g.FactorTable()
	if slices.Min(factors) < 1 || classes == nil {
		return slices.Min(factors)
	}
	least := math.Inf(1)
	for i := 0; i < len(classes) && least > 1; i++ {
		if g.Open(g.Cell(i)) {
			least = min(least, factors[classes[i]])
		}
	}
	return least
}

// half returns half the cost of a straight move on floor with this factor, or half that
// of a link with this cost.
func (t tariff) half(value float64) int64 {
	if t.parts > 0 {
		return straight * int64(math.Round(value*float64(t.parts)))
	}
	return int64(value * float64(t.unit) / 2)
}

// halfDiagonal returns half the cost of a diagonal on floor with this factor.
func (t tariff) halfDiagonal(factor float64) int64 {
	if t.parts > 0 {
		return t.half(factor) / straight * diagonal
	}
	return int64(factor * float64(t.unit) / math.Sqrt2)
}

// rates are what the longer and the shorter side of a rectangle add to the way across it.
type rates struct{ long, short int64 }

// rates returns those of floor with this factor.
func (t tariff) rates(g *grid.Grid, factor float64) rates {
	long := 2 * t.half(factor)
	if g.Diagonals() {
		return rates{long, 2*t.halfDiagonal(factor) - long}
	}
	return rates{long, long}
}

// fastest returns the rates of the fastest floor.
func (t tariff) fastest(g *grid.Grid) rates { return t.rates(g, LeastFactor(g)) }

func (r rates) across(a, b grid.Cell) int64 {
	dx, dy := int64(max(a.X-b.X, b.X-a.X)), int64(max(a.Y-b.Y, b.Y-a.Y))
	return max(dx, dy)*r.long + min(dx, dy)*r.short
}

// grain returns the Scale and the colours for a [graph.Route]: with four moves, a cost of
// which every way's is a multiple, and an odd one exactly between points of different colours.
// A bound can then be rounded up. Where nothing of the kind holds, odd is nil.
func (n *Network) grain() (scale int64, odd func(point int32) bool) {
	if n.g.Diagonals() || n.tariff.parts == 0 {
		return n.Unit, nil
	}
	if !n.g.HasTerrain() && n.g.Links() == nil {
		return n.Unit, func(p int32) bool { return (n.cells[p].X+n.cells[p].Y)%2 == 1 }
	}
	factors, _ := n.g.FactorTable()
	for _, factor := range factors {
		scale = gcd(scale, n.tariff.half(factor))
	}
	if n.g.Links() == nil {
		// A way pays both halves of every cell but its first and its last.
		return scale, func(p int32) bool { return n.tariff.half(n.g.Factor(n.cells[p]))/scale%2 == 1 }
	}
	// A link follows no colours, but every cost is an even multiple of half the divisor.
	for _, link := range n.g.Links() {
		scale = gcd(scale, 2*n.tariff.half(link.Cost))
	}
	return scale / 2, func(int32) bool { return false }
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
