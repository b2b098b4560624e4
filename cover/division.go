package cover

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/parts"
)

// A division is a way to share out the floor, and what came of it.
type division struct {
	style  parts.Style
	quotas []float64 // of each robot
	rank   float64   // of the trips that it led to
	work   []float64 // of each robot, in those trips
}

// newDivision returns one that gives all robots as much.
func (pl *planner) newDivision(style parts.Style) *division {
	return &division{style: style, quotas: slices.Repeat([]float64{1}, len(pl.robots))}
}

// assess notes what came of a division: one trip for each robot, whatever the range.
func (pl *planner) assess(ctx context.Context, d *division, trips []floor.Trip) error {
	short := pl.split(ctx, trips)
	if err := ctx.Err(); err != nil {
		return err
	}
	d.rank, d.work = pl.task.Rank(short), pl.task.Work(short)
	return nil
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
// With a strength of 1, it makes up for all of their differences.
func (d *division) evened(strength float64) *division {
	next := &division{style: d.style}
	for i, quota := range d.quotas {
		ratio := min(max((d.meanWork()+1)/(d.work[i]+1), 0.25), 4)
		next.quotas = append(next.quotas, quota*math.Pow(ratio, strength))
	}
	return next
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
