package lp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// model mirrors an LP in dense form, to check its answers independently.
type model struct {
	LP
	random  *rand.Rand
	cols    []Column
	limits  [][2]float64
	matrix  [][]float64 // by row
	witness []float64   // rows are drawn round this point, so most programs are feasible
}

func (m *model) coefficient() float64 {
	if m.random.IntN(4) > 0 {
		return 0
	}
	return []float64{1, 1, 1, -1, 2, 0.5, -3}[m.random.IntN(7)]
}

func (m *model) addColumn() {
	c := Column{Cost: float64(m.random.IntN(7) - 2), Hi: float64(m.random.IntN(3))}
	for i := range m.matrix {
		a := m.coefficient()
		m.matrix[i] = append(m.matrix[i], a)
		if a != 0 {
			c.Entries = append(c.Entries, Entry{int32(i), a})
		}
	}
	m.cols, m.witness = append(m.cols, c), append(m.witness, c.Hi*float64(m.random.IntN(3))/2)
	m.AddColumns([]Column{c})
}

func (m *model) addRow() {
	var r Row
	dense, at := make([]float64, len(m.cols)), 0.0
	for j := range dense {
		dense[j] = m.coefficient()
		if dense[j] != 0 {
			r.Entries = append(r.Entries, Entry{int32(j), dense[j]})
			at += dense[j] * m.witness[j]
		}
	}
	r.Lo, r.Hi = at-float64(m.random.IntN(2)), at+float64(m.random.IntN(2)*50)
	m.matrix, m.limits = append(m.matrix, dense), append(m.limits, [2]float64{r.Lo, r.Hi})
	m.AddRows([]Row{r})
}

func (m *model) deleteSome() {
	rows, columns := make([]bool, m.Rows()), make([]bool, len(m.columns))
	for i := len(rows) - 1; i >= 0; i-- {
		rows[i] = m.Loose(i) && m.random.IntN(4) == 0
		if rows[i] {
			m.matrix, m.limits = slices.Delete(m.matrix, i, i+1), slices.Delete(m.limits, i, i+1)
		}
	}
	m.DeleteRows(rows)
	for j := len(columns) - 1; j >= 0; j-- {
		columns[j] = m.Unused(j) && m.random.IntN(8) == 0
		if columns[j] {
			m.cols, m.witness = slices.Delete(m.cols, j, j+1), slices.Delete(m.witness, j, j+1)
			for i := range m.matrix {
				m.matrix[i] = slices.Delete(m.matrix[i], j, j+1)
			}
		}
	}
	m.DeleteColumns(columns)
}

// dualBound is the Lagrangian bound, which no solution beats whatever y is.
func (m *model) dualBound(y []float64) float64 {
	bound := 0.0
	for i, limit := range m.limits {
		bound += min(y[i]*limit[0], y[i]*limit[1])
	}
	for j, c := range m.cols {
		reduced := c.Cost
		for i := range y {
			reduced -= y[i] * m.matrix[i][j]
		}
		bound += min(reduced*c.Lo, reduced*c.Hi)
	}
	return bound
}

// check solves, and demands a feasible point with duals of equal value, or duals
// that prove the program infeasible.
func (m *model) check(t *testing.T) Status {
	t.Helper()
	const cutoff = 1e4
	status := m.Solve(100_000, cutoff)
	bound := m.dualBound(m.Duals())
	if status == Cutoff {
		if bound < cutoff*0.99 {
			t.Fatalf("cut off, but the duals show only %v", bound)
		}
		return status
	}
	if status != Optimal {
		t.Fatalf("status %v", status)
	}
	x, cost := m.Values(), 0.0
	for j, c := range m.cols {
		cost += c.Cost * x[j]
		if x[j] < c.Lo-1e-6 || x[j] > c.Hi+1e-6 {
			t.Fatalf("x[%d] = %v is outside [%v, %v]", j, x[j], c.Lo, c.Hi)
		}
	}
	for i, row := range m.matrix {
		at := 0.0
		for j, a := range row {
			at += a * x[j]
		}
		if at < m.limits[i][0]-1e-6 || at > m.limits[i][1]+1e-6 {
			t.Fatalf("row %d = %v is outside %v", i, at, m.limits[i])
		}
	}
	if math.Abs(cost-bound) > 1e-3 || math.Abs(cost-m.Objective()) > 1e-3 {
		t.Fatalf("cost %v, dual bound %v, objective %v", cost, bound, m.Objective())
	}
	return status
}

func TestOptimalityConditionsHoldThroughChanges(t *testing.T) {
	seen := map[Status]int{}
	for seed := range uint64(300) {
		m := &model{random: rand.New(rand.NewPCG(seed, 0))}
		m.Noise = float64(seed%2) * 1e-6
		size := 1 + m.random.IntN(12)
		if seed%50 == 0 {
			size = 60 // long enough runs to refactorise on the way
		}
		for range 4 {
			for range 2 * size {
				m.addColumn()
			}
			m.check(t)
			for range size {
				m.addRow()
			}
			seen[m.check(t)]++

			saved, before := m.Save(), m.Objective()
			i := m.random.IntN(m.Rows())
			limits := m.limits[i]
			m.limits[i] = [2]float64{limits[0] + 3, limits[0] + 4}
			m.SetRow(i, m.limits[i][0], m.limits[i][1])
			seen[m.check(t)]++
			m.Restore(saved)
			m.limits[i] = limits
			if m.check(t) == Optimal && math.Abs(m.Objective()-before) > 1e-6 {
				t.Fatalf("seed %d: %v after Restore, %v before", seed, m.Objective(), before)
			}
			m.deleteSome()
		}
	}
	if seen[Optimal] < 500 || seen[Cutoff] < 100 {
		t.Errorf("the programs were too much alike: %v", seen)
	}
}

func TestDependentColumnsLeaveTheBasis(t *testing.T) {
	var p LP
	p.AddRows([]Row{{Lo: 1, Hi: 1}, {Lo: 0, Hi: 5}})
	p.AddColumns([]Column{
		{Cost: 3, Hi: 1, Entries: []Entry{{0, 1}, {1, 2}}},
		{Cost: 2, Hi: 1, Entries: []Entry{{0, 1}, {1, 2}}},
	})
	for j, s := range []state{basic, basic, atLo, atLo} {
		p.vars[j].state, p.vars[j].weight = s, 1
	}
	if status := p.Solve(100, 1e6); status != Optimal || p.Objective() != 2 {
		t.Errorf("status %v, objective %v; want the optimum 2", status, p.Objective())
	}
}
