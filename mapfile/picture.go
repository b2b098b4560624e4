package mapfile

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
)

// maxPlaces is the most targets or exits that a file may hold.
const maxPlaces = 2_000_000

const legendHint = "say what the symbols mean, as in --legend wall=#,floor=.,start=@,target=$,exit=E"

// blank is the code of a cell that its layout leaves empty, and so floor in any legend.
const blank = 0

// parseSize reads a width and a height, and checks them against the limit.
func parseSize(w, h string) (width, height int, err error) {
	width, errW := strconv.Atoi(w)
	height, errH := strconv.Atoi(h)
	if errW != nil || errH != nil {
		return 0, 0, fmt.Errorf("%.30s x %.30s is not a size within the limit of 8192 x 8192 cells", w, h)
	}
	return width, height, grid.CheckSize(width, height)
}

// An alphabet gives each character outside ASCII a code of one byte.
type alphabet []rune

// code returns the byte for c. Past 127 characters, the rest share one.
func (a *alphabet) code(c rune) byte {
	if c < utf8.RuneSelf {
		return byte(c)
	}
	i := slices.Index(*a, c)
	if i < 0 {
		if i = len(*a); i == 127 {
			return 255
		}
		*a = append(*a, c)
	}
	return byte(utf8.RuneSelf + i)
}

func (a *alphabet) symbol(code byte) rune {
	switch i := int(code) - utf8.RuneSelf; {
	case i < 0:
		return rune(code)
	case i < len(*a):
		return (*a)[i]
	}
	return utf8.RuneError
}

// symbols returns the distinct characters that codes stand for.
func (a *alphabet) symbols(codes []byte) []rune {
	var seen [256]bool
	for _, c := range codes {
		seen[c] = true
	}
	symbols := make([]rune, 0, 8)
	for c, ok := range seen {
		if ok {
			symbols = append(symbols, a.symbol(byte(c)))
		}
	}
	return symbols
}

// A block is the lines of one floor.
type block struct {
	source []byte
	line   int    // the number of the first
	text   []byte // source with one byte for each character
	alphabet
}

func newBlock(source []byte, line int) *block {
	b := &block{source: source, line: line, text: source}
	if utf8.RuneCount(source) == len(source) && utf8.Valid(source) {
		return b
	}
	b.text = make([]byte, 0, utf8.RuneCount(source))
	for _, c := range string(source) {
		b.text = append(b.text, b.code(plainer(c)))
	}
	return b
}

// plainer returns the ASCII for what word processors and box drawing put in its place.
func plainer(c rune) rune {
	switch {
	case c < utf8.RuneSelf:
	case unicode.IsSpace(c):
		return ' '
	case c == '─' || c == '━' || c == '═':
		return '-'
	case c == '│' || c == '┃' || c == '║':
		return '|'
	case c >= '┌' && c <= '╰':
		return '+'
	case c == '‘' || c == '’':
		return '\''
	case c == '“' || c == '”':
		return '"'
	}
	return c
}

// rows yields each line that is not blank, without its trailing space, and its offset.
func (b *block) rows(yield func(int, []byte) bool) {
	offset := 0
	for line := range bytes.Lines(b.text) {
		end := len(line)
		for end > 0 && isSpace(line[end-1]) {
			end--
		}
		if end > 0 && !yield(offset, line[:end]) {
			return
		}
		offset += len(line)
	}
}

// at places an error at an offset into the text.
func (b *block) at(offset int) *ParseError {
	before := b.text[:offset]
	n := bytes.Count(before, []byte{'\n'})
	e := &ParseError{Line: b.line + n, Col: offset - bytes.LastIndexByte(before, '\n')}
	for line := range bytes.Lines(b.source) {
		if n--; n < 0 {
			e.Source = string(bytes.TrimSuffix(line, []byte{'\n'}))
			break
		}
	}
	return e
}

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
		return nil, k.at(grid.Cell{}).saying("", "%v", err)
	}
	for y := range height {
		if n := len(p.row(y)); n > width || n < width && !p.pad {
			return nil, k.at(grid.Cell{X: min(n, width), Y: y}).saying("give every row the same number of cells", "this row has %d cells, not %d", n, width)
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
			return k.at(c).saying("keep one start; if the symbol means something else, "+legendHint, "second start; the first is at %d:%d", first.Line, first.Col)
		}
		m.Start = &c
	case targetRole:
		m.Targets = append(m.Targets, c)
	case exitRole:
		m.Exits = append(m.Exits, c)
	default:
		hint := fmt.Sprintf("the %s legend has %v; for others, %s", k.legend.name, k.legend, legendHint)
		return k.at(c).saying(hint, "unknown symbol %q", k.symbol(code))
	}
	if max(len(m.Targets), len(m.Exits)) > maxPlaces {
		return k.at(c).saying("to visit every cell, use --targets all", "the map is past the limit of 2 million targets or exits")
	}
	return nil
}
