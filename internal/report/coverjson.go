package report

import (
	"math"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// CoverJSON is a route that cleans a floor, or why there is none.
type CoverJSON struct {
	Found  bool   `json:"found"`
	Unit   string `json:"unit" enum:"cell,m"`
	Reason string `json:"reason,omitzero"` // Why there is no route.
	*CleaningJSON
	*CleaningClaimJSON
	Waypoints List[WaypointJSON]     `json:"waypoints,omitzero"` // Absent if there are several trips.
	Trips     List[CleaningTripJSON] `json:"trips,omitzero"`     // With range, robots, robot or end.
}

// CleaningJSON measures a route that cleans, or all its trips together. Areas are in the unit, squared.
type CleaningJSON struct {
	DriveJSON
	Longest       *float64   `json:"longest,omitzero"`       // With trips: the seconds of the busiest robot.
	Coverage      float64    `json:"coverage"`               // The share cleaned of what the tool can reach, 0 to 1.
	FloorCoverage float64    `json:"floor_coverage"`         // The share cleaned of all the floor that joins the start, in reach or not.
	EdgeCoverage  *float64   `json:"edge_coverage,omitzero"` // With edges: the share cleaned of the outermost cells in reach.
	Area          float64    `json:"area"`                   // The area cleaned.
	Missed        float64    `json:"missed"`                 // The area that the tool could reach, and does not.
	Unreachable   float64    `json:"unreachable"`            // The area that the tool cannot reach, even with no margin.
	Denied        float64    `json:"denied"`                 // The area that only the margin keeps the tool from.
	Done          float64    `json:"done"`                   // The area that was clean before.
	Rooms         []RoomJSON `json:"rooms,omitzero"`         // With rooms.
}

// DriveJSON is how far a robot drives and turns, and how long that takes.
type DriveJSON struct {
	Length  float64 `json:"length"`
	Turning float64 `json:"turning"` // In radians.
	Seconds float64 `json:"seconds"`
}

// CleaningClaimJSON says how good a plan for cleaning is known to be.
type CleaningClaimJSON struct {
	Minimized string  `json:"minimized" enum:"total,longest"` // Which is made least: seconds, or with several robots longest.
	Bound     float64 `json:"bound"`                          // No plan takes fewer seconds, in what is minimized.
	Optimal   bool    `json:"optimal"`                        // The plan meets the bound.
}

// CleaningTripJSON is what one robot drives on one charge.
type CleaningTripJSON struct {
	Robot int `json:"robot"` // From 1.
	DriveJSON
	Waypoints List[WaypointJSON] `json:"waypoints,omitzero"` // Absent in a check.
}

// RoomJSON is a room, at its middle. A zone that has no floor in reach is left out.
type RoomJSON struct {
	Room int `json:"room"` // From 1: the zones as they were given, or else in the order of finishing.
	PlaceJSON
	Area     float64 `json:"area"`     // In reach.
	Coverage float64 `json:"coverage"` // The share of that which is clean in the end.
	Finished float64 `json:"finished"` // The second of driving at which it is clean enough, or as clean as it gets.
}

const secondDecimals = 3

func (c *Cover) json() CoverJSON {
	if c.No() {
		return CoverJSON{Unit: c.Units.Name(), Reason: c.reason()}
	}
	r := c.Result
	claim := &CleaningClaimJSON{"total", spell.Round(r.Bound, secondDecimals, math.Floor), r.Optimal()}
	if len(c.Problem.Crew) > 0 {
		claim.Minimized = "longest"
	}
	out := CoverJSON{Found: true, Unit: c.Units.Name(), CleaningJSON: new(c.cleaningJSON()), CleaningClaimJSON: claim}
	if len(r.Trips) == 1 {
		out.Waypoints = waypointsJSON(c.route(r.Trips[0]))
	}
	if c.listsTrips() {
		out.Trips = listOf(r.Trips, func(i int, t cover.Trip) CleaningTripJSON {
			trip := c.tripJSON(i, t)
			trip.Waypoints = waypointsJSON(c.route(t))
			return trip
		})
	}
	return out
}

func (c *Cover) tripJSON(_ int, t cover.Trip) CleaningTripJSON {
	return CleaningTripJSON{Robot: t.Robot + 1, DriveJSON: c.driveJSON(t.Length, t.Turning, t.Seconds)}
}

func (c *Cover) driveJSON(length, turning, seconds float64) DriveJSON {
	return DriveJSON{lengthJSON(c.Units, length), rounded(turning, spell.AngleDecimals), rounded(seconds, secondDecimals)}
}

func (c *Cover) cleaningJSON() CleaningJSON {
	r, u := c.Result, c.Units
	area := func(cells int) float64 { return rounded(square(u, cells), spell.LengthDecimals) }
	share := func(v float64) float64 { return spell.Round(v, spell.PlaceDecimals, math.Floor) }
	out := CleaningJSON{
		DriveJSON:     c.driveJSON(r.Length, r.Turning, r.Seconds),
		Coverage:      share(r.Coverage),
		FloorCoverage: share(r.FloorCoverage),
		Area:          area(r.Cleaned),
		Missed:        area(r.Missed),
		Unreachable:   area(r.OutOfReach),
		Denied:        area(r.Denied),
		Done:          area(r.Done),
	}
	if c.listsTrips() {
		out.Longest = new(rounded(r.Longest, secondDecimals))
	}
	if c.Problem.Edges {
		out.EdgeCoverage = new(share(r.EdgeCoverage))
	}
	for i, room := range r.Rooms {
		if room.Cells > 0 {
			out.Rooms = append(out.Rooms, RoomJSON{i + 1, placeJSON(u, room.Middle), area(room.Cells), share(room.Coverage), rounded(room.Finished, secondDecimals)})
		}
	}
	return out
}
