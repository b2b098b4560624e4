package text

import (
	"bytes"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// lines is the legend of a floor in a frame, whose inner walls are drawn like the frame.
var lines = layout.NewLegend("blocks", ". ", "#█+-|", "S@", "*$", "EG")

// isFramed reports whether text opens a maze drawing, a frame or a table with bars.
func (r *Reader) isFramed(text []byte) bool {
	if len(text) < 3 {
		return false
	}
	first, _ := utf8.DecodeRune(text)
	first = source.Plainer(first)
	return (first == '+' || first == '|') && r.Spec.Legends[0].Role(first) == layout.NoRole || postPitch(text) > 2
}

// readFramed reads rows that have bars at their sides and are no maze drawing.
func (r *Reader) readFramed(b body) (*layout.Map, error) {
	var top, bottom []byte
	indent, bars, rows := 0, 0, 0
	table, closed := true, true
	for _, row := range b.rows {
		text := bytes.TrimLeft(row, " \t")
		if rows == 0 {
			top, indent = text, len(row)-len(text)
		}
		rows, bottom = rows+1, text
		last := text[len(text)-1]
		closed = closed && len(row) == indent+len(top) && len(text) == len(top) && isBorder(text[0]) && isBorder(last)
		if !isTableRule(b.Block, text) {
			n := bytes.Count(text, []byte{'|'})
			table = table && text[0] == '|' && last == '|' && (bars == 0 || n == bars)
			bars = n
		}
	}
	ruled := top[0] == '+'
	solid := func(text []byte) bool { return text[0] == '|' || len(bytes.Trim(text, "+-=")) == 0 }
	switch {
	case table && (bars > 2 && (!ruled || bytes.Count(top, []byte{'+'}) == bars) || !closed), !ruled && !closed:
		return r.paint(b, func(p *layout.Picture) error { return drawTable(p, b) })
	case closed && solid(top) && solid(bottom) && bars > 0 && len(top) > 2:
		b.indent, b.width = indent+1, len(top)-2
		b.ruledAbove, b.ruledBelow = ruled, bottom[0] == '+'
	}
	// A frame with a gap or a mark in it stays, as wall.
	b.extra = []layout.Legend{lines}
	return r.readRows(b)
}

func isBorder(c byte) bool { return c == '|' || c == '+' }

// drawTable reads cells between bars, as Markdown and database shells print them.
func drawTable(p *layout.Picture, b body) error {
	n := 0
	for offset, row := range b.rows {
		n++
		if isTableRule(b.Block, row) {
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
