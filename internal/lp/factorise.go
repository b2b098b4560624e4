package lp

import (
	"math"
	"slices"
)

// elimination is the scratch space of a factorisation.
type elimination struct {
	active  [][]Entry // by column: its entries in rows not yet pivoted on
	above   [][]Entry // by column: its other entries
	pattern [][]int32 // by row: the columns with an active entry there
	order   []int32   // the rows pivoted on so far
	owner   []int32   // by row: the column pivoted on it, or -1
	scale   []float64 // by row: the multipliers of the current pivot
	seen    []int32
	stamp   int32

	columnsBy, rowsBy buckets
}

// buckets keep items in doubly linked lists by their count.
type buckets struct {
	next, prev []int32 // the items, then the head of the list of each count
	items      int32
}

func (b *buckets) reset(items int) {
	b.items, b.next, b.prev = int32(items), resize(b.next, 2*items+1), resize(b.prev, 2*items+1)
	for i := range b.next {
		b.next[i], b.prev[i] = int32(i), int32(i)
	}
}

func (b *buckets) remove(i int32) {
	b.next[b.prev[i]], b.prev[b.next[i]] = b.next[i], b.prev[i]
	b.next[i], b.prev[i] = i, i
}

func (b *buckets) put(i int32, count int) {
	b.remove(i)
	head := b.items + int32(count)
	b.next[i], b.prev[i] = b.next[head], head
	b.prev[b.next[head]], b.next[head] = i, i
}

func emptied[T any](lists [][]T, n int) [][]T {
	lists = slices.Grow(lists[:0], n)[:n]
	for i := range lists {
		lists[i] = lists[i][:0]
	}
	return lists
}

// factorise does Gaussian elimination on m columns, choosing pivots after
// Markowitz to keep the factors sparse. It returns the column pivoted on each
// row; -1 means that the columns were dependent, and a unit column stands there.
func (f *factors) factorise(m int, columns [][]Entry) []int32 {
	f.begin(m, columns)
	for {
		i, k := f.choosePivot(m)
		if k < 0 {
			break
		}
		f.eliminate(i, k)
	}
	slices.Reverse(f.lower)
	for _, i := range f.order {
		f.appendColumn(i, f.above[f.owner[i]])
	}
	for i, k := range f.owner {
		if k < 0 {
			f.inverse[i] = 1
			f.appendColumn(int32(i), nil)
		}
	}
	return f.owner
}

// begin loads the columns. Those with one entry, logicals above all, are pivoted
// on at once, so that the many loose rows never enter the search.
func (f *factors) begin(m int, columns [][]Entry) {
	f.lower, f.upper = f.lower[:0], f.upper[:0]
	f.later.reset()
	f.order, f.begins, f.inverse = f.order[:0], resize(f.begins, m), resize(f.inverse, m)
	f.active, f.above, f.pattern = emptied(f.active, m), emptied(f.above, m), emptied(f.pattern, m)
	f.owner, f.scale, f.seen, f.stamp = resize(f.owner, m), resize(f.scale, m), resize(f.seen, m), 0
	f.columnsBy.reset(m)
	f.rowsBy.reset(m)
	for i := range f.owner {
		f.owner[i] = -1
	}
	for k, column := range columns {
		if len(column) == 1 && math.Abs(column[0].Value) > smallestPivot {
			i := column[0].Index
			if f.owner[i] < 0 {
				f.order = append(f.order, i)
			}
			f.owner[i], f.inverse[i] = int32(k), 1/column[0].Value
		}
	}
	for k, column := range columns {
		if len(column) < 2 {
			continue
		}
		for _, e := range column {
			if f.owner[e.Index] >= 0 {
				f.above[k] = append(f.above[k], e)
			} else {
				f.active[k], f.pattern[e.Index] = append(f.active[k], e), append(f.pattern[e.Index], int32(k))
			}
		}
		f.columnsBy.put(int32(k), len(f.active[k]))
		f.work += 8 * int64(len(column))
	}
	for i, row := range f.pattern {
		f.rowsBy.put(int32(i), len(row))
	}
	f.work += 100 * int64(m)
}

const smallestPivot = 1e-9

// choosePivot looks through the shortest few columns and rows for the entry
// that would cause least fill, of those not too small beside their column's largest.
func (f *factors) choosePivot(m int) (row, column int32) {
	column = -1
	least, looked := math.MaxInt, 0
	try := func(k, only int32) {
		largest := 0.0
		for _, e := range f.active[k] {
			largest = max(largest, math.Abs(e.Value))
		}
		for _, e := range f.active[k] {
			if size := math.Abs(e.Value); (only < 0 || e.Index == only) && size >= 0.1*largest && size > smallestPivot {
				if fill := (len(f.active[k]) - 1) * (len(f.pattern[e.Index]) - 1); fill < least {
					least, row, column = fill, e.Index, k
				}
			}
		}
		f.work += 4 * int64(len(f.active[k]))
	}
	for count := 1; count <= m-len(f.order); count++ {
		enough := func() bool { return column >= 0 && (looked >= 4 || least <= (count-1)*(count-1)) }
		head := int32(m + count)
		for k := f.columnsBy.next[head]; k != head && !enough(); k = f.columnsBy.next[k] {
			try(k, -1)
			looked++
		}
		for i := f.rowsBy.next[head]; i != head && !enough(); i = f.rowsBy.next[i] {
			for _, k := range f.pattern[i] {
				try(k, i)
			}
			looked++
		}
		if enough() {
			break
		}
	}
	return row, column
}

// eliminate pivots on row i of column k.
func (f *factors) eliminate(i, k int32) {
	below, pivot := take(f.active[k], i)
	f.owner[i], f.inverse[i], f.order = k, 1/pivot, append(f.order, i)
	f.columnsBy.remove(k)
	f.rowsBy.remove(i)
	for _, e := range below {
		f.scale[e.Index] = e.Value / pivot
		f.lower = append(f.lower, operation{e.Index, i, e.Value / pivot})
		f.unlink(e.Index, k)
	}
	for _, j := range f.pattern[i] {
		if j == k {
			continue
		}
		var value float64
		f.active[j], value = take(f.active[j], i)
		f.above[j] = append(f.above[j], Entry{i, value})
		if len(below) > 0 {
			f.subtract(j, value, below)
		}
		f.columnsBy.put(j, len(f.active[j]))
		f.work += 20 + 4*int64(len(f.active[j])+len(below))
	}
	for _, e := range below {
		f.scale[e.Index] = 0
		f.rowsBy.put(e.Index, len(f.pattern[e.Index]))
	}
}

// subtract takes value times the multipliers, whose rows are those of below, from column j.
func (f *factors) subtract(j int32, value float64, below []Entry) {
	f.stamp++
	column := f.active[j][:0]
	for _, e := range f.active[j] {
		f.seen[e.Index] = f.stamp
		if scale := f.scale[e.Index]; scale != 0 {
			e.Value -= value * scale
			if math.Abs(e.Value) <= tiny {
				f.unlink(e.Index, j)
				continue
			}
		}
		column = append(column, e)
	}
	for _, e := range below {
		if f.seen[e.Index] != f.stamp {
			column = append(column, Entry{e.Index, -value * f.scale[e.Index]})
			f.pattern[e.Index] = append(f.pattern[e.Index], j)
		}
	}
	f.active[j] = column
}

func (f *factors) unlink(i, k int32) {
	row := f.pattern[i]
	row[slices.Index(row, k)] = row[len(row)-1]
	f.pattern[i] = row[:len(row)-1]
}

// take removes the entry with this index, and returns its value.
func take(entries []Entry, index int32) ([]Entry, float64) {
	for k, e := range entries {
		if e.Index == index {
			entries[k] = entries[len(entries)-1]
			return entries[:len(entries)-1], e.Value
		}
	}
	return entries, 0
}
