// Package graph is the language between the code that measures distances and
// the code that orders stops: points known by number, edges between them, and
// spanning trees.
package graph

import (
	"cmp"
	"slices"
)

// Far is more than any distance, and safe to add to a few others.
const Far = int64(1) << 60

// MaxOffset bounds the size of the offsets given to [Metric.Touching].
const MaxOffset = int64(1) << 39

// An Edge joins two points.
type Edge struct {
	A, B   int32
	Length int64
}

// A Metric gives the distances among connected points without ever listing them
// all. Its methods may be called at the same time. Once its context has ended
// they return early, and what they return means nothing.
type Metric interface {
	// Len returns the number of points.
	Len() int
	// Nearest returns edges from every point to about k of its nearest.
	Nearest(k int) []Edge
	// Touching returns few edges, yet enough to hold a minimum spanning tree of
	// the complete graph under distance(a,b) + offsets[a] + offsets[b]. An edge's
	// Length, which has no offsets in it, may be too large, but is exact in any
	// minimum spanning tree of the edges.
	Touching(offsets []int64) []Edge
	// Extent measures the work of one call of Touching, in cells or the like.
	Extent() int
	// Ruler returns the ruler with this number, which serves one goroutine at a time.
	Ruler(number int) Ruler
}

// A Ruler measures single distances.
type Ruler interface {
	// Within returns the distance from a to b if it is less than limit; unless ok,
	// the distance means nothing. Earlier calls affect only the speed of the answer.
	Within(a, b int32, limit int64) (distance int64, ok bool)
}

// Distinct sorts edges by their ends, with A < B, and keeps the shortest of
// each pair. It reuses the slice.
func Distinct(edges []Edge, points int) []Edge {
	// Counting by A leaves only runs of a few edges to be sorted.
	ends := make([]int32, points+1)
	for i, e := range edges {
		edges[i].A, edges[i].B = min(e.A, e.B), max(e.A, e.B)
		ends[edges[i].A+1]++
	}
	for a := range points {
		ends[a+1] += ends[a]
	}
	sorted := make([]Edge, len(edges))
	for _, e := range edges {
		sorted[ends[e.A]] = e
		ends[e.A]++
	}
	edges = edges[:0]
	begin := int32(0)
	for _, end := range ends[:points] {
		run := sorted[begin:end]
		sortRun(run)
		for i, e := range run {
			if i == 0 || e.B != run[i-1].B {
				edges = append(edges, e)
			}
		}
		begin = end
	}
	return edges
}

// sortRun sorts edges by B, and then by length.
func sortRun(run []Edge) {
	if len(run) > 24 {
		slices.SortFunc(run, func(x, y Edge) int { return cmp.Or(cmp.Compare(x.B, y.B), cmp.Compare(x.Length, y.Length)) })
		return
	}
	for i, e := range run {
		for ; i > 0 && (e.B < run[i-1].B || e.B == run[i-1].B && e.Length < run[i-1].Length); i-- {
			run[i] = run[i-1]
		}
		run[i] = e
	}
}

// Missing returns those of the others whose ends are not joined by edges, which are as
// [Distinct] left them.
func Missing(edges, others []Edge, points int) (missing []Edge) {
	begin := make([]int32, points+1)
	for _, e := range edges {
		begin[e.A+1]++
	}
	for a := range points {
		begin[a+1] += begin[a]
	}
	for _, e := range others {
		a, b := min(e.A, e.B), max(e.A, e.B)
		if !slices.ContainsFunc(edges[begin[a]:begin[a+1]], func(known Edge) bool { return known.B == b }) {
			missing = append(missing, e)
		}
	}
	return missing
}

// Sets are disjoint sets of the numbers below their length.
type Sets []int32

// NewSets puts each number below n in a set of its own.
func NewSets(n int) Sets {
	s := make(Sets, n)
	s.Reset()
	return s
}

// Reset undoes every Join.
func (s Sets) Reset() {
	for i := range s {
		s[i] = int32(i)
	}
}

// Find returns the least member of a's set.
func (s Sets) Find(a int32) int32 {
	for s[a] != a {
		s[a] = s[s[a]]
		a = s[a]
	}
	return a
}

// Join merges the sets of a and b, and reports whether they were apart.
func (s Sets) Join(a, b int32) bool {
	a, b = s.Find(a), s.Find(b)
	s[max(a, b)] = min(a, b)
	return a != b
}

// Number writes to labels a number from 0 for each member's set, and returns
// how many sets there are.
func (s Sets) Number(labels []int32) int {
	count := int32(0)
	// A parent is always less than its child, and so is labelled already.
	for a, parent := range s {
		if int(parent) == a {
			labels[a] = count
			count++
		} else {
			labels[a] = labels[parent]
		}
	}
	return int(count)
}

// Spend is told the work that a long computation has done since it last called,
// and returns false if it is to stop. Work is counted, never timed, so that results
// repeat; the counts are weighted to be about nanoseconds of a 2 GHz core.
type Spend func(work int64) bool
