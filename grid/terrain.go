package grid

import (
	"fmt"
	"math"
	"slices"
)

// The range of a terrain's factor.
const (
	MinFactor = 0.1
	MaxFactor = 1000
)

// terrain holds a factor for each cell. Maps have few different ones, so a cell
// keeps only a place in the list of them.
type terrain struct {
	factors []float64
	classes []uint16 // by cell
}

// CheckFactor reports whether a terrain may have this factor.
func CheckFactor(factor float64) error {
	if !(factor >= MinFactor && factor <= MaxFactor) {
		return fmt.Errorf("a factor of %v is not between %v and %v", factor, MinFactor, MaxFactor)
	}
	return nil
}

// WithTerrain returns the grid with slow and fast floor: a move costs its length
// times the mean of its two cells' factors. factor is asked about every cell that
// is not [Blocked], and returns 0 to leave it as it is. Other floor has the factor 1.
//
// It fails on a factor that [CheckFactor] refuses, and past 65,536 different ones.
func (g *Grid) WithTerrain(factor func(Cell) float64) (*Grid, error) {
	if factor == nil {
		return g, nil
	}
	t := &terrain{factors: []float64{1}, classes: make([]uint16, len(g.kinds))}
	classOf := map[float64]uint16{1: 0}
	class := uint16(0)
	for i, kind := range g.kinds {
		if kind == Blocked {
			continue
		}
		c := g.Cell(i)
		f := factor(c)
		if f == 0 {
			f = g.Factor(c)
		}
		if f != t.factors[class] {
			if err := CheckFactor(f); err != nil {
				return nil, fmt.Errorf("at %v, %w", c, err)
			}
			known, ok := classOf[f]
			if !ok {
				if len(t.factors) > math.MaxUint16 {
					return nil, fmt.Errorf("the terrain has more than %d different factors", len(t.factors))
				}
				known = uint16(len(t.factors))
				classOf[f] = known
				t.factors = append(t.factors, f)
			}
			class = known
		}
		t.classes[i] = class
	}
	next := *g
	next.terrain = t
	if len(t.factors) == 1 {
		next.terrain = nil
	}
	return &next, nil
}

// HasTerrain reports whether any floor has another factor than 1.
func (g *Grid) HasTerrain() bool { return g.terrain != nil }

// Factor returns what a unit of length costs on c.
func (g *Grid) Factor(c Cell) float64 {
	if g.terrain == nil || !g.Contains(c) {
		return 1
	}
	return g.terrain.factors[g.terrain.classes[g.Index(c)]]
}

// FactorTable returns the different factors, of which the first is 1, and for
// every cell by [Grid.Index] the place of its own among them. It is for inner
// loops; classes must not be changed, and is nil if the grid has no terrain.
func (g *Grid) FactorTable() (factors []float64, classes []uint16) {
	if g.terrain == nil {
		return []float64{1}, nil
	}
	return slices.Clone(g.terrain.factors), g.terrain.classes
}
