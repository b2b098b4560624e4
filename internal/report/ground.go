package report

import (
	"maps"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// GroundJSON is what a map has besides plain floor. Its counts are of cells where the body fits.
type GroundJSON struct {
	Terrain []TerrainJSON `json:"terrain,omitzero"` // From the fastest floor to the slowest.
	Arrows  int           `json:"arrows,omitzero"`
	Water   int           `json:"water,omitzero"`
	Links   []LinkJSON    `json:"links,omitzero"`
}

// TerrainJSON is the floor that has one factor other than 1.
type TerrainJSON struct {
	Factor float64 `json:"factor"`
	Cells  int     `json:"cells"`
}

// LinkJSON is a staircase, a lift or a teleporter.
type LinkJSON struct {
	Ends []PlaceJSON `json:"ends"`
	Cost float64     `json:"cost"`
}

func groundJSON(u grid.Units, g *grid.Grid) GroundJSON {
	var j GroundJSON
	if g.Plain() {
		return j
	}
	counts := map[float64]int{}
	for i := range g.Width() * g.Height() {
		c := g.Cell(i)
		if !g.Open(c) {
			continue
		}
		if factor := g.Factor(c); factor != 1 {
			counts[factor]++
		}
		if _, ok := g.Arrow(c); ok {
			j.Arrows++
		}
		if g.Water(c) {
			j.Water++
		}
	}
	for _, factor := range slices.Sorted(maps.Keys(counts)) {
		j.Terrain = append(j.Terrain, TerrainJSON{rounded(factor, spell.LengthDecimals), counts[factor]})
	}
	for _, link := range g.Links() {
		ends := make([]PlaceJSON, len(link.Cells))
		for i, c := range link.Cells {
			ends[i] = placeJSON(u, c)
		}
		j.Links = append(j.Links, LinkJSON{ends, lengthJSON(u, link.Cost)})
	}
	return j
}

// terrainFacts describes the terrain in a few phrases.
func (j GroundJSON) terrainFacts() (facts []string) {
	const few = 4
	total := 0
	for _, t := range j.Terrain {
		facts = append(facts, "x "+spell.Decimal(t.Factor, 2)+" on "+spell.Count(t.Cells, "cell"))
		total += t.Cells
	}
	if len(facts) <= few {
		return facts
	}
	least, most := j.Terrain[0].Factor, j.Terrain[len(facts)-1].Factor
	return []string{spell.Count(len(facts), "factor") + " from " + spell.Decimal(least, 2) + " to " + spell.Decimal(most, 2) + " on " + spell.Count(total, "cell")}
}

// otherFacts describes the arrows, the water and the links.
func (j GroundJSON) otherFacts() (facts []string) {
	if j.Arrows > 0 {
		facts = append(facts, "arrows on "+spell.Count(j.Arrows, "cell"))
	}
	if j.Water > 0 {
		facts = append(facts, "water on "+spell.Count(j.Water, "cell"))
	}
	if len(j.Links) > 0 {
		facts = append(facts, spell.Count(len(j.Links), "link"))
	}
	return facts
}
