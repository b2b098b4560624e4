// Package network measures costs and traces legs on any ground but plain floor: over
// terrain, along arrows, through links and at any angle.
//
// It sees each as a directed graph with whole costs, whose nodes are the cells, some of
// them, or those of a visibility graph, and a hub for each link. Every cost is rounded down, so that a
// bound on these costs is a bound on the true ones.
package network

import (
	"context"
	"math/bits"
	"slices"
	"sync"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A direction says whether a search follows the arcs or goes against them.
type direction int

const (
	forward direction = iota
	backward
)

// An arc leads to a node.
type arc struct {
	to   int32
	move grid.Move // noMove, unless it is one of the grid's
	cost int64
}

const noMove grid.Move = 8

// A floor is the nodes and arcs of a network, without its links.
type floor interface {
	nodes() int
	// arcs appends those that leave v, or for backward those that enter it.
	arcs(list []arc, v int32, way direction) []arc
	// beeline returns a cost from v to w that no way over the floor is below. From one
	// node to the next it falls by no more than the arc's cost.
	beeline(v, w int32) int64
	// shortest returns a cost that no arc is below.
	shortest() int64
	// size is the work of a search that covers the floor, in cells or the like.
	size() int
}

// A Network is a graph of a grid, and some points on it. It is safe for concurrent use.
type Network struct {
	// Unit is the cost of a cell's length of plain floor.
	Unit int64

	g      *grid.Grid
	tariff tariff
	floor  floor
	tiles  *cells // the floor, if it is one of cells
	// No arc costs less than 1 << coarse. So in a flood, nodes whose costs agree but for
	// that many bits cannot improve each other, and need not be sorted.
	coarse  uint
	links   links
	nodes   int
	threads int

	cells     []grid.Cell // by point
	nodeOf    []int32     // by point
	pointAt   []int32     // by node: 1 + the first point there, or 0
	nextPoint []int32     // by point: 1 + the next on the same node, or 0
	byLink    []int64     // by point, as in a goal; nil if there are no links

	mu   sync.Mutex
	idle []*search
}

// OfCells returns the network of a grid's moves. The points may repeat.
func OfCells(g *grid.Grid, points []grid.Cell, threads int) *Network {
	t := newTariff(g)
	floor := newCells(g, t)
	return build(g, floor, t, floor.node, points, threads)
}

// OfLines returns the network of the straight lines on a grid that is not one-way, as
// if all its floor had the least of its factors. The robot must be able to get to every
// point from the first.
func OfLines(ctx context.Context, g *grid.Grid, points []grid.Cell, threads int) (*Network, error) {
	numbers, reached := map[grid.Cell]int32{}, g.Reachable(points[0])
	var centres []grid.Cell
	add := func(cells []grid.Cell) {
		for _, c := range cells {
			if _, known := numbers[c]; !known && reached[g.Index(c)] {
				numbers[c] = int32(len(centres))
				centres = append(centres, c)
			}
		}
	}
	add(points)
	for _, link := range g.Links() {
		add(link.Cells)
	}
	visible, err := sight.NewGraph(ctx, g, centres, threads)
	if err != nil {
		return nil, err
	}
	t := fineTariff(g)
	return build(g, &lines{visible, float64(t.unit) * LeastFactor(g) / 2}, t, lookUp(numbers), points, threads), nil
}

// lookUp returns the function that gives the node of a cell, or -1 if it has none.
func lookUp(nodes map[grid.Cell]int32) func(grid.Cell) int32 {
	return func(c grid.Cell) int32 {
		if v, ok := nodes[c]; ok {
			return v
		}
		return -1
	}
}

// build joins a floor with the grid's links. nodeOf returns -1 for a cell that the floor lacks.
func build(g *grid.Grid, f floor, t tariff, nodeOf func(grid.Cell) int32, points []grid.Cell, threads int) *Network {
	n := &Network{Unit: t.unit, g: g, tariff: t, floor: f, nodes: f.nodes() + len(g.Links()), threads: threads, cells: points}
	n.links = newLinks(g, f, t, nodeOf)
	n.tiles, _ = f.(*cells)
	n.coarse = uint(max(bits.Len64(uint64(min(f.shortest(), n.links.cheapest/2)))-1, 0))
	n.nodeOf, n.nextPoint = make([]int32, len(points)), make([]int32, len(points))
	n.pointAt = make([]int32, n.nodes)
	for p, c := range slices.Backward(points) {
		v := nodeOf(c)
		n.nodeOf[p], n.nextPoint[p] = v, n.pointAt[v]
		n.pointAt[v] = int32(p + 1)
	}
	if g.Links() != nil {
		for _, v := range n.nodeOf {
			n.byLink = append(n.byLink, n.links.leastTo(f, v))
		}
	}
	return n
}

// arcs returns those that leave v, or for backward those that enter it. It reuses list.
func (n *Network) arcs(list []arc, v int32, way direction) []arc {
	list = list[:0]
	if v < n.links.firstHub {
		list = n.floor.arcs(list, v, way)
	}
	if n.links.has != nil && n.links.has[v] {
		list = append(list, n.links.arcs[v]...)
	}
	return list
}

// A goal is a point that a search aims at.
type goal struct {
	node   int32
	byLink int64 // no way there through a link costs less
}

func (n *Network) goal(point int32) goal {
	if n.byLink == nil {
		return goal{n.nodeOf[point], graph.Far}
	}
	return goal{n.nodeOf[point], n.byLink[point]}
}

// estimate is the floor's beeline from v to a goal, made to hold with links too.
func (n *Network) estimate(v int32, to goal) int64 {
	if v >= n.links.firstHub {
		return to.byLink - n.links.cheapest/2
	}
	return min(n.floor.beeline(v, to.node), to.byLink)
}

// links is the arcs between the ends of each link and its hub, which cost half of it.
type links struct {
	firstHub int32
	has      []bool // by node; nil if there are no links
	arcs     map[int32][]arc
	ends     []int32
	cheapest int64
}

func newLinks(g *grid.Grid, f floor, t tariff, nodeOf func(grid.Cell) int32) links {
	l := links{firstHub: int32(f.nodes()), cheapest: graph.Far}
	if len(g.Links()) == 0 {
		return l
	}
	l.has, l.arcs = make([]bool, f.nodes()+len(g.Links())), map[int32][]arc{}
	for i, link := range g.Links() {
		hub, half := l.firstHub+int32(i), t.half(link.Cost)
		l.cheapest, l.has[hub] = min(l.cheapest, 2*half), true
		for _, c := range link.Cells {
			if v := nodeOf(c); v >= 0 && g.Open(c) {
				l.has[v] = true
				l.arcs[v] = append(l.arcs[v], arc{hub, noMove, half})
				l.arcs[hub] = append(l.arcs[hub], arc{v, noMove, half})
				l.ends = append(l.ends, v)
			}
		}
	}
	return l
}

// leastTo returns a cost that no way to v through a link is below.
func (l *links) leastTo(f floor, v int32) int64 {
	const fewEnds = 64 // with more, looking for the nearest takes longer than it saves
	if len(l.ends) == 0 || len(l.ends) > fewEnds {
		return l.cheapest
	}
	nearest := graph.Far
	for _, end := range l.ends {
		nearest = min(nearest, f.beeline(end, v))
	}
	return l.cheapest + nearest
}
