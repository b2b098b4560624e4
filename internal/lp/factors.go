package lp

import "math"

// tiny is the size below which a number is taken for a rounding error.
const tiny = 1e-12

// factors hold a basis B as R·L⁻¹·B = U, where U is triangular in some order
// of the rows, and R is the Forrest-Tomlin updates. Column i of B is the one
// that was pivoted on row i.
type factors struct {
	lower    etas // column operations, from the factorisation
	later    etas // row operations, one for each update
	order    []int32
	place    []int32 // by row: where it last stands in order
	diagonal []float64
	byColumn [][]Entry // U without its diagonal
	byRow    [][]Entry

	spike, partial []Entry // saved by the solves for the next update
	work           int64
	elimination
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

// spread subtracts vector k, times the value at its pivot, from x.
func (e *etas) spread(x []float64, k int) int64 {
	if value := x[e.pivots[k]]; math.Abs(value) > tiny {
		return addScaled(x, -value, e.entries[e.begins[k]:e.begins[k+1]])
	}
	return 0
}

// gather subtracts the product of vector k and x from the value at its pivot.
func (e *etas) gather(x []float64, k int) {
	sum := 0.0
	for _, entry := range e.entries[e.begins[k]:e.begins[k+1]] {
		sum += entry.Value * x[entry.Index]
	}
	x[e.pivots[k]] -= sum
}

func (e *etas) copyFrom(other *etas) {
	e.pivots = append(e.pivots[:0], other.pivots...)
	e.begins = append(e.begins[:0], other.begins...)
	e.entries = append(e.entries[:0], other.entries...)
}

func (f *factors) copyFrom(other *factors) {
	f.lower.copyFrom(&other.lower)
	f.later.copyFrom(&other.later)
	f.order = append(f.order[:0], other.order...)
	f.place = append(f.place[:0], other.place...)
	f.diagonal = append(f.diagonal[:0], other.diagonal...)
	f.byColumn, f.byRow = emptied(f.byColumn, len(f.place)), emptied(f.byRow, len(f.place))
	for i := range f.place {
		f.byColumn[i] = append(f.byColumn[i], other.byColumn[i]...)
		f.byRow[i] = append(f.byRow[i], other.byRow[i]...)
		f.work += 10 + int64(len(f.byRow[i]))
	}
}

func (f *factors) updates() int { return len(f.later.pivots) }

func (f *factors) takeWork() (work int64) {
	work, f.work = f.work, 0
	return work
}

// solve replaces x by B⁻¹x. With keep, x is the column that the next update brings in.
func (f *factors) solve(x []float64, keep bool) {
	for k := range f.lower.pivots {
		f.work += f.lower.spread(x, k)
	}
	for k := range f.later.pivots {
		f.later.gather(x, k)
	}
	if keep {
		f.spike = sparse(f.spike[:0], x)
	}
	for k := len(f.order) - 1; k >= 0; k-- {
		if i := f.order[k]; i >= 0 && x[i] != 0 {
			f.substitute(x, i, f.byColumn[i])
		}
	}
	f.work += int64(3*len(f.order) + len(f.later.entries))
}

// solveTransposed replaces x by B⁻ᵀx. With keep, x is the unit vector of the
// row that the next update replaces.
func (f *factors) solveTransposed(x []float64, keep bool) {
	for _, i := range f.order {
		if i >= 0 && x[i] != 0 {
			f.substitute(x, i, f.byRow[i])
		}
	}
	if keep {
		f.partial = sparse(f.partial[:0], x)
	}
	for k := len(f.later.pivots) - 1; k >= 0; k-- {
		f.work += f.later.spread(x, k)
	}
	for k := len(f.lower.pivots) - 1; k >= 0; k-- {
		f.lower.gather(x, k)
	}
	f.work += int64(3*len(f.order) + len(f.lower.entries))
}

func (f *factors) substitute(x []float64, i int32, entries []Entry) {
	if math.Abs(x[i]) <= tiny {
		x[i] = 0
		return
	}
	x[i] /= f.diagonal[i]
	f.work += 10 + addScaled(x, -x[i], entries)
}

func sparse(entries []Entry, x []float64) []Entry {
	for i, value := range x {
		if math.Abs(value) > tiny {
			entries = append(entries, Entry{int32(i), value})
		}
	}
	return entries
}

// update replaces column r by the kept spike, and moves it last in the order. The
// rest of row r then lies below the diagonal, and the kept part of row r of the
// inverse is the combination of rows that clears it.
func (f *factors) update(r int32, pivot float64) {
	for _, e := range f.byColumn[r] {
		f.byRow[e.Index], _ = take(f.byRow[e.Index], r)
	}
	for _, e := range f.byRow[r] {
		f.byColumn[e.Index], _ = take(f.byColumn[e.Index], r)
	}
	f.byColumn[r], f.byRow[r] = f.byColumn[r][:0], f.byRow[r][:0]
	for _, e := range f.spike {
		if e.Index != r {
			f.byColumn[r] = append(f.byColumn[r], e)
			f.byRow[e.Index] = append(f.byRow[e.Index], Entry{r, e.Value})
		}
	}
	for _, e := range f.partial {
		if e.Index != r {
			f.later.entries = append(f.later.entries, Entry{e.Index, -e.Value * f.diagonal[r]})
		}
	}
	f.later.close(r)
	f.diagonal[r] *= pivot
	f.order[f.place[r]], f.place[r] = -1, int32(len(f.order))
	f.order = append(f.order, r)
	f.work += 20 * int64(len(f.spike))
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
