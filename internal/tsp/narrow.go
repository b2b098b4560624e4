package tsp

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/corridor"
)

// lookForCorridorsAt is the work after which a route that is still not proved is worth
// looking at as a network of corridors.
const lookForCorridorsAt = 1e8

// sweepCorridors solves a narrow network exactly. It waits until the rounds have taken
// as much work as it will, so it at most doubles the time of a proof by branch and cut.
func (s *solver) sweepCorridors(ctx context.Context) {
	if s.done < lookForCorridorsAt || s.bound >= s.best.Length {
		return
	}
	if s.networked != nil {
		if network := s.networked.Network(corridor.MaxJunctions); network != nil {
			s.corridors = corridor.New(network, s.route.FixedEnd)
		}
		s.networked = nil
	}
	if s.corridors == nil || s.done < s.corridors.Work {
		return
	}
	order, length := s.corridors.Solve(ctx)
	s.corridors = nil
	if order == nil {
		return
	}
	if free := s.route.Free(); free >= 0 {
		order = append(order, free)
	}
	s.best, s.bound = graph.Tour{Order: order, Length: length}, length
}
