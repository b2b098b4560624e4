package graph

import "slices"

// Nearest gathers edges from every point to about k of its nearest. Different
// goroutines may add those of different points at once.
type Nearest struct {
	k, most int
	edges   []Edge  // most places for each point
	found   []int32 // by point
}

// NewNearest returns an empty set of edges for that many points.
func NewNearest(points, k int) *Nearest {
	// Points as near as the k-th are taken too, up to this many in all, so that
	// the order of the moves does not favour one side.
	most := k + k/4
	return &Nearest{k, most, make([]Edge, points*most), make([]int32, points)}
}

// Add is told the points that a search from a meets, the nearest first, and reports
// whether the search should go on. It keeps no edge from a to itself.
func (n *Nearest) Add(a, b int32, length int64) bool {
	own, found := n.edges[int(a)*n.most:], int(n.found[a])
	if found == n.most || found >= n.k && length > own[n.k-1].Length {
		return false
	}
	if a != b {
		own[found] = Edge{A: a, B: b, Length: length}
		n.found[a]++
	}
	return true
}

// Edges returns the edges, point by point. Nothing may be added afterwards.
func (n *Nearest) Edges() []Edge {
	return slices.DeleteFunc(n.edges, func(e Edge) bool { return e.A == e.B })
}
