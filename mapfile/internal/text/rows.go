package text

import (
	"bytes"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A body is the rows of one floor.
type body struct {
	*source.Block
	width    int // what a header or a frame says, or 0
	blankRow int // a blank line at least this long is a row of floor

	// Inside a frame:
	indent                 int             // the column at which the cells begin
	ruledAbove, ruledBelow bool            // the first line is the frame; the last is
	extra                  []layout.Legend // that may serve besides the usual ones
}

// never is the blankRow of a body in which no blank line is a row.
const never = math.MaxInt

// rows yields each row without its trailing space, and its offset.
func (b body) rows(yield func(int, []byte) bool) {
	next := 0
	for line := range bytes.Lines(b.Text) {
		offset := next
		next += len(line)
		if b.ruledAbove && offset == 0 || b.ruledBelow && next == len(b.Text) {
			continue
		}
		row := bytes.TrimRight(line, " \t\n\v\f")
		if len(row) == 0 && len(line) <= b.blankRow {
			continue
		}
		if b.indent > 0 && len(row) > 0 {
			offset, row = offset+b.indent, bytes.TrimRight(row[b.indent:len(row)-1], " ")
		}
		if !yield(offset, row) {
			return
		}
	}
}

// readBody reads the lines between two places as one floor.
func (r *Reader) readBody(from, to textfile.Mark, b body) (*layout.Map, error) {
	if err := r.lines.Err(); err != nil {
		return nil, err
	}
	b.Block = source.NewBlock(r.lines.Between(from, to), from.NextLine())
	unspaced := body{Block: b.Block, blankRow: never}
	first := bytes.TrimSpace(b.Text)
	d, isDrawing := findDrawing(unspaced)
	switch {
	case r.Format == layout.Drawing && d == nil:
		return nil, fault.Saying(b.At(0), "a drawing begins with a line of posts, such as +--+--+, and has walls such as |", "this is not a maze drawing")
	case r.Format == layout.Drawing, r.Format == "" && isDrawing && b.width == 0:
		return r.readDrawing(d)
	case r.isFramed(first) && first[0] != 'o':
		return r.readFramed(unspaced)
	}
	return r.readRows(b)
}

// readRows reads a floor of one row to a line.
func (r *Reader) readRows(b body) (*layout.Map, error) {
	var used []rune
	for _, code := range source.Distinct(b.inside()) {
		used = append(used, b.Symbol(code))
	}
	legends, _ := r.Spec.For(nil, b.extra...) // paint reports the error
	l, _ := legends.Best(used)
	s := measureSpacing(b, l, used)
	if !s.positional {
		return r.paint(b, func(p *layout.Picture) error {
			if b.indent == 0 { // A frame is wider than its cells if they are spaced.
				p.Width = b.width
			}
			s.draw(p, b)
			return nil
		})
	}
	c := findColumns(b, l)
	m, err := r.paint(b, func(p *layout.Picture) error {
		p.Width, p.Pad = b.width, l.Role(' ') == layout.FloorRole
		c.draw(p, b)
		return nil
	})
	const asDrawn = "to make every character a cell, use Options.Legend blocks,floor=space"
	switch {
	case err == nil && c.doubled:
		m.Warn("every wall is two characters wide, so two characters are read as one cell; " + asDrawn)
	case err == nil && c.spaced:
		m.Warn("every second column is empty, and is read as spacing; " + asDrawn)
	}
	return m, err
}

// inside returns the text of the rows without their frame.
func (b body) inside() []byte {
	if b.indent == 0 {
		return b.Text
	}
	var text []byte
	for _, row := range b.rows {
		text = append(text, row...)
	}
	return text
}

// paint reads a body in the layout that draw knows.
func (r *Reader) paint(b body, draw func(*layout.Picture) error) (*layout.Map, error) {
	p := layout.Picture{Codes: make([]byte, 0, min(len(b.Text), grid.MaxCells))}
	if err := draw(&p); err != nil {
		return nil, err
	}
	k, characters, words := r.Spec.NewKey(p, b.Alphabet)
	legends, err := r.Spec.For(words, b.extra...)
	if err != nil {
		return nil, fault.New("give each symbol one role", "%v", err)
	}
	l, _ := legends.Best(characters)
	k.Use(l)
	k.At = func(c grid.Cell) *fault.Error {
		again := &layout.Picture{Watch: &c}
		_ = draw(again) // it has succeeded once
		return b.At(again.Found)
	}
	m, err := k.Build()
	if err != nil {
		return nil, err
	}
	m.Format, m.Line = layout.Text, b.Line
	m.Rows = [2]int{b.Line, b.Line + bytes.Count(b.Text, []byte{'\n'}) - 1}
	return m, nil
}

// spellsFloor reports whether the floor has a symbol other than the space.
func spellsFloor(l *layout.Legend, used []rune) bool {
	return slices.ContainsFunc(used, func(c rune) bool { return c != ' ' && l.Role(c) == layout.FloorRole || c == ',' })
}

// spacing says what the spaces of a block are for.
type spacing struct {
	positional bool      // they are cells
	gaps       [256]bool // otherwise, the codes that are not
	any        bool      // the block has one of those
}

func measureSpacing(b body, l *layout.Legend, used []rune) (s spacing) {
	for _, c := range []byte(" \t,;|\"") {
		s.gaps[c] = c == ' ' || l.Role(rune(c)) == layout.NoRole
		s.any = s.any || s.gaps[c] && slices.Contains(used, rune(c))
	}
	s.positional = l.Role(' ') != layout.NoRole && !spellsFloor(l, used)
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
func (s *spacing) draw(p *layout.Picture, b body) {
	for offset, row := range b.rows {
		if len(row) == 0 {
			p.Add(offset, layout.Blank)
		}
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

func findColumns(b body, l *layout.Legend) columns {
	if b.indent > 0 {
		return columns{} // A frame shows where every cell is.
	}
	c := columns{indent: len(b.Text)}
	longest, rows := 0, 0
	for _, row := range b.rows {
		if len(row) == 0 {
			continue
		}
		c.indent = min(c.indent, len(row)-len(bytes.TrimLeft(row, " \t")))
		longest, rows = max(longest, len(row)), rows+1
	}
	if longest-c.indent <= b.width {
		c.indent = max(longest-b.width, 0)
		return c
	}
	if rows < 2 || l.Name == layout.CustomLegend || l.Role(' ') == layout.NoRole {
		return c
	}
	c.spaced, c.doubled = longest-c.indent > 1, rows > 2 && longest-c.indent > 4
	var above []byte
	thin := false // some wall is one line thick, so the whole map is not just drawn large
	n := 0
	for _, row := range b.rows {
		row = row[min(c.indent, len(row)):]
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
func isMark(l *layout.Legend, b body, left, right byte) bool {
	return (left == right || min(left, right) == ' ') && l.Role(b.Symbol(max(left, right))) > layout.WallRole
}

func (c columns) draw(p *layout.Picture, b body) {
	for offset, row := range b.rows {
		if len(row) == 0 {
			p.Add(offset, layout.Blank)
		} else if !c.spaced && !c.doubled {
			p.Add(offset+c.indent, row[c.indent:]...)
		}
		for x := c.indent; x < len(row) && (c.spaced || c.doubled); x += 2 {
			p.Add(offset+x, max(pair(row, x)))
		}
		p.EndRow()
	}
}
