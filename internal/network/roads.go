package network

import (
	"github.com/tilewalk/tilewalk/grid"
)

// A Road leads from one node to another. It is one move, or the fewest that cover its
// columns and rows on floor of one factor.
type Road struct{ From, To int32 }

// OfRoads returns a network with the costs of [OfCells], given roads that hold a cheapest way
// between any two of the points and the ends of the links. It cannot trace.
func OfRoads(g *grid.Grid, nodes []grid.Cell, list []Road, points []grid.Cell, threads int) *Network {
	t := newTariff(g)
	r := &roads{cells: nodes, least: t.fastest(g)}
	rates := make([]rates, len(nodes))
	numbers := make(map[grid.Cell]int32, len(nodes))
	for v, c := range nodes {
		rates[v], numbers[c] = t.rates(g, g.Factor(c)), int32(v)
	}
	cost := func(road Road) int64 {
		a, b := nodes[road.From], nodes[road.To]
		return (rates[road.From].across(a, b) + rates[road.To].across(a, b)) / 2
	}
	r.lists[forward] = newRoadLists(len(nodes), list, cost, forward)
	r.lists[backward] = r.lists[forward]
	if g.OneWay() {
		r.lists[backward] = newRoadLists(len(nodes), list, cost, backward)
	}
	return build(g, r, t, lookUp(numbers), points, threads)
}

// roads is the floor whose nodes are some of a grid's cells.
type roads struct {
	cells []grid.Cell
	lists [2]roadLists // by direction
	least rates
}

// roadLists holds the arcs of each node, one node after another.
type roadLists struct {
	begin []int32
	arcs  []arc
}

func newRoadLists(nodes int, list []Road, cost func(Road) int64, way direction) roadLists {
	l := roadLists{begin: make([]int32, nodes+2), arcs: make([]arc, len(list))}
	for _, road := range list {
		l.begin[[2]int32{road.From, road.To}[way]+2]++
	}
	for v := range nodes {
		l.begin[v+2] += l.begin[v+1]
	}
	for _, road := range list {
		ends := [2]int32{road.From, road.To}
		l.arcs[l.begin[ends[way]+1]] = arc{ends[1-way], noMove, cost(road)}
		l.begin[ends[way]+1]++
	}
	return l
}

func (r *roads) nodes() int { return len(r.cells) }

func (r *roads) shortest() int64 { return r.least.long }

func (r *roads) size() int { return 3*len(r.cells) + len(r.lists[forward].arcs)/4 }

func (r *roads) arcs(list []arc, v int32, way direction) []arc {
	l := &r.lists[way]
	return append(list, l.arcs[l.begin[v]:l.begin[v+1]]...)
}

func (r *roads) beeline(v, w int32) int64 { return r.least.across(r.cells[v], r.cells[w]) }
