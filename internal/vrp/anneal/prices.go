package anneal

import (
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/vrp/model"
)

// priceRange is the factor by which a price may rise or fall from its first.
const priceRange = 1e4

// firstPrices makes a job too many cost about as much as a trip of its own.
func firstPrices(p *model.Problem) []float64 {
	cost, loads := 1.0, make([]float64, len(p.Capacity))
	for _, job := range p.Jobs {
		far := int64(0)
		for _, s := range job.Stops {
			if leg := p.FirstLeg(p.Robots[0], s); leg < model.Never {
				far = max(far, leg)
			}
		}
		cost += float64(far) * math.Sqrt(float64(len(job.Stops)))
		for d, load := range job.Load {
			loads[d] += float64(load)
		}
	}
	var prices []float64
	for _, load := range loads {
		prices = append(prices, cost/(load+1))
	}
	return append(prices, 3, 3)
}

// observe notes which limits the plan obeys.
func (l *ledger) observe() {
	l.observed++
	for i, broken := range l.broken {
		if broken == 0 {
			l.legal[i]++
		}
	}
}

// adjustPrices steers each price so that its limit is obeyed a good part of the time.
func (l *ledger) adjustPrices() {
	// Small steps matter: a price that dips lets a whole trip dissolve into the others.
	const wanted, step, patience = 0.4, 0.03, 20
	for i, legal := range l.legal {
		factor := 1 + step*(wanted-float64(legal)/float64(l.observed))
		// A price that is far too low must not take the whole run to mend.
		l.illegalFor[i]++
		if legal > 0 {
			l.illegalFor[i] = 0
		}
		if l.illegalFor[i] > patience {
			factor += 3 * step * wanted
		}
		l.prices[i] = min(max(l.prices[i]*factor, l.firstPrices[i]/priceRange), l.firstPrices[i]*priceRange)
	}
	clear(l.legal)
	l.observed = 0
}

// balance sets how the longest shift is charged at a temperature. The level is put
// where a unit of work weighs 1 on average over the robots, as a unit of cost does
// when the total is minimised. So the same temperatures suit both.
func (l *ledger) balance(temperature float64) {
	if !l.Longest {
		return
	}
	l.costWeight = 0.2
	l.softness = 20 * temperature
	shifts := slices.Sorted(slices.Values(l.shifts))
	sum := -l.softness * float64(len(shifts)) * (1 - l.costWeight)
	for i, shift := range slices.Backward(shifts) {
		sum += float64(shift)
		l.level = sum / float64(len(shifts)-i)
		if i > 0 && l.level >= float64(shifts[i-1]) {
			break
		}
	}
}

// strictly calls do with every price at its highest.
func (l *ledger) strictly(do func()) {
	usual := l.prices
	l.prices = nil
	for _, price := range l.firstPrices {
		l.prices = append(l.prices, price*priceRange)
	}
	do()
	l.prices = usual
}
