package anneal

import "github.com/tilewalk/tilewalk/internal/vrp/model"

// A jobTable holds the costs of a problem whose jobs have one stop each. Its
// points are the jobs, then a depot for each kind of robot. Legs from a depot leave
// the robot's start, and legs to it reach the robot's end.
type jobTable struct {
	jobs, points int
	from, into   []int64   // the table, and its transpose
	depots       []int32   // by robot
	near         [][]int32 // by job: the nearest jobs, in order
	oneWay       bool      // a stretch is likely to cost much more backwards
	remoteness   []int64   // by job: the cost of the cheapest trip to it alone
}

const nearJobs = 40

func newJobTable(p *model.Problem) *jobTable {
	kinds := p.Kinds()
	n := len(p.Jobs)
	size := n + len(kinds)
	t := &jobTable{jobs: n, points: size, from: make([]int64, size*size), into: make([]int64, size*size)}
	set := func(a, b int, cost int64) { t.from[a*size+b], t.into[b*size+a] = cost, cost }
	stops := make([]model.Stop, n)
	for j := range stops {
		stops[j] = p.Jobs[j].Stops[0]
	}
	symmetric := p.Costs.Symmetric() && !p.Ranked()
	uneven := 0
	for a := range n {
		for b := range a {
			cost := p.Leg(stops[a], stops[b])
			set(a, b, cost)
			if !symmetric {
				cost = p.Leg(stops[b], stops[a])
			}
			set(b, a, cost)
			if cost != t.cost(int32(a), int32(b)) && cost < model.Never && t.cost(int32(a), int32(b)) < model.Never {
				uneven++
			}
		}
	}
	t.oneWay = uneven > n*n/4
	t.depots = make([]int32, len(p.Robots))
	for k, kind := range kinds {
		for _, r := range kind {
			t.depots[r] = int32(n + k)
		}
		for j, s := range stops {
			set(n+k, j, p.FirstLeg(p.Robots[kind[0]], s))
			set(j, n+k, p.LastLeg(p.Robots[kind[0]], s))
		}
	}
	apart := make([]int64, n)
	for j := range int32(n) {
		from, into := t.rows(j)
		for k := range apart {
			apart[k] = min(from[k], into[k])
		}
		t.near = append(t.near, model.Least(apart, j, nearJobs))
		alone := model.Never
		for depot := n; depot < size; depot++ {
			alone = min(alone, into[depot]+from[depot])
		}
		t.remoteness = append(t.remoteness, alone)
	}
	return t
}

// rows returns the costs from a point to all others, and from them to it.
func (t *jobTable) rows(point int32) (from, into []int64) {
	at := int(point) * t.points
	return t.from[at : at+t.points], t.into[at : at+t.points]
}

func (t *jobTable) cost(a, b int32) int64 { return t.from[int(a)*t.points+int(b)] }
