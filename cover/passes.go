package cover

import (
	"context"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/parts"
	"github.com/tilewalk/tilewalk/grid"
)

// With rooms, edges, or robots that cannot all go to the same places, a plan is made in
// passes. A pass divides the floor among the robots, and plans each one's parts in turn.
// Quick passes look for even territories, and show progress; the last plans the best
// division with the rest of the budget.
const (
	trialShare  = 0.05 // of the budget, for each quick pass of a crew
	trialPasses = 8
	evenEnough  = 1.03 // times the mean, for the busiest robot of a quick pass
	evening     = 0.8  // how much of the difference one correction makes up for
	roughShare  = 0.1  // for the one quick pass of a single robot
)

// draftInParts is [planner.draft] for a plan that is made in passes.
func (pl *planner) draftInParts(ctx context.Context) (improve func(budget), err error) {
	began := time.Now()
	first := pl.newDivision(parts.Compact)
	err = pl.pass(ctx, first, pl.budget.first(0))
	hurried := time.Since(began)
	return func(b budget) {
		ctx, cancel := pl.budget.bounded(ctx)
		defer cancel()
		// A pass that is cut short leaves nothing, and the plan before it stands.
		hasTime := func(passes time.Duration) bool {
			return ctx.Err() == nil && (!b.timed || time.Until(b.began.Add(b.time)) > passes*hurried)
		}
		best := first
		if len(pl.Crew) > 0 {
			best = pl.tryDivisions(ctx, b, func() bool { return b.used() < 0.5 && hasTime(8) }, first)
		} else if hasTime(10) {
			_ = pl.pass(ctx, first, b.next(roughShare))
		}
		if hasTime(2) {
			// The last part must be pruned before the time is up.
			last := b.next(1)
			last.time -= hurried/2 + last.time/50
			_ = pl.pass(ctx, best, last)
		}
	}, err
}

// tryDivisions tries each style of borders, and then evens out the most promising.
func (pl *planner) tryDivisions(ctx context.Context, b budget, more func() bool, first *division) *division {
	try := func(d *division) bool { return more() && pl.pass(ctx, d, b.next(trialShare/(1-b.used()))) == nil }
	var best *division
	for style := range parts.Styles {
		d := pl.newDivision(style)
		if !try(d) {
			break
		}
		if best == nil || d.promise() < best.promise() {
			best = d
		}
	}
	if best == nil {
		return first.evened(evening)
	}
	latest := best
	for tried := parts.Styles; tried < trialPasses && slices.Max(best.work) > evenEnough*best.meanWork(); tried++ {
		latest = latest.evened(evening)
		if !try(latest) {
			break
		}
		if latest.rank < best.rank {
			best = latest
		}
	}
	return best
}

// pass plans all the floor by one division, and keeps the plan if it is the best.
func (pl *planner) pass(ctx context.Context, d *division, b budget) error {
	shares := pl.shareOut(ctx, pl.territories(ctx, d))
	p := &pass{planner: pl, budget: b, tally: pl.task.NewTally()}
	p.trial = p.tally.NewTrial()
	for _, share := range shares {
		for _, part := range share {
			p.left += len(part.cells)
		}
	}
	var trips []floor.Trip
	for robot, share := range shares {
		route, err := p.clean(ctx, pl.taskOf(robot), share)
		if err != nil {
			return err
		}
		trips = append(trips, floor.Trip{Robot: robot, Route: route})
	}
	if err := pl.assess(ctx, d, trips); err != nil {
		return err
	}
	if pl.best == nil || d.rank < pl.task.Rank(pl.split(ctx, pl.best)) {
		pl.best = trips
	}
	return nil
}

// A part is the dirty floor of one room that falls to one robot.
type part struct {
	cells []grid.Cell
	spare int // how many of them may be missed
}

// shareOut returns each robot's parts, by room. There are none if ctx has ended.
func (pl *planner) shareOut(ctx context.Context, owner []uint8) [][]*part {
	if ctx.Err() != nil {
		return nil
	}
	rooms, roomOf := 1, func(int) int { return 0 }
	if pl.Rooms {
		rooms, roomOf = pl.rooms, func(i int) int { return int(pl.roomOf[i]) - 1 }
	}
	byRoom := make([]part, len(pl.robots)*rooms)
	cells, dirty, total := make([]int, rooms), make([]int, rooms), 0
	for i, state := range pl.before {
		if !pl.task.Dirty[i] && (state != Done || !pl.task.InReach[i]) {
			continue
		}
		room := roomOf(i)
		cells[room]++
		total++
		if pl.task.Dirty[i] {
			dirty[room]++
			part := &byRoom[int(owner[i])*rooms+room]
			part.cells = append(part.cells, pl.Grid.Cell(i))
		}
	}
	shares := make([][]*part, len(pl.robots))
	for k := range byRoom {
		part, robot, room := &byRoom[k], k/rooms, k%rooms
		if len(part.cells) == 0 {
			continue
		}
		spare := int64(pl.task.Spare) * int64(cells[room]) / int64(total)
		part.spare = int(spare * int64(len(part.cells)) / int64(dirty[room]))
		shares[robot] = append(shares[robot], part)
	}
	return shares
}
