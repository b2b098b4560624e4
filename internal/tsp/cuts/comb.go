package cuts

import (
	"math/rand/v2"

	"github.com/tilewalk/tilewalk/internal/graph"
)

// boldness is the share of the other tight sets that each stage shrinks.
const boldness = 0.15

// Combs returns broken combs. A set whose border carries a flow of just 2 behaves
// like a node, and a blossom among such sets is a comb. So it shrinks the support
// step by step, in a random way, and looks for blossoms at each stage.
func (s *Support) Combs(random *rand.Rand) []Cut {
	var found []Cut
	g := s.unshrunk()
	for g.n >= 6 {
		before := g.n
		// Shrinking that loses no broken comb, or hardly any, comes first.
		for n := 0; n != g.n; {
			n = g.n
			g = g.shrink(g.tightSets(random, 0))
		}
		for _, c := range g.Blossoms() {
			for i, set := range c {
				c[i] = g.expand(set)
			}
			found = append(found, c)
		}
		g = g.shrink(g.tightSets(random, boldness))
		if g.n == before {
			break
		}
	}
	s.Work += g.Work
	return found
}

// tightSets joins disjoint pairs and triples whose border carries a flow of 2. It
// takes those that have a whole edge to some other node, and the rest by chance.
func (s shrunk) tightSets(random *rand.Rand, chance float64) graph.Sets {
	sets, used, toward := graph.NewSets(s.n), make([]bool, s.n), make([]float64, s.n)
	for _, e := range random.Perm(len(s.Flows)) {
		f := s.Flows[e]
		if used[f.A] || used[f.B] || f.X < 1-epsilon && (chance == 0 || f.X < 0.5) {
			continue
		}
		third, most := s.bestThird(f.A, f.B, toward)
		whole := f.X >= 1-epsilon
		switch {
		case whole && chance == 0:
			if most < 1-epsilon || used[third] {
				continue
			}
			used[third] = true
		case random.Float64() >= chance:
			continue
		case !whole:
			if f.X+most < 2-epsilon || used[third] {
				continue
			}
			used[third] = true
			sets.Join(f.A, third)
		}
		used[f.A], used[f.B] = true, true
		sets.Join(f.A, f.B)
	}
	s.Work += 60 * int64(len(s.Flows))
	return sets
}

// bestThird returns the other node with the most flow from a and b, and that flow.
// toward is scratch space, all zero.
func (s shrunk) bestThird(a, b int32, toward []float64) (third int32, most float64) {
	for _, v := range [2]int32{a, b} {
		for _, arc := range s.lists.At(v) {
			if w := arc.To; w != a && w != b {
				toward[w] += s.Flows[arc.Edge].X
				if toward[w] > most {
					third, most = w, toward[w]
				}
			}
		}
	}
	for _, v := range [2]int32{a, b} {
		for _, arc := range s.lists.At(v) {
			toward[arc.To] = 0
		}
	}
	return third, most
}
