package dist

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/tilewalk/tilewalk/internal/graph"
)

const (
	landmarkCount   = 8
	rowBudget       = 1 << 25 // distances kept in whole rows: 128 MB
	maxRowPoints    = 1 << 13 // with more points, a row seldom pays
	maxSurveyPoints = 1 << 18 // more lie so close together that every search is short
	floodsPerSearch = 5       // A* spends as much on one cell as a flood does on this many
	// To walk a way with one turn is quicker than to look up an answer up to nearSteps,
	// and than to search up to farSteps.
	nearSteps, farSteps = 12, 400
	clipped             = math.MaxUint32
)

// memory is what the rulers of a space learn together. Nothing is worked out
// ahead: floods of the whole map are made only where single searches have
// already cost a comparable amount.
type memory struct {
	rows      []atomic.Pointer[[]uint32] // all distances from a point
	rowCost   []atomic.Int64             // cells expanded for a point that has no row yet
	proxies   []atomic.Uint64            // the nearest point with a row, under its complemented distance; or 0
	rowsMade  atomic.Int64
	landmarks atomic.Pointer[[][landmarkCount]uint32] // by point
	surveying atomic.Bool
}

func (m *memory) init(points int) {
	if points <= maxRowPoints {
		m.rows = make([]atomic.Pointer[[]uint32], points)
		m.proxies = make([]atomic.Uint64, points)
		m.rowCost = make([]atomic.Int64, points)
	}
}

// A ruler answers from the cheapest source that can: the distance with no walls,
// a row from either end or from near one, a way with one turn, its focus, its own table of past
// answers, landmarks, and last of all A*.
type ruler struct {
	*search
	focus focus
	table []answer
	shift uint
}

// An answer is a distance if positive, and otherwise minus a bound below it.
type answer struct {
	pair  uint64
	value int64
}

// Ruler returns the ruler with this number, which serves one goroutine at a time.
func (s *Space) Ruler(number int) graph.Ruler {
	s.mu.Lock()
	r := s.rulers[number]
	s.mu.Unlock()
	if r != nil {
		return r
	}
	size := min(bits.Len(uint(len(s.points)))+7, 21)
	r = &ruler{search: s.borrow(), table: make([]answer, 1<<size), shift: uint(64 - size)}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rulers[number] = r
	return r
}

func (r *ruler) Within(a, b int32, limit int64) (int64, bool) {
	from, to := r.points[a], r.points[b]
	direct := r.across(from.X-to.X, from.Y-to.Y)
	if direct >= limit || direct == 0 {
		return 0, direct < limit
	}
	if r.rows != nil {
		if row := r.rows[a].Load(); row != nil && (*row)[b] != clipped {
			return int64((*row)[b]), int64((*row)[b]) < limit
		}
		if row := r.rows[b].Load(); row != nil && (*row)[a] != clipped {
			return int64((*row)[a]), int64((*row)[a]) < limit
		}
	}
	if r.rows != nil && (r.proxyRulesOut(a, b, limit) || r.proxyRulesOut(b, a, limit)) {
		return 0, false
	}
	if direct <= nearSteps*Straight && r.inSight(from, to) {
		return direct, true
	}
	if d, known := r.focus.within(a, r.g.Index(to), limit); known {
		return d, d < limit
	}
	pair := uint64(min(a, b))<<32 | uint64(max(a, b))
	known := &r.table[pair*0x9E3779B97F4A7C15>>(r.shift&63)]
	if known.pair == pair && (known.value > 0 || -known.value >= limit) {
		return known.value, known.value > 0 && known.value < limit
	}
	if r.landmarksRuleOut(a, b, limit) {
		return 0, false
	}
	// Looking a little further than asked saves asking again for the next limit.
	reach := limit + (limit-direct)/2 + 2*Straight
	d := direct
	if direct <= nearSteps*Straight || direct > farSteps*Straight || !r.inSight(from, to) {
		d = r.measure(a, b, reach)
	}
	*known = (answer{pair, d})
	if d == graph.Far {
		known.value = -reach
	}
	return d, d < limit
}

// measure runs A* up to limit, and books its cost against that of a flood.
func (r *ruler) measure(a, b int32, limit int64) int64 {
	if roads := r.roadmap(); roads != nil {
		d, expanded := r.astarRoads(roads, a, b, limit, false)
		r.charge(a, b, 2*int64(expanded), int64(len(roads.junctions)))
		return d
	}
	d, expanded := r.astar(r.ctx, r.points[a], r.points[b], limit, false, nil)
	flood := int64(len(r.moves))
	if !r.g.Diagonals() {
		flood /= 2
	}
	// A search that dives straight to its goal has wasted nothing that a flood would save.
	wasted := expanded
	if d != graph.Far {
		wasted -= int(2 * d / Straight)
	}
	r.charge(a, b, int64(floodsPerSearch*expanded+r.focus.charge(r.Space, a, wasted)), flood)
	return d
}

// proxyRulesOut uses a row from near a as one more landmark, and the best there is.
func (m *memory) proxyRulesOut(a, b int32, limit int64) bool {
	proxy := m.proxies[a].Load()
	if proxy == 0 {
		return false
	}
	row := *m.rows[uint32(proxy)].Load()
	return int64(row[b])-int64(row[a]) >= limit
}

func (m *memory) keepRow(a int32, row []uint32) {
	m.rows[a].Store(&row)
	for p, d := range row {
		// A lost race leaves a worse proxy, which costs only time.
		if proxy := uint64(^d)<<32 | uint64(a); proxy > m.proxies[p].Load() {
			m.proxies[p].Store(proxy)
		}
	}
}

func (r *ruler) landmarksRuleOut(a, b int32, limit int64) bool {
	landmarks := r.landmarks.Load()
	if landmarks == nil {
		return false
	}
	from, to := &(*landmarks)[a], &(*landmarks)[b]
	least := uint32(0)
	for i := range from {
		least = max(least, max(from[i], to[i])-min(from[i], to[i]))
	}
	return int64(least) >= limit
}

// charge books a search from point a to b, and buys a row or the landmarks when due.
func (r *ruler) charge(a, b int32, cost, flood int64) {
	if r.spent.Add(cost) > landmarkCount*flood && len(r.points) <= maxSurveyPoints && r.surveying.CompareAndSwap(false, true) {
		if len(r.points) <= fewPoints {
			r.fillRows()
			return
		}
		r.survey()
	}
	for _, p := range [2]int32{a, b} {
		if r.rows != nil && r.rowCost[p].Add(cost) > flood && r.rowsMade.Add(1)*int64(len(r.points)) <= rowBudget {
			if row := r.row(p); row != nil {
				r.keepRow(p, row)
			}
			return
		}
	}
}

// survey measures every point from a few landmarks, each as far as can be from
// those before it. By the triangle inequality two points are at least as far
// apart as their distances from a landmark differ; clipping keeps that true.
func (r *ruler) survey() {
	landmarks := make([][landmarkCount]uint32, len(r.points))
	nearest, next := make([]uint32, len(r.points)), int32(0)
	for l := range landmarkCount {
		row := r.row(next)
		if row == nil {
			return
		}
		farthest := uint32(0)
		for p, d := range row {
			landmarks[p][l] = d
			if l == 0 || d < nearest[p] {
				nearest[p] = d
			}
			if nearest[p] > farthest {
				farthest, next = nearest[p], int32(p)
			}
		}
	}
	r.landmarks.Store(&landmarks)
}
