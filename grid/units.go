package grid

import (
	"fmt"
	"math"

	"github.com/tilewalk/tilewalk/internal/spell"
)

// Units converts between the planners' cells and what a person gives and reads.
// With the zero value, all is in cells.
type Units struct {
	Places Frame   // of the person's places; zero if they are cells
	Scale  float64 // metres per cell in the person's lengths; 0 if they are cells
	World  Frame   // of Nav2's files, whatever the places are; zero if the map has no scale
}

// Name returns the unit of lengths: "m" or "cell".
func (u Units) Name() string {
	if u.Scale > 0 {
		return "m"
	}
	return "cell"
}

// FromCells converts a length in cells to the unit.
func (u Units) FromCells(cells float64) float64 {
	if u.Scale > 0 {
		return cells * u.Scale
	}
	return cells
}

// ToCells converts a length in the unit to cells.
func (u Units) ToCells(length float64) float64 { return length / u.FromCells(1) }

// Place spells the centre of c as a person would give it: "5.225,3.025".
func (u Units) Place(c Cell) string {
	// Enough digits to name the same cell again, and no more.
	decimals := min(max(int(math.Ceil(-math.Log10(u.Places.CellSize())))+1, 3), spell.PlaceDecimals)
	p := u.Places.ToWorld(c.Point())
	return spell.Decimal(p.X, decimals) + "," + spell.Decimal(p.Y, decimals)
}

// Length spells a length that is given in cells: "412.3 m" or "12.24 cells".
func (u Units) Length(cells float64) string { return u.spell(cells, math.Round) }

// Bound is [Units.Length] rounded down, so that a lower bound stays true.
func (u Units) Bound(cells float64) string { return u.spell(cells, math.Floor) }

func (u Units) spell(cells float64, round func(float64) float64) string {
	v := u.FromCells(cells)
	decimals := 2
	if v >= 100 {
		decimals = 1
	}
	number := spell.Decimal(spell.Round(v, decimals, round), decimals)
	if u.Scale == 0 && number != "1" {
		return number + " cells"
	}
	return number + " " + u.Name()
}

// Extent says which places lie on g, in words that follow "places are".
func (u Units) Extent(g *Grid) string {
	f := u.Places
	if !f.Scaled() {
		return fmt.Sprintf("cells, from 0,0 at the top left to %d,%d", g.Width()-1, g.Height()-1)
	}
	corner := func(columns, rows int) string {
		x := f.Origin.X + float64(columns)*f.Resolution
		y := f.Origin.Y + float64(rows)*f.Resolution
		return spell.Decimal(x, 3) + "," + spell.Decimal(y, 3)
	}
	return fmt.Sprintf("metres, from %s at the bottom left to %s", corner(0, 0), corner(g.Width(), g.Height()))
}
