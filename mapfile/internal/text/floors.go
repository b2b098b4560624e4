package text

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// NextFloor reads the next floor of a text, or returns nil after the last.
func (r *Reader) NextFloor() (*layout.Map, error) {
	if p := r.pending; p != nil {
		r.pending = nil
		r.lines.HoldFrom(p.first.from)
		return r.keep(r.readBare(*p))
	}
	var compass *int
	m, err := r.findFloor(&compass)
	if m != nil {
		m.Compass = compass
	}
	return r.keep(m, err)
}

func (r *Reader) keep(m *layout.Map, err error) (*layout.Map, error) {
	r.last = m
	return m, err
}

// findFloor passes over titles and counts, and reads the floor below them.
func (r *Reader) findFloor(compass **int) (*layout.Map, error) {
	skipped, afterTitle := false, false
	for adjacent := r.headed; ; adjacent = false {
		l := r.begin()
		switch {
		case l.kind == end:
			return nil, r.noMoreFloors(skipped)
		case l.kind == blank:
			afterTitle = false
		case l.kind == opening:
			r.headed = false
			return r.readList()
		case isTerminator(l) && (r.headed || r.isHeader()):
			r.take()
			if r.last == nil {
				return nil, r.noMoreFloors(skipped)
			}
			r.leaveOutRest()
			return nil, nil
		case adjacent && len(l.numbers) < 2 && r.continues(l):
			return nil, fault.Saying(r.at(l), "correct the header, or remove the row", "the floor has more rows than the %d that its header gives", r.last.Grid.Height())
		case len(l.numbers) > 1 && r.isHeader():
			*compass = compassOf(l.numbers)
			// A list, a drawing or a table shows its own size.
			if next := r.filled(1); next.kind != opening && !r.isFramed(r.text(next)) {
				r.headed = true
				return r.readHeaded()
			}
		case len(l.numbers) == 1 && r.isHeader():
			// This is a count of floors or Count Luck's guess, if the floors have headers.
			if !r.headed && len(r.filled(1).numbers) < 2 {
				r.leaveOut("a title")
				continue
			}
		case r.isTitle(afterTitle):
			skipped, afterTitle = true, true
			r.leaveOut("a title or a note")
			continue
		default:
			r.headed = false
			return r.readBare(r.readParagraph())
		}
		r.take()
	}
}

// leaveOutRest reports what follows the last map. Of a pipe it reads only what has
// arrived, since the writer may be waiting for its answer.
func (r *Reader) leaveOutRest() {
	for last := blank; last == blank && (len(r.ahead) > 0 || r.Size > 0 || r.lines.Buffered()); {
		last = r.begin().kind
		r.leaveOut("text after the end, 0 0, and so is all that follows")
	}
}

func (r *Reader) noMoreFloors(skipped bool) error {
	switch {
	case r.last != nil || r.lines.Err() != nil:
		return r.lines.Err()
	case skipped:
		return fault.New("if its letters are cells, say what they mean, as in Options.Legend wall=#,floor=.,start=S,exit=E", "no map found: every line reads as a title")
	}
	return fault.New("a map is a text such as o..*, a CSV layout, an image or a ROS map's YAML file", "the input is empty: it holds no map")
}

// at places an error at the first symbol of a line.
func (r *Reader) at(l line) *fault.Error {
	whole := r.whole(l)
	return source.AtByte(l.number(), whole, len(whole)-len(bytes.TrimLeft(whole, " \t")))
}

// continues reports whether l could be one more row of the last floor.
func (r *Reader) continues(l line) bool {
	text := r.text(l)
	return r.isKnown(text) && (r.legendOf(text).Name == r.last.Legend || !source.IsDigit(text[0]))
}

func isTerminator(l line) bool {
	return len(l.numbers) > 1 && l.numbers[0] == "0" && l.numbers[1] == "0"
}

// compassOf returns the k of a header "n m k".
func compassOf(size []string) *int {
	if k, err := strconv.Atoi(size[len(size)-1]); len(size) == 3 && err == nil {
		return &k
	}
	return nil
}

// fits reports whether one of the numbers on the i-th line is the width of the row below it.
func (r *Reader) fits(i int) bool {
	below := r.text(r.filled(i + 1))
	l := r.peek(i)
	return len(l.numbers) > 1 && len(below) > len(r.text(l)) && slices.Contains(l.numbers, strconv.Itoa(len(below)))
}

// isHeader tells the numbers on the next line from the first row of a map in digits.
func (r *Reader) isHeader() bool {
	l := r.peek(0)
	size, known := l.numbers, r.isKnown(r.text(l))
	if l.kind == symbols { // The legend makes cells of these digits, and of their spaces.
		return r.fits(0)
	}
	if len(size) > 1 && (slices.ContainsFunc(size, func(word string) bool { return len(word) > 1 }) || !known && size[0] != "0" && size[1] != "0") {
		return true
	}
	next := r.filled(1)
	switch {
	case next.kind == end:
		return !known || r.headed || isTerminator(l)
	case len(size) > 1:
		return len(next.numbers) != len(size) && (!source.IsDigit(r.text(next)[0]) || !known)
	case r.headed && r.last.Legend != "binary":
		return true
	case len(next.numbers) > 0:
		return len(next.numbers) == 2 && !isTerminator(next)
	}
	return !known || next.kind != prose
}

// readHeaded reads a header, and the rows that it announces.
func (r *Reader) readHeaded() (*layout.Map, error) {
	header := r.take()
	size := header.numbers
	width, height, err := source.ParseSize(size[0], size[1])
	if err != nil {
		return nil, fault.Saying(r.at(header), "a header gives the width and the height, as in 7 5", "%v", err)
	}
	// Cleaning Robot puts the width first, and the mazes the height.
	first := r.text(r.filled(0))
	cells := len(first) - countGaps(first)
	turned := len(first) != width && cells != width && (len(first) == height || cells == height)
	if len(size) == 3 || turned {
		width, height = height, width
	}
	digits := len(first) > 0 && source.IsDigit(first[0])
	b := body{width: width, blankRow: never}
	if width > 1 && r.spacesAreFloor(first) {
		b.blankRow = width
	}
	rows, to, byLines := 0, header.to, header.to // byLines ends the floor if every line is a row
	for l := r.peek(0); l.kind != end && (digits || l.kind != numbers || len(l.numbers) < 2); l = r.peek(0) {
		r.take()
		if l.kind != blank || len(r.whole(l)) >= b.blankRow {
			rows, to = rows+1, l.to
		}
		if l.number() == header.number()+height {
			byLines = l.to
		}
		if rows == height {
			break
		}
	}
	switch {
	case rows == height:
	case rows == width && turned && len(size) == 2: // it was the first row that was odd
		b.width = height
	case b.blankRow != never && rows > 0 && byLines.NextLine() >= to.NextLine(): // an editor has stripped the rows of floor
		b.blankRow, to = 0, byLines
	default:
		return nil, fault.Saying(r.at(header), "correct the header, or add the missing rows", "the header gives %d rows, but %d follow", height, rows)
	}
	m, err := r.readBody(header.to, to, b)
	if err == nil {
		m.Line = header.number()
	}
	return m, err
}

// A paragraph is rows with no blank line between them.
type paragraph struct {
	first       line
	to          textfile.Mark
	rows, width int
	blankRow    int  // the length of a line of spaces that is one of the rows
	open        bool // a blank line ended it, so more of the floor may follow
	walled      bool // its last row has no space
}

// readParagraph reads up to a blank line, a header or a note.
func (r *Reader) readParagraph() paragraph {
	first := r.take()
	text := r.text(first)
	p := paragraph{first: first, to: first.to, rows: 1, width: len(text), blankRow: never}
	if n := len(r.whole(first)); n > 1 && r.spacesAreFloor(text) {
		p.blankRow = n
	}
	digits, framed := source.IsDigit(text[0]), r.isFramed(text)
	foreign := first.kind != symbols && first.kind != numbers && !framed // so its rows may look like words
	for last := first; ; p.rows++ {
		l := r.peek(0)
		header := l.kind == numbers && len(l.numbers) > 1 && (!digits || len(l.numbers) == 2 && len(first.numbers) != 2 && isTerminator(l))
		spaces := l.kind == blank && len(r.whole(l)) == p.blankRow
		letters := l.kind == prose && foreign && len(r.text(l)) == p.width
		if header || !r.isRow(l, p.width) && !spaces && !letters {
			p.open, p.walled = l.kind == blank && !framed, bytes.IndexByte(r.whole(last), ' ') < 0 && len(r.text(last)) >= p.width
			return p
		}
		last, p.to = r.take(), l.to
	}
}

// marks reports whether rows hold a start, and whether a target or an exit.
func (r *Reader) marks(rows []byte) (start, goal bool) {
	used := layout.SymbolsIn(rows)
	l, _ := r.Spec.Best(used)
	for _, c := range used {
		role := l.Role(c)
		start, goal = start || role == layout.StartRole, goal || role == layout.TargetRole || role == layout.ExitRole
	}
	return start, goal
}

// readBare reads a floor that has no header, and begins with p.
func (r *Reader) readBare(p paragraph) (*layout.Map, error) {
	b := body{blankRow: p.blankRow}
	blankLine := p.to.NextLine()
	joined, err := r.join(&p)
	if err != nil {
		return nil, err
	}
	// A text of three rows or more with a blank line after each is only double-spaced.
	corridor := joined > 0 && r.spacesAreFloor(r.lines.Between(p.first.from, p.to)) && (r.Spec.SpaceGiven || joined == 1 || p.rows > joined+1)
	if corridor {
		b.blankRow = 0
	}
	m, err := r.readBody(p.first.from, p.to, b)
	switch {
	case err != nil:
		return nil, err
	case corridor:
		m.Warn("the blank line %d is read as a row of floor whose spaces were stripped", blankLine)
	case joined > 0:
		m.Warn("the blank line %d is left out: the rows before and after it are read as one floor", blankLine)
	case r.last != nil && r.last.Start != nil && m.Start == nil && m.Grid.Width() == r.last.Grid.Width():
		return nil, fault.Saying(r.at(p.first), "if they belong to that floor, remove what parts them from it, or correct its header", "these rows are as wide as the floor above, and have no start of their own")
	}
	if r.pending == nil && len(r.ahead) > 0 && r.ahead[0].kind == prose && len(r.text(r.ahead[0])) == p.width {
		r.leaveOut("a note; if it is a row, name its symbols in Options.Legend")
	}
	return m, nil
}

// join extends p over blank lines, as far as the marks show that the rows on both
// sides belong together. It returns the number of paragraphs that it adds.
func (r *Reader) join(p *paragraph) (joined int, err error) {
	if !p.open {
		return 0, nil
	}
	rows := r.lines.Between(p.first.from, p.to)
	start, goal := r.marks(rows)
	spaces := r.spacesAreFloor(rows)
	if start && goal && p.rows > 1 && (p.walled || !spaces) {
		return 0, nil // This floor is worth answering without waiting for more.
	}
	for ; p.open; joined++ {
		next := r.filled(0)
		aligned := len(r.text(next)) == p.width
		if !r.isRow(next, 0) || next.kind == numbers && len(next.numbers) > 1 && (start || spaces) || !aligned && (!spaces || next.kind != symbols) {
			break
		}
		for r.peek(0).kind == blank {
			r.take()
		}
		q := r.readParagraph()
		rows = r.lines.Between(q.first.from, q.to)
		startBelow, _ := r.marks(rows)
		told := spaces && r.Spec.SpaceGiven
		if start && startBelow || !aligned && (!r.spacesAreFloor(rows) || start == startBelow && !told) {
			r.pending = &q
			break
		}
		if !start && !startBelow && (p.rows > joined+1 || q.rows > 1) && !told {
			return 0, &fault.Error{
				Line: p.to.NextLine(), Msg: "the rows before and after this blank line may be one floor or two",
				Hint: "remove the blank line, or put a title or a header such as 7 5 above each floor; if it is a row of floor, use Options.Legend blocks,floor=space",
			}
		}
		start = start || startBelow
		p.to, p.rows, p.open = q.to, p.rows+q.rows, q.open
	}
	return joined, nil
}
