package mapfile_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

const badPicks = "order,bin,kg\n1,A1,2\n1,A-2,3\n2,,4\n,A2,5\n3,Bay 3,6,7\n"

func readNamed(t *testing.T, text string, opt mapfile.PlaceOptions) *mapfile.Targets {
	t.Helper()
	got, err := read(t, shelvedMap, mapfile.Options{}).ReadTargets(strings.NewReader(text), opt)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// allMistakes spells an error and those that follow it.
func allMistakes(err error) []string {
	var lines []string
	for e, _ := errors.AsType[*mapfile.ParseError](err); e != nil; e = e.Next {
		lines = append(lines, e.Error())
	}
	return lines
}

func showBad(rows []mapfile.BadRow) (text string) {
	for _, row := range rows {
		text += fmt.Sprintf("%s:%d", row.File, row.Line)
		for _, v := range row.Values {
			text += "|" + v.Text
		}
		text += " "
	}
	return text
}

func TestEveryBadRowIsListed(t *testing.T) {
	_, err := read(t, shelvedMap, mapfile.Options{}).ReadTargets(strings.NewReader(badPicks), mapfile.PlaceOptions{Name: "f"})
	want := []string{`f:3:3: no cell of the map is named "A-2"; the nearest name is "A2"`, "f:4:3: this row has no place", "f:6:11: this row has more fields than the 3 columns of the table"}
	if got := allMistakes(err); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestBadRowsAreKeptWithTheirGroups(t *testing.T) {
	g, err := readNamed(t, badPicks, mapfile.PlaceOptions{Name: "f", KeepBad: true}).Groups("Order")
	if err != nil {
		t.Fatal(err)
	}
	if len(g.Groups) != 1 || showBad(g.Groups[0].Bad) != "f:3|1|A-2|3 " || showBad(g.Bad) != "f:4|2||4 f:5||A2|5 f:6|3|Bay 3|6,7 " {
		t.Errorf("got %+v", g)
	}
	_, err = readNamed(t, "order,bin\n,A1\n1,A1\n,A2\n", mapfile.PlaceOptions{Name: "f"}).Groups("1")
	if got := allMistakes(err); !slices.Equal(got, []string{"f:2:1: this row has no order", "f:4:1: this row has no order"}) {
		t.Errorf("got %q", got)
	}
}

func TestGroupsKeepLetterCaseApart(t *testing.T) {
	g, err := readNamed(t, "order,bin\naB3x,A1\nAb3X,A2\naB3x ,A2\n", mapfile.PlaceOptions{}).Groups("order")
	if err != nil || fmt.Sprint(g.Groups) != "[{aB3x [0 2] [0,1 1,1] []} {Ab3X [1] [1,1] []}]" {
		t.Fatalf("got %v, %v", g, err)
	}
	wantWarning(t, g.Warnings, `kept apart: "aB3x" and "Ab3X"`)
}

func TestJoin(t *testing.T) {
	all := readNamed(t, "bin,kg\nA1,2\nZ,9\n", mapfile.PlaceOptions{Name: "a", KeepBad: true}).Join(
		readNamed(t, "bin\n", mapfile.PlaceOptions{Name: "empty"}),
		readNamed(t, "- {name: desk, KG: 3, x: 2, y: 1, yaw: 1}\n", mapfile.PlaceOptions{Name: "b"}))
	kg, _, err := all.Numbers("kg", math.NaN())
	got := fmt.Sprintf("%s %q %q %s:%d %v %v %s", showTargets(all), all.Header, all.Row(1), all.File(1), all.Line(1), kg, err, showBad(all.Bad))
	if want := `A1@0,1 desk@2,1/1.00 ["bin" "kg" "name" "x" "y"] ["" "3" "desk" "2" "1"] b:1 [2 3] <nil> a:3|Z|9||| `; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestNumbers(t *testing.T) {
	list := readNamed(t, "bin;kg;note\nA1;1,200;\nA2;;2 kg\n", mapfile.PlaceOptions{Name: "f"})
	kg, warnings, err := list.Numbers("KG", 7)
	if err != nil || !slices.Equal(kg, []float64{1.2, 7}) {
		t.Errorf("got %v, %v", kg, err)
	}
	wantWarning(t, warnings, `f: kg "1,200" on line 2 is read as 1.2, but may be 1200`)
	_, _, err = list.Numbers("note", math.NaN())
	if got := allMistakes(err); !slices.Equal(got, []string{"f:2:10: this row has no note", `f:3:5: note "2 kg" is not a number`}) {
		t.Errorf("got %q", got)
	}
	_, _, err = list.Numbers("weight", 0)
	wantMistake(t, err, "give bin, kg or note")
}

func TestNumbersThatMayBeThousands(t *testing.T) {
	m := read(t, rosYAML, withImage(rosPGM))
	for text, warning := range map[string]string{
		"x,y\n\"1,200\",2\n":    `"1,200" on line 2 is read as 1.2, but may be 1200`,
		"x;y\n1,200;2,5\n":      "",
		"x;y\n0,200;1234,500\n": "",
		"x,y\n1.200,2\n":        "",
		"x;y\n1.200;2,5\n":      `"1.200" on line 2`,
	} {
		wantWarning(t, targets(t, m, text).Warnings, warning)
	}
}

func TestEncodingOfPlaces(t *testing.T) {
	for _, text := range []string{"name;x;y\r\nK\xfcche;1;1\r\n", "K\xfcche: [1, 1]\n"} {
		wantWarning(t, readNamed(t, text, mapfile.PlaceOptions{}).Warnings, "set PlaceOptions.Encoding")
		got := readNamed(t, text, mapfile.PlaceOptions{Encoding: "windows-1252"})
		if showTargets(got) != "Küche@1,1" || got.Warnings != nil {
			t.Errorf("got %s, %q", showTargets(got), got.Warnings)
		}
	}
}

func TestPicksFromAWorkbook(t *testing.T) {
	file, err := os.Open("../internal/workbook/testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	got, err := read(t, "A-01,A-03,A-05\n,,\n", mapfile.Options{}).ReadTargets(file, mapfile.PlaceOptions{Sheet: "Picks"})
	if err != nil {
		t.Fatal(err)
	}
	if showTargets(got) != "A-03-2@1,1 A-01@0,1 A-05@2,1" || got.Line(1) != 5 || got.Row(1)[0] != "SO-1" {
		t.Errorf("got %s; the second is %q on line %d", showTargets(got), got.Row(1), got.Line(1))
	}
	if due, note := got.Values(0)[4], got.Values(1)[6]; due.Value != 45717 || note.Text != "Küche; 12\" pipe\ntop shelf" {
		t.Errorf("got %+v and %+v", due, note)
	}
	wantWarning(t, got.Warnings, `merged cells is read into each of their rows: "SO-1" in rows 4 to 5`)
}
