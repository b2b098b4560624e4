package testcase

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
)

// A Mix is a set of the things that a map may have. Every number below Mixes is one.
type Mix uint

// The parts of a mix.
const (
	Terrain Mix = 1 << iota
	Arrows
	Links
	Diagonals
	AnyAngle
	ThinWalls
	Water
	Mixes
)

func (m Mix) String() string {
	parts := []string{"floor"}
	for i, name := range []string{"terrain", "arrows", "links", "diagonals", "any angle", "thin walls", "water"} {
		if m>>i&1 != 0 {
			parts = append(parts, name)
		}
	}
	return strings.Join(parts, "+")
}

// Ground returns a random map with that mix, and up to that many different targets that
// the robot can get to from the start. One-way floor may leave no route through them all.
func Ground(seed uint64, mix Mix, width, height, targets int) Case {
	random := rand.New(rand.NewPCG(seed, uint64(mix)))
	for {
		g := randomGround(random, mix, width, height)
		start := grid.Cell{X: random.IntN(width), Y: random.IntN(height)}
		var cells []grid.Cell
		for i, reached := range g.Reachable(start) {
			if reached && g.Cell(i) != start {
				cells = append(cells, g.Cell(i))
			}
		}
		if len(cells) < width*height/3 {
			continue
		}
		random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		c := Case{Grid: g, Ending: Ending(seed % 3)}
		c.Points = append([]grid.Cell{start}, cells[:min(targets, len(cells))]...)
		if c.Ending == AtStart {
			c.Points = append(c.Points, start)
		}
		return c
	}
}

func randomGround(random *rand.Rand, mix Mix, width, height int) *grid.Grid {
	oneIn := func(n int) bool { return random.IntN(n) == 0 }
	kinds := make([]grid.Kind, width*height)
	var open []grid.Cell
	for i := range kinds {
		if i > 1 && oneIn(6) {
			kinds[i] = grid.Blocked
		} else {
			open = append(open, grid.Cell{X: i % width, Y: i / width})
		}
	}
	g := must(grid.New(width, height, kinds))
	// Whole, decimal and awkward numbers are each priced in a way of their own.
	values := [][]float64{{2, 3, 5}, {0.1, 0.5, 2.5}, {100.0 / 37, 100.0 / 83, math.Pi / 10}, {grid.MinFactor, grid.MaxFactor}}[random.IntN(4)]
	value := func() float64 { return values[random.IntN(len(values))] }
	if mix&Terrain != 0 {
		g = must(g.WithTerrain(func(grid.Cell) float64 {
			if oneIn(3) {
				return value()
			}
			return 0
		}))
	}
	if mix&Arrows != 0 {
		rarity := 3 + random.IntN(10)
		g = g.WithArrows(func(grid.Cell) (grid.Move, bool) { return grid.Move(random.IntN(4)), oneIn(rarity) })
	}
	if mix&ThinWalls != 0 {
		g = g.WithWalls(func(grid.Cell, grid.Move) bool { return oneIn(7) })
	}
	if mix&Water != 0 {
		shore := random.IntN(width)
		g = g.WithWater(func(c grid.Cell) bool { return c.X+random.IntN(2) < shore })
	}
	for i := 0; mix&Links != 0 && i < 2; i++ {
		link := grid.Link{Cost: value() * float64(random.IntN(3))}
		for _, k := range random.Perm(len(open))[:min(2+i, len(open))] {
			link.Cells = append(link.Cells, open[k])
		}
		g = must(g.WithLinks(link))
	}
	if mix&Diagonals != 0 {
		g = g.WithDiagonals()
	}
	if mix&AnyAngle != 0 {
		g = g.WithAnyAngle()
	}
	return g
}

func must(g *grid.Grid, err error) *grid.Grid {
	if err != nil {
		panic(err)
	}
	return g
}

// Costs returns the true costs among the points by the grid's moves and links, row by
// row, and infinity where there is no way.
func (c Case) Costs() []float64 {
	g := c.Grid
	var table []float64
	for _, from := range c.Points {
		cost := slices.Repeat([]float64{math.Inf(1)}, g.Width()*g.Height())
		var queue []grid.Cell
		reach := func(to grid.Cell, through float64) {
			if through < cost[g.Index(to)] {
				cost[g.Index(to)] = through
				queue = append(queue, to)
			}
		}
		for reach(from, 0); len(queue) > 0; queue = queue[1:] {
			at := queue[0]
			for s := g.Moves(at); s != 0; s &= s - 1 {
				to := at.Step(s.First())
				length := math.Hypot(float64(to.X-at.X), float64(to.Y-at.Y))
				reach(to, cost[g.Index(at)]+length*(g.Factor(at)+g.Factor(to))/2)
			}
			for _, link := range g.Links() {
				for _, to := range link.Cells {
					if slices.Contains(link.Cells, at) {
						reach(to, cost[g.Index(at)]+link.Cost)
					}
				}
			}
		}
		for _, to := range c.Points {
			table = append(table, cost[g.Index(to)])
		}
	}
	return table
}
