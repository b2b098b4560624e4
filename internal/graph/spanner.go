package graph

import "slices"

// A Spanner finds minimum spanning trees by Borůvka's method, which reads its
// edges in order and so suits large graphs. It keeps its memory between calls.
// The zero value is ready.
type Spanner struct {
	// Merged, if not nil, is told after each round which group every group of the
	// round before has joined; the first round's groups are the points.
	Merged func(into []int32, groups int)

	links  []link
	best   []choice
	sets   Sets
	labels []int32
	tree   []Edge
}

// A link is an edge between two groups of points.
type link struct {
	weight  int64
	a, b, e int32
}

type choice struct {
	weight int64
	link   int32
}

// Span returns a minimum spanning forest under Length + offsets[A] + offsets[B].
// The result is valid until the next call.
func (s *Spanner) Span(edges []Edge, offsets []int64) []Edge {
	groups := len(offsets)
	s.links = slices.Grow(s.links[:0], len(edges))[:len(edges)]
	s.best = slices.Grow(s.best[:0], groups)
	s.sets = slices.Grow(s.sets[:0], groups)
	s.labels = slices.Grow(s.labels[:0], groups)
	s.tree = s.tree[:0]
	links := s.links
	for i, e := range edges {
		links[i] = link{e.Length + offsets[e.A] + offsets[e.B], e.A, e.B, int32(i)}
	}
	for len(links) > 0 {
		sets, labels := s.sets[:groups], s.labels[:groups]
		sets.Reset()
		for _, c := range s.cheapest(links, groups) {
			if c.link >= 0 && sets.Join(links[c.link].a, links[c.link].b) {
				s.tree = append(s.tree, edges[links[c.link].e])
			}
		}
		groups = sets.Number(labels)
		if s.Merged != nil {
			s.Merged(labels, groups)
		}
		kept := 0
		for _, l := range links {
			l.a, l.b = labels[l.a], labels[l.b]
			links[kept] = l
			if l.a != l.b {
				kept++
			}
		}
		links = links[:kept]
	}
	return s.tree
}

// cheapest picks each group's lightest link. Ties go to the earlier link, in
// every group alike, which is what keeps the choices within one minimum tree.
func (s *Spanner) cheapest(links []link, groups int) []choice {
	best := s.best[:groups]
	for i := range best {
		best[i] = choice{Far, -1}
	}
	for i, l := range links {
		// Written through copies, the comparisons compile without branches.
		a, b := best[l.a], best[l.b]
		if l.weight < a.weight {
			a.link = int32(i)
		}
		if l.weight < b.weight {
			b.link = int32(i)
		}
		best[l.a] = choice{min(a.weight, l.weight), a.link}
		best[l.b] = choice{min(b.weight, l.weight), b.link}
	}
	return best
}
