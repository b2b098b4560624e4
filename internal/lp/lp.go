// Package lp solves linear programs by the dual simplex method:
//
//	minimise c·x  where  lo <= x <= hi  and  rowLo <= Ax <= rowHi
//
// Every bound is finite. So any basis can be made dual feasible by putting each
// other variable at its right bound, and after any change to the program
// [LP.Solve] goes on from where it was.
//
// It works in floating point, and its answers are advice: whoever needs a proof
// must check the duals in exact arithmetic.
package lp

import (
	"slices"
)

// An Entry is a coefficient of a row or a column.
type Entry struct {
	Index int32
	Value float64
}

// A Column is a variable, with its entries by row.
type Column struct {
	Cost, Lo, Hi float64
	Entries      []Entry
}

// A Row is a constraint, with its entries by column.
type Row struct {
	Lo, Hi  float64
	Entries []Entry
}

// An LP is a program and a basis for it. The zero value is the empty program.
type LP struct {
	// Noise is the most that is added to a column's cost, by a fixed pattern. Equal
	// costs make the method step on the spot; unequal ones make every step count.
	// Set it before adding columns.
	Noise float64
	// Work counts the arithmetic done so far.
	Work int64

	// The columns, then for each row a logical variable s with Ax + s = 0.
	vars    []variable
	columns [][]Entry
	rows    [][]Entry // the same matrix; nil after a change, until it is needed
	drawn   uint64    // columns ever added, for the pattern of the noise

	simplex
}

type variable struct {
	cost, noise float64
	lo, hi      float64
	weight      float64 // of a basic variable, for steepest-edge pricing
	state       state
}

// A state other than basic is also the direction in which a variable can move.
type state int8

const (
	atHi  state = -1
	basic state = 0
	atLo  state = 1
)

// Rows returns the number of rows.
func (p *LP) Rows() int { return len(p.vars) - len(p.columns) }

// AddColumns appends columns, and keeps their entries.
func (p *LP) AddColumns(columns []Column) {
	vars := make([]variable, len(columns))
	for j, c := range columns {
		p.drawn++
		pattern := float64(p.drawn*0x9E3779B97F4A7C15>>11) / (1 << 53)
		vars[j] = variable{cost: c.Cost, noise: p.Noise * (1 + pattern*pattern) / 2, lo: c.Lo, hi: c.Hi, state: atLo}
	}
	p.vars = slices.Insert(p.vars, len(p.columns), vars...)
	for _, c := range columns {
		p.columns = append(p.columns, c.Entries)
	}
	p.rows, p.factored = nil, false
}

// AddRows appends rows.
func (p *LP) AddRows(rows []Row) {
	for _, r := range rows {
		i := int32(p.Rows())
		for _, e := range r.Entries {
			p.columns[e.Index] = append(p.columns[e.Index], Entry{i, e.Value})
		}
		p.vars = append(p.vars, variable{lo: -r.Hi, hi: -r.Lo, weight: 1, state: basic})
	}
	p.rows, p.factored = nil, false
}

// Loose reports whether row i can go without changing the basis or the duals.
func (p *LP) Loose(i int) bool { return p.vars[len(p.columns)+i].state == basic }

// Unused reports whether column j is outside the basis, at the value 0.
func (p *LP) Unused(j int) bool { return p.vars[j].state != basic && p.vars[j].bound() == 0 }

// DeleteRows removes the rows marked, which must be [LP.Loose].
func (p *LP) DeleteRows(marked []bool) {
	renumbered, kept, n := make([]int32, len(marked)), 0, len(p.columns)
	for i, gone := range marked {
		renumbered[i] = -1
		if !gone {
			renumbered[i], p.vars[n+kept] = int32(kept), p.vars[n+i]
			kept++
		}
	}
	p.vars = p.vars[:n+kept]
	for j, column := range p.columns {
		left := column[:0]
		for _, e := range column {
			if i := renumbered[e.Index]; i >= 0 {
				left = append(left, Entry{i, e.Value})
			}
		}
		p.columns[j] = left
	}
	p.rows, p.factored = nil, false
}

// DeleteColumns removes the columns marked, which must be [LP.Unused].
func (p *LP) DeleteColumns(marked []bool) {
	kept := 0
	for j, gone := range marked {
		if !gone {
			p.vars[kept], p.columns[kept] = p.vars[j], p.columns[j]
			kept++
		}
	}
	p.vars = slices.Delete(p.vars, kept, len(p.columns))
	p.columns = p.columns[:kept]
	p.rows, p.factored = nil, false
}

// SetColumn changes the cost and the bounds of column j.
func (p *LP) SetColumn(j int, cost, lo, hi float64) {
	v := &p.vars[j]
	v.cost, v.lo, v.hi = cost, lo, hi
}

// SetRow changes the bounds of row i.
func (p *LP) SetRow(i int, lo, hi float64) {
	v := &p.vars[len(p.columns)+i]
	v.lo, v.hi = -hi, -lo
}

// bound returns the value of a variable that is not basic.
func (v *variable) bound() float64 {
	if v.state == atHi {
		return v.hi
	}
	return v.lo
}

// A Basis is a place to go back to, while no row or column is added or deleted.
type Basis struct {
	vars    []variable
	slots   []slot
	factors *factors // nil if there were none; to copy them is quicker than to factorise
}

// Save returns the basis, with the costs and bounds that go with it.
func (p *LP) Save() Basis {
	b := Basis{vars: slices.Clone(p.vars), slots: slices.Clone(p.basis)}
	if p.factored {
		b.factors = &factors{}
		b.factors.copyFrom(&p.factors)
	}
	return b
}

// Restore goes back to a saved basis.
func (p *LP) Restore(b Basis) {
	copy(p.vars, b.vars)
	p.factored = b.factors != nil
	if p.factored {
		copy(p.basis, b.slots)
		p.copyFrom(b.factors)
	}
}

// Clone returns a program with the same basis, which shares nothing with p.
func (p *LP) Clone() LP {
	clone := LP{Noise: p.Noise, vars: slices.Clone(p.vars), drawn: p.drawn}
	for _, column := range p.columns {
		clone.columns = append(clone.columns, slices.Clone(column))
	}
	return clone
}

// transpose rebuilds the rows from the columns.
func (p *LP) transpose() {
	counts, total := make([]int, p.Rows()), 0
	for _, column := range p.columns {
		total += len(column)
		for _, e := range column {
			counts[e.Index]++
		}
	}
	p.rowSpace = slices.Grow(p.rowSpace[:0], total)
	space := p.rowSpace[:total]
	p.rows = make([][]Entry, len(counts))
	for i, count := range counts {
		p.rows[i], space = space[:0:count], space[count:]
	}
	for j, column := range p.columns {
		for _, e := range column {
			p.rows[e.Index] = append(p.rows[e.Index], Entry{int32(j), e.Value})
		}
	}
	p.Work += 4 * int64(total)
}
