package fleet_test

import (
	"testing"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
)

func TestAWayWithoutCallsServesEachTargetInItsTurn(t *testing.T) {
	p := fleet.Problem{Grid: floor(t, "...."), Robots: []grid.Cell{{}}, Targets: []fleet.Target{
		{Cell: grid.Cell{X: 1}, Priority: 2},
		{Cell: grid.Cell{X: 3}, Priority: 1},
		{Cell: grid.Cell{X: 2}, Priority: 3},
	}}
	for _, c := range []struct {
		columns []int
		ok      bool
	}{
		{[]int{0, 1, 2, 3, 2, 1, 2}, true},
		{[]int{0, 1, 2, 3, 2, 1}, false},
		{[]int{0, 1, 2, 3}, false},
	} {
		var path grid.Path
		for _, x := range c.columns {
			path = append(path, grid.Cell{X: x})
		}
		v, err := fleet.Check(t.Context(), p, []fleet.Outing{{Path: path}}, fleet.Options{})
		if err != nil || v.OK() != c.ok {
			t.Errorf("%v: OK is %v, with faults %+v and error %v", c.columns, v.OK(), v.Faults, err)
		}
	}
}
