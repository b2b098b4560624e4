package graph

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

// connected returns random edges that join n points, with many ties and repeats.
func connected(random *rand.Rand, n int) (edges []Edge) {
	for v := int32(1); int(v) < n; v++ {
		for range 1 + random.IntN(3) {
			back := random.Int32N(1 + random.Int32N(v)) // mostly short, so that not every point is on a rim
			edges = append(edges, Edge{v, v - 1 - back, random.Int64N(6)})
		}
	}
	return edges
}

func TestSpanIsAsLightAsKruskals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var spanner Spanner
	for round := range 300 {
		n := 2 + random.IntN(60)
		edges, offsets := connected(random, n), make([]int64, n)
		for v := range offsets {
			offsets[v] = random.Int64N(9) - 4
		}
		if round%3 == 0 {
			edges[0].Length += Far // too heavy for a key
		}
		weight := func(e Edge) int64 { return e.Length + offsets[e.A] + offsets[e.B] }
		forest := func(edges []Edge) (count int, total int64) {
			sets := NewSets(n)
			for _, e := range edges {
				if sets.Join(e.A, e.B) {
					count, total = count+1, total+weight(e)
				}
			}
			return count, total
		}
		blocks := BlockSpanner{Bits: uint(round % 5), Threads: 2}
		trees := [][]Edge{spanner.Span(Distinct(slices.Clone(edges), n), offsets), blocks.Span(edges, offsets)}
		slices.SortFunc(edges, func(a, b Edge) int { return cmp.Compare(weight(a), weight(b)) })
		_, want := forest(edges)
		for _, tree := range trees {
			if count, got := forest(tree); count != n-1 || len(tree) != n-1 || got != want {
				t.Fatalf("%v weighs %d, not %d", tree, got, want)
			}
		}
	}
}

func TestMeetIsTheDeepestCommonAncestor(t *testing.T) {
	const n = 200
	random := rand.New(rand.NewPCG(2, 0))
	var edges []Edge
	for v := int32(1); v < n; v++ {
		edges = append(edges, Edge{A: v, B: max(v-1-random.Int32N(4), 0)})
	}
	tree := NewTree(n, edges)
	for range 2000 {
		a, b := random.Int32N(n), random.Int32N(n)
		x, y := a, b
		for x != y { // a parent has a lower number than its child
			x, y = min(x, y), tree.Parent[max(x, y)]
		}
		if got := tree.Meet(a, b); got != x {
			t.Fatalf("%d and %d meet at %d, not %d", a, b, x, got)
		}
	}
}

func TestFollowTakesOnlyOneCycleThroughTheFixedEdge(t *testing.T) {
	for name, c := range map[string]struct {
		links [][2]int32
		want  []int32
	}{
		"a tour":        {[][2]int32{{2, 3}, {2, 3}, {0, 1}, {1, 0}}, []int32{0, 2, 1, 3}},
		"no fixed edge": {[][2]int32{{1, 2}, {0, 3}, {0, 3}, {1, 2}}, nil},
		"two triangles": {[][2]int32{{1, 5}, {0, 5}, {3, 4}, {2, 4}, {2, 3}, {0, 1}}, nil},
	} {
		if got := Follow(c.links); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
