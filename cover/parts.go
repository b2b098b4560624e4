package cover

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/draft"
	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/grid"
)

const (
	edgeShare = 0.2 // of a part's budget goes to its laps along the walls
	edgeSpare = 0.5 // of the cells that a part may miss, its laps may
)

// A pass plans one part after another. What the earlier ones clean counts for the later.
type pass struct {
	*planner
	budget budget
	left   int // the cells of the parts that are still to plan, by which the budget is shared
	tally  *floor.Tally
	trial  *floor.Trial
}

// clean returns one robot's route through all its parts.
func (p *pass) clean(ctx context.Context, whole *floor.Task, parts []*part) ([]grid.Point, error) {
	route := []grid.Point{whole.Start}
	p.trial.Drive(ctx, route)
	if len(parts) == 0 {
		parts = []*part{{}} // It may still have to drive to the end.
	}
	order := p.newOrder(whole, parts)
	for now, _ := order.next(ctx, whole.Start); now != nil; {
		task := *whole
		task.Start, task.Spare = route[len(route)-1], now.spare
		// A part is left by the way into the next.
		next, entrance := order.next(ctx, task.Start)
		if next != nil {
			task.End, task.HasEnd = entrance, true
		}
		stretch, err := p.cleanPart(ctx, task, now.cells)
		if err != nil {
			return nil, err
		}
		route, now = append(route, stretch[1:]...), next
	}
	return route, ctx.Err()
}

// cleanPart returns the route from the task's start to its end that leaves cells clean enough.
func (p *pass) cleanPart(ctx context.Context, task floor.Task, cells []grid.Cell) ([]grid.Point, error) {
	b := p.budget.next(float64(len(cells)) / float64(max(p.left, 1)))
	p.left -= len(cells)
	if p.Rooms && len(p.Zones) > 0 {
		// A zone may lie at any angle to the walls.
		w, err := task.Window(ctx, cells)
		if err != nil {
			return nil, err
		}
		task.Angle = draft.MainAngle(&w.Task)
	}
	route := []grid.Point{task.Start}
	if p.Edges && len(p.dirty(cells)) > task.Spare {
		laps, err := p.laps(ctx, task, cells, b.next(edgeShare))
		if err != nil {
			return nil, err
		}
		route, task.Start = laps, laps[len(laps)-1]
	}
	lanes, err := p.lanes(ctx, task, cells, b.next(1))
	if err != nil {
		return nil, err
	}
	return append(route, lanes[1:]...), nil
}

// dirty returns those of cells that nothing has cleaned yet.
func (p *pass) dirty(cells []grid.Cell) []grid.Cell {
	return slices.DeleteFunc(slices.Clone(cells), func(c grid.Cell) bool { return !p.tally.Misses(c) })
}

// laps returns a route along those of cells that lie at walls and obstacles. It ends anywhere.
func (p *pass) laps(ctx context.Context, task floor.Task, cells []grid.Cell, b budget) ([]grid.Point, error) {
	edge := slices.DeleteFunc(p.dirty(cells), func(c grid.Cell) bool { return !p.task.IsEdge(p.Grid.Index(c)) })
	task.HasEnd = false
	w, err := task.Window(ctx, edge)
	if err != nil {
		return nil, err
	}
	first := floor.Trip{Route: draft.Laps(ctx, &w.Task)}
	// With more to spare, annealing would drop whole alcoves. If it never misses so little, the draft stands.
	w.Spare = min(int(edgeSpare*float64(task.Spare)), len(edge)/10)
	s := p.newSearch(&w.Task, b, first)
	s.options.KeepOrder = true
	if len(first.Route) > 1 {
		s.anneal(ctx, s.best, 1, 0)
	}
	return p.keep(ctx, w, s)
}

// lanes returns a route from the task's start to its end that cleans what is still dirty of cells.
func (p *pass) lanes(ctx context.Context, task floor.Task, cells []grid.Cell, b budget) ([]grid.Point, error) {
	dirty := p.dirty(cells)
	if len(dirty) <= task.Spare {
		dirty = nil
	}
	w, err := task.Window(ctx, dirty)
	if err != nil {
		return nil, err
	}
	drafter := draft.New(&w.Task, p.Threads)
	first, err := drafter.Route(ctx, 0)
	if err != nil {
		return nil, err
	}
	s := p.newSearch(&w.Task, b, floor.Trip{Route: first})
	if len(first) > 1 {
		s.race(ctx, solo{drafter})
	}
	return p.keep(ctx, w, s)
}

// keep counts the route that a search has found as driven, and returns it.
func (p *pass) keep(ctx context.Context, w *floor.Window, s *search) ([]grid.Point, error) {
	route := slices.Compact(w.Outside(s.pruned(ctx)[0].Route))
	p.trial.Drive(ctx, route)
	return route, ctx.Err()
}

// An order deals out a robot's parts: zones as they were given, and other rooms the nearest first.
type order struct {
	finder *floor.Finder
	parts  []*part // nil once dealt
	dealt  int
	given  bool
	partAt []int32 // by index: one more than the place of the part that can be entered there
}

func (p *pass) newOrder(task *floor.Task, parts []*part) *order {
	o := &order{parts: slices.Clone(parts), given: len(p.Zones) > 0}
	if len(parts) == 1 {
		return o
	}
	o.finder, o.partAt = task.NewFinder(), make([]int32, len(task.Dirty))
	for k, part := range parts {
		for _, c := range part.cells {
			o.partAt[task.Grid.Index(c)] = int32(k + 1)
		}
	}
	return o
}

// next returns the next part and where a robot from the given place enters it, or nil at the end.
func (o *order) next(ctx context.Context, from grid.Point) (next *part, entrance grid.Point) {
	if o.dealt == len(o.parts) {
		return nil, from
	}
	k := slices.IndexFunc(o.parts, func(p *part) bool { return p != nil })
	entrance = from
	found := len(o.parts) == 1 || o.finder.Search(ctx, from, func(i int32, _ int) bool {
		at := int(o.partAt[i]) - 1
		if at < 0 || o.parts[at] == nil || o.given && at != k {
			return true
		}
		k, entrance = at, o.finder.Grid.Cell(int(i)).Point()
		return false
	})
	if !found { // The robot can stand nowhere in it.
		entrance = o.finder.Post(o.parts[k].cells[0])
	}
	next, o.parts[k] = o.parts[k], nil
	o.dealt++
	return next, entrance
}
