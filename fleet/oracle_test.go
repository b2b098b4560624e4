package fleet_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
)

// An oracle judges plans and finds the best by brute force. It asks the grid what one step
// costs, and shares no other code with the planner.
type oracle struct {
	fleet.Problem
	costs [][]float64 // from cell to cell; nil if the oracle is only to verify
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-5*max(a, b, 1) }

func within(figure, limit float64) bool { return limit == 0 || figure <= limit+1e-6 }

// newOracle measures all pairs of cells by Floyd and Warshall's method.
func newOracle(p fleet.Problem) *oracle {
	g := p.Grid
	costs := make([][]float64, g.Width()*g.Height())
	for a := range costs {
		costs[a] = slices.Repeat([]float64{math.Inf(1)}, len(costs))
		for b := range costs {
			if step := (grid.Path{g.Cell(a), g.Cell(b)}); a != b && g.CheckPath(step) == nil {
				_, costs[a][b] = g.Measure(step)
			}
		}
		costs[a][a] = 0
	}
	for via := range costs {
		for a := range costs {
			for b := range costs {
				costs[a][b] = min(costs[a][b], costs[a][via]+costs[via][b])
			}
		}
	}
	return &oracle{p, costs}
}

func (o *oracle) end(robot int) *grid.Cell {
	if o.Return {
		return &o.Robots[robot]
	}
	return o.End
}

// cheapest tries every order of the targets that are left, from a cell on.
func (o *oracle) cheapest(robot int, at grid.Cell, left []int) float64 {
	from := o.costs[o.Grid.Index(at)]
	if len(left) == 0 {
		if end := o.end(robot); end != nil {
			return from[o.Grid.Index(*end)]
		}
		return 0
	}
	least := math.Inf(1)
	for k, i := range left {
		t := o.Targets[i]
		if !slices.ContainsFunc(left, func(other int) bool { return o.Targets[other].Priority < t.Priority }) {
			least = min(least, from[o.Grid.Index(t.Cell)]+o.cheapest(robot, t.Cell, slices.Delete(slices.Clone(left), k, k+1)))
		}
	}
	return least
}

// work returns that of a trip, or infinity if it breaks a limit.
func (o *oracle) work(targets []int, cost float64) float64 {
	work, things := cost, map[string]bool{}
	if o.Speed > 0 {
		work /= o.Speed
	}
	loads := make([]float64, len(o.Capacities))
	for _, i := range targets {
		t := o.Targets[i]
		if o.Speed > 0 {
			work += t.Dwell
		}
		if t.Group == "" {
			t.Group = fmt.Sprint("alone ", i)
		}
		things[t.Group] = true
		for d, load := range t.Loads {
			loads[d] += load
		}
	}
	fits := within(cost, o.Range) && within(work, o.Duration) && within(float64(len(things)), float64(o.Count))
	for d, c := range o.Capacities {
		fits = fits && within(loads[d], c.Most)
	}
	if !fits {
		return math.Inf(1)
	}
	return work
}

// orders returns the targets that can be served, in the sets that stay together.
func (o *oracle) orders() [][]int {
	servable := func(targets []int, limits bool) bool {
		for r, start := range o.Robots {
			if cost := o.cheapest(r, start, targets); !math.IsInf(cost, 1) && (!limits || !math.IsInf(o.work(targets, cost), 1)) {
				return true
			}
		}
		return false
	}
	var orders [][]int
	for i, t := range o.Targets {
		at := slices.IndexFunc(orders, func(order []int) bool { return t.Group != "" && o.Targets[order[0]].Group == t.Group })
		switch {
		case !servable([]int{i}, false):
		case at >= 0:
			orders[at] = append(orders[at], i)
		default:
			orders = append(orders, []int{i})
		}
	}
	return slices.DeleteFunc(orders, func(order []int) bool { return !servable(order, true) })
}

func (o *oracle) repeats() bool {
	return o.Count > 0 || len(o.Capacities) > 0 || o.Range > 0 || o.Duration > 0
}

func (o *oracle) longest() bool {
	return o.Minimize == fleet.Longest || o.Minimize == "" && len(o.Robots) > 1
}

// best tries every way to put the orders in trips of the robots.
func (o *oracle) best() (value, total float64) {
	type trip struct {
		robot   int
		targets []int
	}
	value, total = math.Inf(1), math.Inf(1)
	var place func(orders [][]int, trips []trip)
	place = func(orders [][]int, trips []trip) {
		if len(orders) > 0 {
			for i := range trips {
				more := slices.Clone(trips)
				more[i].targets = slices.Concat(more[i].targets, orders[0])
				place(orders[1:], more)
			}
			for r := range o.Robots {
				if o.repeats() || !slices.ContainsFunc(trips, func(t trip) bool { return t.robot == r }) {
					place(orders[1:], append(slices.Clone(trips), trip{r, orders[0]}))
				}
			}
			return
		}
		sum, shifts := 0.0, make([]float64, len(o.Robots))
		for _, t := range trips {
			cost := o.cheapest(t.robot, o.Robots[t.robot], t.targets)
			sum += cost
			shifts[t.robot] += o.work(t.targets, cost)
		}
		own := slices.Max(shifts)
		if math.IsInf(own, 1) {
			return
		}
		if !o.longest() {
			own = sum
		}
		if own < value-1e-6 || own < value+1e-6 && sum < total {
			value, total = own, sum
		}
	}
	place(o.orders(), nil)
	return value, total
}

// verify returns what is wrong with a result.
func (o *oracle) verify(r fleet.Result) error {
	served, tripOf := make([]int, len(o.Targets)), map[string]int{}
	total, shifts, trips := 0.0, make([]float64, len(o.Robots)), make([]int, len(o.Robots))
	for n, trip := range r.Trips {
		path := trip.Route.Path
		if end := o.end(trip.Robot); o.Grid.CheckPath(path) != nil || path[0] != o.Robots[trip.Robot] || end != nil && path[len(path)-1] != *end {
			return fmt.Errorf("trip %d has the path %v", n, path)
		}
		var targets []int
		step := 0
		for _, stop := range trip.Route.Stops {
			for _, i := range stop.Targets {
				t := o.Targets[i]
				other, begun := tripOf[t.Group]
				late := len(targets) > 0 && t.Priority < o.Targets[targets[len(targets)-1]].Priority
				if stop.Step < step || path[stop.Step] != t.Cell || late || begun && t.Group != "" && other != n {
					return fmt.Errorf("trip %d cannot serve target %d at %v", n, i, stop)
				}
				targets, tripOf[t.Group], step = append(targets, i), n, stop.Step
				served[i]++
			}
		}
		_, cost := o.Grid.Measure(path)
		work := o.work(targets, cost)
		trips[trip.Robot]++
		if math.IsInf(work, 1) || !near(cost, trip.Route.Cost) || o.Speed > 0 && !near(work, trip.Seconds) || !o.repeats() && trips[trip.Robot] > 1 {
			return fmt.Errorf("trip %d breaks a limit, or does not cost %v and take %v", n, trip.Route.Cost, trip.Seconds)
		}
		total += cost
		shifts[trip.Robot] += work
	}
	for _, skip := range r.Skipped {
		served[skip.Target]++
	}
	if slices.ContainsFunc(served, func(n int) bool { return n != 1 }) {
		return fmt.Errorf("the targets are served or skipped %v times", served)
	}
	if o.costs != nil && len(r.Skipped)+len(slices.Concat(o.orders()...)) != len(o.Targets) {
		return fmt.Errorf("%v are skipped, and %v can be served", r.Skipped, o.orders())
	}
	if !near(total, r.Cost) || !near(slices.Max(shifts), r.Longest) {
		return fmt.Errorf("the trips add up to %v and %v, not %v and %v", total, slices.Max(shifts), r.Cost, r.Longest)
	}
	return nil
}
