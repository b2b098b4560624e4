package ways

import (
	"cmp"
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// An oracle gives the costs among too many places for a table, after Thorup and Zwick. It
// knows those between near places, and to and from a few hubs. For any other pair it
// gives the way through the hub that is nearest to one of them. That can be driven, so a
// trip that seems in range is.
type oracle struct {
	oneWay  bool
	near    []map[int32]int64 // by place: the costs to it
	nearest [][]int32         // by place: the first few of those, in order
	hubs    []hub
	hubOf   []int32 // by place
}

type hub struct {
	place    int32
	from, to []int64 // the hub, by place
}

const listedNearest = 32

func newOracle(ctx context.Context, w *Ways) *oracle {
	o := &oracle{oneWay: w.oneWay, near: make([]map[int32]int64, w.places), nearest: make([][]int32, w.places), hubOf: make([]int32, w.places)}
	// Each hub costs a flood of the map, and so does each neighbour of every place.
	floods := min(max(1<<28/w.cells, 48), 4_000_000/w.places)
	hubs, neighbours := min(floods, 128), min(floods, 100)
	if w.needs.Groups {
		hubs, neighbours = floods, floods
	}
	for place := 0; place < w.places; place++ {
		if place < w.needs.Depots || place%(w.places/hubs) == 0 {
			o.hubs = append(o.hubs, hub{place: int32(place)})
		}
	}
	par.For(w.threads, len(o.hubs), func(_, i int) { o.hubs[i].measure(ctx, w) })
	if ctx.Err() != nil {
		return o
	}
	par.Ranges(w.threads, w.places, 64, func(_, _, lo, hi int) {
		for place := lo; place < hi && ctx.Err() == nil; place++ {
			o.findNear(ctx, w, int32(place), neighbours)
			o.findHub(int32(place))
		}
	})
	return o
}

func (h *hub) measure(ctx context.Context, w *Ways) {
	row := func(towards bool) []int64 {
		costs := slices.Repeat([]int64{model.Never}, w.places)
		w.visit(ctx, h.place, towards, func(place int32, cost int64) bool {
			costs[place] = cost
			return true
		})
		return costs
	}
	h.from = row(false)
	h.to = h.from
	if w.oneWay {
		h.to = row(true)
	}
}

func (o *oracle) findNear(ctx context.Context, w *Ways, place int32, count int) {
	near := make(map[int32]int64, count+count/8)
	var found []int32
	last, step := int64(0), int64(w.Unit)
	w.visit(ctx, place, true, func(other int32, cost int64) bool {
		// Places come in order only to within a step, and none of the nearest may be missed.
		if len(found) >= count && cost > last+step {
			return false
		}
		if _, known := near[other]; !known && other != place {
			found = append(found, other)
		}
		if len(found) <= listedNearest {
			last = max(last, cost)
		}
		near[other] = cost
		return true
	})
	slices.SortFunc(found, func(a, b int32) int { return cmp.Or(cmp.Compare(near[a], near[b]), cmp.Compare(a, b)) })
	o.near[place], o.nearest[place] = near, slices.Clone(found[:min(len(found), listedNearest)])
}

func (o *oracle) findHub(place int32) {
	least := 2*model.Never + 1
	for i, h := range o.hubs {
		apart := h.from[place] + h.to[place]
		if h.place == place {
			apart = -1 // even if a free link joins it to another hub
		}
		if apart < least {
			least, o.hubOf[place] = apart, int32(i)
		}
	}
}

func (o *oracle) sharpen(ctx context.Context, w *Ways, stops []model.Stop) {
	wanted := map[int32]bool{}
	for _, s := range stops {
		wanted[s.Place] = true
	}
	for from := range wanted {
		left := len(wanted)
		w.visit(ctx, from, false, func(to int32, cost int64) bool {
			if wanted[to] {
				o.near[to][from] = cost
				left--
			}
			return left > 0
		})
	}
}

func (o *oracle) Cost(from, to int32) int64 {
	if cost, ok := o.near[to][from]; ok {
		return cost
	}
	if !o.oneWay {
		if cost, ok := o.near[from][to]; ok {
			return cost
		}
	}
	a, b := &o.hubs[o.hubOf[from]], &o.hubs[o.hubOf[to]]
	return min(a.to[from]+a.from[to], b.to[from]+b.from[to], model.Never)
}

func (o *oracle) Nearest(to int32, k int) []int32 { return o.nearest[to][:min(k, len(o.nearest[to]))] }
func (o *oracle) Symmetric() bool                 { return !o.oneWay }
func (o *oracle) Exact() bool                     { return false }
