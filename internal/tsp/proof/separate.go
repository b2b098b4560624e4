package proof

import (
	"cmp"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// A harvest gathers the broken cuts of one round.
type harvest struct {
	*Solver
	support   *cuts.Support
	tightener *cuts.Tightener
	found     []broken
}

type broken struct {
	*row
	by float64
}

const (
	cutsPerRound = 100
	poolSize     = 4000
	nearMiss     = 0.5 // a cut with no more slack than this is worth tightening
)

// separate returns the most broken cuts that it can find, trying the quick ways first.
func (s *Solver) separate(support *cuts.Support, root bool) []*row {
	s.supports++
	h := harvest{Solver: s, support: support, tightener: cuts.NewTightener(support)}
	subtours := support.Islands()
	if len(subtours) == 0 {
		subtours = support.Subtours()
	}
	for _, c := range subtours {
		h.offer(c)
	}
	subtoursFound := len(h.found)
	for _, r := range s.pool {
		if by := h.violation(r); by > cuts.MinViolation {
			h.keep(r, by)
		}
	}
	if subtoursFound <= s.n/50 && !s.noCombs {
		h.tighten(s.cuts)
		// The root's cuts serve every branch; a branch makes do with a few.
		wanted, tries := 15, 1
		if root {
			wanted, tries = math.MaxInt, 2
		}
		if len(h.found) < wanted {
			h.offerTightened(support.Blossoms())
		}
		for try := 0; try < tries && len(h.found) < wanted || root && try < 10 && len(h.found) < 10; try++ {
			h.offerTightened(support.Combs(s.random))
		}
		if len(h.found) < cutsPerRound/2 {
			h.tighten(s.pool)
		}
	}
	s.spend(support.Work)
	return h.choose()
}

// choose prefers cuts that are broken by much and have few borders, and takes
// only a few with any one border, as those would all mend the same fault.
func (h *harvest) choose() []*row {
	slices.SortStableFunc(h.found, func(x, y broken) int {
		return cmp.Compare(y.by*y.by*float64(len(x.borders)), x.by*x.by*float64(len(y.borders)))
	})
	var rows []*row
	uses := map[*border]int{}
	for _, b := range h.found {
		if len(rows) < max(cutsPerRound, h.n/5) && uses[b.borders[0]] < 2 && !slices.Contains(rows, b.row) {
			uses[b.borders[0]]++
			rows = append(rows, b.row)
		}
	}
	return rows
}

func (h *harvest) crossing(b *border) float64 {
	if b.measured != h.supports {
		b.crossing, b.measured = h.support.Crossing(b.nodes), h.supports
	}
	return b.crossing
}

func (h *harvest) violation(r *row) float64 {
	lack := float64(r.cut.Least())
	for _, b := range r.borders {
		lack -= h.crossing(b)
	}
	h.support.Work += 10 * int64(len(r.borders))
	return lack
}

func (h *harvest) keep(r *row, by float64) {
	if !r.inProgram {
		h.found = append(h.found, broken{r, by})
	}
}

func (h *harvest) offer(c cuts.Cut) {
	if by := h.support.Violation(c); by > cuts.MinViolation {
		if r := h.catalogue.row(c); r != nil {
			h.keep(r, by)
		}
		h.support.Work += int64(len(c)) * int64(200+h.n)
	}
}

func (h *harvest) offerTightened(found []cuts.Cut) {
	for _, c := range found {
		if !c.Valid(h.n) {
			continue
		}
		if tighter, _ := h.tightener.Tighten(c); tighter != nil {
			c = tighter
		}
		h.offer(c)
	}
}

// tighten adapts the combs among the rows that are nearly broken, the latest first.
func (h *harvest) tighten(rows []*row) {
	tried := 0
	for _, r := range slices.Backward(rows) {
		if by := h.violation(r); len(r.cut) > 1 && by > -nearMiss {
			if c, saved := h.tightener.Tighten(r.cut); c != nil && by+saved > cuts.MinViolation {
				h.offer(c)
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
