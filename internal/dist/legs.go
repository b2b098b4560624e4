package dist

import (
	"context"
	"sync"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/network"
)

// Legs measures and traces the ways among some cells, its points, on any ground. It
// picks the fastest method that holds there, and is safe for concurrent use.
//
// Costs are whole numbers, of which [Legs.Unit] make a cell. They are never above the
// true costs, and at most some millionths below.
type Legs struct {
	g       *grid.Grid
	cells   []grid.Cell
	threads int

	network *network.Network // nil on plain floor
	tracer  *network.Network // of the moves, unless the floor is plain or the network is of lines
	// On plain floor: the different cells, the place of each point among them, and their space.
	distinct []grid.Cell
	placeOf  []int32
	pointsAt [][]int32 // by place
	space    func() *Space
}

// NewLegs returns the legs among cells, which may repeat. The robot must be able to get
// to each from the first. threads is at least 1.
func NewLegs(ctx context.Context, g *grid.Grid, cells []grid.Cell, threads int) (*Legs, error) {
	l := &Legs{g: g, cells: cells, threads: threads}
	var err error
	switch {
	case g.AnyAngle() && l.Exact():
		l.network, err = network.OfLines(ctx, g, cells, threads)
	case !g.Plain():
		l.tracer = network.OfCells(g, cells, threads)
		l.network = measuringNetwork(ctx, g, cells, l.tracer, threads)
	default:
		l.number()
		l.space = sync.OnceValue(func() *Space { return NewSpace(context.Background(), g, l.distinct, threads) })
	}
	return l, err
}

// number fills in distinct, placeOf and pointsAt.
func (l *Legs) number() {
	places := make(map[grid.Cell]int32, len(l.cells))
	l.placeOf = make([]int32, len(l.cells))
	for p, c := range l.cells {
		place, known := places[c]
		if !known {
			place = int32(len(l.distinct))
			places[c] = place
			l.distinct, l.pointsAt = append(l.distinct, c), append(l.pointsAt, nil)
		}
		l.pointsAt[place] = append(l.pointsAt[place], int32(p))
		l.placeOf[p] = place
	}
}

// Unit returns the cost of a cell's length of plain floor.
func (l *Legs) Unit() int64 {
	if l.network != nil {
		return l.network.Unit
	}
	return Straight
}

// Exact reports whether the costs are the least that there are. They are not at any angle
// over terrain or one-way floor: there they are those of eight moves, a traced leg may cost
// less, and a bound must come from [Legs.Relaxed].
func (l *Legs) Exact() bool { return !l.g.AnyAngle() || !l.g.HasTerrain() && !l.g.OneWay() }

// Relaxed returns legs among the same points that cost no more than any legal way: l itself
// if it is exact. Other ones have a unit of their own, and are not for tracing.
func (l *Legs) Relaxed(ctx context.Context) (*Legs, error) {
	if l.Exact() {
		return l, nil
	}
	relaxed := &Legs{g: l.g.TwoWay(), cells: l.cells, threads: l.threads}
	var err error
	relaxed.network, err = network.OfLines(ctx, relaxed.g, l.cells, l.threads)
	return relaxed, err
}

// Table returns the cost from each point to each, row by row. It is graph.Far where
// one-way floor leaves no way.
func (l *Legs) Table(ctx context.Context) ([]int64, error) {
	if l.network != nil {
		return l.network.Table(ctx)
	}
	steps, unit, err := Table(ctx, l.g, l.distinct, l.threads)
	if err != nil {
		return nil, err
	}
	table := make([]int64, 0, len(l.cells)*len(l.cells))
	for _, a := range l.placeOf {
		row := steps[int(a)*len(l.distinct):]
		for _, b := range l.placeOf {
			table = append(table, row[b]*unit)
		}
	}
	return table, nil
}

// Visit tells visit the cost from point a to each point that it can get to, a included, or
// with towards set from each point to a. It goes from the least up, though
// only to within one step, and stops once visit returns false or ctx has ended.
func (l *Legs) Visit(ctx context.Context, a int32, towards bool, visit func(point int32, cost int64) bool) {
	if l.network != nil {
		l.network.Visit(ctx, a, towards, visit)
		return
	}
	w := l.space().borrow()
	defer w.giveBack(w)
	w.flood(l.placeOf[a], func(place int32, cost int64) bool {
		for _, p := range l.pointsAt[place] {
			if !visit(p, cost) {
				return false
			}
		}
		return ctx.Err() == nil
	})
}

// Rulers returns numbered rulers, each for one goroutine at a time, that measure from one
// point to another. They learn together, and so suit many questions about few of the pairs.
// On plain floor the points must all differ.
func (l *Legs) Rulers(ctx context.Context) func(number int) graph.Ruler {
	if l.network != nil {
		return l.network.Rulers(ctx)
	}
	return l.space().Ruler
}

// Route returns the problem of ordering the points, as [network.Network.Route] does. It is
// not for plain floor, where [NewSpace] serves.
func (l *Legs) Route(ctx context.Context, fixedEnd bool, stages []int32) *graph.Route {
	return l.network.Route(ctx, fixedEnd, stages)
}
