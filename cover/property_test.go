package cover_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/seeded"
)

// TestMain makes the property tests quick and repeatable; flags override both.
func TestMain(m *testing.M) { seeded.Main(m, 40) }

func build(t rapid.TB, width, height int, blocked func(x, y float64) bool) *grid.Grid {
	kinds := make([]grid.Kind, width*height)
	for i := range kinds {
		if blocked(float64(i%width), float64(i/width)) {
			kinds[i] = grid.Blocked
		}
	}
	g, err := grid.New(width, height, kinds)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// turnedRooms draws two rooms at any angle, with clutter and a door that the body may just fit.
func turnedRooms(t *rapid.T, radius float64) *grid.Grid {
	sin, cos := math.Sincos(float64(rapid.IntRange(0, 11).Draw(t, "angle")) * 0.13)
	door := radius + rapid.Float64Range(0, 1.5).Draw(t, "door")
	clutter := map[int]bool{}
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, 44*44), 0, 25).Draw(t, "clutter") {
		clutter[i*37%(44*44)] = true
	}
	return build(t, 44, 44, func(x, y float64) bool {
		u, v := (x-22)*cos+(y-22)*sin, (y-22)*cos-(x-22)*sin
		return math.Abs(u) > 19 || math.Abs(v) > 12 || math.Abs(u) < 0.75 && math.Abs(v) > door || clutter[int(y*44+x)]
	})
}

// tinyFloor draws a text floor, which may have thin walls as a maze does.
func tinyFloor(t *rapid.T) *grid.Grid {
	oneIn := func(n int) bool { return rapid.IntRange(1, n).Draw(t, "one in") == n }
	g := build(t, rapid.IntRange(1, 10).Draw(t, "width"), rapid.IntRange(1, 10).Draw(t, "height"),
		func(_, _ float64) bool { return oneIn(6) })
	if oneIn(2) {
		g = g.WithWalls(func(grid.Cell, grid.Move) bool { return oneIn(4) })
	}
	return g
}

func problem(t *rapid.T) (cover.Problem, *checker) {
	var bare *grid.Grid
	radius, widths := 0.0, []float64{0.3, 1, 1, 1.5, 2, 3, 4.4}
	if rapid.Bool().Draw(t, "tiny") {
		bare = tinyFloor(t)
	} else {
		radius, widths = rapid.SampledFrom([]float64{0, 1, 2, 2.6}).Draw(t, "radius"), []float64{2, 3, 4, 5.3, 7, 12}
		bare = turnedRooms(t, radius)
	}
	p := cover.Problem{
		Grid:      bare.WithRadius(radius),
		ToolWidth: rapid.SampledFrom(widths).Draw(t, "tool"),
		Coverage:  rapid.SampledFrom([]float64{1, 0.99, 0.9, 0.4}).Draw(t, "coverage"),
		Speed:     rapid.SampledFrom([]float64{0.3, 6}).Draw(t, "speed"),
		Return:    rapid.Bool().Draw(t, "return"),
	}
	near := bare.Cell(rapid.IntRange(0, bare.Width()*bare.Height()-1).Draw(t, "start"))
	var ok bool
	p.Start, ok = p.Grid.Nearest(near, math.Inf(1), p.Grid.Open)
	if !ok {
		t.Skip("no floor")
	}
	return p, newChecker(bare, p.Start, radius, p.ToolWidth)
}

// verify holds all that a planned route promises against the checker.
func verify(t rapid.TB, k *checker, p cover.Problem, r cover.Result) {
	t.Helper()
	const rounding = 0.002
	route := r.Waypoints
	if route[0] != p.Start.Point() || p.Return && route[len(route)-1] != route[0] {
		t.Fatalf("the route %v has the wrong ends", route)
	}
	if err := errors.Join(k.collision(route, rounding), p.Grid.CheckPath(r.Path)); err != nil {
		t.Fatal(err)
	}
	under, wellUnder, sure := k.under(route, 1e-6), k.under(route, -rounding*math.Sqrt2), 0
	for i, state := range r.States {
		c := p.Grid.Cell(i)
		switch {
		case (state == cover.Ignored) == k.bare.Open(c):
			t.Fatalf("%v has state %d", c, state)
		case state == cover.OutOfReach && k.inSight(c, 0.5):
			t.Fatalf("%v is in plain reach", c)
		case (state == cover.Cleaned || state == cover.Missed) && !k.inSight(c, -1e-6):
			t.Fatalf("%v is not in reach", c)
		case state == cover.Cleaned && !under[c]:
			t.Fatalf("%v is not under the tool", c)
		case state == cover.Cleaned && wellUnder[c]:
			sure++
		}
	}
	if share := float64(sure) / float64(r.Cleaned+r.Missed); share < p.Coverage || r.Coverage < share {
		t.Fatalf("%v is cleaned and %v claimed, of %v asked", share, r.Coverage, p.Coverage)
	}
}

func TestRoutesAreLegalAndCleanEnough(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, k := problem(rt)
		var reports []cover.Progress
		progress := func(now cover.Progress) { reports = append(reports, now) }
		r, err := cover.PlanBriefly(t.Context(), p, cover.Options{Progress: progress})
		if err != nil {
			rt.Fatal(err)
		}
		for _, kept := range reports {
			verify(rt, k, p, kept.Result())
		}
		verify(rt, k, p, r)
		r.Path = nil
		if scored, err := cover.Score(t.Context(), p, r.Waypoints); err != nil || !reflect.DeepEqual(scored, r) {
			rt.Fatalf("Score disagrees with Plan: %v, %v", scored.Collisions, err)
		}
	})
}

func TestThreadsChangeNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, _ := problem(rt)
		one, err1 := cover.PlanBriefly(t.Context(), p, cover.Options{Threads: 1, Seed: 7})
		many, err2 := cover.PlanBriefly(t.Context(), p, cover.Options{Threads: 5, Seed: 7})
		if err1 != nil || err2 != nil || !reflect.DeepEqual(one, many) {
			rt.Fatalf("one thread: %v, %v\nfive: %v, %v", one.Waypoints, err1, many.Waypoints, err2)
		}
	})
}

func TestScoreFindsCollisions(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p, k := problem(rt)
		for range 8 {
			to := grid.Point{
				X: float64(p.Start.X) + float64(rapid.IntRange(-12, 12).Draw(rt, "dx"))/2,
				Y: float64(p.Start.Y) + float64(rapid.IntRange(-12, 12).Draw(rt, "dy"))/2,
			}
			route := []grid.Point{p.Start.Point(), to}
			r, err := cover.Score(t.Context(), p, route)
			if want := k.collision(route, 0); err != nil || (want != nil) != (len(r.Collisions) > 0) {
				rt.Fatalf("%v: got %v, %v; want %v", route, r.Collisions, err, want)
			}
		}
	})
}
