package judge

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// A floor is one case of a task.
type floor struct {
	line          int
	width, height int
	kinds         []grid.Kind
	start         grid.Cell
	goals         []grid.Cell // the dirty cells, or the exits
	k             int
}

// The meanings of a byte follow the two that are kinds of cell.
const (
	startCode = grid.Blocked + 1 + iota
	goalCode
	gapCode
	unknownCode
)

// A legend gives the meaning of every byte.
type legend struct {
	codes   [256]grid.Kind
	symbols [gapCode]byte
}

func newLegend(open, wall, start, goal byte) *legend {
	l := &legend{symbols: [...]byte{grid.Free: open, grid.Blocked: wall, startCode: start, goalCode: goal}}
	for c := range l.codes {
		l.codes[c] = unknownCode
	}
	l.codes[' '], l.codes['\t'] = gapCode, gapCode
	for code, c := range l.symbols {
		l.codes[c] = grid.Kind(code)
		if c >= 'A' {
			l.codes[c^('a'-'A')] = grid.Kind(code)
		}
	}
	return l
}

// A parser reads the numbers and floors of a task.
type parser struct {
	name   string
	lines  *textfile.Scanner
	line   []byte // the last one read
	unread bool   // more has read it ahead
	begun  bool
	emit   func(f floor, work int)

	header     []byte // a copy of the last line of numbers
	headerLine int

	// Floors are cut from these, so that most cost no allocation.
	kinds []grid.Kind
	goals []grid.Cell
}

// more reports whether a line that is not blank is left, and makes it p.line.
func (p *parser) more() bool {
	for !p.unread {
		line, ok := p.lines.Next()
		if !ok {
			return false
		}
		p.line, p.unread = line, len(line) > 0 && (line[0] > ' ' || len(bytes.TrimSpace(line)) > 0)
	}
	return true
}

func (p *parser) next() bool {
	ok := p.more()
	p.unread = false
	return ok
}

// fault places an error at an offset into the last line, or at its first symbol.
func (p *parser) fault(offset int, hint, format string, args ...any) error {
	return p.faultAt(p.lines.Line(), p.line, offset, hint, fmt.Sprintf(format, args...))
}

func (p *parser) faultAt(number int, line []byte, offset int, hint, msg string) error {
	offset = max(offset, len(line)-len(bytes.TrimLeft(line, " \t")))
	return &mapfile.ParseError{File: p.name, Line: number, Col: utf8.RuneCount(line[:offset]) + 1, Source: string(line), Msg: msg, Hint: hint}
}

// failure returns what stopped the reading, which is a truer cause than the
// mistake that a text cut short seems to have.
func (p *parser) failure(mistake error) error {
	if e, ok := errors.AsType[*fault.Error](p.lines.Err()); ok {
		return &mapfile.ParseError{File: p.name, Line: e.Line, Msg: e.Msg, Hint: e.Hint}
	}
	return cmp.Or(p.lines.Err(), mistake)
}

// numbers reads n whole numbers, on one line or several. want describes them.
func (p *parser) numbers(want string, n int) (values [3]int, err error) {
	for have := 0; have < n; {
		if !p.next() {
			e := &mapfile.ParseError{File: p.name, Line: p.lines.Line(), Msg: "the input ends too soon", Hint: "expected " + want}
			if !p.begun {
				e.Line, e.Msg = 0, "the input is empty"
			}
			return values, e
		}
		p.begun, p.header, p.headerLine = true, append(p.header[:0], p.line...), p.lines.Line()
		rest := p.line
		for word := range bytes.FieldsSeq(p.line) {
			offset := len(p.line) - len(rest) + bytes.Index(rest, word)
			rest = p.line[offset+len(word):]
			v, err := strconv.Atoi(string(word))
			switch {
			case errors.Is(err, strconv.ErrRange):
				return values, p.fault(offset, "", "%.30s is past every limit", word)
			case err != nil && have == 0 && p.kinds != nil:
				return values, p.fault(offset, "if this is one more row of the floor above, correct that floor's header", "expected %s", want)
			case err != nil || v < 0 || have == n:
				return values, p.fault(offset, "judge reads the contest's format only; tour and escape read any other", "expected %s", want)
			}
			values[have] = v
			have++
		}
	}
	return values, nil
}

// floor reads the rows that the last numbers announce.
func (p *parser) floor(width, height int, l *legend) (floor, error) {
	f := floor{line: p.headerLine, width: width, height: height, start: grid.Cell{X: -1}}
	if err := grid.CheckSize(width, height); err != nil {
		return f, p.faultAt(f.line, p.header, 0, "", err.Error())
	}
	p.kinds = p.kinds[len(p.kinds):]
	if cap(p.kinds) < width*height {
		// A large floor grows with its rows, not with what its header claims.
		p.kinds = make([]grid.Kind, 0, 32<<10)
	}
	p.goals = p.goals[len(p.goals):]
	if cap(p.goals) < 32 {
		p.goals = make([]grid.Cell, 0, 1<<10)
	}
	for y := range height {
		if !p.next() {
			return f, p.faultAt(f.line, p.header, 0, "correct the header, or add the missing rows", fmt.Sprintf("the header gives %d rows, but %d follow", height, y))
		}
		if err := p.row(&f, y, l); err != nil {
			return f, err
		}
	}
	if f.start.X < 0 {
		return f, p.faultAt(f.line, p.header, 0, fmt.Sprintf("mark it with %c", l.symbols[startCode]), "this floor has no start")
	}
	f.kinds, f.goals = slices.Clip(p.kinds), slices.Clip(p.goals)
	return f, nil
}

func (p *parser) row(f *floor, y int, l *legend) error {
	n, room := len(p.kinds), min(f.width, len(p.line))
	if cap(p.kinds)-n < room {
		p.kinds = slices.Grow(p.kinds, min(max(room, 4*n), f.width*f.height-n))
	}
	p.kinds = p.kinds[:n+room]
	out, x := p.kinds[n:], 0
	for i, c := range p.line {
		// Floor and wall share a path, as a branch between them would be mispredicted.
		code := l.codes[c]
		if code <= grid.Blocked && x < len(out) {
			out[x] = code
			x++
		} else if code != gapCode {
			if err := p.mark(f, grid.Cell{X: x, Y: y}, i, l); err != nil {
				return err
			}
			x++
		}
	}
	if x < f.width {
		return p.fault(len(p.line), sizeHint(f, x), "this row has %d cells, not %d", x, f.width)
	}
	return nil
}

// mark deals with the symbol at an offset into the line, which is no plain cell of the row.
func (p *parser) mark(f *floor, c grid.Cell, offset int, l *legend) error {
	switch code := l.codes[p.line[offset]]; {
	case code == unknownCode && c.X == 0 && p.line[offset]-'0' < 10 && bytes.ContainsAny(bytes.TrimSpace(p.line), " \t"):
		return p.fault(offset, "correct the header, or add the missing rows", "the header on line %d gives %d rows, but %d follow", f.line, f.height, c.Y)
	case code == unknownCode:
		symbol, _ := utf8.DecodeRune(p.line[offset:])
		s := l.symbols
		return p.fault(offset, fmt.Sprintf("this task has only %c %c %c and %c", s[0], s[1], s[2], s[3]), "unknown symbol %q", symbol)
	case c.X == f.width:
		cells := len(bytes.Join(bytes.Fields(p.line), nil))
		return p.fault(offset, sizeHint(f, cells), "this row has %d cells, not %d", cells, f.width)
	case code == goalCode && len(p.goals) == tour.MaxTargets:
		return p.fault(offset, "", "the floor is past the limit of 2 million marked cells")
	case code == goalCode:
		p.goals = append(p.goals, c)
	case f.start.X >= 0:
		return p.fault(offset, fmt.Sprintf("keep one %c", l.symbols[startCode]), "second start; the first is in cell %v", f.start)
	default:
		f.start = c
	}
	return nil
}

func sizeHint(f *floor, cells int) string {
	if cells == f.height {
		return "the header may have its two sizes the wrong way round"
	}
	return "give every row the number of cells that the header says"
}
