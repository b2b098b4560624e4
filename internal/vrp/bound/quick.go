package bound

import (
	"cmp"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/vrp/exact"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// depots holds, for each place with a stop, the cheapest first and last leg of any robot.
type depots map[int32]legs

type legs struct{ first, last int64 }

func newDepots(p *model.Problem) depots {
	d, kinds := depots{}, p.Kinds()
	for _, s := range p.StopsOf(p.AllJobs()) {
		least := legs{model.Never, model.Never}
		for _, kind := range kinds {
			robot := p.Robots[kind[0]]
			least = legs{min(least.first, p.FirstLeg(robot, s)), min(least.last, p.LastLeg(robot, s))}
		}
		d[s.Place] = least
	}
	return d
}

func (d depots) alone(s model.Stop) int64 { return d[s.Place].first + d[s.Place].last }

func (d depots) farthest(stops []model.Stop) model.Stop {
	return slices.MaxFunc(stops, func(a, b model.Stop) int { return cmp.Compare(d.alone(a), d.alone(b)) })
}

// reaches returns, for each job, a cost that every trip with that job reaches.
func (d depots) reaches(p *model.Problem) []int64 {
	ends := func(s model.Stop) (first, last int64) { return d[s.Place].first, d[s.Place].last }
	reach := make([]int64, len(p.Jobs))
	for j, job := range p.Jobs {
		reach[j] = d.alone(d.farthest(job.Stops))
		if len(job.Stops) > 1 && p.Costs.Exact() {
			reach[j] = exact.ByTable(p, d.spread(p, job.Stops), ends).Bound
		}
	}
	return reach
}

// spread returns a few stops that are far from the depots and from each other.
func (d depots) spread(p *model.Problem, stops []model.Stop) []model.Stop {
	most := 12
	if len(p.Jobs) > 200 {
		most = 8
	}
	if len(stops) <= most {
		return stops
	}
	apart := make([]int64, len(stops))
	for i, s := range stops {
		apart[i] = d.alone(s)
	}
	var chosen []model.Stop
	for len(chosen) < most {
		next := stops[slices.Index(apart, slices.Max(apart))]
		chosen = append(chosen, next)
		for i, s := range stops {
			apart[i] = min(apart[i], p.Costs.Cost(next.Place, s.Place)+p.Costs.Cost(s.Place, next.Place))
		}
	}
	return chosen
}

// radial bounds the total by what must be carried how far. For any cost c, the jobs that
// reach c need some number of trips, and each of those costs c or more. The total is
// the sum over c of the number of trips that cost as much.
func radial(p *model.Problem, reach []int64) int64 {
	jobs := p.AllJobs()
	slices.SortFunc(jobs, func(a, b int32) int { return cmp.Compare(reach[b], reach[a]) })
	loads := make([]int64, len(p.Capacity))
	total, trips := int64(0), int64(0)
	for _, j := range jobs {
		for d, load := range p.Jobs[j].Load {
			loads[d] += load
		}
		needed := tripsFor(loads, p.Capacity)
		total += (needed - trips) * reach[j]
		trips = needed
	}
	return total
}

// forest bounds the total by a least spanning tree of the places and one root that stands
// for all starts. Each place is first come to from a start or from another place.
// If that is not one of its nearest, it costs at least as much as the last of those.
func (d depots) forest(p *model.Problem) int64 {
	const nearest = 24
	var places []int32
	numbers := make(map[int32]int32, len(d))
	for _, s := range p.StopsOf(p.AllJobs()) {
		if numbers[s.Place] == 0 {
			places = append(places, s.Place)
			numbers[s.Place] = int32(len(places))
		}
	}
	var edges []graph.Edge
	for _, to := range places {
		root := d[to].first
		near := p.Costs.Nearest(to, nearest)
		for _, from := range near {
			if numbers[from] != 0 {
				edges = append(edges, graph.Edge{A: numbers[from], B: numbers[to], Length: p.Costs.Cost(from, to)})
			}
		}
		if len(near) == nearest {
			root = min(root, p.Costs.Cost(near[nearest-1], to))
		}
		edges = append(edges, graph.Edge{B: numbers[to], Length: root})
	}
	total, last := int64(0), model.Never
	for _, e := range new(graph.Spanner).Span(edges, make([]int64, len(places)+1)) {
		total += e.Length
	}
	for _, place := range places {
		last = min(last, d[place].last)
	}
	return total + last
}
