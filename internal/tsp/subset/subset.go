// Package subset orders a few stops exactly, by dynamic programming over subsets.
//
// The table has a row for each set S of stops. Lane j of that row is the
// cheapest way from the start through all of S and then to stop j. A row is the
// lane-wise minimum, over i in S, of row(S-i)[i] plus the distances from i, so
// one vector instruction works on all of j at once.
package subset

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"
)

// MaxStops is the most stops between the start and the end; the table doubles with each.
const MaxStops = 20

// Solve returns the shortest order of n points and its length, given their
// distances row by row. The order begins with point 0 and, with fixedEnd,
// ends with point n-1.
func Solve(ctx context.Context, distances []int64, n int, fixedEnd bool) (order []int32, length int64, err error) {
	p := problem{distances: distances, n: n, stops: n - 1, fixedEnd: fixedEnd}
	if fixedEnd {
		p.stops--
	}
	// No lane holds a sum of more than n distances.
	switch most := slices.Max(distances) * int64(n); {
	case most <= math.MaxUint16:
		return solve(ctx, p, &narrow)
	case most <= math.MaxUint32:
		return solve(ctx, p, &medium)
	default:
		return solve(ctx, p, &wide)
	}
}

type problem struct {
	distances []int64
	n, stops  int
	fixedEnd  bool
}

type lane interface{ uint16 | uint32 | uint64 }

// A width is what belongs to one size of lane.
type width[T lane] struct {
	perVector int
	// fill works out the rows from lo up to hi, each of that many lanes. Both
	// are multiples of 8.
	fill   func(table, from []T, lanes, lo, hi int)
	tables sync.Pool // of *[]T, since a batch of floors would otherwise be mostly allocation
}

var (
	narrow = width[uint16]{perVector: 16, fill: fill16}
	medium = width[uint32]{perVector: 8, fill: fill32}
	wide   = width[uint64]{perVector: 1, fill: fillPlain[uint64]}
)

func solve[T lane](ctx context.Context, p problem, w *width[T]) ([]int32, int64, error) {
	lanes, rows := (max(p.stops, 1)+w.perVector-1)/w.perVector*w.perVector, 1<<p.stops
	memory, _ := w.tables.Get().(*[]T)
	if size := (rows + p.stops) * lanes; memory == nil || len(*memory) < size {
		memory = new(make([]T, size))
	}
	defer w.tables.Put(memory)
	// The distances from each stop lie just before the table, whose first row is
	// the distances from the start.
	from, table := (*memory)[:p.stops*lanes], (*memory)[p.stops*lanes:][:rows*lanes]
	clear((*memory)[:(p.stops+1)*lanes])
	for j := range p.stops {
		table[j] = T(p.distances[j+1])
		for i := range p.stops {
			from[i*lanes+j] = T(p.distances[(i+1)*p.n+j+1])
		}
	}
	const block, rowsPerCheck = 8, 1 << 14
	fillPlain(table, from, lanes, 1, min(rows, block))
	for lo := block; lo < rows; lo += rowsPerCheck {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		w.fill(table, from, lanes, lo, min(rows, lo+rowsPerCheck))
	}
	order, length := readOrder(p, table, lanes)
	return order, length, nil
}

// readOrder walks back through the table from the end.
func readOrder[T lane](p problem, table []T, lanes int) (order []int32, length int64) {
	order = make([]int32, p.n)
	next := -1
	if p.fixedEnd {
		next, order[p.n-1] = p.n-1, int32(p.n-1)
	}
	for set, place := 1<<p.stops-1, p.stops; place > 0; place-- {
		best, choice := int64(math.MaxInt64), 0
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(uint(rest))
			cost := int64(table[(set^1<<i)*lanes+i])
			if next >= 0 {
				cost += p.distances[(i+1)*p.n+next]
			}
			if cost < best {
				best, choice = cost, i
			}
		}
		set, next, order[place] = set^1<<choice, choice+1, int32(choice+1)
	}
	for i := 1; i < p.n; i++ {
		length += p.distances[int(order[i-1])*p.n+int(order[i])]
	}
	return order, length
}

// fillPlain is the twin of the vector code. Without vectors it pays to work out
// only the lanes that are ever read: those of the stops outside the set.
func fillPlain[T lane](table, from []T, lanes, lo, hi int) {
	stops := len(from) / lanes
	var arrive [MaxStops]T
	var last [MaxStops]int
	for set := lo; set < hi; set++ {
		size := 0
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros(uint(rest))
			arrive[size], last[size] = table[(set^1<<i)*lanes+i], i
			size++
		}
		for rest := (1<<stops - 1) &^ set; rest != 0; rest &= rest - 1 {
			j := bits.TrailingZeros(uint(rest))
			best := ^T(0)
			for k, i := range last[:size] {
				best = min(best, arrive[k]+from[i*lanes+j])
			}
			table[set*lanes+j] = best
		}
	}
}
