package model

import "slices"

// Costs gives the cost of going from one place to another, which is [Never] if
// there is no way. True costs obey the triangle inequality. Its methods may be
// called at the same time.
type Costs interface {
	Cost(from, to int32) int64
	// Nearest returns up to k other places, those from which to is cheapest, in
	// order of cost.
	Nearest(to int32, k int) []int32
	// Symmetric reports whether each cost is the same both ways.
	Symmetric() bool
	// Exact reports whether every cost is true. If not, those of Nearest and of the
	// robots' starts and ends still are, and the others may be too high.
	Exact() bool
}

// A Table is [Costs] that lists them all.
type Table struct {
	Places int
	Rows   []int64 // from one place after another
	OneWay bool
}

// Cost implements [Costs].
func (t *Table) Cost(from, to int32) int64 { return t.Rows[int(from)*t.Places+int(to)] }

// Symmetric implements [Costs].
func (t *Table) Symmetric() bool { return !t.OneWay }

// Exact implements [Costs].
func (t *Table) Exact() bool { return true }

// Nearest implements [Costs].
func (t *Table) Nearest(to int32, k int) []int32 {
	if !t.OneWay {
		return Least(t.Rows[int(to)*t.Places:][:t.Places], to, k)
	}
	column := make([]int64, t.Places)
	for from := range column {
		column[from] = t.Cost(int32(from), to)
	}
	return Least(column, to, k)
}

// Least returns where the k least costs are, in order, leaving out the one at own
// and any that is Never.
func Least(costs []int64, own int32, k int) []int32 {
	least := make([]int32, 0, k+1)
	limit := Never
	// Of equal costs, those that follow own come first, so that a crowd of equals
	// does not all choose the same few.
	i := own
	for range costs {
		i++
		if int(i) == len(costs) {
			i = 0
		}
		if costs[i] >= limit || i == own {
			continue
		}
		at := len(least)
		for at > 0 && costs[least[at-1]] > costs[i] {
			at--
		}
		least = slices.Insert(least, at, i)
		if len(least) >= k {
			least = least[:k]
			limit = costs[least[k-1]]
		}
	}
	return least
}

// CommonDivisor returns the greatest that a and b have. It is quick if that is a.
func CommonDivisor(a, b int64) int64 {
	for a != 0 {
		a, b = b%a, a
	}
	return max(b, -b)
}
