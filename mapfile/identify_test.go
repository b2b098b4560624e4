package mapfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

func TestIdentify(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"floor.txt", "o.*\n.x.\n", "[map] text"},
		{"unmarked.txt", "#.#\n#.#\n", "[map] text"},
		{"foreign.txt", "#####\n#A  #\n### #\n#B  #\n#####\n", "[map] text"},
		{"short-row.txt", "3 2\no.*\n..\n", "[map] text"},
		{"cut-drawing.txt", "+--+--+\n|S   E|\n", "[map] text"},
		{"layout.csv", "start,,\nA1,A2,A3\n", "[map] sheet"},
		{"two-starts.csv", "start,,start\nA1,A2,A3\n", "[map] sheet"},
		{"shelves.csv", "A1,A2,A3,A4,A5\n,,,,\n", "[map] sheet"},
		{"matrix.csv", "0,1,0,0,0\n0,0,0,1\n", "[map] sheet"},
		{"tiled.csv", "-1,-1,-1,-1,-1\n12,12,12,12,-1\n", "[map] sheet"},
		{"cut.png", "\x89PNG\r\n", "[map] image"},
		{"a.map", "type octile\nheight 9\n", "[map] movingai"},
		{"m.yaml", rosYAML, "[map] ros m.pgm"},
		{"hall_keep_out.yaml", rosYAML, "[mask map] ros m.pgm"},
		{"either.csv", "0,1\n1,0\n", "[map places] sheet"},
		{"bare.csv", "5,1\n1,3\n0,3\n", "[places]"},
		{"bad-number.csv", "x,y\n5,one\n", "[places]"},
		{"picks.csv", "Monday\norder,bin,size\n1,A-03,S\n2,,S\n3,A-05,M\n", "[places]"},
		{"bare-picks.csv", "SO-1,A-03\nSO-1,A-05\n", "[places]"},
		{"names.txt", "A-03\nB-12\n", "[places]"},
		{"points.json", "[[1, 2], [4, 6]]", "[places]"},
		{"waypoints.yaml", "waypoints:\n  a:\n    pose: [1, 2, 0]\n", "[places]"},
		{"result.json", `{"found":true,"path":[[0,0],[1,0]]}`, "[route]"},
		{"a.moves", "RRDDL\n", "[route]"},
		{"params.yaml", "local:\n  resolution: 0.05\nglobal:\n  resolution: 0.05\n", "[]"},
		{"other.yaml", "name: a\nspeed: 3\n", "[]"},
		{"letter.txt", "Dear Ann, here is the plan of the hall.\nIt was drawn in the spring.\n", "[]"},
		{"a.pdf", "%PDF-1.4\n", "[]"},
		{"empty", "", "[]"},
	} {
		id := mapfile.Identify([]byte(c.text), mapfile.Options{Name: c.name})
		if got := strings.TrimSpace(fmt.Sprint(id.Kinds, " ", id.Format, " ", id.Image)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}
