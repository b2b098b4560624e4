package dist

import (
	"github.com/tilewalk/tilewalk/internal/graph"
)

// The searches of this file do on a roadmap what the others do on the grid. They mark
// its nodes where those mark cells.

// depart begins a search of the roadmap.
func (w *search) depart() {
	w.begin()
	w.level, w.later = w.level[:0], w.later[:0]
}

// drive is Dijkstra's method from the nodes that are waiting. It tells visit of each node
// as its mark becomes final, until that returns false. A node hands its owner on, if owners
// is not nil. drive reports whether the context let it finish.
func (w *search) drive(r *roadmap, owners []int32, visit func(node int32, d int64) bool) bool {
	for expanded := 1; len(w.later) > 0; expanded++ {
		at := w.pop()
		mark := w.base - at.estimate
		if mark != w.marks[at.cell] {
			continue // reached by a shorter way since
		}
		if visit != nil && !visit(at.cell, at.estimate) {
			break
		}
		if expanded%checkEvery == 0 && w.ctx.Err() != nil {
			return false
		}
		for _, arc := range r.lists.At(at.cell) {
			if reached := mark - r.roads[arc.Edge].Length; reached > w.marks[arc.To] {
				w.marks[arc.To] = reached
				if owners != nil {
					owners[arc.To] = owners[at.cell]
				}
				w.push(node{estimate: w.base - reached, cell: arc.To})
			}
		}
	}
	return true
}

// floodRoads is [search.flood] from point a.
func (w *search) floodRoads(r *roadmap, a int32, visit func(point int32, d int64) bool) bool {
	w.depart()
	w.marks[r.nodeOf[a]] = w.base
	w.push(node{cell: r.nodeOf[a]})
	return w.drive(r, nil, func(node int32, d int64) bool {
		p := r.junctions[node].point
		return p < 0 || w.visitAt(p, d, visit)
	})
}

// growRoads is [search.grow].
func (w *search) growRoads(r *roadmap, seeds []seed) []int32 {
	w.depart()
	owners := make([]int32, len(r.junctions))
	for _, seed := range seeds {
		if at := r.nodeOf[seed.point]; w.base-seed.delay > w.marks[at] {
			w.marks[at], owners[at] = w.base-seed.delay, seed.point+1
			w.push(node{estimate: seed.delay, cell: at})
		}
	}
	if !w.drive(r, owners, nil) {
		return nil
	}
	return owners
}

// astarRoads is [search.astar] between two points.
func (w *search) astarRoads(r *roadmap, a, b int32, limit int64, all bool) (d int64, expanded int) {
	w.depart()
	d = graph.Far
	goal := r.junctions[r.nodeOf[b]]
	reach := func(at int32, mark int64) {
		dx, dy := r.junctions[at].x-goal.x, r.junctions[at].y-goal.y
		if next := (node{w.base - mark + w.across(int(dx), int(dy)), at, dx, dy}); next.estimate < limit {
			w.marks[at] = mark
			w.push(next)
		}
	}
	for reach(r.nodeOf[a], w.base); len(w.later) > 0; {
		at := w.pop()
		mark := w.marks[at.cell]
		if at.estimate >= limit {
			break
		}
		if at.estimate != w.base-mark+w.across(int(at.dx), int(at.dy)) {
			continue // reached by a shorter way since
		}
		if at.cell == r.nodeOf[b] {
			d, limit = at.estimate, at.estimate+1
			if !all {
				break
			}
		}
		expanded++
		if expanded%checkEvery == 0 && w.ctx.Err() != nil {
			return graph.Far, expanded
		}
		for _, arc := range r.lists.At(at.cell) {
			if reached := mark - r.roads[arc.Edge].Length; reached > w.marks[arc.To] {
				reach(arc.To, reached)
			}
		}
	}
	return d, expanded
}
