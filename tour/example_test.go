package tour_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

// yard is this map, where S is the start and * a target:
//
//	S#*
//	..*
func yard() tour.Problem {
	g, err := grid.New(3, 2, []grid.Kind{
		grid.Free, grid.Blocked, grid.Free,
		grid.Free, grid.Free, grid.Free,
	})
	if err != nil {
		log.Fatal(err)
	}
	return tour.Problem{Grid: g, Targets: []grid.Cell{{X: 2, Y: 0}, {X: 2, Y: 1}}}
}

func ExamplePlan() {
	r, err := tour.Plan(context.Background(), yard(), tour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Path.Moves(), r.Length, r.Optimal)
	for _, stop := range r.Stops {
		fmt.Println(stop.Cell, "after", stop.Distance)
	}
	// Output:
	// DRRU 4 true
	// 2,1 after 3
	// 2,0 after 4
}

func ExampleShortest() {
	p := yard()
	p.Return = true
	fmt.Println(tour.Shortest(context.Background(), p))
	// Output: 8 <nil>
}

func ExampleInOrder() {
	fmt.Println(tour.InOrder(context.Background(), yard()))
	// Output: 5 <nil>
}

func ExampleUnreachableError() {
	p := yard()
	p.Targets = append(p.Targets, grid.Cell{X: 1, Y: 0}, grid.Cell{X: 9, Y: 9})
	_, err := tour.Plan(context.Background(), p, tour.Options{})
	if unreachable, ok := errors.AsType[*tour.UnreachableError](err); ok {
		for _, skip := range unreachable.Targets {
			fmt.Println(skip.Cell, "is", skip.Reason)
		}
	}
	// Output:
	// 1,0 is in a wall
	// 9,9 is off the map
}

func ExamplePlanGroups() {
	p := yard()
	orders := [][]grid.Cell{p.Targets, {{X: 0, Y: 1}}}
	p.Targets = nil
	groups, err := tour.PlanGroups(context.Background(), p, orders, tour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, g := range groups {
		fmt.Println(g.Path.Moves(), g.Length, "instead of", g.InOrder)
	}
	// Output:
	// DRRU 4 instead of 5
	// D 1 instead of 1
}
