package gray_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/tilewalk/tilewalk/gray"
)

func ExampleNewCode() {
	code, err := gray.NewCode(3, gray.Reflected)
	if err != nil {
		log.Fatal(err)
	}
	for step, word := range code.Words(5) {
		fmt.Printf("%d %03b\n", step, word)
	}
	// Output:
	// 5 111
	// 6 101
	// 7 100
}

// An encoder with one word for each degree turns its reading into an angle.
func ExampleNewCodeOfLength() {
	code, err := gray.NewCodeOfLength(360)
	if err != nil {
		log.Fatal(err)
	}
	angle, _ := code.Rank(0b100000000)
	fmt.Println(code.Bits(), "tracks;", angle, "degrees")
	// Output: 9 tracks; 359 degrees
}

func ExamplePlan() {
	walk, err := gray.Plan([]gray.Axis{
		{Name: "gain", Size: 3, Cost: 1},
		{Name: "oven", Size: 2, Cost: 600},
	}, gray.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, state := range walk.States(0) {
		fmt.Print(state)
	}
	costs := walk.Costs()
	fmt.Println("\ncost:", costs.Total.RatString(), "optimal:", costs.Optimal)
	// Output:
	// [0 0][1 0][2 0][2 1][1 1][0 1]
	// cost: 604 optimal: true
}

// A run that stopped at a known state finds its place again.
func ExampleWalk_Rank() {
	walk, err := gray.Plan([]gray.Axis{{Size: 3}, {Size: 4}}, gray.Options{Cycle: true})
	if err != nil {
		log.Fatal(err)
	}
	step, _ := walk.Rank([]int64{2, 1})
	fmt.Println("stopped at step", step, "and goes on with", walk.State(step+1))
	// Output: stopped at step 9 and goes on with [2 0]
}

// An oven heats at 10 s a degree and cools at 60, and a sample takes 400 s to swap.
func ExampleSolve() {
	oven := gray.Problem{Axes: []gray.Axis{
		{Name: "T", Size: 5, Rate: &gray.Rate{Values: []float64{20, 25, 40, 80, 150}, Up: 10, Down: 60}},
		{Name: "sample", Size: 3, Cost: 400},
	}}
	walk, err := gray.Solve(context.Background(), oven, gray.Effort{})
	if err != nil {
		log.Fatal(err)
	}
	costs := walk.Costs()
	fmt.Println("cost:", costs.Total.RatString(), "optimal:", costs.Optimal, "nested loops:", costs.Plain.RatString())
	// Output: cost: 4850 optimal: true nested loops: 6900
}

func ExampleCheck() {
	p := gray.Problem{Axes: []gray.Axis{{Name: "oven", Size: 2, Cost: 600}, {Name: "gain", Size: 2, Cost: 1}}}
	loops := [][]int64{{0, 0}, {0, 1}, {1, 0}, {1, 1}}
	verdict, err := gray.Check(context.Background(), p, slices.Values(loops), gray.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("cost", verdict.Cost.RatString(), "and step", verdict.Fault.Step, "changes the axes", verdict.Fault.Changed)
	// Output: cost 603 and step 2 changes the axes [0 1]
}
