package dist

import (
	"context"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
)

// A node is a cell waiting in A*, placed relative to the goal.
type node struct {
	estimate     int64
	cell, dx, dy int32
}

var moveX, moveY = [8]int32{1, 0, -1, 0, 1, -1, -1, 1}, [8]int32{0, 1, 0, -1, 1, 1, -1, -1}

// astar returns the distance between two cells if it is less than limit, or else
// graph.Far, and the number of cells expanded. With all set, it goes on until
// every cell of every shortest path has its final mark. gates, if not nil, are those of this leg.
func (w *search) astar(ctx context.Context, from, to grid.Cell, limit int64, all bool, gates *gates) (d int64, expanded int) {
	w.begin()
	marks, goal := w.marks, int32(w.g.Index(to))
	dx, dy := from.X-to.X, from.Y-to.Y
	w.level, w.later = w.level[:0], w.later[:0]
	if first := (node{w.across(dx, dy), int32(w.g.Index(from)), int32(dx), int32(dy)}); first.estimate < limit {
		marks[first.cell] = w.base
		w.level = append(w.level, first)
	}
	for d = graph.Far; len(w.level)+len(w.later) > 0; {
		at := w.pop()
		mark := marks[at.cell]
		if at.estimate >= limit {
			break
		}
		if at.estimate != w.base-mark+w.across(int(at.dx), int(at.dy)) {
			continue // reached by a shorter way since
		}
		if at.cell == goal {
			d, limit = at.estimate, at.estimate+1
			if !all {
				break
			}
		}
		if gates != nil && !gates.admit(w.Space, at, w.base-mark) {
			continue
		}
		expanded++
		if expanded%checkEvery == 0 && ctx.Err() != nil {
			return graph.Far, expanded
		}
		for s := w.moves[at.cell]; s != 0; s &= s - 1 {
			m := s.First()
			n, reached := at.cell+int32(w.offsets[m]), mark-moveCost[m]
			if reached <= marks[n] {
				continue
			}
			next := node{cell: n, dx: at.dx + moveX[m], dy: at.dy + moveY[m]}
			next.estimate = w.base - reached + w.across(int(next.dx), int(next.dy))
			marks[n] = reached
			// Taking the newest of equal estimates first crosses open floor in one dive.
			if next.estimate == at.estimate {
				w.level = append(w.level, next)
			} else if next.estimate < limit {
				w.push(next)
			}
		}
	}
	return d, expanded
}

func (w *search) push(n node) {
	h := append(w.later, n)
	i := len(h) - 1
	for ; i > 0 && h[(i-1)/2].estimate > n.estimate; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], w.later = n, h
}

func (w *search) pop() node {
	if n := len(w.level) - 1; n >= 0 {
		top := w.level[n]
		w.level = w.level[:n]
		return top
	}
	h, n := w.later, len(w.later)-1
	top, last, i := h[0], h[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && h[child+1].estimate < h[child].estimate {
			child++
		}
		if h[child].estimate >= last.estimate {
			break
		}
		h[i] = h[child]
	}
	h[i], w.later = last, h[:n]
	return top
}
