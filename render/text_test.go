package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
)

func TestText(t *testing.T) {
	maze := floorOf(t, "...", "...").WithWalls(func(c grid.Cell, m grid.Move) bool { return m == grid.Down && c.X < 2 })
	short := Picture{Grid: floorOf(t, "..", "x."), Title: "A", Route: []point{pt(0, 0), pt(1, 0), pt(1, 1)}}
	for name, c := range map[string]struct {
		width    int
		pictures []Picture
		want     string
	}{
		"thin walls": {80, []Picture{{
			Grid: maze, Route: []point{pt(0, 0), pt(2, 0), pt(2, 1), pt(0, 1)},
			Marks: []Mark{{Kind: Start}, {Kind: Decision, Number: 1}, {Kind: Exit, At: pt(0, 1)}},
		}}, `
+---+---+---+
| S1──────┐ |
+---+---+ │ +
| E───────┘ |
+---+---+---+
S start   E exit   1 2 3 decisions, in order
`},
		"there and back": {80, []Picture{{Grid: floorOf(t, "....."), Route: []point{pt(0, 0), pt(4, 0), pt(0, 0)}}}, `
 ╶────────↔──╴
`},
		"diagonals": {80, []Picture{{Grid: floorOf(t, "....", "....", "...."), Route: []point{pt(0, 0), pt(2, 2), pt(3, 2)}}}, `
 ╲  ·  ·  ·
 ·  ╲  ·  ·
 ·  · ╲•──╴
`},
		"side by side": {16, []Picture{short, short, short}, `
A        A
 ╶──┐     ╶──┐
███ ╵    ███ ╵

A
 ╶──┐
███ ╵
`},
		"reduced": {40, []Picture{{
			Grid: mapgen.New(mapgen.Open, 400, 60, 0), Route: []point{pt(0, 0), pt(50, 0), pt(50, 59)},
			Marks: []Mark{{Number: 1234, At: pt(399, 59)}},
		}}, `
╶──→─┐
     ↓
     ╵                              1234
reduced: 10 x 20 cells to a character
1 2 3 stops, in order
`},
	} {
		var plain, coloured strings.Builder
		if err := Text(&plain, TextOptions{Width: c.width}, c.pictures...); err != nil || plain.String() != c.want[1:] {
			t.Errorf("%s: error %v; got\n%swant%s", name, err, &plain, c.want)
		}
		err := Text(&coloured, TextOptions{Width: c.width, Colour: true}, c.pictures...)
		stripped := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured.String(), "")
		if err != nil || stripped != plain.String() || stripped == coloured.String() {
			t.Errorf("%s in colour: error %v; got %q", name, err, &coloured)
		}
	}
}

func TestNumbersNeverRunTogether(t *testing.T) {
	p := Picture{Grid: mapgen.New(mapgen.Open, 80, 1, 0)}
	for x := range 80 {
		p.Marks = append(p.Marks, Mark{At: pt(float64(x), 0), Number: x%9 + 1})
	}
	if row, _, _ := strings.Cut(string(drawn(t, "text", p)), "\n"); !regexp.MustCompile(`^(\d\*){40}$`).MatchString(row) {
		t.Errorf("got %q", row)
	}
}
