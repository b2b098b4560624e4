package report

import (
	"fmt"
	"math"
	"strings"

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

// priced reports whether a route on g may cost more or less than its length.
func priced(g *grid.Grid) bool { return g.HasTerrain() || g.Links() != nil }

// price spells the cost of a route on g. Where that is simply its length, it is not called a cost.
func price(u grid.Units, g *grid.Grid, cost float64) string {
	switch {
	case !priced(g):
		return distance(u, g, cost)
	case u.Scale == 0:
		return "cost " + spell.Decimal(cost, 2)
	}
	return "cost " + u.Length(cost)
}

// measure spells the cost of a route on g, and its length if that may differ.
func measure(u grid.Units, g *grid.Grid, length, cost float64) string {
	if !priced(g) {
		return distance(u, g, length)
	}
	return price(u, g, cost) + " over " + distance(u, g, length)
}

// claimOn is [claim] for the cost of a route on g.
func claimOn(g *grid.Grid, cost, bound float64, optimal bool) string {
	if priced(g) {
		return strings.Replace(claim(cost, bound, optimal), "shortest", "cheapest", 1)
	}
	return claim(cost, bound, optimal)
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

// BoundedJSON is the length and the cost of a route, and how far from the best that can be.
type BoundedJSON struct {
	Length  float64 `json:"length"`  // Links add nothing to it.
	Cost    float64 `json:"cost"`    // What is minimised. On plain floor it equals the length.
	Bound   float64 `json:"bound"`   // No route under the same rules costs less.
	Optimal bool    `json:"optimal"` // The route is proved best.
}

// boundedJSON makes the cost and the bound equal exactly when the route is
// optimal, however close they are before rounding.
func boundedJSON(u grid.Units, length, cost, bound float64, optimal bool) BoundedJSON {
	b := BoundedJSON{Length: lengthJSON(u, length), Cost: lengthJSON(u, cost), Optimal: optimal}
	b.Bound = b.Cost
	if !optimal {
		justBelow := rounded(b.Cost-math.Pow10(-spell.LengthDecimals), spell.LengthDecimals)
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

// costFigure is [figure] for a cost.
func costFigure(u grid.Units, g *grid.Grid, cost float64) string {
	if priced(g) {
		return fmt.Sprintf("%.2f", u.FromCells(cost))
	}
	return figure(u, g, cost)
}

// figure spells a length on g for a column of a table: no unit, and the same
// decimals on every row.
func figure(u grid.Units, g *grid.Grid, cells float64) string {
	if u.Scale == 0 && !g.Diagonals() {
		return fmt.Sprintf("%.0f", cells)
	}
	return fmt.Sprintf("%.2f", u.FromCells(cells))
}
