package escape

import (
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
)

// across returns the problem of crossing g from corner to corner.
func across(g *grid.Grid) Problem {
	start, _ := g.Nearest(grid.Cell{}, 100, g.Open)
	exit, _ := g.Nearest(grid.Cell{X: g.Width(), Y: g.Height()}, 100, g.Open)
	return Problem{Grid: g, Start: start, Exits: []grid.Cell{exit}}
}

// pocketed hides the start behind two bends, so that no search can stop early.
func pocketed(g *grid.Grid) *grid.Grid {
	return g.WithKeepOut(func(c grid.Cell) bool {
		return c.X == 1 && c.Y < 2 || c.Y == 3 && c.X < 4 || c.X == 3 && c.Y > 0 && c.Y < 3
	})
}

// BenchmarkPlan crosses maps of 4,001 x 4,001. B/op is more than is ever held at once.
func BenchmarkPlan(b *testing.B) {
	const side = 4001
	open := func() *grid.Grid { return pocketed(mapgen.New(mapgen.Open, side, side, 1)) }
	for _, c := range []struct {
		name string
		grid func() *grid.Grid
	}{
		{"maze", func() *grid.Grid { return mapgen.New(mapgen.Maze, side, side, 1) }},
		{"clutter", func() *grid.Grid { return mapgen.New(mapgen.Clutter, side, side, 1) }},
		{"open", open},
		{"open8", func() *grid.Grid { return open().WithDiagonals() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := across(c.grid())
			for _, fewest := range []Measure{Decisions, Turns, Steps} {
				b.Run(fewest.String(), func(b *testing.B) {
					b.ReportAllocs()
					for b.Loop() {
						if _, err := Plan(b.Context(), p, Options{Fewest: fewest}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}

func BenchmarkTradeoffs(b *testing.B) {
	for _, style := range []mapgen.Style{mapgen.Rooms, mapgen.Clutter} {
		b.Run(style.String(), func(b *testing.B) {
			p := across(mapgen.New(style, 1001, 1001, 1))
			b.ReportAllocs()
			for b.Loop() {
				routes, err := Tradeoffs(b.Context(), p)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(routes)), "routes")
			}
		})
	}
}
