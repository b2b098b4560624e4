// Package sight answers questions about straight lines across a grid: whether a
// robot can drive along one, which cells it enters, and what is in the way.
// Everything is in cells.
package sight

import (
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// Margin is how far a clear line stays from any cell that the body does not fit
// on. Its ends may be rounded by half as much, and the line is still legal.
const Margin = 0.01

// A Space is the part of a grid that a robot can get to. It never changes.
type Space struct {
	grid       *grid.Grid
	cols, rows int
	moves      []grid.MoveSet
	room       []uint8 // 0 where the robot cannot get, 1 on the rim of the rest, then 1 more a ring
}

// New returns the space of the cells that reached marks, by [grid.Grid.Index].
// No move may lead out of them, as with those of [grid.Grid.Reachable].
func New(g *grid.Grid, reached []bool) *Space {
	s := &Space{grid: g, cols: g.Width(), rows: g.Height()}
	s.moves, _ = g.MoveTable()
	s.measureRoom(reached)
	return s
}

// Has reports whether the robot can get to c.
func (s *Space) Has(c grid.Cell) bool { return s.grid.Contains(c) && s.room[s.grid.Index(c)] > 0 }

// Room returns 0 for the index of a cell outside the space, 1 for one on its rim,
// and one more for each square ring of cells further in, up to 255.
func (s *Space) Room(index int) int { return int(s.room[index]) }

// measureRoom is a chessboard distance transform in two passes. A cell off the
// rim has all four straight moves, so it is never on the edge of the map.
func (s *Space) measureRoom(reached []bool) {
	const straight = 1<<grid.DownRight - 1
	room, w := make([]uint8, len(s.moves)), s.cols
	for i, inside := range reached {
		switch {
		case !inside:
		case s.moves[i]&straight != straight:
			room[i] = 1
		default:
			room[i] = 1 + min(room[i-1], room[i-w-1], room[i-w], room[i-w+1], math.MaxUint8-1)
		}
	}
	for i := len(room) - 1; i >= 0; i-- {
		if room[i] > 1 {
			room[i] = 1 + min(room[i]-1, room[i+1], room[i+w-1], room[i+w], room[i+w+1])
		}
	}
	s.room = room
}

// Clear reports whether the robot can drive straight from a to b: it can get to
// every cell within Margin of the line, and no thin wall comes that near.
func (s *Space) Clear(a, b grid.Point) bool {
	const edge = 0.5 - 2*Margin
	if !(min(a.X, b.X, a.Y, b.Y) > -edge && max(a.X, b.X) < float64(s.cols-1)+edge && max(a.Y, b.Y) < float64(s.rows-1)+edge) {
		return false
	}
	// Turn the map so that the line runs left to right, no steeper than a diagonal.
	strideX, strideY, forward, sideways := 1, s.cols, grid.Right, grid.Down
	if math.Abs(b.Y-a.Y) > math.Abs(b.X-a.X) {
		a.X, a.Y, b.X, b.Y = a.Y, a.X, b.Y, b.X
		strideX, strideY, forward, sideways = strideY, strideX, sideways, forward
	}
	if a.X > b.X {
		a, b = b, a
	}
	slope := 0.0
	if b.X > a.X {
		slope = (b.Y - a.Y) / (b.X - a.X)
	}
	// height is half a cell too great, so that int rounds it to a row.
	height := func(x float64) float64 { return a.Y + 0.5 + (Clamp(x, a.X, b.X)-a.X)*slope }
	rowsBetween := func(x0, x1 float64) (first, last int) {
		if slope < 0 {
			x0, x1 = x1, x0
		}
		return int(height(x0) - Margin), int(height(x1) + Margin)
	}
	for x, end := int(a.X+0.5-Margin), int(b.X+0.5+Margin); x <= end; x++ {
		column, centre := x*strideX, float64(x)
		if room := int(s.room[column+int(height(centre))*strideY]); room >= 3 {
			x += room - 3 // so far, the line touches no cell of the rim
			continue
		}
		first, last := rowsBetween(centre-0.5-Margin, centre+0.5+Margin)
		if s.room[column+first*strideY] == 0 || !s.allHave(sideways, column+first*strideY, strideY, last-first) {
			return false
		}
		first, last = rowsBetween(centre+0.5-Margin, centre+0.5+Margin)
		if x < end && !s.allHave(forward, column+first*strideY, strideY, last-first+1) {
			return false
		}
	}
	return true
}

// Clamp returns v, or the nearer of low and high if it is not between them.
// It is faster than min and max, which must look out for NaN.
func Clamp(v, low, high float64) float64 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}

// allHave reports whether m leaves each of n cells, stride apart.
func (s *Space) allHave(m grid.Move, i, stride, n int) bool {
	for ; n > 0; n, i = n-1, i+stride {
		if !s.moves[i].Has(m) {
			return false
		}
	}
	return true
}
