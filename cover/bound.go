package cover

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// lowerBound returns a number of seconds that the busiest robot of any plan must drive.
// docs/architecture.md has the argument.
func (s *site) lowerBound(ctx context.Context) float64 {
	radius := s.ToolWidth/2 + 1e-5 // A hair more than the tool of [Score].
	starts := s.Starts()
	slices.SortFunc(starts, func(a, b grid.Cell) int { return s.Grid.Index(a) - s.Grid.Index(b) })
	starts = slices.Compact(starts)

	// How many dirty cells a trip must be at least so long to clean, in whole cells.
	cellsAt := make([]int, 2*(s.Grid.Width()+s.Grid.Height()))
	nearest, dirty := math.Inf(1), 0
	for i, state := range s.before {
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return 0
		}
		if state != Missed {
			continue
		}
		at, shortest := s.Grid.Cell(i).Point(), math.Inf(1)
		for _, start := range starts {
			way := max(sight.Distance(start.Point(), at)-radius, 0)
			nearest = min(nearest, way)
			if end, fixed := s.endFor(start); fixed {
				way += max(sight.Distance(at, end.Point())-radius, 0)
			}
			shortest = min(shortest, way)
		}
		cellsAt[int(shortest)]++
		dirty++
	}
	need := dirty - s.spare(s.inReach)
	if need <= 0 {
		return 0
	}
	farthest := 0
	for nearer := cellsAt[0]; nearer < need; nearer += cellsAt[farthest] {
		farthest++
	}

	// The square of each cleaned cell lies in the track of the tool grown by half a cell.
	robots := float64(len(s.Crew) + 1)
	footprint, width := math.Pi*radius*radius+4*radius+1, 2*radius+math.Sqrt2
	lanes := (float64(need)/robots - footprint) / width
	if len(s.Crew) == 0 && !s.hasRange() {
		lanes += nearest
	}
	return s.motion.Seconds(s.motion.Drive(max(lanes, float64(farthest))))
}
