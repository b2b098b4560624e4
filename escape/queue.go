package escape

const blockSize = 512

// A queue is first in, first out. It is a chain of blocks, so that growing
// copies nothing and its memory follows its length. The zero value is empty.
//
// Queues stand in for a heap throughout. A search that takes cells in order of
// cost, and keeps a queue for each price of a step, fills every queue in order:
// the cheapest cell of all is at the front of one of them.
type queue[T any] struct {
	head, tail, spare *block[T]
	read, written     uint // items ever popped and pushed
}

type block[T any] struct {
	next  *block[T]
	items [blockSize]T
}

func (q *queue[T]) empty() bool { return q.read == q.written }

func (q *queue[T]) len() int { return int(q.written - q.read) }

func (q *queue[T]) front() *T { return &q.head.items[q.read%blockSize] }

func (q *queue[T]) push(item T) {
	if q.written%blockSize == 0 {
		q.grow()
	}
	q.tail.items[q.written%blockSize] = item
	q.written++
}

func (q *queue[T]) pop() T {
	item := q.head.items[q.read%blockSize]
	q.read++
	if q.read%blockSize == 0 {
		q.spare, q.head = q.head, q.head.next
	}
	return item
}

func (q *queue[T]) grow() {
	b := q.spare
	if b == nil {
		b = new(block[T])
	}
	q.spare, b.next = nil, nil
	if q.head == nil {
		q.head = b
	} else {
		q.tail.next = b
	}
	q.tail = b
}

// A cost packs a measure above its tie-break, so that one comparison orders both.
type cost uint64

func makeCost(first, second int) cost { return cost(first)<<32 | cost(second) }

func (c cost) first() int  { return int(c >> 32) }
func (c cost) second() int { return int(uint32(c)) }
