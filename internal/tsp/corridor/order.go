package corridor

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
)

const (
	// Each junction on the frontier multiplies the number of states by about growth.
	growth = 4.0
	// stateWork is the work for each state so estimated.
	stateWork = 200
	// orderTries is how many sweeps, each from a junction picked by chance, are compared.
	orderTries = 200
)

// orderCorridors sorts the corridors into the narrowest sweep that it can find, and
// estimates its work. It reports whether any has a frontier of at most maxWidth.
func (p *Problem) orderCorridors() bool {
	lists := graph.NewLists(p.network.Nodes, len(p.corridors), func(c int) (a, b int32) {
		return p.corridors[c].ends[0], p.corridors[c].ends[1]
	})
	random := rand.New(rand.NewPCG(0, 0))
	var best []int32
	fewest := math.Inf(1)
	for range orderTries {
		first := p.corridors[random.IntN(len(p.corridors))].ends[0]
		junctions, states := growOrder(lists, first, random, fewest)
		if states < fewest {
			best, fewest = junctions, states
		}
	}
	if best == nil {
		return false
	}
	p.Work = int64(fewest * stateWork)
	place := make([]int, p.network.Nodes)
	for i, v := range best {
		place[v] = i
	}
	// A corridor is swept when its later end joins. Among those, one that lets its
	// earlier end leave the frontier is likeliest to come first.
	slices.SortStableFunc(p.corridors, func(c, d corridor) int {
		c0, c1, d0, d1 := place[c.ends[0]], place[c.ends[1]], place[d.ends[0]], place[d.ends[1]]
		return cmp.Or(max(c0, c1)-max(d0, d1), min(c0, c1)-min(d0, d1))
	})
	return true
}

// growOrder adds junctions one at a time, each time the one that leaves the frontier
// narrowest. It returns them with an estimate of the states of that sweep, which is
// infinite if it passes limit or the frontier gets too wide.
func growOrder(lists graph.Lists, first int32, random *rand.Rand, limit float64) (junctions []int32, states float64) {
	waiting := map[int32]int{} // by junction that has joined: its corridors that are not swept yet
	change := func(v int32) (widening int) {
		stays := 0
		for _, arc := range lists.At(v) {
			switch left, joined := waiting[arc.To]; {
			case !joined && arc.To != v:
				stays = 1
			case left == 1:
				widening--
			}
		}
		return widening + stays
	}
	width := 0
	for candidates := []int32{first}; len(candidates) > 0; {
		// Candidates wait in the order in which they were found. To favour the oldest keeps
		// the frontier straight.
		choice, least := 0, math.Inf(1)
		for i, v := range candidates {
			if score := float64(change(v)) + float64(i)/32 + random.Float64()/2; score < least {
				choice, least = i, score
			}
		}
		v := candidates[choice]
		candidates = slices.Delete(candidates, choice, choice+1)
		junctions = append(junctions, v)
		width++
		states += math.Pow(growth, float64(width))
		if width > maxWidth || states >= limit {
			return nil, math.Inf(1)
		}
		ahead := 0
		for _, arc := range lists.At(v) {
			if _, joined := waiting[arc.To]; joined {
				waiting[arc.To]--
				if waiting[arc.To] == 0 {
					width--
				}
			} else if arc.To != v {
				ahead++
				if !slices.Contains(candidates, arc.To) {
					candidates = append(candidates, arc.To)
				}
			}
		}
		waiting[v] = ahead
		if ahead == 0 {
			width--
		}
	}
	return junctions, states
}
