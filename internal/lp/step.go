package lp

import "math"

type outcome int

const (
	pivoted   outcome = iota
	unbounded         // no variable can mend the row; ray holds the slope of the objective along rho
	unstable          // the factors have drifted
)

// A candidate is a variable whose reduced cost the step would drive to 0.
type candidate struct {
	variable     int32
	slack, alpha float64 // both with the signs that make them positive
}

// step exchanges the variable of row r, which is out of bounds, for another.
func (p *LP) step(r int) outcome {
	out := &p.basis[r]
	target, sign := out.lo, -1.0
	if out.value > out.hi {
		target, sign = out.hi, 1
	}
	p.pivotRow(r)
	q, passed, slope := p.entering(sign, sign*(out.value-target))
	if q < 0 {
		p.ray = sign * slope
		return unbounded
	}
	clear(p.column)
	p.scatter(p.column, int(q), 1)
	p.solve(p.column, true)
	pivot := p.column[r]
	if !(math.Abs(pivot-p.alpha[q]) <= 1e-6*math.Abs(pivot)) {
		return unstable
	}
	p.flip(passed)

	if p.reduced[q]*p.direction[q] < 0 {
		p.costs[q] -= p.reduced[q]
		p.reduced[q] = 0
	}
	dualStep, primalStep := p.reduced[q]/pivot, (out.value-target)/pivot
	p.objective += p.reduced[q] * primalStep
	for _, j := range p.touched {
		p.reduced[j] -= dualStep * p.alpha[j]
	}

	copy(p.tau, p.rho)
	p.solve(p.tau, false)
	weight := out.weight / (pivot * pivot)
	for i, a := range p.column {
		if a != 0 {
			s := &p.basis[i]
			s.value -= primalStep * a
			s.weight = max(s.weight+a*(a*weight-2*p.tau[i]/pivot), 1e-4)
		}
	}
	leaver, enterer := &p.vars[out.variable], &p.vars[q]
	p.reduced[out.variable], leaver.state = -dualStep, state(-sign)
	if leaver.lo < leaver.hi {
		p.direction[out.variable] = -sign
	}
	*out = slot{enterer.bound() + primalStep, enterer.lo, enterer.hi, max(weight, 1e-4), q}
	p.reduced[q], p.direction[q], enterer.state = 0, 0, basic
	p.update(int32(r), pivot)
	p.Work += 4*int64(len(p.basis)) + 6*int64(len(p.touched)) + p.takeWork()
	return pivoted
}

// pivotRow sets rho to row r of the inverse, and alpha to its product with every column.
func (p *LP) pivotRow(r int) {
	alpha, touched, n := p.alpha, p.touched[:0], len(p.columns)
	for _, j := range p.touched {
		alpha[j] = 0
	}
	clear(p.rho)
	p.rho[r] = 1
	p.solveTransposed(p.rho, true)
	norm := 0.0
	for i, y := range p.rho {
		if math.Abs(y) > tiny {
			norm += y * y
			alpha[n+i], touched = y, append(touched, int32(n+i))
			p.Work += addScaled(alpha, y, p.rows[i])
		}
	}
	for j, a := range alpha[:n] {
		if a != 0 {
			touched = append(touched, int32(j))
		}
	}
	p.Work += int64(n)
	p.touched, p.basis[r].weight = touched, norm
}

// entering is the ratio test with bound flipping. The duals move on past a
// variable for as long as putting it at its other bound leaves the row still out
// of bounds, by slope. Among nearly equal ratios it takes the largest pivot, after
// Harris. It returns that variable, or -1, and those passed.
func (p *LP) entering(sign, slope float64) (q int32, passed []candidate, left float64) {
	list := p.candidates[:0]
	for _, j := range p.touched {
		if a := sign * p.direction[j] * p.alpha[j]; a > pivotTolerance {
			list = append(list, candidate{j, p.direction[j] * p.reduced[j], a})
		}
	}
	p.candidates = list
	var largest float64
	for done := 0; done < len(list); {
		reach := math.Inf(1)
		for _, c := range list[done:] {
			if c.slack+dualTolerance < reach*c.alpha {
				reach = (c.slack + dualTolerance) / c.alpha
			}
		}
		end, best := done, done
		for i := done; i < len(list); i++ {
			if c := list[i]; c.slack <= reach*c.alpha {
				list[i], list[end] = list[end], c
				if c.alpha > list[best].alpha {
					best = end
				}
				slope -= c.alpha * (p.vars[c.variable].hi - p.vars[c.variable].lo)
				end++
			}
		}
		// A shorter step is better than a pivot that is tiny beside one on offer.
		largest = max(largest, list[best].alpha)
		if list[best].alpha >= min(largest, 1)/100 {
			q, passed = list[best].variable, list[:done]
		}
		p.Work += 2 * int64(len(list)-done)
		if slope <= primalTolerance || end == done {
			return q, passed, 0
		}
		done = end
	}
	return -1, nil, slope
}

// flip puts the variables at their other bounds.
func (p *LP) flip(passed []candidate) {
	if len(passed) == 0 {
		return
	}
	clear(p.flipped)
	for _, c := range passed {
		v := &p.vars[c.variable]
		change := (v.hi - v.lo) * float64(v.state)
		v.state, p.direction[c.variable] = -v.state, -float64(v.state)
		p.objective += change * p.reduced[c.variable]
		p.scatter(p.flipped, int(c.variable), change)
	}
	p.solve(p.flipped, false)
	for i, change := range p.flipped {
		p.basis[i].value -= change
	}
}
