package draft

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

// A joiner drives from stroke to stroke. End 2i is the A of stroke i, 2i+1 its B.
type joiner struct {
	*floor.Task
	strokes []floor.Leg
	driven  []bool
	endsAt  map[int32][]int
	hasEnd  []bool // spares the search most look-ups in endsAt
	route   []grid.Point
	trial   *floor.Trial

	queue []int32
	came  []uint8 // 1 + the move by which the search entered a cell
}

// join links strokes nearest first, and stops as soon as enough is cleaned.
func join(ctx context.Context, task *floor.Task, strokes []floor.Leg) ([]grid.Point, error) {
	tally := task.NewTally()
	j := &joiner{
		Task: task, strokes: strokes, driven: make([]bool, len(strokes)),
		endsAt: map[int32][]int{}, hasEnd: make([]bool, len(task.Dirty)), came: make([]uint8, len(task.Dirty)),
		route: []grid.Point{task.Start}, trial: tally.NewTrial(),
	}
	for end := range 2 * len(strokes) {
		i := j.index(j.point(end))
		j.endsAt[i], j.hasEnd[i] = append(j.endsAt[i], end), true
	}
	j.trial.Lay(floor.Leg{A: task.Start, B: task.Start})
	for left := len(strokes); left > 0 && tally.Missed > task.Spare && ctx.Err() == nil; left-- {
		end := j.nearestEnd(ctx)
		if end < 0 {
			break
		}
		j.driven[end/2] = true
		// A link may have cleaned what this stroke was for.
		if j.trial.Gain(strokes[end/2]) > 0 {
			j.travel(j.point(end))
			j.drive(j.point(end ^ 1))
		}
	}
	if home := j.index(task.Start); task.Return {
		j.search(ctx, func(i int32, _ int) bool { return i != home })
		if ctx.Err() == nil {
			j.travel(task.Start)
		}
	}
	return j.route, ctx.Err()
}

func (j *joiner) point(end int) grid.Point {
	if end%2 == 0 {
		return j.strokes[end/2].A
	}
	return j.strokes[end/2].B
}

func (j *joiner) index(p grid.Point) int32 { return int32(j.Grid.Index(floor.CellOf(p))) }
func (j *joiner) here() grid.Point         { return j.route[len(j.route)-1] }

func (j *joiner) drive(to grid.Point) {
	if to != j.here() {
		j.trial.Lay(floor.Leg{A: j.here(), B: to})
		j.route = append(j.route, to)
	}
}

// search goes breadth first from the robot until visit returns false.
func (j *joiner) search(ctx context.Context, visit func(i int32, steps int) bool) {
	for _, i := range j.queue {
		j.came[i] = 0
	}
	moves, offsets := j.Grid.MoveTable()
	j.queue = append(j.queue[:0], j.index(j.here()))
	j.came[j.queue[0]] = 1
	for head, ring, steps := 0, 1, 0; head < len(j.queue); head++ {
		if head == ring {
			ring, steps = len(j.queue), steps+1
		}
		i := j.queue[head]
		if !visit(i, steps) || head%(1<<16) == 0 && ctx.Err() != nil {
			return
		}
		for s := moves[i] & (1<<grid.DownRight - 1); s != 0; s &= s - 1 {
			if n := i + int32(offsets[s.First()]); j.came[n] == 0 {
				j.came[n] = 1 + uint8(s.First())
				j.queue = append(j.queue, n)
			}
		}
	}
}

// nearestEnd returns the end of a new stroke that is quickest to get on to, turns included.
func (j *joiner) nearestEnd(ctx context.Context) int {
	best, least, limit := -1, math.Inf(1), math.Inf(1)
	here, before := j.here(), j.route[max(len(j.route)-2, 0)]
	j.search(ctx, func(i int32, steps int) bool {
		if !j.hasEnd[i] {
			return float64(steps) <= limit
		}
		for _, end := range j.endsAt[i] {
			if j.driven[end/2] {
				continue
			}
			p := j.point(end)
			cost := float64(steps) + j.TurnCost*(floor.Turn(before, here, p)+floor.Turn(here, p, j.point(end^1)))/2
			if cost < least {
				best, least, limit = end, cost, min(limit, cost, float64(steps)+4*j.Width)
			}
		}
		return true
	})
	return best
}

// travel drives to a point that the last search found, along lines of sight.
func (j *joiner) travel(to grid.Point) {
	path := []grid.Point{to}
	for c, from := floor.CellOf(to), floor.CellOf(j.here()); ; {
		path = append(path, c.Point())
		if c == from {
			break
		}
		c = c.Step(grid.Move(j.came[j.Grid.Index(c)] - 1).Opposite())
	}
	slices.Reverse(path)
	// Each point of path is in sight of the one before.
	for i := 0; i < len(path); i++ {
		for step := len(path); step > 0; step = step * 2 / 3 {
			if i+step < len(path) && j.Clear(j.here(), path[i+step]) {
				i += step
			}
		}
		if j.Clear(j.here(), to) {
			i = len(path) - 1
		}
		j.drive(path[i])
	}
}
