package lk

import "github.com/tilewalk/tilewalk/internal/graph"

// An improver runs Lin-Kernighan chains on a cycle of its own.
type improver struct {
	cycle
	Guide
	gauge  graph.Gauge
	paired bool
	depth  int   // the most steps of one chain
	work   int64 // candidates tried and flips made

	made      []flip
	undo      []flip     // undo[i] undoes made[i]
	added     [][2]int32 // by the current chain, which must not remove them again
	chainOf   []uint8    // by node: the last chain that added an edge at it, to spare most looks at added
	chains    uint8
	longest   int64   // the current chain may close with no edge as long as this
	closingIn bool    // it has removed a long edge
	queue     []int32 // nodes whose edges are worth a search
	head      int
	queued    []bool
}

func newImprover(route *graph.Route, ruler int) *improver {
	n := route.Nodes()
	return &improver{gauge: route.Gauge(ruler), paired: route.Paired, depth: maxDepth, chainOf: make([]uint8, n), queued: make([]bool, n)}
}

// long is the length beyond which an edge costs too much to measure lightly. Only
// a chain that has removed such an edge may close with one.
func (m *improver) long() int64 { return 16 * m.length / int64(len(m.nodes)>>b2i(m.paired)) }

// fixed is [graph.Route.Fixed], with no pointer to follow in the innermost loop.
func (m *improver) fixed(a, b int32) bool {
	return min(a, b) == 0 && int(max(a, b)) == len(m.nodes)-1 || m.paired && graph.Stop(a) == graph.Stop(b)
}

func (m *improver) push(v int32) {
	if !m.queued[v] {
		m.queued[v] = true
		m.queue = append(m.queue, v)
	}
}

func (m *improver) pop() (v int32, ok bool) {
	if m.head == len(m.queue) {
		m.head, m.queue = 0, m.queue[:0]
		return 0, false
	}
	v = m.queue[m.head]
	m.head++
	m.queued[v] = false
	return v, true
}

func (m *improver) flip(f flip) {
	m.work += flipWork
	m.made, m.undo = append(m.made, f), append(m.undo, m.apply(f))
}

func (m *improver) forget() { m.made, m.undo = m.made[:0], m.undo[:0] }

// flipWork is the cost of a flip, counted in candidates tried.
const flipWork = 4

func (m *improver) rollBack(to int) {
	for i := len(m.undo) - 1; i >= to; i-- {
		m.work += flipWork
		m.apply(m.undo[i])
	}
	m.made, m.undo = m.made[:to], m.undo[:to]
}
