package grid

import (
	"errors"
	"maps"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestMovesMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, g := drawModel(t)
		m.agrees(t, g)
		// Diagonals may also come last, and leave the grid that they came from alone.
		eight := m
		eight.diagonals = true
		eight.agrees(t, g.WithDiagonals())
		m.agrees(t, g)
	})
}

func TestWithRadiusMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, g := drawModel(t)
		// Roots of whole numbers are the radii at which the answer changes.
		square := rapid.IntRange(0, 40).Draw(t, "square")
		radius := math.Sqrt(float64(square) + rapid.SampledFrom([]float64{0, 0.5, 0.999}).Draw(t, "more"))
		body := m
		body.kinds = maps.Clone(m.kinds)
		for _, obstacle := range m.cells(1) {
			if m.kind(obstacle) == Free {
				continue
			}
			for _, c := range m.cells(0) {
				if squareDistance(c, obstacle) <= square && m.kinds[c] == Free {
					body.kinds[c] = Margin
				}
			}
		}
		body.agrees(t, g.WithRadius(radius))
		body.agrees(t, g.WithRadius(radius/2).WithRadius(radius))
		m.agrees(t, g)
	})
}

func TestRadiusFromMetres(t *testing.T) {
	metres, resolution := 0.15, 0.05 // their quotient is a hair under 3
	g := open(t, 9, 9).WithRadius(metres / resolution)
	if g.Open(Cell{2, 4}) || !g.Open(Cell{3, 4}) {
		t.Error("the margin is not three cells wide")
	}
}

func TestNearestMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, g := drawModel(t)
		from, kind := m.cell(6).Draw(t, "from"), Kind(rapid.IntRange(0, 2).Draw(t, "wanted"))
		square := rapid.IntRange(0, 400).Draw(t, "square")
		want, found := Cell{}, false
		for _, c := range m.cells(0) {
			if d := squareDistance(c, from); m.kind(c) == kind && d <= square && (!found || d < squareDistance(want, from)) {
				want, found = c, true
			}
		}
		got, ok := g.Nearest(from, math.Sqrt(float64(square)), func(c Cell) bool { return g.Kind(c) == kind })
		if got != want || ok != found {
			t.Fatalf("got %v %v, want %v %v", got, ok, want, found)
		}
	})
}

func TestReachableMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, g := drawModel(t)
		from := m.cell(1).Draw(t, "from")
		want := map[Cell]bool{}
		var visit func(Cell)
		visit = func(c Cell) {
			want[c] = true
			for move := Right; move <= UpRight; move++ {
				if n := c.Step(move); !want[n] && m.legal(c, n) {
					visit(n)
				}
			}
		}
		if m.kind(from) == Free {
			visit(from)
		}
		got := g.Reachable(from)
		for _, c := range m.cells(0) {
			if got[g.Index(c)] != want[c] {
				t.Fatalf("%v: want %v", c, want[c])
			}
		}
	})
}

func open(t *testing.T, width, height int) *Grid {
	t.Helper()
	g, err := New(width, height, make([]Kind, width*height))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestSizeLimit(t *testing.T) {
	for size, ok := range map[Cell]bool{
		{1, 1}: true, {8192, 8192}: true, {1, MaxCells}: true,
		{8193, 8192}: false, {0, 5}: false, {-1, -1}: false, {math.MaxInt, math.MaxInt}: false,
	} {
		if err := CheckSize(size.X, size.Y); (err == nil) != ok {
			t.Errorf("%v: got %v", size, err)
		}
	}
	if _, err := New(2, 2, make([]Kind, 3)); err == nil {
		t.Error("three cells made a map of 2 x 2")
	}
}

func TestOddArguments(t *testing.T) {
	g := open(t, 5, 4)
	if g.WithWalls(nil) != g || g.WithKeepOut(nil) != g || g.WithRadius(math.NaN()) != g || g.WithRadius(-3) != g {
		t.Error("an argument that means nothing changed the grid")
	}
	var place *PlaceError
	if err := g.WithRadius(math.Inf(1)).CheckPlace("start", Cell{2, 2}); !errors.As(err, &place) || place.Nearest != nil {
		t.Errorf("an infinite body: got %v", err)
	}
	for _, limit := range []float64{math.NaN(), -1} {
		if c, ok := g.Nearest(Cell{}, limit, g.Open); ok {
			t.Errorf("within %v: got %v", limit, c)
		}
	}
	if c, ok := g.Nearest(Cell{}, 1, nil); ok {
		t.Errorf("with nothing acceptable: got %v", c)
	}
	for _, far := range []Cell{{math.MaxInt, math.MinInt}, {math.MinInt, 0}, {-1, math.MaxInt}} {
		if !errors.As(g.CheckPlace("end", far), &place) || place.Reason != "off the map" || !g.Open(*place.Nearest) {
			t.Errorf("%v: got %v", far, place)
		}
		if g.Moves(far) != 0 || g.Walls(far) != 0 || g.Reachable(far)[0] || g.CheckPath(Path{{}, far}) == nil {
			t.Errorf("%v is taken for a cell of the map", far)
		}
	}
}

func TestZeroGridHasNoCells(t *testing.T) {
	g := new(Grid).WithDiagonals().WithRadius(2).WithKeepOut(func(Cell) bool { return true }).WithWalls(func(Cell, Move) bool { return true })
	if g.CheckPlace("start", Cell{}) == nil || len(g.Reachable(Cell{})) != 0 || g.Cell(0) != (Cell{}) {
		t.Error("it has a cell")
	}
}
