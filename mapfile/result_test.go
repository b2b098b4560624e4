package mapfile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

func TestRobotsAndTargetsOfAResultAreWholeNumbersInAnySpelling(t *testing.T) {
	const plan = `{"found": true, "trips": [{"robot": N, "path": [[0, 0], [1, 0]], "stops": [{"x": 1, "y": 0, "targets": [N]}]}]}`
	m := read(t, "o*", mapfile.Options{})
	readPlan := func(number string) (*mapfile.Route, error) {
		return m.ReadRoute(strings.NewReader(strings.ReplaceAll(plan, "N", number)), mapfile.PlaceOptions{})
	}
	for _, two := range []string{`2`, `2.0`, `2e0`, `"2"`} {
		route, err := readPlan(two)
		if err != nil {
			t.Fatalf("%s: %v", two, err)
		}
		if trip := route.Trips[0]; trip.Robot != 2 || !slices.Equal(trip.Stops[0].Targets, []int{1}) {
			t.Errorf("%s: got %+v", two, trip)
		}
	}
	for _, bad := range []string{`2.5`, `"two"`, `1e99`, `[2]`} {
		if _, err := readPlan(bad); err == nil || !strings.Contains(err.Error(), "is not the number of a robot") {
			t.Errorf("%s: got %v", bad, err)
		}
	}
}
