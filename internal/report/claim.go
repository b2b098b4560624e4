package report

import (
	"fmt"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// Every figure here is rounded against our own claim: a bound down, a gap up.

// distance spells a length on g. With four moves and no scale, it counts steps.
func distance(u grid.Units, g *grid.Grid, cells float64) string {
	if u.Scale == 0 && !g.Diagonals() {
		return spell.Count(int(math.Round(cells)), "step")
	}
	return u.Length(cells)
}

// claim says how good a route is, in words that follow its length.
func claim(length, bound float64, optimal bool) string {
	switch {
	case optimal:
		return "proved shortest"
	case bound <= 0:
		return "with no bound yet on the shortest possible"
	}
	return "at most " + gap(length, bound) + " above the shortest possible"
}

func gap(length, bound float64) string {
	percent, decimals := 100*(length-bound)/bound, 1
	if percent < 0.1 {
		decimals = 2
	}
	return spell.Decimal(max(spell.Round(percent, decimals, math.Ceil), 0.01), decimals) + "%"
}

// Standing sums up a search that is still running. The figures are in cells.
func Standing(u grid.Units, length, bound float64) string {
	switch {
	case length <= 0:
		return "looking for a first route"
	case bound <= 0 || bound >= length:
		return "length " + u.Length(length)
	}
	return fmt.Sprintf("length %s, bound %s, gap %s", u.Length(length), u.Bound(bound), gap(length, bound))
}

// BoundedJSON is the length of a route, and how far from the best that can be.
type BoundedJSON struct {
	Length  float64 `json:"length"`
	Bound   float64 `json:"bound"`   // No route under the same rules is shorter.
	Optimal bool    `json:"optimal"` // The route is proved best.
}

// boundedJSON makes the length and the bound equal exactly when the route is
// optimal, however close they are before rounding.
func boundedJSON(u grid.Units, length, bound float64, optimal bool) BoundedJSON {
	b := BoundedJSON{Length: lengthJSON(u, length), Optimal: optimal}
	b.Bound = b.Length
	if !optimal {
		justBelow := rounded(b.Length-math.Pow10(-spell.LengthDecimals), spell.LengthDecimals)
		b.Bound = min(spell.Round(u.FromCells(bound), spell.LengthDecimals, math.Floor), justBelow)
	}
	return b
}

// percent spells a share that is no promise, and so is rounded to the nearest.
func percent(share float64) string {
	if math.Abs(share) < 0.001 {
		return spell.Decimal(100*share, 3) + "%"
	}
	return spell.Decimal(100*share, 1) + "%"
}

// figure spells a length on g for a column of a table: no unit, and the same
// decimals on every row.
func figure(u grid.Units, g *grid.Grid, cells float64) string {
	if u.Scale == 0 && !g.Diagonals() {
		return fmt.Sprintf("%.0f", cells)
	}
	return fmt.Sprintf("%.2f", u.FromCells(cells))
}
