package network

import "math/bits"

// An entry is a node that waits in a search.
type entry struct {
	key, cost int64
	node      int32
}

// A queue is a radix heap: it hands out the entry with the least key, and takes none
// with a key below the last that it handed out. Of equal keys the newest tends to come
// first, which lets A* cross open floor in one dive.
type queue struct {
	last    int64
	filled  uint64      // a bit for each bucket that is not empty
	buckets [64][]entry // by the highest bit in which a key differs from last
}

func (q *queue) reset() {
	for ; q.filled != 0; q.filled &= q.filled - 1 {
		i := bits.TrailingZeros64(q.filled)
		q.buckets[i] = q.buckets[i][:0]
	}
	q.last = 0
}

func (q *queue) empty() bool { return q.filled == 0 }

func (q *queue) push(e entry) {
	i := bits.Len64(uint64(e.key^q.last)) & 63
	q.buckets[i] = append(q.buckets[i], e)
	q.filled |= 1 << i
}

func (q *queue) pop() entry {
	if q.filled&1 == 0 {
		i := bits.TrailingZeros64(q.filled) & 63
		bucket := q.buckets[i]
		q.buckets[i] = bucket[:0]
		q.filled &^= 1 << i
		q.last = bucket[0].key
		for _, e := range bucket[1:] {
			q.last = min(q.last, e.key)
		}
		for _, e := range bucket {
			q.push(e)
		}
	}
	n := len(q.buckets[0]) - 1
	e := q.buckets[0][n]
	q.buckets[0] = q.buckets[0][:n]
	if n == 0 {
		q.filled &^= 1
	}
	return e
}
