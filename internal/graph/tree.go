package graph

// A Tree is a spanning tree hung from point 0.
type Tree struct {
	Order  []int32 // every point after its parent
	Parent []int32 // -1 for point 0
	Length []int64 // of the edge to the parent
	Depth  []int32
	jump   []int32 // an ancestor, so placed that any other is O(log n) jumps away
}

// NewTree hangs the edges, which must span the points, from point 0.
func NewTree(points int, edges []Edge) *Tree {
	t := &Tree{
		Order:  make([]int32, 0, points),
		Parent: make([]int32, points),
		Length: make([]int64, points),
		Depth:  make([]int32, points),
		jump:   make([]int32, points),
	}
	t.Parent[0] = -1
	lists := ListsOf(points, edges)
	// Depth first, points that follow each other are near on the map, and so in memory.
	for stack := []int32{0}; len(stack) > 0; {
		v := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		t.Order = append(t.Order, v)
		jump := v
		if up := t.jump[v]; t.Depth[v]-t.Depth[up] == t.Depth[up]-t.Depth[t.jump[up]] {
			jump = t.jump[up]
		}
		for _, arc := range lists.At(v) {
			if w := arc.To; w != t.Parent[v] {
				t.Parent[w], t.Length[w], t.Depth[w], t.jump[w] = v, edges[arc.Edge].Length, t.Depth[v]+1, jump
				stack = append(stack, w)
			}
		}
	}
	return t
}

// Meet returns the deepest point that is an ancestor of both a and b.
func (t *Tree) Meet(a, b int32) int32 {
	if t.Depth[a] < t.Depth[b] {
		a, b = b, a
	}
	for t.Depth[a] > t.Depth[b] {
		if t.Depth[t.jump[a]] >= t.Depth[b] {
			a = t.jump[a]
		} else {
			a = t.Parent[a]
		}
	}
	for a != b {
		if t.jump[a] != t.jump[b] {
			a, b = t.jump[a], t.jump[b]
		} else {
			a, b = t.Parent[a], t.Parent[b]
		}
	}
	return a
}
