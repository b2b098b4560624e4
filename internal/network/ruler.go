package network

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/tilewalk/tilewalk/internal/graph"
)

const (
	landmarkCount   = 8
	maxSurveyPoints = 1 << 18 // more lie so close together that every search is short
	ballBudget      = 1 << 24 // costs kept in all balls together: 128 to 192 MB
	minBallWork     = 1 << 10
)

// memory is what the rulers of a metric learn together. Nothing is worked out ahead: a
// flood is made only where single searches have already cost a comparable amount.
type memory struct {
	balls     [2][]atomic.Pointer[ball] // by direction and point; the same for both on two-way ground
	debts     [2][]atomic.Int64         // the work of searches since the ball last grew
	kept      atomic.Int64              // costs in all balls
	spent     atomic.Int64              // the work of all searches
	landmarks atomic.Pointer[[]heights]
	surveying atomic.Bool
}

// heights are a point's costs from some landmarks, and minus its costs to them. By the
// triangle inequality, a way costs at least as much as it climbs in any one of them.
type heights [2 * landmarkCount]int64

func (m *memory) init(points int, oneWay bool) {
	for way := range m.balls {
		m.balls[way], m.debts[way] = m.balls[forward], m.debts[forward]
		if way == int(forward) || oneWay {
			m.balls[way], m.debts[way] = make([]atomic.Pointer[ball], points), make([]atomic.Int64, points)
		}
	}
}

// A ball is the costs between one point and all those within a radius of it.
type ball struct {
	radius int64
	work   int     // of the flood that made it
	points []int32 // in order; nil if costs is by point, with the radius for those outside
	costs  []int64
}

// cost returns that of a point, or the radius if it is no less.
func (b *ball) cost(point int32) int64 {
	if b.points == nil {
		return b.costs[point]
	}
	if i, found := slices.BinarySearch(b.points, point); found {
		return b.costs[i]
	}
	return b.radius
}

// A ruler answers from the cheapest source that can: the beeline, a ball round either
// end, its own table of past answers, landmarks, and last of all A*.
type ruler struct {
	*metric
	search *search
	table  []answer
	shift  uint
}

// An answer is a cost if it is exact, and otherwise a bound below it.
type answer struct {
	pair  uint64
	cost  int64
	exact bool
}

// Ruler returns the ruler with this number, which serves one goroutine at a time.
func (m *metric) Ruler(number int) graph.Ruler {
	m.rulersMu.Lock()
	defer m.rulersMu.Unlock()
	if m.rulers[number] == nil {
		size := min(bits.Len(uint(m.ports))+7, 20)
		m.rulers[number] = &ruler{metric: m, search: m.borrow(), table: make([]answer, 1<<size), shift: uint(64 - size)}
	}
	return m.rulers[number]
}

func (r *ruler) Within(x, y int32, limit int64) (int64, bool) {
	if r.paired && x%2 == y%2 {
		return 0, false
	}
	if r.paired && x%2 == 1 || !r.paired && x > y {
		x, y = y, x
	}
	a, b := r.point(x), r.point(y)
	if r.paired && r.stages != nil && r.stages[a] > r.stages[b] && r.nodeOf[a] != r.nodeOf[b] {
		return 0, false
	}
	return r.between(a, b, limit)
}

// Rulers returns numbered rulers that measure from one point to another, and learn together.
func (n *Network) Rulers(ctx context.Context) func(number int) graph.Ruler {
	route := n.Route(ctx, false, nil)
	return func(number int) graph.Ruler { return pointRuler{route.Ruler(number).(*ruler)} }
}

// A pointRuler is asked about points, and not about their ports.
type pointRuler struct{ *ruler }

func (r pointRuler) Within(a, b int32, limit int64) (int64, bool) { return r.between(a, b, limit) }

// between returns the cost from point a to b if it is less than limit.
func (r *ruler) between(a, b int32, limit int64) (int64, bool) {
	if r.nodeOf[a] == r.nodeOf[b] {
		return 0, limit > 0
	}
	least := r.estimate(r.nodeOf[a], r.goal(b))
	if least >= limit {
		return 0, false
	}
	ends := [2]int32{forward: a, backward: b}
	for way, centre := range ends {
		if ball := r.balls[way][centre].Load(); ball != nil {
			if cost := ball.cost(ends[1-way]); cost < ball.radius || cost >= limit {
				return cost, cost < limit
			}
		}
	}
	pair := uint64(a)<<32 | uint64(b)
	known := &r.table[pair*0x9E3779B97F4A7C15>>(r.shift&63)]
	if known.pair == pair && (known.exact || known.cost >= limit) {
		return known.cost, known.cost < limit
	}
	if r.landmarksRuleOut(a, b, limit) {
		return 0, false
	}
	// Looking a little further than asked saves asking again for the next limit.
	reach := min(limit+(limit-least)/4+2*r.Unit, graph.Far)
	cost := r.search.astar(r.ctx, a, b, forward, reach, false)
	*known = answer{pair, min(cost, reach), cost < reach}
	r.charge(ends, int64(r.search.work))
	return cost, cost < limit
}

func (r *ruler) landmarksRuleOut(a, b int32, limit int64) bool {
	landmarks := r.landmarks.Load()
	if landmarks == nil {
		return false
	}
	from, to := &(*landmarks)[a], &(*landmarks)[b]
	climb := int64(0)
	for i := range from {
		climb = max(climb, to[i]-from[i])
	}
	return climb >= limit
}

// charge books the work of a search between two points, and buys a larger ball or the
// landmarks when due.
func (r *ruler) charge(ends [2]int32, work int64) {
	due := r.spent.Add(work) > landmarkCount*int64(r.Extent()) && len(r.nodeOf) <= maxSurveyPoints
	if due && r.surveying.CompareAndSwap(false, true) {
		r.survey()
	}
	for way, centre := range ends {
		old := cmp.Or(r.balls[way][centre].Load(), &ball{work: minBallWork})
		debt := r.debts[way][centre].Add(work)
		// One long search does not show that there will be another.
		if debt > 2*max(int64(old.work), work) && r.kept.Load() < ballBudget {
			r.debts[way][centre].Store(0)
			grown := r.newBall(centre, direction(way), int(debt))
			r.kept.Add(int64(len(grown.costs) - len(old.costs)))
			r.balls[way][centre].Store(grown)
			return
		}
	}
}

// newBall floods from a point, or towards it, for that much work.
func (r *ruler) newBall(centre int32, way direction, budget int) *ball {
	type reached struct {
		point int32
		cost  int64
	}
	var inside []reached
	radius := r.search.flood(r.ctx, centre, way, budget, func(p int32, cost int64) bool {
		inside = append(inside, reached{p, cost})
		return true
	})
	b := &ball{radius: radius, work: r.search.work}
	if count := len(r.nodeOf); 4*len(inside) >= count || count <= 1024 {
		b.costs = slices.Repeat([]int64{radius}, count)
		for _, in := range inside {
			b.costs[in.point] = in.cost
		}
		return b
	}
	slices.SortFunc(inside, func(x, y reached) int { return cmp.Compare(x.point, y.point) })
	b.points, b.costs = make([]int32, len(inside)), make([]int64, len(inside))
	for i, in := range inside {
		b.points[i], b.costs[i] = in.point, in.cost
	}
	return b
}

// survey measures every point from a few landmarks, each as far as can be from those before it.
func (r *ruler) survey() {
	landmarks := make([]heights, len(r.nodeOf))
	nearest, next := slices.Repeat([]int64{graph.Far}, len(r.nodeOf)), int32(0)
	for l := range landmarkCount {
		from := r.newBall(next, forward, unlimited)
		to := from
		if r.paired {
			to = r.newBall(next, backward, unlimited)
		}
		if r.ctx.Err() != nil {
			return
		}
		for p := range int32(len(landmarks)) {
			landmarks[p][2*l], landmarks[p][2*l+1] = from.cost(p), -to.cost(p)
			nearest[p] = min(nearest[p], from.cost(p), to.cost(p))
		}
		next = int32(slices.Index(nearest, slices.Max(nearest)))
	}
	r.landmarks.Store(&landmarks)
}
