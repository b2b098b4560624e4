package escape

import (
	"container/heap"
	"context"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// The memory that a weighing may spend on routes, and what each form of one takes.
const (
	routeMemory = 256 << 20
	linkBytes   = 4
	offerBytes  = 16
	cellBytes   = 24 // of a Result: a cell of the path, and perhaps a decision
)

// A weighing is a search for the routes between the shortest and the simplest.
// It takes routes in order of the fewest steps that they could end with, and
// keeps an arrival only if it has made fewer decisions than every earlier one at
// that cell. The arrivals kept at the exits are the trade-offs.
type weighing struct {
	*maze
	shortest, simplest       Result
	stepsToGo, decisionsToGo []int32

	allowed int     // only routes that could end within this many decisions matter
	best    []int32 // for each cell, 1 + the decisions of the last arrival kept; 0 if none
	// A step adds 0, 1 or 2 to the steps that a route could end with, and 0 or 1
	// to its decisions: a queue for each of the six prices.
	offers [6]queue[offer]
	dearer offerHeap // on one-way floor, a step may add any amount
	links  [][]link  // the arrivals kept, in pages, so that growing copies nothing
	kept   int
	memory int // the bytes left
}

// A link is an arrival: the number of the one before it, above the move between.
type link uint32

const pageSize = 4096

// An offer is an arrival that has yet to be judged.
type offer struct {
	cost cost // the steps that it could end with; the decisions before this cell
	cell int32
	link link
}

// An offerHeap is a [heap.Interface] with the cheapest offer first.
type offerHeap []offer

func (h offerHeap) Len() int           { return len(h) }
func (h offerHeap) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h offerHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *offerHeap) Push(o any)        { *h = append(*h, o.(offer)) }

func (h *offerHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func (m *maze) newWeighing(ctx context.Context) (w *weighing, err error) {
	w = &weighing{maze: m, memory: routeMemory}
	// No route with so many decisions to go is promising, which keeps routes out of traps.
	w.decisionsToGo = slices.Repeat([]int32{2 * grid.MaxCells}, len(m.moves))
	w.simplest, err = m.sweep(ctx, Decisions, w.decisionsToGo)
	if err != nil {
		return nil, err
	}
	w.stepsToGo = make([]int32, len(m.moves))
	w.shortest, err = m.sweep(ctx, Steps, w.stepsToGo)
	return w, err
}

func (m *maze) withCompass(ctx context.Context, compass int) (Result, error) {
	w, err := m.newWeighing(ctx)
	if err != nil {
		return Result{}, err
	}
	switch needed := len(w.simplest.Decisions); {
	case compass < needed:
		return Result{}, &CompassError{Compass: compass, Simplest: w.simplest}
	case compass >= len(w.shortest.Decisions):
		return w.shortest, nil
	case compass == needed:
		return w.simplest, nil
	}
	return w.shortestWithin(ctx, compass)
}

func (m *maze) tradeoffs(ctx context.Context) ([]Result, error) {
	w, err := m.newWeighing(ctx)
	if err != nil {
		return nil, err
	}
	routes := []Result{w.shortest}
	for last, needed := w.shortest, len(w.simplest.Decisions); len(last.Decisions) > needed; {
		if len(last.Decisions) == needed+1 {
			last = w.simplest
		} else {
			last, err = w.shortestWithin(ctx, len(last.Decisions)-1)
		}
		if err != nil {
			return nil, err
		}
		routes = append(routes, last)
	}
	slices.Reverse(routes)
	return routes, nil
}

// shortestWithin returns the shortest route with at most that many decisions,
// which must be enough for the simplest. A later call, with fewer than the last
// route has, carries the same search on.
func (w *weighing) shortestWithin(ctx context.Context, decisions int) (Result, error) {
	w.allowed = decisions
	if w.best == nil {
		w.best = make([]int32, len(w.moves))
		w.keep(offer{cost: makeCost(int(w.stepsToGo[w.start]), 0), cell: int32(w.start)}, w.choiceAtStart())
	}
	for work := 0; w.memory >= 0; work++ {
		if work&pollMask == 0 && ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		switch o := w.cheapest(); {
		case !w.promising(int(o.cell), o.cost.second()):
		case w.stepsToGo[o.cell] == 0:
			return w.trace(o), nil
		default:
			w.keep(o, w.junction(int(o.cell)))
		}
	}
	return Result{}, ErrTooManyRoutes
}

// cheapest takes the next offer. There always is one: the simplest route, or one
// as good, stays promising until it has been returned.
func (w *weighing) cheapest() offer {
	var least *queue[offer]
	for i := range w.offers {
		if q := &w.offers[i]; !q.empty() && (least == nil || q.front().cost < least.front().cost) {
			least = q
		}
	}
	w.memory += offerBytes
	if len(w.dearer) > 0 && (least == nil || w.dearer[0].cost < least.front().cost) {
		return heap.Pop(&w.dearer).(offer)
	}
	return least.pop()
}

func (w *weighing) promising(cell, decisions int) bool {
	return decisions+int(w.decisionsToGo[cell]) <= w.allowed && (w.best[cell] == 0 || decisions+1 < int(w.best[cell]))
}

// keep records an arrival and offers every step on from it; decides is 1 if the
// cell is a decision.
func (w *weighing) keep(o offer, decides int) {
	if w.kept%pageSize == 0 {
		w.links = append(w.links, make([]link, pageSize))
	}
	w.links[w.kept/pageSize][w.kept%pageSize] = o.link
	w.best[o.cell] = int32(o.cost.second() + 1)
	for s := w.moves[o.cell]; s != 0; s &= s - 1 {
		next := w.step(int(o.cell), s.First())
		made := decides
		if w.stepsToGo[next] != 0 {
			made += w.fork(next, s.First())
		}
		if !w.promising(next, o.cost.second()+made) {
			continue
		}
		detour := int(1 + w.stepsToGo[next] - w.stepsToGo[o.cell])
		onward := offer{o.cost + makeCost(detour, made), int32(next), link(w.kept)<<3 | link(s.First())}
		if detour <= 2 && made <= 1 {
			w.offers[2*detour+made].push(onward)
		} else {
			heap.Push(&w.dearer, onward)
		}
		w.memory -= offerBytes
	}
	w.kept++
	w.memory -= linkBytes
}

func (w *weighing) trace(exit offer) Result {
	moves := make([]grid.Move, exit.cost.first())
	at := exit.link
	for i := range slices.Backward(moves) {
		moves[i] = grid.Move(at & 7)
		at = w.links[at>>3/pageSize][at>>3%pageSize]
	}
	w.memory -= len(moves) * cellBytes
	return w.walk(moves)
}
