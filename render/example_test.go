package render_test

import (
	"bytes"
	"fmt"
	"image/png"
	"log"
	"os"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/render"
)

// yard is a route round a wall to two stops.
func yard() render.Picture {
	const o, X = grid.Free, grid.Blocked
	g, err := grid.New(4, 3, []grid.Kind{
		o, X, o, o,
		o, X, o, o,
		o, o, o, o,
	})
	if err != nil {
		log.Fatal(err)
	}
	return render.Picture{
		Grid:  g,
		Title: "7 steps",
		Route: []grid.Point{{X: 0, Y: 0}, {X: 0, Y: 2}, {X: 3, Y: 2}, {X: 3, Y: 0}},
		Marks: []render.Mark{
			{Kind: render.Start},
			{Kind: render.Stop, At: grid.Point{X: 2, Y: 2}, Number: 1},
			{Kind: render.Stop, At: grid.Point{X: 3, Y: 0}, Number: 2},
		},
	}
}

func ExampleText() {
	if err := render.Text(os.Stdout, render.TextOptions{}, yard()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 7 steps
	//  S ███ ·  2
	//  │ ███ ·  │
	//  └──→──1──┘
	// S start   1 2 3 stops, in order
}

func ExamplePNG() {
	var file bytes.Buffer
	if err := render.PNG(&file, yard()); err != nil {
		log.Fatal(err)
	}
	size, err := png.DecodeConfig(&file)
	fmt.Println(size.Width, "pixels wide", err)
	// Output: 968 pixels wide <nil>
}

func ExampleLine() {
	fmt.Println(render.Line(grid.Path{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 2, Y: 0}, {X: 2, Y: 1}}))
	// Output: [{0 0} {2 0} {2 1}]
}
