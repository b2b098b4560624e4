package cover

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/dock"
	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
)

// A robot is one of the crew.
type robot struct {
	start  grid.Cell
	region *floor.Floor // what it can get to; robots that can meet share one
	floor  *floor.Floor // the same, or the part of it that is within range
}

// muster sets the planner's tasks, and works out where each robot can go.
func (pl *planner) muster(ctx context.Context) error {
	pl.truth = pl.site.task(pl.floor)
	pl.task = pl.truth
	if pl.Overlap > 0 {
		narrow, err := floor.New(ctx, pl.floor.Grid, pl.ToolWidth-pl.Overlap, pl.Starts()...)
		if err != nil {
			return err
		}
		pl.task = pl.site.task(narrow)
	}
	for _, start := range pl.Starts() {
		region, err := pl.regionOf(ctx, start)
		if err != nil {
			return err
		}
		if pl.End != nil && !region.Has(*pl.End) {
			nearest, _ := pl.Grid.Nearest(*pl.End, math.Inf(1), region.Has)
			return &grid.PlaceError{Role: "end", Cell: *pl.End, Reason: "cut off from the start", Nearest: &nearest}
		}
		pl.robots = append(pl.robots, robot{start: start, region: region, floor: region})
	}
	if pl.hasRange() {
		if err := pl.keepToRange(ctx); err != nil {
			return err
		}
	}
	pl.task.Angle = draft.MainAngle(pl.task)
	return nil
}

func (pl *planner) regionOf(ctx context.Context, start grid.Cell) (*floor.Floor, error) {
	if len(pl.Crew) == 0 {
		return pl.task.Floor, nil
	}
	for _, r := range pl.robots {
		if r.region.Has(start) {
			return r.region, nil
		}
	}
	return floor.New(ctx, pl.task.Grid, pl.task.Width, start)
}

// taskOf returns the planner's task for one robot, from its start to its end.
func (pl *planner) taskOf(robot int) *floor.Task {
	r, task := pl.robots[robot], *pl.task
	end, _ := pl.endFor(r.start)
	task.Floor, task.Start, task.End = r.floor, r.start.Point(), end.Point()
	return &task
}

// keepToRange gives each robot a dock, and takes out of the task the floor that is too far from all.
func (pl *planner) keepToRange(ctx context.Context) error {
	pl.limit = motion.Far(pl.RangeLength)
	if pl.Range > 0 {
		pl.limit = pl.motion.For(pl.Range)
	}
	pl.docks = make([]*dock.Dock, len(pl.robots))
	for i, r := range pl.robots {
		if twin := slices.Index(pl.Starts(), r.start); twin < i {
			pl.docks[i], pl.robots[i] = pl.docks[twin], pl.robots[twin]
			continue
		}
		end, _ := pl.endFor(r.start)
		pl.docks[i] = dock.New(ctx, r.region, pl.limit, r.start.Point(), end.Point())
		if err := ctx.Err(); err != nil {
			return err
		}
		if need := pl.docks[i].Visit(r.start.Point()); !pl.limit.Allows(need) {
			return &RangeError{Farthest: end, Need: pl.limit.Seconds(need)}
		}
		var err error
		pl.robots[i].floor, err = pl.docks[i].Served(ctx)
		if err != nil {
			return err
		}
	}
	near := *pl.task
	near.Dirty = slices.Clone(near.Dirty)
	for i, dirty := range near.Dirty {
		if dirty && !slices.ContainsFunc(pl.robots, func(r robot) bool { return r.floor.InReach[i] }) {
			near.Dirty[i] = false
			near.Spare--
		}
	}
	if near.Spare < 0 {
		return pl.tooFar(ctx, pl.task, func(c grid.Cell) bool { return !near.Dirty[pl.Grid.Index(c)] })
	}
	pl.task = &near
	return nil
}

// tooFar returns the error that the dirty cells which far names are out of range.
func (pl *planner) tooFar(ctx context.Context, task *floor.Task, far func(grid.Cell) bool) error {
	if pl.docks == nil {
		return errors.New("no route was found that cleans enough")
	}
	e := new(RangeError)
	for i, dirty := range task.Dirty {
		if c := pl.Grid.Cell(i); dirty && far(c) {
			e.Cells = append(e.Cells, c)
		}
	}
	// A sample finds the farthest well enough, and spares a search for each cell's post.
	const sample = 1 << 16
	for k := len(e.Cells) - 1; k >= 0 && ctx.Err() == nil; k -= len(e.Cells)/sample + 1 {
		post, cost := task.Post(e.Cells[k]), math.Inf(1)
		for _, d := range pl.docks {
			cost = min(cost, d.Visit(post))
		}
		if need := pl.limit.Seconds(cost); need >= e.Need {
			e.Farthest, e.Need = e.Cells[k], need
		}
	}
	return cmp.Or[error](ctx.Err(), e)
}

// split cuts each trip that is too long for the range. The result is of no use if ctx has ended.
func (pl *planner) split(ctx context.Context, trips []floor.Trip) (short []floor.Trip) {
	if pl.docks == nil {
		return trips
	}
	for _, t := range trips {
		for _, route := range pl.docks[t.Robot].Split(ctx, t.Route) {
			short = append(short, floor.Trip{Robot: t.Robot, Route: route})
		}
	}
	return short
}
