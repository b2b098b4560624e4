package mapfile_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

func ExampleFloor_WithGround() {
	ground := mapfile.Ground{
		Terrain: []mapfile.Terrain{{Where: "~", Factor: 3}},
		Links:   []mapfile.Link{{Between: "T", Cost: 10}},
	}
	m, err := mapfile.Read(strings.NewReader("S~T#T*\n"), mapfile.Options{Floor: ground.Floor()})
	if err != nil {
		log.Fatal(err)
	}
	floor, err := m.Prepare(mapfile.Robot{})
	if err == nil {
		floor, _, err = floor.WithGround(ground)
	}
	if err != nil {
		log.Fatal(err)
	}
	r, err := tour.Plan(context.Background(), tour.Problem{Grid: floor.Grid, Start: *m.Start, Targets: m.Targets}, tour.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Path, r.Length, r.Cost)
	// Output: [0,0 1,0 2,0 4,0 5,0] 3 15
}
