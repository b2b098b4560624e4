// Package anneal shortens a cleaning route by simulated annealing on its driving
// time plus a price for each missed cell. The price is steered so that the route
// misses just as much as it may.
//
// Several trips are annealed together, on one count of the cells. Each stays within
// the range, and a busy robot's time weighs more, so that a crew finishes together.
//
// The work goes in rounds. All threads try moves on the route as it stands, and
// nearly all of those fail; one thread then checks the rest again in a fixed
// order and makes them. So the number of threads never changes the result.
package anneal

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/cover/internal/motion"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/par"
)

// Costs, as shares of an Annealer's unit.
const (
	firstHeat    = 0.2
	longHeat     = 0.35 // in place of firstHeat, if there is time to cool down from it
	settingHeat  = 0.08 // below this, waypoints hardly ever come, go or change their order
	lastHeat     = 0.008
	waypointCost = 0.02 // calms the route: a bend must earn this much

	// The most that the cells newly cleaned by each kind of move are taken to be worth.
	maxOrderGain, maxShapeGain, maxReachGain = 0.3, 1.5, 9.0
)

const (
	orderShare = 0.35 // of all moves
	orderTries = 12   // draws that count as one move
	reachShare = 0.1  // of the other moves
	probeError = 1.2  // how many times too high a guess at a count of cells may be
	setAt      = 0.8  // of the way, the route has cooled to settingHeat
)

const (
	leeway   = 2   // how many times more cells than allowed may be missed at first
	laxity   = 0.3 // the share more that the price aims at, at first; it is gone halfway
	steering = 15  // how fast the price follows the coverage
	// hotPrice is how much dearer a cell is for each unit of heat. A hot route would
	// otherwise shed whole alcoves before the steering caught up, and never find them again.
	hotPrice = 9
)

// askewCost is added for each cell that a leg drifts from the nearer of the lanes' direction
// and the one across it. Without it, small rooms are cleaned by a tangle of diagonals.
// It fades to nothing at askewUntil of the way, when the route is too cold to get tangled again.
const askewCost, askewUntil = 0.3, 0.7

// A round has a chunk of moves for each so many waypoints, and at least minChunks.
const chunkMoves, minChunks = 32, 16

// Options says what an [Annealer] must keep to.
type Options struct {
	Seed      uint64
	Threads   int
	Range     *motion.Range // of each trip; nil for none
	KeepOrder bool          // only reshape the route
	Long      bool          // there will be thousands of moves for each waypoint
}

// An Annealer improves a set of trips.
type Annealer struct {
	Options
	task  *floor.Task
	tally *floor.Tally
	crew  floor.Crew
	team  *par.Team
	lanes grid.Point // their direction, times what is left of askewCost
	unit  float64    // the scale of costs: a tool's width and a bend

	route  []grid.Point // all the trips, with a gap between each two
	trips  []trip
	tripOf []int32 // for each waypoint
	robots []robot
	before []float64 // the cost of all legs and turns before each waypoint is reached
	turns  []float64 // the cost of stopping and turning at each waypoint
	near   index
	edits  edits
	change change
	chunks []chunk

	rounds      uint64
	done        float64
	heat, price float64
	usual       float64 // the price, when cold, at which just enough is cleaned
	ceiling     int     // no move may take the missed cells past this

	best     []grid.Point
	bestCost float64
}

// A chunk is one thread's share of a round.
type chunk struct {
	source rand.PCG
	change change
	passed []move
	_      [64]byte // keeps threads off each other's cache lines
}

// New returns an annealer for legal trips that clean enough, each within the range.
func New(ctx context.Context, task *floor.Task, trips []floor.Trip, opt Options) *Annealer {
	a := &Annealer{Options: opt, task: task, tally: task.TallyOf(ctx, trips...), bestCost: math.Inf(1)}
	a.join(trips)
	a.best = slices.Clone(a.route)
	a.crew = a.tally.NewCrew(opt.Threads)
	a.team = par.NewTeam(len(a.crew))
	a.unit = max(task.Width, 1) + task.Bend()
	a.usual = 4 * a.unit / max(task.Width*task.Width, 1)
	a.survey()
	return a
}

// Best returns the quickest trips so far that clean enough.
func (a *Annealer) Best() []floor.Trip { return a.separate(a.best) }

// Round tries a batch of moves and returns how many. done, from 0 to 1, is how
// far the annealing has got.
func (a *Annealer) Round(done float64) int {
	a.steer(done)
	n := max(min(len(a.route), 1<<14)/chunkMoves, minChunks)
	for len(a.chunks) < n {
		a.chunks = append(a.chunks, chunk{})
	}
	a.rounds++
	a.near.build(a.task, a.route)
	a.team.For(n, a.tryChunk)
	a.edits.reset(len(a.route))
	// A move that only shifts waypoints is easy to find again, and must not stand in the way of a rarer one.
	for _, shifts := range [2]bool{false, true} {
		for i := range a.chunks[:n] {
			for k := range a.chunks[i].passed {
				if m := &a.chunks[i].passed[k]; m.shifts() == shifts {
					a.make(m)
				}
			}
		}
	}
	a.route = a.edits.apply(a.route)
	a.survey()
	return n * chunkMoves
}

// heatAt returns the heat, as a share of the unit. Most of the time goes where the route can still change its shape.
func (a *Annealer) heatAt(done float64) float64 {
	first := firstHeat
	if a.Long {
		first = longHeat
	}
	if done < setAt {
		return first * math.Pow(settingHeat/first, done/setAt)
	}
	return settingHeat * math.Pow(lastHeat/settingHeat, (done-setAt)/(1-setAt))
}

// steer cools the route and moves the price towards the coverage asked.
func (a *Annealer) steer(done float64) {
	heat := a.heatAt(done)
	a.heat = heat * a.unit
	spare := float64(a.task.Spare)
	a.ceiling = int(spare * (1 + leeway*(1-done)))
	target := spare * (1 - 0.02*(1-done) + laxity*max(1-2*done, 0))
	excess := min(max((float64(a.tally.Missed)-target+0.5)/(0.1*spare+1), -1), 1)
	// The second term answers at once, which keeps the first from overshooting.
	a.usual = min(max(a.usual*(1+min(steering*(done-a.done), 0.1)*excess), 0.2/max(a.task.Width, 1)), 10*a.unit)
	a.balance(done - a.done)
	a.done = done
	a.price = a.usual * (1 + hotPrice*heat) * math.Exp(excess)
}

// survey costs the route afresh, and keeps it if it is the best.
func (a *Annealer) survey() {
	if !a.KeepOrder && !a.task.Coarse() {
		sin, cos := math.Sincos(a.task.Angle)
		weight := askewCost * max(1-a.done/askewUntil, 0)
		a.lanes = grid.Point{X: weight * cos, Y: weight * sin}
	}
	p, askew := a.route, 0.0
	a.before, a.turns, a.tripOf = append(a.before[:0], 0), append(a.turns[:0], 0), append(a.tripOf[:0], 0)
	for i := 1; i < len(p); i++ {
		leg, turn, trip := 0.0, 0.0, a.tripOf[i-1]
		if p[i-1] == gap {
			trip++
		} else if p[i] != gap {
			leg = a.leg(p[i-1], p[i])
			askew += a.askew(p[i-1], p[i])
			if a.isWaypoint(i + 1) {
				turn = a.bend(p[i-1], p[i], p[i+1])
			}
		}
		a.before = append(a.before, a.before[i-1]+a.turns[i-1]+leg)
		a.turns, a.tripOf = append(a.turns, turn), append(a.tripOf, trip)
	}
	cost := a.before[len(p)-1] - askew + a.surveyTrips()
	if cost < a.bestCost && a.tally.Missed <= a.task.Spare {
		a.best, a.bestCost = append(a.best[:0], p...), cost
	}
}

// leg returns what a leg costs the annealer: its time, and a little for lying askew.
func (a *Annealer) leg(from, to grid.Point) float64 { return a.task.Leg(from, to) + a.askew(from, to) }

func (a *Annealer) askew(from, to grid.Point) float64 {
	dx, dy := to.X-from.X, to.Y-from.Y
	along, across := math.Abs(dx*a.lanes.X+dy*a.lanes.Y), math.Abs(dy*a.lanes.X-dx*a.lanes.Y)
	if along < across {
		return along
	}
	return across
}

func (a *Annealer) bend(from, at, to grid.Point) float64 {
	return a.task.Turn(from, at, to) + a.unit*waypointCost
}

// tryChunk notes the moves of one chunk that look good enough to make.
func (a *Annealer) tryChunk(worker, i int) {
	t, c := a.crew[worker], &a.chunks[i]
	c.source.Seed(a.Seed^0x9e3779b97f4a7c15*a.rounds, a.rounds<<20|uint64(i))
	c.passed = c.passed[:0]
	p := proposer{Annealer: a, source: &c.source}
	for range chunkMoves {
		if !p.propose() {
			continue
		}
		a.spell(&c.change, &p.move)
		if !a.feasible(&c.change, &p.move, p.share()) {
			continue
		}
		a.count(t, &c.change, false)
		if a.pays(&p.move, t.Missed) {
			c.passed = append(c.passed, p.move)
		}
		t.Discard()
	}
}

func (a *Annealer) pays(m *move, missed int) bool {
	return a.price*float64(missed) < m.slack && (missed <= 0 || a.tally.Missed+missed <= a.ceiling)
}

// make makes m if it still pays after the moves made earlier in the round.
func (a *Annealer) make(m *move) {
	if !a.edits.allow(m) {
		return
	}
	trip, extra := &a.trips[a.tripOf[m.cuts[0].from]], a.drain(m)
	if extra > 0 && !a.Range.Allows(trip.drained+extra) {
		return
	}
	t := a.crew[0]
	a.spell(&a.change, m)
	a.count(t, &a.change, true)
	if !a.pays(m, t.Missed) {
		t.Discard()
		return
	}
	t.Commit()
	a.edits.add(m)
	trip.drained += extra
}

// Prune returns trips without the waypoints that earn nothing: those that can be
// left out with no collision and enough still cleaned. It gives up when ctx ends.
func Prune(ctx context.Context, task *floor.Task, trips []floor.Trip, limit *motion.Range) []floor.Trip {
	a := New(ctx, task, trips, Options{Threads: 1, Range: limit})
	a.price, a.ceiling = 0, task.Spare
	for before := 0; before != len(a.route) && ctx.Err() == nil; {
		before = len(a.route)
		a.edits.reset(before)
		for i := 1; i < before && ctx.Err() == nil; i++ {
			var m move
			m.replace(i-1, i+1)
			// Leaving out a waypoint never adds time, so the slack need not be worked out.
			m.slack = 1
			if !a.fits(&m) {
				continue
			}
			a.spell(&a.change, &m)
			if a.clear(&a.change) {
				a.make(&m)
			}
		}
		a.route = a.edits.apply(a.route)
		a.survey()
	}
	return a.separate(a.route)
}
