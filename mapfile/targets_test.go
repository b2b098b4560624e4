package mapfile_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tilewalk/tilewalk/mapfile"
)

// A placesCase is a file of places, and what is read or a piece of the error.
type placesCase struct{ name, text, want string }

const shelvedMap = "A1,A2,Bay 3,7\n,,,\n"

var pointCases = []placesCase{
	{"header", "x,y\n5,1\n1,3\n", "x|y"},
	{"bare", "5,1\n1,3", "x|y"},
	{"spreadsheet", "\ufeffSpills, Monday;;\r\n;;\r\nName;Y;X;\r\nKüche;1;5;\r\n;;\r\nHall;3,0;1,0;\r\n", "Name|Y|X"},
	{"tabs", "X\tY\n5\t1\n1\t3\n", "X|Y"},
	{"spaces", "# x y\n5  1\n1 3 \n", "x|y"},
	{"spaces after commas", "x, y\n5, 1\n1, 3\n", "x|y"},
	{"pairs", "(5, 1)\n(1, 3)\n", "x|y"},
	{"bare decimal commas", "5,0;1,0\n1,0;3,0\n", "x|y"},
	{"bare with names", "Places for today\nsink,5,1\ndoor,1,3\n", "name|x|y"},
	{"bare under a padded title", "Places,\n,\n5,1\n1,3\n", "x|y"},
	{"rows and columns", "row,col\n1,5\n3,1\n", "row|col"},
	{"longer headings", "id,pos_x,pos_y\n1,5,1\n2,1,3\n", "id|pos_x|pos_y"},
	{"position beside rotation", "pos_x,pos_y,rot_x,rot_y,vel_x,vel_y\n5,1,0,0,0,0\n1,3,0,0,0,0\n", "pos_x|pos_y|rot_x|rot_y|vel_x|vel_y"},
	{"rotation first, in camel case", "RotX,RotY,PositionX,PositionY\n0,0,5,1\n0,0,1,3\n", "RotX|RotY|PositionX|PositionY"},
	{"a topic's fields", "field.pose.pose.position.x,field.pose.pose.position.y\n5,1\n1,3\n", "field.pose.pose.position.x|field.pose.pose.position.y"},
	{"a pair in one column", "sku,coord\nbolt,\"[5.0, 1.0]\"\nnut,\"[1.0, 3.0]\"\n", "sku|coord"},
	{"a pair under any heading", "Week 12\nid;kg;where\n1;2,5;(5, 1)\n2;3;(1, 3)\n", "id|kg|where"},
	{"a pair with no quotes", "sku,where,qty\nbolt,(5, 1),2\nnut,(1,3),4\n", "sku|where|qty"},
	{"a pair headed by its axes", "name;x,y\na;5,1\nb;1,3\n", "name|x,y"},
	{"a pair beside a size", "size,position\n\"(2, 2)\",5 1\n\"(2, 2)\",1 3\n", "size|position"},
	{"pairs with no header", "bolt,\"(5, 1)\"\nnut,\"(1, 3)\"\n", "name|position"},
	{"pairs that name their axes", "id;pos\n1;{x: 5, y: 1}\n2;x=1, y=3\n", "id|pos"},
	{"well-known text", "WKT,name\nPOINT (5 1),a\nPOINT (1 3),b\n", "WKT|name"},
	{"titles with colons", "Date: 3 March\nBy: Ann\nx,y\n5,1\n1,3\n", "x|y"},
	{"names with colons", "name,x,y\nBay: left,5,1\nBay: right,1,3\n", "name|x|y"},
	{"rows in brackets", "[5, 1]\n[1, 3]\n", "x|y"},
	{"joined files", "x,y\n5,1\n# second day\nx,y\n1,3\n", "x|y"},
	{"quotes", "note,x,y\n\"a, \"\"b\"\"\nc\",5,1\n12\" pipe,1,3\n", "note|x|y"},
	{"title that names the axes", "Spots by x and y\nx,y\n5,1\n1,3\n", "x|y"},
	{"column with no heading", "x,y,,\n5,1,sink,\n1,3,,\n", "x|y|"},
	{"code fence", "```csv\nx,y\n5,1\n1,3\n```\n", "x|y"},
	{"waypoints", "waypoints:\n  waypoint10:\n    pose: [5, 1, 0]\n    orientation: [1, 0, 0, 0]\n  waypoint2:\n    pose:\n      - 1\n      - 3\n      - 0\n", "name|x|y"},
}

var nameCases = []placesCase{
	{"header", "order,qty,location\n1,2,A2\n1,7,bay 3\n", "order|qty|location"},
	{"one column", "A2\nBay 3\n", "name"},
	{"one column with a title", "Picks, week 12\n\nShelf\nA2\nBay 3\n", "Shelf"},
	{"bare", "bolts;A2;3\nnuts;Bay 3;4\n", "column 1|name|column 3"},
	{"quantities that are names too", "qty,bin\n7,A2\n7,Bay 3\n", "qty|bin"},
	{"shelf's own rows and columns", "row,column,slot\n4,4,A2\n5,5,Bay 3\n", "row|column|slot"},
	{"bins with levels", "qty,bin\n7,a2-03-1\n7,Bay 3/B\n", "qty|bin"},
	{"bins with no header", "A2.1\nBay 3 top\n", "name"},
	{"an item that begins like a shelf", "item,where\nA1 paper,A2\nA1 paper,Bay 3\n", "item|where"},
	{"a key as a title", "Picks:\nbin\nA2\nBay 3\n", "bin"},
	{"names with numbers", "A2 \nBay 3\n", "name"},
}

func targets(t *testing.T, m *mapfile.Map, text string) *mapfile.Targets {
	t.Helper()
	got, err := m.ReadTargets(strings.NewReader(text), mapfile.PlaceOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestTargets(t *testing.T) {
	m := read(t, shelvedMap, mapfile.Options{})
	for cells, cases := range map[string][]placesCase{"[5,1 1,3]": pointCases, "[1,1 2,1]": nameCases} {
		for _, c := range cases {
			t.Run(c.name, func(t *testing.T) {
				got := targets(t, m, c.text)
				if fmt.Sprint(got.Cells) != cells || strings.Join(got.Header, "|") != c.want {
					t.Errorf("got %v under %q", got.Cells, got.Header)
				}
				wantWarning(t, got.Warnings, "")
			})
		}
	}
}

func TestTargetsKeepTheirColumns(t *testing.T) {
	got := targets(t, read(t, "o*", mapfile.Options{}), "Title\n\nName;x;y;note\n\"a;\"\"b\"\"\nc\";1,0;0; =1 \nd;0;0\n")
	if want := []string{"a;\"b\"\nc", "1,0", "0", " =1 "}; !slices.Equal(got.Row(0), want) {
		t.Errorf("row 0 is %q", got.Row(0))
	}
	note, ok := got.Column("NOTE")
	if len(got.Row(1)) != 4 || got.Line(1) != 6 || got.Label(1) != "d" || note != 3 || !ok || got.Row(2) != nil || got.Line(-1) != 0 {
		t.Errorf("row 1 is %q, %q on line %d; note is column %d", got.Row(1), got.Label(1), got.Line(1), note)
	}
}

func TestTargetsInMetres(t *testing.T) {
	m := read(t, rosYAML, withImage("P2 2 2 255 254 254 254 254"))
	for _, c := range []struct {
		text  string
		cells bool
	}{
		{"x (m),y (m)\n1.6,-1.9\n", false},
		{"1,6;\u22121,9\n", false},
		{"x,y\n1,1\n", true},
		{"col,row\n1,1\n", false},
		{"waypoints:\n  a: {pose: [1.6, -1.9, 0]}\n", true},
	} {
		got, err := m.ReadTargets(strings.NewReader(c.text), mapfile.PlaceOptions{Cells: c.cells})
		if err != nil || fmt.Sprint(got.Cells) != "[1,1]" {
			t.Errorf("%q: got %v, %v", c.text, got, err)
		}
	}
	text := read(t, "o.\n..\n", mapfile.Options{Resolution: 0.5})
	if got := targets(t, text, "waypoints:\n  a: {pose: [0.75, 0.25, 0]}\n"); fmt.Sprint(got.Cells) != "[1,1]" {
		t.Errorf("waypoints on a text with a resolution: got %v", got.Cells)
	}
	_, err := m.ReadTargets(strings.NewReader("1,6,-1,9\n"), mapfile.PlaceOptions{})
	wantMistake(t, err, "decimal commas")
}

func TestTargetWarnings(t *testing.T) {
	m := read(t, shelvedMap, mapfile.Options{})
	wantWarning(t, targets(t, m, "5,1,90\n1,3,0\n").Warnings, "columns 1 and 2")
	for _, text := range []string{"name,x,y\nTotal,6,4\n", "item,location\n", "item,coord\n"} {
		if got := targets(t, m, text); len(got.Cells) > 0 {
			t.Errorf("%q has the places %v", text, got.Cells)
		}
	}
	wantWarning(t, targets(t, m, "Bey\nA1\n").Warnings, "read as the header")
}

var targetMistakes = []placesCase{
	{"empty", "\n", "empty"},
	{"letter for a digit", "x,y\n5,1\n1,l\n", "f:3:3: y \"l\" is not a number"},
	{"slip in a bare first row", "5,l\n1,3\n", "f:1:3"},
	{"missing y", "x,y\n5\n", "f:2:2: this row has no y"},
	{"not finite", "x,y\nNaN,1\n", "not a number"},
	{"metres on cells", "x,y\n1.25,1\n", "not a whole cell"},
	{"heading in metres", "x [m],y [m]\n1,1\n", "in metres"},
	{"other unit", "x_mm,y_mm\n1,1\n", "mm"},
	{"unquoted decimal commas", "x,y\n1,0,2,0\n", "f:2:5: this row has more fields"},
	{"two pairs", "from x,from y,to x,to y\n1,1,2,2\n", "could each be"},
	{"other headings", "east,north\n1,2\n", "f:1:1: no column"},
	{"row numbers", "1,5,1\n2,1,3\n", "may only count"},
	{"misspelt name", "item,location\nnut,A1\nbolt,A9\n", "f:3:6: no cell of the map is named \"A9\""},
	{"misspelt first name", "item,location\nbolt,A9\nnut,A1\n", "f:2:6"},
	{"misspelt bare first name", "A9\nA1\n", "f:1:1"},
	{"misspelt word under a header", "item,location\nbolt,Dokc\nnut,A1\n", "f:2:6"},
	{"row of units", "item,qty,location\n,pcs,\nnut,2,A1\n", "f:2:6: this row has no place"},
	{"no name is known", "order,qty,bin\n1,2,A-2\n", "f:2:5: no cell of the map is named \"A-2\"; the nearest name is \"A2\""},
	{"a spreadsheet's error", "bin\nA1\n#N/A\n", "f:3:1: no cell"},
	{"a name that only begins alike", "bin\nA1\nA10\n", "f:3:1: no cell"},
	{"only a rotation", "rot_x,rot_y\n1,1\n", "no column"},
	{"a weight is no pair", "name;kg\na;1,5\n", "no column"},
	{"two columns of pairs", "from,to\n\"(1, 1)\",\"(2, 1)\"\n", "both hold pairs"},
	{"a line of YAML in a table", "x,y\n1,2\nnote: [1, 2]\n", "f:3:1: x"},
	{"half a pair", "name,pos\na,(1)\nb,\"(2, 1)\"\n", "f:2:3: \"(1)\" is not a pair"},
	{"two columns of names", "from,to\nA1,A2\n", "both hold names"},
	{"open quote", "name,x,y\n\"a,1,1\n\"b\",2,2\n", "f:2: a quote"},
	{"scenario", "version 1\n0 a.map 8 8 1 1 2 2 1.41\n", "as the start"},
	{"map", rosYAML, "is a map"},
	{"workbook", "PK\x03\x04", "the workbook cannot be read"},
	{"waypoint without a pose", "waypoints:\n  a:\n    pose: [1]\n", "f:3:11"},
}

func TestTargetMistakes(t *testing.T) {
	m := read(t, shelvedMap, mapfile.Options{})
	for _, c := range targetMistakes {
		t.Run(c.name, func(t *testing.T) {
			_, err := m.ReadTargets(strings.NewReader(c.text), mapfile.PlaceOptions{Name: "f"})
			wantMistake(t, err, c.want)
		})
	}
}

func TestTargetLimit(t *testing.T) {
	_, err := read(t, "o*", mapfile.Options{}).ReadTargets(strings.NewReader(strings.Repeat("1,0\n", 2_000_001)), mapfile.PlaceOptions{})
	wantMistake(t, err, "2000001: the file is past the limit")
}

var routeCases = []placesCase{
	{"result", `{"found":true,"unit":"m","path":[[0,0],[1,0]],"waypoints":[{"x":9,"y":9}]}`, "[{0 0} {1 0}] true []"},
	{"waypoints in metres", "{\n \"unit\": \"m\",\n \"waypoints\": [{\"x\": 1.25, \"y\": -1.5, \"yaw\": 0}]\n}", "[{0 -0.5}] false []"},
	{"waypoints in cells", `{"unit":"cell","waypoints":[{"x":0.5,"y":0}]}`, "[{0.5 0}] false []"},
	{"list", "[[1.25, -1.75]]", "[{0 0}] false []"},
	{"table", "Run 3\nx;y\n1,25;-1,75\n1,5;-1,75\n", "[{0 0} {0.5 0}] false []"},
	{"table under a word of moves", "Rudder\nx,y\n1.25,-1.75\n", "[{0 0}] false []"},
	{"nav2", "waypoints:\n  waypoint0:\n    pose: [1.25, -1.75, 0]\n", "[{0 0}] false []"},
	{"named places", "door: [1.25, -1.75, 1.5]\n", "[{0 0}] false []"},
	{"other JSON", `{"poses": [{"position": {"x": 1.25, "y": -1.75}}]}`, "[{0 0}] false []"},
	{"JSON under a title", "Result:\n{\"path\":[[0,0]]}\n", "[{0 0}] true []"},
	{"a plan with a skipped row", "order,x,y,distance,skipped\n1,1.25,-1.75,0,\n,9,9,,off the map\n", "[{0 0}] false []"},
	{"goal", "{path: {header: {frame_id: map}, poses: [{pose: {position: {x: 1.25, y: -1.75}}}]}}", "[{0 0}] false []"},
	{"moves", "RRD(DL)\n", "[] false [R R D (DL)]"},
	{"typed moves", "My answer\n\nr, u\n(ru) l\n", "[] false [R U (UR) L]"},
	{"slip in the moves", "RRDXL", "f:1:4: 'X' is not a move"},
	{"no route", `{"found":false}`, "no route was found"},
	{"no points", `{"length":3}`, "nothing in it is plainly a place"},
	{"half a point", `{"path":[[1]]}`, "not a place of two or three numbers"},
	{"two results", "{\"path\":[[0,0]]}\n{\"path\":[[0,0]]}\n", "f:2:1: this is not valid JSON"},
}

func TestRoutes(t *testing.T) {
	m := read(t, rosYAML, withImage(rosPGM))
	for _, c := range routeCases {
		t.Run(c.name, func(t *testing.T) {
			r, err := m.ReadRoute(strings.NewReader(c.text), mapfile.PlaceOptions{Name: "f"})
			if c.want[0] != '[' || err != nil {
				wantMistake(t, err, c.want)
			} else if got := fmt.Sprintf("%v %v %v", r.Points, r.Stepwise, r.Moves); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// A hugeFile holds little, and says that it is past the limit.
type hugeFile struct {
	fs.File
	fs.FileInfo
}

func (f hugeFile) Stat() (fs.FileInfo, error) { return f, nil }
func (hugeFile) Size() int64                  { return 520<<20 + 1 }
func (hugeFile) Mode() fs.FileMode            { return 0 }

func TestFilesOfPlacesAreRefusedByTheirSize(t *testing.T) {
	m := read(t, shelvedMap, mapfile.Options{})
	for text, want := range map[string]string{"x,y\n1,1\n": "the table is past the limit of 520 MB", "[[1,1]]": "the route is past the limit of 256 MB"} {
		file, err := fstest.MapFS{"f": {Data: []byte(text)}}.Open("f")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := m.ReadRoute(hugeFile{File: file}, mapfile.PlaceOptions{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
