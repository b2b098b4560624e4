package text

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// isFramed reports whether line opens a maze drawing or a table with bars.
func isFramed(ls layout.Legends, line []byte) bool {
	if len(line) < 3 {
		return false
	}
	first, _ := utf8.DecodeRune(line)
	first = source.Plainer(first)
	return (first == '+' || first == '|') && ls[0].Role(first) == layout.NoRole || postPitch(line) > 2
}

// readRows reads a floor of one row to a line. width is its header's, or 0.
func (r *Reader) readRows(b *source.Block, width int) (*layout.Map, error) {
	if d, ok := findDrawing(b); ok && width == 0 {
		return r.readDrawing(d)
	}
	if first := bytes.TrimSpace(b.Text); isFramed(r.Legends, first) && first[0] != 'o' {
		return r.paint(b, func(p *layout.Picture) error { return drawTable(p, b) })
	}
	symbols := b.Symbols(b.Text)
	l, _ := r.Legends.Best(symbols)
	s := measureSpacing(b, l, symbols)
	if !s.positional {
		return r.paint(b, func(p *layout.Picture) error {
			p.Width = width
			s.draw(p, b)
			return nil
		})
	}
	c := findColumns(b, l, width)
	m, err := r.paint(b, func(p *layout.Picture) error {
		p.Width, p.Pad = width, l.Role(' ') == layout.FloorRole
		c.draw(p, b)
		return nil
	})
	const asDrawn = "to make every character a cell, use --legend blocks,floor=space"
	switch {
	case err == nil && c.doubled:
		m.Warn("every wall is two characters wide, so two characters are read as one cell; " + asDrawn)
	case err == nil && c.spaced:
		m.Warn("every second column is empty, and is read as spacing; " + asDrawn)
	}
	return m, err
}

// spacing says what the spaces of a block are for.
type spacing struct {
	positional bool      // they are cells
	gaps       [256]bool // otherwise, the codes that are not
	any        bool      // the block has one of those
}

func measureSpacing(b *source.Block, l *layout.Legend, symbols []rune) (s spacing) {
	for _, c := range []byte(" \t,;|\"") {
		s.gaps[c] = c == ' ' || l.Role(rune(c)) == layout.NoRole
		s.any = s.any || s.gaps[c] && slices.Contains(symbols, rune(c))
	}
	spelled := slices.ContainsFunc(symbols, func(c rune) bool { return c != ' ' && l.Role(c) == layout.FloorRole || c == ',' })
	s.positional = l.Role(' ') != layout.NoRole && !spelled
	var parted, joined bool // some row has cells with a gap between them; with none
	for _, row := range b.Rows {
		if s.positional || !s.any {
			break
		}
		row = bytes.TrimLeft(row, " \t\"")
		for x := 1; x < len(row); x++ {
			parted = parted || s.gaps[row[x-1]] && !s.gaps[row[x]]
			joined = joined || !s.gaps[row[x-1]] && !s.gaps[row[x]]
		}
		s.positional = parted && joined
	}
	return s
}

// draw takes every symbol for a cell, however the rows are spaced or indented.
func (s *spacing) draw(p *layout.Picture, b *source.Block) {
	for offset, row := range b.Rows {
		for x := 0; x < len(row); x++ {
			from := x
			if !s.any {
				x = len(row)
			}
			for x < len(row) && !s.gaps[row[x]] {
				x++
			}
			if x > from {
				p.Add(offset+from, row[from:x]...)
			}
		}
		p.EndRow()
	}
}

// columns says where the cells of a block stand when a space is one too.
type columns struct {
	indent  int
	spaced  bool // every second column is empty
	doubled bool // a cell is two characters
}

func findColumns(b *source.Block, l *layout.Legend, width int) columns {
	c := columns{indent: len(b.Text)}
	longest, rows := 0, 0
	for _, row := range b.Rows {
		c.indent = min(c.indent, len(row)-len(bytes.TrimLeft(row, " \t")))
		longest, rows = max(longest, len(row)), rows+1
	}
	if longest-c.indent <= width {
		c.indent = max(longest-width, 0)
		return c
	}
	if rows < 2 || l.Name == layout.CustomLegend || l.Role(' ') == layout.NoRole {
		return c
	}
	c.spaced, c.doubled = longest-c.indent > 1, rows > 2 && longest-c.indent > 4
	var above []byte
	thin := false // some wall is one line thick, so the whole map is not just drawn large
	n := 0
	for _, row := range b.Rows {
		row = row[c.indent:]
		for x := 0; x < len(row) && (c.spaced || c.doubled); x += 2 {
			left, right := pair(row, x)
			c.spaced = c.spaced && right == ' '
			c.doubled = c.doubled && left != '.' && (left == right && l.Role(b.Symbol(left)) <= layout.WallRole || isMark(l, b, left, right))
		}
		thin = thin || n%2 == 1 && !bytes.Equal(row, above)
		above, n = row, n+1
	}
	c.doubled = c.doubled && thin && !c.spaced
	return c
}

func pair(row []byte, x int) (left, right byte) {
	if x+1 == len(row) {
		return row[x], ' '
	}
	return row[x], row[x+1]
}

// isMark reports whether two characters are one mark, twice or beside a space.
func isMark(l *layout.Legend, b *source.Block, left, right byte) bool {
	return (left == right || min(left, right) == ' ') && l.Role(b.Symbol(max(left, right))) > layout.WallRole
}

func (c columns) draw(p *layout.Picture, b *source.Block) {
	for offset, row := range b.Rows {
		if !c.spaced && !c.doubled {
			p.Add(offset+c.indent, row[c.indent:]...)
		}
		for x := c.indent; x < len(row) && (c.spaced || c.doubled); x += 2 {
			p.Add(offset+x, max(pair(row, x)))
		}
		p.EndRow()
	}
}

// drawTable reads cells between bars, as Markdown and database shells print them.
func drawTable(p *layout.Picture, b *source.Block) error {
	n := 0
	for offset, row := range b.Rows {
		n++
		if isTableRule(b, row) {
			// Markdown insists on a heading, which people leave empty.
			if n == 2 && len(bytes.Trim(p.Codes, "\x00")) == 0 {
				p.Codes, p.Ends = p.Codes[:0], p.Ends[:0]
			}
			continue
		}
		bar := bytes.IndexByte(row, '|') + 1
		for cell := range bytes.SplitSeq(bytes.TrimSuffix(row[bar:], []byte{'|'}), []byte{'|'}) {
			if len(bytes.TrimSpace(cell)) == 0 {
				p.Add(offset+bar, layout.Blank)
			}
			for i, code := range cell {
				if !source.IsSpace(code) {
					p.Add(offset+bar+i, code)
				}
			}
			bar += len(cell) + 1
		}
		p.EndRow()
	}
	return nil
}

// isTableRule tells a line between rows from a row of the compass legend's floor.
func isTableRule(b *source.Block, row []byte) bool {
	if len(bytes.Trim(row, "+|-=: \t")) > 0 || !bytes.ContainsAny(row, "-=") {
		return false
	}
	return bytes.ContainsAny(row, "+:") || bytes.Contains(row, []byte("--")) && bytes.Count(row, []byte{'|'}) > 2 ||
		!bytes.Contains(row, []byte("| ")) && bytes.Contains(b.Text[:min(len(b.Text), 2*len(row))], []byte("| "))
}

// paint reads a block in the layout that draw knows.
func (r *Reader) paint(b *source.Block, draw func(*layout.Picture) error) (*layout.Map, error) {
	p := &layout.Picture{Codes: make([]byte, 0, min(len(b.Text), grid.MaxCells))}
	if err := draw(p); err != nil {
		return nil, err
	}
	symbols := b.Symbols(p.Codes)
	l, _ := r.Legends.Best(symbols)
	k := layout.NewKey(l, b.Alphabet, symbols)
	k.At = func(c grid.Cell) *fault.Error {
		again := &layout.Picture{Watch: &c}
		_ = draw(again) // it has succeeded once
		return b.At(again.Found)
	}
	m, err := k.Build(p)
	if err == nil {
		m.Format, m.Line = layout.Text, b.Line
	}
	return m, err
}
