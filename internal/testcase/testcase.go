// Package testcase makes small tour problems for tests, with their distances and
// optima worked out in the plainest way, so that it shares no code with the solvers.
package testcase

import (
	"math"
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
)

// An Ending is one of the ways in which a route may end.
type Ending int

// The endings.
const (
	Anywhere Ending = iota
	AtStart
	AtEnd
)

// A Case is a map and connected cells on it. The first is the start and, unless
// the route may end anywhere, the last is the end.
type Case struct {
	Grid   *grid.Grid
	Points []grid.Cell
	Ending Ending
}

// New returns a case with about that many targets. Successive seeds go through
// every style of map, way of ending, kind of move and spread of targets.
func New(seed uint64, targets int) Case {
	random := rand.New(rand.NewPCG(seed, 0))
	side := func() int { return 5 + int(math.Sqrt(float64(2*targets))) + random.IntN(16) }
	styles := mapgen.Styles()
	c := Case{Grid: mapgen.New(styles[seed%uint64(len(styles))], side(), side(), seed), Ending: Ending(seed % 3)}
	if seed%2 == 1 {
		c.Grid = c.Grid.WithDiagonals()
	}
	start, place := mapgen.Start(c.Grid, seed), mapgen.Scattered
	if seed/2%2 == 1 {
		place = mapgen.Clustered
	}
	if c.Ending == AtEnd {
		targets++
	}
	c.Points = append([]grid.Cell{start}, place(c.Grid, start, targets, seed)...)
	if c.Ending == AtStart {
		c.Points = append(c.Points, start)
	}
	return c
}

// Odd returns the colours of the points on a chessboard, or nil with diagonals.
func (c Case) Odd() (odd []bool) {
	for _, p := range c.Points {
		if !c.Grid.Diagonals() {
			odd = append(odd, (p.X+p.Y)%2 == 1)
		}
	}
	return odd
}

// Distances returns the distances among the points, row by row, for these costs of a move.
func (c Case) Distances(straight, diagonal int64) []int64 {
	var table []int64
	for _, from := range c.Points {
		cost := make([]int64, c.Grid.Width()*c.Grid.Height()) // 1 more than it is, or 0
		cost[c.Grid.Index(from)] = 1
		for queue := []grid.Cell{from}; len(queue) > 0; queue = queue[1:] {
			for s := c.Grid.Moves(queue[0]); s != 0; s &= s - 1 {
				next, through := queue[0].Step(s.First()), cost[c.Grid.Index(queue[0])]+straight
				if s.First().Diagonal() {
					through += diagonal - straight
				}
				if known := &cost[c.Grid.Index(next)]; *known == 0 || through < *known {
					*known, queue = through, append(queue, next)
				}
			}
		}
		for _, to := range c.Points {
			table = append(table, cost[c.Grid.Index(to)]-1)
		}
	}
	return table
}

// Shortest tries every order of the n points of a table that could beat the best so far.
func Shortest(table []int64, n int, fixedEnd bool) int64 {
	best, used := int64(math.MaxInt64), make([]bool, n)
	var extend func(at, left int, length int64)
	extend = func(at, left int, length int64) {
		if left == 0 {
			best = min(best, length)
		}
		for next := 1; next < n && length < best; next++ {
			if !used[next] && (!fixedEnd || next < n-1 || left == 1) {
				used[next] = true
				extend(next, left-1, length+table[at*n+next])
				used[next] = false
			}
		}
	}
	extend(0, n-1, 0)
	return best
}
