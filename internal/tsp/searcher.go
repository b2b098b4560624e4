package tsp

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// firstPass is the work of the first pass, for each node.
const firstPass = 30_000

// A searcher looks for short routes, in ever longer passes. Kicks mend a route
// only locally, so a pass may start afresh from a shape that the bounder has
// suggested, and each ends by being merged with the best tour so far.
type searcher struct {
	route *graph.Route
	lk    *lk.Search
	best  graph.Tour

	advised    bool
	suggestion []graph.Edge // the likeliest first; nil once tried

	passes      int
	spent, span int64 // of the current pass
	stale       int   // passes since one found a shorter tour
}

// heed takes new advice. The first is worth a fresh start at once, since the
// search so far knew nothing of the shape of a good route.
func (s *searcher) heed(a *advice) {
	s.lk.SetGuide(a.Guide)
	if s.suggestion = a.tree; !s.advised {
		s.advised, s.spent = true, s.span
	}
}

// run searches for about that much work, on as many threads as are free.
func (s *searcher) run(ctx context.Context, work int64, threads func() int) (done int64) {
	for done < work && ctx.Err() == nil {
		if s.spent >= s.span && !s.restart() {
			return done
		}
		epoch := s.lk.Run(ctx, threads())
		done, s.spent = done+epoch, s.spent+epoch
	}
	if s.passes > 0 && s.lk.Length() < s.best.Length {
		s.best, s.stale = s.lk.Tour(), 0
	}
	return done
}

// restart begins the next pass. It fails if the metric's context has ended.
func (s *searcher) restart() bool {
	if s.passes > 0 {
		if merged := merge(s.route.Gauge(0), s.best, s.lk.Tour()); merged.Length < s.best.Length {
			s.best, s.stale = merged, 0
		}
	}
	order := s.best.Order
	if s.suggestion != nil && (s.passes%2 == 1 || s.stale > 0) {
		if fresh := walk(s.route, s.route.Gauge(0), s.suggestion); fresh != nil {
			order = fresh
		}
		s.suggestion = nil
	}
	s.spent, s.span = 0, max(s.span*9/8, firstPass*int64(len(order)))
	s.passes++
	s.stale++
	return s.lk.Load(order)
}
