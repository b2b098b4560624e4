package grid

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestFrameRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, "number") }
		var f Frame
		if rapid.Bool().Draw(t, "scaled") {
			f = Frame{number(0.001, 10), Point{number(-500, 500), number(-500, 500)}, rapid.IntRange(1, 8192).Draw(t, "rows")}
		}
		c := model{width: 8192, height: 8192}.cell(50).Draw(t, "cell")
		inside := Point{float64(c.X) + number(-0.499, 0.499), float64(c.Y) + number(-0.499, 0.499)}
		world := f.ToWorld(inside)
		if back := f.FromWorld(world); math.Hypot(back.X-inside.X, back.Y-inside.Y) > 1e-6 || f.CellAt(world) != c {
			t.Fatalf("%v goes to %v and comes back as %v, in cell %v", inside, world, back, f.CellAt(world))
		}
	})
}

func TestOriginIsTheOuterCornerOfTheBottomLeftCell(t *testing.T) {
	f := Frame{Resolution: 0.25, Origin: Point{-2, 1}, Rows: 8}
	for p, want := range map[Point]Cell{{-2, 1}: {0, 7}, {-2.01, 0.99}: {-1, 8}, {-1.75, 2.99}: {1, 0}} {
		if got := f.CellAt(p); got != want {
			t.Errorf("%v is in %v, want %v", p, got, want)
		}
	}
	if f.CellSize() != 0.25 || (Frame{}).CellSize() != 1 {
		t.Error("wrong cell size")
	}
}

func TestPointsThatAreNoNumberAreOffTheMap(t *testing.T) {
	g := open(t, 4, 4)
	for _, f := range []Frame{{}, {Resolution: 0.05, Rows: 4}, {Resolution: math.NaN()}, {Resolution: -1}} {
		for _, v := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
			if g.Contains(f.CellAt(Point{v, 0})) || g.Contains(f.CellAt(Point{0, v})) {
				t.Errorf("%v is on the map in %+v", v, f)
			}
		}
	}
}
