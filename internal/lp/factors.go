package lp

import (
	"math"
	"slices"
)

// tiny is the size below which a number is taken for a rounding error.
const tiny = 1e-12

// factors hold a basis B as R·L⁻¹·B = U, where U is triangular in some order
// of the rows, and R is the Forrest-Tomlin updates. Column i of B is the one
// that was pivoted on row i.
type factors struct {
	lower   operations // L⁻¹, its last operation first
	later   etas       // R: a row operation for each update
	upper   operations // U without its diagonal, by column in pivot order, each column divided by its pivot
	begins  []int32    // by row: where its column begins in upper
	inverse []float64  // by row: 1 over its pivot

	spike, partial []Entry // saved by the solves for the next update
	work           int64
	elimination
}

// An operation subtracts a multiple of one element of a vector from another.
type operation struct {
	to, from int32
	factor   float64
}

// operations are a triangular matrix as one flat list. Its columns are short and most
// vectors are half full, so to skip zeros would cost more in mispredicted branches than it saves.
type operations []operation

// apply does the operations from the last to the first.
func (ops operations) apply(x []float64) {
	for _, op := range slices.Backward(ops) {
		x[op.to] -= op.factor * x[op.from]
	}
}

// applyToBoth is apply for two vectors, in little more than the time of one.
func (ops operations) applyToBoth(x, y []float64) {
	y = y[:len(x)]
	for _, op := range slices.Backward(ops) {
		x[op.to] -= op.factor * x[op.from]
		y[op.to] -= op.factor * y[op.from]
	}
}

func (ops operations) applyTransposed(x []float64) {
	for _, op := range ops {
		x[op.from] -= op.factor * x[op.to]
	}
}

// etas are a sequence of sparse vectors, each with a pivot row.
type etas struct {
	pivots  []int32
	begins  []int32
	entries []Entry
}

func (e *etas) reset() {
	e.pivots, e.begins, e.entries = e.pivots[:0], append(e.begins[:0], 0), e.entries[:0]
}

// close makes the entries added since the last close a vector.
func (e *etas) close(pivot int32) {
	e.pivots, e.begins = append(e.pivots, pivot), append(e.begins, int32(len(e.entries)))
}

// apply subtracts the product of each vector and x from the value at its pivot.
func (e *etas) apply(x []float64) {
	for k, pivot := range e.pivots {
		sum := 0.0
		for _, entry := range e.entries[e.begins[k]:e.begins[k+1]] {
			sum += entry.Value * x[entry.Index]
		}
		x[pivot] -= sum
	}
}

func (e *etas) applyTransposed(x []float64) {
	for k, pivot := range slices.Backward(e.pivots) {
		if value := x[pivot]; math.Abs(value) > tiny {
			addScaled(x, -value, e.entries[e.begins[k]:e.begins[k+1]])
		}
	}
}

func (e *etas) copyFrom(other *etas) {
	e.pivots = append(e.pivots[:0], other.pivots...)
	e.begins = append(e.begins[:0], other.begins...)
	e.entries = append(e.entries[:0], other.entries...)
}

func (f *factors) copyFrom(other *factors) {
	f.lower = append(f.lower[:0], other.lower...)
	f.later.copyFrom(&other.later)
	f.upper = append(f.upper[:0], other.upper...)
	f.begins = append(f.begins[:0], other.begins...)
	f.inverse = append(f.inverse[:0], other.inverse...)
	f.work += f.size() / 2
}

func (f *factors) size() int64 {
	return int64(len(f.lower) + len(f.later.entries) + len(f.upper) + len(f.inverse))
}

func (f *factors) updates() int { return len(f.later.pivots) }

func (f *factors) takeWork() (work int64) {
	work, f.work = f.work, 0
	return work
}

// solve replaces x by B⁻¹x.
func (f *factors) solve(x []float64) {
	f.lower.apply(x)
	f.later.apply(x)
	f.upper.apply(x)
	f.divide(x)
	f.work += f.size() / 2
}

// solveEntering solves for both x and the column that the next update brings in.
func (f *factors) solveEntering(column, x []float64) {
	f.lower.applyToBoth(column, x)
	f.later.apply(column)
	f.later.apply(x)
	f.spike = sparse(f.spike, column)
	f.upper.applyToBoth(column, x)
	f.divide(column)
	f.divide(x)
	f.work += f.size()
}

// solveTransposed replaces x by B⁻ᵀx.
func (f *factors) solveTransposed(x []float64) {
	f.divide(x)
	f.upper.applyTransposed(x)
	f.later.applyTransposed(x)
	f.lower.applyTransposed(x)
	f.work += f.size() / 2
}

// solveLeaving sets x to row r of B⁻¹, where r is the row that the next update replaces.
func (f *factors) solveLeaving(x []float64, r int) {
	clear(x)
	x[r] = f.inverse[r]
	f.upper[f.begins[r]:].applyTransposed(x)
	f.partial = sparse(f.partial, x)
	f.later.applyTransposed(x)
	f.lower.applyTransposed(x)
	f.work += f.size() / 2
}

func (f *factors) divide(x []float64) {
	x = x[:len(f.inverse)]
	for i, inverse := range f.inverse {
		x[i] *= inverse
	}
}

// sparse returns the elements of x that are not tiny, in the memory of entries.
func sparse(entries []Entry, x []float64) []Entry {
	entries = slices.Grow(entries[:0], len(x))[:len(x)]
	count := 0
	for i, value := range x {
		entries[count] = Entry{int32(i), value}
		count += oneIf(math.Abs(value) > tiny)
	}
	return entries[:count]
}

// oneIf lets a loop filter a list without a branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// update replaces column r by the kept spike, and moves it last in the order. The
// rest of row r then lies below the diagonal, and the kept part of row r of the
// inverse is the combination of rows that clears it.
func (f *factors) update(r int32, pivot float64) {
	rest := f.upper[f.begins[r]:]
	for k, op := range rest {
		if op.to == r || op.from == r {
			rest[k].factor = 0
		}
	}
	for _, e := range f.partial {
		if e.Index != r {
			f.later.entries = append(f.later.entries, Entry{e.Index, -e.Value / f.inverse[r]})
		}
	}
	f.later.close(r)
	f.inverse[r] /= pivot
	f.appendColumn(r, f.spike)
	f.work += int64(len(rest) / 4)
}

// appendColumn makes column i, whose pivot is set, the last of U.
func (f *factors) appendColumn(i int32, entries []Entry) {
	f.begins[i] = int32(len(f.upper))
	for _, e := range entries {
		if e.Index != i {
			f.upper = append(f.upper, operation{e.Index, i, e.Value * f.inverse[i]})
		}
	}
	f.work += 2 * int64(len(entries))
}
