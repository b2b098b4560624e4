package parts

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// minPiece is the length, in tool widths, that a stroke must run into another territory to
// be cut at the border. Each cut costs two more turns.
const minPiece = 10

// Deal gives each stroke to the robot whose territory it lies in.
func Deal(f *floor.Floor, strokes []floor.Leg, owner []uint8, robots int) [][]floor.Leg {
	legs := make([][]floor.Leg, robots)
	for _, stroke := range strokes {
		a, b := stroke.A, stroke.B
		steps := max(int(math.Ceil(sight.Distance(a, b))), 1)
		at := func(step int) grid.Point {
			if step == steps {
				return b
			}
			return sight.Along(a, b, float64(step)/float64(steps))
		}
		// The piece from begin has so many steps in each territory, and the last run of them began at run.
		begin, run, inside := 0, 0, make([]int, robots)
		most := func() int { return slices.Index(inside, slices.Max(inside)) }
		long := int(minPiece * max(f.Width, 1))
		for step := range steps {
			robot := int(owner[f.IndexOf(at(step))])
			if robot != int(owner[f.IndexOf(at(run))]) {
				run = step
			}
			if holder := most(); holder != robot && inside[holder] >= long && step-run >= long {
				legs[holder] = append(legs[holder], floor.Leg{A: at(begin), B: at(run)})
				begin = run
				clear(inside)
				inside[robot] = step - run
			}
			inside[robot]++
		}
		legs[most()] = append(legs[most()], floor.Leg{A: at(begin), B: b})
	}
	return legs
}
