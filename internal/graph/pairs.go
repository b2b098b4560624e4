package graph

import "math/bits"

// Pairs collects the edges of [Metric.Touching]. Two regions meet all along their border, so it keeps
// the shortest edge of each pair that it remembers; a few repeats do no harm.
type Pairs struct {
	Edges  []Edge
	recent []recentPair // by hash
	shift  uint
}

// A recentPair repeats the ends of an edge, which may have left the cache long since.
type recentPair struct {
	a, b, place int32
}

// NewPairs returns an empty collection for that many points.
func NewPairs(points int) *Pairs {
	size := min(bits.Len(uint(points))+3, 15)
	return &Pairs{Edges: make([]Edge, 0, 3*points), recent: make([]recentPair, 1<<size), shift: uint(64 - size)}
}

// Add takes in an edge.
func (p *Pairs) Add(a, b int32, length int64) {
	a, b = min(a, b), max(a, b)
	slot := &p.recent[(uint64(a)<<32|uint64(b))*0x9E3779B97F4A7C15>>(p.shift&63)]
	if slot.a == a && slot.b == b && a != b {
		e := &p.Edges[slot.place]
		e.Length = min(e.Length, length)
		return
	}
	*slot = recentPair{a, b, int32(len(p.Edges))}
	p.Edges = append(p.Edges, Edge{A: a, B: b, Length: length})
}
