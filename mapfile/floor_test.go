package mapfile_test

import (
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

func floorOf(t *testing.T, text string, opt mapfile.Options, robot mapfile.Robot) *mapfile.Floor {
	t.Helper()
	m, err := mapfile.Read(strings.NewReader(text), opt)
	if err != nil {
		t.Fatal(err)
	}
	f, err := m.Prepare(robot)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func hall(width, height int) string { return strings.Repeat(strings.Repeat(".", width)+"\n", height) }

func TestRadiusIsInTheMapsUnit(t *testing.T) {
	metres := floorOf(t, hall(9, 9), mapfile.Options{Resolution: 0.1}, mapfile.Robot{Radius: 0.25})
	cells := floorOf(t, hall(9, 9), mapfile.Options{Resolution: 0.1}, mapfile.Robot{Radius: 2.5, Cells: true})
	for _, f := range []*mapfile.Floor{metres, cells} {
		if f.Grid.Open(grid.Cell{X: 1, Y: 4}) || !f.Grid.Open(grid.Cell{X: 3, Y: 4}) {
			t.Errorf("%+v keeps the wrong margin", f.Robot)
		}
	}
	if got := metres.Units.Length(4) + ", " + cells.Units.Length(4); got != "0.4 m, 4 cells" {
		t.Error(got)
	}
}

func TestPlaceByNameOrNumbers(t *testing.T) {
	f := floorOf(t, "#,A1,#\nstart,,\n#,#,\n", mapfile.Options{}, mapfile.Robot{})
	for text, want := range map[string]string{
		"a1": "1,1", "2,1": "2,1", "(2; 1)": "2,1", "2.5,1": "2.5,1: a cell has whole numbers", "B7": "B7: the map has no cell of that name",
	} {
		c, err := f.Place(text)
		got := c.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q is %s, want %s", text, got, want)
		}
	}
}

// inside is the even-odd rule in exact integers, with the outline counted in.
func inside(corners []grid.Cell, c grid.Cell) bool {
	odd := false
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		side := (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X)
		if side == 0 && (c.X-a.X)*(c.X-b.X) <= 0 && (c.Y-a.Y)*(c.Y-b.Y) <= 0 {
			return true
		}
		if (a.Y > c.Y) != (b.Y > c.Y) && (side > 0) == (b.Y > a.Y) {
			odd = !odd
		}
	}
	return odd
}

func TestZonesAgreeWithTheEvenOddRule(t *testing.T) {
	f := floorOf(t, hall(12, 10), mapfile.Options{}, mapfile.Robot{})
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var zones []*mapfile.Zone
		var outlines [][]grid.Cell
		for range 1 + random.IntN(3) {
			// One corner is on the map, so that the zone has floor.
			a := grid.Cell{X: random.IntN(12), Y: random.IntN(10)}
			b := grid.Cell{X: random.IntN(20) - 4, Y: random.IntN(20) - 4}
			c := grid.Cell{X: random.IntN(20) - 4, Y: random.IntN(20) - 4}
			text, outline := fmt.Sprint(a, " ", b, " ", c), []grid.Cell{a, b, c}
			if flat := (b.X-a.X)*(c.Y-a.Y) == (b.Y-a.Y)*(c.X-a.X); flat || random.IntN(2) == 0 {
				text, outline = fmt.Sprint(a, " ", b), []grid.Cell{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}
			}
			zone, err := f.Zone(text, nil)
			if err != nil {
				t.Fatal(err)
			}
			zones, outlines = append(zones, zone), append(outlines, outline)
		}
		all := mapfile.Union(zones...)
		var want []grid.Cell
		for i := range 12 * 10 {
			c := f.Grid.Cell(i)
			in := slices.ContainsFunc(outlines, func(outline []grid.Cell) bool { return inside(outline, c) })
			if all.Has(c) != in {
				t.Fatalf("%v in %v: %v", c, outlines, !in)
			}
			if in {
				want = append(want, c)
			}
		}
		if got := slices.Collect(all.Cells()); !slices.Equal(got, want) {
			t.Fatalf("%v has the cells %v, want %v", outlines, got, want)
		}
	}
}

func TestZoneFromAFile(t *testing.T) {
	f := floorOf(t, hall(4, 3), mapfile.Options{}, mapfile.Robot{})
	files := map[string]string{"mask.txt": "....\n##.#\n....\n", "corners.csv": "x,y\n2,0\n3,1\n"}
	open := func(name string) (io.ReadCloser, error) {
		if files[name] == "" {
			return nil, fs.ErrNotExist
		}
		return io.NopCloser(strings.NewReader(files[name])), nil
	}
	for name, want := range map[string]string{"mask.txt": "[0,1 1,1 3,1]", "corners.csv": "[2,0 3,0 2,1 3,1]"} {
		zone, err := f.Zone(name, open)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(slices.Collect(zone.Cells())); got != want {
			t.Errorf("%s has the cells %s, want %s", name, got, want)
		}
	}
	if _, err := f.Zone("mask.txt", nil); err == nil {
		t.Error("a file was read with nothing to open it")
	}
}
