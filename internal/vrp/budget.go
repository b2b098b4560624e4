package vrp

import (
	"cmp"
	"math"
	"time"

	"github.com/tilewalk/tilewalk/internal/vrp/exact"
	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// A budget is the work that a search may do. Under a deadline, that is whatever the
// rounds so far suggest will fit.
type budget struct {
	total, done     int64
	began, deadline time.Time
	// The present phase of the search lies between these shares of the whole.
	since, until float64
}

// effort returns the usual work, on all cores together.
func effort(p *model.Problem) int64 {
	jobs := float64(len(p.Jobs))
	switch {
	case len(p.Jobs) <= exact.MaxJobs:
		return 1e8 // a proof follows
	case p.Grouped() && jobs > 1000:
		return 2.5e9 // Their tables outgrow the cache, so the same work takes longer.
	case p.Grouped():
		jobs *= 3
	}
	return int64(min(1.5e7*jobs, 3e9*math.Pow(jobs/250, 0.13)))
}

func newBudget(p *model.Problem, opt Options) *budget {
	b := &budget{total: cmp.Or(opt.Effort, effort(p)), began: time.Now(), until: 1}
	if !opt.Deadline.IsZero() && len(p.Jobs) > exact.MaxJobs {
		// Until the first round has been timed, the guess is a slow core.
		b.deadline, b.total = opt.Deadline, max(int64(time.Until(opt.Deadline))/2, 1)
	}
	return b
}

func (b *budget) spend(work int64) {
	b.done += work
	if !b.deadline.IsZero() {
		share := float64(time.Since(b.began)) / float64(max(b.deadline.Sub(b.began), 1))
		b.total = max(int64(min(float64(b.done)/max(share, 1e-9), 1<<60)), 1)
	}
}

// extend begins a new phase, of that share of the whole.
func (b *budget) extend(share float64) {
	b.since = b.overall()
	b.until = min(b.since+share, 1)
}

// overall returns the share of the whole that is spent.
func (b *budget) overall() float64 { return min(float64(b.done)/float64(b.total), 1) }

// size returns the work of the phase.
func (b *budget) size() int64 { return int64((b.until - b.since) * float64(b.total)) }

// left returns the work that remains of the phase.
func (b *budget) left() int64 { return int64(b.until*float64(b.total)) - b.done }

// spent reports whether too little of the phase is left for a round.
func (b *budget) spent() bool { return b.left() <= b.size()/200 }
