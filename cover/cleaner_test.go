package cover_test

import (
	"errors"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
)

func box(left, top, right, bottom int) iter.Seq[grid.Cell] {
	var cells []grid.Cell
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			cells = append(cells, grid.Cell{X: x, Y: y})
		}
	}
	return slices.Values(cells)
}

func mustPlan(t *testing.T, p cover.Problem) cover.Result {
	t.Helper()
	r, err := cover.PlanWithEffort(t.Context(), p, cover.Options{}, 1000)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// threeRooms lie in a row, with a door between each two.
func threeRooms(t *testing.T) cover.Problem {
	g := build(t, 122, 40, func(x, y float64) bool { return int(x)%41 == 40 && (y < 14 || y > 25) })
	return cover.Problem{Grid: g.WithRadius(2.4), Start: grid.Cell{X: 60, Y: 5}, ToolWidth: 5, Speed: 6, TurnRate: 2}
}

func TestCleanerIsInMetres(t *testing.T) {
	p := flat(t, cover.Cleaner{ToolWidth: 0.35})
	route := []grid.Point{p.Start.Point(), {X: p.Start.Point().X - 6, Y: p.Start.Point().Y}}
	if r, err := cover.Score(t.Context(), p, route); err != nil || math.Abs(r.Seconds-1) > 1e-9 {
		t.Errorf("0.3 m takes %v s at the default speed, %v", r.Seconds, err)
	}
}

func TestLegsAndTurnsGoFromRestToRest(t *testing.T) {
	p := cover.Problem{Grid: drawn(t, ".........", "........."), ToolWidth: 1, Speed: 2, Accel: 1, TurnRate: 1, TurnAccel: 2}
	r, err := cover.Score(t.Context(), p, []grid.Point{{}, {X: 8}, {X: 8, Y: 1}})
	const long, turn, short = 8.0/2 + 2, math.Pi/2 + 0.5, 2
	if err != nil || math.Abs(r.Seconds-(long+turn+short)) > 1e-9 {
		t.Errorf("got %v s, %v", r.Seconds, err)
	}
}

func TestPlanningForTheBrakesPays(t *testing.T) {
	p := hall(t, 80, 60)
	p.TurnRate, p.Coverage = 1000, 1
	blind := mustPlan(t, p)
	p.Accel, p.TurnAccel = 0.5, 0.3
	driven, err := cover.Score(t.Context(), p, blind.Waypoints)
	if r := mustPlan(t, p); err != nil || r.Seconds >= driven.Seconds || len(r.Waypoints) >= len(blind.Waypoints) {
		t.Errorf("planned for the brakes: %v s; planned without: %v s, %v", r.Seconds, driven.Seconds, err)
	}
}

func TestRoomsAreFoundAtTheDoorsAndFinishedInTurn(t *testing.T) {
	p := threeRooms(t)
	p.Rooms = true
	r := mustPlan(t, p)
	if len(r.Rooms) != 3 || r.RoomOf[p.Grid.Index(p.Start)] != 1 {
		t.Fatalf("got the rooms %+v", r.Rooms)
	}
	for i, room := range r.Rooms {
		share := room.Finished / r.Seconds * 3
		if math.Abs(float64(room.Cells)/1600-1) > 0.03 || room.Coverage < 0.99 || math.Abs(share-float64(i+1)) > 0.2 {
			t.Errorf("room %d is %+v, in a route of %v s", i+1, room, r.Seconds)
		}
	}
}

func TestZonesAreFinishedInTheirOrder(t *testing.T) {
	p := threeRooms(t)
	p.Rooms, p.Zones = true, []iter.Seq[grid.Cell]{box(82, 0, 121, 39), box(0, 0, 39, 39), box(41, 0, 80, 39)}
	r := mustPlan(t, p)
	if a, b, c := r.Rooms[0], r.Rooms[1], r.Rooms[2]; a.Middle.X < 82 || a.Finished > 0.4*r.Seconds || b.Finished > 0.8*r.Seconds || c.Finished < b.Finished {
		t.Errorf("got %+v in a route of %v s", r.Rooms, r.Seconds)
	}
}

func TestEdgesComeFirstWithTheWallOnTheRight(t *testing.T) {
	g := drawn(t, ".......", ".......", ".......", ".......", ".......")
	r := mustPlan(t, cover.Problem{Grid: g, ToolWidth: 1, Coverage: 1, Edges: true})
	if moves := r.Path.Moves(); !strings.HasPrefix(moves, "DDDDRRRRRRUUUULLLLL") || r.EdgeCoverage != 1 {
		t.Errorf("got %s", moves)
	}
}

func TestCrewFinishesTogetherEachInItsOwnPart(t *testing.T) {
	p := threeRooms(t)
	alone := mustPlan(t, p)
	p.Crew = []grid.Cell{{X: 5, Y: 5}, {X: 115, Y: 5}}
	r := mustPlan(t, p)
	if len(r.Trips) != 3 || r.Longest > 0.37*alone.Seconds {
		t.Fatalf("%d trips take %v s, and one robot %v", len(r.Trips), r.Longest, alone.Seconds)
	}
	for _, trip := range r.Trips {
		path := trip.Path()
		abroad := slices.DeleteFunc(slices.Clone(path), func(c grid.Cell) bool { return c.X/41 == path[0].X/41 })
		if trip.Seconds < 0.93*r.Longest || len(abroad) > len(path)/6 {
			t.Errorf("robot %d takes %v s of %v, and is out of its room for %d of %d cells", trip.Robot, trip.Seconds, r.Longest, len(abroad), len(path))
		}
	}
}

func TestRangeThatJustSuffices(t *testing.T) {
	p := cover.Problem{Grid: drawn(t, "........."), Start: grid.Cell{X: 3}, ToolWidth: 1, Coverage: 1, RangeLength: 10}
	if r := mustPlan(t, p); len(r.Trips) != 2 || r.Length != 16 {
		t.Errorf("got %+v", r.Trips)
	}
	p.RangeLength = 7
	_, err := cover.Plan(t.Context(), p, cover.Options{})
	e, ok := errors.AsType[*cover.RangeError](err)
	if !ok || !slices.Equal(e.Cells, []grid.Cell{{X: 7}, {X: 8}}) || e.Farthest.X != 8 || e.Need != 10 {
		t.Errorf("got %#v", err)
	}
	// What is too far may be among the cells that can be missed.
	p.Coverage = 0.75
	if r := mustPlan(t, p); r.Missed != 2 {
		t.Errorf("got %+v", r.Trips)
	}
}

func TestMarginAndBothShares(t *testing.T) {
	g := drawn(t, ".....#.", ".....#.", ".....#.", ".....#.", ".....#.")
	p := cover.Problem{Grid: g, Start: grid.Cell{X: 2, Y: 2}, ToolWidth: 1, Coverage: 1, Margin: 1}
	r := mustPlan(t, p)
	if r.Cleaned != 9 || r.Denied != 16 || r.OutOfReach != 5 || r.Coverage != 1 || r.FloorCoverage != 9.0/25 || r.Warnings != nil {
		t.Errorf("got %+v", r)
	}
	r, err := cover.Score(t.Context(), p, []grid.Point{{X: 2, Y: 2}, {X: 0, Y: 2}})
	if err != nil || len(r.Collisions) != 1 || r.Collisions[0].Reason != "within the margin" {
		t.Errorf("got %v, %v", r.Collisions, err)
	}
	p.Start.X = 0
	if r := mustPlan(t, p); r.Coverage != 1 || len(r.Warnings) != 1 {
		t.Errorf("from a dock at the wall, got %+v", r)
	}
}

func TestOverlapNarrowsTheLanes(t *testing.T) {
	p := threeRooms(t)
	p.ToolWidth, p.Overlap = 7, 2
	r := mustPlan(t, p)
	p.ToolWidth, p.Overlap = 5, 0
	if narrow, err := cover.Score(t.Context(), p, r.Waypoints); err != nil || narrow.Coverage < 0.99 || r.Cleaned <= narrow.Cleaned {
		t.Errorf("the true tool cleans %d cells, and the narrow one %d: %v, %v", r.Cleaned, narrow.Cleaned, narrow.Coverage, err)
	}
}

func TestCheckNamesEachFault(t *testing.T) {
	p := cover.Problem{Grid: drawn(t, "........."), ToolWidth: 1, Coverage: 1, RangeLength: 6}
	v, err := cover.Check(t.Context(), p, []cover.Trip{
		{Waypoints: []grid.Point{{}, {X: 4}, {}}},
		{Waypoints: []grid.Point{{X: 1}, {X: 2}}},
		{Robot: 1, Waypoints: []grid.Point{{}}},
	})
	want := []cover.Fault{
		{Kind: cover.PastRange},
		{Kind: cover.WrongStart, Trip: 1, Got: grid.Cell{X: 1}},
		{Kind: cover.WrongEnd, Trip: 1, Got: grid.Cell{X: 2}, Want: grid.Cell{X: 1}},
		{Kind: cover.NoSuchRobot, Trip: 2},
		{Kind: cover.TooLittle},
	}
	if err != nil || !slices.Equal(v.Faults, want) {
		t.Errorf("got %+v, %v", v.Faults, err)
	}
}

func TestGroundIsRefusedOrWarnedOf(t *testing.T) {
	g := drawn(t, "..#..")
	arrows := g.WithArrows(func(c grid.Cell) (grid.Move, bool) { return grid.Right, c.X == 1 })
	if _, err := cover.Plan(t.Context(), cover.Problem{Grid: arrows, ToolWidth: 1}, cover.Options{}); err == nil || !strings.Contains(err.Error(), "one-way") {
		t.Errorf("with arrows, got %v", err)
	}
	slow, err := g.WithTerrain(func(grid.Cell) float64 { return 2 })
	if err == nil {
		slow, err = slow.WithLinks(grid.Link{Cells: []grid.Cell{{X: 1}, {X: 3}}, Cost: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	if r := mustPlan(t, cover.Problem{Grid: slow, ToolWidth: 1, Speed: 1}); len(r.Warnings) != 2 || r.OutOfReach != 2 || r.Seconds != 1 {
		t.Errorf("with terrain and a link, got %+v", r)
	}
}
