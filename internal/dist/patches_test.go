package dist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/network"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

func TestRoadsOverPatchesHaveTheCostsOfTheCells(t *testing.T) {
	const side = 20
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		// patches numbers the cells by the last of a few rectangles that holds them.
		patches := func() func(grid.Cell) int {
			numbers := map[grid.Cell]int{}
			for i := range 4 {
				x, y, width, height := random.IntN(side)-4, random.IntN(side)-4, 1+random.IntN(14), 1+random.IntN(14)
				for k := range width * height {
					numbers[grid.Cell{X: x + k%width, Y: y + k/width}] = i + 1
				}
			}
			return func(c grid.Cell) int { return numbers[c] }
		}
		mix := testcase.Mix(random.Uint64()) & (testcase.Links | testcase.Diagonals | testcase.ThinWalls)
		c := testcase.Ground(seed, mix, side, side, 12)
		g := c.Grid
		if seed%2 == 0 {
			// Few obstacles leave room for long roads.
			open, err := grid.New(side, side, make([]grid.Kind, side*side))
			if err != nil {
				t.Fatal(err)
			}
			g = open.WithKeepOut(func(at grid.Cell) bool { return random.IntN(25) == 0 && !slices.Contains(c.Points, at) })
			if c.Grid.Diagonals() {
				g = g.WithDiagonals()
			}
		}
		terrain, arrows, water := patches(), patches(), patches()
		g, err := g.WithTerrain(func(c grid.Cell) float64 { return []float64{1, 2, 0.3, 100.0 / 37, 1}[terrain(c)] })
		if err != nil {
			t.Fatal(err)
		}
		if seed%3 != 0 {
			g = g.WithArrows(func(c grid.Cell) (grid.Move, bool) { return grid.Move(arrows(c) % 4), arrows(c) > 0 })
			g = g.WithWater(func(c grid.Cell) bool { return water(c) == 4 })
		}
		nodes, roads := patchRoads(t.Context(), g, c.Points, 2*side*side)
		got, _ := network.OfRoads(g, nodes, roads, c.Points, 1).Table(t.Context())
		want, _ := network.OfCells(g, c.Points, 1).Table(t.Context())
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: roads cost\n%v, and cells\n%v", seed, got, want)
		}
	}
}
