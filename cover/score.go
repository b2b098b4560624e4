package cover

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// Score measures any polyline as [Plan] measures its own, and lists its
// collisions. It is driven from its own first waypoint; p.Start only says which
// floor is in reach. [Check] also holds a route to the rest of the problem.
func Score(ctx context.Context, p Problem, waypoints []grid.Point) (Result, error) {
	return scoreTrips(ctx, p, []Trip{{Waypoints: waypoints}})
}

func scoreTrips(ctx context.Context, p Problem, given []Trip) (Result, error) {
	noWaypoints := func(t Trip) bool { return len(t.Waypoints) == 0 }
	if len(given) == 0 || slices.ContainsFunc(given, noWaypoints) {
		return Result{}, errors.New("the route has no waypoints")
	}
	var trips []floor.Trip
	for _, t := range given {
		if err := checkRoute(t.Waypoints); err != nil {
			return Result{}, err
		}
		if t.Robot < 0 || t.Robot >= MaxRobots {
			return Result{}, fmt.Errorf("a trip is of robot %d, and the limit is %d robots", t.Robot+1, MaxRobots)
		}
		trips = append(trips, floor.Trip{Robot: t.Robot, Route: slices.Clone(t.Waypoints)})
	}
	return onSite(ctx, p, false, func(ctx context.Context, s *site) (Result, error) {
		r := s.score(ctx, trips)
		r.Collisions = s.collisions(ctx, trips)
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		return r, nil
	})
}

// score measures trips, and keeps their routes. The result is of no use if ctx has ended.
func (s *site) score(ctx context.Context, trips []floor.Trip) Result {
	r := s.drive(trips)
	r.Bound, r.Warnings, r.States = s.bound, s.warnings, slices.Clone(s.before)
	if s.Rooms {
		s.sweepRooms(ctx, &r)
	} else {
		for _, t := range trips {
			for i := 0; i < len(t.Route) && ctx.Err() == nil; i++ {
				s.sweep(r.States, floor.Leg{A: t.Route[max(i-1, 0)], B: t.Route[i]}, func(cell int) { r.States[cell] = Cleaned })
			}
		}
	}
	cells := countStates(r.States)
	r.Cleaned, r.Missed, r.OutOfReach, r.Done, r.Denied = cells[Cleaned], cells[Missed], cells[OutOfReach], cells[Done], cells[Denied]
	r.Coverage = float64(r.Cleaned+r.Done) / float64(s.inReach)
	r.FloorCoverage = float64(r.Cleaned+r.Done) / float64(s.joined)
	if s.Edges {
		r.EdgeCoverage = s.edgeCoverage(r.States)
	}
	return r
}

// drive returns a result with just the trips, and their length, turning and time.
func (s *site) drive(trips []floor.Trip) (r Result) {
	var busy [MaxRobots]float64
	for _, t := range trips {
		length, turning, cost := s.motion.Measure(t.Route)
		seconds := s.motion.Seconds(cost)
		r.Trips = append(r.Trips, Trip{Robot: t.Robot, Waypoints: t.Route, Length: length, Turning: turning, Seconds: seconds})
		r.Length += length
		r.Turning += turning
		r.Seconds += seconds
		busy[t.Robot] += seconds
	}
	r.Longest = slices.Max(busy[:])
	if len(trips) == 1 {
		r.Waypoints = trips[0].Route
	}
	return r
}

// sweep calls clean with each missed cell that the tool passes over along l.
func (s *site) sweep(states []State, l floor.Leg, clean func(cell int)) {
	s.floor.Sweep(l, func(cell int) bool { return states[cell] == Missed }, clean)
}

func (s *site) edgeCoverage(states []State) float64 {
	edge, missed := 0, 0
	for i, state := range states {
		if state != Ignored && s.floor.IsEdge(i) {
			edge++
			if state == Missed {
				missed++
			}
		}
	}
	return 1 - float64(missed)/float64(max(edge, 1))
}

func (s *site) collisions(ctx context.Context, trips []floor.Trip) []Collision {
	var found []Collision
	seen := map[grid.Cell]bool{}
	for k, t := range trips {
		for i := 0; i < len(t.Route) && ctx.Err() == nil; i++ {
			s.floor.Collisions(t.Route[max(i-1, 0)], t.Route[i], func(c grid.Cell) {
				if !seen[c] {
					seen[c] = true
					found = append(found, Collision{Waypoint: i, Cell: c, Reason: s.obstacle(c), Trip: k})
				}
			})
		}
	}
	return found
}

// obstacle says why a route collides in c.
func (s *site) obstacle(c grid.Cell) string {
	if s.Margin > 0 && s.Grid.Open(c) && !s.floor.Grid.Open(c) {
		return "within the margin"
	}
	return cmp.Or(s.Grid.Obstacle(c), s.floor.Grid.Obstacle(c), "behind a wall")
}
