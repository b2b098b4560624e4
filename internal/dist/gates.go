package dist

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// A gate is a node of the roadmap on a shortest path of a leg, placed relative to its goal.
type gate struct {
	distance int64 // from the leg's beginning
	dx, dy   int32
}

// Gates keep the search for every shortest path of a long leg to those paths, where A*
// alone would fill an ellipse. From a cell of such a path, some gate is as near as if
// there were no walls.
type gates struct {
	list   []gate // in order of distance
	latest int    // the gate that served the last cell, and mostly serves the next
}

// gatedSteps is the length of a leg, with no walls, from which gates pay.
const gatedSteps = 200

// gatesOf returns the gates from point a to b, or nil if there are none to be had.
func (w *search) gatesOf(a, b int32) *gates {
	from, to := w.points[a], w.points[b]
	if w.across(from.X-to.X, from.Y-to.Y) < gatedSteps*Straight || w.roadmap() == nil {
		return nil
	}
	r := w.roadmap()
	if d, _ := w.astarRoads(r, a, b, graph.Far, true); d == graph.Far {
		return nil
	}
	type marked struct {
		node int32
		mark int64
	}
	var list []gate
	// Each node's mark is wiped as it is found, so that it is found only once.
	for stack := []marked{{r.nodeOf[b], w.marks[r.nodeOf[b]]}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		list = append(list, gate{w.base - at.mark, r.junctions[at.node].x - int32(to.X), r.junctions[at.node].y - int32(to.Y)})
		for _, arc := range r.lists.At(at.node) {
			if mark := w.marks[arc.To]; mark == at.mark+r.roads[arc.Edge].Length {
				stack = append(stack, marked{arc.To, mark})
				w.marks[arc.To] = 0
			}
		}
	}
	slices.SortFunc(list, func(x, y gate) int { return cmp.Compare(x.distance, y.distance) })
	return &gates{list: list}
}

// admit reports whether a cell at that distance may be on a shortest path.
func (g *gates) admit(s *Space, at node, distance int64) bool {
	serves := func(next gate) bool {
		return distance+s.across(int(next.dx-at.dx), int(next.dy-at.dy)) == next.distance
	}
	if serves(g.list[g.latest]) {
		return true
	}
	first, _ := slices.BinarySearchFunc(g.list, distance, func(x gate, d int64) int { return cmp.Compare(x.distance, d) })
	i := slices.IndexFunc(g.list[first:], serves)
	if i >= 0 {
		g.latest = first + i
	}
	return i >= 0
}
