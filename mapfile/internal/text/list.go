package text

import (
	"bytes"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// listOpening returns where a list of rows, as in Python, JSON or C, opens in
// line, or -1.
func listOpening(line []byte) int {
	for i, c := range line[:min(len(line), 200)] {
		if c != '[' && c != '{' {
			continue
		}
		before, after := bytes.TrimSpace(line[:i]), bytes.TrimSpace(line[i+1:])
		if c == '{' && !bytes.HasSuffix(before, []byte{'='}) && !bytes.HasPrefix(after, []byte{'{'}) {
			continue
		}
		if len(after) == 0 || bytes.IndexByte([]byte(`[{("'#`), after[0]) >= 0 || len(before) == 0 && source.IsDigit(after[0]) {
			return i
		}
	}
	return -1
}

// readList reads the list that opens on the next line.
func (r *Reader) readList() (*layout.Map, error) {
	first := r.take()
	last, text := first, r.text(first)
	text = text[listOpening(text):]
	for depth, deepest := 0, 0; ; text = r.text(last) {
		for _, c := range text {
			depth += nesting(c)
			deepest = max(deepest, depth)
		}
		if depth <= 0 && (deepest > 1 || !bytes.HasPrefix(r.text(r.filled(0)), []byte{'['})) {
			break
		}
		last = r.take()
		if last.kind == end {
			return nil, fault.Saying(r.at(first), "end it with ]", "the list that opens here is never closed")
		}
	}
	b := body{Block: source.NewBlock(r.lines.Between(first.from, last.to), first.number())}
	return r.paint(b, func(p *layout.Picture) error { return drawList(p, b.Block) })
}

func nesting(c byte) int {
	switch c {
	case '[', '{':
		return 1
	case ']', '}':
		return -1
	}
	return 0
}

// drawList takes a string of several characters, or an innermost list, for a row.
func drawList(p *layout.Picture, b *source.Block) error {
	text := b.Text
	first, _, _ := bytes.Cut(text, []byte{'\n'})
	indent := len(first) - len(bytes.TrimLeft(first, " \t"))
	depth := 0
	for i := indent + max(listOpening(first[indent:]), 0); i < len(text); i++ {
		rest := text[i:]
		switch c := rest[0]; {
		case nesting(c) != 0 || c == '(' || c == ')':
			p.EndRow()
			depth += nesting(c)
			if depth <= 0 {
				i += bytes.IndexByte(rest, '\n')
			}
		case source.IsSpace(c) || c == ',':
		case c == '#' && source.IsSpace(rest[1]) || c == '/' && rest[1] == '/':
			i += bytes.IndexByte(rest, '\n')
		case c == '"' || c == '\'':
			n := 1
			for rest[n] != c && rest[n] != '\n' {
				n++
			}
			if rest[n] != c {
				return fault.Saying(b.At(i), "", "this quote is never closed")
			}
			addString(p, i+1, rest[1:n])
			i += n
		default:
			word := rest[:1+bytes.IndexAny(rest[1:], " \t\n,])}")]
			// NumPy prints whole numbers as 1. and Python as 1.0.
			if len(word) > 1 && string(word[1:]) != "." && string(word[1:]) != ".0" {
				c = b.Code(b.Original(word))
			}
			p.Add(i, c)
			i += len(word) - 1
		}
	}
	p.EndRow()
	return nil
}

func addString(p *layout.Picture, offset int, text []byte) {
	if len(text) == 0 || string(text) == " " {
		p.Add(offset, layout.Blank)
		return
	}
	p.Add(offset, text...)
	if len(text) > 1 {
		p.EndRow()
	}
}
