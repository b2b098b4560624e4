package mapgen

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// Start returns a random cell of the largest connected part of any map, or, if
// that part is less than half of the floor, of the largest that a few tries find.
// On a map with no open cell, it returns 0,0.
func Start(g *grid.Grid, seed uint64) grid.Cell {
	var floor []int32
	for i := range g.Width() * g.Height() {
		if g.Open(g.Cell(i)) {
			floor = append(floor, int32(i))
		}
	}
	random, best, most := newRandom(seed), grid.Cell{}, 0
	for try := 0; try < 32 && 2*most < len(floor); try++ {
		c := g.Cell(int(floor[random.IntN(len(floor))]))
		if size := len(reachable(g, c)); size > most {
			best, most = c, size
		}
	}
	return best
}

// reachable lists, by index, the cells that can be reached from start, itself included.
func reachable(g *grid.Grid, start grid.Cell) []int32 {
	var cells []int32
	for i, reached := range g.Reachable(start) {
		if reached {
			cells = append(cells, int32(i))
		}
	}
	return cells
}

// Scattered returns n different cells, spread evenly over those that can be reached
// from start. Start is never one of them. If there are fewer, it returns them all.
func Scattered(g *grid.Grid, start grid.Cell, n int, seed uint64) []grid.Cell {
	cells, random := reachable(g, start), newRandom(seed+1)
	var targets []grid.Cell
	for len(targets) < n && len(cells) > 0 {
		i, last := random.IntN(len(cells)), len(cells)-1
		if c := g.Cell(int(cells[i])); c != start {
			targets = append(targets, c)
		}
		cells[i] = cells[last]
		cells = cells[:last]
	}
	return targets
}

// Clustered is like [Scattered], but the cells lie in about √n / 2 clumps.
func Clustered(g *grid.Grid, start grid.Cell, n int, seed uint64) []grid.Cell {
	free, cells := g.Reachable(start), len(reachable(g, start))
	n = min(n, cells-1)
	if n <= 0 {
		return nil
	}
	free[g.Index(start)] = false
	centres, random := Scattered(g, start, int(math.Sqrt(float64(n))/2)+1, seed), newRandom(seed+2)
	// Together the clumps take about a tenth of the floor; they spread as they fill up.
	reach := int(math.Sqrt(float64(cells/len(centres)))/5) + 1
	targets := make([]grid.Cell, 0, n)
	for misses := 0; len(targets) < n; {
		spread := min(reach+reach*misses/16, max(g.Width(), g.Height()))
		offset := func() int { return random.IntN(spread+1) - random.IntN(spread+1) }
		c := centres[random.IntN(len(centres))]
		c.X, c.Y = c.X+offset(), c.Y+offset()
		misses++
		if g.Contains(c) && free[g.Index(c)] {
			free[g.Index(c)], targets, misses = false, append(targets, c), 0
		}
	}
	return targets
}
