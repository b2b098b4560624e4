package draft

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/cover/internal/floor"
	"github.com/tilewalk/tilewalk/internal/par"
)

const (
	neighbours = 16   // links from each end of a stroke
	sortMoves  = 1000 // for each stroke
	sortHeat   = 0.4  // at first, as a share of a tool's width and a bend
	sortSpan   = 2000 // the most strokes that one move reverses, which keeps the work linear
)

// linkNeighbours links each end with the nearest few, round whatever is in the way.
func (n *network) linkNeighbours(ctx context.Context, finders []*floor.Finder) {
	found := make([][]link, len(n.links))
	par.For(len(finders), int(n.goal()), func(worker, task int) {
		f, from := finders[worker], int32(task+1)
		if ctx.Err() != nil || from == n.goal() && !n.HasEnd {
			return
		}
		f.Search(ctx, n.point(from), func(i int32, _ int) bool {
			if n.endsHere[i] {
				for _, to := range n.endsAt[i] {
					if to != from && to != from^1 {
						found[from] = append(found[from], link{to: to, via: f.Via(n.point(to))})
					}
				}
			}
			return len(found[from]) < neighbours
		})
	})
	for from, links := range found {
		for _, l := range links {
			n.connect(int32(from), l.to, l.via)
		}
	}
}

// A sorter anneals the order of the strokes on the cost of the links alone. With no
// cells to count, it can afford the many moves that untangle a route.
type sorter struct {
	*network
	order  []int32
	place  []int32   // of each stroke in order
	costs  []float64 // of the link that leaves each end now
	random *rand.Rand
}

// sort improves order in place.
func (n *network) sort(ctx context.Context, order []int32, seed uint64) {
	s := &sorter{n, order, make([]int32, len(order)), make([]float64, len(n.links)), rand.New(rand.NewPCG(seed, 0))}
	for i, end := range order {
		s.place[end/2] = int32(i)
		if i > 0 {
			s.join(order[i-1]^1, end)
		}
	}
	const stages = 100
	for stage := range stages {
		heat := sortHeat * (n.Width + n.Bend()) * (1 - float64(stage)/stages)
		for i := range sortMoves * len(order) / stages {
			if i%1024 == 0 && ctx.Err() != nil {
				return
			}
			s.try(heat * s.random.ExpFloat64())
		}
	}
}

// cost returns the cost of a link that is known or else straight, in which case
// clear must still be asked.
func (s *sorter) cost(from, to int32) float64 {
	if !s.HasEnd && max(from, to) == s.goal() {
		return 0
	}
	if l := s.find(from, to); l != nil {
		return float64(l.cost)
	}
	return s.price(from, to, nil)
}

func (s *sorter) clear(from, to int32) bool {
	return !s.HasEnd && max(from, to) == s.goal() || s.find(from, to) != nil || s.Clear(s.point(from), s.point(to))
}

func (s *sorter) join(a, b int32) {
	s.costs[a] = s.cost(a, b)
	s.costs[b] = s.costs[a]
}

// gap returns i if end lies between the strokes at i-1 and i, and the end across that gap.
func (s *sorter) gap(end int32) (i int, across int32) {
	i = int(s.place[end/2])
	if s.order[i] == end {
		return i, s.order[i-1] ^ 1
	}
	return i + 1, s.order[i+1]
}

// pick draws one of the links from an end, or else one to the goal.
func (s *sorter) pick(from int32) (to int32, cost float64) {
	links := s.links[from]
	if i := s.random.IntN(len(links) + 1); i < len(links) {
		return links[i].to, float64(links[i].cost)
	}
	if s.HasEnd || from == s.goal() {
		return from, math.Inf(1)
	}
	return s.goal(), 0
}

// try draws a move of two or three links as Lin and Kernighan do: break a-b, join
// b-c, break c-d, and either close up with d-a, or join d-e, break e-f and close up with f-a.
func (s *sorter) try(gain float64) {
	b := 1 + s.random.Int32N(s.goal())
	c, cost := s.pick(b)
	gain += s.costs[b] - cost
	if gain <= 0 {
		return
	}
	i, a := s.gap(b)
	j, d := s.gap(c)
	gain += s.costs[c]
	if i == j || max(i-j, j-i) > sortSpan {
		return
	}
	if (s.order[i] == b) == (s.order[j] == c) && gain > s.cost(d, a) && s.clear(d, a) {
		s.reverse(min(i, j), max(i, j))
		s.join(b, c)
		s.join(d, a)
		return
	}
	e, cost := s.pick(d)
	gain -= cost
	if gain <= 0 {
		return
	}
	k, f := s.gap(e)
	if k == i || k == j || max(i-k, k-i) > sortSpan || gain+s.costs[e] <= s.cost(f, a) || !s.clear(f, a) {
		return
	}
	s.relink([3]int{i, j, k}, [3][2]int32{{b, c}, {d, e}, {f, a}})
}

// relink puts three links in place of those at the gaps, unless that would leave a loop.
func (s *sorter) relink(gaps [3]int, links [3][2]int32) {
	slices.Sort(gaps[:])
	i, j, k := gaps[0], gaps[1], gaps[2]
	linked := func(a, b int32) bool {
		return slices.Contains(links[:], [2]int32{a, b}) || slices.Contains(links[:], [2]int32{b, a})
	}
	// The route is head, x, y, tail.
	head, xIn, xOut, yIn, yOut := s.order[i-1]^1, s.order[i], s.order[j-1]^1, s.order[j], s.order[k-1]^1
	var reversals [][2]int
	switch middle := i + k - j; {
	case linked(head, xOut) && linked(xIn, yOut):
		reversals = [][2]int{{i, j}, {j, k}}
	case linked(head, yOut) && linked(yIn, xIn):
		reversals = [][2]int{{i, k}, {middle, k}}
	case linked(head, yIn) && linked(yOut, xOut):
		reversals = [][2]int{{i, k}, {i, middle}}
	case linked(head, yIn) && linked(yOut, xIn):
		reversals = [][2]int{{i, k}, {i, middle}, {middle, k}}
	default:
		return
	}
	for _, r := range reversals {
		s.reverse(r[0], r[1])
	}
	for _, l := range links {
		s.join(l[0], l[1])
	}
}

// reverse drives the strokes between two gaps the other way.
func (s *sorter) reverse(from, to int) {
	slices.Reverse(s.order[from:to])
	for i := from; i < to; i++ {
		s.order[i] ^= 1
		s.place[s.order[i]/2] = int32(i)
	}
}
