package escape_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/grid"
)

// garden has a short way past two side paths, and a long way round with none.
func garden() escape.Problem {
	rows := []string{
		"##.#.##",
		".......",
		".#####.",
		".......",
	}
	var kinds []grid.Kind
	for _, symbol := range strings.Join(rows, "") {
		kinds = append(kinds, map[rune]grid.Kind{'.': grid.Free, '#': grid.Blocked}[symbol])
	}
	g, err := grid.New(len(rows[0]), len(rows), kinds)
	if err != nil {
		log.Fatal(err)
	}
	return escape.Problem{Grid: g, Start: grid.Cell{X: 0, Y: 1}, Exits: []grid.Cell{{X: 6, Y: 1}}}
}

func ExamplePlan() {
	r, err := escape.Plan(context.Background(), garden(), escape.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Path.Moves(), len(r.Decisions))
	// Output: DDRRRRRRUU 1
}

func ExamplePlan_compass() {
	_, err := escape.Plan(context.Background(), garden(), escape.Options{Compass: new(0)})
	fmt.Println(err)
	// Output: the compass is not enough: 0 allowed, 1 needed
}

func ExampleTradeoffs() {
	routes, err := escape.Tradeoffs(context.Background(), garden())
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range routes {
		fmt.Println("decisions:", len(r.Decisions), "steps:", r.Path.Steps())
	}
	// Output:
	// decisions: 1 steps: 10
	// decisions: 3 steps: 6
}

func ExampleResult_Directions() {
	r, err := escape.Plan(context.Background(), garden(), escape.Options{Fewest: escape.Steps})
	if err != nil {
		log.Fatal(err)
	}
	for d := range r.Directions() {
		fmt.Println(d)
	}
	// Output:
	// at 0,1, head east
	// after 2 steps, at 2,1, go straight on
	// after 2 steps, at 4,1, go straight on
}
