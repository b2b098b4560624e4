package fleet_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

// A cart takes 10 kg, so the two far parcels go together and the near one alone.
func ExamplePlan() {
	m, err := mapfile.Read(strings.NewReader(""+
		"S*..**\n"+
		"######\n"), mapfile.Options{})
	if err != nil {
		log.Fatal(err)
	}
	p := fleet.Problem{Grid: m.Grid, Robots: []grid.Cell{*m.Start}, Return: true, Capacities: []fleet.Capacity{{Name: "kg", Most: 10}}}
	for _, cell := range m.Targets {
		p.Targets = append(p.Targets, fleet.Target{Cell: cell, Loads: []float64{4}})
	}
	r, err := fleet.Plan(context.Background(), p, fleet.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, trip := range r.Trips {
		fmt.Println(trip.Route.Path.Moves(), trip.Loads)
	}
	fmt.Println(r.Cost, r.Optimal)
	// Output:
	// RL [4]
	// RRRRRLLLLL [8]
	// 12 true
}
