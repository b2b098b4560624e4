package floor

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A Finder looks for ways across the floor. Each goroutine needs its own.
type Finder struct {
	*Floor
	from  grid.Point
	queue []int32
	came  []uint8 // 1 + the move by which the search entered a cell
}

// NewFinder returns a finder that has not searched yet.
func (f *Floor) NewFinder() *Finder { return &Finder{Floor: f, came: make([]uint8, len(f.InReach))} }

// IndexOf returns the index of the cell that holds p.
func (f *Floor) IndexOf(p grid.Point) int32 { return int32(f.Grid.Index(sight.CellOf(p))) }

// Search goes breadth first from a point until visit returns false, and reports whether it did.
func (f *Finder) Search(ctx context.Context, from grid.Point, visit func(i int32, steps int) bool) bool {
	for _, i := range f.queue {
		f.came[i] = 0
	}
	moves, offsets := f.Grid.MoveTable()
	f.from, f.queue = from, append(f.queue[:0], f.IndexOf(from))
	f.came[f.queue[0]] = 1
	for head, ring, steps := 0, 1, 0; head < len(f.queue); head++ {
		if head == ring {
			ring, steps = len(f.queue), steps+1
		}
		i := f.queue[head]
		if !visit(i, steps) {
			return true
		}
		if head%(1<<16) == 0 && ctx.Err() != nil {
			return false
		}
		for s := moves[i] & (1<<grid.DownRight - 1); s != 0; s &= s - 1 {
			if n := i + int32(offsets[s.First()]); f.came[n] == 0 {
				f.came[n] = 1 + uint8(s.First())
				f.queue = append(f.queue, n)
			}
		}
	}
	return false
}

// Via returns the corners of a way to a point that the last search found.
func (f *Finder) Via(to grid.Point) (corners []grid.Point) {
	if f.Clear(f.from, to) {
		return nil
	}
	var path []grid.Point
	for c, first := sight.CellOf(to), sight.CellOf(f.from); ; {
		path = append(path, c.Point())
		if c == first {
			break
		}
		c = c.Step(grid.Move(f.came[f.Grid.Index(c)] - 1).Opposite())
	}
	slices.Reverse(path)
	// Each point of path is in sight of the one before, and to of the last.
	for i, here := 0, f.from; !f.Clear(here, to); i++ {
		for step := len(path); step > 0; step /= 2 {
			if i+step < len(path) && f.Clear(here, path[i+step]) {
				i += step
			}
		}
		here = path[i]
		corners = append(corners, here)
	}
	return corners
}
