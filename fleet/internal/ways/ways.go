// Package ways measures and traces the ways among the places of a fleet's problem, whose
// robots may stand on parts of the floor that do not join.
package ways

import (
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/dist"
	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A Region is the floor that can be reached from a start.
type Region struct {
	Grid  *grid.Grid
	Start grid.Cell
	Cells []bool // by [grid.Grid.Index]
}

// Regions returns that of each start which is in no earlier one. They overlap only on one-way floor.
func Regions(ctx context.Context, g *grid.Grid, starts []grid.Cell) ([]Region, error) {
	var regions []Region
	for _, start := range starts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(regions, func(r Region) bool { return r.Cells[g.Index(start)] }) {
			regions = append(regions, Region{g.From(start), start, g.Reachable(start)})
		}
	}
	return regions, nil
}

// Needs says which costs matter, where the places are too many to measure all.
type Needs struct {
	Depots int  // the first places, to and from which every cost must be true
	Groups bool // trips will have long legs, so more of each place's neighbours should be known
}

// Ways are those among some places, each of which is in a region.
type Ways struct {
	Costs model.Costs
	// Unit is the cost of a cell of plain floor. It is fine enough for a dwell to be counted in too.
	Unit float64

	needs   Needs
	threads int
	places  int
	cells   int // of the grid
	oneWay  bool
	areas   []area
}

// An area is a region with the places in it. Every way from one of those stays in it.
type area struct {
	legs   *dist.Legs
	places []int32 // by point of legs
	points []int32 // by place; -1 for one outside
}

// New returns ways that can be traced, and have no Costs yet. The starts of the regions must be among the places.
func New(ctx context.Context, regions []Region, places []grid.Cell, threads int) (*Ways, error) {
	w := &Ways{threads: threads, places: len(places), cells: len(regions[0].Cells)}
	for _, r := range regions {
		a := area{points: slices.Repeat([]int32{-1}, len(places))}
		var cells []grid.Cell
		add := func(place int) {
			if a.points[place] < 0 && r.Cells[r.Grid.Index(places[place])] {
				a.points[place] = int32(len(cells))
				a.places, cells = append(a.places, int32(place)), append(cells, places[place])
			}
		}
		add(slices.Index(places, r.Start))
		for place := range places {
			add(place)
		}
		var err error
		a.legs, err = dist.NewLegs(ctx, r.Grid, cells, threads)
		if err != nil {
			return nil, err
		}
		w.areas, w.oneWay = append(w.areas, a), w.oneWay || r.Grid.OneWay()
	}
	w.setUnit()
	return w, nil
}

// Least reports whether the costs are the least that there are; see [dist.Legs.Exact].
func (w *Ways) Least() bool {
	return !slices.ContainsFunc(w.areas, func(a area) bool { return !a.legs.Exact() })
}

// Relaxed returns ways that cost no more than any legal ones. They are not for tracing.
func (w *Ways) Relaxed(ctx context.Context) (*Ways, error) {
	relaxed := *w
	relaxed.areas = slices.Clone(w.areas)
	for i, a := range w.areas {
		var err error
		relaxed.areas[i].legs, err = a.legs.Relaxed(ctx)
		if err != nil {
			return nil, err
		}
	}
	relaxed.setUnit()
	return &relaxed, relaxed.Measure(ctx, w.needs)
}

func (w *Ways) setUnit() {
	// Regions differ in their units only where water is walled off in some.
	unit := int64(1)
	for _, a := range w.areas {
		unit *= a.legs.Unit() / model.CommonDivisor(unit, a.legs.Unit())
	}
	unit *= max(1<<22/unit, 1)
	w.Unit = float64(unit)
}

// Measure sets the costs.
func (w *Ways) Measure(ctx context.Context, needs Needs) error {
	w.needs = needs
	// A table takes a flood of the map for each place, and memory for each pair.
	const fewPlaces, mostPlaces, mostFlooded = 500, 3000, 1 << 30
	if w.places > fewPlaces && (w.places > mostPlaces || w.places*w.cells > mostFlooded) {
		w.Costs = newOracle(ctx, w)
		return ctx.Err()
	}
	table := &model.Table{Places: w.places, Rows: slices.Repeat([]int64{model.Never}, w.places*w.places), OneWay: w.oneWay}
	for _, a := range w.areas {
		costs, err := a.legs.Table(ctx)
		if err != nil {
			return err
		}
		for from, place := range a.places {
			row := table.Rows[int(place)*w.places:]
			for to, cost := range costs[from*len(a.places):][:len(a.places)] {
				row[a.places[to]] = w.inUnits(a, cost)
			}
		}
	}
	w.Costs = table
	return nil
}

func (w *Ways) inUnits(a area, cost int64) int64 {
	if cost >= graph.Far {
		return model.Never
	}
	return cost * (int64(w.Unit) / a.legs.Unit())
}

// visit tells of the cost from a place to others, or with towards from others to it,
// cheapest first, until tell returns false. Where regions overlap it begins again in each.
func (w *Ways) visit(ctx context.Context, place int32, towards bool, tell func(place int32, cost int64) bool) {
	for _, a := range w.areas {
		if a.points[place] < 0 {
			continue
		}
		scale := w.inUnits(a, 1)
		a.legs.Visit(ctx, a.points[place], towards, func(point int32, cost int64) bool { return tell(a.places[point], cost*scale) })
		if !towards {
			return
		}
	}
}

// Trace returns the route through the places in this order, with its Units in ours.
func (w *Ways) Trace(ctx context.Context, places []int32) (dist.Route, error) {
	home := slices.IndexFunc(w.areas, func(a area) bool { return a.points[places[0]] >= 0 })
	if home < 0 {
		return dist.Route{}, dist.ErrNoWay
	}
	a := w.areas[home]
	points := make([]int32, len(places))
	for i, place := range places {
		points[i] = a.points[place]
		if points[i] < 0 {
			return dist.Route{}, dist.ErrNoWay
		}
	}
	route, err := a.legs.Trace(ctx, points)
	route.Units = w.inUnits(a, route.Units)
	return route, err
}

// Sharpen makes the costs among some stops true. Nothing else may use w meanwhile.
func (w *Ways) Sharpen(ctx context.Context, stops []model.Stop) {
	if o, ok := w.Costs.(*oracle); ok {
		o.sharpen(ctx, w, stops)
	}
}
