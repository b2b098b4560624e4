package mapfile

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// isGap reports whether c may stand between the cells of a row.
func isGap(c byte) bool { return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '|' }

// isFramed reports whether line opens a maze drawing or a table with bars.
func (ls legends) isFramed(line []byte) bool {
	if len(line) < 3 {
		return false
	}
	first, _ := utf8.DecodeRune(line)
	first = plainer(first)
	return (first == '+' || first == '|') && ls[0].role(first) == noRole || postPitch(line) > 2
}

// readRows reads a floor of one row to a line. width is its header's, or 0.
func (r *reader) readRows(b *block, width int) (*Map, error) {
	if d, ok := findDrawing(b); ok && width == 0 {
		return r.readDrawing(d)
	}
	if first := bytes.TrimSpace(b.text); r.legends.isFramed(first) && first[0] != 'o' {
		return r.paint(b, func(p *picture) error { return drawTable(p, b) })
	}
	symbols := b.symbols(b.text)
	l, _ := r.legends.best(symbols)
	s := measureSpacing(b, l, symbols)
	if !s.positional {
		return r.paint(b, func(p *picture) error {
			p.width = width
			s.draw(p, b)
			return nil
		})
	}
	c := findColumns(b, l, width)
	m, err := r.paint(b, func(p *picture) error {
		p.width, p.pad = width, l.role(' ') == floorRole
		c.draw(p, b)
		return nil
	})
	const asDrawn = "to make every character a cell, use --legend blocks,floor=space"
	switch {
	case err == nil && c.doubled:
		m.warn("every wall is two characters wide, so two characters are read as one cell; " + asDrawn)
	case err == nil && c.spaced:
		m.warn("every second column is empty, and is read as spacing; " + asDrawn)
	}
	return m, err
}

// spacing says what the spaces of a block are for.
type spacing struct {
	positional bool      // they are cells
	gaps       [256]bool // otherwise, the codes that are not
	any        bool      // the block has one of those
}

func measureSpacing(b *block, l *legend, symbols []rune) (s spacing) {
	for _, c := range []byte(" \t,;|\"") {
		s.gaps[c] = c == ' ' || l.role(rune(c)) == noRole
		s.any = s.any || s.gaps[c] && slices.Contains(symbols, rune(c))
	}
	spelled := slices.ContainsFunc(symbols, func(c rune) bool { return c != ' ' && l.role(c) == floorRole || c == ',' })
	s.positional = l.role(' ') != noRole && !spelled
	var parted, joined bool // some row has cells with a gap between them; with none
	for _, row := range b.rows {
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
func (s *spacing) draw(p *picture, b *block) {
	for offset, row := range b.rows {
		for x := 0; x < len(row); x++ {
			from := x
			if !s.any {
				x = len(row)
			}
			for x < len(row) && !s.gaps[row[x]] {
				x++
			}
			if x > from {
				p.add(offset+from, row[from:x]...)
			}
		}
		p.endRow()
	}
}

// columns says where the cells of a block stand when a space is one too.
type columns struct {
	indent  int
	spaced  bool // every second column is empty
	doubled bool // a cell is two characters
}

func findColumns(b *block, l *legend, width int) columns {
	c := columns{indent: len(b.text)}
	longest, rows := 0, 0
	for _, row := range b.rows {
		c.indent = min(c.indent, len(row)-len(bytes.TrimLeft(row, " \t")))
		longest, rows = max(longest, len(row)), rows+1
	}
	if longest-c.indent <= width {
		c.indent = max(longest-width, 0)
		return c
	}
	if rows < 2 || l.name == customLegend || l.role(' ') == noRole {
		return c
	}
	c.spaced, c.doubled = longest-c.indent > 1, rows > 2 && longest-c.indent > 4
	var above []byte
	thin := false // some wall is one line thick, so the whole map is not just drawn large
	n := 0
	for _, row := range b.rows {
		row = row[c.indent:]
		for x := 0; x < len(row) && (c.spaced || c.doubled); x += 2 {
			left, right := pair(row, x)
			c.spaced = c.spaced && right == ' '
			c.doubled = c.doubled && left != '.' && (left == right && l.role(b.symbol(left)) <= wallRole || isMark(l, b, left, right))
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
func isMark(l *legend, b *block, left, right byte) bool {
	return (left == right || min(left, right) == ' ') && l.role(b.symbol(max(left, right))) > wallRole
}

func (c columns) draw(p *picture, b *block) {
	for offset, row := range b.rows {
		if !c.spaced && !c.doubled {
			p.add(offset+c.indent, row[c.indent:]...)
		}
		for x := c.indent; x < len(row) && (c.spaced || c.doubled); x += 2 {
			p.add(offset+x, max(pair(row, x)))
		}
		p.endRow()
	}
}

// drawTable reads cells between bars, as Markdown and database shells print them.
func drawTable(p *picture, b *block) error {
	n := 0
	for offset, row := range b.rows {
		n++
		if isTableRule(b, row) {
			// Markdown insists on a heading, which people leave empty.
			if n == 2 && len(bytes.Trim(p.codes, "\x00")) == 0 {
				p.codes, p.ends = p.codes[:0], p.ends[:0]
			}
			continue
		}
		bar := bytes.IndexByte(row, '|') + 1
		for cell := range bytes.SplitSeq(bytes.TrimSuffix(row[bar:], []byte{'|'}), []byte{'|'}) {
			if len(bytes.TrimSpace(cell)) == 0 {
				p.add(offset+bar, blank)
			}
			for i, code := range cell {
				if !isSpace(code) {
					p.add(offset+bar+i, code)
				}
			}
			bar += len(cell) + 1
		}
		p.endRow()
	}
	return nil
}

// isTableRule tells a line between rows from a row of the compass legend's floor.
func isTableRule(b *block, row []byte) bool {
	if len(bytes.Trim(row, "+|-=: \t")) > 0 || !bytes.ContainsAny(row, "-=") {
		return false
	}
	return bytes.ContainsAny(row, "+:") || bytes.Contains(row, []byte("--")) && bytes.Count(row, []byte{'|'}) > 2 ||
		!bytes.Contains(row, []byte("| ")) && bytes.Contains(b.text[:min(len(b.text), 2*len(row))], []byte("| "))
}
