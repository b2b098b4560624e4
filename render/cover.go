package render

import (
	"fmt"
	"iter"
	"slices"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
)

// Cover returns the picture of a cleaning route, over the floor that it cleans
// and misses, or of the zone if r has no trips. It marks any collisions.
func Cover(p cover.Problem, r cover.Result) Picture {
	picture := Picture{Grid: p.Grid, ToolWidth: p.ToolWidth, Marks: startMarks(p.Starts())}
	if len(r.Trips) == 0 && len(r.Waypoints) == 0 {
		if has := zoneOf(p); has != nil {
			picture.Areas = []Area{{Kind: Zone, Has: has}}
		}
		return picture
	}
	picture.Route, picture.Trips, picture.Rooms = r.Waypoints, cleaningTrips(r.Trips), rooms(p.Grid, r)
	shade := func(kind AreaKind, state cover.State, cells int) {
		if cells > 0 {
			has := func(c grid.Cell) bool { return r.States[p.Grid.Index(c)] == state }
			picture.Areas = append(picture.Areas, Area{Kind: kind, Has: has})
		}
	}
	shade(Done, cover.Done, r.Done)
	shade(Cleaned, cover.Cleaned, r.Cleaned)
	shade(OutOfReach, cover.OutOfReach, r.OutOfReach)
	shade(Denied, cover.Denied, r.Denied)
	shade(Missed, cover.Missed, r.Missed)
	marked := map[grid.Point]bool{}
	for _, start := range p.Starts() {
		marked[start.Point()] = true
	}
	for _, line := range picture.allPieces() {
		if len(line) > 0 && !marked[line[len(line)-1]] {
			marked[line[len(line)-1]] = true
			picture.Marks = append(picture.Marks, Mark{Kind: End, At: line[len(line)-1]})
		}
	}
	// One mark for each run of cells, or the marks would bury the map.
	for i, c := range r.Collisions {
		if _, adjacent := c.Cell.MoveTo(r.Collisions[max(i-1, 0)].Cell); !adjacent {
			picture.Marks = append(picture.Marks, Marks(Collision, c.Cell)...)
		}
	}
	return picture
}

// TooFar returns the picture of the floor that a range is too short for.
func TooFar(p cover.Problem, e *cover.RangeError) Picture {
	picture := Cover(p, cover.Result{})
	if len(e.Cells) > 0 {
		picture.Areas = append(picture.Areas, Area{Kind: Missed, Label: "out of range", Has: among(p.Grid, slices.Values(e.Cells))})
	}
	picture.Marks = append(picture.Marks, Marks(Target, e.Farthest)...)
	return picture
}

// startMarks marks each start once.
func startMarks(starts []grid.Cell) (marks []Mark) {
	for i, start := range starts {
		if slices.Index(starts, start) == i {
			marks = append(marks, Marks(Start, start)...)
		}
	}
	return marks
}

// zoneOf returns the cells that p is confined to, or nil if it is not.
func zoneOf(p cover.Problem) func(grid.Cell) bool {
	if p.Zone != nil || len(p.Zones) == 0 {
		return p.Zone
	}
	return among(p.Grid, p.Zones...)
}

// among returns whether a cell of g is in any of the lists.
func among(g *grid.Grid, lists ...iter.Seq[grid.Cell]) func(grid.Cell) bool {
	has := make([]bool, g.Width()*g.Height())
	for _, list := range lists {
		for c := range list {
			if g.Contains(c) {
				has[g.Index(c)] = true
			}
		}
	}
	return func(c grid.Cell) bool { return has[g.Index(c)] }
}

// cleaningTrips gives each robot of a crew a colour, or else each trip. One trip is drawn as a route.
func cleaningTrips(trips []cover.Trip) (drawn []Trip) {
	if len(trips) < 2 {
		return nil
	}
	crew := slices.ContainsFunc(trips, func(t cover.Trip) bool { return t.Robot != trips[0].Robot })
	for i, t := range trips {
		label := fmt.Sprintf("trip %d", i+1)
		if crew {
			label = fmt.Sprintf("robot %d", t.Robot+1)
		}
		drawn = append(drawn, Trip{Route: t.Waypoints, Label: label, Robot: t.Robot})
	}
	return drawn
}

func rooms(g *grid.Grid, r cover.Result) *Rooms {
	if r.RoomOf == nil {
		return nil
	}
	drawn := &Rooms{Of: func(c grid.Cell) int { return int(r.RoomOf[g.Index(c)]) }}
	for i, room := range r.Rooms {
		if room.Cells > 0 {
			drawn.Names = append(drawn.Names, Mark{At: room.Middle.Point(), Name: fmt.Sprintf("room %d", i+1)})
		}
	}
	return drawn
}
