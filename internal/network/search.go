package network

import (
	"context"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/par"
)

// checkEvery is how many arcs are followed between looks at the context.
const checkEvery = 1 << 16

// A search is the scratch space of one goroutine.
type search struct {
	*Network
	marks   []int64 // by node: graph.Far less its cost, so that 0 is unseen
	touched []int32
	queue   queue
	list    []arc
	work    int // arcs followed since begin
	checked int // work at the last look at the context
}

func (n *Network) borrow() *search {
	n.mu.Lock()
	defer n.mu.Unlock()
	if last := len(n.idle) - 1; last >= 0 {
		s := n.idle[last]
		n.idle = n.idle[:last]
		return s
	}
	return &search{Network: n, marks: make([]int64, n.nodes)}
}

func (n *Network) giveBack(s *search) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.idle = append(n.idle, s)
}

func (s *search) begin() {
	for _, v := range s.touched {
		s.marks[v] = 0
	}
	s.touched, s.work, s.checked = s.touched[:0], 0, 0
	s.queue.reset()
}

// cost returns the least known for v, or graph.Far.
func (s *search) cost(v int32) int64 { return graph.Far - s.marks[v] }

// reach gives v a lower cost, and queues it.
func (s *search) reach(v int32, cost, key int64) {
	if s.marks[v] == 0 {
		s.touched = append(s.touched, v)
	}
	s.marks[v] = graph.Far - cost
	s.queue.push(entry{key, cost, v})
}

// expand returns the arcs at v, valid until the next call.
func (s *search) expand(v int32, way direction) []arc {
	s.list = s.arcs(s.list, v, way)
	s.work += len(s.list)
	return s.list
}

// ended reports, with a look now and then, whether ctx has ended.
func (s *search) ended(ctx context.Context) bool {
	if s.work-s.checked < checkEvery {
		return false
	}
	s.checked = s.work
	return ctx.Err() != nil
}

// flood tells visit the cost from point a to each point, or for backward from each point
// to a, least first to within one move. It stops when visit returns false, its work passes budget
// or ctx ends, and returns a cost below which it has told of every point: graph.Far if of all.
func (s *search) flood(ctx context.Context, a int32, way direction, budget int, visit func(point int32, cost int64) bool) (radius int64) {
	s.begin()
	s.reach(s.nodeOf[a], 0, 0)
	for left := len(s.nodeOf); left > 0 && !s.queue.empty(); {
		at := s.queue.pop()
		if at.cost != s.cost(at.node) {
			continue // reached by a cheaper way since
		}
		for p := s.pointAt[at.node]; p != 0; p = s.nextPoint[p-1] {
			if !visit(p-1, at.cost) {
				return at.key << s.coarse
			}
			left--
		}
		s.spread(at, way, nil)
		if s.work > budget || s.ended(ctx) {
			return at.key << s.coarse
		}
	}
	return graph.Far
}

// spread is one step of a flood. It offers each neighbour the way through a node, which hands
// its owner on if owners is not nil.
func (s *search) spread(at entry, way direction, owners []int32) {
	offer := func(to int32, cost int64) {
		s.reach(to, cost, cost>>(s.coarse&63))
		if owners != nil {
			owners[to] = owners[at.node]
		}
	}
	c, marks := s.tiles, s.marks
	if c == nil || s.links.has != nil && s.links.has[at.node] {
		for _, arc := range s.expand(at.node, way) {
			if cost := at.cost + arc.cost; cost < s.cost(arc.to) {
				offer(arc.to, cost)
			}
		}
		return
	}
	// Nearly all the time goes on ordinary cells, so their arcs are not listed first.
	tiles, offsets := c.tiles, &c.offsets[at.node&(stripWidth-1)]
	here, moves := c.halves[tiles[at.node].class], tiles[at.node].moves[way&1]
	s.work += moves.Count()
	for mark := graph.Far - at.cost; moves != 0; moves &= moves - 1 {
		m := moves.First()
		to, slant := at.node+offsets[m], m>>2&1
		if marks[to] >= mark {
			continue
		}
		if cost := at.cost + here[slant] + c.halves[tiles[to].class][slant]; graph.Far-cost > marks[to] {
			offer(to, cost)
		}
	}
}

// astar returns the cost from point a to b, or for backward from b to a, if it is less
// than limit, and else graph.Far. With all set, it goes on until every node of every
// cheapest way has its final cost.
func (s *search) astar(ctx context.Context, a, b int32, way direction, limit int64, all bool) int64 {
	s.begin()
	to, found := s.goal(b), graph.Far
	s.reach(s.nodeOf[a], 0, s.estimate(s.nodeOf[a], to))
	for !s.queue.empty() {
		at := s.queue.pop()
		if at.key >= limit {
			break
		}
		if at.cost != s.cost(at.node) {
			continue // reached by a cheaper way since
		}
		if at.node == to.node {
			found, limit = at.cost, at.cost+1
			if !all {
				break
			}
		}
		if s.ended(ctx) {
			return graph.Far
		}
		for _, arc := range s.expand(at.node, way) {
			cost := at.cost + arc.cost
			if cost >= limit || cost >= s.cost(arc.to) {
				continue
			}
			if key := cost + s.estimate(arc.to, to); key < limit {
				s.reach(arc.to, cost, key)
			}
			if arc.to == to.node {
				limit = cost + 1
			}
		}
	}
	return found
}

// unlimited is a budget that no flood passes.
const unlimited = int(^uint(0) >> 1)

// Table returns the cost from each point to each, row by row, and graph.Far where there is no way.
func (n *Network) Table(ctx context.Context) ([]int64, error) {
	count := len(n.nodeOf)
	table := make([]int64, count*count)
	for i := range table {
		table[i] = graph.Far
	}
	twoWay := !n.g.OneWay()
	par.For(n.threads, count, func(_, a int) {
		if ctx.Err() != nil {
			return
		}
		s := n.borrow()
		defer n.giveBack(s)
		// Where costs are the same both ways, the earlier points have measured this one.
		first := 0
		if twoWay {
			first = a
		}
		left := count - first
		s.flood(ctx, int32(a), forward, unlimited, func(b int32, cost int64) bool {
			if int(b) < first {
				return true
			}
			table[a*count+int(b)] = cost
			if twoWay {
				table[int(b)*count+a] = cost
			}
			left--
			return left > 0
		})
	})
	return table, ctx.Err()
}

// Visit tells visit the cost from point a to each point that it can get to, or with towards
// set from each point to a, least first to within one move, until visit returns false or ctx ends.
func (n *Network) Visit(ctx context.Context, a int32, towards bool, visit func(point int32, cost int64) bool) {
	s, way := n.borrow(), forward
	defer n.giveBack(s)
	if towards {
		way = backward
	}
	s.flood(ctx, a, way, unlimited, visit)
}
