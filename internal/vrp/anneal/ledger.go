package anneal

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A ledger keeps the sums of a plan's trips and robots, and from them the energy
// that is annealed: cost, the price of broken limits, and that of unequal shifts.
//
// Changes are made on trial. [ledger.keep] or [ledger.undo] ends the trial.
type ledger struct {
	*model.Problem
	books             // as they are
	kept    books     // as they were before the trial
	changed []int32   // the trips that the trial has changed
	rise    float64   // of the energy in the trial
	work    int64     // done so far
	ranged  bool      // trips have a limit on cost or work
	crewed  bool      // shifts matter
	prices  []float64 // of a unit too much: for each load, then for the range, then for a shift

	// The busiest robot alone would give annealing nothing to go by. So each shift
	// is charged the square of its excess over level, divided by twice softness. As
	// that falls with the temperature, the energy comes to rank plans by their longest shift.
	level, softness float64
	costWeight      float64

	firstPrices []float64
	broken      []int // by price: how many trips are over that limit; for shifts, 1 if any is
	illegalFor  []int // by price: the adjustments since none last was
	observed    int   // steps since the prices were adjusted
	legal       []int // by price: at how many of those none was
}

type books struct {
	trips  []tally
	loads  []int64 // by trip, then by capacity
	shifts []int64 // by robot
}

// A tally is the sums of a trip. One with no jobs is a spare.
type tally struct {
	cost, dwell int64
	robot, jobs int32
	changed     bool
}

func newLedger(p *model.Problem, prices []float64) *ledger {
	l := &ledger{Problem: p, prices: slices.Clone(prices), costWeight: 1}
	l.ranged = min(p.MaxCost, p.MaxWork) < model.Never
	l.crewed = p.Longest || p.MaxShift < model.Never
	l.firstPrices = firstPrices(p)
	if prices == nil {
		l.prices = slices.Clone(l.firstPrices)
	}
	l.broken, l.legal = make([]int, len(l.prices)), make([]int, len(l.prices))
	l.illegalFor = make([]int, len(l.prices))
	l.shifts, l.kept.shifts = p.Shifts(nil), p.Shifts(nil)
	if !p.Repeat {
		for r := range p.Robots {
			l.addTrip(int32(r))
		}
	}
	return l
}

func (l *ledger) addTrip(robot int32) int32 {
	for _, b := range []*books{&l.books, &l.kept} {
		b.trips = append(b.trips, tally{robot: robot})
		b.loads = append(b.loads, make([]int64, len(l.Capacity))...)
	}
	return int32(len(l.trips) - 1)
}

// spare returns a trip of the robot that has no jobs, or -1 if it may have no more.
// It may add one to the books.
func (l *ledger) spare(robot int32) int32 {
	if !l.Repeat {
		if l.trips[robot].jobs > 0 {
			return -1
		}
		return robot
	}
	for t := range l.trips {
		if l.trips[t].jobs == 0 && l.trips[t].robot == robot {
			return int32(t)
		}
	}
	return l.addTrip(robot)
}

func (b *books) load(trip int32, capacities int) []int64 {
	return b.loads[int(trip)*capacities:][:capacities]
}

// loadRise returns what adding load to a trip would add to the energy.
func (l *ledger) loadRise(trip int32, load []int64) float64 {
	rise := 0.0
	for d, has := range l.load(trip, len(load)) {
		over := has - l.Capacity[d]
		rise += l.prices[d] * float64(max(over+load[d], 0)-max(over, 0))
	}
	return rise
}

// costRise returns what adding cost and dwell to a trip would add to the energy.
func (l *ledger) costRise(t *tally, cost, dwell int64) float64 {
	rise := l.costWeight * float64(cost)
	if l.ranged {
		rise += l.prices[len(l.Capacity)] * float64(l.overRange(t.cost+cost, t.dwell+dwell)-l.overRange(t.cost, t.dwell))
	}
	if l.crewed {
		shift := l.shifts[t.robot]
		rise += l.shiftEnergy(shift+cost+dwell) - l.shiftEnergy(shift)
	}
	return rise
}

func (l *ledger) overRange(cost, dwell int64) int64 {
	return max(cost-l.MaxCost, cost+dwell-l.MaxWork, 0)
}

func (l *ledger) shiftEnergy(shift int64) float64 {
	if !l.Longest {
		return l.prices[len(l.Capacity)+1] * float64(max(shift-l.MaxShift, 0))
	}
	excess := float64(shift) - l.level
	if excess <= 0 {
		return 0
	}
	// No robot can weigh more than the whole crew does. Beyond that the square
	// would only make one large job look worse than many small ones.
	crew := float64(len(l.shifts))
	if steepest := crew * l.softness; excess > steepest {
		return crew * (excess - steepest/2)
	}
	return excess * excess / (2 * l.softness)
}

// A change is what is added to a trip; any of it may be negative.
type change struct {
	cost, dwell int64
	jobs        int32
	load        []int64 // nil for none
}

// include adds a job to the change, or with a sign of -1 takes it away.
func (c *change) include(job *model.Job, sign int64) {
	c.jobs += int32(sign)
	c.dwell += sign * job.Dwell
	for d, load := range job.Load {
		c.load[d] += sign * load
	}
}

func (c *change) reset() {
	c.cost, c.dwell, c.jobs = 0, 0, 0
	clear(c.load)
}

func (l *ledger) newChange() change { return change{load: make([]int64, len(l.Capacity))} }

// apply makes a change on trial.
func (l *ledger) apply(trip int32, c *change) {
	t := &l.trips[trip]
	l.rise += l.loadRise(trip, c.load) + l.costRise(t, c.cost, c.dwell)
	if !t.changed {
		t.changed = true
		l.changed = append(l.changed, trip)
	}
	t.cost += c.cost
	t.dwell += c.dwell
	t.jobs += c.jobs
	l.shifts[t.robot] += c.cost + c.dwell
	loads := l.load(trip, len(c.load))
	for d, load := range c.load {
		loads[d] += load
	}
}

// keep makes the trial's changes final.
func (l *ledger) keep() {
	for _, trip := range l.changed {
		l.count(&l.kept, trip, -1)
		l.copyTrip(&l.kept, &l.books, trip)
		l.count(&l.kept, trip, 1)
	}
	if l.MaxShift < model.Never {
		l.broken[len(l.Capacity)+1] = int(min(max(slices.Max(l.shifts)-l.MaxShift, 0), 1))
	}
	l.changed, l.rise = l.changed[:0], 0
}

// undo takes the trial's changes back.
func (l *ledger) undo() {
	for _, trip := range l.changed {
		l.copyTrip(&l.books, &l.kept, trip)
	}
	l.changed, l.rise = l.changed[:0], 0
}

func (l *ledger) copyTrip(to, from *books, trip int32) {
	from.trips[trip].changed = false
	t := from.trips[trip]
	to.trips[trip] = t
	to.shifts[t.robot] = from.shifts[t.robot]
	for i := int(trip) * len(l.Capacity); i < int(trip+1)*len(l.Capacity); i++ {
		to.loads[i] = from.loads[i]
	}
}

// count adds sign to the count of each limit that a trip breaks.
func (l *ledger) count(b *books, trip int32, sign int) {
	t, capacities := &b.trips[trip], len(l.Capacity)
	for d, load := range b.load(trip, capacities) {
		if load > l.Capacity[d] {
			l.broken[d] += sign
		}
	}
	if !l.InRange(t.cost, t.dwell) {
		l.broken[capacities] += sign
	}
}

// score scores the plan between trials.
func (l *ledger) score() model.Score {
	if slices.Max(l.broken) > 0 {
		return model.Worst
	}
	total := int64(0)
	for t := range l.trips {
		total += l.trips[t].cost
	}
	if l.Longest {
		return model.Score{Value: slices.Max(l.shifts), Total: total}
	}
	return model.Score{Value: total, Total: total}
}
