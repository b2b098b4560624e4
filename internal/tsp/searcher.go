package tsp

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

// The work of the first pass, for each node. Where no linear program suggests new shapes, a
// fresh start gains less than more kicks do, and so passes are longer.
const firstPass, firstPassUnproved = 30_000, 200_000

// populationPasses is about how many passes take the work of one population.
const populationPasses = 8

// A searcher looks for short routes, in ever longer passes. Kicks mend a route
// only locally, so a pass may start afresh from a shape that the bounder has
// suggested, and each ends by being merged with the best tour so far. Where the
// route is small enough, a population is raised after every few passes.
type searcher struct {
	route   *graph.Route
	lk      *lk.Search
	breeder *breeder // or nil
	best    graph.Tour
	threads int

	guide     lk.Guide
	stretches *stretches // while they are being shortened

	penalised  bool         // the candidates come from an ascent
	suggestion []graph.Edge // the likeliest first; nil once tried

	passes      int
	spent, span int64 // of the current pass
	breedAt     int   // the count of passes after which the next population begins
	stale       int   // passes since one found a shorter tour
}

// setCandidates takes new candidates. The first are worth a fresh start at once, since the
// search so far knew nothing of the shape of a good route.
func (s *searcher) setCandidates(a *candidateSet) {
	s.guide = a.Guide
	s.lk.SetGuide(a.Guide)
	s.suggestion = a.tree
	if !s.penalised {
		s.penalised, s.spent, s.breedAt = true, s.span, s.passes+1
	}
	if s.breeder != nil {
		s.breeder.shapes[0] = a.edges
	}
}

// suggest takes the edges of the linear program's latest tour.
func (s *searcher) suggest(edges []graph.Edge) {
	s.suggestion = edges
	if s.breeder != nil {
		s.breeder.shapes[1] = edges
	}
}

// run searches for about that much work, on as many threads as are free.
func (s *searcher) run(ctx context.Context, work int64, threads func() int) (done int64) {
	for done < work && ctx.Err() == nil {
		switch {
		case s.stretches != nil:
			done += s.shortenStretches(ctx)
		case s.breeder.busy():
			done += s.breed(ctx)
		case s.spent < s.span:
			epoch := s.lk.Run(ctx, threads())
			done, s.spent = done+epoch, s.spent+epoch
		case !s.restart():
			return done
		}
	}
	if s.lk.Length() > 0 && s.lk.Length() < s.best.Length {
		s.keep(s.lk.Tour())
	}
	return done
}

func (s *searcher) keep(tour graph.Tour) {
	if tour.Length < s.best.Length {
		s.best, s.stale = tour, 0
	}
}

// breed takes a step with the population. After its last, a pass polishes the best tour.
func (s *searcher) breed(ctx context.Context) (work int64) {
	tour, work := s.breeder.step(ctx, s.best)
	s.keep(tour)
	if !s.breeder.busy() && s.lk.Load(s.best.Order) {
		s.spent, s.breedAt = 0, s.passes+1
		s.stale += populationPasses
	}
	return work
}

// shortenStretches takes a step with the stretches. After their last, the pass goes on at the seams.
func (s *searcher) shortenStretches(ctx context.Context) (work int64) {
	work = s.stretches.step(ctx, s.threads)
	s.keep(s.stretches.tour)
	if s.stretches.done() && s.lk.LoadSettled(s.stretches.tour.Order, s.stretches.seams) {
		s.stretches = nil
	}
	return work
}

// restart begins the next pass or population. It fails if the metric's context has ended.
func (s *searcher) restart() bool {
	if s.passes > 0 {
		s.keep(merge(s.route.Gauge(0), s.best, s.lk.Tour()))
	}
	if s.breeder != nil && s.penalised && s.passes >= s.breedAt {
		s.breeder.begin()
		return true
	}
	var fresh []int32
	if s.suggestion != nil && (s.passes == 0 || s.passes%2 == 1 || s.stale > 0) {
		fresh, s.suggestion = walk(s.route, s.route.Gauge(0), s.suggestion), nil
	}
	n, perNode := int64(s.route.Nodes()), int64(firstPass)
	if n > maxProofNodes {
		perNode = firstPassUnproved
	}
	s.spent, s.span = 0, max(s.span*9/8, perNode*n)
	s.passes++
	s.stale++
	switch {
	case fresh == nil:
		return s.lk.Load(s.best.Order)
	case s.route.Nodes() <= hugeNodes || s.route.Paired:
		return s.lk.Load(fresh)
	}
	s.stretches = newStretches(s.route, s.guide, fresh, stretchNodes)
	// Where nearly every cell is a target, the first route is far shorter than a walk round any tree.
	if s.stretches != nil && s.passes == 1 && s.stretches.tour.Length > s.best.Length/8*9 {
		s.stretches = newStretches(s.route, s.guide, s.best.Order, stretchNodes)
	}
	return s.stretches != nil
}
