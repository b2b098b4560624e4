package dist

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

// each calls check with many small cases, their spaces and their true distances.
// Each is searched once on the grid, and once on a roadmap.
func each(t *testing.T, check func(c testcase.Case, s *Space, d func(a, b int32) int64, random *rand.Rand)) {
	for seed := range uint64(150) {
		c := testcase.New(seed, 3+int(seed%23))
		table, n := c.Distances(Straight, Diagonal), int32(len(c.Points))
		for _, s := range []*Space{NewSpace(t.Context(), c.Grid, c.Points, 2), onRoads(t, c)} {
			check(c, s, func(a, b int32) int64 { return table[a*n+b] }, rand.New(rand.NewPCG(seed, 1)))
		}
		if t.Failed() {
			t.Fatalf("seed %d", seed)
		}
	}
}

func TestDiagonalIsJustBelowRootTwo(t *testing.T) {
	if short := math.Sqrt2 - float64(Diagonal)/Straight; short < 0 || short*1e4 > 0.001 {
		t.Errorf("a diagonal is %g short", short)
	}
}

func TestTable(t *testing.T) {
	check := func(c testcase.Case) {
		table, unit, err := Table(t.Context(), c.Grid, c.Points, 2)
		for i := range table {
			table[i] *= unit
		}
		if want := c.Distances(Straight, Diagonal); err != nil || !slices.Equal(table, want) {
			t.Errorf("%d x %d: got %v, %v; want %v", c.Grid.Width(), c.Grid.Height(), table, err, want)
		}
	}
	each(t, func(c testcase.Case, _ *Space, _ func(a, b int32) int64, _ *rand.Rand) { check(c) })
	// Every way of packing rows into words, to just past the largest board.
	for width := 1; width <= 65; width++ {
		for _, height := range []int{1, 7, boardWords * max(64/width, 1), boardWords*max(64/width, 1) + 1} {
			g := mapgen.New(mapgen.Open, width, height, 0).WithWalls(func(c grid.Cell, m grid.Move) bool {
				return m == grid.Down && (c.X+c.Y)%3 == 1 && c.X > 0
			})
			check(testcase.Case{Grid: g, Points: append([]grid.Cell{{}}, mapgen.Scattered(g, grid.Cell{}, 4, 1)...)})
		}
	}
}

func TestRulerAnswersDoNotDependOnItsMemory(t *testing.T) {
	each(t, func(_ testcase.Case, s *Space, d func(a, b int32) int64, random *rand.Rand) {
		for i := range 1500 {
			a, b := random.Int32N(int32(s.Len())), random.Int32N(int32(s.Len()))
			limit := []int64{d(a, b), d(a, b) + 1, random.Int64N(2*d(a, b) + 1), graph.Far}[random.IntN(4)]
			if got, ok := s.Ruler(i%2).Within(a, b, limit); ok != (d(a, b) < limit) || ok && got != d(a, b) {
				t.Errorf("Within(%d, %d, %d) = %d, %v; the distance is %d", a, b, limit, got, ok, d(a, b))
				return
			}
		}
	})
}

func TestNearest(t *testing.T) {
	each(t, func(_ testcase.Case, s *Space, d func(a, b int32) int64, _ *rand.Rand) {
		counts := make([]int, s.Len())
		for _, e := range s.Nearest(4) {
			counts[e.A]++
			if e.Length != d(e.A, e.B) {
				t.Errorf("%v: the distance is %d", e, d(e.A, e.B))
			}
		}
		if slices.Min(counts) < min(4, s.Len()-1) {
			t.Errorf("edges by point: %v", counts)
		}
	})
}

func TestTouchingHoldsAMinimumTreeOfTheCompleteGraph(t *testing.T) {
	each(t, func(_ testcase.Case, s *Space, d func(a, b int32) int64, random *rand.Rand) {
		n := int32(s.Len())
		for _, spread := range []int64{1, Straight, 10 * Straight, graph.MaxOffset} {
			offsets := make([]int64, n)
			for i := range offsets {
				offsets[i] = random.Int64N(2*spread) - spread
			}
			var got int64
			var spanner graph.Spanner
			for _, e := range spanner.Span(s.Touching(offsets), offsets) {
				got += e.Length + offsets[e.A] + offsets[e.B]
				if e.Length != d(e.A, e.B) {
					t.Errorf("%v: the distance is %d", e, d(e.A, e.B))
				}
			}
			// Prim's method on all pairs.
			want, inTree := int64(0), []int32{0}
			for len(inTree) < int(n) {
				least, next := graph.Far, int32(0)
				for _, a := range inTree {
					for b := range n {
						if w := d(a, b) + offsets[a] + offsets[b]; w < least && !slices.Contains(inTree, b) {
							least, next = w, b
						}
					}
				}
				want, inTree = want+least, append(inTree, next)
			}
			if got != want {
				t.Errorf("offsets up to %d: a tree of %d, not %d", spread, got, want)
			}
		}
	})
}

// fewestTurns searches all shortest paths from one cell to another.
func fewestTurns(g *grid.Grid, from, to grid.Cell) int {
	type arrival struct {
		cell grid.Cell
		move grid.Move
	}
	const turn = 1 // costs are multiplied so that turns only break ties
	best, answer := map[arrival]int64{}, int64(math.MaxInt64)
	for queue := []arrival{{from, 8}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.cell == to {
			answer = min(answer, best[at])
		}
		for s := g.Moves(at.cell); s != 0; s &= s - 1 {
			next, cost := arrival{at.cell.Step(s.First()), s.First()}, best[at]+1000*moveCost[s.First()]
			if at.move != 8 && at.move != next.move {
				cost += turn
			}
			if known, ok := best[next]; !ok || cost < known {
				best[next], queue = cost, append(queue, next)
			}
		}
	}
	return int(answer % 1000)
}

func TestLegsAreShortestWithFewestTurns(t *testing.T) {
	each(t, func(c testcase.Case, s *Space, d func(a, b int32) int64, _ *rand.Rand) {
		path := s.Trace(t.Context(), []int32{0, 1})
		if err := c.Grid.CheckPath(path); err != nil || path[0] != c.Points[0] || path[len(path)-1] != c.Points[1] || Cost(path) != d(0, 1) {
			t.Errorf("%v is no shortest path from %v to %v: %v", path, c.Points[0], c.Points[1], err)
		}
		if want := fewestTurns(c.Grid, c.Points[0], c.Points[1]); path.Turns() != want {
			t.Errorf("%s has %d turns; %d will do", path.Moves(), path.Turns(), want)
		}
	})
}

func TestUnavoidable(t *testing.T) {
	found := 0
	each(t, func(c testcase.Case, _ *Space, _ func(a, b int32) int64, _ *rand.Rand) {
		doors, err := Unavoidable(t.Context(), c.Grid, c.Points)
		if err != nil {
			t.Fatal(err)
		}
		for i, door := range c.Points {
			if door == c.Points[0] {
				continue
			}
			reachable := c.Grid.WithKeepOut(func(at grid.Cell) bool { return at == door }).Reachable(c.Points[0])
			want := slices.ContainsFunc(c.Points, func(p grid.Cell) bool { return p != door && !reachable[c.Grid.Index(p)] })
			if doors[i] != want {
				t.Errorf("%v: got %v", door, doors[i])
			} else if want {
				found++
			}
		}
	})
	if found < 100 {
		t.Errorf("only %d doors were tried", found)
	}
}

func BenchmarkTableOfAContestFloor(b *testing.B) {
	g := mapgen.New(mapgen.Clutter, 20, 20, 1)
	points := mapgen.Scattered(g, mapgen.Start(g, 1), 11, 1)
	for b.Loop() {
		if _, _, err := Table(b.Context(), g, points, 1); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkTouching(b *testing.B) {
	g := mapgen.New(mapgen.Clutter, 1024, 1024, 1)
	s := NewSpace(b.Context(), g, mapgen.Scattered(g, mapgen.Start(g, 1), 10_000, 1), 1)
	for b.Loop() {
		s.Touching(make([]int64, s.Len()))
	}
}
