package sight

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
)

// MaxLines is the most lines that a [Graph] may have. Each takes 12 bytes while it is built.
const MaxLines = 50_000_000

// ErrTooManyLines is the error for a graph past [MaxLines].
var ErrTooManyLines = errors.New("moves at any angle are past their limit of 50 million straight lines among the targets and the corners; 8 moves have no such limit")

// A Graph is a visibility graph: it holds a shortest line between any two of some cells'
// centres, by the rules of [grid.Grid.WithAnyAngle] on plain floor.
//
// Such a line bends only round the corners that jut into the floor. So the nodes are
// those and the centres, and a line is kept only if it passes its corners on the outside.
type Graph struct {
	// Nodes begins with the centres, in the order given.
	Nodes []Node
	begin []int32
	seen  []int32
}

// A Node is a centre or a corner. Its coordinates are in half cells from the map's top
// left corner, which makes them whole: odd for a centre, and even for a corner.
type Node struct {
	X, Y   int32
	around quadrants // the cells that a line can turn through; none for a centre
}

// Point returns the node's place in cell coordinates.
func (n Node) Point() grid.Point { return grid.Point{X: float64(n.X-1) / 2, Y: float64(n.Y-1) / 2} }

// Seen returns the nodes that a line joins to v.
func (g *Graph) Seen(v int32) []int32 { return g.seen[g.begin[v]:g.begin[v+1]] }

// Lines returns the number of lines.
func (g *Graph) Lines() int { return len(g.seen) / 2 }

// NewGraph returns the graph of some different cells, all of which the robot can get to
// from the first. The grid must not be one-way.
func NewGraph(ctx context.Context, g *grid.Grid, centres []grid.Cell, threads int) (*Graph, error) {
	f := newRuns(g, centres)
	below := make([][]int32, len(f.nodes))
	sweepers := make([]sweeper, threads)
	var lines atomic.Int64
	par.Ranges(threads, len(f.nodes), 16, func(worker, _, lo, hi int) {
		for v := lo; v < hi && lines.Load() <= MaxLines && ctx.Err() == nil; v++ {
			below[v] = slices.Clone(sweepers[worker].sweep(f, int32(v)))
			lines.Add(int64(len(below[v])))
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if lines.Load() > MaxLines {
		return nil, ErrTooManyLines
	}
	graph := &Graph{Nodes: f.nodes, begin: make([]int32, len(f.nodes)+1), seen: make([]int32, 2*lines.Load())}
	for v, list := range below {
		graph.begin[v+1] += int32(len(list))
		for _, w := range list {
			graph.begin[w+1]++
		}
	}
	for v := range f.nodes {
		graph.begin[v+1] += graph.begin[v]
	}
	next := slices.Clone(graph.begin)
	for v, list := range below {
		for _, w := range list {
			graph.seen[next[v]], graph.seen[next[w]] = w, int32(v)
			next[v]++
			next[w]++
		}
	}
	return graph, nil
}
