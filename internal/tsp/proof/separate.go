package proof

import (
	"cmp"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// A separation gathers the broken cuts of one round.
type separation struct {
	*Solver
	support   *cuts.Support
	tightener *cuts.Tightener
	tightened usage
	found     []broken
}

// A broken cut has a row only if it came from the pool.
type broken struct {
	cut   cuts.Cut
	row   *row
	flows []int32 // of the support, over the border of the cut's first set
	score float64
}

const (
	cutsPerRound = 100
	poolSize     = 4000
	nearMiss     = 0.5 // a cut with no more slack than this is worth tightening

	// How many cuts whose borders run through one place are tightened, and added, in a round.
	maxTightened, maxChosen = 8, 2
)

// separate returns the most broken cuts that it can find, trying the quick ways first.
func (s *Solver) separate(support *cuts.Support, root bool) []*row {
	s.supports++
	p := separation{Solver: s, support: support, tightener: cuts.NewTightener(support), tightened: make(usage, len(support.Flows))}
	subtours := support.Islands()
	if len(subtours) == 0 {
		subtours = support.Subtours()
	}
	for _, c := range subtours {
		p.offer(c)
	}
	subtoursFound := len(p.found)
	for _, r := range s.pool {
		if by := p.violation(r); by > cuts.MinViolation {
			p.keep(r.cut, r, by)
		}
	}
	if subtoursFound <= s.n/50 && !s.noCombs {
		p.tighten(s.cuts)
		// The root's cuts serve every branch; a branch makes do with a few.
		wanted := 15
		if root {
			wanted = math.MaxInt
		}
		if len(p.found) < wanted {
			p.offerTightened(support.Blossoms())
		}
		for try := 0; try == 0 && len(p.found) < wanted || root && try < 10 && len(p.found) < 10; try++ {
			p.offerTightened(support.Combs(s.random))
		}
		if len(p.found) < cutsPerRound/2 {
			p.tighten(s.pool)
		}
	}
	rows := p.choose()
	p.spendWork()
	return rows
}

// spendWork is called after each stage, so that none keeps the other cores waiting long.
func (p *separation) spendWork() {
	p.spend(p.support.Work)
	p.support.Work = 0
}

// choose prefers cuts that are broken by much for their size. It passes over one whose
// border runs mostly where those of better ones do, as they would mend the same fault.
func (p *separation) choose() []*row {
	slices.SortStableFunc(p.found, func(x, y broken) int { return cmp.Compare(y.score, x.score) })
	var rows []*row
	chosen := make(usage, len(p.support.Flows))
	for _, b := range p.found {
		if chosen.crowded(b.flows, maxChosen) {
			continue
		}
		if b.row == nil {
			b.row = p.catalogue.row(b.cut)
			p.support.Work += int64(len(b.cut)) * int64(200+p.n)
		}
		if b.row == nil || b.row.inProgram || slices.Contains(rows, b.row) {
			continue
		}
		rows = append(rows, b.row)
		if len(rows) == max(cutsPerRound, p.n/5) {
			break
		}
		chosen.add(b.flows)
	}
	return rows
}

func (p *separation) crossing(b *border) float64 {
	if b.measured != p.supports {
		b.crossing, b.measured = p.support.Crossing(b.nodes), p.supports
	}
	return b.crossing
}

func (p *separation) violation(r *row) float64 {
	lack := float64(r.cut.Least())
	for _, b := range r.borders {
		lack -= p.crossing(b)
	}
	p.support.Work += 10 * int64(len(r.borders))
	return lack
}

func (p *separation) keep(c cuts.Cut, r *row, by float64) {
	flows := p.support.Over(c[0])
	p.found = append(p.found, broken{c, r, flows, by * by / float64(len(flows)+len(c))})
}

func (p *separation) offer(c cuts.Cut) {
	if by := p.support.Violation(c); by > cuts.MinViolation {
		p.keep(c, nil, by)
	}
}

// offerTightened offers those of the combs that are not much like many before them.
func (p *separation) offerTightened(found []cuts.Cut) {
	p.spendWork()
	defer p.spendWork()
	for _, c := range found {
		flows := p.support.Over(c[0])
		if p.tightened.crowded(flows, maxTightened) || !c.Valid(p.n) {
			continue
		}
		p.tightened.add(flows)
		if tighter, _ := p.tightener.Tighten(c); tighter != nil {
			c = tighter
		}
		p.offer(c)
	}
}

// A usage counts for each flow of a support the cuts whose first border it crosses.
type usage []int

// crowded reports whether most of the flows have been counted that many times.
func (u usage) crowded(flows []int32, times int) bool {
	count := 0
	for _, f := range flows {
		if u[f] >= times {
			count++
		}
	}
	return 2*count > len(flows)
}

func (u usage) add(flows []int32) {
	for _, f := range flows {
		u[f]++
	}
}

// tighten adapts the combs among the rows that are nearly broken, the latest first.
func (p *separation) tighten(rows []*row) {
	tried := 0
	for _, r := range slices.Backward(rows) {
		if by := p.violation(r); len(r.cut) > 1 && by > -nearMiss {
			if c, saved := p.tightener.Tighten(r.cut); c != nil && by+saved > cuts.MinViolation {
				p.offer(c)
			}
			tried++
			if tried > 500 {
				return
			}
		}
	}
}

// forget keeps the pool and the catalogue from growing without end.
func (s *Solver) forget() {
	if len(s.catalogue.rows) > 2*poolSize+len(s.cuts) {
		s.pool = slices.Delete(s.pool, 0, max(len(s.pool)-poolSize, 0))
		s.catalogue.keepOnly(s.cuts, s.pool)
	}
}
