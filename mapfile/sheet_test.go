package mapfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

var sheetCases = []mapCase{
	{"commas", "o,,*\n,x,\n", small, ""},
	{"semicolons", "o;.;*\r\n.;x;.\r\n", small, ""},
	{"tabs", "o\t\t*\n\tx\t\n", small, ""},
	{"tabs with one mark a row", "\t\t\no\t\t\n\t\t*\n", ".../S../..*", ""},
	{"quoted and spaced", "\"o\", \"\", \"*\"\n , x ,\n", small, ""},
	{"stated separator", "sep=;\no;;*\n;x;\n", small, ""},
	{"empty rows are floor", ",,\no,,*\n,,\n\n", ".../S.*/...", ""},
	{"empty rows round a spelled floor", ",,,\n,0,1,\n,,,\n,0,0,\n,,,\n", ".#/..", "columns are empty"},
	{"word in a matrix", "0,NaN\n0E+00,1\n", ".#/.#", "name of a shelf"},
	{"short rows", "o,,*\n,x\n", small, ""},
	{"title", "Layout\no,,*\n,x,\n", small, "Layout"},
	{"title with a comma", "Hall 2, ground floor\no,,*\n,x,\n", small, "title"},
	{"padded title", "Layout of hall 2,,\n,,\no,,*\n,x,\n", small, "begins on line 3"},
	{"padded title above a wall", "Layout,,\n#,#,#\nS,,*\n", "###/S.*", "title"},
	{"padded note", "o,,*\n,x,\nx is a pillar,,\n", small, "note"},
	{"shelf in the corner", "Dock,,\n,,start\n", "#../..S", "if it is a title"},
	{"centred title", ",Hall,\n#,#,#\nS,,*\n", "###/S.*", "title"},
	{"letters from E on", ",E,F\nS,,\n", ".##/S..", "E is read as a name"},
	{"binary", "0,1,0\n0,0,0\n", ".#./...", ""},
	{"floats", "0.0,1.0\n0.000e+00,0.0\n", ".#/..", ""},
	{"numpy", "0.000000000000000000e+00 1.000000000000000000e+00\n0.000000000000000000e+00 0.000000000000000000e+00\n", ".#/..", ""},
	{"numpy with a header", "# rows, columns\n0.0 1.0\n0.0 0.0\n# end of map\n", ".#/..", "line 4"},
	{"numpy with a header and commas", "# x1,x2\n0.0,1.0\n0.0,0.0\n", ".#/..", "line 1"},
	{"numpy of one row", "0.00 1.00 0.00\n", ".#.", ""},
	{"letter in a matrix", "S,0,0\n1,1,0\nF,0,0\n", "S../##./#..", `"F" in cell 0,2 is ambiguous`},
	{"number in a matrix", "0,0\n255,0\n", "../#.", "ambiguous"},
	{"note below a row of floor", "o,,*\n,x,\n,,\nx is a pillar,,\n", small + "/...", "line 4"},
	{"data frame", ",0,1,2\n0,0,1,0\n1,0,0,0\n", ".#./...", "headings"},
	{"copied headings", ",A,B,C\n1,o,,*\n2,,x,\n", small, "headings"},
	{"words", "Start,floor,target\n,WALL,\n", small, ""},
	{"mixed marks", "S,,A1\n,x,#\n", "S.#/.##", ""},
	{"letters for shelves", "A,B,C\n,,\nD,E,S\n", "###/.../##S", "E is read as a name"},
	{"numbers for shelves", "1,2,13\n,,@\n,,\n", "###/..S/...", ""},
	{"shelves called x and y", "W,X,Y,Z\n,,,\n", "####/....", ""},
}

func TestSheets(t *testing.T) { checkMaps(t, sheetCases) }

var sheetMistakes = []mistake{
	{"second start", "start,,\nA1,, start\n", "f:2:6: second start; the first is at 1:1"},
	{"short row of a matrix", "0,1,0\n0,0\n", "f:2:4: this row has 2 cells, not 3"},
	{"minus one and zero", "0,0,-1\n0,-1,-1\n", "f:1:5: the sheet is ambiguous: either -1 or 0"},
	{"minus one and zero from numpy", "0.0 -1.0\n0.0 0.0\n", "ambiguous"},
	{"numbers of tiles", "-1,12\n-1,12\n", "Options.Legend wall=12,floor=-1"},
	{"unknown sign", "o,,?\n", "f:1:4: unknown symbol '?'"},
	{"open quote", "o,,\n\"A1,,\n", "f:2: a quote"},
	{"pick list", "order,location\n17,A01\n", "Problem.Targets"},
}

func TestSheetMistakes(t *testing.T) { checkMistakes(t, sheetMistakes) }

func TestShelves(t *testing.T) {
	for _, c := range []struct{ name, text, want, warning string }{
		{"several cells", "Bay 1,bay  1,Bay 1\n,,\n", "Bay 1 3 1,1", ""},
		{"end of a rack", ",,\n#,A1,\n#,A2,\n#,A3,\n,,\n", "A1 1 2,1; A2 1 2,2; A3 1 2,3", ""},
		{"end of a rack that lies across", ",#,#,#,\n,A1,A2,A3,\n,,,,\n", "A1 1 1,2; A2 1 2,2; A3 1 3,2", ""},
		{"side that the start reaches", ",,A1,S\n", "A1 1 3,0", ""},
		{"larger floor, with no start", ",,A1,,,\n", "A1 1 3,0", ""},
		{"walled in", "A1,#,S,\n", "A1 1 0,0", "no floor beside"},
		{"in two places", "A1,,S,,A1\n", "A1 2 1,0", "several places"},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := read(t, c.text, mapfile.Options{})
			var got []string
			for _, s := range m.Shelves {
				found, _ := m.Shelf(strings.ToLower(s.Name))
				got = append(got, fmt.Sprint(found.Name, " ", len(found.Cells), " ", found.Aisle))
			}
			if strings.Join(got, "; ") != c.want {
				t.Errorf("got %q, want %s", got, c.want)
			}
			wantWarning(t, m.Warnings, c.warning)
		})
	}
}
