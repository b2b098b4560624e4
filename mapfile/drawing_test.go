package mapfile_test

import (
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

// Every case has one wall inside, below the start.
var drawingCases = []mapCase{
	{"pitch 4", "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n", "S./E.", ""},
	{"pitch 3", "+--+--+\n|S    |\n+--+  +\n| E * |\n+--+--+\n", "S./E*", ""},
	{"pitch 2", "+-+-+\n|S  |\n+-+ +\n|E  |\n+-+-+\n", "S./E.", ""},
	{"round posts", "Final, 2019\n\n  o---o---o\n  |       |\n  o---o   o\n  |       |\n  o---o---o\nWon in 7 seconds\n", "../..", "Won in 7 seconds"},
	{"under a size", "2 2\n+--+--+\n|S    |\n+--+  +\n|E    |\n+--+--+\n", "S./E.", ""},
	{"box drawing", "┌───┬───┐\n│ S     │\n├───┼   ┤\n│ E     │\n└───┴───┘\n", "S./E.", ""},
	{"marks in the border", "+--+--+\nS     |\n+--+  +\n|     E\n+--+--+\n", "S./.E", ""},
	{"gaps in the border", "+  +--+\n|     |\n+--+  +\n|\n+--+--+\n", "../..", ""},
	{"three gaps", "+  +--+\n|      \n+--+  +\n      |\n+--+--+\n", "../..", "open at 0,0 and 1,0 and 0,1"},
	{"unknown wall", "+---+---+\n| S     |\n+ . +   +\n| G     |\n+---+---+\n", "S./E.", "dots"},
}

func TestDrawings(t *testing.T) {
	checkMaps(t, drawingCases)
	for _, c := range drawingCases {
		m := read(t, c.text, mapfile.Options{})
		top, bottom := m.Grid.Moves(grid.Cell{}), m.Grid.Moves(grid.Cell{X: 1, Y: 1})
		if m.Format != mapfile.Drawing || top != 1<<grid.Right || bottom != 1<<grid.Left|1<<grid.Up {
			t.Errorf("%s: format %s, moves %b and %b", c.name, m.Format, top, bottom)
		}
	}
}

var drawingMistakes = []mistake{
	{"no bottom", "+--+--+\n|S   E|\n", "f:2:1: the drawing has no bottom wall"},
	{"shifted wall", "+--+--+\n|S  | |\n+  +  +\n|     |\n+--+--+\n", "f:2:5: '|' is out of line"},
	{"missing line", "+--+--+\n|S    |\n|    E|\n+--+--+\n", "f:4:1"},
	{"long line", "+--+--+\n|S    |  |\n+--+--+\n", "f:2:8: this line is longer"},
	{"two symbols", "+--+--+\n|SE   |\n+--+--+\n", "f:2:2: this cell holds more"},
	{"second start", "+--+--+\n|S   S|\n+--+--+\n", "f:2:6: second start; the first is at 2:2"},
}

func TestDrawingMistakes(t *testing.T) { checkMistakes(t, drawingMistakes) }
