package dist

import (
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
)

// floodAll is [search.flood] for a flood that is likely to cover much of the map.
// It reports whether the context let it finish.
//
// With straight moves only, it can afford to copy the table of moves and strike
// out each cell as it is reached. That touches a byte for each cell instead of
// thirteen, and is two to three times as quick.
func (w *search) floodAll(a int32, visit func(point int32, d int64) bool) bool {
	if w.g.Diagonals() || w.roadmap() != nil {
		return w.flood(a, visit)
	}
	const isPoint, setBits = 1 << 4, 5
	w.unseen = append(w.unseen[:0], w.moves...)
	unseen, width := w.unseen, uint32(w.g.Width())
	for _, p := range w.points {
		unseen[w.g.Index(p)] |= isPoint
	}
	// An entry of a wavefront is a cell, above what the table held for it.
	origin := uint32(w.g.Index(w.points[a]))
	front, next := []uint32{origin<<setBits | uint32(unseen[origin])}, []uint32(nil)
	unseen[origin] = 0
	for d, unchecked := int64(0), 0; len(front) > 0; d += Straight {
		next = slices.Grow(next[:0], 4*len(front))[:4*len(front)]
		found := 0
		enter := func(c uint32) {
			if set := unseen[c]; set != 0 {
				unseen[c], next[found] = 0, c<<setBits|uint32(set)
				found++
			}
		}
		for _, entry := range front {
			c, set := entry>>setBits, grid.MoveSet(entry)
			if set&isPoint != 0 && !w.visitAt(w.pointAt[c]-1, d, visit) {
				return true
			}
			if set.Has(grid.Right) {
				enter(c + 1)
			}
			if set.Has(grid.Down) {
				enter(c + width)
			}
			if set.Has(grid.Left) {
				enter(c - 1)
			}
			if set.Has(grid.Up) {
				enter(c - width)
			}
		}
		unchecked += len(front)
		if unchecked > checkEvery {
			unchecked = 0
			if w.ctx.Err() != nil {
				return false
			}
		}
		front, next = next[:found], front
	}
	return true
}

// row returns the distances from point a, clipped to 32 bits, or nil if the
// context has ended.
func (w *search) row(a int32) []uint32 {
	row, left := make([]uint32, len(w.points)), len(w.points)
	if !w.floodAll(a, func(b int32, d int64) bool {
		row[b] = uint32(min(d, clipped))
		left--
		return left > 0
	}) {
		return nil
	}
	return row
}

// fewPoints is the number of points up to which a search asks about most pairs
// sooner or later, so that all rows would be bought anyway.
const fewPoints = 128

// fillRows makes all rows at once, on all cores.
func (s *Space) fillRows() {
	par.For(s.threads, len(s.points), func(_, a int) {
		w := s.borrow()
		defer s.giveBack(w)
		if s.rows[a].Load() == nil && s.ctx.Err() == nil {
			if row := w.row(int32(a)); row != nil {
				s.rows[a].Store(&row)
			}
		}
	})
}
