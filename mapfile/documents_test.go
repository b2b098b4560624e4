package mapfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

// showTargets spells each row as name@cell, with its heading after a slash.
func showTargets(t *mapfile.Targets) string {
	var rows []string
	for i, c := range t.Cells {
		row := fmt.Sprint(t.Label(i), "@", c)
		if yaw, ok := t.Yaw(i); ok {
			row += fmt.Sprintf("/%.2f", yaw)
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

const thirdNumber = "third number"

var documentCases = []mapCase{
	{"named triples", "desk: [1.0, 2.0, 0.0]\nsink: [4.0, 6.0, 1.0]\n", "desk@1,2/0.00 sink@4,6/1.00", thirdNumber},
	{"triples on the floor", "waypoints :\n  desk: [1, 2, 0]\n  sink: [4, 6, 0]\n", "desk@1,2 sink@4,6", ""},
	{"one place", "desk: [1, 2]\n", "desk@1,2", ""},
	{"block lists", "desk:\n- 1\n- 2\nsink:\n- 4\n- 6\n", "desk@1,2 sink@4,6", ""},
	{"named mappings", "desk:\n  X: 1.0\n  Y: '2'\n  theta: 0.5\nsink:\n  y: 6\n  x: 4\n", "desk@1,2/0.50 sink@4,6", ""},
	{"records", "- {name: desk, x: 1, y: 2, yaw_deg: 90}\n- {id: 7, pos_x: 4, pos_y: 6, rot_z: 1, rot_w: 0}\n", "desk@1,2/1.57 7@4,6/3.14", ""},
	{"degrees", "- {x: 1, y: 2, yaw: 0}\n- {x: 4, y: 6, yaw: -90}\n", "@1,2/0.00 @4,6/-1.57", "read as degrees"},
	{"any key", "stops:\n- {name: desk, where: [1, 2]}\n- {name: sink, where: [4, 6]}\n", "desk@1,2 sink@4,6", ""},
	{"any key under a name", "desk: {where: [1, 2]}\nsink: {where: [4, 6]}\n", "desk@1,2 sink@4,6", ""},
	{"point key", "waypoints:\n- point: {x: 1, y: 2, z: 0}\n- point: {x: 4, y: 6, z: 3}\n", "@1,2 @4,6", ""},
	{"parameters", "/**:\n  ros__parameters:\n    rate: 10\n    names: [desk, sink]\n    desk: [1.0, 2.0]\n    sink: [4.0, 6.0]\n", "desk@1,2 sink@4,6", ""},
	{"strings of numbers", "goals:\n- \"1.0, 2.0\"\n- 4 6\n- 5,1\n", "@1,2 @4,6 @5,1", ""},
	{"the panel, w first", "waypoints:\n  b:\n    pose: [1, 2, 0]\n    orientation: [0, 0, 0, 1]\n  a:\n    pose: [4, 6, 0]\n    orientation: [0.7071, 0, 0, 0.7071]\n", "b@1,2/3.14 a@4,6/1.57", ""},
	{"like the panel, w last", "b: {pose: [1, 2, 0], orientation: [0, 0, 0, 1]}\na: {pose: [4, 6, 0], orientation: [0, 0, 0.7071, 0.7071]}\n", "b@1,2/0.00 a@4,6/1.57", ""},
	{"position and orientation", "desk: {position: [1, 2, 5], orientation: [0, 0, 0, 1]}\nsink: {position: [4, 6, 5], rpy: [0, 0, 1]}\n", "desk@1,2/0.00 sink@4,6/1.00", ""},
	{"pose and quaternion lists", "- [[1, 2, 0], [0, 0, 0, 1]]\n- [sink, [4, 6, 0], [0, 0, 1, 0]]\n- [5, 1, 0, 0, 0, 0.7071, 0.7071]\n- [door, 3, 3]\n", "@1,2/0.00 sink@4,6/3.14 @5,1/1.57 door@3,3", ""},
	{"a path's echo", "header:\n  stamp: {sec: 1, nanosec: 2}\n  frame_id: map\nposes:\n- header: {frame_id: ''}\n  pose:\n    position: {x: 1, y: 2, z: 0}\n    orientation: {x: 0, y: 0, z: 0.7071, w: 0.7071}\n---\n", "@1,2/1.57", ""},
	{"several echoes", "header: {frame_id: odom}\npoint: {x: 1, y: 2}\n---\npose:\n  pose:\n    position: {x: 4, y: 6}\n  covariance: [0, 0, 0, 0, 0, 0]\n---\n", "@1,2 @4,6", `the frame "odom"`},
	{"odometry", "pose: {position: {x: 1, y: 2}}\ntwist: {linear: {x: 0, y: 0}, angular: {x: 0, y: 0}}\n", "@1,2", `"linear" on line 2 is not read as a place`},
	{"details of a place", "- {name: desk, x: 1, y: 2, window: [8, 12]}\n", "desk@1,2", `"window" on line 1 is not read as a place`},
	{"a setting beside the list", "origin: [0, 0, 0]\nwaypoints: [[1, 2], [4, 6]]\n", "@1,2 @4,6", `"origin" on line 1 is not read`},
	{"a place beside the list", "home: [0, 0]\nwaypoints: [[1, 2]]\n", "home@0,0 @1,2", `"home" on line 1 is read as a place too`},
	{"a place named like a setting", "desk: [1, 2]\nscale: [4, 6]\n", "desk@1,2 scale@4,6", `"scale" on line 2 is read as a place too`},
	{"a place whose name has a setting's word", "speed_bump: [1, 2]\n", "speed_bump@1,2", ""},
	{"tolerances by name", "at: {a: [1, 2], b: [4, 6]}\ngoal_tolerance: {a: [0, 3], b: [0, 3]}\n", "a@1,2 b@4,6", `"goal_tolerance" on line 2 is not read`},
	{"a first pose beside the list", "initial_pose: {x: 0, y: 0}\nwaypoints: [{x: 1, y: 2}]\n", "initial_pose@0,0 @1,2", `"initial_pose" on line 1 is read as a place too`},
	{"a start among places", "start_x: 0\nstart_y: 0\ndesk: [1, 2]\n", "@0,0 desk@1,2", "read as a place too"},
	{"places within a place", "- {name: a, x: 1, y: 2, approach: {x: 1, y: 1}}\n", "a@1,2 approach@1,1", `"approach" on line 1 is read as a place too`},
	{"several lists", "day: [[1, 2]]\nnight: [[4, 6]]\n", "@1,2 @4,6", "several lists"},
	{"details in lists of their own", "names: [desk, sink]\npoints: [[1, 2], [4, 6]]\nyaws: [0.5, 1]\n", "desk@1,2/0.50 sink@4,6/1.00", ""},
	{"a line's heights", `{"type":"LineString","coordinates":[[1,2,3],[4,6,3]]}`, "@1,2 @4,6", ""},
	{"a rotation with no w", "- {x: 1, y: 2, orientation: {x: 0, y: 0, z: 0.5}}\n", "@1,2/0.50", "read as an angle"},
	{"lettered places", "p: [1, 2, 0]\nq: [4, 6, 0]\n", "p@1,2 q@4,6", ""},
	{"other numbers", "order: [3, 1, 2, 4, 0]\nplaces: [[1, 2], [4, 6]]\n", "@1,2 @4,6", "line 1 are not read"},
	{"aliases", "a: &a {x: 1, y: 2, yaw: 1}\nb: {<<: *a, x: 4}\n", "a@1,2/1.00 b@4,2/1.00", ""},
	{"under a title", "My places\n```yaml\ndesk: [1, 2]\n```\n", "desk@1,2", "line 1 is read as a title"},
	{"no places", "waypoints: []\n", "", ""},
	{"a JSON list", "[[1, 2], [4, 6]]", "@1,2 @4,6", ""},
	{"JSON with tabs and escapes", "{\n\t\"a\\/\\ud83d\\ude00\": {\"x\": 1, \"y\": 2e0}\n}", "a/😀@1,2", ""},
	{"JSON lines", "{\"x\":1,\"y\":2}\n{\"x\":4,\"y\":6}\n", "@1,2 @4,6", ""},
	{"Python's pairs", "[(1, 2), (4, 6)]\n", "@1,2 @4,6", ""},
	{"Python's dict", "{'desk': [1, 2], 'sink': [4, 6],}\n", "desk@1,2 sink@4,6", ""},
	{"GeoJSON", `{"type":"FeatureCollection","bbox":[0,0,9,9],"features":[{"type":"Feature","properties":{"name":"desk","yaw":1},"geometry":{"type":"Point","coordinates":[1,2,9]}}]}`, "desk@1,2/1.00", ""},
	{"a result", `{"found":true,"unit":"cell","stops":[{"x":1,"y":2,"names":["desk"]}],"skipped":[],"path":[[0,0],[1,2]],"waypoints":[{"x":0,"y":0}]}`, "desk@1,2", ""},
	{"bins", `[{"order":1,"bin":"A2-1"},{"order":2,"bin":"Bay 3"}]`, "A2-1@1,1 Bay 3@2,1", ""},
	{"a list of bins", "picks:\n- A2\n- Bay 3\n", "A2@1,1 Bay 3@2,1", ""},

	{"a yaw column", "x,y,Yaw\n1,2,1.57\n4,6,\n5,1,90°\n", "@1,2/1.57 @4,6 @5,1/1.57", ""},
	{"a column of degrees", "x;y;heading (°)\n1;2;5\n", "@1,2/0.09", ""},
	{"quaternion columns", "tx ty tz qx qy qz qw\n1 2 0 0 0 0.7071 0.7071\n", "@1,2/1.57", ""},
	{"half a quaternion", "x,y,z,w\n1,2,1,0\n", "@1,2/3.14", ""},
	{"a width", "x,y,z,w\n1,2,1,3\n", "@1,2", ""},
	{"a heading in words", "x,y,heading\n1,2,north\n", "@1,2", `left out: "north" on line 2`},
}

func TestDocumentsAndHeadings(t *testing.T) {
	m := read(t, shelvedMap, mapfile.Options{})
	for _, c := range documentCases {
		t.Run(c.name, func(t *testing.T) {
			got := targets(t, m, c.text)
			if showTargets(got) != c.want {
				t.Errorf("got %s, want %s", showTargets(got), c.want)
			}
			wantWarning(t, got.Warnings, c.warning)
		})
	}
}

func TestKeysComeBackAsColumns(t *testing.T) {
	got := targets(t, read(t, "o*", mapfile.Options{}), "day:\n- {name: 'a, \"b\"', x: 1, y: 0, dwell: 5}\nnight:\n- {pose: {x: 0, y: 0}, task: {kind: scan}}\n")
	want := `["name" "x" "y" "dwell" "list" "task.kind"] ["a, \"b\"" "1" "0" "5" "day" ""] ["" "0" "0" "" "night" "scan"] 4`
	if text := fmt.Sprintf("%q %q %q %d", got.Header, got.Row(0), got.Row(1), got.Line(1)); text != want {
		t.Errorf("got %s", text)
	}
}

func TestPicksNestedInOrders(t *testing.T) {
	text := `{"orders": [{"order": 7, "picks": [{"bin": "A1"}, {"bin": "A2"}]}, {"order": 8, "picks": ["A2"]}]}`
	g, err := targets(t, read(t, shelvedMap, mapfile.Options{}), text).Groups("order")
	if err != nil || fmt.Sprint(g.Groups) != "[{7 [0 1] [0,1 1,1] []} {8 [2] [1,1] []}]" {
		t.Errorf("got %v, %v", g, err)
	}
}

var documentMistakes = []placesCase{
	{"parallel lists", "xs: [1, 4, 5]\nys: [2, 6, 7]\n", `f:1:1: this is YAML in which "xs" and "ys"`},
	{"parallel lists, deep", `{"route": {"max_n": 1, "waypoints_x": [1, 4], "waypoints_y": [2, 6]}}`, "this is JSON in which"},
	{"one flat list", "waypoints: [1, 2, 4, 6, 5, 1]\n", `"desk: [1.0, 2.0]"`},
	{"nothing like a place", "speed: 3\nname: patrol\n", "this is YAML, but nothing"},
	{"degrees of latitude", "- {lat: 48.1, lon: 11.5}\n", "this is YAML, but nothing"},
	{"a long list among places", "a: [1, 2]\nb: [1, 5, 2, 5]\n", "f:2:4: this YAML list"},
	{"a slip among places", "a: [1, 2]\nb: [4, l]\n", "f:2:4"},
	{"an empty name among places", "a: [1, 2]\nb:\n", "f:2:1: this entry has no place"},
	{"no y", "- {x: 1, y: 2}\n- {x: 4}\n", "f:2:3: this YAML mapping has only one"},
	{"no position", "- {name: a, x: 1, y: 2}\n- {name: b}\n", "f:2:3: this entry has no place"},
	{"a truncated echo", "poses:\n- position: {x: 1, y: 2}\n- '...'\n", "f:3:3: this entry has no place"},
	{"a decimal comma", "- x: 1,5\n  y: 2\n", "decimal comma"},
	{"a decimal comma in braces", "- {x: 1,5, y: 2}\n", "decimal comma"},
	{"metres on cells", "[[1.5, 2]]", "not a whole cell"},
	{"millimetres", "unit: mm\ndesk: [1, 2]\n", "places in mm"},
	{"an unknown bin", "- {bin: A2}\n- {bin: Bay3}\n", `f:2:3: no cell of the map is named "Bay3"; the nearest name is "Bay 3"`},
	{"broken YAML", "desk: [1, 2\nsink: [4, 6]\n", "not valid YAML"},
	{"broken JSON", "[\n[1, 2]\n[4, 6]\n]", "f:3: this is not valid JSON"},
	{"a loop of aliases", "a: &a [*a, *a]\n", "past the limit"},
	{"deep JSON", strings.Repeat("[", 20000), "past the limit"},
}

func TestDocumentMistakes(t *testing.T) {
	m := read(t, shelvedMap, mapfile.Options{})
	for _, c := range documentMistakes {
		t.Run(c.name, func(t *testing.T) {
			_, err := m.ReadTargets(strings.NewReader(c.text), mapfile.PlaceOptions{Name: "f"})
			wantMistake(t, err, c.want)
		})
	}
}

func TestAliasesCannotMultiplyPastTheLimit(t *testing.T) {
	text := "a0: &a0 " + strings.Repeat("z", 10000) + "\n"
	for i := 1; i < 30; i++ {
		text += fmt.Sprintf("a%d: &a%d [*a%d, *a%d]\n", i, i, i-1, i-1)
	}
	_, err := read(t, "o*", mapfile.Options{}).ReadTargets(strings.NewReader(text), mapfile.PlaceOptions{})
	wantMistake(t, err, "aliases")
}
