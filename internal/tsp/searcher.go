package tsp

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

var Heat, Span, Grow, WorkPer = 0.3, 1e6, 1.3, 20.0
var Log func(format string, args ...any)

// A searcher looks for short routes, in passes. A pass starts afresh, accepts
// slightly longer tours at first and none at last, and is then merged with the
// best tour so far. Each pass is longer than the one before, so that whenever the
// search is stopped, a fair share of its time has gone into one.
type searcher struct {
	route *graph.Route
	lk    *lk.Search
	best  graph.Tour
	walk  []int32

	advice     *advice
	suggestion []graph.Edge // from the proof, if it has not been tried yet

	passes      int
	spent, span int64 // of the current pass, which is over if they are equal
	stale       int   // passes since one found a shorter tour
}

// run searches for about that much work, on as many threads as are free.
func (s *searcher) run(ctx context.Context, work int64, threads func() int) (done int64) {
	for done < work && ctx.Err() == nil {
		if s.spent >= s.span && !s.restart(ctx) {
			break
		}
		left := 1 - float64(s.spent)/float64(s.span)
		edge := float64(s.best.Length) / float64(s.route.Nodes())
		epoch := int64(WorkPer) * s.lk.Run(ctx, threads(), Heat*edge*max(left-0.1, 0))
		done, s.spent = done+epoch, s.spent+epoch
		if s.lk.Length() < s.best.Length && (done >= work || s.spent >= s.span || s.route.Nodes() < 5000) {
			s.best, s.stale = s.lk.Tour(), 0
		}
	}
	if s.passes > 0 && s.lk.Length() < s.best.Length {
		s.best, s.stale = s.lk.Tour(), 0
	}
	return done
}

func (s *searcher) restart(ctx context.Context) bool {
	gauge := s.route.Gauge(0)
	if s.passes > 0 {
		if merged := merge(gauge, s.best, s.lk.Tour()); merged.Length < s.best.Length {
			s.best, s.stale = merged, 0
		}
		if Log != nil {
			Log("pass %d span %d len %d best %d kicks %d kept %d lost %d", s.passes, s.span/1e6, s.lk.Length()/s.route.Scale, s.best.Length/s.route.Scale, s.lk.Kicks, s.lk.Kept, s.lk.Lost)
		}
	}
	order := s.best.Order
	switch {
	case s.suggestion != nil && s.passes%2 == 1:
		order, s.suggestion = greedy(ctx, s.route, s.suggestion), nil
	case s.passes == 0:
		order = greedy(ctx, s.route, s.advice.edges)
		if order == nil {
			return false
		}
		if tour, ok := gauge.Tour(order); !ok || tour.Length > s.best.Length {
			order = s.best.Order
		}
	}
	if order == nil || !s.lk.Load(order) {
		return false
	}
	s.spent, s.span = 0, max(int64(Grow*float64(s.span)), int64(Span)*int64(s.route.Nodes())/10)
	s.passes++
	s.stale++
	return true
}
