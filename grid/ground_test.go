package grid_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

func openFloor(t *testing.T, width, height int) *grid.Grid {
	t.Helper()
	g, err := grid.New(width, height, make([]grid.Kind, width*height))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestMovesObeyArrowsAndWater(t *testing.T) {
	const side = 7
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		plain := openFloor(t, side, side).WithKeepOut(func(grid.Cell) bool { return random.IntN(7) == 0 }).WithDiagonals()
		g := plain.WithArrows(func(grid.Cell) (grid.Move, bool) { return grid.Move(random.IntN(4)), random.IntN(4) == 0 })
		g = g.WithWater(func(grid.Cell) bool { return seed%2 == 0 && random.IntN(3) == 0 })
		for i := range side * side {
			from := g.Cell(i)
			for m := range grid.Move(8) {
				to := from.Step(m)
				want := plain.Moves(from).Has(m)
				for _, c := range []grid.Cell{from, to} {
					arrow, ok := g.Arrow(c)
					way := grid.Cell{}.Step(arrow)
					want = want && (!ok || way.X*(to.X-from.X)+way.Y*(to.Y-from.Y) >= 0)
				}
				for _, via := range []grid.Cell{{X: from.X, Y: to.Y}, {X: to.X, Y: from.Y}} {
					want = want && (g.Water(from) || !g.Water(via)) && (g.Water(via) || !g.Water(to))
				}
				if g.Moves(from).Has(m) != want {
					t.Fatalf("seed %d: the move %v from %v is allowed: %v", seed, m, from, !want)
				}
			}
			for k, reaches := range g.Reaching(from) {
				if reaches != g.Reachable(g.Cell(k))[i] {
					t.Fatalf("seed %d: Reaching and Reachable differ on %v to %v", seed, g.Cell(k), from)
				}
			}
		}
	}
}

func TestAPathCostsItsMovesAndItsLinks(t *testing.T) {
	g, err := openFloor(t, 6, 2).WithDiagonals().WithTerrain(func(c grid.Cell) float64 { return []float64{0, 3, 0, 0, 9, 9}[c.X] })
	if err == nil {
		g, err = g.WithLinks(grid.Link{Cells: []grid.Cell{{X: 2, Y: 1}, {X: 4}, {X: 5}}, Cost: 2.5})
	}
	if err != nil {
		t.Fatal(err)
	}
	// The last step is a move too, but the link is cheaper.
	path := grid.Path{{}, {X: 1}, {X: 2, Y: 1}, {X: 4}, {X: 5}}
	length, cost := g.Measure(path)
	if err := g.CheckPath(path); err != nil || length != 1+math.Sqrt2 || math.Abs(cost-(2+2*math.Sqrt2+5)) > 1e-12 {
		t.Errorf("length %v, cost %v, %v", length, cost, err)
	}
	if _, linked := g.Line(path, nil).Split(); !slices.Equal(linked, []int{3, 4}) {
		t.Errorf("the waypoints %v are reached by a link", linked)
	}
	if err := g.CheckPath(grid.Path{{}, {X: 4}}); err == nil || !strings.Contains(err.Error(), "nor a link") {
		t.Errorf("a jump gives %v", err)
	}
}

func TestBadGroundIsRefused(t *testing.T) {
	g := openFloor(t, 3, 1)
	for _, factor := range []float64{0.09, 1001, -1, math.NaN()} {
		if _, err := g.WithTerrain(func(grid.Cell) float64 { return factor }); err == nil {
			t.Errorf("a factor of %v is taken", factor)
		}
	}
	for _, link := range []grid.Link{{Cells: []grid.Cell{{}, {}}}, {Cells: []grid.Cell{{}, {X: 1}}, Cost: -1}, {Cells: []grid.Cell{{}, {X: 1}}, Cost: math.NaN()}} {
		if _, err := g.WithLinks(link); err == nil {
			t.Errorf("the link %v is taken", link)
		}
	}
	_, err := g.WithLinks(grid.Link{Cells: []grid.Cell{{}, {X: 3}}})
	if _, ok := errors.AsType[*grid.PlaceError](err); !ok {
		t.Errorf("a link off the map gives %v", err)
	}
}
