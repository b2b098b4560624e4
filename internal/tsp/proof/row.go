package proof

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// A border is the set of edges that leave a set of nodes. Cuts share borders.
type border struct {
	nodes []int32 // the smaller side, in order
	bits  []uint64
	runs  []int32 // the same nodes, as pairs of a first and one past a last
	hash  uint64
	form  form

	crossing float64 // the flow over it in the support numbered measured
	measured int
}

func (b *border) has(v int32) bool { return b.bits[v>>6]>>(v&63)&1 != 0 }

// A form is how the program writes the crossings of a border. Every node has two edges,
// so they are also twice the set's nodes less twice the edges inside it. For the teeth
// of a comb, that takes a tenth of the coefficients.
type form uint8

const (
	undecided form = iota
	byCrossing
	byInside
)

// coefficient returns that of an edge, given which of its ends lie in the set.
func (b *border) coefficient(hasA, hasB bool) float64 {
	switch {
	case b.form == byInside && hasA && hasB:
		return -2
	case b.form == byCrossing && hasA != hasB:
		return 1
	}
	return 0
}

// A row says how often a tour crosses some borders, in all.
type row struct {
	cut     cuts.Cut
	borders []*border
	hash    uint64
	// Every tour of the current branch has from least to most crossings.
	least, most int64
	inProgram   bool
	pinned      bool // by a branching decision
	idle        int  // rounds since it last mattered
}

// limits returns least and most as the program writes them.
func (r *row) limits() (lo, hi float64) {
	constant := int64(0)
	for _, b := range r.borders {
		if b.form == byInside {
			constant += 2 * int64(len(b.nodes))
		}
	}
	return float64(r.least - constant), float64(r.most - constant)
}

// pin imposes a branching decision: that the row's one border is crossed twice, or more often.
func (r *row) pin(twice bool) {
	r.pinned = true
	if twice {
		r.most = 2
	} else {
		r.least = 4
	}
}

// free lifts any branching decision from the row.
func (r *row) free() {
	r.least, r.most, r.pinned = int64(r.cut.Least()), 0, false
	for _, b := range r.borders {
		r.most += 2 * int64(len(b.nodes))
	}
}

// A catalogue knows every row made so far, so that none is made twice. Two that
// happen to share a hash cost a missed cut, never a wrong one: a row is always
// used with the borders that it was checked with.
type catalogue struct {
	n       int
	borders map[uint64]*border
	rows    map[uint64]*row
}

func newCatalogue(n int) catalogue {
	return catalogue{n: n, borders: map[uint64]*border{}, rows: map[uint64]*row{}}
}

func mix(h uint64) uint64 {
	h = (h ^ h>>31) * 0x9E3779B97F4A7C15
	return (h ^ h>>29) * 0xD6E8FEB86659FD93
}

// row returns the row of a cut, or nil if the cut is not valid.
func (c *catalogue) row(cut cuts.Cut) *row {
	if !cut.Valid(c.n) {
		return nil
	}
	r := &row{cut: cut}
	for _, set := range cut {
		b := c.border(set)
		r.borders, r.hash = append(r.borders, b), r.hash+mix(b.hash)
	}
	if known := c.rows[r.hash]; known != nil {
		return known
	}
	r.free()
	c.rows[r.hash] = r
	return r
}

func (c *catalogue) border(set []int32) *border {
	b := &border{bits: make([]uint64, (c.n+63)/64)}
	for _, v := range set {
		b.bits[v>>6] |= 1 << (v & 63)
	}
	if 2*len(set) > c.n || 2*len(set) == c.n && b.has(0) {
		for i := range b.bits {
			b.bits[i] = ^b.bits[i]
		}
		b.bits[len(b.bits)-1] &= ^uint64(0) >> (-c.n & 63)
	}
	for _, word := range b.bits {
		b.hash = mix(b.hash+1) ^ word
	}
	if known := c.borders[b.hash]; known != nil && slices.Equal(known.bits, b.bits) {
		return known
	}
	for v := range int32(c.n) {
		if !b.has(v) {
			continue
		}
		b.nodes = append(b.nodes, v)
		if v > 0 && b.has(v-1) {
			b.runs[len(b.runs)-1]++
		} else {
			b.runs = append(b.runs, v, v+1)
		}
	}
	c.borders[b.hash] = b
	return b
}

// isSubtour reports whether r counts the crossings of this set's border and no others.
func (c *catalogue) isSubtour(r *row, set []int32) bool {
	return len(r.borders) == 1 && slices.Equal(r.borders[0].bits, c.border(set).bits)
}

// keepOnly forgets all but these rows.
func (c *catalogue) keepOnly(lists ...[]*row) {
	clear(c.borders)
	clear(c.rows)
	for _, list := range lists {
		for _, r := range list {
			c.rows[r.hash] = r
			for _, b := range r.borders {
				c.borders[b.hash] = b
			}
		}
	}
}
