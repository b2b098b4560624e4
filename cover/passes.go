package cover

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/parts"
	"github.com/tilewalk/tilewalk/grid"
)

// With a crew, rooms or edges, a plan is made in passes. A pass divides the floor among the
// robots, and plans each one's parts in turn. Quick passes look for even territories, and
// show progress; the last plans the best division with the rest of the budget.
const (
	trialShare  = 0.035 // of the budget, for each quick pass of a crew
	trialPasses = 9
	roughShare  = 0.1 // for the one quick pass of a single robot
)

// A division is a way to share out the floor, and what came of it.
type division struct {
	style  parts.Style
	quotas []float64 // of each robot
	rank   float64   // of the trips that it led to
	work   []float64 // of each robot, in those trips
}

// draftInParts is [planner.draft] for a plan that is made in passes.
func (pl *planner) draftInParts(ctx context.Context) (improve func(budget), err error) {
	began := time.Now()
	first := &division{quotas: slices.Repeat([]float64{1}, len(pl.robots))}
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
func (pl *planner) tryDivisions(ctx context.Context, b budget, more func() bool, best *division) *division {
	var tried []*division
	for len(tried) < trialPasses && more() {
		d := &division{style: parts.Style(len(tried)), quotas: best.quotas}
		switch {
		case d.style < parts.Styles:
		case d.style == parts.Styles:
			d = slices.MinFunc(tried, func(a, b *division) int { return cmp.Compare(a.promise(), b.promise()) }).evened()
		default:
			d = tried[len(tried)-1].evened()
		}
		if pl.pass(ctx, d, b.next(trialShare/(1-b.used()))) != nil {
			break
		}
		tried = append(tried, d)
	}
	if len(tried) == 0 {
		return best.evened()
	}
	return slices.MinFunc(tried, func(a, b *division) int { return cmp.Compare(a.rank, b.rank) })
}

func (d *division) meanWork() (mean float64) {
	for _, work := range d.work {
		mean += work / float64(len(d.work))
	}
	return mean
}

// promise guesses at the work of the busiest robot once the division is evened out.
func (d *division) promise() float64 { return 0.85*d.meanWork() + 0.15*slices.Max(d.work) }

// evened returns the division that takes floor from the busy robots and gives it to the others.
func (d *division) evened() *division {
	const damping = 0.8
	next := &division{style: d.style}
	for i, quota := range d.quotas {
		ratio := min(max((d.meanWork()+1)/(d.work[i]+1), 0.25), 4)
		next.quotas = append(next.quotas, quota*math.Pow(ratio, damping))
	}
	return next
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
	short := pl.split(ctx, trips)
	if err := ctx.Err(); err != nil {
		return err
	}
	d.rank, d.work = pl.task.Rank(short), pl.task.Work(short)
	if pl.best == nil || d.rank < pl.task.Rank(pl.split(ctx, pl.best)) {
		pl.best = trips
	}
	return nil
}

// territories returns the robot of each cell in reach.
func (pl *planner) territories(ctx context.Context, d *division) []uint8 {
	owner := make([]uint8, len(pl.task.Dirty))
	if len(pl.Crew) == 0 {
		return owner
	}
	for i, r := range pl.robots {
		var crew []parts.Member
		for k, other := range pl.robots {
			if other.region == r.region {
				crew = append(crew, parts.Member{Robot: k, Start: other.start, Quota: d.quotas[k]})
			}
		}
		if crew[0].Robot == i {
			parts.Territories(ctx, pl.task, r.region, crew, d.style, owner)
		}
	}
	// Floor that is out of its robot's range goes to one that can get there.
	for i, dirty := range pl.task.Dirty {
		if dirty && !pl.robots[owner[i]].floor.InReach[i] {
			owner[i] = uint8(slices.IndexFunc(pl.robots, func(r robot) bool { return r.floor.InReach[i] }))
		}
	}
	return owner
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
