package dist

import (
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
)

// A roadmap is a graph with the distances of the grid among the points, and on open
// floor far fewer nodes: the points, and the corners round which a shortest path may
// have to bend. It is Uras, Koenig and Hernández's subgoal graph.
//
// Where a square of four cells is open, a path that goes straight and then slants can
// slant first instead. So some shortest path is, from each node to the next, a diagonal
// run and then a straight one. With four moves the same holds, if crossing an open
// square is taken for a diagonal that costs two steps.
type roadmap struct {
	junctions []junction // in row-by-row order
	nodeOf    []int32    // by point
	roads     []graph.Edge
	lists     graph.Lists
}

type junction struct {
	cell  int32
	x, y  int32
	point int32 // the first that lies here, or -1
}

// A roadmap pays only on a map of some size, for more than a few searches, and with
// so many cells for each node. A flood with four moves is the harder to beat.
const (
	minRoadCells, minRoadPoints = 128 * 128, 4
	cellsPerNode4               = 12
	cellsPerNode8               = 6
)

// usualRoadsPerNode is enough for most maps.
const usualRoadsPerNode = 8

// chooseRoadmap returns the space's roadmap, or nil if floods of the grid serve better.
func (s *Space) chooseRoadmap() *roadmap {
	cells, perNode := len(s.moves), cellsPerNode4
	if s.g.Diagonals() {
		perNode = cellsPerNode8
	}
	if cells < minRoadCells || len(s.points) < minRoadPoints || len(s.points) > cells/perNode {
		return nil
	}
	return s.newRoadmap(cells/perNode, usualRoadsPerNode)
}

// newRoadmap returns nil if the context ends, or the graph would have more nodes than
// most or more roads than roadsPerNode times that.
func (s *Space) newRoadmap(most, roadsPerNode int) *roadmap {
	moves, _ := s.g.WithDiagonals().MoveTable()
	r := &roadmap{nodeOf: make([]int32, len(s.points))}
	var isCorner [256]bool
	for set := range isCorner {
		isCorner[set] = bends(grid.MoveSet(set))
	}
	// Counting first spares a large map the copies of slices that grow.
	nodes := 0
	for c, set := range moves {
		if isCorner[set] || s.pointAt[c] != 0 {
			nodes++
		}
	}
	if nodes > most {
		return nil
	}
	r.junctions, r.roads = make([]junction, 0, nodes), make([]graph.Edge, 0, usualRoadsPerNode*nodes)
	for c, set := range moves {
		if isCorner[set] || s.pointAt[c] != 0 {
			at := s.g.Cell(c)
			r.junctions = append(r.junctions, junction{int32(c), int32(at.X), int32(at.Y), s.pointAt[c] - 1})
		}
	}
	for p, c := range s.points {
		node, _ := slices.BinarySearchFunc(r.junctions, int32(s.g.Index(c)), func(j junction, cell int32) int { return int(j.cell - cell) })
		r.nodeOf[p] = int32(node)
	}
	b := roadBuilder{Space: s, roadmap: r, slants: moves, ahead: make([]int32, len(moves))}
	for straight := range grid.DownRight {
		b.look(straight)
		for node := range r.junctions {
			b.link(int32(node), straight)
			if len(r.roads) > roadsPerNode*most || node%1024 == 0 && s.ctx.Err() != nil {
				return nil
			}
		}
	}
	r.roads = slices.Clone(graph.Distinct(r.roads, len(r.junctions)))
	r.lists = graph.ListsOf(len(r.junctions), r.roads)
	return r
}

// slantAfter returns the diagonal between a straight move and the next one clockwise.
func slantAfter(straight grid.Move) grid.Move { return grid.DownRight + straight%4 }

// bends reports whether a cell with these moves is a corner: it can be left two ways at
// a right angle, and the square between them is not open.
func bends(set grid.MoveSet) bool {
	for m := range grid.DownRight {
		if set.Has(m) && set.Has((m+1)%4) && !set.Has(slantAfter(m)) {
			return true
		}
	}
	return false
}

// A roadBuilder finds the roads that end in a run of one straight move at a time.
type roadBuilder struct {
	*Space
	*roadmap
	slants []grid.MoveSet // the grid's moves, with a diagonal across each open square
	ahead  []int32        // by cell: the first node on the run from it, itself included, or -1
}

// look fills in ahead for a move.
func (b *roadBuilder) look(straight grid.Move) {
	offset, cell, node, step := b.offsets[straight], 0, 0, 1
	if offset > 0 {
		cell, node, step = len(b.ahead)-1, len(b.junctions)-1, -1
	}
	for ; uint(cell) < uint(len(b.ahead)); cell += step {
		switch {
		case uint(node) < uint(len(b.junctions)) && int(b.junctions[node].cell) == cell:
			b.ahead[cell] = int32(node)
			node += step
		case b.slants[cell].Has(straight):
			b.ahead[cell] = b.ahead[cell+offset]
		default:
			b.ahead[cell] = -1
		}
	}
}

// link adds the roads from a node along a straight move, at once or after a diagonal run
// beside it. A node at the end of a run no shorter than an earlier one needs no road: no
// corner lies between the two, so the way through the earlier node is as short.
func (b *roadBuilder) link(from int32, straight grid.Move) {
	origin := b.junctions[from]
	if !b.slants[origin.cell].Has(straight) {
		return
	}
	// add lays a road to a node if its straight run is under limit, and returns the new limit.
	add := func(to int32, limit int) int {
		if to < 0 {
			return limit
		}
		dx, dy := int(b.junctions[to].x-origin.x), int(b.junctions[to].y-origin.y)
		run := max(dx, -dx) - max(dy, -dy)
		run = max(run, -run)
		if run < limit {
			b.roads = append(b.roads, graph.Edge{A: from, B: to, Length: b.across(dx, dy)})
		}
		return min(run, limit)
	}
	direct := add(b.ahead[int(origin.cell)+b.offsets[straight]], grid.MaxCells)
	for _, slant := range [2]grid.Move{slantAfter(straight), slantAfter(straight + 3)} {
		// A node on the diagonal itself has a run of 0, and so ends it.
		for cell, limit := int(origin.cell), direct; limit > 0 && b.slants[cell].Has(slant); {
			cell += b.offsets[slant]
			limit = add(b.ahead[cell], limit)
		}
	}
}
