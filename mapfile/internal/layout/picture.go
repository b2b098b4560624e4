package layout

import (
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

const LegendHint = "say what the symbols mean, as in --legend wall=#,floor=.,start=@,target=$,exit=E"

// Blank is the code of a cell that its layout leaves empty, and so floor in any legend.
const Blank = 0

// A Picture is a map's symbols, row by row, freed of their layout.
type Picture struct {
	Codes []byte
	Ends  []int32 // of the rows in codes
	Pad   bool    // short rows have lost floor at their ends
	Width int     // what a header says, or 0

	// A Picture keeps no offsets, which would outweigh it. To place an error, it
	// is drawn again while watching for the cell.
	Watch *grid.Cell
	Found int
}

// Add appends cells that stand side by side in the text, from offset on.
func (p *Picture) Add(offset int, codes ...byte) {
	if p.Watch != nil && p.Watch.Y == len(p.Ends) {
		if i := p.Watch.X - (len(p.Codes) - p.rowStart(len(p.Ends))); i >= 0 {
			p.Found = offset + min(i, len(codes))
		}
	}
	p.Codes = append(p.Codes, codes...)
}

// EndRow ends the row, if it has any cell.
func (p *Picture) EndRow() {
	if len(p.Codes) > p.rowStart(len(p.Ends)) {
		p.Ends = append(p.Ends, int32(len(p.Codes)))
	}
}

func (p *Picture) rowStart(y int) int {
	if y == 0 {
		return 0
	}
	return int(p.Ends[y-1])
}

func (p *Picture) Row(y int) []byte { return p.Codes[p.rowStart(y):p.Ends[y]] }

// wantedWidth returns the width that the rows should have.
func (p *Picture) wantedWidth() int {
	width := p.Width
	switch {
	case width > 0:
	case p.Pad:
		for y := range p.Ends {
			width = max(width, len(p.Row(y)))
		}
	case len(p.Ends) > 2 && len(p.Row(1)) == len(p.Row(2)):
		width = len(p.Row(1))
	case len(p.Ends) > 0:
		width = len(p.Row(0))
	}
	return width
}

// A Key turns a picture into a map.
type Key struct {
	Legend *Legend
	Roles  [256]Role // by code
	source.Alphabet
	At func(grid.Cell) *fault.Error // places an error at a cell, or just past the end of its row
}

func NewKey(l *Legend, a source.Alphabet, symbols []rune) *Key {
	k := &Key{Legend: l, Alphabet: a}
	for _, c := range symbols {
		k.Roles[k.Code(c)] = l.Role(c)
	}
	k.Roles[Blank] = FloorRole
	return k
}

func (k *Key) Build(p *Picture) (*Map, error) {
	width, height := p.wantedWidth(), len(p.Ends)
	if err := grid.CheckSize(width, height); err != nil {
		return nil, fault.Saying(k.At(grid.Cell{}), "", "%v", err)
	}
	for y := range height {
		if n := len(p.Row(y)); n > width || n < width && !p.Pad {
			// A symbol that is no cell may be what throws the count out.
			for above := range y + 1 {
				if x := slices.IndexFunc(p.Row(above), func(code byte) bool { return k.Roles[code] == NoRole }); x >= 0 {
					return nil, k.unknown(p.Row(above)[x], grid.Cell{X: x, Y: above})
				}
			}
			return nil, fault.Saying(k.At(grid.Cell{X: min(n, width), Y: y}), "give every row the same number of cells", "this row has %d cells, not %d", n, width)
		}
	}
	m := &Map{Legend: k.Legend.Name}
	kinds := make([]grid.Kind, width*height)
	for y := range height {
		out := kinds[y*width:]
		for x, code := range p.Row(y) {
			// Floor and wall share a path, as a branch between them would be mispredicted.
			if kind := k.Roles[code] - FloorRole; kind <= WallRole-FloorRole {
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

func (k *Key) mark(m *Map, code byte, c grid.Cell) error {
	switch k.Roles[code] {
	case StartRole:
		if m.Start != nil {
			first := k.At(*m.Start)
			return fault.Saying(k.At(c), "keep one start; if the symbol means something else, "+LegendHint, "second start; the first is at %d:%d", first.Line, first.Col)
		}
		m.Start = &c
	case TargetRole:
		m.Targets = append(m.Targets, c)
	case ExitRole:
		m.Exits = append(m.Exits, c)
	default:
		return k.unknown(code, c)
	}
	if max(len(m.Targets), len(m.Exits)) > source.MaxPlaces {
		return fault.Saying(k.At(c), "to visit every cell, use --targets all", "the map is past the limit of 2 million targets or exits")
	}
	return nil
}

func (k *Key) unknown(code byte, c grid.Cell) error {
	hint := fmt.Sprintf("the %s legend has %v; for others, %s", k.Legend.Name, k.Legend, LegendHint)
	return fault.Saying(k.At(c), hint, "unknown symbol %q", k.Symbol(code))
}
