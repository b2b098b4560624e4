package proof

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

const (
	// maxWorkers branches are explored side by side, however many threads there are, so
	// that the proof does not depend on that.
	maxWorkers = 8
	// turnWork is the work, for each node, that a worker does between two exchanges.
	turnWork = 30_000
)

// A tree is the branches of a proof that are not closed yet, and the workers on them.
type tree struct {
	*Solver
	open    []*branch // that no worker has
	workers []*worker
	stuck   int64 // the least bound of the branches that were not split
}

// grow replaces a branch that has been explored by its halves.
func (t *tree) grow(b *branch, halves []*branch) {
	t.open = append(t.open, halves...)
	if halves == nil {
		t.stuck = min(t.stuck, b.bound)
	}
}

func (t *tree) unfinished() bool {
	return len(t.open) > 0 || slices.ContainsFunc(t.workers, (*worker).busy)
}

// bound returns a length that no route is shorter than.
func (t *tree) bound() int64 {
	bound := min(t.stuck, t.best.Length)
	for _, b := range t.open {
		bound = min(bound, b.bound)
	}
	for _, w := range t.workers {
		if w.busy() {
			bound = min(bound, w.branch.bound)
		}
	}
	return bound
}

// advance gives each worker with a branch one turn, and takes in what they found, in order.
func (t *tree) advance() {
	t.assign()
	busy := slices.DeleteFunc(slices.Clone(t.workers), func(w *worker) bool { return !w.busy() })
	par.For(t.threads, len(busy), func(thread, i int) {
		w := busy[i]
		w.solver.gauge, w.best, w.spent = t.gaugeOf(thread), t.best, 0
		w.resume()
	})
	work := int64(0)
	for _, w := range busy {
		work += w.spent
		if w.best.Length < t.best.Length {
			t.adopt(w.best)
			t.partner.Found(w.best)
		}
		if w.suggestion != nil {
			t.partner.Suggest(w.suggestion)
			w.suggestion = nil
		}
		if w.explored {
			t.grow(w.branch, w.halves)
			w.branch, w.explored = nil, false
		}
	}
	t.charge(work)
}

// assign hands the branches with the lowest objectives to idle workers.
func (t *tree) assign() {
	t.open = slices.DeleteFunc(t.open, func(b *branch) bool { return b.bound >= t.best.Length })
	slices.SortStableFunc(t.open, func(x, y *branch) int { return cmp.Compare(x.guess, y.guess) })
	for len(t.open) > 0 {
		w := t.idleWorker(t.open[0])
		if w == nil {
			return
		}
		w.branch, t.open = t.open[0], t.open[1:]
		w.solver.live = t.live
	}
}

// idleWorker returns a worker for b, if possible the one whose program is that of its
// parent, or nil if all are busy.
func (t *tree) idleWorker(b *branch) *worker {
	var idle *worker
	for _, w := range t.workers {
		if !w.busy() && (idle == nil || w.solver == b.solver) {
			idle = w
		}
	}
	if idle == nil && len(t.workers) < maxWorkers {
		idle = newWorker(t.Solver)
		t.workers = append(t.workers, idle)
	}
	return idle
}

func (t *tree) dismiss() {
	for _, w := range t.workers {
		w.stop()
		t.splits += w.solver.splits
	}
}

// A worker explores one branch after another with a copy of the root's solver, whose
// [Partner] it is. It is a coroutine that takes turns of counted work.
type worker struct {
	solver   *Solver
	branch   *branch // or nil
	explored bool
	halves   []*branch

	best       graph.Tour
	suggestion []graph.Edge
	spent      int64 // in this turn

	yield  func(struct{}) bool
	resume func() (struct{}, bool)
	stop   func()
}

func newWorker(root *Solver) *worker {
	s := new(*root)
	w := &worker{solver: s}
	s.partner, s.splits = w, 0
	s.random = rand.New(rand.NewPCG(root.random.Uint64(), 0))
	s.program = root.clone()
	s.catalogue = newCatalogue(s.n)
	s.catalogue.keepOnly(s.cuts, s.pool)
	w.resume, w.stop = iter.Pull(func(yield func(struct{}) bool) {
		w.yield = yield
		for more := true; more; more = !s.stopped && yield(struct{}{}) {
			s.adopt(w.best)
			s.syncColumns()
			s.enter(w.branch)
			w.halves = s.explore(w.branch)
			w.explored = true
		}
	})
	return w
}

func (w *worker) busy() bool { return w.branch != nil }

func (w *worker) Spend(work int64) bool {
	w.spent += work
	return w.solver.ctx.Err() == nil && (w.spent < turnWork*int64(w.solver.n) || w.yield(struct{}{}))
}

func (w *worker) Best() graph.Tour           { return w.best }
func (w *worker) Found(tour graph.Tour)      { w.best = tour }
func (w *worker) Bounded(int64)              {} // only the root has a bound for all routes
func (w *worker) Suggest(edges []graph.Edge) { w.suggestion = edges }
