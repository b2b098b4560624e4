package fleet

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/fleet/internal/ways"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/sight"
	"github.com/tilewalk/tilewalk/tour"
)

// A walk is an outing as far as the floor can judge it. Its stops are its calls.
type walk struct {
	tour.Result
	faults []Fault
}

func (j *judge) walks(ctx context.Context) ([]walk, error) {
	servedFrom := map[grid.Cell]grid.Cell{}
	for i, target := range j.Targets {
		if j.cells[i] != target.Cell {
			servedFrom[target.Cell] = j.cells[i]
		}
	}
	var tracer *task
	walks := make([]walk, len(j.plan))
	for i, o := range j.plan {
		w := &walks[i]
		if len(o.Path)+len(o.Line) > 0 {
			j.follow(w, o)
			continue
		}
		if tracer == nil {
			var err error
			tracer, err = j.newTracer(ctx)
			if err != nil {
				return nil, err
			}
		}
		tracer.traceCalls(ctx, w, o, servedFrom)
	}
	return walks, nil
}

// follow measures an outing that gives its way, and finds its calls on that.
func (j *judge) follow(w *walk, o Outing) {
	var passed []tour.Stop
	var first, last grid.Point
	var err error
	if len(o.Line) > 0 {
		w.Line, first, last = o.Line, o.Line[0].Point, o.Line[len(o.Line)-1].Point
		w.Path, _, err = sight.Follow(j.Grid, o.Line)
	} else {
		w.Path, first, last = o.Path, o.Path[0].Point(), o.Path[len(o.Path)-1].Point()
		err = j.Grid.CheckPath(o.Path)
	}
	step, illegal := errors.AsType[*grid.StepError](err)
	switch {
	case illegal:
		w.faults = append(w.faults, Fault{Kind: IllegalStep, Step: step})
	case len(o.Line) > 0:
		passed, w.Length, w.Cost = alongLine(j.Grid, o.Line)
	default:
		passed, w.Length, w.Cost = alongPath(j.Grid, o.Path)
	}
	if o.Robot >= 0 && o.Robot < len(j.Robots) {
		start := j.Robots[o.Robot].Point()
		if first != start {
			w.faults = append(w.faults, Fault{Kind: WrongStart, Cell: sight.CellOf(first)})
		}
		if j.Return && last != start || j.End != nil && last != j.End.Point() {
			w.faults = append(w.faults, Fault{Kind: WrongEnd, Cell: sight.CellOf(last)})
		}
	}
	if o.Calls == nil {
		w.Stops = slices.DeleteFunc(passed, func(s tour.Stop) bool { return j.at[s.Cell] == nil })
		return
	}
	for _, call := range o.Calls {
		stop := tour.Stop{Cell: call.Cell}
		if at := slices.IndexFunc(passed, func(s tour.Stop) bool { return s.Cell == call.Cell }); at >= 0 {
			stop, passed = passed[at], passed[at:]
		} else if !illegal {
			w.faults = append(w.faults, Fault{Kind: NotPassed, Cell: call.Cell})
		}
		stop.Targets = call.Targets
		w.Stops = append(w.Stops, stop)
	}
}

// alongPath returns each cell of a legal path as a stop, and the path's length and cost.
func alongPath(g *grid.Grid, path grid.Path) (passed []tour.Stop, length, cost float64) {
	var meter grid.Meter
	for i, c := range path {
		if i > 0 {
			meter.Step(g, path[i-1], c)
		}
		passed = append(passed, tour.Stop{Cell: c, Step: i, Distance: meter.Length(), Cost: meter.Cost()})
	}
	return passed, meter.Length(), meter.Cost()
}

// alongLine is [alongPath] for a line, which can stop where it has a waypoint on a cell's centre.
func alongLine(g *grid.Grid, line grid.Line) (passed []tour.Stop, length, cost float64) {
	for i, w := range line {
		if i > 0 {
			stretch := grid.Line{{Point: line[i-1].Point}, w}
			_, part, _ := sight.Follow(g, stretch) // The whole line is legal.
			length, cost = length+stretch.Length(), cost+part
		}
		if c := sight.CellOf(w.Point); math.Hypot(w.X-float64(c.X), w.Y-float64(c.Y)) < 0.01 {
			passed = append(passed, tour.Stop{Cell: c, Waypoint: i, Distance: length, Cost: cost})
		}
	}
	return passed, length, cost
}

// newTracer returns a task that can trace the way between any calls of the plan.
func (j *judge) newTracer(ctx context.Context) (*task, error) {
	t := &task{site: j.site, placeOf: map[grid.Cell]int32{}}
	t.number()
	for _, o := range j.plan {
		for _, call := range o.Calls {
			if j.Grid.Contains(call.Cell) {
				t.place(call.Cell)
			}
		}
	}
	var err error
	t.ways, err = ways.New(ctx, j.regions, t.places, j.threads)
	return t, err
}

// traceCalls finds the way of an outing that gives only its calls.
func (t *task) traceCalls(ctx context.Context, w *walk, o Outing, servedFrom map[grid.Cell]grid.Cell) {
	// A robot that does not exist is a fault already, and the first stands in for it.
	cells := []grid.Cell{t.Robots[0]}
	if o.Robot > 0 && o.Robot < len(t.Robots) {
		cells[0] = t.Robots[o.Robot]
	}
	for _, call := range o.Calls {
		// A call at a target that is served from afar is one at the cell that serves it.
		if cell, ok := servedFrom[call.Cell]; ok {
			call.Cell = cell
		}
		cells = append(cells, call.Cell)
		w.Stops = append(w.Stops, tour.Stop{Cell: call.Cell, Targets: call.Targets})
	}
	if t.Return {
		cells = append(cells, cells[0])
	} else if t.End != nil {
		cells = append(cells, *t.End)
	}
	places := make([]int32, len(cells))
	for i, c := range cells {
		place, known := t.placeOf[c]
		if !known {
			w.faults = append(w.faults, Fault{Kind: NoWay, Cell: c})
			return
		}
		places[i] = place
	}
	way, err := t.ways.Trace(ctx, places)
	for i := 1; err != nil && i < len(places); i++ {
		if _, err := t.ways.Trace(ctx, places[i-1:i+1]); err != nil {
			w.faults = append(w.faults, Fault{Kind: NoWay, Cell: cells[i]})
			return
		}
	}
	w.Path, w.Line, w.Length, w.Cost = way.Path, way.Line, way.Length, way.Cost
	for i := range w.Stops {
		arrive(&w.Stops[i], way.Arrivals[i+1])
	}
}
