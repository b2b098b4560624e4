package lp

import (
	"math"
	"slices"
)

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
	copy(p.tau, p.rho)
	p.solveEntering(p.column, p.tau)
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
	reduced := p.reduced[:len(p.alpha)]
	for j, a := range p.alpha {
		reduced[j] -= dualStep * a
	}

	weight := out.weight / (pivot * pivot)
	p.moveBasis(primalStep, weight, 2/pivot)
	leaver, enterer := &p.vars[out.variable], &p.vars[q]
	p.reduced[out.variable], leaver.state = -dualStep, state(-sign)
	if leaver.lo < leaver.hi {
		p.direction[out.variable] = -sign
	}
	*out = slot{enterer.bound() + primalStep, enterer.lo, enterer.hi, max(weight, leastWeight), q}
	p.reduced[q], p.direction[q], enterer.state = 0, 0, basic
	p.update(int32(r), pivot)
	p.Work += 4*int64(len(p.basis)) + int64(len(p.alpha)) + p.takeWork()
	return pivoted
}

// moveBasis takes the step along the entering column, and updates the steepest-edge
// weights, after Forrest and Goldfarb.
func (p *LP) moveBasis(step, pivotWeight, tauScale float64) {
	basis, tau := p.basis[:len(p.column)], p.tau[:len(p.column)]
	for i, a := range p.column {
		s := &basis[i]
		s.value -= step * a
		s.weight += a * (a*pivotWeight - tauScale*tau[i])
		if s.weight < leastWeight {
			s.weight = leastWeight
		}
	}
}

// pivotRow sets rho to row r of the inverse, and alpha to its product with every column.
func (p *LP) pivotRow(r int) {
	p.solveLeaving(p.rho, r)
	p.used = sparse(p.used, p.rho)
	clear(p.alpha)
	norm, n := 0.0, len(p.columns)
	for _, y := range p.used {
		norm += y.Value * y.Value
		p.alpha[n+int(y.Index)] = y.Value
		p.Work += addScaled(p.alpha, y.Value, p.rows[y.Index])
	}
	p.basis[r].weight = norm
}

// entering is the ratio test with bound flipping. The duals move on past a
// variable for as long as putting it at its other bound leaves the row still out
// of bounds, by slope. Among nearly equal ratios it takes the largest pivot, after
// Harris. It returns that variable, or -1, and those passed.
func (p *LP) entering(sign, slope float64) (q int32, passed []candidate, left float64) {
	list := p.candidatesFor(sign)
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

// candidatesFor returns the variables that can move the leaving one towards its bound.
func (p *LP) candidatesFor(sign float64) []candidate {
	p.candidates = slices.Grow(p.candidates[:0], len(p.alpha))
	list, count := p.candidates[:len(p.alpha)], 0
	direction := p.direction[:len(p.alpha)]
	for j, a := range p.alpha {
		list[count].variable = int32(j)
		count += oneIf(sign*direction[j]*a > pivotTolerance)
	}
	for k, c := range list[:count] {
		j := c.variable
		list[k] = candidate{j, direction[j] * p.reduced[j], sign * direction[j] * p.alpha[j]}
	}
	return list[:count]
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
	p.solve(p.flipped)
	for i, change := range p.flipped {
		p.basis[i].value -= change
	}
}
