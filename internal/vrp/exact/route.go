package exact

import (
	"cmp"
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/internal/order"
	"github.com/tilewalk/tilewalk/internal/tsp"
	"github.com/tilewalk/tilewalk/internal/tsp/subset"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// tableStops is the number of stops up to which the subset table is the quickest way.
const tableStops = 12

// A Route is an order of the stops of one trip, and a bound on the cost of any other.
// Its cost is [model.Never] if it cannot be driven.
type Route struct {
	Stops       []model.Stop
	Cost, Bound int64
}

// Shortest returns the best order of some different stops. It is proved unless ctx
// ends, or the stops are hundreds and the usual effort is not enough.
func Shortest(ctx context.Context, p *model.Problem, robot model.Robot, stops []model.Stop) Route {
	return Search(ctx, p, robot, stops, tsp.Options{Prove: true, Threads: 1}, 1)
}

// AsListed returns the stops by rank, and otherwise in the order given.
func AsListed(p *model.Problem, robot model.Robot, stops []model.Stop) Route {
	stops = slices.Clone(stops)
	slices.SortStableFunc(stops, func(a, b model.Stop) int { return cmp.Compare(a.Rank, b.Rank) })
	return Route{Stops: stops, Cost: p.TripCost(robot, stops)}
}

// Search is [Shortest] with these options, and at most that share of the usual effort.
func Search(ctx context.Context, p *model.Problem, robot model.Robot, stops []model.Stop, opt tsp.Options, effort float64) Route {
	if len(stops) <= tableStops {
		return ByTable(p, stops, func(s model.Stop) (first, last int64) { return p.FirstLeg(robot, s), p.LastLeg(robot, s) })
	}
	stops = inLegalOrder(p, robot, stops)
	best := Route{Stops: stops, Cost: p.TripCost(robot, stops)}
	if best.Cost >= model.Never {
		best.Bound = model.Never
		return best
	}
	prices := newPrices(p, robot, stops, best.Cost)
	order.Solve(ctx, prices.Problem, opt, func(r order.Result, spent float64) bool {
		found := make([]model.Stop, len(r.Order))
		for i, v := range r.Order {
			found[i] = stops[v]
		}
		if cost := p.TripCost(robot, found); cost < best.Cost && len(found) == len(stops) {
			best.Stops, best.Cost = found, cost
		}
		best.Bound = min(max(best.Bound, (r.Bound-prices.tolls)*prices.unit), best.Cost)
		return spent < effort && float64(best.Cost-best.Bound) > opt.Gap*float64(best.Bound)
	})
	return best
}

// ByTable is [Shortest] for a few stops, given what it costs to begin and to end with each.
func ByTable(p *model.Problem, stops []model.Stop, ends func(model.Stop) (first, last int64)) Route {
	n := len(stops) + 2
	table := make([]int64, n*n)
	for a, from := range stops {
		table[a+1], table[(a+2)*n-1] = ends(from)
		for b, to := range stops {
			table[(a+1)*n+b+1] = p.Leg(from, to)
		}
	}
	// Small numbers fit the table's narrow lanes, which are many times faster.
	unit, dearest := commonUnit(table)
	never := int64(n)*(dearest/unit) + 1
	for i, cost := range table {
		table[i] = cost / unit
		if cost >= model.Never {
			table[i] = never
		}
	}
	points, cost, _ := subset.Solve(context.Background(), table, n, true) // Only the end of a context is an error.
	r := Route{Cost: model.Never, Bound: model.Never}
	if cost < never {
		r.Cost, r.Bound = cost*unit, cost*unit
	}
	for _, v := range points[1 : n-1] {
		r.Stops = append(r.Stops, stops[v-1])
	}
	return r
}

// inLegalOrder returns the stops in an order that can be driven, if any can. A stop that
// must come before another leads to more stops than that does.
func inLegalOrder(p *model.Problem, robot model.Robot, stops []model.Stop) []model.Stop {
	stops = slices.Clone(stops)
	if p.TripCost(robot, stops) < model.Never {
		return stops
	}
	leadsTo := make(map[model.Stop]int, len(stops))
	for _, a := range stops {
		for _, b := range stops {
			if p.Leg(a, b) < model.Never {
				leadsTo[a]++
			}
		}
	}
	slices.SortStableFunc(stops, func(a, b model.Stop) int { return cmp.Compare(leadsTo[b], leadsTo[a]) })
	return stops
}

// prices puts a trip to a solver that knows neither ranks nor legs that cannot be made.
// Prices are costs in units, rounded down, and tolls that make any illegal order dearer
// than a legal one that is known.
type prices struct {
	order.Problem
	unit  int64
	tolls int64 // what a legal order pays
}

func newPrices(p *model.Problem, robot model.Robot, stops []model.Stop, known int64) prices {
	n := len(stops)
	costs := make([]int64, (n+2)*n) // from each stop; then the first legs; then the last
	for a, from := range stops {
		for b, to := range stops {
			costs[a*n+b] = p.Costs.Cost(from.Place, to.Place)
		}
		costs[n*n+a], costs[(n+1)*n+a] = p.FirstLeg(robot, from), p.LastLeg(robot, from)
	}
	unit, _ := commonUnit(costs)
	r := prices{unit: unit * (1 + known/unit/(order.MaxPrice(n)/4))}
	toll := known/r.unit + 1
	for i, cost := range costs {
		costs[i] = min(cost/r.unit, toll)
	}
	// An order pays the least for its changes of rank if it takes each rank once, in turn.
	var ranks []int32
	for _, s := range stops {
		ranks = append(ranks, s.Rank)
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(ranks)))
	for i, rank := range ranks {
		level, _ := slices.BinarySearch(distinct, rank)
		ranks[i] = int32(level)
	}
	top := int32(len(distinct) - 1)
	change := func(a, b int32) int64 { return toll * int64(min(max(a-b, b-a), 2)) }
	for a := 0; a < n && top > 0; a++ {
		for b := range n {
			costs[a*n+b] += change(ranks[a], ranks[b])
		}
		costs[n*n+a] += change(0, ranks[a])
		costs[(n+1)*n+a] += change(ranks[a], top)
	}
	r.tolls = toll * int64(top)
	r.Problem = order.Problem{
		Step:     func(from, to int32) int64 { return costs[int(from)*n+int(to)] },
		Directed: !p.Costs.Symmetric(), Dearest: slices.Max(costs), Begin: costs[n*n:][:n], End: costs[(n+1)*n:],
	}
	return r
}

// commonUnit returns the greatest divisor of the costs that are not Never, and the greatest of them.
func commonUnit(costs []int64) (unit, dearest int64) {
	for _, cost := range costs {
		if cost < model.Never {
			unit, dearest = model.CommonDivisor(unit, cost), max(dearest, cost)
		}
	}
	return max(unit, 1), dearest
}
