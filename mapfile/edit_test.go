package mapfile_test

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

func cells(xy ...int) (list []grid.Cell) {
	for pair := range slices.Chunk(xy, 2) {
		list = append(list, grid.Cell{X: pair[0], Y: pair[1]})
	}
	return list
}

func TestEditKeepsTheRest(t *testing.T) {
	corner := mapfile.Edits{Wall: cells(1, 0), Free: cells(0, 0)}
	for _, c := range []struct {
		name, text   string
		opt          mapfile.Options
		edits        mapfile.Edits
		want, legend string
	}{
		{name: "water", text: "type octile\nheight 1\nwidth 5\nmap\nT.WST\n", edits: corner, want: "type octile\nheight 1\nwidth 5\nmap\n.@WST\n"},
		{name: "terrain and arrows", text: "Hall\n#.~>v\nS.~<*\n", opt: mapfile.Options{Floor: []string{"~"}}, edits: corner, want: "Hall\n.#~>v\nS.~<*\n"},
		{name: "the last other arrow", text: ">.v\n", edits: corner, want: ".x↓\n"},
		{name: "other floors", text: "2 1\no*\n3 1\nx.o\n0 0\n", edits: mapfile.Edits{Floor: 1, Wall: cells(1, 0)}, want: "2 1\no*\n3 1\nxxo\n0 0\n"},
		{name: "the mark that chose the legend", text: "M..*\n", edits: mapfile.Edits{Free: cells(0, 0)}, want: "...*\n", legend: "countluck"},
		{name: "spaces", text: "####\n  S\n", edits: corner, want: ".###\n..S.\n"},
		{name: "a legend of spaces", text: "1 1\n  1\n", opt: mapfile.Options{Legend: "wall=1,floor=space"}, edits: corner, want: ".11\n..1\n", legend: "wall=1,floor=space,floor=."},
		{name: "frame", text: "+----+\n|  |S|\n+----+\n", edits: corner, want: ".##S\n"},
		{name: "shelves", text: "A1,,\"B, 2\",mud\n,start,>,\n", opt: mapfile.Options{Floor: []string{"mud"}}, edits: corner, want: ",wall,\"B, 2\",mud\n,start,>,\n"},
		{name: "numbers", text: "12,-1,7\n-1,-1,12\n", opt: mapfile.Options{Legend: "floor=-1,wall=others"}, edits: corner, want: "-1,12,7\n-1,-1,12\n", legend: "floor=-1,wall=others"},
		{
			name: "thin walls", text: "+--+--+\nS  |  |\n+..+  +\n|     E\n+--+--+\n",
			edits: mapfile.Edits{Free: cells(0, 0), Remove: []mapfile.Side{{Move: grid.Right}}, Raise: []mapfile.Side{{Cell: grid.Cell{X: 1}, Move: grid.Down}}},
			want:  "+--+--+\n|     |\n+..+--+\n|     E\n+--+--+\n",
		},
	} {
		got, err := mapfile.Edit([]byte(c.text), c.opt, c.edits)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if text := string(got.Files[0].Data); text != c.want || got.Legend != c.legend {
			t.Errorf("%s: got %q with legend %q, want %q with %q", c.name, text, got.Legend, c.want, c.legend)
		}
	}
}

// Whatever can be read can be edited, and only the edited cell changes.
func TestEditEveryLayout(t *testing.T) {
	for _, c := range slices.Concat(textCases, sheetCases, drawingCases) {
		got, err := mapfile.Edit([]byte(c.text), mapfile.Options{}, mapfile.Edits{Wall: cells(0, 0)})
		if strings.ContainsRune(c.text, 0) && err != nil {
			continue // What follows the end of the floors is no text, and cannot be copied.
		} else if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		if m := read(t, string(got.Files[0].Data), mapfile.Options{Legend: got.Legend, Format: got.Format}); show(m) != "#"+c.want[1:] {
			t.Errorf("%s: got %s from %q", c.name, show(m), got.Files[0].Data)
		}
	}
}

func TestEditROS(t *testing.T) {
	for _, c := range rosCases() {
		last := len(c.want) - 1
		got, err := mapfile.Edit([]byte(c.yaml), withImage(c.image), mapfile.Edits{Free: cells(last, 0), Wall: cells(0, 0)})
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
			continue
		}
		m := read(t, string(got.Files[0].Data), mapfile.Options{Open: func(name string) (io.ReadCloser, error) {
			if name != got.Files[1].Name {
				t.Errorf("%s: the YAML file names %s, not %s", c.name, name, got.Files[1].Name)
			}
			return io.NopCloser(bytes.NewReader(got.Files[1].Data)), nil
		}})
		if want := "#" + (c.want[:last] + ".")[1:]; show(m) != want {
			t.Errorf("%s: got %s, want %s", c.name, show(m), want)
		}
	}
}

func TestEditMistakes(t *testing.T) {
	for want, edits := range map[string]mapfile.Edits{
		"off the map":         {Wall: cells(3, 0)},
		"no floor 2":          {Floor: 1},
		"only a maze drawing": {Raise: []mapfile.Side{{}}},
	} {
		if _, err := mapfile.Edit([]byte("o.*\n"), mapfile.Options{}, edits); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
