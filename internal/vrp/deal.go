package vrp

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// deal evens out the shifts of robots that are alike, by handing trips from one to
// another. The longest shift is never longer for it. It reuses plan.
func deal(p *model.Problem, plan model.Plan) model.Plan {
	if !p.Repeat {
		return plan
	}
	for _, kind := range p.Kinds() {
		if len(kind) == 1 {
			continue
		}
		var works []int64
		var trips []*model.Trip
		given := make([]hand, len(kind))
		for i, t := range plan {
			if k, ok := slices.BinarySearch(kind, t.Robot); ok {
				works, trips = append(works, t.Cost+p.Dwell(t.Jobs)), append(trips, &plan[i])
				given[k].take(len(works)-1, works)
			}
		}
		hands := longestFirst(works, len(kind))
		if busiest(given).work < busiest(hands).work {
			hands = given
		}
		for rounds := 0; rounds < 1000 && relieve(hands, works); {
			rounds++
		}
		for k, h := range hands {
			for _, t := range h.trips {
				trips[t].Robot = kind[k]
			}
		}
	}
	return plan
}

// A hand is the trips of a robot.
type hand struct {
	trips []int
	work  int64
}

func (h *hand) take(trip int, works []int64) {
	h.trips = append(h.trips, trip)
	h.work += works[trip]
}

func (h *hand) give(trip int, to *hand, works []int64) {
	h.trips = slices.DeleteFunc(h.trips, func(t int) bool { return t == trip })
	h.work -= works[trip]
	to.take(trip, works)
}

func busiest(hands []hand) *hand {
	most := &hands[0]
	for i := range hands {
		if hands[i].work > most.work {
			most = &hands[i]
		}
	}
	return most
}

// longestFirst gives each trip, from the longest down, to the robot with the least work.
func longestFirst(works []int64, robots int) []hand {
	order := make([]int, len(works))
	for t := range order {
		order[t] = t
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(works[b], works[a]) })
	hands := make([]hand, robots)
	for _, t := range order {
		idlest := &hands[0]
		for i := range hands {
			if hands[i].work < idlest.work {
				idlest = &hands[i]
			}
		}
		idlest.take(t, works)
	}
	return hands
}

// relieve lets the busiest robot give a trip to another, for a shorter one or none.
// It reports whether any such trade leaves both with less work than the busiest had.
func relieve(hands []hand, works []int64) bool {
	// Among this many trips of each robot there is nearly always a trade as good as any.
	const considered, none = 64, -1
	from := busiest(hands)
	var to *hand
	gain, out, back := int64(0), none, none
	for i := range hands {
		h := &hands[i]
		for _, t := range from.trips[max(len(from.trips)-considered, 0):] {
			try := func(moved int64, other int) {
				if g := min(moved, from.work-h.work-moved); g > gain {
					gain, to, out, back = g, h, t, other
				}
			}
			try(works[t], none)
			for _, other := range h.trips[max(len(h.trips)-considered, 0):] {
				try(works[t]-works[other], other)
			}
		}
	}
	if to == nil {
		return false
	}
	from.give(out, to, works)
	if back != none {
		to.give(back, from, works)
	}
	return true
}
