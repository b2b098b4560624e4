package graph

import (
	"math"
	"math/bits"
	"slices"
)

// A Spanner finds minimum spanning trees by Borůvka's method, which reads its
// edges in order and so suits large graphs. It keeps its memory between calls.
// The zero value is ready.
type Spanner struct {
	// Merged, if not nil, is told after each round which group every group of the
	// round before has joined; the first round's groups are the points.
	Merged func(into []int32, groups int)

	links  []link
	best   []uint64 // by group: the least key of its links
	sets   Sets
	labels []int32
	chosen []int32
	tree   []Edge
}

// A link is an edge between two groups of points. Its key is its weight, and below that its
// place among the links. So ties go to the earlier link, in every group alike, which is what
// keeps the choices within one minimum tree, and one min without a branch makes a choice.
type link struct {
	key  uint64
	a, b int32
}

const noLink = math.MaxUint64

// Span returns a minimum spanning forest under Length + offsets[A] + offsets[B].
// The result is valid until the next call.
func (s *Spanner) Span(edges []Edge, offsets []int64) []Edge {
	s.merge(edges, offsets, 0)
	s.tree = slices.Grow(s.tree[:0], len(s.chosen))
	for _, i := range s.chosen {
		s.tree = append(s.tree, edges[i])
	}
	return s.tree
}

// merge lets each group join another by its lightest edge, which it notes in s.chosen, until
// none can. The groups of the first few points, the passive ones, wait to be joined, and keep
// their numbers. It returns the links that are left, each with the place of its edge as its key.
func (s *Spanner) merge(edges []Edge, offsets []int64, passive int) []link {
	groups := len(offsets)
	s.best = slices.Grow(s.best[:0], groups)
	s.sets = slices.Grow(s.sets[:0], groups)
	s.labels = slices.Grow(s.labels[:0], groups)
	s.chosen = slices.Grow(s.chosen[:0], groups)
	placeBits := bits.Len(uint(len(edges)))
	placeMask := uint64(1)<<placeBits - 1
	links := s.load(edges, offsets, placeBits)
	for len(links) > 0 {
		sets, labels, before := s.sets[:groups], s.labels[:groups], len(s.chosen)
		sets.Reset()
		for _, key := range s.best[passive:groups] {
			if key == noLink {
				continue
			}
			l := links[key&placeMask]
			if sets.Join(l.a, l.b) {
				s.chosen = append(s.chosen, int32(l.key&placeMask))
			}
		}
		if len(s.chosen) == before {
			break
		}
		groups = sets.Number(labels)
		if s.Merged != nil {
			s.Merged(labels, groups)
		}
		links = s.contract(links, labels, groups, placeBits)
	}
	for i := range links {
		links[i].key &= placeMask
	}
	return links
}

// load makes a link of each edge, and has each point choose.
func (s *Spanner) load(edges []Edge, offsets []int64, placeBits int) []link {
	links := slices.Grow(s.links[:0], len(edges))[:len(edges)]
	s.links = links
	if len(edges) == 0 {
		return nil
	}
	lowest, all := slices.Min(offsets), uint64(0)
	for i, e := range edges {
		weight := uint64(e.Length + offsets[e.A] + offsets[e.B] - 2*lowest)
		links[i] = link{weight<<(placeBits&63) | uint64(i), e.A, e.B}
		all |= weight
	}
	if bits.Len64(all)+placeBits > 64 {
		rankWeights(links, edges, offsets, placeBits)
	}
	best := s.clearChoices(len(offsets))
	for _, l := range links {
		best[l.a] = min(best[l.a], l.key)
		best[l.b] = min(best[l.b], l.key)
	}
	return links
}

// rankWeights puts the ranks of weights into the keys, when the weights do not fit.
func rankWeights(links []link, edges []Edge, offsets []int64, placeBits int) {
	weights := make([]int64, len(edges))
	for i, e := range edges {
		weights[i] = e.Length + offsets[e.A] + offsets[e.B]
	}
	sorted := slices.Sorted(slices.Values(weights))
	for i, weight := range weights {
		rank, _ := slices.BinarySearch(sorted, weight)
		links[i].key = uint64(rank)<<placeBits | uint64(i)
	}
}

func (s *Spanner) clearChoices(groups int) []uint64 {
	best := s.best[:groups]
	for i := range best {
		best[i] = noLink
	}
	return best
}

// contract keeps the links that join two of the new groups, and has each group choose.
// A link's own key goes on naming its edge; a choice names its place among those kept.
func (s *Spanner) contract(links []link, labels []int32, groups, placeBits int) []link {
	kept := 0
	for _, l := range links {
		l.a, l.b = labels[l.a], labels[l.b]
		links[kept] = l
		if l.a != l.b {
			kept++
		}
	}
	best, weightBits := s.clearChoices(groups), ^uint64(0)<<placeBits
	for i, l := range links[:kept] {
		key := l.key&weightBits | uint64(i)
		best[l.a] = min(best[l.a], key)
		best[l.b] = min(best[l.b], key)
	}
	return links[:kept]
}
