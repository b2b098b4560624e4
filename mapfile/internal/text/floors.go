package text

import (
	"bytes"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// This file cuts a text into floors, with the help of header.go and prose.go. The
// layouts of their rows are in layout.go, list.go and drawing.go.

// NextFloor reads the next floor of a text, or returns nil after the last.
func (r *Reader) NextFloor() (*layout.Map, error) {
	var compass *int
	keep := func(headed bool) func(*layout.Map, error) (*layout.Map, error) {
		return func(m *layout.Map, err error) (*layout.Map, error) {
			r.last, r.headed = m, headed
			if err == nil {
				m.Compass = compass
			}
			return m, err
		}
	}
	skipped, title := false, false
	for adjacent := r.last != nil; ; adjacent = false {
		start := r.lines.Hold()
		line, ok := r.trimmedLine()
		if !ok {
			return nil, r.noMoreFloors(skipped)
		}
		size := numbers(line)
		switch {
		case len(line) == 0:
			title = false
		case listOpening(line) >= 0:
			return keep(false)(r.readList(start))
		case isTerminator(size) && (r.headed || r.isHeader(size)):
			return nil, r.noMoreFloors(skipped)
		case adjacent && r.headed && len(size) < 2 && r.continues(line):
			return nil, fault.Saying(r.here(start), "correct the header, or remove the row", "the floor has more rows than the %d that its header gives", r.last.Grid.Height())
		case len(size) > 1 && r.isHeader(size):
			compass = compassOf(size)
			if !r.framedNext() {
				return keep(true)(r.readHeaded(start, size))
			}
		case len(size) == 1 && r.isHeader(size): // a count of floors, or Count Luck's guess
		case r.isTitle(r.trimmedSince(start), title):
			skipped, title = true, true
		default:
			r.lines.Rewind(start)
			return keep(false)(r.readBare(start))
		}
	}
}

func (r *Reader) noMoreFloors(skipped bool) error {
	switch {
	case r.last != nil || r.lines.Err() != nil:
		return r.lines.Err()
	case skipped:
		return fault.New(layout.LegendHint, "no map found: every line reads as a title")
	}
	return fault.New("a map is a text such as o..*, a CSV layout, an image or a ROS map's YAML file", "the input is empty: it holds no map")
}

func (r *Reader) trimmedLine() ([]byte, bool) {
	line, ok := r.lines.Next()
	return bytes.TrimSpace(line), ok
}

func (r *Reader) trimmedSince(m textfile.Mark) []byte { return bytes.TrimSpace(r.lines.Since(m)) }

// rowOrBlank is trimmedLine, but keeps a line of exactly width spaces, which is a
// row of floor. It puts a blank cell at its end, so that no later trimming loses it.
func (r *Reader) rowOrBlank(width int) (row []byte, untrimmed int, ok bool) {
	line, ok := r.lines.Next()
	if width > 1 && len(line) == width && len(bytes.Trim(line, " ")) == 0 {
		line[width-1] = layout.Blank
	}
	return bytes.TrimSpace(line), len(line), ok
}

// spacesAreFloor reports whether a floor with this row may have a row of spaces alone.
func spacesAreFloor(ls layout.Legends, row []byte) bool {
	l, _ := ls.Best(layout.SymbolsIn(row))
	return l.Role(' ') == layout.FloorRole && bytes.IndexByte(row, '.') < 0
}

// peek returns the next line that is not blank, and leaves it unread. Like any
// reading, it may move the lines that were returned before.
func (r *Reader) peek() []byte {
	defer r.lines.Rewind(r.lines.Mark())
	for {
		if line, ok := r.trimmedLine(); len(line) > 0 || !ok {
			return line
		}
	}
}

// here places an error at the first symbol of the line after m, which has been read.
func (r *Reader) here(m textfile.Mark) *fault.Error {
	line, _, _ := bytes.Cut(r.lines.Since(m), []byte{'\n'})
	return source.AtByte(m.NextLine(), line, len(line)-len(bytes.TrimLeft(line, " \t")))
}

// continues reports whether line could be one more row of the last floor.
func (r *Reader) continues(line []byte) bool {
	l, unknown := r.Legends.Best(layout.SymbolsIn(line))
	return unknown == 0 && (l.Name == r.last.Legend || !source.IsDigit(line[0]))
}

// framedNext reports whether a list, a drawing or a table comes next. Each shows
// its own size, so a header above it is only a title.
func (r *Reader) framedNext() bool {
	next := r.peek()
	return listOpening(next) >= 0 || isFramed(r.Legends, next)
}

// A cellBudget stops the reading of rows once they cannot be a map within the limit.
type cellBudget struct{ rows, width, cells int }

func (b *cellBudget) spend(line []byte, number int) error {
	if len(line) == 0 {
		return nil
	}
	// Layouts differ in the characters that a cell takes, so only some rows show
	// their cells by their length: those of bare symbols, those with a gap after each
	// symbol, and those with a # after a space in an odd column, which rules out spaced
	// and doubled cells.
	b.rows++
	sample, width := line[:min(len(line), 64)], len(line)
	if !bytes.ContainsFunc(sample, func(c rune) bool { return c > '~' || c == '+' || source.IsGap(byte(c)) }) {
		b.cells += width
	} else if isSpacedOut(sample) {
		width -= countGaps(line)
		b.cells += width
	}
	for x := 1; x < len(sample) && len(line) > b.width; x += 2 {
		if sample[x] == '#' && sample[x-1] == ' ' && len(bytes.Trim(sample, "# ")) == 0 {
			b.width = len(line)
		}
	}
	b.cells = max(b.cells, b.width*b.rows)
	if max(b.rows, b.cells) > grid.MaxCells {
		return &fault.Error{Line: number, Msg: grid.CheckSize(width, max(b.rows, grid.MaxCells/width+1)).Error()}
	}
	return nil
}

func isSpacedOut(row []byte) bool {
	for x, c := range row {
		if source.IsGap(c) != (x%2 == 1) || c > '~' || c == '+' {
			return false
		}
	}
	return true
}

// A paragraph describes rows with no blank line between them.
type paragraph struct {
	rows, width int
	start, goal bool // it has these marks
	open        bool // a blank line ended it, so more of the floor may follow
}

// complete reports whether the rows are a floor worth answering without waiting for more.
func (p paragraph) complete() bool { return p.start && p.goal && p.rows > 1 }

// readParagraph reads up to a blank line, a header or a note, and leaves that unread.
func (r *Reader) readParagraph(floor textfile.Mark, budget *cellBudget) (paragraph, error) {
	var p paragraph
	var digits, pairs, framed bool
	spaces := 0 // the length of a row of spaces alone, if there can be one
	begin := r.lines.Mark()
	for {
		before := r.lines.Mark()
		line, untrimmed, ok := r.rowOrBlank(spaces)
		size := numbers(line)
		if p.rows == 0 && len(line) > 0 {
			if spacesAreFloor(r.Legends, line) {
				spaces = untrimmed
			}
			digits, pairs, framed = source.IsDigit(line[0]), len(size) == 2, isFramed(r.Legends, line)
			p.width = len(line)
		} else if len(line) == 0 || len(size) > 1 && !digits || len(size) == 2 && !pairs && isTerminator(size) || r.endsRows(line, p.width) {
			r.lines.Rewind(before)
			p.open = ok && len(line) == 0 && !framed
			if p.open || len(r.lines.Since(begin)) < len(r.lines.Since(floor)) { // otherwise nothing is joined
				p.start, p.goal = r.Legends.Marks(r.lines.Since(begin))
			}
			return p, r.lines.Err()
		}
		if err := budget.spend(line, r.lines.Line()); err != nil {
			return p, err
		}
		p.rows++
	}
}

func (r *Reader) endsRows(line []byte, width int) bool {
	if isRule(line) {
		_, unknown := r.Legends.Best(layout.SymbolsIn(line))
		return unknown > 0
	}
	return isProse(r.Legends, line) && !passesForRow(r.Legends, line, width)
}

// readBare reads a floor that has no header. A blank line ends it, unless the
// marks show that the rows on both sides belong together.
func (r *Reader) readBare(start textfile.Mark) (*layout.Map, error) {
	var budget cellBudget
	p, err := r.readParagraph(start, &budget)
	joined := 0
	for err == nil && p.open && (joined > 0 || !p.complete()) {
		end := r.lines.Mark()
		if next := r.peek(); len(next) != p.width || r.endsRows(next, 0) || len(numbers(next)) > 1 && p.start {
			break
		}
		for line := []byte(nil); len(line) == 0; {
			blank := r.lines.Mark()
			line, _ = r.trimmedLine()
			if len(line) > 0 {
				r.lines.Rewind(blank)
			}
		}
		var q paragraph
		q, err = r.readParagraph(start, &budget)
		if err != nil || p.start && q.start {
			r.lines.Rewind(end)
			break
		}
		if !p.start && !q.start && max(p.rows, q.rows) > 1 {
			return nil, blankLineError(end.NextLine())
		}
		joined = max(joined, end.NextLine())
		p.start, p.open = p.start || q.start, q.open
	}
	if err != nil {
		return nil, err
	}
	m, err := r.readRows(source.NewBlock(r.lines.Since(start), start.NextLine()), 0)
	switch {
	case err != nil:
		return nil, err
	case joined > 0:
		m.Warn("the rows before and after the blank line %d are read as one floor", joined)
	case r.last != nil && r.last.Start != nil && m.Start == nil && m.Grid.Width() == r.last.Grid.Width():
		return nil, fault.Saying(r.here(start), "if they belong to that floor, remove what parts them from it, or correct its header", "these rows are as wide as the floor above, and have no start of their own")
	}
	return m, nil
}

func blankLineError(line int) error {
	return &fault.Error{
		Line: line, Msg: "the rows before and after this blank line may be one floor or two",
		Hint: "remove the blank line, or put a title or a header such as 7 5 above each floor",
	}
}
