package cover_test

import (
	"io"
	"math"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/examples"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/nav2"
)

// turtleBot is a TurtleBot 4 with a tool as wide as its body, as in docs/robot.md.
var turtleBot = cover.Cleaner{ToolWidth: 0.35, Speed: 0.31, TurnRate: 1.9, Accel: 0.9, TurnAccel: 3.2}

// flat returns the problem of cleaning the example flat from its dock.
func flat(t testing.TB, c cover.Cleaner) cover.Problem {
	t.Helper()
	open := func(name string) (io.ReadCloser, error) { return examples.FS.Open(name) }
	file, err := open("flat.yaml")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	m, err := mapfile.Read(file, mapfile.Options{Name: "flat.yaml", Open: open})
	if err != nil {
		t.Fatal(err)
	}
	f, err := m.Prepare(mapfile.Robot{Radius: 0.175})
	if err != nil {
		t.Fatal(err)
	}
	p, err := c.Problem(f.Grid, f.Units)
	if err != nil {
		t.Fatal(err)
	}
	p.Start = f.CellAt(5.2, 3)
	return p
}

// A follower is a controller that steers for a point ahead, and so cuts every corner.
// It works in cells of 0.05 m.
type follower struct {
	track   []grid.Point
	heading float64
}

const lookahead, stride = 0.3 / 0.05, 0.25

func distance(a, b grid.Point) float64 { return math.Hypot(b.X-a.X, b.Y-a.Y) }

// dense returns points a stride apart along a line.
func dense(line []grid.Point) (points []grid.Point) {
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		n := math.Ceil(distance(a, b) / stride)
		for k := 1.0; k <= n; k++ {
			points = append(points, grid.Point{X: a.X + (b.X-a.X)*k/n, Y: a.Y + (b.Y-a.Y)*k/n})
		}
	}
	return points
}

// pursue takes one stride of pure pursuit. As Nav2's controller of that name does, it
// first turns on the spot if aim is more than 45° off its heading.
func (f *follower) pursue(aim grid.Point) {
	at := f.at()
	off := math.Remainder(math.Atan2(aim.Y-at.Y, aim.X-at.X)-f.heading, 2*math.Pi)
	if math.Abs(off) <= math.Pi/4 {
		off = stride * 2 * math.Sin(off) / max(distance(at, aim), 2*stride)
	}
	f.heading += off
	f.track = append(f.track, grid.Point{X: at.X + stride*math.Cos(f.heading), Y: at.Y + stride*math.Sin(f.heading)})
}

func (f *follower) at() grid.Point { return f.track[len(f.track)-1] }

// follow drives a line to its end, aiming lookahead further along it than the nearest point.
func (f *follower) follow(line []grid.Point) {
	const ahead = int(lookahead / stride)
	path := dense(line)
	for nearest := 0; nearest < len(path); {
		aim := min(nearest+ahead, len(path)-1)
		if distance(f.at(), path[aim]) < stride {
			nearest++
			continue
		}
		f.pursue(path[aim])
		for i := nearest + 1; i <= aim; i++ {
			if distance(f.at(), path[i]) <= distance(f.at(), path[nearest]) {
				nearest = i
			}
		}
	}
}

// drive returns the track of a follower along a whole route, or leg by leg of its mission.
func drive(route []grid.Point, mission bool) []grid.Point {
	f := follower{track: route[:1:1]}
	if !mission {
		f.follow(route)
		return f.track
	}
	frame := grid.Frame{Resolution: 0.05}
	for leg := range (nav2.Route{Frame: frame, Points: route}).Legs() {
		var line []grid.Point
		for _, pose := range leg.Poses {
			line = append(line, frame.FromWorld(grid.Point{X: pose.X, Y: pose.Y}))
		}
		f.follow(line)
	}
	return f.track
}

// An outcome is what a follower makes of a plan.
type outcome struct {
	hits    int     // cells where the body itself does not fit
	cleaned float64 // of the floor in reach
}

func followPlan(t *testing.T, margin, overlap float64, edges bool) (whole, mission outcome) {
	c := turtleBot
	c.Margin, c.Overlap = margin, overlap
	p := flat(t, c)
	p.Edges = edges
	must := func(r cover.Result, err error) cover.Result {
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	route := must(cover.PlanWithEffort(t.Context(), p, cover.Options{}, 300)).Waypoints
	judge := func(track []grid.Point) outcome {
		r := must(cover.Score(t.Context(), p, track))
		hits := slices.DeleteFunc(r.Collisions, func(c cover.Collision) bool { return p.Grid.Open(c.Cell) })
		return outcome{len(hits), r.Coverage}
	}
	whole, mission = judge(drive(route, false)), judge(drive(route, true))
	t.Logf("margin %v, overlap %v, edges %v: along the whole line %+v; by the mission %+v", margin, overlap, edges, whole, mission)
	return whole, mission
}

// The advice of docs/cover.md, for a controller that looks 0.3 m ahead.
func TestFollowerIsSafeAndThoroughAsAdvised(t *testing.T) {
	if whole, mission := followPlan(t, 0, 0, false); whole.hits == 0 || mission.hits == 0 || mission.cleaned >= 0.98 {
		t.Error("the follower needs no advice")
	}
	if whole, mission := followPlan(t, 0.1, 0.15, false); whole.hits+mission.hits > 0 {
		t.Error("the margin does not suffice")
	}
	if whole, mission := followPlan(t, 0.1, 0.15, true); whole.hits+mission.hits > 0 || mission.cleaned < 0.98 {
		t.Error("the advice does not suffice")
	}
}
