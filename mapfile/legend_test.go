package mapfile_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

func TestLegendsOfWordsAndNumbers(t *testing.T) {
	for _, c := range []struct{ text, legend, want, warning string }{
		{"-1,-1\n12,-1\n", "floor=-1,wall=12", "../#.", ""},
		{"-1,-1,\n12,-1\n", "floor=-1,wall=12", "../#.", ""}, // as in Tiled's own file
		{"-1,0,1\n12,-1,2\n", "floor=-1,wall=others", ".##/#.#", ""},
		{"-1,13,1\n12,-1,2\n", "floor=-1,1,wall=12,13,start=2", ".#./#.S", ""},
		{"-1,1\n12,-1\n", "floor=-1,wall=12", ".#/#.", `"1" in cell 1,0 is ambiguous`},
		{"0,255\n0,0\n", "wall=255", ".#/..", ""},
		{"0,1,2\n0,0,0\n", "floor=0,wall=12", ".##/...", ""}, // two characters, as no cell has two digits
		{"-1 -1\n12 -1\n", "floor=-1,wall=12", "../#.", ""},
		{"12 12 12\n5 5 12\n", "floor=5,wall=12", "###/..#", ""},
		{"0 0 0\n0 0 0\n12 12 0\n", "floor=0,wall=12", ".../.../##.", ""},
		{"0 0 0 0\n0 255 0 0\n", "floor=0,wall=255", "..../.#..", ""},
		{"12\t12\n5\t5\n", "floor=5,wall=12", "##/..", ""},
		{"[[-1, 12], [-1, -1]]", "floor=-1,wall=12", ".#/..", ""},
		{"[[True, False]]", "wall=True,floor=False", "#.", ""},
		{"2.000e+00 0.000e+00\n-1.000e+00 1.000e+00\n", "binary,start=2,exit=-1", "S./E#", ""},
		{"Aisle,rack,A1\ndock,#,aisle\n", "floor=aisle,wall=Rack,start=dock", ".##/S#.", ""},
		{"ABCD\nE..F\nGHIJ\n", "floor=.,wall=others", "####/#..#/####", ""},
		{"1 111\n1   1\n111 1\n", "wall=1,floor=space", "#.###/#...#/###.#", ""},
		{"111\n1 1\n111\n", "wall=1,floor=space", "###/#.#/###", ""},
		{"1 1\n1 1\n", "wall=1", "#.#/#.#", ""},
		{"11 1\n1.........1\n", "wall=1", "#.........#", ""},
		{"#####\n\n#####\n", "blocks,floor=space", "#####/...../#####", "row of floor"},
		{"###\n\n# #\n\n###\n", "blocks,floor=space", "###/.../#.#/.../###", "row of floor"},
		{"###\n###\n\n\n##\n", "blocks,floor=space", "###/###/.../.../##.", "row of floor"},
		{"S>v\n", "'wall=>v,start=S'", "S##", ""},
	} {
		t.Run(c.legend, func(t *testing.T) {
			m := read(t, c.text, mapfile.Options{Legend: c.legend})
			if got := show(m); got != c.want {
				t.Errorf("%q: got %s, want %s", c.text, got, c.want)
			}
			wantWarning(t, m.Warnings, c.warning)
		})
	}
}

func TestHintsCanBePasted(t *testing.T) {
	for text, want := range map[string]string{
		"#####\n#A  #\n### #\n#B  #\n#####\n": "#####/#S..#/###.#/#E..#/#####",
		"WWWWW\nWP_cW\nW___W\nWWWWW\n":        "#####/#S.E#/#...#/#####",
		"🧱🧱🧱\n🐭⬜🧀\n🧱⬜⬜\n":                     "###/S.E/#..",
		"%%%%\n%P'%\n%..%\n":                  "####/#SE#/#..#",
		"#####\n#P.o#\n#o..#\n":               "#####/#S.E#/#E..#",
		"2 0 3\n0 1 0\n":                      "S.E/.#.",
		"7,7,7\n7,15,15\n7,7,7\n":             "###/#../###",
		"-1,0\n-1,-1\n":                       "#./##", // the last of its two hints
		"[[7, 7, 7], [7, -1, -1]]":            "###/#..",
	} {
		opt := mapfile.Options{PreferExits: true}
		_, err := mapfile.Read(strings.NewReader(text), opt)
		e, ok := errors.AsType[*mapfile.ParseError](err)
		if !ok || !strings.Contains(e.Hint, "Options.Legend ") {
			t.Errorf("%q: got %v, want a hint with a legend", text, err)
			continue
		}
		hint := e.Hint[strings.LastIndex(e.Hint, "Options.Legend ")+len("Options.Legend "):]
		opt.Legend = strings.ReplaceAll(hint, `'\''`, "'")
		if got := showAll(strings.NewReader(text), opt); got != want {
			t.Errorf("%q with %s: got %s, want %s", text, hint, got, want)
		}
	}
}

func TestFormatOverrulesTheContent(t *testing.T) {
	for _, c := range []struct {
		text   string
		format mapfile.Format
		want   string
	}{
		{"x,y,z\n,,\n", mapfile.Sheet, "###/..."},
		{"o,.,*\n", mapfile.Text, "S.*"},
		{"P2 3 floors\no.*\n", mapfile.Text, "S.*"},
		{"+-+-+\n|S E|\n+-+-+\n", mapfile.Text, "S.E"},
		{"+-+-+\n|S|E|\n+-+-+\n", mapfile.Drawing, "SE"},
		{"o.*\n", mapfile.Drawing, "1:1: this is not a maze drawing"},
		{"o.*\n", mapfile.MovingAI, "this is not a Moving AI map"},
		{"o.*\n", mapfile.Image, "this is not a PNG"},
		{"o.*\n", mapfile.ROS, "the YAML file has no keys"},
		{"o.*\n", "maze", "the format must be one of"},
	} {
		if got := showAll(strings.NewReader(c.text), mapfile.Options{Format: c.format}); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q as %s: got %s, want %s", c.text, c.format, got, c.want)
		}
	}
}

func arrowsOf(g *grid.Grid) (text string) {
	for i := range g.Width() * g.Height() {
		if move, ok := g.Arrow(g.Cell(i)); ok {
			text += move.String()
		}
	}
	return text
}

func TestArrows(t *testing.T) {
	for text, want := range map[string]string{
		"S>v\n^<*\n":            "RDUL",
		"o→↓\n↑←*\n":            "RDUL",
		"S >\n# v\n":            "RD",
		"start,>,v\nA1,←,\n":    "RDL",
		"start,v,\n":            "", // a shelf
		"0>1\n":                 "R",
		"+-+-+\n|> v|\n+-+-+\n": "RD",
	} {
		if got := arrowsOf(read(t, text, mapfile.Options{}).Grid); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	_, err := mapfile.Read(strings.NewReader("S.v\n"), mapfile.Options{})
	wantMistake(t, err, "v is an arrow only in a map that has another arrow")
}

func TestNamedFloorCanBeFound(t *testing.T) {
	for _, c := range []struct{ text, name, want, cells string }{
		{"S~~\n~.*\n", "~", "S../..*", "[1,0 2,0 0,1]"},
		{"~~~\nS.*\n", "~", ".../S.*", "[0,0 1,0 2,0]"},
		{"#~ #\n# S#\n", "~", "#..#/#.S#", "[1,0]"},
		{"S#*\n", "#", "S.*", "[1,0]"},
		{"S.v\n", "v", "S..", "[2,0]"},
		{"o≈*\n", "≈", "S.*", "[1,0]"},
		{"start,Lift,A1\n,lift,\n", "LIFT", "S.#/...", "[1,0 1,1]"},
		{"0,2,1\n0,0,2\n", "2", "..#/...", "[1,0 2,1]"},
		{"type octile\nheight 1\nwidth 4\nmap\n.TS@\n", "T", "...#", "[1,0]"},
		{"type octile\nheight 1\nwidth 4\nmap\n.TS@\n", "S", ".#.#", "[2,0]"},
		{"o.*\n", "0,0,1,1", "S.*", "[]"},
	} {
		m := read(t, c.text, mapfile.Options{Floor: []string{c.name}})
		if got, cells := show(m), fmt.Sprint(m.Cells(c.name)); got != c.want || cells != c.cells || len(m.Warnings) > 0 {
			t.Errorf("%q: got %s with %s at %s and warnings %q, want %s and %s", c.text, got, c.name, cells, m.Warnings, c.want, c.cells)
		}
	}
}

func TestWaterCanBeLeftButNotEntered(t *testing.T) {
	const text = "type octile\nheight 1\nwidth 3\nmap\n.WW\n"
	g := read(t, text, mapfile.Options{}).Grid
	if ground, water := g.Moves(grid.Cell{}), g.Moves(grid.Cell{X: 1}); ground != 0 || water != 1<<grid.Left|1<<grid.Right {
		t.Errorf("moves from the ground %b, and from the water %b", ground, water)
	}
	if read(t, text, mapfile.Options{Floor: []string{"W"}}).Grid.HasWater() {
		t.Error("water that is named as terrain is not plain floor")
	}
}

func TestSpeedMask(t *testing.T) {
	m := read(t, rosYAML, withImage("P2 5 1 255 254 254 254 254 254"))
	scale := edited("0.65", "1.0", "0.196", "0.0") + "mode: scale\n"
	for _, c := range []struct{ yaml, image, want, warning string }{
		{scale, "P2 4 1 255 255 191 102 0", "[0 25 60 100 0]", ""},
		{rosYAML + "mode: raw\n", "P2 3 1 255 40 100 101", "[40 100 0 0 0]", ""},
		{strings.Replace(scale, "0.5", "1", 1), "P2 2 1 255 191 102", "[25 25 60 60 0]", ""},
		{strings.Replace(scale, "[1,", "[90,", 1), "P2 1 1 255 102", "[0 0 0 0 0]", "limits no cell"},
	} {
		mask, err := m.ReadSpeedMask(strings.NewReader(c.yaml), withImage(c.image))
		if err != nil {
			t.Fatal(err)
		}
		var values []int
		for x := range 5 {
			values = append(values, mask.Value(grid.Cell{X: x}))
		}
		if fmt.Sprint(values) != c.want {
			t.Errorf("%s: got %v, want %s", c.image, values, c.want)
		}
		wantWarning(t, mask.Warnings, c.warning)
	}
	_, err := m.ReadSpeedMask(strings.NewReader("....."), mapfile.Options{})
	wantMistake(t, err, "a speed mask is a ROS map")
}
