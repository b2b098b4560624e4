package network

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
)

// Path returns a cheapest path from point a to b on a network of cells, and of those one
// with the fewest turns. It returns nil if there is none, or ctx has ended.
func (n *Network) Path(ctx context.Context, a, b int32) (path grid.Path, cost int64) {
	nodes, cost := n.trace(ctx, a, b)
	for _, v := range nodes {
		if v < n.links.firstHub {
			path = append(path, n.tiles.cell(v))
		}
	}
	return path, cost
}

// Line is [Network.Path] on a network of lines.
func (n *Network) Line(ctx context.Context, a, b int32) (line grid.Line, cost int64) {
	nodes, cost := n.trace(ctx, a, b)
	for i, v := range nodes {
		if v < n.links.firstHub {
			linked := i > 0 && nodes[i-1] >= n.links.firstHub
			line = append(line, grid.Waypoint{Point: n.floor.(*lines).Nodes[v].Point(), Linked: linked})
		}
	}
	return line, cost
}

// A turn is a node reached by a straight run from an earlier turn.
type turn struct {
	node, from int32
	move       grid.Move
}

// trace returns the nodes of a cheapest way and its cost. It measures what is left to
// pay at each node, and then searches breadth first, by straight runs, down those costs.
func (n *Network) trace(ctx context.Context, a, b int32) ([]int32, int64) {
	s := n.borrow()
	defer n.giveBack(s)
	cost := s.astar(ctx, b, a, backward, graph.Far, true)
	if cost == graph.Far {
		return nil, cost
	}
	start, end := n.nodeOf[a], n.nodeOf[b]
	turns := []turn{{node: start, from: -1}}
	// By node: the moves by which a run has entered it, and a bit for no move.
	entered := map[int32]uint16{start: 1 << noMove}
	var first []arc
	for i := int32(0); turns[len(turns)-1].node != end; i++ {
		origin := turns[i].node
		first = n.arcs(first, origin, forward)
		for _, step := range first {
			for at, ok := origin, true; ok && s.cost(at) == step.cost+s.cost(step.to); step, ok = s.straightOn(step) {
				at = step.to
				before := entered[at]
				if before>>step.move&1 != 0 || turns[len(turns)-1].node == end {
					break
				}
				entered[at] = before | 1<<step.move
				if before == 0 {
					turns = append(turns, turn{at, i, step.move})
				}
			}
		}
	}
	return n.unwind(turns), cost
}

// straightOn returns the arc that goes on from step by the same move.
func (s *search) straightOn(step arc) (arc, bool) {
	if step.move == noMove {
		return arc{}, false
	}
	s.list = s.arcs(s.list, step.to, forward)
	for _, next := range s.list {
		if next.move == step.move {
			return next, true
		}
	}
	return arc{}, false
}

// unwind lists the nodes from the first of the turns to the last.
func (n *Network) unwind(turns []turn) []int32 {
	var nodes []int32
	for t := turns[len(turns)-1]; t.from >= 0; t = turns[t.from] {
		if t.move == noMove {
			nodes = append(nodes, t.node)
			continue
		}
		for v := t.node; v != turns[t.from].node; v = n.tiles.step(v, t.move.Opposite()) {
			nodes = append(nodes, v)
		}
	}
	nodes = append(nodes, turns[0].node)
	slices.Reverse(nodes)
	return nodes
}
