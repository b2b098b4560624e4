// Package ascent bounds a route's length from below by spanning trees with
// penalties on the points, after Held and Karp.
//
// A route is a spanning tree in which every point has two edges, bar its ends.
// So for any penalties π, no route is shorter than the least tree under
// d(a,b) + π(a) + π(b), less 2Σπ, plus the penalties of the two ends. The
// penalties are improved on a sparse graph, which is quick but proves nothing;
// bounds come only from trees of the complete graph.
package ascent

import (
	"context"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// An Ascent improves penalties.
type Ascent struct {
	// Bound holds for every route. It comes from Penalties and Tree, unless the last climb was rough.
	Bound     int64
	Penalties []int64
	Tree      []graph.Edge
	// Edges is the sparse graph, as [graph.Distinct] leaves it. It holds Tree, but for the ties.
	Edges []graph.Edge

	route    *graph.Route
	spanner  graph.BlockSpanner
	smoother interface {
		move(penalties []int64, excess []float64, size float64)
	}
	heading  []float64    // the excess, averaged over the last few steps
	excess   []float64    // by point: its edges in the latest tree, less what a route has
	withTies []graph.Edge // scratch space that begins with the route's ties
	ties     int
}

// blockBits makes the blocks of a large graph fit a core's own cache.
const blockBits = 14

// New starts from no penalties. It also returns the pairs of points whose
// regions touch, and fails if ctx has ended.
func New(ctx context.Context, route *graph.Route, threads int) (*Ascent, []graph.Edge, error) {
	n := route.Len()
	a := &Ascent{route: route, Penalties: make([]int64, n), excess: make([]float64, n)}
	a.spanner = graph.BlockSpanner{Bits: blockBits, Threads: threads}
	touching := route.Touching(a.Penalties)
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	a.Tree = slices.Clone(a.span(touching, a.Penalties))
	a.Bound = a.value(a.Tree, a.Penalties)
	return a, touching, nil
}

// End returns the point at which the bound for these penalties lets the route end.
func (a *Ascent) End(penalties []int64) int32 {
	if a.route.FixedEnd {
		return int32(len(penalties) - 1)
	}
	end := int32(0)
	for v := range a.Ends {
		if end == 0 || penalties[v] < penalties[end] {
			end = v
		}
	}
	return end
}

// Ends yields the points at which a route with a free end may end.
func (a *Ascent) Ends(yield func(int32) bool) {
	step := int32(1)
	if a.route.Paired {
		step = 2
	}
	for v := step; int(v) < len(a.Penalties) && yield(v); {
		v += step
	}
}

// value returns what a tree bounds, if it is the least for the penalties, and
// sets the excess of each point.
func (a *Ascent) value(tree []graph.Edge, penalties []int64) int64 {
	for v := range a.excess {
		a.excess[v] = -2
	}
	a.excess[0]++
	a.excess[a.End(penalties)]++
	total := int64(0)
	for _, e := range tree {
		total += e.Length
		a.excess[e.A]++
		a.excess[e.B]++
	}
	for v, excess := range a.excess {
		total += int64(excess) * penalties[v]
	}
	return total
}

// certify takes the least tree of the complete graph, keeps its bound if that
// is the best so far, adds its edges to the sparse graph, and returns how many were new.
func (a *Ascent) certify(ctx context.Context, penalties []int64) int {
	touching := a.route.Touching(penalties)
	if ctx.Err() != nil {
		return 0
	}
	tree := a.span(touching, penalties)
	if bound := a.value(tree, penalties); bound > a.Bound {
		a.Bound, a.Tree, a.Penalties = bound, slices.Clone(tree), slices.Clone(penalties)
	}
	fresh := slices.DeleteFunc(graph.Missing(a.Edges, tree, len(penalties)), func(e graph.Edge) bool { return a.route.Tied(e.A, e.B) })
	if len(fresh) > 0 {
		a.Edges = graph.Distinct(append(a.Edges, fresh...), len(penalties))
	}
	return len(fresh)
}

// step moves the penalties once, and returns the work that it took. At size 1, a
// point with one edge too many moves by about half an edge.
func (a *Ascent) step(penalties []int64, size float64) (work int64) {
	const momentum = 0.75
	n := len(penalties)
	if a.smoother == nil {
		a.heading = make([]float64, n)
		if a.route.Paired {
			a.smoother = newPairedSmoother(a.route, a.Edges, a.Tree)
		} else {
			a.smoother = newSmoother(a.Edges, a.Tree, n, a.route.Scale, a.spanner.Threads)
		}
	}
	a.value(a.span(a.Edges, penalties), penalties)
	for v, excess := range a.excess {
		a.heading[v] += (1 - momentum) * (excess - a.heading[v])
	}
	a.smoother.move(penalties, a.heading, size)
	return 60*int64(len(a.Edges)) + 150*int64(n)
}

// A Schedule is a number of steps, whose sizes fall from First to Last.
type Schedule struct {
	Steps       int
	First, Last float64
	// Rough takes the last penalties on trust, with their tree of the sparse graph. They
	// guide a search as well as certified ones, and leave the bound as it is.
	Rough bool
}

// longSteps is the fewest steps of a climb that is also certified on the way.
const longSteps = 25

// Climb takes the steps of a schedule, and reports whether spend let it finish.
func (a *Ascent) Climb(ctx context.Context, schedule Schedule, spend graph.Spend) bool {
	steps, first, last := schedule.Steps, schedule.First, schedule.Last
	penalties := slices.Clone(a.Penalties)
	certifyWork := 60*int64(a.route.Extent()) + 1000*int64(len(penalties))
	patience := 3 * certifyWork
	for step, uncertified := 1, int64(0); step <= steps; step++ {
		work := a.step(penalties, first*math.Pow(last/first, float64(step)/float64(steps)))
		// Left to itself the ascent would exploit the edges that the sparse graph lacks.
		uncertified += work
		due := step == steps || steps >= longSteps && (uncertified > patience || step == steps/2)
		if due && !schedule.Rough {
			if a.certify(ctx, penalties) <= len(penalties)/1000 {
				patience *= 2
			}
			uncertified, work = 0, work+certifyWork
		}
		if !spend(work) {
			return false
		}
	}
	if schedule.Rough {
		a.Penalties, a.Tree = penalties, slices.Clone(a.span(a.Edges, penalties))
	}
	return true
}
