package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

// zigzag returns a tour in metres that stops on each of n cells and turns on most.
func zigzag(n int) *Tour {
	frame := grid.Frame{Resolution: 0.05000000074505806, Origin: grid.Point{X: -12.3456789, Y: 3.3}, Rows: 1000}
	t := &Tour{Units: grid.Units{Places: frame, Scale: frame.Resolution, World: frame}, Targets: &Targets{}}
	for i := range n {
		c := grid.Cell{X: i, Y: i % 3 / 2}
		t.Result.Path = append(t.Result.Path, c)
		t.Result.Stops = append(t.Result.Stops, tour.Stop{Cell: c, Step: i, Distance: float64(i)})
	}
	t.Result.Length = t.Result.Path.Length()
	t.Problem.Grid, _ = grid.New(1, 1, make([]grid.Kind, 1)) // only its kind of ground is asked for
	return t
}

func written(t *testing.T, result *Tour, form Form) []byte {
	t.Helper()
	var b bytes.Buffer
	if err := result.Write(&b, form, Style{}); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestWaypointsAreAsLongAsTheRoute(t *testing.T) {
	const n = 30_000
	var got struct {
		Length    float64
		Path      [][2]int
		Waypoints []struct{ X, Y float64 }
	}
	if err := json.Unmarshal(written(t, zigzag(n), JSON), &got); err != nil {
		t.Fatal(err)
	}
	length := 0.0
	for i, w := range got.Waypoints[1:] {
		length += math.Hypot(w.X-got.Waypoints[i].X, w.Y-got.Waypoints[i].Y)
	}
	if len(got.Path) != n || len(got.Waypoints) != n || math.Abs(length-got.Length) > 1e-5 {
		t.Errorf("%d cells and %d waypoints of length %v, stated as %v", len(got.Path), len(got.Waypoints), length, got.Length)
	}
}

func TestGoalHasPosesAllAlongTheRoute(t *testing.T) {
	result := zigzag(0)
	result.Result.Path = grid.Path{{X: 0, Y: 9}}
	for _, m := range append(bytes.Repeat([]byte{byte(grid.Right)}, 21), bytes.Repeat([]byte{byte(grid.Up)}, 9)...) {
		path := result.Result.Path
		result.Result.Path = append(path, path[len(path)-1].Step(grid.Move(m)))
	}
	var goal struct {
		Path struct {
			Header map[string]string
			Poses  []struct {
				Pose struct{ Position, Orientation struct{ X, Y, Z, W float64 } }
			}
		}
	}
	if err := yaml.Unmarshal(written(t, result, FollowPath), &goal); err != nil {
		t.Fatal(err)
	}
	poses, length := goal.Path.Poses, 0.0
	for i := 1; i < len(poses); i++ {
		from, to := poses[i-1].Pose, poses[i].Pose
		dx, dy := to.Position.X-from.Position.X, to.Position.Y-from.Position.Y
		yaw := 2 * math.Atan2(from.Orientation.Z, from.Orientation.W)
		length += math.Hypot(dx, dy)
		if math.Hypot(dx, dy) > 0.1001 || math.Abs(yaw-math.Atan2(dy, dx)) > 0.001 {
			t.Errorf("pose %d: %+v leads to %+v", i, from, to)
		}
	}
	if goal.Path.Header["frame_id"] != "map" || math.Abs(length-1.5) > 1e-4 {
		t.Errorf("header %v, length %v", goal.Path.Header, length)
	}
}

// A fullDisk takes one block, and then fails.
type fullDisk struct{ writes int }

var errFull = errors.New("no space left")

func (d *fullDisk) Write(b []byte) (int, error) {
	d.writes++
	if d.writes > 1 {
		return 0, errFull
	}
	return len(b), nil
}

func TestWritingStopsAtTheFirstError(t *testing.T) {
	for _, form := range []Form{JSON, CSV, Waypoints, FollowPath} {
		var disk fullDisk
		if err := zigzag(20_000).Write(&disk, form, Style{}); !errors.Is(err, errFull) || disk.writes != 2 {
			t.Errorf("%s: %v after %d writes", form, err, disk.writes)
		}
	}
}

func BenchmarkWriteTour(b *testing.B) {
	result := zigzag(tour.MaxTargets)
	for _, form := range []Form{JSON, CSV, Waypoints, FollowPath, Moves} {
		b.Run(string(form), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := result.Write(io.Discard, form, Style{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
