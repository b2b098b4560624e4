package dist

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

func TestAFinderAgreesWithTheGrid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		width, height := 1+random.IntN(40), 1+random.IntN(40)
		g, _ := grid.New(width, height, make([]grid.Kind, width*height))
		set := make([]bool, width*height)
		for range random.IntN(30) {
			set[random.IntN(len(set))] = true
		}
		finder := NewFinder(g, set)
		for _, limit := range []float64{0, 1, 2.5, 5, 13, 30, math.Inf(1)} {
			c := grid.Cell{X: random.IntN(60) - 10, Y: random.IntN(60) - 10}
			got, found := finder.Nearest(c, limit)
			want, exists := g.Nearest(c, limit, func(c grid.Cell) bool { return set[g.Index(c)] })
			if got != want || found != exists {
				t.Fatalf("within %v of %v: got %v, %v; want %v, %v", limit, c, got, found, want, exists)
			}
		}
	}
}
