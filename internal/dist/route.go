package dist

import (
	"context"
	"errors"
	"fmt"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/sight"
)

// A Route is the way through some points, in order.
type Route struct {
	// Path is legal on every ground. At any angle it is the cells that hold Line.
	Path grid.Path
	// Line is nil unless the grid has moves at any angle. It has a waypoint at every point.
	Line         grid.Line
	Arrivals     []Arrival // one for each point of the order
	Length, Cost float64   // in cells, measured on Path or Line
	Units        int64     // the cost as [Legs.Table] counts it
}

// An Arrival is the place in a route where it comes to one of its points.
type Arrival struct {
	Step, Waypoint int     // in Path, and in Line
	Length, Cost   float64 // so far
}

// ErrNoWay is the error for a leg that one-way floor rules out.
var ErrNoWay = errors.New("there is no way")

// Trace returns the route through the points in this order, each leg a cheapest one. It
// fails if ctx ends, or if there is no way from a point to the next.
func (l *Legs) Trace(ctx context.Context, order []int32) (Route, error) {
	legs := make([]Route, len(order)-1)
	par.Ranges(l.threads, len(legs), 1+len(legs)/256, func(_, _, lo, hi int) {
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			legs[i] = l.leg(ctx, order[i], order[i+1])
		}
	})
	if err := ctx.Err(); err != nil {
		return Route{}, err
	}
	start := l.cells[order[0]]
	steps := 0
	for _, leg := range legs {
		steps += max(len(leg.Path)-1, 0)
	}
	r := Route{Path: append(make(grid.Path, 0, 1+steps), start), Arrivals: make([]Arrival, 1, len(order))}
	if l.g.AnyAngle() {
		r.Line = grid.Line{{Point: start.Point()}}
	}
	var meter grid.Meter
	for i, leg := range legs {
		if leg.Path == nil {
			return Route{}, fmt.Errorf("%w from %v to %v", ErrNoWay, l.cells[order[i]], l.cells[order[i+1]])
		}
		r.Path = append(r.Path, leg.Path[1:]...)
		r.Units += leg.Units
		if r.Line != nil {
			r.Line = append(r.Line, leg.Line[1:]...)
			r.Length += leg.Line.Length()
			r.Cost += leg.Cost
		} else {
			for k := 1; k < len(leg.Path); k++ {
				meter.Step(l.g, leg.Path[k-1], leg.Path[k])
			}
			r.Length, r.Cost = meter.Length(), meter.Cost()
		}
		r.Arrivals = append(r.Arrivals, Arrival{len(r.Path) - 1, max(len(r.Line)-1, 0), r.Length, r.Cost})
	}
	return r, nil
}

// leg returns the Path and Units from point a to b, and at any angle the Line and Cost too.
// The path is nil if there is none.
func (l *Legs) leg(ctx context.Context, a, b int32) (r Route) {
	switch {
	case l.network == nil:
		r.Path = l.space().Trace(ctx, []int32{l.placeOf[a], l.placeOf[b]})
		r.Units = Cost(r.Path)
	case !l.g.AnyAngle():
		r.Path, r.Units = l.tracer.Path(ctx, a, b)
	case l.Exact():
		r.Line, r.Units = l.network.Line(ctx, a, b)
	default:
		var moves grid.Path
		moves, r.Units = l.tracer.Path(ctx, a, b)
		r.Line = sight.Straighten(ctx, l.g, moves)
	}
	if r.Line != nil {
		// Were a line ever illegal, it would have no path, and so fail the whole route.
		r.Path, r.Cost, _ = sight.Follow(l.g, r.Line)
	}
	return r
}
