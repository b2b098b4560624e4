// Package anneal improves a plan by simulated annealing, on one core.
//
// Limits are soft: a trip may break one at a price, which rises while few plans
// are legal and falls while most are. Only legal plans are kept. That, the
// objective and the schedule are common to all problems. The moves come in two
// kinds, because a job of one stop is near some trips and far from the rest, and a
// job of many is not: see [strings] and [exchanges].
package anneal

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// An Annealer is a problem, made ready for any number of runs at the same time.
// Its memory grows with the square of the stops.
type Annealer struct {
	// Work is what it took to make.
	Work int64

	p        *model.Problem
	newMoves func(*ledger, *random) moves
}

// New prepares for runs on p.
func New(p *model.Problem) *Annealer {
	p = packed(p)
	a, lookup := &Annealer{p: p}, int64(2)
	if !p.Costs.Exact() {
		lookup = 20
	}
	if p.Grouped() {
		t := newStopTable(p)
		a.Work = (3 + lookup) * int64(len(t.costs))
		a.newMoves = func(l *ledger, r *random) moves { return newExchanges(t, l, r) }
	} else {
		t := newJobTable(p)
		a.Work = (8 + lookup) * int64(len(t.from))
		a.newMoves = func(l *ledger, r *random) moves { return newStrings(t, l, r) }
	}
	return a
}

// packed returns the problem with its loads side by side in memory.
func packed(p *model.Problem) *model.Problem {
	own := *p
	own.Jobs = slices.Clone(p.Jobs)
	loads := make([]int64, 0, len(p.Jobs)*len(p.Capacity))
	for j, job := range own.Jobs {
		loads = append(loads, job.Load...)
		own.Jobs[j].Load = loads[len(loads)-len(job.Load):]
	}
	return &own
}

// moves holds a plan and changes it, and keeps a ledger up to date.
type moves interface {
	// load begins with the trips of plan, and adds the jobs that it lacks.
	load(plan model.Plan)
	// step tries a change, and reports whether it was kept.
	step(temperature float64) bool
	plan() model.Plan
}

// A Run says how to anneal.
type Run struct {
	Start     model.Plan // may lack jobs, and break limits
	Hot, Cold float64    // the first and last temperature, as costs
	Work      int64      // roughly in nanoseconds; the first plan is finished whatever it takes
	Seed      uint64
	Prices    []float64 // of an earlier run, or nil
	// Drift returns the best plan of the run's last part, even if Start is better,
	// so that a longer annealing can go on from there.
	Drift bool
}

// An Outcome is the best legal plan of a run. If there was none, it is the last
// plan, and its score is [model.Worst].
type Outcome struct {
	Plan   model.Plan
	Score  model.Score
	Prices []float64
}

// Anneal makes a run, or as much of it as ctx allows.
func (a *Annealer) Anneal(ctx context.Context, run Run) Outcome {
	// The temperature and the prices change after each period of this much work.
	period := min(max(run.Work/400, 50_000), 1_000_000)
	l := newLedger(a.p, run.Prices)
	m := a.newMoves(l, &random{run.Seed})
	l.balance(run.Hot)
	if len(run.Start) == 0 {
		// Jobs that come one by one would each rather overload a trip than open a new one.
		l.strictly(func() { m.load(nil) })
	} else {
		m.load(run.Start)
	}
	best := Outcome{Score: model.Worst}
	record := func() {
		if score := l.score(); score.Compare(best.Score) < 0 {
			best.Plan, best.Score = m.plan(), score
		}
	}
	record()
	for drifting := run.Drift; l.work < run.Work && ctx.Err() == nil; {
		done := float64(l.work) / float64(run.Work)
		if drifting && done > 0.75 {
			drifting, best.Score = false, model.Worst
		}
		temperature := run.Hot * math.Pow(run.Cold/run.Hot, done)
		l.balance(temperature)
		for end := l.work + period; l.work < end; {
			if m.step(temperature) && !drifting {
				record()
			}
			l.observe()
		}
		l.adjustPrices()
		if !drifting {
			record()
		}
	}
	if best.Plan == nil {
		best.Plan = m.plan()
	}
	best.Score, best.Prices = a.p.Score(best.Plan), l.prices
	return best
}
