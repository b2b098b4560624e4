package dist

import (
	"math/bits"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
)

// forwardMoves holds one of each move and its opposite.
const forwardMoves = 1<<grid.Right | 1<<grid.Down | 1<<grid.DownRight | 1<<grid.DownLeft

// Network returns the cells that can be reached and the moves between them, as
// [graph.Networked] asks.
func (s *Space) Network(junctions int) *graph.Network {
	if !s.g.Plain() || s.g.AnyAngle() {
		return nil
	}
	cells := []int{s.g.Index(s.points[0])}
	nodeAt := map[int]int32{cells[0]: 0}
	network := &graph.Network{}
	for node := 0; node < len(cells); node++ {
		moves := s.moves[cells[node]]
		if bits.OnesCount8(uint8(moves)) > 2 {
			junctions--
		}
		if junctions < 0 || node%checkEvery == 0 && s.ctx.Err() != nil {
			return nil
		}
		for ; moves != 0; moves &= moves - 1 {
			m := moves.First()
			next := cells[node] + s.offsets[m]
			if _, known := nodeAt[next]; !known {
				nodeAt[next] = int32(len(cells))
				cells = append(cells, next)
			}
			if grid.MoveSet(forwardMoves).Has(m) {
				network.Edges = append(network.Edges, graph.Edge{A: int32(node), B: nodeAt[next], Length: moveCost[m]})
			}
		}
	}
	network.Nodes = len(cells)
	for _, p := range s.points {
		network.NodeOf = append(network.NodeOf, nodeAt[s.g.Index(p)])
	}
	return network
}
