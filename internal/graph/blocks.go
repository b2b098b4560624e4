package graph

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/par"
)

// A BlockSpanner is a [Spanner] for a graph that is too large for the cache, and whose points
// are near when their numbers are. It cuts the numbers into blocks. In each, side by side, it
// joins every point to one on the block's rim. What is left to span is a small graph of the rims.
type BlockSpanner struct {
	Bits    uint // a block has 1 << Bits points
	Threads int

	blocks  []block
	workers []excerpt
	rims    excerpt
	between []int32 // the edges from one block to another
	onRim   []bool  // by point: it has an edge to another block
	local   []int32 // by point: its number in its block, where those on the rim come first
	tree    []Edge
}

type block struct {
	inside     []int32 // its edges
	rim        int32   // how many points are on it
	rimsBefore int32
	tree       []Edge
	left       []link // between points of its rim
}

// An excerpt is some edges of a graph, with other numbers for their ends.
type excerpt struct {
	Spanner
	edges   []Edge
	places  []int32 // of each in the whole graph
	offsets []int64
}

// Span is [Spanner.Span].
func (s *BlockSpanner) Span(edges []Edge, offsets []int64) []Edge {
	n, size := len(offsets), 1<<s.Bits
	if n <= size {
		return s.rims.Span(edges, offsets)
	}
	if len(s.local) != n {
		s.blocks, s.workers = make([]block, (n+size-1)/size), make([]excerpt, s.Threads)
		s.onRim, s.local = make([]bool, n), make([]int32, n)
	}
	s.sort(edges)
	par.Ranges(s.Threads, n, size, func(worker, i, lo, hi int) {
		s.spanBlock(&s.workers[worker], &s.blocks[i], edges, offsets[lo:hi], int32(lo))
	})
	s.tree = slices.Grow(s.tree[:0], n)
	for i := range s.blocks {
		s.tree = append(s.tree, s.blocks[i].tree...)
	}
	s.spanRims(edges, offsets)
	return s.tree
}

// sort deals the edges to the blocks, and finds the rims.
func (s *BlockSpanner) sort(edges []Edge) {
	clear(s.onRim)
	s.between = s.between[:0]
	for i := range s.blocks {
		s.blocks[i].inside = slices.Grow(s.blocks[i].inside[:0], len(edges)/len(s.blocks))
	}
	for i, e := range edges {
		if b := &s.blocks[e.A>>s.Bits]; e.A>>s.Bits == e.B>>s.Bits {
			b.inside = append(b.inside, int32(i))
		} else {
			s.between = append(s.between, int32(i))
			s.onRim[e.A], s.onRim[e.B] = true, true
		}
	}
}

// spanBlock takes the offsets of the block's points, the first of which has the number lo.
func (s *BlockSpanner) spanBlock(x *excerpt, b *block, edges []Edge, offsets []int64, lo int32) {
	local := s.local[lo:][:len(offsets)]
	x.edges, x.places, x.offsets = x.edges[:0], x.places[:0], x.offsets[:0]
	for _, rim := range [2]bool{true, false} {
		b.rim = int32(len(x.offsets))
		for v, onRim := range s.onRim[lo:][:len(offsets)] {
			if onRim == rim {
				local[v], x.offsets = int32(len(x.offsets)), append(x.offsets, offsets[v])
			}
		}
	}
	for _, i := range b.inside {
		e := edges[i]
		x.add(i, local[e.A-lo], local[e.B-lo], e.Length)
	}
	b.left, b.tree = b.left[:0], slices.Grow(b.tree[:0], len(local))
	for _, l := range x.merge(x.edges, x.offsets, int(b.rim)) {
		b.left = append(b.left, link{uint64(x.places[l.key]), l.a, l.b})
	}
	b.tree = x.appendChosen(b.tree, edges)
}

func (s *BlockSpanner) spanRims(edges []Edge, offsets []int64) {
	x, points := &s.rims, int32(0)
	x.edges, x.places = x.edges[:0], x.places[:0]
	for i := range s.blocks {
		s.blocks[i].rimsBefore = points
		points += s.blocks[i].rim
	}
	lowest := slices.Min(offsets)
	add := func(place, a, b int32) {
		e := edges[place]
		x.add(place, a, b, e.Length+offsets[e.A]+offsets[e.B]-2*lowest)
	}
	number := func(v int32) int32 { return s.blocks[v>>s.Bits].rimsBefore + s.local[v] }
	for _, b := range s.blocks {
		for _, l := range b.left {
			add(int32(l.key), b.rimsBefore+l.a, b.rimsBefore+l.b)
		}
	}
	for _, i := range s.between {
		add(i, number(edges[i].A), number(edges[i].B))
	}
	x.offsets = append(x.offsets[:0], make([]int64, points)...)
	x.merge(x.edges, x.offsets, 0)
	s.tree = x.appendChosen(s.tree, edges)
}

func (x *excerpt) add(place, a, b int32, length int64) {
	x.edges, x.places = append(x.edges, Edge{a, b, length}), append(x.places, place)
}

// appendChosen appends to tree the edges of the whole graph that the last merge chose.
func (x *excerpt) appendChosen(tree, edges []Edge) []Edge {
	for _, i := range x.chosen {
		tree = append(tree, edges[x.places[i]])
	}
	return tree
}
