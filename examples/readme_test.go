package examples_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/nav2"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// This is the README's program. Its answer is that of
//
//	tilewalk tour flat.yaml --start 5.2,3.0 --targets spills.csv --radius 0.17 --return
func Example() {
	ctx, out := context.Background(), io.Discard
	spills, err := os.Open("spills.csv")
	check(err)
	defer spills.Close()

	m, err := mapfile.ReadFile("flat.yaml", mapfile.Options{})
	check(err)
	floor, err := m.Prepare(mapfile.Robot{Radius: 0.17}) // metres
	check(err)
	targets, err := m.ReadTargets(spills, mapfile.PlaceOptions{})
	check(err)

	problem := tour.Problem{Grid: floor.Grid, Start: floor.CellAt(5.2, 3.0), Targets: targets.Cells, Return: true}
	route, err := tour.Plan(ctx, problem, tour.Options{})
	check(err)
	fmt.Println(floor.Units.Length(route.Length), route.Optimal)

	check(render.SVG(out, render.Tour(problem, route, targets.Label)))
	check(nav2.Along(floor.Units.World, route.Path).WriteWaypoints(out))
	// Output: 41.39 m true
}

func TestReadmeShowsTheExample(t *testing.T) {
	readme, err := os.ReadFile("../README.md")
	check(err)
	source, err := os.ReadFile("readme_test.go")
	check(err)
	_, shown, _ := strings.Cut(string(readme), "```go\n")
	shown, _, _ = strings.Cut(shown, "```")
	if shown == "" || !strings.Contains(strings.ReplaceAll(string(source), "\n\t", "\n"), shown) {
		t.Errorf("the README's Go is not that of Example:\n%s", shown)
	}
}
