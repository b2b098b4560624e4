package cover

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// Score measures any polyline as [Plan] measures its own, and lists its
// collisions. It is driven from its own first waypoint; p.Start only says which
// floor is in reach, and p.Return and p.Coverage play no part.
func Score(ctx context.Context, p Problem, waypoints []grid.Point) (Result, error) {
	if len(waypoints) == 0 {
		return Result{}, errors.New("the route has no waypoints")
	}
	if err := checkRoute(waypoints); err != nil {
		return Result{}, err
	}
	waypoints = slices.Clone(waypoints)
	return onSite(ctx, p, false, func(ctx context.Context, s *site) (Result, error) {
		r := s.score(ctx, waypoints)
		r.Collisions = s.collisions(ctx, waypoints)
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		return r, nil
	})
}

func (s *site) score(ctx context.Context, route []grid.Point) Result {
	r := s.drive(route)
	r.States = slices.Clone(s.before)
	s.sweep(ctx, r.States, route, Cleaned)
	var cells [Done + 1]int
	for _, state := range r.States {
		cells[state]++
	}
	r.Cleaned, r.Missed, r.OutOfReach, r.Done = cells[Cleaned], cells[Missed], cells[OutOfReach], cells[Done]
	r.Coverage = float64(r.Cleaned+r.Done) / float64(r.Cleaned+r.Done+r.Missed)
	return r
}

// drive returns a result with just the route's length, turning and time.
func (s *site) drive(route []grid.Point) Result {
	r := Result{Waypoints: route}
	r.Length, r.Turning, r.Seconds = s.motion.Measure(route)
	return r
}

// sweep gives the missed cells that route cleans the state to.
func (s *site) sweep(ctx context.Context, states []State, route []grid.Point, to State) {
	missed, clean := func(i int) bool { return states[i] == Missed }, func(i int) { states[i] = to }
	for i := 0; i < len(route) && ctx.Err() == nil; i++ {
		s.floor.Sweep(floor.Leg{A: route[max(i-1, 0)], B: route[i]}, missed, clean)
	}
}

func (s *site) collisions(ctx context.Context, route []grid.Point) []Collision {
	var found []Collision
	seen := map[grid.Cell]bool{}
	for i := 0; i < len(route) && ctx.Err() == nil; i++ {
		s.floor.Collisions(route[max(i-1, 0)], route[i], func(c grid.Cell) {
			if !seen[c] {
				seen[c] = true
				found = append(found, Collision{i, c, cmp.Or(s.Grid.Obstacle(c), "behind a wall")})
			}
		})
	}
	return found
}
