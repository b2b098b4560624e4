package tsp

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/tsp/eax"
	"github.com/tilewalk/tilewalk/internal/tsp/lk"
)

const (
	// A population's work grows with the square of the nodes, and beyond this kicks gain more.
	maxBredNodes = 3000
	// Each population is half as large again as the one before.
	firstPopulation, largestPopulation = 28, 200
	// Members begin shortened by chains of this depth. Longer ones would make them too alike.
	memberDepth = 3
)

// A breeder raises populations of tours, one after another. The members of a population begin
// as quick and poor routes of many shapes, and breed until none improves. Only then
// does the best tour so far join them, or all would take after it.
type breeder struct {
	route  *graph.Route
	lk     *lk.Search
	edges  []graph.Edge // the sparse graph
	random *rand.Rand
	// shapes are lists of edges, the likeliest first, from the ascent and from the
	// linear program. The members take turns at starting from each.
	shapes [2][]graph.Edge

	population *eax.Population // nil between populations
	size       int
	idle       int // matings since one improved a member
	joined     bool
}

// newBreeder returns nil for a route that is too large to breed.
func newBreeder(route *graph.Route, search *lk.Search, edges []graph.Edge, seed uint64) *breeder {
	if route.Nodes() > maxBredNodes {
		return nil
	}
	return &breeder{route: route, lk: search, edges: slices.Clone(edges), random: rand.New(rand.NewPCG(seed, 1))}
}

func (b *breeder) busy() bool { return b != nil && b.population != nil }

func (b *breeder) begin() {
	b.population = eax.New(b.route, b.route.Gauge(0), b.shapes[0], b.random.Uint64())
	b.size, b.idle, b.joined = min(max(b.size*3/2, firstPopulation), largestPopulation), 0, false
}

// step does a little work on the population, and returns the shorter of best and its own best.
func (b *breeder) step(ctx context.Context, best graph.Tour) (_ graph.Tour, work int64) {
	switch {
	case b.population.Len() < b.size:
		return best, b.addMember(ctx)
	case b.idle <= 2*b.size:
		var improved bool
		work, improved = b.population.Breed()
		if improved {
			b.idle = 0
		} else {
			b.idle++
		}
		if bred := b.population.Best(); bred.Length < best.Length {
			best = bred
		}
	case !b.joined:
		b.population.Add(best)
		b.idle, b.joined = 0, true
	default:
		b.population = nil
	}
	return best, work
}

func (b *breeder) addMember(ctx context.Context) (work int64) {
	shape := b.shapes[0]
	if b.population.Len()%2 == 0 && b.shapes[1] != nil {
		shape = b.shapes[1]
	}
	// The sparse graph comes last, to join what the shape leaves apart.
	order := walk(b.route, b.route.Gauge(0), append(b.shaken(shape), b.edges...))
	tour, work, ok := b.lk.Descend(ctx, order, memberDepth)
	if ok {
		b.population.Add(tour)
	}
	return work + 1500*int64(len(order))
}

// shaken returns the edges with each moved on by up to half as many places as there are points.
func (b *breeder) shaken(edges []graph.Edge) []graph.Edge {
	type placed struct {
		graph.Edge
		place float64
	}
	all := make([]placed, len(edges))
	for i, e := range edges {
		all[i] = placed{e, float64(i) + float64(float64(b.route.Len())/2*b.random.Float64())}
	}
	slices.SortFunc(all, func(x, y placed) int { return cmp.Compare(x.place, y.place) })
	result := make([]graph.Edge, len(all), len(all)+len(b.edges))
	for i, p := range all {
		result[i] = p.Edge
	}
	return result
}
