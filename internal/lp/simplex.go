package lp

import (
	"math"
	"slices"
)

// A Status says why [LP.Solve] stopped.
type Status int

// The reasons to stop.
const (
	Optimal    Status = iota
	Cutoff            // the duals show that no solution costs less than the cutoff
	Unfinished        // the steps ran out
	Stuck             // rounding errors left no safe step
)

const (
	primalTolerance = 1e-7
	dualTolerance   = 1e-7
	pivotTolerance  = 1e-7
	steadyPivot     = 1e-3 // a smaller one magnifies rounding errors, so the basis is factorised afresh
	leastWeight     = 1e-4 // rounding errors could take a weight to 0 or below
	maxUpdates      = 100
)

// simplex is the state of the method. All but the factors is rebuilt by refresh.
type simplex struct {
	factors
	factored bool
	rowSpace []Entry

	basis     []slot    // by row
	costs     []float64 // by variable: with noise, and shifts that hide rounding errors
	reduced   []float64 // by variable
	direction []float64 // by variable: the way it can leave its bound, or 0
	objective float64
	ray       float64 // if not 0, the program is infeasible: the duals go on by ray * rho

	rho, tau, column, flipped []float64 // by row
	alpha                     []float64 // by variable: the pivot row
	used                      []Entry   // rho, where it is not 0
	candidates                []candidate
}

// A slot is a basic variable.
type slot struct {
	value, lo, hi, weight float64
	variable              int32
}

// Solve takes at most that many steps, and stops early once the objective is
// known to reach the cutoff. An infeasible program reaches any cutoff, which must be finite.
func (p *LP) Solve(steps int, cutoff float64) Status {
	defer p.keepWeights()
	p.ray = 0
	p.costs = resize(p.costs, len(p.vars))
	for j, v := range p.vars {
		p.costs[j] = v.cost + v.noise
	}
	p.refresh()
	for failures := 0; ; steps-- {
		r := p.leaving()
		switch {
		case math.IsNaN(p.objective):
			return Stuck
		case p.objective >= cutoff:
			return Cutoff
		case r < 0 && p.updates() > 0 && p.drift() > primalTolerance:
			p.restart()
			continue
		case r < 0:
			return Optimal
		case steps <= 0:
			return Unfinished
		}
		fresh := p.updates() == 0
		outcome := p.step(r)
		switch {
		case outcome == unbounded && fresh:
			p.ray = 2 * (cutoff - p.objective) / p.ray
			p.objective = cutoff
			return Cutoff
		case outcome != pivoted:
			failures++
			if failures > 20 {
				return Stuck
			}
		case p.updates() < maxUpdates && math.Abs(p.column[r]) > steadyPivot:
			continue
		}
		p.restart()
	}
}

// restart sheds the rounding errors that the updates have gathered.
func (p *LP) restart() {
	p.keepWeights()
	p.factored, p.ray = false, 0
	p.refresh()
}

// drift returns how far the values are from obeying Ax + s = 0.
func (p *LP) drift() float64 {
	residual := p.flipped
	clear(residual)
	for j := range p.vars {
		if v := &p.vars[j]; v.state != basic && v.bound() != 0 {
			p.scatter(residual, j, v.bound())
		}
	}
	for _, s := range p.basis {
		p.scatter(residual, int(s.variable), s.value)
	}
	worst := 0.0
	for _, r := range residual {
		worst = max(worst, math.Abs(r))
	}
	return worst
}

func resize[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (p *LP) keepWeights() {
	for _, s := range p.basis {
		p.vars[s.variable].weight = s.weight
	}
}

// refresh works out the duals and the values from the basis alone.
func (p *LP) refresh() {
	m, n := p.Rows(), len(p.columns)
	if p.rows == nil {
		p.transpose()
	}
	if !p.factored {
		p.refactor()
	}
	p.rho, p.tau, p.column, p.flipped = resize(p.rho, m), resize(p.tau, m), resize(p.column, m), resize(p.flipped, m)
	p.alpha, p.reduced, p.direction = resize(p.alpha, n+m), resize(p.reduced, n+m), resize(p.direction, n+m)

	p.duals(p.rho)
	copy(p.reduced, p.costs)
	for i, y := range p.rho {
		if math.Abs(y) > tiny {
			p.reduced[n+i] -= y
			p.Work += addScaled(p.reduced, -y, p.rows[i])
		}
	}
	values := p.column
	p.objective = 0
	for j := range p.vars {
		v := &p.vars[j]
		if v.state == basic {
			p.reduced[j] = 0
			continue
		}
		if p.reduced[j]*float64(v.state) < -2*dualTolerance {
			v.state = -v.state
		}
		if v.lo < v.hi {
			p.direction[j] = float64(v.state)
		}
		if x := v.bound(); x != 0 {
			p.scatter(values, j, -x)
			p.objective += p.costs[j] * x
		}
	}
	p.solve(values)
	for i := range p.basis {
		s := &p.basis[i]
		v := &p.vars[s.variable]
		s.value, s.lo, s.hi, s.weight = values[i], v.lo, v.hi, v.weight
		p.objective += p.costs[s.variable] * s.value
	}
	p.Work += 10 * int64(n+m)
}

// refactor factorises the basis, in which logicals replace what has become dependent.
func (p *LP) refactor() {
	m, n := p.Rows(), len(p.columns)
	members, columns, units := make([]int32, 0, m), make([][]Entry, 0, m), make([]Entry, m)
	for j, v := range p.vars {
		switch {
		case v.state != basic:
			continue
		case j < n:
			columns = append(columns, p.columns[j])
		default:
			units[j-n] = Entry{int32(j - n), 1}
			columns = append(columns, units[j-n:j-n+1])
		}
		members = append(members, int32(j))
		p.vars[j].state = atLo
	}
	p.basis = resize(p.basis, m)
	for i, k := range p.factorise(m, columns) {
		j := int32(n + i)
		if k >= 0 {
			j = members[k]
		} else {
			p.vars[j].weight = 1
		}
		p.basis[i].variable, p.vars[j].state = j, basic
	}
	p.factored = true
}

// scatter adds a multiple of variable j's column to x.
func (p *LP) scatter(x []float64, j int, scale float64) {
	if n := len(p.columns); j >= n {
		x[j-n] += scale
	} else {
		p.Work += addScaled(x, scale, p.columns[j])
	}
}

func addScaled(x []float64, scale float64, entries []Entry) (work int64) {
	for _, e := range entries {
		x[e.Index] += scale * e.Value
	}
	return int64(len(entries))
}

func (p *LP) duals(y []float64) {
	for i, s := range p.basis {
		y[i] = p.costs[s.variable]
	}
	p.solveTransposed(y)
}

// The following describe the last Solve, and hold until the program is changed.

// Objective returns the cost of the basic solution, noise included. It bounds
// the optimum from below even if Solve did not finish.
func (p *LP) Objective() float64 { return p.objective }

// Duals returns a multiplier for each row: positive where Lo binds, negative where Hi does.
func (p *LP) Duals() []float64 {
	y := make([]float64, p.Rows())
	p.duals(y)
	if p.ray != 0 {
		for i, r := range p.rho {
			y[i] += p.ray * r
		}
	}
	return y
}

// Values returns the value of each column.
func (p *LP) Values() []float64 {
	x := make([]float64, len(p.columns))
	for j := range x {
		x[j] = p.vars[j].bound()
	}
	for _, s := range p.basis {
		if int(s.variable) < len(x) {
			x[s.variable] = s.value
		}
	}
	return x
}

// Reduced returns the reduced cost of column j.
func (p *LP) Reduced(j int) float64 { return p.reduced[j] }

// leaving returns the row whose variable is furthest out of bounds, by steepest edge, or -1.
func (p *LP) leaving() int {
	best, score := -1, 0.0
	for i := range p.basis {
		s := &p.basis[i]
		out := s.lo - s.value
		if above := s.value - s.hi; above > primalTolerance {
			out = above
		}
		if out > primalTolerance && out*out > score*s.weight {
			best, score = i, out*out/s.weight
		}
	}
	return best
}
