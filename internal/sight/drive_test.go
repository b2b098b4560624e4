package sight_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

// sampled judges a line between points of the half-cell lattice by the cells round each of many
// points on it. Their number is a multiple of every span, so each border crossed is among them.
func sampled(g *grid.Grid, a, b grid.Point) (cost float64, legal bool) {
	const samples, hair = 2 * 2520, 1e-7
	for i := range samples + 1 {
		p := sight.Along(a, b, float64(i)/samples)
		var open [4]bool
		least := math.Inf(1)
		for k := range open {
			c := sight.CellOf(grid.Point{X: p.X + hair*float64(k%2*2-1), Y: p.Y + hair*float64(k/2*2-1)})
			open[k] = g.Open(c)
			if open[k] {
				least = min(least, g.Factor(c))
			}
		}
		pinched := open[0] == open[3] && open[1] == open[2] && open[0] != open[1]
		if math.IsInf(least, 1) || pinched && i > 0 && i < samples {
			return 0, false
		}
		if i%2 == 1 {
			cost += least * 2 * sight.Distance(a, b) / samples
		}
	}
	return cost, true
}

func TestFollowAgreesWithSampling(t *testing.T) {
	for seed := range uint64(600) {
		g, random := testcase.Ground(seed, testcase.AnyAngle|testcase.Terrain, 5, 5, 1).Grid, rand.New(rand.NewPCG(seed, 0))
		point := func() grid.Point {
			return grid.Point{X: float64(random.IntN(11)-1) / 2, Y: float64(random.IntN(11)-1) / 2}
		}
		a, b := point(), point()
		want, legal := sampled(g, a, b)
		path, cost, err := sight.Follow(g, grid.Line{{Point: a}, {Point: b}})
		if (err == nil) != legal || legal && (math.Abs(cost-want) > 1e-9*want || g.CheckPath(path) != nil) {
			t.Fatalf("seed %d: from %v to %v costs %v by %v, with the error %v; sampling gives %v, %v", seed, a, b, cost, path, err, want, legal)
		}
	}
}

func TestAWaypointIsNoWayThroughAPinch(t *testing.T) {
	g, err := grid.New(2, 2, []grid.Kind{grid.Free, grid.Blocked, grid.Blocked, grid.Free})
	if err != nil {
		t.Fatal(err)
	}
	line := grid.Line{{}, {Point: grid.Point{X: 0.5, Y: 0.5}}, {Point: grid.Point{X: 1, Y: 1}}}
	if _, _, err := sight.Follow(g.WithAnyAngle(), line); err == nil || err.Error() != "step 2, from 1,1 to 1,1, squeezes between two corners, at 1,1" {
		t.Errorf("got %v", err)
	}
}
