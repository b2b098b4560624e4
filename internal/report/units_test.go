package report

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

func TestClaimsAreRoundedAgainstUs(t *testing.T) {
	for _, c := range []struct {
		length, bound float64
		want          string
	}{
		{1008, 1000, "0.8%"}, {1007.01, 1000, "0.8%"}, {1008.01, 1000, "0.9%"},
		{1000.21, 1000, "0.03%"}, {1000.000001, 1000, "0.01%"}, {2000, 1000, "100%"},
	} {
		if got, want := claim(c.length, c.bound, false), "at most "+c.want+" above the shortest possible"; got != want {
			t.Errorf("%v over %v: %q, want %q", c.length, c.bound, got, want)
		}
	}
	if got, want := Standing(grid.Units{Scale: 0.05}, 8246, 8181.9), "length 412.3 m, bound 409 m, gap 0.8%"; got != want {
		t.Errorf("%q, want %q", got, want)
	}
}

func TestBoundEqualsLengthOnlyWhenOptimal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		u := grid.Units{Scale: []float64{0, 0.05, 0.05000000074505806, 1.3}[random.IntN(4)]}
		length := float64(1+random.IntN(1e7)) + math.Sqrt2*float64(random.IntN(1000))
		bound, optimal := length, random.IntN(3) == 0
		if !optimal {
			bound = math.Nextafter(length-math.Pow10(-random.IntN(12)), 0)
		}
		var line strings.Builder
		var got struct{ Length, Bound float64 }
		if err := writeJSON(&line, boundedJSON(u, length, length, bound, optimal)); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal([]byte(line.String()), &got); err != nil {
			t.Fatal(err)
		}
		raised := got.Bound > u.FromCells(bound)*(1+1e-12)
		if (got.Bound == got.Length) != optimal || got.Bound > got.Length || raised && !optimal {
			t.Fatalf("%v and %v cells of %v m: %s", length, bound, u.Scale, &line)
		}
	}
}

// A hint that names a place must name the same cell when it is typed back in.
func TestPlaceNamesItsCell(t *testing.T) {
	for _, resolution := range []float64{0.0001, 0.003, 0.05, 0.05000000074505806, 1, 25} {
		frame := grid.Frame{Resolution: resolution, Origin: grid.Point{X: -51.224998, Y: 5e6}, Rows: 300}
		for i := range 300 {
			cell := grid.Cell{X: 7 * i, Y: i}
			first, second, _ := strings.Cut(grid.Units{Places: frame}.Place(cell), ",")
			x, _ := strconv.ParseFloat(first, 64)
			y, _ := strconv.ParseFloat(second, 64)
			if got := frame.CellAt(grid.Point{X: x, Y: y}); got != cell {
				t.Fatalf("at %v m, %v is spelt %s,%s, which is %v", resolution, cell, first, second, got)
			}
		}
	}
}

func TestFaultCutsALongLineRoundItsColumn(t *testing.T) {
	for _, col := range []int{1, 60, 4000, 8001} {
		source := strings.Repeat("é", col-1) + "?" + strings.Repeat("\t", 8001-col)
		lines := strings.Split(FaultText(&fault.Error{File: "f", Line: 2, Col: col, Source: source, Msg: "bad"}, Style{}), "\n")
		shown, caret := []rune(lines[1]), strings.Index(lines[2], "^")
		if len(shown) > 110 || shown[caret] != '?' {
			t.Errorf("column %d:\n%s\n%s", col, lines[1], lines[2])
		}
	}
}

func TestInert(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "@SUM(A1)": "'@SUM(A1)", "\t=x": "'\t=x", "-2+3": "'-2+3", "+cmd": "'+cmd", "-Inf": "'-Inf",
		"-1.5": "-1.5", "-1,5": "-1,5", "+7": "+7", "A-1": "A-1", "": "",
	} {
		if got := inert(text); got != want {
			t.Errorf("inert(%q) = %q, want %q", text, got, want)
		}
	}
}
