package eax

import (
	"iter"
	"math/rand/v2"
)

// loops is the scratch space for parting two tours' differences into loops.
type loops struct {
	unused [][2]ends  // by node and tour: its edges that the other tour lacks, and no loop has yet
	left   [][2]int32 // by node and tour: 1 + the place in path where it was left by that tour's edge
	starts []int32
	path   []int32
	loop   []int32
}

type ends struct {
	count int32
	to    [2]int32
}

func (e *ends) remove(v int32) {
	e.count--
	if e.to[0] == v {
		e.to[0] = e.to[1]
	}
}

func newLoops(nodes int) loops {
	return loops{unused: make([][2]ends, nodes), left: make([][2]int32, nodes)}
}

// between yields the loops of one random parting. The edge from each even place of a
// loop to the next place is a's, and that from each odd place is b's.
func (l *loops) between(a, b *member, random *rand.Rand) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		l.findDifferences(a, b)
		random.Shuffle(len(l.starts), func(i, j int) { l.starts[i], l.starts[j] = l.starts[j], l.starts[i] })
		for _, start := range l.starts {
			// A node has as many unused edges of one tour as of the other, so a path that
			// has come in by one can always go on by the other.
			for l.path = append(l.path[:0], start); len(l.path) > 1 || l.unused[start][0].count > 0; {
				if loop := l.step(random); loop != nil && !yield(loop) {
					return
				}
			}
		}
	}
}

func (l *loops) findDifferences(a, b *member) {
	l.starts = l.starts[:0]
	for v := range a.joints {
		x, y := &a.joints[v], &b.joints[v]
		if x.ends() == y.ends() {
			continue
		}
		l.starts, l.unused[v], l.left[v] = append(l.starts, int32(v)), [2]ends{lacking(x, y), lacking(y, x)}, [2]int32{}
	}
}

// ends returns the same for two joints exactly if they have the same edges.
func (j *joint) ends() uint64 {
	return uint64(min(j.to[0], j.to[1]))<<32 | uint64(max(j.to[0], j.to[1]))
}

// lacking returns the edges of j that other lacks.
func lacking(j, other *joint) (e ends) {
	for _, w := range j.to {
		if !other.has(w) {
			e.to[e.count] = w
			e.count++
		}
	}
	return e
}

// step extends the path by an edge. If that closes a loop, it cuts the loop off and returns it.
func (l *loops) step(random *rand.Rand) []int32 {
	v, tour := l.path[len(l.path)-1], (len(l.path)-1)%2
	w := l.unused[v][tour].to[random.Int32N(l.unused[v][tour].count)]
	l.unused[v][tour].remove(w)
	l.unused[w][tour].remove(v)
	l.left[v][tour] = int32(len(l.path))
	first := int(l.left[w][1-tour]) - 1
	if first < 0 {
		l.path = append(l.path, w)
		return nil
	}
	for i := first; i < len(l.path); i++ {
		l.left[l.path[i]][i%2] = 0
	}
	l.loop = append(l.loop[:0], l.path[first+first%2:]...)
	if first%2 == 1 {
		l.loop = append(l.loop, w)
	}
	l.path = l.path[:first+1]
	return l.loop
}
