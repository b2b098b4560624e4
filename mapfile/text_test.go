package mapfile_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilewalk/tilewalk/mapfile"
)

const small = "S.*/.#."

var textCases = []mapCase{
	{"bare", "o.*\n.x.", small, ""},
	{"header and end", "3 2\no.*\n.x.\n0 0\nnot read ?", small, `line 5, "not read ?", is left out`},
	{"zero byte past the end", "3 2\no.*\n.x.\n0 0\n\x00", small, ""},
	{"height first", "2 3\no.*\n.x.\n", small, ""},
	{"end without header", "o.*\n.x.\n0 0\n", small, ""},
	{"windows", "\ufeff3 2\r\no.*\r\n.x.\r\n", small, ""},
	{"old mac", "o.*\r.x.\r", small, ""},
	{"UTF-16", "\xff\xfeo\x00.\x00*\x00\n\x00.\x00x\x00.\x00", small, ""},
	{"capitals", "O.*\n.X.\n", small, ""},
	{"spaced", "3 2\no . *\n. x .\n", small, ""},
	{"spaced by no-break spaces", "o\u00a0.\u00a0*\n.\u00a0x\u00a0.\n", small, ""},
	{"header above commas", "3 2\no,.,*\n.,x,.\n", small, ""},
	{"unevenly indented", "o.*  \n    .x.\n", small, ""},
	{"indented by tabs", "\to.*\t\n\t.x.\t\n", small, ""},
	{"title", "Kitchen, ground floor\n\no.*\n.x.\n", small, `line 1, "Kitchen, ground floor", is left out`},
	{"two titles with commas", "Kitchen, ground floor\nBy Ann, Monday\n3 2\no.*\n.x.\n", small, "line 2"},
	{"title of signs", "#1\no.*\n.x.\n", small, "#1"},
	{"sizes as a title", "n = 2, m = 3\no.*\n.x.\nk = 1\n", small, `line 4, "k = 1"`},
	{"size with a times sign", "3 x 2\no.*\n.x.\n", small, "3 x 2"},
	{"rows in one column of a sheet", "\"o.*\",,\n.x.,,\n", small, ""},
	{"bars between cells only", "o|.|*\n.|x|.\n", small, ""},
	{"row of spaces", "S##\n   \n# E\n", "S##/.../#.E", ""},
	{"row of spaces under a header", "3 2\n   \nS#E\n", ".../S#E", ""},
	{"short title", "Demo\no.*\n.x.\n", small, "Demo"},
	{"title as wide as the rows", "Map\no.*\n.x.\n", small, "Map"},
	{"underlined title", "Floor 2\n-------\n3 2\no.*\n.x.\n", small, "line 2"},
	{"title in another script", "厨房\no.*\n.x.\n", small, "厨房"},
	{"comment and date", "# saved from the editor\n2025-03-01\no.*\n.x.\n", small, "2025-03-01"},
	{"title like an image", "P2 parking\no.*\n.x.\n", small, "P2"},
	{"title with a resolution", "resolution: 1 m\no.*\n.x.\n", small, "line 1"},
	{"note below", "o.*\n.x.\nx is a table\n", small, "line 3"},
	{"code fence", "```text\no.*\n.x.\n```\n", small, "line 4"},
	{"double spaced", "o.*\n\n.x.\n\n", small, "blank line 2"},
	{"blank line after the header", "3 2\n\no.*\n\n.x.\n", small, ""},
	{"compass", "2 3 1\nS-D\n-O-\n", "S.E/.#.", ""},
	{"compass under a title", "Maze one\n---\nS-D\n", ".../S.E", "Maze one"},
	{"count luck", "1\n2 3\nM.*\n.X.\n4\n", "S.E/.#.", ""},
	{"blocks", "####\n#@$#\n#  E\n", "####/#S*#/#..E", ""},
	{"blocks with trailing spaces lost", "  ####\n  S\n  ## E\n", "####/S.../##.E", ""},
	{"blocks that begin with floor", "  ##\n#S E\n", "..##/#S.E", ""},
	{"blocks with a header", "4 2\n  S#\n  E\n", "..S#/..E.", ""},
	{"blocks with dots, spaced", "S . *\n. # .\n", small, ""},
	{"blocks with spaces, spaced", "# # # #\n# S   E\n", "####/#S.E", "read as spacing"},
	{"full blocks", "████\n█S E\n", "####/#S.E", ""},
	{"two characters a cell", "\n  ########\n  S     ##\n  #### G##\n", "####/S..#/##E#", "two characters"},
	{"walls two thick both ways", "######\n######\n##S ##\n", "######/######/##S.##", ""},
	{"binary", "010\n000\n", ".#./...", ""},
	{"binary like a header", "1 1\n0 1\n0 0\n", "##/.#/..", ""},
	{"binary like an end", "0 0 0\n0 1 0\n", ".../.#.", ""},
	{"binary with a header", "2 2\n0 0\n1 0\n0 0\n", "../#.", ""},
	{"binary with an end", "0 1 0\n0 0 0\n0 0\n", ".#./...", ""},
	{"binary of one row", "0 1 0\n", ".#.", ""},
	{"bars", "| o | . | * |\n| . | x | . |\n", small, ""},
	{"bars at the sides only", "+---+\n|o.*|\n|.x.|\n+---+\n", small, ""},
	{"frame", "+-----+\n|S    |\n|     |\n|    E|\n+-----+\n", "S..../...../....E", ""},
	{"frame of one row", "  +----+\n  | S E|\n  +----+\n", ".S.E", ""},
	{"frame with walls inside", "┌────┐\n│S │ │\n├─ # │\n│   E│\n└────┘\n", "S.#./#.#./...E", ""},
	{"frame with a gap", "+-- --+\n|S    |\n|     |\n+-----+\n", "###.###/#S....#/#.....#/#######", ""},
	{"frame with marks in it", "+---+\nS   |\n|   E\n+---+\n", "#####/S...#/#...E/#####", ""},
	{"frame round spaced cells", "+-------+\n| o . * |\n| . x . |\n+-------+\n", small, ""},
	{"bars at the sides of spaces", "|S  |\n|  E|\n", "S../..E", ""},
	{"stripped corridor", "S####\n\n####E\n", "S####/...../####E", "row of floor"},
	{"stripped corridor below both marks", "S##E\n # #\n\n###\n", "S##E/.#.#/..../###.", "row of floor"},
	{"stripped corridor under a header", "3 3\nS##\n\n##E\n", "S##/.../##E", ""},
	{"stripped first and last rows", "3 3\n\nS#E\n\n0 0\n", ".../S#E/...", ""},
	{"double spaced blocks", "###\n\nS E\n\n###\n", "###/S.E/###", "blank line 2 is left out"},
	{"word as wide as the rows", "S.#.*\n..#..\nRACKS\n", "S.#.*/..#..", `line 3, "RACKS", is left out as a note; if it is a row`},
	{"number as a title", "2024\no.*\n.x.\n", small, "2024"},
	{"many notes", "o.*\n.x.\n" + strings.Repeat("a note\n", 8), small, "3 more lines are left out, from line 8 to line 10"},
	{"note below a moving ai map", "type octile\nheight 1\nwidth 1\nmap\n.\nmade in 2020\n", ".", "line 6"},
	{"markdown", "|   |   |   |\n|---|:-:|---|\n| o |   | * |\n|   | x |   |\n", small, ""},
	{"ruled table", "+---+---+---+\n| o | . | * |\n+---+---+---+\n| . | x | . |\n+---+---+---+\n", small, ""},
	{"bars round open compass rows", "|S|-|\n|-|-|\n|O|D|\n", "S./../#E", ""},
	{"python", "grid = [['o', '.', '*'],  # top\n        ['.', 'x', '.']]\n", small, ""},
	{"python with walls", "maze = [\n  \"S *\",\n  \" # \",\n]\n", small, ""},
	{"json", "{\n \"name\": \"a\",\n \"rows\": [\"o.*\", \".x.\"]\n}\n", small, "line 2"},
	{"json of numbers", "[[0,1,0],[0,0,0]]", ".#./...", ""},
	{"numpy", "array([[0., 1., 0.],\n       [0., 0., 0.]], dtype=float32)\n", ".#./...", ""},
	{"one list a line", "[0, 1, 0]\n[0, 0, 0]\n", ".#./...", ""},
	{"c", "int m[2][3] = {\n {0,1,0},\n {0,0,0}};\n", ".#./...", ""},
	{"moving ai", "A title\ntype octile\nheight 2\nwidth 3\nmap\n.GS\n@TO\n", ".../###", "A title"},
	{"moving ai with water", "type octile\nwidth 3\nheight 1\nmap\n.WW\n", "...", "water"},
}

func TestText(t *testing.T) { checkMaps(t, textCases) }

var textMistakes = []mistake{
	{"nothing", " \n\n", "f: the input is empty"},
	{"only an end", "0 0\n", "empty"},
	{"only prose", "Hello there\n", "no map"},
	{"short row", "3 2\no.*\n..\n0 0\n", "f:3:3: this row has 2 cells, not 3"},
	{"long row", "o . *\n. x . .\n", "f:2:7: this row has 4 cells, not 3"},
	{"short first row", "o.\n..*\n...\n", "f:1:3: this row has 2 cells, not 3"},
	{"short row of dotted blocks", "S.#\n.E\n", "f:2:3"},
	{"missing row", "3 2\no.*\n0 0\n", "f:1:1: the header gives 2 rows, but 1 follow"},
	{"extra row", "3 1\no.*\n.x.\n0 0\n", "f:3:1: the floor has more rows"},
	{"second start", "S.#*\n..S.\n", "f:2:3: second start; the first is at 1:1"},
	{"unknown symbol", "o?*\n...\n", "f:1:2: unknown symbol '?'"},
	{"column counts characters", "██é█\n█S E\n", "f:1:3: unknown symbol 'é'"},
	{"foreign first row", "#AB.C#\n#S..E#\n", "f:1:2: unknown symbol 'A'"},
	{"walls of another style", " _ _\n|_  |\n|_ _|\n", "unknown symbol '_'"},
	{"space in a row", "o. .*\n.....\n", "f:1:3: unknown symbol ' '"},
	{"digits past binary", "2 0 3\n0 1 0\n", "f:1:1: unknown symbol '2'"},
	{"absurd size", "2000000000 2000000000\no*\n", "2000000000 x 2000000000 is past the limit"},
	{"size past an int", "99999999999999999999 2\no*\n", "99999999999999999999"},
	{"one floor or two", "010\n000\n\n000\n010\n", "f:3: the rows before and after"},
	{"rows cut off by a blank line", "o.*\n...\n\n..*\n", "f:4:1: these rows are as wide"},
	{"two maps", "o.*\n\no.*\n", "f:3: a second map"},
	{"open list", "[[0,1],\n[1,0]\n", "f:1:1: the list that opens here is never closed"},
	{"word in a list", "[[0, 1],\n [True, 0]]\n", "f:2:3"},
	{"symbol in a list", "[['o', '.'],\n ['.', '?']]\n", "f:2:9: unknown symbol '?'"},
	{"workbook", "PK\x03\x04\x14\x00", "the workbook cannot be read"},
	{"binary data", "o.*\n\x00\x01", "f:2: this is not text"},
	{"scenario", "version 1\n0\ta.map\t8\t8\t1\t1\t2\t2\t1.41\n", "scenario"},
	{"targets", "name;x;y\na;1;2\n", "Problem.Targets"},
	{"waypoints", "waypoints:\n  waypoint0:\n    pose: [1, 2, 0]\n", "Problem.Targets"},
	{"moving ai too large", "type octile\nheight 9000\nwidth 9000\nmap\n", "past the limit"},
	{"moving ai cut short", "type octile\nheight 2\nwidth 2\nmap\n..\n", "2 rows, but 1 follow"},
	{"moving ai too long", "type octile\nheight 1\nwidth 2\nmap\n..\n..\n", "more rows"},
	{"moving ai letter", "type octile\nheight 1\nwidth 2\nmap\n.x\n", "f:5:2: unknown symbol"},
	{"moving ai header", "type octile\nheight 1\nmap\n..\n", "f:3:1"},
}

func TestTextMistakes(t *testing.T) { checkMistakes(t, textMistakes) }

func TestLegends(t *testing.T) {
	for _, c := range []struct {
		text string
		opt  mapfile.Options
		want string
	}{
		{".X*", mapfile.Options{}, ".#*"},
		{".X*", mapfile.Options{PreferExits: true}, ".#E"},
		{"oX*", mapfile.Options{PreferExits: true}, "S#*"},
		{"MX*", mapfile.Options{}, "S#E"},
		{".X*", mapfile.Options{Legend: "CountLuck"}, ".#E"},
		{"2 0 3\n0 1 0", mapfile.Options{Legend: "binary,start=2,exit=3"}, "S.E/.#."},
		{"101", mapfile.Options{Legend: "wall=0,floor=1"}, ".#."},
		{"WALL\nP  c", mapfile.Options{Legend: "wall=WAL,start=P,target=c"}, "####/S..*"},
		{"aA,", mapfile.Options{Legend: "wall=A,start=a,floor=comma"}, "S#."},
		{"🤖⬜⬛", mapfile.Options{Legend: "wall=⬛,floor=⬜,start=🤖"}, "S.#"},
		{"######\nS   ##\n##  ##", mapfile.Options{Legend: "blocks,floor=space"}, "######/S...##/##..##"},
		{"o.*", mapfile.Options{Legend: "compass"}, "1:2: unknown symbol '.'"},
		{"o.*", mapfile.Options{Legend: "wall=#,floor=#"}, `the legend gives "#" two meanings`},
		{"o.*", mapfile.Options{Legend: "door=+"}, `the legend's "door=+" is not`},
	} {
		if got := showAll(strings.NewReader(c.text), c.opt); !strings.HasPrefix(got, c.want) {
			t.Errorf("%q with %+v: got %s, want %s", c.text, c.opt, got, c.want)
		}
	}
}

func TestCompassHeader(t *testing.T) {
	for _, rows := range []string{"SD", "| S | D |", "['SD']"} {
		if m := read(t, "1 2 7\n"+rows, mapfile.Options{}); m.Compass == nil || *m.Compass != 7 {
			t.Errorf("%s: compass %v, want 7", rows, m.Compass)
		}
	}
}

func TestSeveralFloors(t *testing.T) {
	for text, want := range map[string]string{
		"2 1\no*\n1 1\no\n1 2\n*\no\n0 0\n":            "S* S */S",
		"2\n1 2\nM*\n1\n1 3\n*.M\n0\n":                 "SE E.S",
		"o*\n..\n\n*o\n..\n":                           "S*/.. *S/..",
		"Case 1:\n010\nCase 2:\n100\n":                 ".#. #..",
		"2 1\no*\n2 1\no?\n2 1\no*\n":                  "S* 4:2: unknown symbol '?'",
		"[[0,1]]\n[[1,0]]\n":                           ".# #.",
		"+-+-+\n|S E|\n+-+-+\n\n+-+-+\n|E S|\n+-+-+\n": "SE ES",
	} {
		if got := showAll(strings.NewReader(text), mapfile.Options{}); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// A floor must be yielded before the reader is asked for anything past it.
func TestFloorsStream(t *testing.T) {
	for _, floor := range []string{"2 1\no*\n", "Hall\n1 1\no\n", "1 2 0\nSD\n", "o*\n..\n\n", "[[0,1]]\n"} {
		served := 0
		in := readerFunc(func(p []byte) (int, error) {
			served++
			return copy(p, floor), nil
		})
		seen := 0
		for _, err := range mapfile.ReadAll(in, mapfile.Options{}) {
			seen++
			if err != nil || served != seen {
				t.Errorf("%q: floor %d came after %d reads, with error %v", floor, seen, served, err)
			}
			if seen == 3 {
				break
			}
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// The lines of a long text move in their buffer, which must not show.
func TestFloorsAcrossBuffers(t *testing.T) {
	var text, want strings.Builder
	for i := range 6000 {
		floor := strings.Repeat(".", i%23)
		fmt.Fprintf(&text, [3]string{"%[1]d 2\no*%[2]s\nx.%[2]s\n", "Floor %[1]d\no*%[2]s\nx.%[2]s\n\n", "Case %[1]d\n['o*%[2]s',\n'x.%[2]s']\n"}[i%3], len(floor)+2, floor)
		fmt.Fprintf(&want, " S*%[1]s/#.%[1]s", floor)
	}
	if got := showAll(iotest.HalfReader(strings.NewReader(text.String())), mapfile.Options{}); got != want.String()[1:] {
		t.Errorf("the floors differ; they end %s", got[max(len(got)-100, 0):])
	}
}

func TestReadFailure(t *testing.T) {
	for _, c := range append(textCases[:2:2], sheetCases[0], drawingCases[0]) {
		in := io.MultiReader(strings.NewReader(c.text[:len(c.text)/4]), iotest.ErrReader(io.ErrClosedPipe))
		if got := showAll(in, mapfile.Options{}); got != io.ErrClosedPipe.Error() {
			t.Errorf("%s: got %s", c.name, got)
		}
	}
}
