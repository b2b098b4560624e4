package sight_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/seeded"
	"github.com/tilewalk/tilewalk/internal/sight"
)

func TestMain(m *testing.M) { seeded.Main(m, 300) }

// meets reports whether the line from a to b meets the square of that half side round c.
func meets(a, b grid.Point, c grid.Cell, half float64) bool {
	dx, dy := (b.X-a.X)/2, (b.Y-a.Y)/2
	x, y := (a.X+b.X)/2-float64(c.X), (a.Y+b.Y)/2-float64(c.Y)
	return math.Abs(x) <= half+math.Abs(dx) && math.Abs(y) <= half+math.Abs(dy) &&
		math.Abs(x*dy-y*dx) <= half*(math.Abs(dx)+math.Abs(dy))
}

func TestLinesAgreeWithEveryCellTried(t *testing.T) {
	const side = 16
	rapid.Check(t, func(t *rapid.T) {
		kinds := make([]grid.Kind, side*side)
		for _, i := range rapid.SliceOfN(rapid.IntRange(1, len(kinds)-1), 0, 6).Draw(t, "blocks") {
			kinds[i*37%len(kinds)] = grid.Blocked
		}
		g, err := grid.New(side, side, kinds)
		if err != nil {
			t.Fatal(err)
		}
		space := sight.New(g, g.Reachable(grid.Cell{}))
		quarter := func() float64 { return float64(rapid.IntRange(0, 4*(side-1)).Draw(t, "quarters")) / 4 }
		a, b := grid.Point{X: quarter(), Y: quarter()}, grid.Point{X: quarter(), Y: quarter()}

		var hit []grid.Cell
		space.Collisions(a, b, func(c grid.Cell) { hit = append(hit, c) })
		near := false
		for i := range kinds {
			c := g.Cell(i)
			near = near || !space.Has(c) && meets(a, b, c, 0.5+sight.Margin)
			if touched := !g.Open(c) && meets(a, b, c, 0.5); touched != slices.Contains(hit, c) {
				t.Fatalf("%v to %v: %v is touched: %v; the collisions are %v", a, b, c, touched, hit)
			}
		}
		if space.Clear(a, b) == near {
			t.Fatalf("%v to %v: clear is %v", a, b, near)
		}
		for c := range sight.Cells(a, b) {
			if !meets(a, b, c, 0.5) {
				t.Fatalf("%v is not on the line from %v to %v", c, a, b)
			}
		}
	})
}
