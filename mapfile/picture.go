package mapfile

import (
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// maxPlaces is the most targets or exits that a file may hold.
const maxPlaces = 2_000_000

const legendHint = "say what the symbols mean, as in --legend wall=#,floor=.,start=@,target=$,exit=E"

// blank is the code of a cell that its layout leaves empty, and so floor in any legend.
const blank = 0

// A picture is a map's symbols, row by row, freed of their layout.
type picture struct {
	codes []byte
	ends  []int32 // of the rows in codes
	pad   bool    // short rows have lost floor at their ends
	width int     // what a header says, or 0

	// A picture keeps no offsets, which would outweigh it. To place an error, it
	// is drawn again while watching for the cell.
	watch *grid.Cell
	found int
}

// add appends cells that stand side by side in the text, from offset on.
func (p *picture) add(offset int, codes ...byte) {
	if p.watch != nil && p.watch.Y == len(p.ends) {
		if i := p.watch.X - (len(p.codes) - p.rowStart(len(p.ends))); i >= 0 {
			p.found = offset + min(i, len(codes))
		}
	}
	p.codes = append(p.codes, codes...)
}

// endRow ends the row, if it has any cell.
func (p *picture) endRow() {
	if len(p.codes) > p.rowStart(len(p.ends)) {
		p.ends = append(p.ends, int32(len(p.codes)))
	}
}

func (p *picture) rowStart(y int) int {
	if y == 0 {
		return 0
	}
	return int(p.ends[y-1])
}

func (p *picture) row(y int) []byte { return p.codes[p.rowStart(y):p.ends[y]] }

// wantedWidth returns the width that the rows should have.
func (p *picture) wantedWidth() int {
	width := p.width
	switch {
	case width > 0:
	case p.pad:
		for y := range p.ends {
			width = max(width, len(p.row(y)))
		}
	case len(p.ends) > 2 && len(p.row(1)) == len(p.row(2)):
		width = len(p.row(1))
	case len(p.ends) > 0:
		width = len(p.row(0))
	}
	return width
}

// A key turns a picture into a map.
type key struct {
	legend *legend
	roles  [256]role // by code
	alphabet
	at func(grid.Cell) *ParseError // places an error at a cell, or just past the end of its row
}

func newKey(l *legend, a alphabet, symbols []rune) *key {
	k := &key{legend: l, alphabet: a}
	for _, c := range symbols {
		k.roles[k.code(c)] = l.role(c)
	}
	k.roles[blank] = floorRole
	return k
}

// paint reads a block in the layout that draw knows.
func (r *reader) paint(b *block, draw func(*picture) error) (*Map, error) {
	p := &picture{codes: make([]byte, 0, min(len(b.text), grid.MaxCells))}
	if err := draw(p); err != nil {
		return nil, err
	}
	symbols := b.symbols(p.codes)
	l, _ := r.legends.best(symbols)
	k := newKey(l, b.alphabet, symbols)
	k.at = func(c grid.Cell) *ParseError {
		again := &picture{watch: &c}
		_ = draw(again) // it has succeeded once
		return b.at(again.found)
	}
	m, err := k.build(p)
	if err == nil {
		m.Format, m.Line = Text, b.line
	}
	return m, err
}

func (k *key) build(p *picture) (*Map, error) {
	width, height := p.wantedWidth(), len(p.ends)
	if err := grid.CheckSize(width, height); err != nil {
		return nil, fault.Saying(k.at(grid.Cell{}), "", "%v", err)
	}
	for y := range height {
		if n := len(p.row(y)); n > width || n < width && !p.pad {
			// A symbol that is no cell may be what throws the count out.
			for above := range y + 1 {
				if x := slices.IndexFunc(p.row(above), func(code byte) bool { return k.roles[code] == noRole }); x >= 0 {
					return nil, k.unknown(p.row(above)[x], grid.Cell{X: x, Y: above})
				}
			}
			return nil, fault.Saying(k.at(grid.Cell{X: min(n, width), Y: y}), "give every row the same number of cells", "this row has %d cells, not %d", n, width)
		}
	}
	m := &Map{Legend: k.legend.name}
	kinds := make([]grid.Kind, width*height)
	for y := range height {
		out := kinds[y*width:]
		for x, code := range p.row(y) {
			// Floor and wall share a path, as a branch between them would be mispredicted.
			if kind := k.roles[code] - floorRole; kind <= wallRole-floorRole {
				out[x] = grid.Kind(kind)
			} else if err := k.mark(m, code, grid.Cell{X: x, Y: y}); err != nil {
				return nil, err
			}
		}
	}
	var err error
	m.Grid, err = grid.New(width, height, kinds)
	return m, err
}

func (k *key) mark(m *Map, code byte, c grid.Cell) error {
	switch k.roles[code] {
	case startRole:
		if m.Start != nil {
			first := k.at(*m.Start)
			return fault.Saying(k.at(c), "keep one start; if the symbol means something else, "+legendHint, "second start; the first is at %d:%d", first.Line, first.Col)
		}
		m.Start = &c
	case targetRole:
		m.Targets = append(m.Targets, c)
	case exitRole:
		m.Exits = append(m.Exits, c)
	default:
		return k.unknown(code, c)
	}
	if max(len(m.Targets), len(m.Exits)) > maxPlaces {
		return fault.Saying(k.at(c), "to visit every cell, use --targets all", "the map is past the limit of 2 million targets or exits")
	}
	return nil
}

func (k *key) unknown(code byte, c grid.Cell) error {
	hint := fmt.Sprintf("the %s legend has %v; for others, %s", k.legend.name, k.legend, legendHint)
	return fault.Saying(k.at(c), hint, "unknown symbol %q", k.symbol(code))
}
