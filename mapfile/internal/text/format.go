package text

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// Decide returns the format of the text: that of the options, or else what its
// first lines speak for. Drawings count as Text, since one file may hold both.
// For a ROS map or a sheet, it leaves the scanner where their readers begin.
func (r *Reader) Decide() (layout.Format, error) {
	format := r.Format
	if format == "" {
		var err error
		format, err = r.sniff()
		if err != nil {
			return format, err
		}
	}
	for i := 0; format == layout.ROS && i < source.SniffLines && r.peek(i).kind != end && !source.OpensROS(r.whole(r.peek(i))); i++ {
		if text := r.text(r.peek(i)); len(text) > 0 && text[0] != '#' && text[0] != '%' && string(text) != "---" { // These are YAML.
			r.LeftOut.Add(r.peek(i).number(), string(text), "a title")
		}
	}
	if format == layout.ROS || format == layout.Sheet {
		r.lines.Rewind(r.peek(0).from)
	}
	return format, nil
}

// sniff looks no further than the end of a first floor, whose answer somebody may
// be waiting for.
func (r *Reader) sniff() (layout.Format, error) {
	var seen evidence
	keys, size := 0, 0
	for i := 0; i < source.SniffLines && size < source.SniffBytes && !seen.enough && r.peek(i).kind != end; i++ {
		l := r.peek(i)
		if r.isMatrix(i) {
			return layout.Sheet, nil
		}
		whole := r.whole(l)
		whole = whole[:min(len(whole), source.SniffBytes)]
		text := bytes.TrimSpace(whole)
		size += len(whole)
		if format, err := notAMap(text); err != nil {
			err.Line, err.Col, err.Source = l.number(), 1, string(whole)
			return format, err
		}
		keys += source.ROSKeys(text)
		switch {
		case keys > 1:
			return layout.ROS, nil
		case source.IsMovingAI(text):
			return layout.MovingAI, nil
		case l.kind == opening && keys == 0:
			return layout.Text, nil
		}
		seen.tabs.add(whole)
		r.weigh(&seen, l, text)
		if l.kind == numbers && i == seen.matrixRows && r.isKnown(text) && len(r.filled(i+1).numbers) == len(l.numbers) {
			seen.enough, seen.matrixRows = false, i+1 // This is no header, but a row of a narrow matrix.
		}
	}
	if (seen.fielded > 0 || seen.rows == 0) && seen.fielded+seen.sentences > seen.rows || seen.tabs.separate() {
		return layout.Sheet, nil
	}
	return layout.Text, nil
}

// isMatrix reports whether the i-th line is a row of numbers parted by spaces, as
// NumPy saves them, of which some take more than one character.
func (r *Reader) isMatrix(i int) bool {
	l := r.peek(i)
	if l.kind == symbols && r.spacesAreFloor(r.text(l)) {
		return false
	}
	fields, long := numberFields(r.text(l))
	if fields < 2 || l.numbers == nil && !long {
		return false
	}
	if long && slices.ContainsFunc(l.numbers, func(word string) bool { return len(word) > 1 && r.Spec.Names(word) }) && !r.fits(i) {
		return true
	}
	// A header, or a title such as a date, is not like the lines beside it.
	if above, _ := numberFields(r.text(r.peek(max(i-1, 0)))); long && i > 0 && above == fields {
		return true
	}
	next := r.filled(i + 1)
	below, longBelow := numberFields(r.text(next))
	if l.numbers != nil {
		return below == fields && longBelow
	}
	return below == fields || next.kind == end && i == 0
}

// numberFields counts the fields of a line of numbers parted by spaces, and reports
// whether any has more than one character. It returns 0 for any other line.
func numberFields(text []byte) (fields int, long bool) {
	if len(text) > source.SniffBytes || bytes.IndexByte(text, ',') >= 0 {
		return 0, false
	}
	for field := range strings.FieldsSeq(string(text)) {
		if _, ok := table.Number(field); !ok {
			return 0, false
		}
		fields, long = fields+1, long || len(field) > 1
	}
	return fields, long
}

// evidence counts the lines that speak for a text and for a sheet.
type evidence struct {
	rows       int // of symbols, and headers
	fielded    int // of fields with separators between them
	sentences  int // with separators that may be punctuation
	matrixRows int // of two or three digits, with which the text begins
	tabs       tabUse
	marked     bool // a row has a start
	enough     bool
}

func (r *Reader) weigh(e *evidence, l line, text []byte) {
	separators := strings.Map(func(c rune) rune {
		if r.Spec.Legends[0].Role(c) != layout.NoRole {
			return -1
		}
		return c
	}, ",;")
	// Rows pasted into the first column of a spreadsheet come out as "o.*",,
	bare := bytes.Trim(text, `" `+separators)
	pasted := len(bare) > 1 && r.isKnown(bare) && bytes.ContainsFunc(bare, func(c rune) bool { return !source.IsWordy(c) }) && !r.Spec.Names(string(bare))
	count := func(s string) int { return bytes.Count(text, []byte(s)) }
	switch {
	case l.kind == blank:
		e.enough = e.marked && e.rows > 1
	case l.kind == numbers && len(l.numbers) > 1:
		e.rows, e.enough = e.rows+1, !e.tabs.separate()
	case bytes.ContainsAny(text, separators) && !pasted:
		if l.kind == prose && count(", ")+count("; ") == count(",")+count(";") {
			e.sentences++
		} else {
			e.fielded++
		}
	case l.kind != prose && l.kind != rule:
		start, _ := r.marks(text)
		e.rows, e.marked = e.rows+1, e.marked || start
	}
}

// A tabUse tells tabs that part fields from tabs that indent or trail.
type tabUse struct {
	lines, with int
	indent      int
	parting     bool
}

func (t *tabUse) add(whole []byte) {
	text := bytes.TrimSpace(whole)
	if bytes.IndexByte(whole, '\t') < 0 {
		t.lines += min(len(text), 1)
		return
	}
	t.lines++
	t.with++
	indent := len(whole) - len(bytes.TrimLeft(whole, "\t"))
	t.parting = t.parting || bytes.IndexByte(text, '\t') >= 0 || len(text) == 1 && t.with > 1 && indent != t.indent
	t.indent = indent
}

func (t *tabUse) separate() bool { return t.parting && 2*t.with >= t.lines && t.with > 1 }

// notAMap recognises a line of the other files that go with a map.
func notAMap(line []byte) (layout.Format, *fault.Error) {
	if len(line) > longestProse {
		return "", nil
	}
	const hint = "give it with Problem.Targets, after a map"
	text := strings.ToLower(string(line))
	fields := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",;\t\" ", c) })
	x := slices.Index(fields, "x")
	switch {
	case source.IsScenario(text):
		return "", fault.New("give the .map file that its lines name", "this is a Moving AI scenario, not a map")
	case text == "waypoints:":
		return layout.NotMap, fault.New(hint, "this is a Nav2 waypoint file, not a map")
	case strings.HasPrefix(text, "<svg"), strings.HasPrefix(text, "<?xml"), strings.HasPrefix(text, "<!doctype"):
		return "", fault.New("export a drawing as a PNG; download a web page's file raw", "this is SVG, XML or HTML, not a map")
	case x >= 0 && slices.Contains(fields, "y") && !slices.Contains(fields[x+1:], "x") && !slices.Contains(fields, "w") &&
		len(fields) <= 1+strings.Count(text, ",")+strings.Count(text, ";")+strings.Count(text, "\t"):
		return layout.NotMap, fault.New(hint+"; if it is a map, set Options.Format sheet", "this is a list of places, not a map: it has columns x and y")
	}
	return "", nil
}

// HasRows reports whether the lines that Decide has seen look like rows of a map,
// even of one with mistakes.
func (r *Reader) HasRows() bool {
	rows, others := 0, 0
	for _, l := range r.ahead {
		text := r.text(l)
		known, all := countKnown(r.legendOf(text), text)
		switch {
		case l.kind == blank:
		case l.kind == opening, l.kind != prose && 2*known > all, r.isFramed(text):
			rows++
		default:
			others++
		}
	}
	return rows > 0 && rows >= others
}
