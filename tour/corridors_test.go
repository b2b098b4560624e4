package tour

import (
	"math/rand/v2"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

// arcade returns a lattice of one-wide corridors, of which a third are walled off.
func arcade(width, height int, seed uint64) *grid.Grid {
	random := rand.New(rand.NewPCG(seed, 0))
	kinds := make([]grid.Kind, width*height)
	for i := range kinds {
		if odd := i%width%2 + i/width%2; odd == 2 || odd == 1 && random.IntN(3) == 0 {
			kinds[i] = grid.Blocked
		}
	}
	g, _ := grid.New(width, height, kinds)
	return g
}

// Branch and cut alone leaves these a per cent or two from their bounds.
func TestAnArcadeMazeIsProvedAtTheDefaultEffort(t *testing.T) {
	for seed := range uint64(2) {
		p := Problem{Grid: arcade(27, 17, seed), Start: grid.Cell{X: 12, Y: 8}, All: true, Return: seed == 1}
		r, err := Plan(t.Context(), p, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if err := fault(p, r); err != nil || !r.Optimal || len(r.Stops) < 200 {
			t.Errorf("seed %d: %d stops, %v to %v; %v", seed, len(r.Stops), r.Bound, r.Length, err)
		}
	}
}
