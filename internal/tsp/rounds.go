package tsp

import (
	"cmp"
	"context"
	"math"
	"sync/atomic"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
	"github.com/tilewalk/tilewalk/internal/tsp/corridor"
)

// Above hugeNodes, one pass over the points takes so long that there is time for only a few.
const hugeNodes = 200_000

// effort returns the usual work for that many points, on all cores together.
func effort(points int) int64 {
	const perPoint, knee = 1.4e6, 10_000
	if points <= 250 {
		return 4.2e9 // a proof is so likely that the rare hard case is worth a wait
	}
	n := float64(points)
	// Up to some 1,400 points, the least effort lets cuts halve the gap that the ascent leaves.
	return int64(max(perPoint*min(n, knee*math.Pow(n/knee, 0.65)), 1.8e9))
}

// A solver is a searcher and a bounder at work on one route.
type solver struct {
	*searcher
	bounder *bounder
	opt     Options
	bound   int64
	done    int64 // work so far

	networked graph.Networked   // until it has been asked for its network
	corridors *corridor.Problem // until it has been solved
}

func (s *solver) result() Result {
	return Result{s.route.Stops(s.best.Order[:s.route.Len()]), s.best.Length, s.bound}
}

// report tells of the state, and says whether another round is due.
func (s *solver) report(ctx context.Context) bool {
	spent := float64(s.done) / float64(effort(s.route.StopCount())) / cmp.Or(s.opt.Effort, 1)
	if s.opt.Report != nil {
		s.opt.Report(s.result(), min(spent, 1))
	}
	met := float64(s.best.Length-s.bound) <= float64(s.bound)*s.opt.Gap
	return !met && ctx.Err() == nil && (s.opt.Endless || spent < 1)
}

// shares returns the work of the next round.
func (s *solver) shares() (searching, bounding int64) {
	// Short rounds let a small problem end early; long ones keep both cores busy.
	n, b := s.route.Nodes(), s.bounder
	work := min(max(s.done/8, 1e6), 5e7) + 1000*int64(n)
	switch {
	case b.finished:
		return work, 0
	case !s.penalised && n > hugeNodes:
		return 0, work // no pass would end before it is given up
	case !s.penalised:
		return work / 2, work // this pass will be given up, and must not hold the ascent back
	case !s.opt.Prove && (b.proof != nil && s.route.StopCount() > 2000 || n > maxProofNodes && n <= hugeNodes):
		return work, work / 4 // a proof is out of reach, and the route has more to gain
	case b.proof != nil && b.proof.Branching() && s.stale > 12:
		return work / 2, 8 * work // branches keep every core busy
	case b.proof != nil && s.stale > 12:
		return work / 2, work
	}
	return work, work
}

// round gives the searcher and the bounder their turn, and then each what the other found.
func (s *solver) round(ctx context.Context) {
	b, threads := s.bounder, s.opt.Threads
	searching, bounding := s.shares()
	b.best = s.best
	var free atomic.Int32
	free.Store(int32(max(threads-1, 1)))
	par.For(threads, 2, func(_, task int) {
		if task == 0 {
			b.run(bounding)
			free.Store(int32(threads))
			return
		}
		s.done += bounding + s.run(ctx, searching, func() int { return int(free.Load()) })
	})
	s.bound = max(s.bound, b.bound)
	if b.best.Length < s.best.Length {
		s.best = b.best
	}
	if b.candidates != nil {
		s.setCandidates(b.candidates)
	}
	if b.suggestion != nil {
		s.suggest(b.suggestion)
	}
	b.candidates, b.suggestion = nil, nil
}
