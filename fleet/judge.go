package fleet

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/tour"
)

// A judge follows the outings of a plan one by one.
type judge struct {
	*site
	Verdict
	plan    []Outing
	threads int

	at        map[grid.Cell][]int // the targets that are served from each cell
	callsLeft map[grid.Cell]int
	served    []bool         // by target
	tripOf    map[string]int // by group
	trip      int            // the outing in hand
	carried   []int          // the targets that it has served so far
	due       []int          // the targets that no later outing calls at, by priority
}

func newJudge(s *site, plan []Outing, threads int) *judge {
	j := &judge{
		site: s, plan: plan, threads: threads, served: make([]bool, len(s.Targets)),
		at: map[grid.Cell][]int{}, callsLeft: map[grid.Cell]int{}, tripOf: map[string]int{},
	}
	for _, order := range s.orders {
		for _, i := range order {
			j.at[s.cells[i]] = append(j.at[s.cells[i]], i)
		}
	}
	return j
}

func (j *judge) fault(f Fault) {
	f.Trip = j.trip
	j.Faults = append(j.Faults, f)
}

func (j *judge) judge(ctx context.Context) (Verdict, error) {
	walks, err := j.walks(ctx)
	if err != nil {
		return Verdict{}, err
	}
	for _, w := range walks {
		for _, stop := range w.Stops {
			j.callsLeft[stop.Cell]++
		}
	}
	var known []Trip
	for i, w := range walks {
		j.trip, j.carried = i, nil
		robot := j.plan[i].Robot
		exists := robot >= 0 && robot < len(j.Robots)
		switch {
		case !exists:
			j.fault(Fault{Kind: NoSuchRobot})
		case !j.limited() && slices.ContainsFunc(known, func(t Trip) bool { return t.Robot == robot }):
			j.fault(Fault{Kind: SecondTrip})
		}
		for _, f := range w.faults {
			j.fault(f)
		}
		trip := j.newTrip(robot, j.serve(w))
		j.checkLimits(trip)
		j.Trips = append(j.Trips, trip)
		if exists {
			known = append(known, trip)
		}
	}
	j.Totals = j.totals(known)
	j.findMissed()
	return j.Verdict, nil
}

// serve returns a walk's route, with the stops at which it serves something.
func (j *judge) serve(w walk) tour.Result {
	route := w.Result
	route.Stops = nil
	priority := math.Inf(-1)
	j.due = j.dueOn(w)
	for _, stop := range w.Stops {
		j.callsLeft[stop.Cell]--
		if stop.Targets == nil {
			stop.Targets = j.waiting(stop.Cell, priority)
		}
		var served []int
		highest := priority
		for _, i := range stop.Targets {
			if !j.serveTarget(i, stop.Cell) {
				continue
			}
			if j.Targets[i].Priority < priority {
				j.fault(Fault{Kind: OutOfOrder, Target: i, Cell: stop.Cell})
			}
			served, highest = append(served, i), max(highest, j.Targets[i].Priority)
		}
		if len(served) > 0 {
			stop.Targets, priority = served, highest
			route.Stops = append(route.Stops, stop)
		}
	}
	return route
}

// serveTarget reports whether a target can be served from a cell, and if so marks it.
func (j *judge) serveTarget(i int, cell grid.Cell) bool {
	target := j.Targets[i]
	// Any cell within reach will do, and not only the one that we would choose.
	apart := math.Hypot(float64(cell.X-target.Cell.X), float64(cell.Y-target.Cell.Y))
	switch {
	case cell != j.cells[i] && (j.cells[i] == target.Cell || apart > j.Reach):
		j.fault(Fault{Kind: WrongCell, Target: i, Cell: cell})
		return false
	case j.served[i]:
		j.fault(Fault{Kind: ServedTwice, Target: i, Cell: cell})
		return false
	}
	j.served[i], j.carried = true, append(j.carried, i)
	if trip, begun := j.tripOf[target.Group]; begun && trip != j.trip && target.Group != "" {
		j.fault(Fault{Kind: SplitGroup, Target: i, Cell: cell})
	}
	j.tripOf[target.Group] = j.trip
	return true
}

// stillWaiting returns the targets of a cell that still wait, and that the outing in hand may serve.
func (j *judge) stillWaiting(cell grid.Cell) []int {
	groups := j.plan[j.trip].Groups
	return slices.DeleteFunc(slices.Clone(j.at[cell]), func(i int) bool {
		return j.served[i] || groups != nil && !slices.Contains(groups, j.Targets[i].Group)
	})
}

func (j *judge) byPriority(a, b int) int {
	return cmp.Compare(j.Targets[a].Priority, j.Targets[b].Priority)
}

// dueOn returns the targets that wait at the cells whose last call is on w.
func (j *judge) dueOn(w walk) []int {
	var due []int
	calls := map[grid.Cell]int{}
	for _, stop := range w.Stops {
		calls[stop.Cell]++
		if calls[stop.Cell] == j.callsLeft[stop.Cell] {
			due = append(due, j.stillWaiting(stop.Cell)...)
		}
	}
	slices.SortFunc(due, j.byPriority)
	return due
}

// mostUrgent returns the lowest priority value that the outing has yet to serve at any other cell.
func (j *judge) mostUrgent(besides grid.Cell) float64 {
	for len(j.due) > 0 && j.served[j.due[0]] {
		j.due = j.due[1:]
	}
	for _, i := range j.due {
		if !j.served[i] && j.cells[i] != besides {
			return j.Targets[i].Priority
		}
	}
	return math.Inf(1)
}

// waiting chooses the targets of a call that does not name them, given the priority that
// the trip has come to. The last call at a cell takes all that it may.
func (j *judge) waiting(cell grid.Cell, priority float64) []int {
	candidates := j.stillWaiting(cell)
	if j.callsLeft[cell] == 0 || len(candidates) == 0 {
		return candidates
	}
	// A trip that passes a cell again may be meant to serve it only then.
	slices.SortStableFunc(candidates, j.byPriority)
	urgent := j.mostUrgent(cell)
	var chosen []int
	for _, i := range candidates {
		target := j.Targets[i]
		inTurn := priority <= target.Priority && target.Priority <= urgent
		trip, begun := j.tripOf[target.Group]
		if inTurn && (!begun || trip == j.trip || target.Group == "") && j.fits(slices.Concat(j.carried, chosen, []int{i})) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

func (j *judge) fits(targets []int) bool {
	if j.Count == 0 && len(j.Capacities) == 0 {
		return true
	}
	count, _ := j.count(targets)
	return (j.Count == 0 || count <= j.Count) && j.overloaded(j.loads(targets)) < 0
}

func (j *judge) checkLimits(t Trip) {
	// The solver's costs may be a few millionths short of the true ones.
	over := func(figure, limit float64) bool { return limit > 0 && figure > limit*(1+5*tolerance) }
	if j.Count > 0 && t.Count > j.Count {
		j.fault(Fault{Kind: OverCount, Figure: float64(t.Count)})
	}
	if d := j.overloaded(t.Loads); d >= 0 {
		j.fault(Fault{Kind: OverLoad, Figure: t.Loads[d], Capacity: d})
	}
	if over(t.Route.Cost, j.Range) {
		j.fault(Fault{Kind: OverRange, Figure: t.Route.Cost})
	}
	if over(t.Seconds, j.Duration) {
		j.fault(Fault{Kind: OverTime, Figure: t.Seconds})
	}
}

func (j *judge) findMissed() {
	excused := map[tour.Skip]bool{}
	for _, skip := range j.Ours.Skipped {
		excused[tour.Skip{Target: skip.Target, Cell: skip.Cell}] = j.SkipUnreachable
	}
	for i, served := range j.served {
		skip := j.skip(i, "").Skip
		if !served && !excused[skip] {
			skip.Reason = "not served"
			j.Missed = append(j.Missed, skip)
		}
	}
}
