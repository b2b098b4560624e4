package cover_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
)

func drawn(t *testing.T, rows ...string) *grid.Grid {
	return build(t, len(rows[0]), len(rows), func(x, y float64) bool { return rows[int(y)][int(x)] == '#' })
}

// picture draws the states: c cleaned, m missed, x out of reach, d done.
func picture(g *grid.Grid, r cover.Result) string {
	var b strings.Builder
	for i, state := range r.States {
		if i > 0 && i%g.Width() == 0 {
			b.WriteByte(' ')
		}
		b.WriteByte("-cmxd"[state])
	}
	return b.String()
}

// hall is a room with a row of pillars.
func hall(t testing.TB, width, height int) cover.Problem {
	g := build(t, width, height, func(x, y float64) bool { return int(x)%37 > 33 && int(y)%29 > 25 })
	return cover.Problem{Grid: g.WithRadius(3.4), Start: grid.Cell{X: 8, Y: 8}, ToolWidth: 7, Speed: 6}
}

func TestToolStopsAtWalls(t *testing.T) {
	open := drawn(t, ".....", ".....", ".....")
	for name, c := range map[string]struct {
		grid *grid.Grid
		want string
	}{
		"a wall with a way round": {drawn(t, "......", "#####.", "......"), "cccccc -----m mmmmmm"},
		"a closed room":           {drawn(t, ".....", "#####", "....."), "ccccc ----- xxxxx"},
		"a diagonal wall":         {drawn(t, "...#.", "..#..", ".#..."), "ccc-x cc-xx c-xxx"},
		"a thin wall": {
			open.WithWalls(func(c grid.Cell, m grid.Move) bool { return m == grid.Down && c.Y == 0 }), "ccccc xxxxx xxxxx",
		},
	} {
		r, err := cover.Score(t.Context(), cover.Problem{Grid: c.grid, ToolWidth: 6.4}, []grid.Point{{}, {X: 2}})
		if err != nil || picture(c.grid, r) != c.want {
			t.Errorf("%s: got %s, %v; want %s", name, picture(c.grid, r), err, c.want)
		}
	}
}

func TestWideToolDrivesRoundTheWall(t *testing.T) {
	g := drawn(t, "............", "###########.", "............")
	r, err := cover.Plan(t.Context(), cover.Problem{Grid: g, ToolWidth: 6, Coverage: 1}, cover.Options{})
	if end := r.Waypoints[len(r.Waypoints)-1]; err != nil || r.Missed > 0 || end.Y < 1.5 || end.X > 3 {
		t.Errorf("got %v with %d missed, %v", r.Waypoints, r.Missed, err)
	}
}

func TestEmptyRoomGetsPlainLanes(t *testing.T) {
	g := build(t, 120, 35, func(_, _ float64) bool { return false })
	p := cover.Problem{Grid: g.WithRadius(3.4), Start: grid.Cell{X: 3, Y: 3}, ToolWidth: 7, Speed: 6}
	r, err := cover.Plan(t.Context(), p, cover.Options{})
	lanes := (5*113+4*7)/6.0 + 4*math.Pi/cover.DefaultTurnRate
	if err != nil || r.Seconds > 1.01*lanes || len(r.Waypoints) > 12 {
		t.Errorf("got %.1f s by %v, %v; five lanes take %.1f s", r.Seconds, r.Waypoints, err, lanes)
	}
}

func TestZoneAndDone(t *testing.T) {
	g := drawn(t, "......", "......", "......")
	p := cover.Problem{
		Grid: g, ToolWidth: 1, Coverage: 1,
		Zone:   func(c grid.Cell) bool { return c.X >= 3 },
		Done:   func(c grid.Cell) bool { return c.Y == 0 },
		Driven: [][]grid.Point{{{Y: 1}, {X: 4, Y: 1}}},
	}
	r, err := cover.Plan(t.Context(), p, cover.Options{})
	if want := "---ddd ---ddc ---ccc"; err != nil || picture(g, r) != want || r.Coverage != 1 {
		t.Errorf("got %s, %v; want %s", picture(g, r), err, want)
	}
	p.Done, p.Return = func(grid.Cell) bool { return true }, true
	r, err = cover.Plan(t.Context(), p, cover.Options{})
	if err != nil || len(r.Waypoints) != 1 || r.Seconds != 0 {
		t.Errorf("with all done, got %v, %v", r.Waypoints, err)
	}
}

func TestCutShortStillCleansEnough(t *testing.T) {
	p := hall(t, 120, 90)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for name, opt := range map[string]cover.Options{
		"no time":     {TimeLimit: 1},
		"little time": {TimeLimit: 150 * time.Millisecond},
	} {
		if r, err := cover.Plan(ctx, p, opt); err != nil || r.Coverage < 0.99 {
			t.Errorf("%s: got %v, %v", name, r.Coverage, err)
		}
	}
	r, err := cover.Plan(ctx, p, cover.Options{TimeLimit: time.Hour, Progress: func(cover.Progress) { cancel() }})
	if err != nil || r.Coverage < 0.99 {
		t.Errorf("cancelled with a route: got %v, %v", r.Coverage, err)
	}
	if _, err := cover.Plan(ctx, p, cover.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled with none: got %v", err)
	}
}

func TestBadProblems(t *testing.T) {
	for want, spoil := range map[string]func(*cover.Problem){
		"no grid":          func(p *cover.Problem) { p.Grid = nil },
		"off the map":      func(p *cover.Problem) { p.Grid = &grid.Grid{} },
		"wide, not 0":      func(p *cover.Problem) { p.ToolWidth = 0 },
		"wide, not NaN":    func(p *cover.Problem) { p.ToolWidth = math.NaN() },
		"wide, not +Inf":   func(p *cover.Problem) { p.ToolWidth = math.Inf(1) },
		"coverage":         func(p *cover.Problem) { p.Coverage = 99 },
		"speed":            func(p *cover.Problem) { p.Speed = -1 },
		"turn rate":        func(p *cover.Problem) { p.TurnRate = math.NaN() },
		"in a wall":        func(p *cover.Problem) { p.Start.X = 1 },
		"waypoint 1":       func(p *cover.Problem) { p.Driven = [][]grid.Point{{{X: math.NaN()}}} },
		"no floor in it":   func(p *cover.Problem) { p.Zone = func(c grid.Cell) bool { return c.X == 1 } },
		"cannot reach any": func(p *cover.Problem) { p.Zone = func(c grid.Cell) bool { return c.X == 2 } },
	} {
		p := cover.Problem{Grid: drawn(t, ".#."), ToolWidth: 1}
		spoil(&p)
		_, planErr := cover.Plan(t.Context(), p, cover.Options{})
		_, scoreErr := cover.Score(t.Context(), p, []grid.Point{{}})
		for _, err := range []error{planErr, scoreErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func TestScoreOffTheMap(t *testing.T) {
	g := drawn(t, "...")
	r, err := cover.Score(t.Context(), cover.Problem{Grid: g, ToolWidth: 1}, []grid.Point{{}, {X: 1e9}, {X: 1e9, Y: -1e9}})
	if err != nil || r.Cleaned != 3 || len(r.Collisions) != 2 || r.Collisions[0] != (cover.Collision{Waypoint: 1, Cell: grid.Cell{X: 3}, Reason: "off the map"}) {
		t.Errorf("got %+v, %v", r, err)
	}
}

func BenchmarkPlan(b *testing.B) {
	p := hall(b, 300, 200)
	b.ReportAllocs()
	for b.Loop() {
		r, err := cover.Plan(b.Context(), p, cover.Options{})
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(r.Seconds, "s-driven")
	}
}

func BenchmarkFirstRoute(b *testing.B) {
	p := hall(b, 1000, 1700)
	p.ToolWidth = 21
	b.ReportAllocs()
	for b.Loop() {
		if _, err := cover.Plan(b.Context(), p, cover.Options{TimeLimit: 1}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkScore(b *testing.B) {
	p := hall(b, 1000, 1700)
	var lanes []grid.Point
	for y := 3.0; y < 1690; y += 14 {
		lanes = append(lanes, grid.Point{X: 3, Y: y}, grid.Point{X: 996, Y: y}, grid.Point{X: 996, Y: y + 7}, grid.Point{X: 3, Y: y + 7})
	}
	for b.Loop() {
		if _, err := cover.Score(b.Context(), p, lanes); err != nil {
			b.Fatal(err)
		}
	}
}
