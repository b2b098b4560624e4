package report

import (
	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/tour"
)

// FleetJSON is trips that serve every target within the limits, or why there are none.
type FleetJSON struct {
	Found  bool   `json:"found"`
	Unit   string `json:"unit" enum:"cell,m"`
	Reason string `json:"reason,omitzero"` // Why there is no plan, where skipped does not say it.
	*FleetBoundJSON
	*SavingJSON
	Robots  List[ShiftJSON]    `json:"robots,omitzero"`
	Trips   List[TourTripJSON] `json:"trips,omitzero"` // In order of their robots.
	Skipped List[SkipJSON]     `json:"skipped"`
}

// SumsJSON is the sums of one trip or more.
type SumsJSON struct {
	Length  float64  `json:"length"`
	Cost    float64  `json:"cost"`             // On plain floor it equals the length.
	Seconds *float64 `json:"seconds,omitzero"` // With a speed: cost / speed, plus dwell.
}

// FleetTotalsJSON is the sums of a plan.
type FleetTotalsJSON struct {
	SumsJSON
	Longest   float64 `json:"longest"` // The work of the busiest robot: its cost, or with a speed its seconds.
	Minimized string  `json:"minimized" enum:"total,longest"`
}

// FleetBoundJSON is the sums of a plan, and how far from the best that can be.
type FleetBoundJSON struct {
	FleetTotalsJSON
	Bound   float64 `json:"bound"`   // No plan has less of what is minimized: cost, or longest.
	Optimal bool    `json:"optimal"` // The plan is proved best.
}

// ShiftJSON is the work of one robot.
type ShiftJSON struct {
	Robot int       `json:"robot"` // From 1.
	Start PlaceJSON `json:"start"`
	Trips int       `json:"trips"`
	SumsJSON
}

// TourTripJSON is one trip of a plan.
type TourTripJSON struct {
	Trip   int                `json:"trip"`            // From 1, over all robots.
	Robot  int                `json:"robot"`           // From 1.
	Count  int                `json:"count"`           // Of targets, where a group counts as one.
	Load   map[string]float64 `json:"load"`            // The sum of each column that has a capacity.
	Groups []string           `json:"groups,omitzero"` // Those that it serves.
	SumsJSON
	StepsJSON
	Stops     List[StopJSON]     `json:"stops"` // In order of service.
	Path      CellsJSON          `json:"path"`  // Every cell entered.
	Waypoints List[WaypointJSON] `json:"waypoints"`
}

func secondsJSON(seconds float64) float64 { return rounded(seconds, spell.LengthDecimals) }

func (l *Workload) sumsJSON(s fleet.Sums) SumsJSON {
	j := SumsJSON{Length: lengthJSON(l.Units, s.Length), Cost: lengthJSON(l.Units, s.Cost)}
	if l.Problem.Speed > 0 {
		j.Seconds = new(secondsJSON(s.Seconds))
	}
	return j
}

func (l *Workload) totalsJSON(t fleet.Totals) FleetTotalsJSON {
	j := FleetTotalsJSON{l.sumsJSON(t.Sums), lengthJSON(l.Units, t.Longest), string(t.Minimized)}
	if l.Problem.Speed > 0 {
		j.Longest = secondsJSON(t.Longest)
	}
	return j
}

func (l *Workload) boundJSON(r fleet.Result) FleetBoundJSON {
	u := l.Units
	if _, unit := l.Figure(0); unit != u.Name() {
		u = grid.Units{} // Seconds need no converting.
	}
	return FleetBoundJSON{l.totalsJSON(r.Totals), boundedJSON(u, 0, r.Value(), r.Bound, r.Optimal).Bound, r.Optimal}
}

func (l *Workload) shiftsJSON(shifts []fleet.Sums) List[ShiftJSON] {
	return listOf(shifts, func(i int, s fleet.Sums) ShiftJSON {
		return ShiftJSON{i + 1, placeJSON(l.Units, l.Problem.Robots[i]), s.Trips, l.sumsJSON(s)}
	})
}

func (l *Workload) loadJSON(t fleet.Trip) map[string]float64 {
	loads := map[string]float64{}
	for d, c := range l.Problem.Capacities {
		loads[c.Name] = t.Loads[d]
	}
	return loads
}

func (l *Workload) tripJSON(t *Tour) TourTripJSON {
	r := t.Result
	return TourTripJSON{
		Trip: t.trip.number, Robot: t.trip.Robot + 1, Count: t.trip.Count, Load: l.loadJSON(t.trip.Trip), Groups: t.trip.Groups,
		SumsJSON:  l.sumsJSON(fleet.Sums{Length: r.Length, Cost: r.Cost, Seconds: t.Times.Seconds}),
		StepsJSON: stepsJSON(r.Path, r.Line),
		Stops: listOf(r.Stops, func(i int, s tour.Stop) StopJSON {
			stop := t.stopJSON(i, s)
			for _, target := range s.Targets {
				stop.Targets = append(stop.Targets, target+1)
			}
			return stop
		}),
		Path: CellsJSON(r.Path), Waypoints: waypointsJSON(t.routeFor(JSON)),
	}
}

func (f *Fleet) json() FleetJSON {
	r := f.Result
	j := FleetJSON{Found: f.Found, Unit: f.Units.Name(), Reason: f.Reason, Skipped: f.Targets.skipsJSON(f.Units, f.skips())}
	if !f.Found {
		return j
	}
	j.FleetBoundJSON, j.Robots = new(f.boundJSON(r)), f.shiftsJSON(r.Shifts)
	if r.Given > 0 {
		j.SavingJSON = savingJSON(f.Units, r.Cost, r.Given)
	}
	j.Trips = listOf(f.tours(), func(_ int, t *Tour) TourTripJSON { return f.tripJSON(t) })
	return j
}
