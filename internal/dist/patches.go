package dist

import (
	"context"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/network"
)

// patchRoads returns a graph with the costs of a grid among the points, or nil if it would
// have more nodes than most, or too many roads for them.
//
// It cuts the floor into patches of one factor and one arrow. Each is plain floor but for a
// constant, and so has a [roadmap], whose nodes include the cells on the patch's border. A road
// stands for moves that all go its own way in both axes, so it obeys an arrow if they do.
// The moves across the borders join the patches.
func patchRoads(ctx context.Context, g *grid.Grid, points []grid.Cell, most int) (nodes []grid.Cell, roads []network.Road) {
	plain := g.TwoWay()
	patches := plain.WithWalls(func(c grid.Cell, m grid.Move) bool {
		return g.Open(c) && g.Open(c.Step(m)) && !alike(g, c, c.Step(m))
	})
	all, _ := plain.MoveTable()
	within, _ := patches.MoveTable()
	needed := append([]grid.Cell(nil), points...)
	for _, link := range g.Links() {
		needed = append(needed, link.Cells...)
	}
	for i := range all {
		if all[i] != within[i] {
			needed = append(needed, g.Cell(i))
		}
		if len(needed) > most {
			return nil, nil
		}
	}
	r := NewSpace(ctx, patches, needed, 1).newRoadmap(most, patchRoadsPerNode)
	if r == nil {
		return nil, nil
	}

	numbers := make(map[grid.Cell]int32, len(r.junctions))
	for v, j := range r.junctions {
		nodes = append(nodes, g.Cell(int(j.cell)))
		numbers[nodes[v]] = int32(v)
	}
	roads = make([]network.Road, 0, 2*len(r.roads))
	for _, road := range r.roads {
		a, b := nodes[road.A], nodes[road.B]
		along := 0
		if arrow, ok := g.Arrow(a); ok {
			way := grid.Cell{}.Step(arrow)
			along = way.X*(b.X-a.X) + way.Y*(b.Y-a.Y)
		}
		if along >= 0 {
			roads = append(roads, network.Road{From: road.A, To: road.B})
		}
		if along <= 0 {
			roads = append(roads, network.Road{From: road.B, To: road.A})
		}
	}
	for v, c := range nodes {
		for across := g.Moves(c) &^ patches.Moves(c); across != 0; across &= across - 1 {
			roads = append(roads, network.Road{From: int32(v), To: numbers[c.Step(across.First())]})
		}
	}
	return nodes, roads
}

// patchRoadsPerNode is large because each cell of a border has a road to much of the border opposite.
const patchRoadsPerNode = 48

// alike reports whether two cells have the same ground.
func alike(g *grid.Grid, a, b grid.Cell) bool {
	arrowA, hasA := g.Arrow(a)
	arrowB, hasB := g.Arrow(b)
	return g.Factor(a) == g.Factor(b) && g.Water(a) == g.Water(b) && hasA == hasB && arrowA == arrowB
}

// measuringNetwork returns the network that finds costs fastest: one of roads on wide floor
// with large patches, and otherwise cells, which is the network of the grid's moves.
func measuringNetwork(ctx context.Context, g *grid.Grid, points []grid.Cell, cells *network.Network, threads int) *network.Network {
	const cellsPerNode, mostNodes = 20, 200_000 // the second keeps the roads under a gigabyte
	size := g.Width() * g.Height()
	if size < minRoadCells || len(points) < minRoadPoints {
		return cells
	}
	nodes, roads := patchRoads(ctx, g, points, min(size/cellsPerNode, mostNodes))
	if nodes == nil {
		return cells
	}
	return network.OfRoads(g, nodes, roads, points, threads)
}
