package render

import (
	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
)

// Cover returns the picture of a cleaning route, over the floor that it cleans
// and misses, or of the zone if r has no waypoints. It marks any collisions.
func Cover(p cover.Problem, r cover.Result) Picture {
	picture := Picture{Grid: p.Grid, Route: r.Waypoints, ToolWidth: p.ToolWidth, Marks: Marks(Start, p.Start)}
	if len(r.Waypoints) == 0 {
		picture.Areas = []Area{{Kind: Zone, Has: p.Zone}}
		return picture
	}
	shade := func(kind AreaKind, state cover.State, cells int) {
		if cells > 0 {
			has := func(c grid.Cell) bool { return r.States[p.Grid.Index(c)] == state }
			picture.Areas = append(picture.Areas, Area{Kind: kind, Has: has})
		}
	}
	shade(Done, cover.Done, r.Done)
	shade(Cleaned, cover.Cleaned, r.Cleaned)
	shade(OutOfReach, cover.OutOfReach, r.OutOfReach)
	shade(Missed, cover.Missed, r.Missed)
	if last := r.Waypoints[len(r.Waypoints)-1]; last != p.Start.Point() {
		picture.Marks = append(picture.Marks, Mark{Kind: End, At: last})
	}
	// One mark for each run of cells, or the marks would bury the map.
	for i, c := range r.Collisions {
		if _, adjacent := c.Cell.MoveTo(r.Collisions[max(i-1, 0)].Cell); !adjacent {
			picture.Marks = append(picture.Marks, Marks(Collision, c.Cell)...)
		}
	}
	return picture
}
