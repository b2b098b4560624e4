package tour

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/apart"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
)

// A Group is what [PlanGroups] found for one list of targets.
type Group struct {
	// Result is the route, as [Plan] gives it. Its targets are places in the group's list.
	Result
	// InOrder is the cost of visiting the list in the order given, as [InOrder] gives it.
	InOrder float64
	// Unreachable, if not nil, says why the group has no route.
	Unreachable *UnreachableError
}

// PlanGroups plans one route for each list of targets, such as the orders of a warehouse,
// all with the start, the end and the reach of p, which has no targets of its own. The
// groups share their distances and the cores, so a short list takes a fraction of the time
// of a call of [Plan].
//
// [Options.TimeLimit] is for all the groups together. If it runs out or ctx ends, the
// result holds only the first groups, and the error is nil if there is at least one.
// [Options.Progress] is told the share of the groups that is done, and the latest route.
func PlanGroups(ctx context.Context, p Problem, lists [][]grid.Cell, opt Options) ([]Group, error) {
	began, count := time.Now(), 0
	for _, list := range lists {
		count += len(list)
	}
	switch err := cmp.Or(p.check(), opt.check()); {
	case err != nil:
		return nil, err
	case p.All || len(p.Targets) > 0:
		return nil, errors.New("a problem that is planned in groups takes its targets only from their lists")
	case count > MaxTargets:
		return nil, tooMany(count)
	}
	p, lists = p.clone(), slices.Clone(lists)
	for i, list := range lists {
		lists[i] = slices.Clone(list)
	}
	opt.Threads = par.Threads(opt.Threads)
	return apart.Run(ctx, opt.Patient, func(ctx context.Context, caller *apart.Caller[[]Group]) ([]Group, error) {
		b := &batch{opt: opt, began: began, caller: caller, workers: max(min(opt.Threads, len(lists)), 1)}
		if err := b.prepare(ctx, p, lists); err != nil {
			return nil, err
		}
		return b.plan(ctx)
	})
}

// A batch is one call of PlanGroups.
type batch struct {
	opt     Options
	began   time.Time
	caller  *apart.Caller[[]Group]
	workers int

	survey *survey
	lists  [][]grid.Cell
	// The legs among the cells of all lists, if they can be shared, and each cell's point.
	legs    *dist.Legs
	rulerOf func(number int) graph.Ruler
	pointOf map[grid.Cell]int32

	mu      sync.Mutex
	groups  []Group
	ready   []bool
	planned int // how many groups, from the first on, are ready
	err     error
}

// maxSharedSights is the most cells that share legs at any angle, where each is joined to all that it sees.
const maxSharedSights = 2000

func (b *batch) prepare(ctx context.Context, p Problem, lists [][]grid.Cell) (err error) {
	b.lists, b.groups, b.ready = lists, make([]Group, len(lists)), make([]bool, len(lists))
	b.survey, err = newSurvey(ctx, p)
	if err != nil || b.survey.endCutOff {
		return err
	}
	b.pointOf = map[grid.Cell]int32{}
	var cells []grid.Cell
	add := func(c grid.Cell) {
		if _, known := b.pointOf[c]; !known {
			b.pointOf[c] = int32(len(cells))
			cells = append(cells, c)
		}
	}
	add(p.Start)
	end, _ := p.end()
	add(end)
	for _, list := range lists {
		for _, target := range list {
			if c, ok := b.survey.serving(target); ok {
				add(c)
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	if b.survey.Grid.AnyAngle() && len(cells) > maxSharedSights {
		return nil
	}
	legs, err := dist.NewLegs(ctx, b.survey.Grid, cells, b.opt.Threads/b.workers)
	if err == nil && legs.Exact() {
		b.legs, b.rulerOf = legs, legs.Rulers(b.caller.Waiting)
	}
	return err
}

// lateStart is how long after the time limit a group may still begin. It keeps the last
// few from being lost to the first routes of those before them.
const lateStart = 150 * time.Millisecond

func (b *batch) plan(ctx context.Context) ([]Group, error) {
	ctx, fail := context.WithCancel(ctx)
	defer fail()
	scratch := make([][]int32, b.workers)
	par.For(b.workers, len(b.lists), func(worker, i int) {
		late := i > 0 && b.opt.TimeLimit > 0 && time.Since(b.began) > b.opt.TimeLimit+lateStart
		if late || ctx.Err() != nil {
			return
		}
		group, err := b.group(ctx, i, worker, &scratch[worker])
		planned := b.keep(i, group, err)
		if err != nil {
			fail()
		} else if worker == 0 { // which is the goroutine that called par.For
			b.report(planned)
		}
	})
	if b.planned == 0 && len(b.lists) > 0 || b.err != nil && !errors.Is(b.err, ctx.Err()) {
		return nil, cmp.Or(b.err, ctx.Err())
	}
	b.report(b.groups[:b.planned])
	return b.groups[:b.planned], nil
}

// keep stores a group or its error, and returns the first groups as far as all are ready.
func (b *batch) keep(i int, group Group, err error) []Group {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.groups[i], b.ready[i], b.err = group, err == nil, cmp.Or(b.err, err)
	for b.planned < len(b.ready) && b.ready[b.planned] {
		b.planned++
	}
	return b.groups[:b.planned]
}

func (b *batch) report(planned []Group) {
	if len(planned) == 0 {
		return
	}
	b.caller.Checkpoint(func() []Group { return slices.Clone(planned) })
	if b.opt.Progress != nil {
		latest := planned[len(planned)-1].Result
		now := Progress{latest.Cost, latest.Bound, float64(len(planned)) / float64(len(b.lists)), func() Result { return latest }}
		b.caller.Do(func() { b.opt.Progress(now) })
	}
}

// group plans list i. scratch is the worker's own.
func (b *batch) group(ctx context.Context, i, worker int, scratch *[]int32) (group Group, err error) {
	t, err := b.survey.task(ctx, b.lists[i])
	if unreachable, ok := errors.AsType[*UnreachableError](err); ok {
		return Group{Unreachable: unreachable}, nil
	} else if err != nil {
		return group, err
	}
	t.scratch = scratch
	r := run{task: t, opt: b.opt, began: time.Now(), tracing: b.caller.Waiting}
	r.opt.TimeLimit, r.opt.Threads, r.opt.Progress = b.timeShare(i), b.opt.Threads/b.workers, nil
	given := t.given()
	r.cells = t.points()
	if b.legs != nil && r.between() <= quickStops {
		return b.exact(ctx, &r, given, b.rulerOf(worker))
	}
	// This comes first, so that the search may use all of the time that is left.
	group.InOrder, err = t.costOf(ctx, given)
	if err != nil {
		return group, err
	}
	solution, err := r.solve(ctx)
	if err != nil {
		return group, err
	}
	group.Result, err = r.traced(solution)
	return group, err
}

// exact plans a short list from the shared legs. given is its cells in the order of the list.
func (b *batch) exact(ctx context.Context, r *run, given []grid.Cell, ruler graph.Ruler) (Group, error) {
	n, twoWay := len(r.cells), !r.Grid.OneWay()
	points, table := make([]int32, n), make([]int64, n*n)
	for i, c := range r.cells {
		points[i] = b.pointOf[c]
	}
	for i, from := range points {
		for j, to := range points {
			if twoWay && j < i {
				table[i*n+j] = table[j*n+i]
			} else if cost, ok := ruler.Within(from, to, graph.Far); ok {
				table[i*n+j] = cost
			} else {
				table[i*n+j] = graph.Far
			}
		}
	}
	givenCost := 0.0
	for k := 1; k < len(given); k++ {
		cost := table[slices.Index(r.cells, given[k-1])*n+slices.Index(r.cells, given[k])]
		if cost == graph.Far {
			givenCost = math.Inf(1)
		}
		givenCost += float64(cost)
	}
	closeGaps(table, n)
	_, fixed := r.end()
	order, length, err := subset.Solve(ctx, table, n, fixed)
	if err != nil {
		return Group{}, err
	}
	r.legs, r.legPoints = b.legs, points
	result, err := r.traced(tsp.Result{Order: order, Length: length, Bound: length})
	// Whole costs are a hair below true ones, and an order that is the best must not seem better.
	return Group{Result: result, InOrder: givenCost * result.Cost / float64(max(length, 1))}, err
}

// timeShare returns the time limit of group i: an equal part of what is left, so that time
// which one group leaves goes to the rest.
func (b *batch) timeShare(i int) time.Duration {
	if b.opt.TimeLimit <= 0 {
		return 0
	}
	turns := (len(b.lists) - i + b.workers - 1) / b.workers
	return max((b.opt.TimeLimit-time.Since(b.began))/time.Duration(turns), 1)
}
