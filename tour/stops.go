package tour

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// A visit is a target and the cell that serves it.
type visit struct {
	key    uint64 // the cell's place along a curve that keeps near cells together
	target int32  // a place in Problem.Targets, or -1 for a cell added by All
	cell   int32
}

// A task is a problem that has been checked, with its targets placed.
type task struct {
	Problem
	visits  []visit // in the order of Targets, until points sorts them
	skipped []Skip
	stages  map[grid.Cell]int32 // the order that one-way floor forces; nil if it forces none
	// scratch, if not nil, keeps a checklist's table from one task to the next. A whole
	// route takes every visit, and so leaves it empty.
	scratch *[]int32
}

func (p Problem) check() error {
	switch {
	case p.Grid == nil:
		return errors.New("the problem has no grid")
	case p.Return && p.End != nil:
		return errors.New("a route cannot both return to its start and end elsewhere")
	case !(p.Reach >= 0):
		return fmt.Errorf("a reach of %v is not a distance", p.Reach)
	case len(p.Targets) > MaxTargets:
		return tooMany(len(p.Targets))
	}
	return nil
}

func (p Problem) checkEnds() error {
	if err := p.Grid.CheckPlace("start", p.Start); err != nil || p.End == nil {
		return err
	}
	return p.Grid.CheckPlace("end", *p.End)
}

func tooMany(count int) error {
	return fmt.Errorf("%d targets are past the limit of %d", count, MaxTargets)
}

// clone returns a problem that shares nothing that the caller can change.
func (p Problem) clone() Problem {
	p.Targets = slices.Clone(p.Targets)
	if p.End != nil {
		p.End = new(*p.End)
	}
	return p
}

func newTask(ctx context.Context, p Problem) (*task, error) {
	s, err := newSurvey(ctx, p)
	if err != nil {
		return nil, err
	}
	return s.task(ctx, p.Targets)
}

// addAll visits every reachable cell, but skips those from which the route cannot go on.
func (t *task) addAll(reachable, onward []bool) error {
	reachable[t.Grid.Index(t.Start)] = false
	count := 0
	for _, ok := range reachable {
		if ok {
			count++
		}
	}
	if count > MaxTargets {
		return tooMany(count)
	}
	t.visits = slices.Grow(t.visits, count)
	for i, ok := range reachable {
		switch {
		case !ok:
		case onward == nil || onward[i]:
			t.visits = append(t.visits, visit{curve(t.Grid.Cell(i)), -1, int32(i)})
		default:
			t.skipDeadEnd(-1, t.Grid.Cell(i))
		}
	}
	return nil
}

// curve interleaves the bits of a cell's column and row. Stops numbered in this
// order are near in memory when they are near on the map, and the route does not
// depend on the order in which the targets were given.
func curve(c grid.Cell) uint64 {
	spread := func(v uint64) uint64 {
		v = (v | v<<16) & 0x0000FFFF0000FFFF
		v = (v | v<<8) & 0x00FF00FF00FF00FF
		v = (v | v<<4) & 0x0F0F0F0F0F0F0F0F
		v = (v | v<<2) & 0x3333333333333333
		return (v | v<<1) & 0x5555555555555555
	}
	return spread(uint64(c.Y))<<1 | spread(uint64(c.X))
}

// end returns the cell where the route must end, if there is one.
func (p Problem) end() (end grid.Cell, fixed bool) {
	if p.End != nil {
		return *p.End, true
	}
	return p.Start, p.Return
}

// points returns the start, each other cell to visit once, and the end if it is fixed.
func (t *task) points() []grid.Cell {
	slices.SortFunc(t.visits, func(a, b visit) int {
		return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.target, b.target))
	})
	end, fixed := t.end()
	points := append(make([]grid.Cell, 0, len(t.visits)+2), t.Start)
	for i, v := range t.visits {
		if c := t.Grid.Cell(int(v.cell)); c != t.Start && c != end && (i == 0 || v.cell != t.visits[i-1].cell) {
			points = append(points, c)
		}
	}
	if fixed {
		points = append(points, end)
	}
	return points
}

// A checklist hands out the targets of each cell, once.
type checklist struct {
	*task
	first   []int32 // by cell: 1 + a place in visits
	targets []int
}

// served returns the checklist of the visits, which must be as points left them.
func (t *task) served() *checklist {
	scratch := cmp.Or(t.scratch, new([]int32))
	if *scratch == nil {
		*scratch = make([]int32, t.Grid.Width()*t.Grid.Height())
	}
	l := &checklist{task: t, first: *scratch, targets: make([]int, 0, len(t.Targets))}
	for i, v := range slices.Backward(t.visits) {
		l.first[v.cell] = int32(i + 1)
	}
	return l
}

// take returns the targets that c serves, or false if it is no stop or has been taken.
func (l *checklist) take(c grid.Cell) (targets []int, ok bool) {
	cell := l.Grid.Index(c)
	if l.first[cell] == 0 {
		return nil, false
	}
	begin := len(l.targets)
	for i := int(l.first[cell] - 1); i < len(l.visits) && int(l.visits[i].cell) == cell; i++ {
		if l.visits[i].target >= 0 {
			l.targets = append(l.targets, int(l.visits[i].target))
		}
	}
	l.first[cell] = 0
	return slices.Clip(l.targets[begin:]), true
}

// stops lists the cells that serve targets as path first reaches them, which may be in passing.
func (t *task) stops(path grid.Path) []Stop {
	served, stops := t.served(), make([]Stop, 0, len(t.visits))
	var meter grid.Meter
	for step, c := range path {
		if step > 0 {
			meter.Step(t.Grid, path[step-1], c)
		}
		if targets, ok := served.take(c); ok {
			stops = append(stops, Stop{Cell: c, Step: step, Distance: meter.Length(), Cost: meter.Cost(), Targets: targets})
		}
	}
	return stops
}
