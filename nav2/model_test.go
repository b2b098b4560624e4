package nav2_test

import (
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/nav2"
	"github.com/tilewalk/tilewalk/tour"
)

// A robot is a model of Nav2's controller server, after the Jazzy release, with a
// base that goes wherever it is steered.
type robot struct {
	at        [3]float64
	tolerance float64 // xy_goal_tolerance
	lookahead float64
	trace     [][3]float64
}

// follow drives one FollowPath goal, and reports whether the goal checker was satisfied.
func (r *robot) follow(path [][3]float64) bool {
	const (
		searchDistance = 1.5  // half the local costmap
		stride         = 0.02 // metres in one cycle of the controller
	)
	goal := path[len(path)-1]
	for range 1000 + 100*len(path) {
		// SimpleGoalChecker sees only the last pose. Once it is near, the robot only turns.
		if apart(r.at, goal) <= r.tolerance {
			r.at[2] = goal[2]
			return true
		}
		// The path is pruned to its nearest pose, and min_by gives a tie to the later.
		nearest := 0
		for i := range firstAfter(path, searchDistance) {
			if apart(r.at, path[i]) <= apart(r.at, path[nearest]) {
				nearest = i
			}
		}
		path = path[nearest:]
		carrot := path[min(firstAfter(path, r.lookahead), len(path)-1)]
		if way := apart(r.at, carrot); way > 0 {
			share := min(stride/way, 1)
			r.at[0], r.at[1] = r.at[0]+share*(carrot[0]-r.at[0]), r.at[1]+share*(carrot[1]-r.at[1])
		}
		r.trace = append(r.trace, r.at)
	}
	return false
}

// firstAfter is first_after_integrated_distance of nav2_util.
func firstAfter(path [][3]float64, distance float64) int {
	for i := 1; i < len(path); i++ {
		distance -= apart(path[i-1], path[i])
		if distance < 0 {
			return i
		}
	}
	return len(path)
}

// passes reports whether the robot has come that near a place.
func (r *robot) passes(place [3]float64, within float64) bool {
	return slices.ContainsFunc(r.trace, func(at [3]float64) bool { return apart(at, place) <= within })
}

func newRobot(r nav2.Route, tolerance, lookahead float64) *robot {
	return &robot{at: place(r, 0), tolerance: tolerance, lookahead: lookahead, trace: [][3]float64{place(r, 0)}}
}

// driveMission fails unless the robot halts at each stop in turn with its heading, and passes every corner.
func driveMission(t rapid.TB, r nav2.Route, tolerance, lookahead float64) {
	model, stops := newRobot(r, tolerance, lookahead), r.Stops
	for n, leg := range mission(t, r) {
		if !model.follow(leg.Poses) {
			t.Fatalf("leg %d never ends", n)
		}
		if leg.Stop == nil {
			continue
		}
		if wanted := place(r, stops[0].At); apart(model.at, wanted) > tolerance+1e-5 || math.Abs(model.at[2]-wanted[2]) > 1e-5 {
			t.Fatalf("leg %d ends at %v, not at %v", n, model.at, wanted)
		}
		stops = stops[1:]
	}
	if len(stops) > 0 {
		t.Fatalf("%d stops are left", len(stops))
	}
	// Looking ahead rounds a corner, and the goal checker ends a leg early.
	for i := range r.Points {
		if !model.passes(place(r, i), max(2*tolerance, tolerance+lookahead)+0.03) {
			t.Fatalf("waypoint %d is never passed", i)
		}
	}
}

func TestMissionsReachEveryStop(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := anyRoute(t)
		driveMission(t, r, 0.25, 0.3)
		driveMission(t, r, 0.05, 0.1)
	})
}

func TestAGoalWithNoWarningIsDrivenWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := anyRoute(t)
		r.Points, r.Stops = r.Points[:min(len(r.Points), 4)], nil
		if _, cut := r.CutShort(); cut {
			return
		}
		model := newRobot(r, 0.25, 0.1)
		ended := model.follow(goal(t, r))
		for i := range r.Points {
			if !ended || !model.passes(place(r, i), 0.53) {
				t.Fatalf("waypoint %d is never passed", i)
			}
		}
	})
}

// spills plans the tour of the robot guide.
func spills(t *testing.T, back bool) nav2.Route {
	m, err := mapfile.ReadFile("../examples/flat.yaml", mapfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	floor, err := m.Prepare(mapfile.Robot{Radius: 0.175})
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Open("../examples/spills.csv")
	if err != nil {
		t.Fatal(err)
	}
	targets, err := m.ReadTargets(file, mapfile.PlaceOptions{})
	if err := errors.Join(err, file.Close()); err != nil {
		t.Fatal(err)
	}
	start := m.Frame.CellAt(grid.Point{X: 5.2, Y: 3})
	result, err := tour.Plan(t.Context(), tour.Problem{Grid: floor.Grid, Start: start, Targets: targets.Cells, Return: back}, tour.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var stops []nav2.Stop
	for _, stop := range result.Stops {
		stops = append(stops, nav2.Stop{At: stop.Step, Yaw: new(1.0)})
	}
	return nav2.Along(m.Frame, result.Path, stops...)
}

func TestOnlyTheMissionReachesTheSpills(t *testing.T) {
	for _, back := range []bool{false, true} {
		r := spills(t, back)
		driveMission(t, r, 0.25, 0.3)

		model, reached := newRobot(r, 0.25, 0.3), 0
		model.follow(goal(t, r))
		for _, stop := range r.Stops {
			if model.passes(place(r, stop.At), 0.25) {
				reached++
			}
		}
		if _, cut := r.CutShort(); !cut || reached == len(r.Stops) || back && reached > 0 {
			t.Errorf("return %v: one goal reaches %d of %d stops, and CutShort is %v", back, reached, len(r.Stops), cut)
		}
		t.Logf("return %v: one goal reaches %d of %d stops", back, reached, len(r.Stops))
	}
}
