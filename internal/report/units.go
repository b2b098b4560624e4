package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tilewalk/tilewalk/grid"
)

// Units converts between the planners' cells and what the user gives and reads.
// With the zero value, all is in cells.
type Units struct {
	Places grid.Frame // of the user's places; zero if they are cells
	Scale  float64    // metres per cell in the user's lengths; 0 if they are cells
	World  grid.Frame // of Nav2's files, whatever the user's places are; zero if the map has no scale
}

// Name returns the unit of lengths: "m" or "cell".
func (u Units) Name() string {
	if u.Scale > 0 {
		return "m"
	}
	return "cell"
}

// FromCells converts a length to the user's unit.
func (u Units) FromCells(cells float64) float64 {
	if u.Scale > 0 {
		return cells * u.Scale
	}
	return cells
}

// ToCells converts a length from the user's unit.
func (u Units) ToCells(length float64) float64 { return length / u.FromCells(1) }

// Place spells the centre of c as the user would give it.
func (u Units) Place(c grid.Cell) string {
	// Enough digits to name the same cell again, and no more.
	decimals := min(max(int(math.Ceil(-math.Log10(u.Places.CellSize())))+1, 3), placeDecimals)
	p := u.Places.ToWorld(c.Point())
	return Decimal(p.X, decimals) + "," + Decimal(p.Y, decimals)
}

// Length spells a length in cells for people: "412.3 m" or "12.24 cells".
func (u Units) Length(cells float64) string { return u.spell(cells, math.Round) }

func (u Units) spell(cells float64, round func(float64) float64) string {
	v := u.FromCells(cells)
	decimals := 2
	if v >= 100 {
		decimals = 1
	}
	number := Decimal(roundTo(v, decimals, round), decimals)
	if u.Scale == 0 && number != "1" {
		return number + " cells"
	}
	return number + " " + u.Name()
}

// Places are written finely enough that the errors in millions of them do not
// add up to a thousandth along a route.
const (
	placeDecimals  = 9
	lengthDecimals = 6
	angleDecimals  = 4
)

// roundTo rounds v to that many decimals with math.Floor, Ceil or Round. A
// value that misses a round figure only by floating-point error counts as it.
func roundTo(v float64, decimals int, round func(float64) float64) float64 {
	scale := math.Pow10(decimals)
	scaled := v * scale
	if near := math.Round(scaled); math.Abs(scaled-near) <= 1e-13*math.Abs(near) {
		return near / scale
	}
	return round(scaled) / scale
}

// Decimal spells v with at most that many decimals, and no exponent.
func Decimal(v float64, decimals int) string {
	return string(appendDecimal(make([]byte, 0, 32), v, decimals))
}

// appendDecimal works in integers, which is several times faster than
// strconv.AppendFloat and matters for millions of stops.
func appendDecimal(b []byte, v float64, decimals int) []byte {
	scale := math.Pow10(decimals)
	scaled := math.Round(math.Abs(v) * scale)
	if !(scaled < 1<<62) {
		return strconv.AppendFloat(b, v, 'f', -1, 64)
	}
	if v < 0 && scaled > 0 {
		b = append(b, '-')
	}
	n, one := uint64(scaled), uint64(scale)
	b = strconv.AppendUint(b, n/one, 10)
	if n%one == 0 {
		return b
	}
	// The leading 1 keeps the fraction's zeros, and then gives way to the point.
	point := len(b)
	b = strconv.AppendUint(b, one+n%one, 10)
	b[point] = '.'
	for b[len(b)-1] == '0' {
		b = b[:len(b)-1]
	}
	return b
}

// Count spells a number of things: "1 stop", "12,000 stops".
func Count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return Thousands(n) + " " + thing
}

// Thousands spells a count with a comma before each three digits.
func Thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Extent says which places lie on g, in words that follow "places are".
func (u Units) Extent(g *grid.Grid) string {
	f := u.Places
	if !f.Scaled() {
		return fmt.Sprintf("cells, from 0,0 at the top left to %d,%d", g.Width()-1, g.Height()-1)
	}
	return fmt.Sprintf("metres, from %s,%s at the bottom left to %s,%s", Decimal(f.Origin.X, 3), Decimal(f.Origin.Y, 3),
		Decimal(f.Origin.X+float64(g.Width())*f.Resolution, 3), Decimal(f.Origin.Y+float64(g.Height())*f.Resolution, 3))
}
