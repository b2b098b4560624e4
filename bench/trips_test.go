package main

import (
	"testing"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
)

func TestPeersTripsAreReadAndChecked(t *testing.T) {
	j := corners()
	s := shift{j, fleet.Problem{Grid: j.Grid, Robots: []grid.Cell{{}}, Return: true, Count: 2}}
	for _, c := range j.Targets {
		s.fleet.Targets = append(s.fleet.Targets, fleet.Target{Cell: c})
	}
	for _, trips := range [][][]int{
		hgsTrips("Route #1: 1 2\nRoute #2: 3\nCost 14\n"),
		lkhTrips("TOUR_SECTION\n1\n2\n3\n5\n6\n4\n-1\nEOF\n", 4),
	} {
		if value, err := s.value(t.Context(), trips); value != 14 || err != nil {
			t.Errorf("%v: got %v, %v", trips, value, err)
		}
	}
	for _, trips := range [][][]int{nil, {{1, 2, 3}}, {{1, 2}, {2, 3}}, {{1, 2}, {3, 4}}} {
		if _, err := s.value(t.Context(), trips); err == nil {
			t.Errorf("%v was accepted", trips)
		}
	}
}
