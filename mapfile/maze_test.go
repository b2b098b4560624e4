package mapfile_test

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

func TestThroughGaps(t *testing.T) {
	for text, want := range map[string]string{
		"#.###\n#...#\n###.#\n":                                "1,0 3,2",
		"#####\n#...#\n..#..\n#####\n":                         "0,2 4,2",
		"#   ###\n#     #\n#####  \n#######\n":                 "2,0 6,2",
		"1 0 1\n1 0 0\n1 1 1\n":                                "1,0 2,1",
		".....\n.#.#.\n.#.#.\n.#.#.\n":                         "2,1 2,3",
		"+  +--+\n|     |\n+--+  +\n|\n+--+--+\n":              "0,0 1,1",
		"+  +  +--+\n|        |\n+--+--+  +\n":                 "0,0 2,0", // a wide gap is one
		"+-- --+\n|     |\n|     |\n+--- -+\n":                 "3,0 4,3",
		"#.###\n#...#\n#####\n":                                "",
		"#.#.#\n#...#\n###.#\n":                                "",
		"#.###\n#.S.#\n###.#\n":                                "",
		"...\n...\n...\n":                                      "",
		"type octile\nheight 3\nwidth 3\nmap\n@.@\n@.@\n@.@\n": "",
	} {
		got := ""
		if maze, ok := read(t, text, mapfile.Options{}).ThroughGaps(); ok {
			got = fmt.Sprint(maze.Start, maze.Exits[0])
			wantWarning(t, maze.Warnings, "between the two gaps")
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestThroughGapsOfAnImageWithAMargin(t *testing.T) {
	img := image.NewGray(image.Rect(0, 0, 60, 60))
	for i, box := range []image.Rectangle{ // white and black in turn
		img.Rect, image.Rect(10, 10, 50, 50), image.Rect(13, 13, 47, 47), image.Rect(20, 54, 28, 57), // a caption
		image.Rect(14, 10, 21, 13), {}, image.Rect(47, 40, 50, 45),
	} {
		draw.Draw(img, box, [2]image.Image{image.White, image.Black}[i%2], image.Point{}, draw.Src)
	}
	maze, ok := read(t, encoded(png.Encode, img), mapfile.Options{}).ThroughGaps()
	if !ok || fmt.Sprint(maze.Start, maze.Exits) != "17,10 [49,42]" || maze.Grid.Open(grid.Cell{X: 17, Y: 9}) {
		t.Errorf("got %v from %v to %v; the margin is %s", ok, maze.Start, maze.Exits, maze.Grid.Obstacle(grid.Cell{X: 17, Y: 9}))
	}
}
