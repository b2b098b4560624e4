package nav2_test

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/seeded"
	"github.com/tilewalk/tilewalk/nav2"
)

func TestMain(m *testing.M) { seeded.Main(m, 100) }

var frame = grid.Frame{Resolution: 0.05, Origin: grid.Point{X: -1.3, Y: -0.7}, Rows: 40}

// anyRoute draws a scribble in a room 2 m wide, with spurs, repeated points and stops.
func anyRoute(t *rapid.T) nav2.Route {
	r := nav2.Route{Frame: frame}
	for i := range rapid.IntRange(1, 12).Draw(t, "points") {
		p := grid.Cell{X: rapid.IntRange(0, 39).Draw(t, "x"), Y: rapid.IntRange(0, 39).Draw(t, "y")}.Point()
		if back := rapid.IntRange(1, 8).Draw(t, "back"); back <= min(i, 2) {
			p = r.Points[i-back]
		}
		r.Points = append(r.Points, p)
		if rapid.IntRange(0, 3).Draw(t, "stop") == 3 {
			r.Stops = append(r.Stops, nav2.Stop{At: i, Name: `a "<b>"`, Yaw: new(float64(i%7) - 3), Dwell: float64(i)})
		}
	}
	return r
}

type writtenLeg struct {
	Poses [][3]float64
	Stop  *nav2.Stop
}

func mission(t rapid.TB, r nav2.Route) []writtenLeg {
	var text bytes.Buffer
	if err := r.WriteMission(&text); err != nil {
		t.Fatal(err)
	}
	var file struct{ Legs []writtenLeg }
	if err := json.Unmarshal(text.Bytes(), &file); err != nil {
		t.Fatal(err)
	}
	return file.Legs
}

func goal(t rapid.TB, r nav2.Route) [][3]float64 {
	var text bytes.Buffer
	if err := r.WriteGoal(&text); err != nil {
		t.Fatal(err)
	}
	var file struct {
		Path struct {
			Poses []struct {
				Pose struct{ Position, Orientation struct{ X, Y, Z, W float64 } }
			}
		}
	}
	if err := yaml.Unmarshal(text.Bytes(), &file); err != nil {
		t.Fatal(err)
	}
	var poses [][3]float64
	for _, p := range file.Path.Poses {
		poses = append(poses, [3]float64{p.Pose.Position.X, p.Pose.Position.Y, 2 * math.Atan2(p.Pose.Orientation.Z, p.Pose.Orientation.W)})
	}
	return poses
}

func apart(a, b [3]float64) float64 { return math.Hypot(a[0]-b[0], a[1]-b[1]) }

func place(r nav2.Route, i int) [3]float64 {
	p := r.Pose(i)
	return [3]float64{p.X, p.Y, p.Yaw}
}

func TestLegsAreTheRouteAndNeverComeBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := anyRoute(t)
		at, stops, left := place(r, 0), r.Stops, 0.0
		for i := 1; i < len(r.Points); i++ {
			left += apart(place(r, i-1), place(r, i))
		}
		for n, leg := range mission(t, r) {
			if apart(at, leg.Poses[0]) > 1e-6 {
				t.Fatalf("leg %d begins at %v, not %v", n, leg.Poses[0], at)
			}
			driven := make([]float64, len(leg.Poses))
			for i := 1; i < len(leg.Poses); i++ {
				step := apart(leg.Poses[i-1], leg.Poses[i])
				driven[i] = driven[i-1] + step
				for j := range i {
					if step > 0.025002 || apart(leg.Poses[i], leg.Poses[j]) < min((driven[i]-driven[j])/2, 0.3) {
						t.Fatalf("leg %d: poses %d and %d, after a step of %v", n, j, i, step)
					}
				}
			}
			at, left = leg.Poses[len(leg.Poses)-1], left-driven[len(driven)-1]
			if got := leg.Stop; got != nil {
				want := stops[0]
				stops = stops[1:]
				if got.Name != want.Name || got.Dwell != want.Dwell || *got.Yaw != *want.Yaw || at[2] != *want.Yaw || apart(at, place(r, want.At)) > 1e-6 {
					t.Fatalf("leg %d ends at %v with %+v, want %+v", n, at, got, want)
				}
			}
		}
		if len(stops) > 0 || math.Abs(left) > 1e-4 {
			t.Fatalf("%d stops and %v m are left", len(stops), left)
		}
	})
}

func TestACornerDoesNotEndALeg(t *testing.T) {
	lanes := nav2.Route{Frame: frame, Points: []grid.Point{{}, {X: 30}, {X: 30, Y: 7}, {Y: 7}, {Y: 12}, {X: 30, Y: 12}}}
	// Lanes 0.35 m apart can be told apart, and lanes 0.25 m apart cannot.
	if legs := mission(t, lanes); len(legs) != 2 || apart(legs[1].Poses[0], place(lanes, 4)) > 1e-6 {
		t.Errorf("%d legs", len(legs))
	}
}

func TestHeadingsOfStopsAreInEveryFile(t *testing.T) {
	path := grid.Path{{X: 0}, {X: 1}, {X: 2}, {X: 2, Y: 1}, {X: 2, Y: 2}}
	r := nav2.Along(frame, path, nav2.Stop{At: 1, Yaw: new(math.Pi / 2)}, nav2.Stop{At: 1, Yaw: new(math.Pi)}, nav2.Stop{At: 3})
	var text strings.Builder
	if err := r.StopsOnly().WriteWaypoints(&text); err != nil {
		t.Fatal(err)
	}
	const want = `waypoints:
  waypoint0:
    pose: [-1.225, 1.275, 0]
    orientation: [0.707107, 0, 0, 0.707107]
  waypoint1:
    pose: [-1.225, 1.275, 0]
    orientation: [0, 0, 0, 1]
  waypoint2:
    pose: [-1.175, 1.225, 0]
    orientation: [0.707107, 0, 0, -0.707107]
`
	if text.String() != want {
		t.Errorf("wrote\n%s", &text)
	}
	if poses := goal(t, r); math.Abs(poses[1][2]-math.Pi/2) > 1e-3 || math.Abs(poses[2][2]-math.Pi) > 1e-3 {
		t.Errorf("the goal is %v", poses)
	}
}

func TestBadRoutesAreRefused(t *testing.T) {
	one := []grid.Point{{}}
	for want, r := range map[string]nav2.Route{
		"no points":    {},
		"finite place": {Points: []grid.Point{{X: math.NaN()}}},
		"100 km":       {Points: []grid.Point{{}, {X: 1e9}}},
		"at point 1":   {Points: one, Stops: []nav2.Stop{{At: 1}}},
		"rising order": {Points: one, Stops: []nav2.Stop{{}, {}}},
		"the heading":  {Points: one, Stops: []nav2.Stop{{Yaw: new(math.Inf(1))}}},
		"the dwell":    {Points: one, Stops: []nav2.Stop{{Dwell: -1}}},
	} {
		for _, write := range []func(io.Writer) error{r.WriteMission, r.WriteGoal, r.WriteWaypoints} {
			if err := write(io.Discard); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
