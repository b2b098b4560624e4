package lk

import (
	"math"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// A cycle is a tour as a two-level list: about √n segments, each a doubly linked
// run of nodes that can be reversed by a single bit. A flip costs O(√n).
type cycle struct {
	nodes    []node
	segments []segment
	ring     []int32 // the segments in tour order
	length   int64
	hash     uint64 // of the set of edges
}

// Index 1 of a node's arrays faces higher ranks in its segment, and 0 lower.
type node struct {
	link    [2]int32
	segment int32
	rank    int32
	length  [2]int64 // of the edge to link[i]
}

type segment struct {
	end     [2]int32
	forward uint32 // the index of link that leads on round the tour
	place   int32  // in ring
}

// load makes the cycle of order, with lengths as [graph.Gauge.Lengths] gives them.
func (c *cycle) load(order []int32, lengths []int64) {
	n := len(order)
	size := max(int(math.Sqrt(float64(n))/2), 8)
	if c.nodes == nil {
		c.nodes = make([]node, n)
	}
	c.segments, c.ring, c.length, c.hash = c.segments[:0], c.ring[:0], 0, 0
	for i, v := range order {
		before, after, s := (i+n-1)%n, (i+1)%n, int32(i/size)
		c.nodes[v] = node{[2]int32{order[before], order[after]}, s, int32(i), [2]int64{lengths[before], lengths[i]}}
		if i%size == 0 {
			c.segments = append(c.segments, segment{[2]int32{v, order[min(i+size, n)-1]}, 1, s})
			c.ring = append(c.ring, s)
		}
		c.length += lengths[i]
		c.hash ^= edgeHash(v, order[after])
	}
}

// unload is the inverse of load. The order runs from node 0 to the last node.
func (c *cycle) unload() (graph.Tour, []int64) {
	n := len(c.nodes)
	order, lengths := make([]int32, n), make([]int64, n)
	for i, before, v := 0, int32(n-1), int32(0); i < n; i++ {
		side := 0
		if c.nodes[v].link[0] == before {
			side = 1
		}
		order[i], lengths[i] = v, c.nodes[v].length[side]
		before, v = v, c.nodes[v].link[side]
	}
	return graph.Tour{Order: order, Length: c.length}, lengths
}

func (c *cycle) copyFrom(other *cycle) {
	c.nodes = append(c.nodes[:0], other.nodes...)
	c.segments = append(c.segments[:0], other.segments...)
	c.ring = append(c.ring[:0], other.ring...)
	c.length, c.hash = other.length, other.hash
}

func edgeHash(a, b int32) uint64 {
	h := (uint64(min(a, b))<<32 | uint64(max(a, b))) * 0x9E3779B97F4A7C15
	return (h ^ h>>32) * 0xD6E8FEB86659FD93
}

// Directions round the tour.
const (
	ahead  = uint32(0)
	behind = uint32(1)
)

// side returns the index into v's arrays that faces in that direction.
func (c *cycle) side(v int32, direction uint32) uint32 {
	return (c.segments[c.nodes[v].segment].forward ^ direction) & 1
}

// step returns v's neighbour in that direction, and the length of the edge to it.
func (c *cycle) step(v int32, direction uint32) (int32, int64) {
	side := c.side(v, direction)
	return c.nodes[v].link[side], c.nodes[v].length[side]
}

func (c *cycle) next(v int32) int32 { return c.nodes[v].link[c.side(v, ahead)] }

func (c *cycle) adjacent(a, b int32) bool { return c.nodes[a].link[0] == b || c.nodes[a].link[1] == b }

// position grows along the tour, from some node on.
func (c *cycle) position(v int32) int64 {
	n := &c.nodes[v]
	s := &c.segments[n.segment]
	return int64(s.place)<<33 + int64(n.rank^int32(s.forward-1))
}

// between reports whether b lies on the way from a to z in that direction, ends included.
func (c *cycle) between(a, b, z int32, direction uint32) bool {
	if direction == behind {
		a, z = z, a
	}
	from := c.position(a)
	return uint64(c.position(b)-from) <= uint64(c.position(z)-from)
}

// A flip replaces the edges a-b and c-d by a-c and b-d. It needs b and d to lie
// on the same side of a and c.
type flip struct {
	a, b, c, d int32
	ac, bd     int64 // the lengths of the new edges
}

// allows reports whether f fits the cycle as it stands.
func (c *cycle) allows(f flip) bool {
	return c.next(f.a) == f.b && c.next(f.c) == f.d || c.next(f.b) == f.a && c.next(f.d) == f.c
}

// apply makes the flip, and returns the one that undoes it.
func (c *cycle) apply(f flip) flip {
	direction := ahead
	if c.next(f.a) != f.b {
		direction = behind
	}
	_, ab := c.step(f.a, direction)
	_, cd := c.step(f.c, direction)
	undo := flip{f.a, f.c, f.b, f.d, ab, cd}
	c.length += f.ac + f.bd - ab - cd
	c.hash ^= edgeHash(f.a, f.b) ^ edgeHash(f.c, f.d) ^ edgeHash(f.a, f.c) ^ edgeHash(f.b, f.d)

	if direction == behind {
		f = flip{f.b, f.a, f.d, f.c, f.bd, f.ac}
	}
	if !c.reverse(f.a, f.b, f.c, f.d) {
		f = flip{f.c, f.d, f.a, f.b, f.ac, f.bd}
	}
	c.join(f.a, f.c, f.ac)
	c.join(f.b, f.d, f.bd)
	return undo
}

// join makes b follow a.
func (c *cycle) join(a, b int32, length int64) {
	out, in := c.side(a, ahead), c.side(b, behind)
	c.nodes[a].link[out], c.nodes[a].length[out] = b, length
	c.nodes[b].link[in], c.nodes[b].length[in] = a, length
}

// reverse turns round either the path from b to y or the path from z to a,
// whichever is less work, and reports whether it was the first.
func (c *cycle) reverse(a, b, y, z int32) bool {
	for _, boundary := range [3]int32{b, z, -1} {
		if c.inside(b, y) {
			c.reverseInside(b, y)
			return true
		}
		if c.inside(z, a) {
			c.reverseInside(z, a)
			return false
		}
		if boundary >= 0 {
			c.splitBefore(boundary)
		}
	}
	total := int32(len(c.ring))
	first, other := c.segments[c.nodes[b].segment].place, c.segments[c.nodes[z].segment].place
	count := other - first
	if count < 0 {
		count += total
	}
	if 2*count <= total {
		c.reverseSegments(first, count)
		return true
	}
	c.reverseSegments(other, total-count)
	return false
}

func (c *cycle) inside(a, z int32) bool {
	return c.nodes[a].segment == c.nodes[z].segment && c.position(a) <= c.position(z)
}

func (c *cycle) reverseInside(a, z int32) {
	s := &c.segments[c.nodes[a].segment]
	if s.forward == 0 {
		a, z = z, a
	}
	if s.end[0] == a {
		s.end[0] = z
	}
	if s.end[1] == z {
		s.end[1] = a
	}
	for v, sum := a, c.nodes[a].rank+c.nodes[z].rank; ; {
		n := &c.nodes[v]
		n.link[0], n.link[1] = n.link[1], n.link[0]
		n.length[0], n.length[1] = n.length[1], n.length[0]
		n.rank = sum - n.rank
		if v == z {
			return
		}
		v = n.link[0]
	}
}

func (c *cycle) reverseSegments(first, count int32) {
	total := int32(len(c.ring))
	for i, j := first, (first+count-1)%total; count > 0; count -= 2 {
		x, y := c.ring[i], c.ring[j]
		c.ring[i], c.ring[j] = y, x
		forwardX, forwardY := c.segments[x].forward, c.segments[y].forward
		c.segments[x].place, c.segments[x].forward = j, forwardX^1
		c.segments[y].place, c.segments[y].forward = i, forwardY^1
		i++
		if i == total {
			i = 0
		}
		j--
		if j < 0 {
			j = total - 1
		}
	}
}

// splitBefore makes v the first of a segment, by handing the smaller part of
// its own to the segment beside that part.
func (c *cycle) splitBefore(v int32) {
	s := &c.segments[c.nodes[v].segment]
	first, last := s.end[(s.forward^1)&1], s.end[s.forward&1]
	if first == v {
		return
	}
	rank := c.nodes[v].rank
	before, after := rank-c.nodes[first].rank, c.nodes[last].rank-rank
	before, after = max(before, -before), max(after, -after)+1
	if before <= after {
		c.handOver(s, behind, before)
	} else {
		c.handOver(s, ahead, after)
	}
}

// handOver moves count nodes from one end of s to the segment beyond that end.
func (c *cycle) handOver(s *segment, direction uint32, count int32) {
	out := (s.forward ^ direction) & 1
	v := s.end[out]
	beyond := &c.nodes[c.nodes[v].link[out]]
	target := &c.segments[beyond.segment]
	facing := (target.forward ^ direction ^ 1) & 1
	rank, stride := beyond.rank, 2*int32(facing)-1
	for range count {
		n := &c.nodes[v]
		rank += stride
		target.end[facing], n.segment, n.rank = v, beyond.segment, rank
		v = n.link[out^1]
		if s.forward != target.forward {
			n.link[0], n.link[1] = n.link[1], n.link[0]
			n.length[0], n.length[1] = n.length[1], n.length[0]
		}
	}
	s.end[out] = v
}
