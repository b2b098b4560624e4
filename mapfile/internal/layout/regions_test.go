package layout

import (
	"math/rand/v2"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

func TestMainFloorAgreesWithASearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		width, height := 1+rng.IntN(12), 1+rng.IntN(12)
		kinds := make([]grid.Kind, width*height)
		for i := range kinds {
			kinds[i] = grid.Kind(rng.IntN(5) / 3)
		}
		start := rng.IntN(len(kinds))
		kinds[start] = grid.Free
		g, err := grid.New(width, height, kinds)
		if err != nil {
			t.Fatal(err)
		}
		got := mainFloor(g, new(g.Cell(start)))
		for i, want := range g.Reachable(g.Cell(start)) {
			if c := g.Cell(i); g.Open(c) && got(c) != want {
				t.Fatalf("%v from %v in %v, %d wide: got %v", c, g.Cell(start), kinds, width, !want)
			}
		}
	}
}
