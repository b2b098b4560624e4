package mapgen

import (
	"slices"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
)

// eachMap visits every style at small, thin, odd and even sizes.
func eachMap(visit func(style Style, g *grid.Grid, seed uint64)) {
	for _, style := range Styles() {
		for seed, size := range [][3]int{{5, 5, 1}, {5, 6, 1}, {6, 5, 1}, {8, 8, 1}, {5, 40, 1}, {41, 7, 1}, {33, 33, 1}, {64, 50, 1}, {61, 47, 3}} {
			for again := range 20 {
				seed := uint64(100*seed + again)
				visit(style, Scaled(style, size[0], size[1], size[2], seed), seed)
			}
		}
	}
}

func TestFloorIsConnected(t *testing.T) {
	eachMap(func(style Style, g *grid.Grid, seed uint64) {
		open, cells := 0, g.Width()*g.Height()
		for i, reached := range g.Reachable(Start(g, seed)) {
			if g.Open(g.Cell(i)) != reached {
				t.Fatalf("%v, seed %d: %v is cut off", style, seed, g.Cell(i))
			} else if reached {
				open++
			}
		}
		if open < cells/4 || (open == cells) != (style == Open) {
			t.Errorf("%v, seed %d: %d of %d cells are open", style, seed, open, cells)
		}
	})
}

func TestMazeIsATree(t *testing.T) {
	g := New(Maze, 41, 30, 1)
	cells, ends := 0, 0
	for _, i := range reachable(g, grid.Cell{}) {
		cells, ends = cells+1, ends+g.Moves(g.Cell(int(i))).Count()
	}
	if ends != 2*(cells-1) {
		t.Errorf("%d cells have %d links", cells, ends/2)
	}
}

func TestTargetsAreDifferentAndReachable(t *testing.T) {
	eachMap(func(style Style, g *grid.Grid, seed uint64) {
		start := Start(g, seed)
		for _, pick := range []func(*grid.Grid, grid.Cell, int, uint64) []grid.Cell{Scattered, Clustered} {
			n, left := int(seed%100)*4, g.Reachable(start)
			targets := pick(g, start, n, seed)
			if want := min(n, len(reachable(g, start))-1); len(targets) != want {
				t.Fatalf("%v, seed %d: %d targets, want %d", style, seed, len(targets), want)
			}
			for _, c := range targets {
				if c == start || !left[g.Index(c)] {
					t.Fatalf("%v, seed %d: target %v is the start, repeated or cut off", style, seed, c)
				}
				left[g.Index(c)] = false
			}
			if !slices.Equal(targets, pick(g, start, n, seed)) {
				t.Fatalf("%v, seed %d: the targets differ from run to run", style, seed)
			}
		}
	})
}

func TestClustersLeaveMostOfTheFloorEmpty(t *testing.T) {
	g := New(Open, 200, 200, 0)
	blocks := func(targets []grid.Cell) int {
		used := map[grid.Cell]bool{}
		for _, c := range targets {
			used[grid.Cell{X: c.X / 10, Y: c.Y / 10}] = true
		}
		return len(used)
	}
	scattered, clustered := blocks(Scattered(g, grid.Cell{}, 1000, 3)), blocks(Clustered(g, grid.Cell{}, 1000, 3))
	if 2*clustered > scattered {
		t.Errorf("clustered targets touch %d blocks, scattered ones %d", clustered, scattered)
	}
}
