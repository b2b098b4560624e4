package network

import (
	"context"
	"slices"
)

// LeftOut is the stage of a point that a route cannot take in.
const LeftOut = -1

// Stages sorts the points by where one-way floor forces them to come in a route from the
// first. There is a way from one to another exactly when its stage is no later. Where two
// points have no way between them at all, the fewest are left out that mend that.
//
// A stage is a strongly connected component, found by Tarjan's method. The route passes
// through a chain of them, and the chain with the most points is the longest path among them.
func (n *Network) Stages(ctx context.Context) ([]int32, error) {
	t := tarjan{Network: n, found: make([]int32, n.nodes), component: make([]int32, n.nodes), components: []component{{}}}
	if err := t.run(ctx); err != nil {
		return nil, err
	}
	stageOf := slices.Repeat([]int32{LeftOut}, len(t.components))
	for c, stage := t.component[n.nodeOf[0]], int32(0); c != 0; c, stage = t.components[c].next, stage+1 {
		stageOf[c] = stage
	}
	stages := make([]int32, len(n.nodeOf))
	for p, v := range n.nodeOf {
		stages[p] = stageOf[t.component[v]]
	}
	return stages, nil
}

// A component is the beginning of the best chain from it.
type component struct {
	points int32 // in the chain
	next   int32
}

type tarjan struct {
	*Network
	found      []int32 // by node: when the search came to it, from 1
	component  []int32 // by node: its place in components, or 0 while that is open
	components []component
	open       []int32
	list       []arc
}

func (t *tarjan) run(ctx context.Context) error {
	type visit struct {
		node, low int32 // low: the earliest open node that its descendants touch
		tried     int32 // arcs
	}
	var stack []visit
	clock := int32(0)
	enter := func(v int32) {
		clock++
		t.found[v] = clock
		t.open = append(t.open, v)
		stack = append(stack, visit{node: v, low: clock})
	}
	enter(t.nodeOf[0])
	for steps := 1; len(stack) > 0; steps++ {
		if steps%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		top := &stack[len(stack)-1]
		t.list = t.arcs(t.list, top.node, forward)
		for ; int(top.tried) < len(t.list) && t.found[t.list[top.tried].to] != 0; top.tried++ {
			if w := t.list[top.tried].to; t.component[w] == 0 {
				top.low = min(top.low, t.found[w])
			}
		}
		if int(top.tried) < len(t.list) {
			enter(t.list[top.tried].to)
			continue
		}
		stack = stack[:len(stack)-1]
		if top.low == t.found[top.node] {
			t.close(top.node)
		} else {
			stack[len(stack)-1].low = min(stack[len(stack)-1].low, top.low)
		}
	}
	return nil
}

// close makes a component of the open nodes from root on. All that it leads to are closed.
func (t *tarjan) close(root int32) {
	number, first := int32(len(t.components)), len(t.open)-1
	for t.open[first] != root {
		first--
	}
	var c component
	for _, v := range t.open[first:] {
		t.list = t.arcs(t.list, v, forward)
		for _, arc := range t.list {
			if next := t.component[arc.to]; t.components[next].points > t.components[c.next].points {
				c.next = next
			}
		}
		for p := t.pointAt[v]; p != 0; p = t.nextPoint[p-1] {
			c.points++
		}
	}
	for _, v := range t.open[first:] {
		t.component[v] = number
	}
	c.points += t.components[c.next].points
	t.components, t.open = append(t.components, c), t.open[:first]
}
