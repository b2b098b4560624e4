package draft

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// Laps returns a route that follows each wall and obstacle beside which the floor is
// dirty, with the wall on the robot's right. It may miss more than the task allows.
func Laps(ctx context.Context, task *floor.Task) []grid.Point {
	laps := findLaps(ctx, task)
	type entry struct{ lap, at int }
	entries := map[int32][]entry{}
	for i, lap := range laps {
		// A loop may be joined anywhere.
		for at := 0; at == 0 || lap[0] == lap[len(lap)-1] && at < len(lap); at++ {
			cell := task.IndexOf(lap[at])
			entries[cell] = append(entries[cell], entry{i, at})
		}
	}
	route, finder := []grid.Point{task.Start}, task.NewFinder()
	for range laps {
		var next entry
		found := finder.Search(ctx, route[len(route)-1], func(i int32, _ int) bool {
			k := slices.IndexFunc(entries[i], func(e entry) bool { return laps[e.lap] != nil })
			if k >= 0 {
				next = entries[i][k]
			}
			return k < 0
		})
		if !found {
			break
		}
		lap := slices.Concat(laps[next.lap][next.at:], laps[next.lap][1:next.at+1])
		laps[next.lap] = nil
		route = slices.Concat(route, finder.Via(lap[0]), chords(task.Floor, lap))
	}
	return slices.Compact(route)
}

// findLaps returns the stretches of the rim from which the tool cleans dirty floor.
func findLaps(ctx context.Context, task *floor.Task) (laps [][]grid.Point) {
	trial := task.NewTally().NewTrial()
	useful := func(p grid.Point) bool { return ctx.Err() == nil && trial.Gain(floor.Leg{A: p, B: p}) > 0 }
	followed := make([]grid.MoveSet, len(task.InReach))
	for i := range followed {
		for side := grid.Right; side <= grid.Up && task.Room(i) == 1; side++ {
			c := task.Grid.Cell(i)
			if !task.Grid.Moves(c).Has(side) && !followed[i].Has(side) {
				laps = append(laps, stretches(followWall(task.Grid, c, side, followed), useful, int(2*task.Width))...)
			}
		}
	}
	return laps
}

// followWall returns the loop of cells that keeps a wall on the right, beginning with
// the wall on that side of c. It marks each side that it passes as followed.
func followWall(g *grid.Grid, c grid.Cell, side grid.Move, followed []grid.MoveSet) []grid.Point {
	loop := []grid.Point{c.Point()}
	// The straight moves run clockwise, so adding 1 turns right and adding 3 turns left.
	for !followed[g.Index(c)].Has(side) {
		if g.Moves(c).Has(side) {
			c, side = c.Step(side), (side+1)%4
			loop = append(loop, c.Point())
			continue
		}
		followed[g.Index(c)] |= 1 << side
		side = (side + 3) % 4
	}
	return loop
}

// stretches cuts out of a loop each run of more than gap points that are of no use.
func stretches(loop []grid.Point, useful func(grid.Point) bool, gap int) (parts [][]grid.Point) {
	var used []int
	for i, p := range loop {
		if useful(p) {
			used = append(used, i)
		}
	}
	if len(used) == 0 {
		return nil
	}
	twice := slices.Concat(loop, loop[1:])
	used = append(used, used[0]+len(loop)-1)
	var breaks []int // places in used after which the lap leaves the wall
	for k := range len(used) - 1 {
		if used[k+1]-used[k] > gap+1 {
			breaks = append(breaks, k)
		}
	}
	if breaks == nil {
		return [][]grid.Point{loop}
	}
	for k, b := range breaks {
		from, to := used[b+1], used[breaks[(k+1)%len(breaks)]]
		if k+1 == len(breaks) {
			to += len(loop) - 1
		}
		parts = append(parts, twice[from:to+1])
	}
	return parts
}

// chords returns few of the points of a lap, such that the straight lines between
// them are clear and stay close to it.
func chords(f *floor.Floor, lap []grid.Point) []grid.Point {
	tolerance := max(f.Width/6, 1)
	if f.Coarse() {
		tolerance = 0.1
	}
	hugs := func(from, to int) bool {
		a, b := lap[from], lap[to]
		length := sight.Distance(a, b)
		strays := func(p grid.Point) bool {
			ahead := ((p.X-a.X)*(b.X-a.X) + (p.Y-a.Y)*(b.Y-a.Y)) / (length * length)
			return sight.Distance(p, sight.Along(a, b, sight.Clamp(ahead, 0, 1))) > tolerance
		}
		return length > 0 && !slices.ContainsFunc(lap[from:to], strays)
	}
	corners := []grid.Point{lap[0]}
	for from := 0; from+1 < len(lap); {
		to := from + 1
		for step := len(lap); step > 0; step /= 2 {
			if to+step < len(lap) && hugs(from, to+step) {
				to += step
			}
		}
		for to > from+1 && !f.Clear(lap[from], lap[to]) {
			to--
		}
		corners = append(corners, lap[to])
		from = to
	}
	return corners
}
