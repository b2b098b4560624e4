package grid_test

import (
	"fmt"
	"log"

	"github.com/tilewalk/tilewalk/grid"
)

func ExampleNew() {
	const o, X = grid.Free, grid.Blocked
	g, err := grid.New(3, 2, []grid.Kind{
		o, X, o,
		o, o, o,
	})
	if err != nil {
		log.Fatal(err)
	}
	for s := g.Moves(grid.Cell{X: 0, Y: 1}); s != 0; s &= s - 1 {
		fmt.Println(s.First())
	}
	// Output:
	// R
	// U
}

func ExampleGrid_CheckPath() {
	const o, X = grid.Free, grid.Blocked
	g, err := grid.New(2, 2, []grid.Kind{
		o, X,
		o, o,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.WithDiagonals().CheckPath(grid.Path{{X: 0, Y: 0}, {X: 1, Y: 1}}))
	// Output: step 1, from 0,0 to 1,1, cuts a corner
}

func ExampleGrid_WithRadius() {
	g, err := grid.New(5, 5, make([]grid.Kind, 25))
	if err != nil {
		log.Fatal(err)
	}
	body, corner := g.WithRadius(2), grid.Cell{}
	fmt.Println(body.CheckPlace("start", corner))
	fmt.Println(body.Nearest(corner, 10, body.Open))
	// Output:
	// the start 0,0 is too near a wall for the body
	// 2,2 true
}

func ExamplePath() {
	p := grid.Path{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 2, Y: 0}, {X: 3, Y: 1}}
	fmt.Printf("%s: %d steps, %d turn, %.3f cells\n", p.Moves(), p.Steps(), p.Turns(), p.Length())
	// Output: RR(DR): 3 steps, 1 turn, 3.414 cells
}

func ExampleFrame() {
	f := grid.Frame{Resolution: 0.5, Origin: grid.Point{X: -1, Y: -1}, Rows: 4}
	c := f.CellAt(grid.Point{X: 0.1, Y: 0.9})
	fmt.Println(c, f.ToWorld(c.Point()))
	// Output: 2,0 {0.25 0.75}
}
