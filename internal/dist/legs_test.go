package dist_test

import (
	"math"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/sight"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

// inCells returns the table of the legs, with infinity where there is no way.
func inCells(t *testing.T, legs *dist.Legs) []float64 {
	t.Helper()
	table, err := legs.Table(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	costs := make([]float64, len(table))
	for i, units := range table {
		costs[i] = float64(units) / float64(legs.Unit())
		if units == graph.Far {
			costs[i] = math.Inf(1)
		}
	}
	return costs
}

func newLegs(t *testing.T, c testcase.Case) *dist.Legs {
	t.Helper()
	legs, err := dist.NewLegs(t.Context(), c.Grid, c.Points, 2)
	if err != nil {
		t.Fatal(err)
	}
	return legs
}

// justBelow reports whether a cost that was rounded down agrees with the true one.
func justBelow(rounded, exact float64) bool {
	return rounded <= exact*(1+1e-12) && rounded >= exact*(1-1e-5)
}

func TestLegsOnEveryGround(t *testing.T) {
	for seed := range uint64(4 * testcase.Mixes) {
		mix := testcase.Mix(seed / 4)
		c := testcase.Ground(seed, mix, 9, 7, 5)
		legs, n := newLegs(t, c), len(c.Points)
		relaxed, err := legs.Relaxed(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		table, least, byMoves := inCells(t, legs), inCells(t, relaxed), c.Costs()
		for i, cost := range table {
			a, b := int32(i/n), int32(i%n)
			if (!c.Grid.AnyAngle() || !legs.Exact()) && !justBelow(cost, byMoves[i]) {
				t.Fatalf("seed %d, %v: leg %d-%d costs %v, not %v", seed, mix, a, b, cost, byMoves[i])
			}
			route, err := legs.Trace(t.Context(), []int32{a, b})
			if (err != nil) != math.IsInf(cost, 1) {
				t.Fatalf("seed %d, %v: leg %d-%d of cost %v is traced with the error %v", seed, mix, a, b, cost, err)
			} else if err != nil {
				continue
			}
			if err := c.Grid.CheckPath(route.Path); err != nil || route.Path[0] != c.Points[a] || route.Path[len(route.Path)-1] != c.Points[b] {
				t.Fatalf("seed %d, %v: leg %d-%d has the path %v: %v", seed, mix, a, b, route.Path, err)
			}
			if route.Cost > byMoves[i]*(1+1e-5) || route.Cost < least[i]*(1-1e-12) || legs.Exact() && !justBelow(cost, route.Cost) {
				t.Fatalf("seed %d, %v: leg %d-%d is traced at %v; table %v, relaxed %v, by moves %v", seed, mix, a, b, route.Cost, cost, least[i], byMoves[i])
			}
		}
	}
}

func TestVisitAgreesWithTheTable(t *testing.T) {
	for seed := range uint64(testcase.Mixes) {
		c := testcase.Ground(seed, testcase.Mix(seed), 9, 7, 6)
		legs, n := newLegs(t, c), len(c.Points)
		table, err := legs.Table(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		from, towards := slices.Repeat([]int64{graph.Far}, n*n), slices.Repeat([]int64{graph.Far}, n*n)
		for a := range n {
			legs.Visit(t.Context(), int32(a), false, func(b int32, cost int64) bool {
				from[a*n+int(b)] = cost
				return true
			})
			legs.Visit(t.Context(), int32(a), true, func(b int32, cost int64) bool {
				towards[int(b)*n+a] = cost
				return true
			})
		}
		if !slices.Equal(from, table) || !slices.Equal(towards, table) {
			t.Fatalf("seed %d: the table is %v, and visits find %v and %v", seed, table, from, towards)
		}
	}
}

// The cheapest line through the centres and through points just inside every corner of
// every cell needs no reasoning about which corners matter, or what each of them sees.
func TestLinesAreTheShortest(t *testing.T) {
	const inside = 0.5 - 1.0/2048
	for seed := range uint64(48) {
		mix := testcase.AnyAngle | []testcase.Mix{0, testcase.ThinWalls, testcase.Links, testcase.ThinWalls | testcase.Links}[seed%4]
		c := testcase.Ground(seed, mix, 7, 6, 5)
		var points []grid.Point
		for _, cell := range c.Points {
			points = append(points, cell.Point())
		}
		for _, link := range c.Grid.Links() {
			for _, cell := range link.Cells {
				points = append(points, cell.Point())
			}
		}
		centres := len(points)
		for i, reached := range c.Grid.Reachable(c.Points[0]) {
			for corner := 0; reached && corner < 4; corner++ {
				p, way := c.Grid.Cell(i).Point(), grid.Cell{}.Step(grid.DownRight+grid.Move(corner)).Point()
				points = append(points, grid.Point{X: p.X + inside*way.X, Y: p.Y + inside*way.Y})
			}
		}
		var driver sight.Driver
		costs := make([][]float64, len(points))
		for a, from := range points {
			for b, to := range points {
				cost := math.Inf(1)
				if a < centres && b < centres {
					cost, _ = c.Grid.LinkCost(sight.CellOf(from), sight.CellOf(to))
				}
				if driver.Begin(c.Grid, from) && driver.Drive(to) {
					cost = min(cost, sight.Distance(from, to))
				}
				costs[a] = append(costs[a], cost)
			}
		}
		for via := range points {
			for _, row := range costs {
				for b, onward := range costs[via] {
					if row[via]+onward < row[b] {
						row[b] = row[via] + onward
					}
				}
			}
		}
		for i, cost := range inCells(t, newLegs(t, c)) {
			a, b := i/len(c.Points), i%len(c.Points)
			if cost > costs[a][b]+1e-9 || cost < costs[a][b]-0.02 {
				t.Fatalf("seed %d, %v: from %v to %v costs %v, not %v", seed, mix, c.Points[a], c.Points[b], cost, costs[a][b])
			}
		}
	}
}

func TestNoLineEscapesTheSurcharge(t *testing.T) {
	charged := 0
	for seed := range uint64(90) {
		c := testcase.Ground(seed, testcase.AnyAngle|testcase.Mix(seed/3%2)*testcase.Links, 14, 10, 1+int(seed%4))
		var err error
		c.Grid, err = c.Grid.WithTerrain(func(at grid.Cell) float64 { return []float64{8, 0.5, 3, 8}[(at.X/7+at.Y/5*2+int(seed))%4] })
		if err != nil {
			t.Fatal(err)
		}
		legs := newLegs(t, c)
		relaxed, err := legs.Relaxed(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		surcharge, least := legs.Surcharge(t.Context(), c.Ending != testcase.Anywhere), inCells(t, relaxed)
		order, bound := []int32{0}, surcharge
		for p := 1; p < len(c.Points); p++ {
			order, bound = append(order, int32(p)), bound+least[(p-1)*len(c.Points)+p]
		}
		if route, err := legs.Trace(t.Context(), order); err != nil || route.Cost < bound {
			t.Fatalf("seed %d: a line costs %v, under the bound of %v: %v", seed, route.Cost, bound, err)
		}
		if surcharge > 0 {
			charged++
		}
	}
	if charged < 45 {
		t.Errorf("only %d cases have a surcharge", charged)
	}
}
