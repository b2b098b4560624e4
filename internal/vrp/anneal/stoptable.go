package anneal

import (
	"github.com/tilewalk/tilewalk/internal/vrp/detour"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A stopTable holds the costs of a grouped problem. Its points are the distinct
// stops, then a start and an end for each kind of robot.
type stopTable struct {
	stops     []model.Stop
	pointOf   map[model.Stop]int32
	points    int
	costs     []int64
	symmetric bool
	jobPoints [][]int32 // by job
	starts    []int32   // by robot; its end is the next point

	// The costs again, to and from the stops alone, in units of grain.
	roughFrom, roughInto []uint16
	stride               int
	grain                int64

	// The key of a trip is the sum of its jobs' keys and its start's.
	jobKeys, startKeys []uint64
}

func newStopTable(p *model.Problem) *stopTable {
	t := &stopTable{stops: p.StopsOf(p.AllJobs()), symmetric: p.Costs.Symmetric() && !p.Ranked()}
	t.pointOf = make(map[model.Stop]int32, len(t.stops))
	for i, s := range t.stops {
		t.pointOf[s] = int32(i)
	}
	keys := random{}
	var points []int32
	for _, job := range p.Jobs {
		for _, s := range job.Stops {
			points = append(points, t.pointOf[s])
		}
	}
	for _, job := range p.Jobs {
		t.jobPoints, t.jobKeys = append(t.jobPoints, points[:len(job.Stops)]), append(t.jobKeys, keys.bits())
		points = points[len(job.Stops):]
	}
	kinds := p.Kinds()
	t.points = len(t.stops) + 2*len(kinds)
	t.costs = make([]int64, t.points*t.points)
	for a, from := range t.stops {
		row := t.row(int32(a))
		for b, to := range t.stops {
			if t.symmetric && b < a {
				row[b] = t.cost(int32(b), int32(a))
			} else {
				row[b] = p.Leg(from, to)
			}
		}
	}
	t.starts, t.startKeys = make([]int32, len(p.Robots)), make([]uint64, len(p.Robots))
	for k, kind := range kinds {
		start, key := int32(len(t.stops)+2*k), keys.bits()
		for _, r := range kind {
			t.starts[r], t.startKeys[r] = start, key
		}
		for a, s := range t.stops {
			first, last := p.FirstLeg(p.Robots[kind[0]], s), p.LastLeg(p.Robots[kind[0]], s)
			t.row(start)[a], t.row(int32(a))[start] = first, first
			t.row(start + 1)[a], t.row(int32(a))[start+1] = last, last
		}
	}
	t.roughen()
	return t
}

func (t *stopTable) roughen() {
	longest := int64(0)
	for _, cost := range t.costs {
		if cost < model.Never {
			longest = max(longest, cost)
		}
	}
	// Never must stand out from every detour, which is at most two legs.
	shift := 0
	for longest>>shift > detour.Most/3 {
		shift++
	}
	t.grain = 1 << shift
	t.stride = (len(t.stops) + detour.Lanes - 1) / detour.Lanes * detour.Lanes
	t.roughFrom = make([]uint16, t.points*t.stride)
	t.roughInto = t.roughFrom
	if !t.symmetric {
		t.roughInto = make([]uint16, t.points*t.stride)
	}
	for a := range t.points {
		for b, cost := range t.row(int32(a)) {
			rough := uint16(min(cost>>shift, detour.Most))
			if b < len(t.stops) {
				t.roughFrom[a*t.stride+b] = rough
			}
			if !t.symmetric && a < len(t.stops) {
				t.roughInto[b*t.stride+a] = rough
			}
		}
	}
}

func (t *stopTable) row(point int32) []int64 { return t.costs[int(point)*t.points:][:t.points] }

func (t *stopTable) cost(a, b int32) int64 { return t.costs[int(a)*t.points+int(b)] }

// fillDetours sets, for each stop, roughly what it would cost to add it to a route.
func (t *stopTable) fillDetours(detours []uint16, route []int32) {
	for i := range detours {
		detours[i] = detour.Most
	}
	for i, to := range route[1:] {
		from := route[i]
		leg := uint16(min(t.cost(from, to)/t.grain, detour.Most))
		detour.Lower(detours, t.roughFrom[int(from)*t.stride:], t.roughInto[int(to)*t.stride:], leg)
	}
}
