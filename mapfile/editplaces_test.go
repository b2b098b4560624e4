package mapfile_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile"
)

func TestEditTargets(t *testing.T) {
	shelves, err := mapfile.Read(strings.NewReader("start,,,\nA1,B1,C1,D1\n"), mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	metres, err := mapfile.Read(strings.NewReader("P2 4 1 255 254 254 254 254\n"), mapfile.Options{Resolution: 0.5})
	if err != nil {
		t.Fatal(err)
	}
	move := mapfile.TargetEdit{Row: 0, To: &grid.Cell{X: 3}}
	add := mapfile.TargetEdit{Row: -1, To: &grid.Cell{X: 2}, Values: map[string]string{"order": "B", "name": "B"}}
	edits := []mapfile.TargetEdit{move, {Row: 1}, add}
	for _, c := range []struct {
		name       string
		m          *mapfile.Map
		list, want string
	}{
		{"plain", shelves, "order,x,y\nA,1,0\nB,2,0\nB,0,0\n", "order,x,y\nA,3,0\nB,0,0\nB,2,0\n"},
		{"no last ending", shelves, "order,y,x\r\nA,0,1\r\nB,0,2\r\nB,0,0", "order,y,x\r\nA,0,3\r\nB,0,0\r\nB,0,2\r\n"},
		{"quotes and old letters", shelves,
			"Today\norder;note;x;y\n\"A\";\"Caf\xe9;\n2\"\" wide\";1;0\nB;\"two\nlines\";2;0\n\n\"B\" ; \xfa ;0;0\n",
			"Today\norder;note;x;y\n\"A\";\"Caf\xe9;\n2\"\" wide\";3;0\n\n\"B\" ; \xfa ;0;0\nB;;2;0\n"},
		{"byte order mark", shelves, "\ufeff1,0\n2,0\n0,0\n", "\ufeff3,0\n0,0\n2,0\n"},
		{"spaces", shelves, "order x y\nA  1  0\nB  2  0\nB  0  0\n", "order x y\nA 3 0\nB  0  0\nB 2 0\n"},
		{"shelves", shelves, "order,bin\nA,A1-2\nB,B1\nB,nowhere\nB,A1\n", "order,bin\nA,D1\nB,nowhere\nB,A1\nB,C1\n"},
		{"pairs", shelves, "order,at\nA,(1, 0)\nB,(2, 0)\nB,(0, 0)\n", "order,at\nA,\"(3, 0)\"\nB,(0, 0)\nB,\"(2, 0)\"\n"},
		{"decimal commas", metres, "order;x;y\nA;0,7;0,2\nB;1;0,2\nB;0,1;0,1\n", "order;x;y\nA;1,75;0,25\nB;0,1;0,1\nB;1,25;0,25\n"},
		{"YAML", metres, "a: [0.7, 0.2, 1.5]\nb: [1, 0.2, 0]\nc: [0.1, 0.1, 3]\n", "\ufeffname,x,y,yaw\na,1.75,0.25,1.5\nc,0.1,0.1,3\nB,1.25,0.25,\n"},
	} {
		file, _, err := c.m.EditTargets([]byte(c.list), mapfile.PlaceOptions{Name: "list"}, edits)
		if err != nil || string(file.Data) != c.want {
			t.Errorf("%s: got %q, %v\nwant %q", c.name, file.Data, err, c.want)
		}
	}

	var book bytes.Buffer
	sheet := &workbook.Sheet{Name: "Picks"}
	for y, row := range [][]string{{"order", "code", "bin"}, {"A", "007", "A1"}, {"B", "8", "B1"}, {"B", "9", "A1"}} {
		for x, field := range row {
			sheet.Set(x, y, workbook.Typed(field))
		}
	}
	if err := workbook.Write(&book, sheet); err != nil {
		t.Fatal(err)
	}
	file, rows, err := shelves.EditTargets(book.Bytes(), mapfile.PlaceOptions{Name: "picks.xlsx"}, edits)
	if err != nil || rows != 3 {
		t.Fatalf("%d rows, %v", rows, err)
	}
	list, err := shelves.ReadTargets(bytes.NewReader(file.Data), mapfile.PlaceOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(append(list.Row(0), list.Row(2)...), ","); got != "A,007,D1,B,,C1" || list.Values(1)[1].Kind != workbook.Number {
		t.Errorf("the workbook now holds %s and %v", got, list.Values(1))
	}

	for want, edit := range map[string]mapfile.TargetEdit{"no shelf is at": {To: &grid.Cell{X: 9}}, "no row 6": {Row: 5}} {
		_, _, err := shelves.EditTargets([]byte("bin\nA1\n"), mapfile.PlaceOptions{}, []mapfile.TargetEdit{edit})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v, want %q", edit, err, want)
		}
	}
}
