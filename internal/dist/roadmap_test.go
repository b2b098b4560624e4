package dist

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/internal/testcase"
)

// onRoads returns a space that searches a roadmap, whether or not that pays.
func onRoads(t *testing.T, c testcase.Case) *Space {
	s := NewSpace(t.Context(), c.Grid, c.Points, 2)
	r := s.newRoadmap(grid.MaxCells, 8)
	s.roadmap = func() *roadmap { return r }
	return s
}

// littered returns a map with some share of blocks and of thin walls, in runs.
func littered(random *rand.Rand) *grid.Grid {
	width, height := 1+random.IntN(24), 1+random.IntN(24)
	kinds, walls := make([]grid.Kind, width*height), make([]grid.MoveSet, width*height)
	for range random.IntN(1 + len(kinds)>>(2+random.IntN(5))) {
		along, wall := [4]int{1, width, width + 1, width - 1}[random.IntN(4)], random.IntN(3)
		for i, left := random.IntN(len(kinds)), 1+random.IntN(6); i < len(kinds) && left > 0; i, left = i+along, left-1 {
			walls[i] |= 1 << wall
			if wall > int(grid.Down) {
				kinds[i] = grid.Blocked
			}
		}
	}
	kinds[0] = grid.Free
	g, _ := grid.New(width, height, kinds)
	return g.WithWalls(func(c grid.Cell, m grid.Move) bool { return walls[g.Index(c)].Has(m) })
}

func TestRoadmapsKeepEveryDistance(t *testing.T) {
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 0))
		c := testcase.Case{Grid: littered(random)}
		if seed%2 == 1 {
			c.Grid = c.Grid.WithDiagonals()
		}
		c.Points = append([]grid.Cell{{}}, mapgen.Scattered(c.Grid, grid.Cell{}, 1+random.IntN(8), seed)...)
		var got []int64
		w := onRoads(t, c).borrow()
		for a := range c.Points {
			for _, d := range w.row(int32(a)) {
				got = append(got, int64(d))
			}
		}
		if want := c.Distances(Straight, Diagonal); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, got, want)
		}
	}
}

func TestARoadmapIsChosenOnlyForOpenFloor(t *testing.T) {
	for scale, want := range map[int]bool{1: false, 10: true} {
		g := mapgen.Scaled(mapgen.Clutter, 150, 150, scale, 1)
		c := testcase.Case{Grid: g, Points: mapgen.Scattered(g, mapgen.Start(g, 1), 6, 1)}
		if got := NewSpace(t.Context(), g, c.Points, 1).roadmap() != nil; got != want {
			t.Errorf("obstacles of %d cells: got %v", scale, got)
		}
		table, unit, err := Table(t.Context(), g, c.Points, 2)
		if err != nil || !slices.Equal(table, c.Distances(Straight/unit, Diagonal/unit)) {
			t.Errorf("obstacles of %d cells: got %v, %v", scale, table, err)
		}
	}
}
