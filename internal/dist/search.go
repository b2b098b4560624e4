package dist

import (
	"github.com/tilewalk/tilewalk/grid"
)

// A search is the scratch space of one goroutine. It marks a cell with
// base - distance. Each search raises base past every older mark, so nothing is
// cleared between searches, and "nearer" is simply "larger".
type search struct {
	*Space
	marks   []int64
	base    int64
	buckets [3][]int32
	unseen  []grid.MoveSet
	level   []node // A*: cells with the lowest estimate
	later   []node // A*: a heap of the others
	corners []corner
}

const (
	baseStep = int64(1) << 42 // more than any distance plus any offset
	// checkEvery is how many cells are expanded between looks at the context.
	checkEvery = 1 << 14
)

func (s *Space) borrow() *search {
	s.mu.Lock()
	defer s.mu.Unlock()
	if n := len(s.idle); n > 0 {
		w := s.idle[n-1]
		s.idle = s.idle[:n-1]
		return w
	}
	return &search{Space: s, marks: make([]int64, len(s.moves))}
}

func (s *Space) giveBack(w *search) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, w)
}

func (w *search) begin() {
	if w.base > 1<<62 {
		clear(w.marks)
		w.base = 0
	}
	w.base += baseStep
	for i := range w.buckets {
		w.buckets[i] = w.buckets[i][:0]
	}
}

// beginAt starts a flood from one cell, and returns the top of its first bucket.
func (w *search) beginAt(from grid.Cell) (top int64) {
	w.begin()
	origin := int32(w.g.Index(from))
	w.marks[origin] = w.base
	w.buckets[0] = append(w.buckets[0], origin)
	return w.base
}

// flood tells visit the distance of each point from point a, nearest first to within
// one step, until visit returns false. It reports whether the context let it finish.
func (w *search) flood(a int32, visit func(point int32, d int64) bool) bool {
	if r := w.roadmap(); r != nil {
		return w.floodRoads(r, a, visit)
	}
	for top, unchecked := w.beginAt(w.points[a]), 0; w.waiting(); top -= Straight {
		for _, c := range w.buckets[0] {
			if p := w.pointAt[c] - 1; p >= 0 && w.marks[c] <= top && !w.visitAt(p, w.base-w.marks[c], visit) {
				return true
			}
		}
		unchecked += len(w.buckets[0])
		if unchecked > checkEvery {
			unchecked = 0
			if w.ctx.Err() != nil {
				return false
			}
		}
		w.advance(top, nil)
	}
	return true
}

func (w *search) waiting() bool { return len(w.buckets[0])+len(w.buckets[1]) > 0 }

// advance expands the first bucket, which holds the cells marked less than one
// straight step below top, and shifts the buckets. No move costs less than a
// bucket is wide, so those marks are final and their order does not matter: this
// is Dijkstra's method with no heap. A cell hands its owner on, if owners is not nil.
func (w *search) advance(top int64, owners []int32) {
	marks, moves, offsets := w.marks, w.moves, &w.offsets
	next, after := w.buckets[1], w.buckets[2]
	edge := top - 2*Straight // marks above this belong in the next bucket
	for _, c := range w.buckets[0] {
		mark := marks[c]
		if mark > top {
			continue // improved since, and expanded with the bucket before
		}
		for s := moves[c]; s != 0; s &= s - 1 {
			m := s.First()
			n, reached := int(c)+offsets[m], mark-moveCost[m]
			old := marks[n]
			if reached <= old {
				continue
			}
			marks[n] = reached
			if owners != nil {
				owners[n] = owners[c]
			}
			switch {
			case reached > edge && old <= edge:
				next = append(next, int32(n))
			case old <= edge-Straight:
				after = append(after, int32(n))
			}
		}
	}
	w.buckets = [3][]int32{next, after, w.buckets[0][:0]}
}
