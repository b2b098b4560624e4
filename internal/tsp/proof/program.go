package proof

import (
	"slices"

	"github.com/tilewalk/tilewalk/internal/graph"
	"github.com/tilewalk/tilewalk/internal/lp"
	"github.com/tilewalk/tilewalk/internal/tsp/cuts"
)

// A program is the linear program of a tour: a column for some of the edges, a
// row for the degree of each node, and then a row for each cut.
type program struct {
	lp.LP
	n     int
	edges []graph.Edge // by column, with A < B; the first is the fixed edge
	lists graph.Lists
	cuts  []*row
	pool  []*row // cuts that have left the program, latest last
}

func (p *program) init(n int) {
	p.n = n
	degrees := make([]lp.Row, n)
	for v := range degrees {
		degrees[v] = lp.Row{Lo: 2, Hi: 2}
	}
	p.AddRows(degrees)
	p.edges = []graph.Edge{{B: int32(n - 1)}}
	p.AddColumns([]lp.Column{{Lo: 1, Hi: 1, Entries: p.entries(p.edges[0])}})
}

// clone returns a program that shares with p only what never changes.
func (p *program) clone() program {
	borders := map[*border]*border{}
	cloneRows := func(rows []*row) (clones []*row) {
		for _, r := range rows {
			clone := new(*r)
			clone.borders = slices.Clone(r.borders)
			for i, b := range r.borders {
				if borders[b] == nil {
					borders[b] = new(*b)
				}
				clone.borders[i] = borders[b]
			}
			clones = append(clones, clone)
		}
		return clones
	}
	return program{p.Clone(), p.n, slices.Clone(p.edges), p.lists, cloneRows(p.cuts), cloneRows(p.pool)}
}

func (p *program) entries(e graph.Edge) []lp.Entry {
	entries := []lp.Entry{{Index: e.A, Value: 1}, {Index: e.B, Value: 1}}
	for i, r := range p.cuts {
		value := 0.0
		for _, b := range r.borders {
			value += b.coefficient(b.has(e.A), b.has(e.B))
		}
		if value != 0 {
			entries = append(entries, lp.Entry{Index: int32(p.n + i), Value: value})
		}
		p.Work += 4 * int64(len(r.borders))
	}
	return entries
}

func (p *program) addEdges(edges []graph.Edge, cost func(graph.Edge) float64) {
	columns := make([]lp.Column, len(edges))
	for j, e := range edges {
		columns[j] = lp.Column{Cost: cost(e), Hi: 1, Entries: p.entries(e)}
	}
	p.AddColumns(columns)
	p.edges = append(p.edges, edges...)
	p.lists = graph.ListsOf(p.n, p.edges)
}

// dropEdges removes the edges chosen, if the basis can do without them.
func (p *program) dropEdges(chosen func(column int) bool) {
	marked, kept := make([]bool, len(p.edges)), p.edges[:0:0]
	for j, e := range p.edges {
		marked[j] = j > 0 && p.Unused(j) && chosen(j)
		if !marked[j] {
			kept = append(kept, e)
		}
	}
	if len(kept) < len(p.edges) {
		p.DeleteColumns(marked)
		p.edges, p.lists = kept, graph.ListsOf(p.n, kept)
	}
}

// addCuts adds those of the rows that are not in the program yet.
func (p *program) addCuts(rows []*row) {
	values := make([]float64, len(p.edges))
	var added []lp.Row
	var columns []int32
	for _, r := range rows {
		if r.inProgram {
			continue
		}
		columns = columns[:0]
		for _, b := range r.borders {
			p.chooseForm(b)
			for _, v := range b.nodes {
				for _, arc := range p.lists.At(v) {
					inside := b.has(arc.To)
					if inside == (b.form == byInside) && (!inside || v < arc.To) {
						values[arc.Edge] += b.coefficient(true, inside)
						columns = append(columns, arc.Edge)
					}
				}
			}
			p.Work += 30 * int64(len(b.nodes))
		}
		entries := make([]lp.Entry, 0, len(columns))
		for _, j := range columns {
			if values[j] != 0 {
				entries = append(entries, lp.Entry{Index: j, Value: values[j]})
				values[j] = 0
			}
		}
		r.inProgram, r.idle, p.cuts = true, 0, append(p.cuts, r)
		lo, hi := r.limits()
		added = append(added, lp.Row{Lo: lo, Hi: hi, Entries: entries})
	}
	p.AddRows(added)
	p.pool = slices.DeleteFunc(p.pool, func(r *row) bool { return r.inProgram })
}

// chooseForm gives a border that has no form yet the one with fewer coefficients.
func (p *program) chooseForm(b *border) {
	if b.form != undecided {
		return
	}
	inside, crossing := 0, 0 // the ends of edges
	for _, v := range b.nodes {
		for _, arc := range p.lists.At(v) {
			if b.has(arc.To) {
				inside++
			} else {
				crossing++
			}
		}
	}
	b.form = byCrossing
	if inside < 2*crossing {
		b.form = byInside
	}
}

// duals returns a multiplier for each row as if all borders were written by their crossings.
func (p *program) duals() []float64 {
	duals := p.Duals()
	for i, r := range p.cuts {
		for _, b := range r.borders {
			if y := duals[p.n+i]; y != 0 && b.form == byInside {
				for _, v := range b.nodes {
					duals[v] -= y
				}
			}
		}
	}
	return duals
}

// maxIdle is the number of rounds for which a cut may be loose and stay.
const maxIdle = 3

// retireCuts moves cuts that have been loose for a while to the pool.
func (p *program) retireCuts() {
	marked, kept := make([]bool, p.Rows()), p.cuts[:0:0]
	for i, r := range p.cuts {
		r.idle++
		if r.pinned || !p.Loose(p.n+i) {
			r.idle = 0
		}
		marked[p.n+i] = r.idle >= maxIdle
		if marked[p.n+i] {
			r.inProgram, p.pool = false, append(p.pool, r)
		} else {
			kept = append(kept, r)
		}
	}
	if len(kept) < len(p.cuts) {
		p.DeleteRows(marked)
		p.cuts = kept
	}
}

// syncRow tells the linear program the bounds of cut i.
func (p *program) syncRow(i int) {
	lo, hi := p.cuts[i].limits()
	p.SetRow(p.n+i, lo, hi)
}

// support returns the current solution.
func (p *program) support() *cuts.Support {
	var flows []cuts.Flow
	for j, x := range p.Values() {
		if x > 1e-6 {
			flows = append(flows, cuts.Flow{A: p.edges[j].A, B: p.edges[j].B, X: x})
		}
	}
	return cuts.NewSupport(p.n, flows)
}
