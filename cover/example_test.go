package cover_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
)

func ExamplePlan() {
	room, err := grid.New(8, 3, make([]grid.Kind, 8*3))
	if err != nil {
		log.Fatal(err)
	}
	p := cover.Problem{Grid: room, ToolWidth: 1, Coverage: 1, Speed: 1, TurnRate: 1}
	r, err := cover.Plan(context.Background(), p, cover.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d cells cleaned, %d missed\n", r.Cleaned, r.Missed)
	// Output: 24 cells cleaned, 0 missed
}

func ExampleScore() {
	kinds := make([]grid.Kind, 8*3)
	kinds[1*8+7] = grid.Blocked
	room, err := grid.New(8, 3, kinds)
	if err != nil {
		log.Fatal(err)
	}
	route := []grid.Point{{X: 0, Y: 0}, {X: 7, Y: 0}, {X: 7, Y: 2}}
	r, err := cover.Score(context.Background(), cover.Problem{Grid: room, ToolWidth: 1}, route)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("length %v, %d cells cleaned, %d missed\n", r.Length, r.Cleaned, r.Missed)
	fmt.Println(r.Collisions[0].Cell, "is", r.Collisions[0].Reason)
	// Output:
	// length 9, 9 cells cleaned, 14 missed
	// 7,1 is in a wall
}
