package text

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// Sniff finds the format of a text, and leaves it unread. It looks no further
// than the end of a first floor, whose answer somebody may be waiting for.
func (r *Reader) Sniff() (layout.Format, error) {
	start := r.lines.Hold()
	defer r.lines.Rewind(start)
	var seen evidence
	keys := 0
	for n := 0; n < source.SniffLines && len(r.lines.Since(start)) < source.SniffBytes && !seen.enough; n++ {
		whole, ok := r.lines.Next()
		if !ok {
			break
		}
		whole = whole[:min(len(whole), source.SniffBytes)]
		line := bytes.TrimSpace(whole)
		if err := notAMap(line); err != nil {
			err.Line, err.Col, err.Source = r.lines.Line(), 1, string(whole)
			return "", err
		}
		keys += source.ROSKeys(line)
		switch {
		case keys > 1:
			return layout.ROS, nil
		case source.IsMovingAI(line):
			return layout.MovingAI, nil
		case listOpening(line) >= 0 && keys == 0:
			return layout.Text, nil
		}
		seen.tabs.add(whole)
		seen.add(line, r.Legends)
	}
	if (seen.fielded > 0 || seen.rows == 0) && seen.fielded+seen.sentences > seen.rows || seen.tabs.separate() {
		return layout.Sheet, nil
	}
	return layout.Text, nil
}

// evidence counts the lines that speak for a text and for a sheet.
type evidence struct {
	rows      int // of symbols, and headers
	fielded   int // of fields with separators between them
	sentences int // with separators that may be punctuation
	tabs      tabUse
	marked    bool // a row has a start
	enough    bool
}

func (e *evidence) add(line []byte, ls layout.Legends) {
	separators := layout.Without(",;", strings.Join(ls[0].Symbols[:], ""))
	// Rows pasted into the first column of a spreadsheet come out as "o.*",,
	bare := bytes.Trim(line, `" `+separators)
	_, unknown := ls.Best(layout.SymbolsIn(bare))
	pasted := len(bare) > 1 && unknown == 0 && bytes.ContainsFunc(bare, func(c rune) bool { return !source.IsWordy(c) })
	switch {
	case len(line) == 0:
		e.enough = e.marked && e.rows > 1
	case len(numbers(line)) > 1:
		e.rows, e.enough = e.rows+1, !e.tabs.separate()
	case bytes.ContainsAny(line, separators) && !pasted:
		if isProse(ls, line) && bytes.Count(line, []byte(", "))+bytes.Count(line, []byte("; ")) == bytes.Count(line, []byte{','})+bytes.Count(line, []byte{';'}) {
			e.sentences++
		} else {
			e.fielded++
		}
	case !isProse(ls, line) && !isRule(line):
		start, _ := ls.Marks(line)
		e.rows, e.marked = e.rows+1, e.marked || start
	}
}

// A tabUse tells tabs that part fields from tabs that indent or trail.
type tabUse struct {
	lines, with int
	indent      int
	parting     bool
}

func (t *tabUse) add(line []byte) {
	text := bytes.TrimSpace(line)
	tabs := bytes.Count(line, []byte{'\t'})
	if tabs == 0 {
		t.lines += min(len(text), 1)
		return
	}
	t.lines++
	t.with++
	indent := len(line) - len(bytes.TrimLeft(line, "\t"))
	t.parting = t.parting || bytes.IndexByte(text, '\t') >= 0 || len(text) == 1 && t.with > 1 && indent != t.indent
	t.indent = indent
}

func (t *tabUse) separate() bool { return t.parting && 2*t.with >= t.lines && t.with > 1 }

// notAMap recognises a line of the other files that go with a map.
func notAMap(line []byte) *fault.Error {
	if len(line) > 1000 {
		return nil
	}
	text := strings.ToLower(string(line))
	fields := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",;\t\" ", c) })
	x := slices.Index(fields, "x")
	switch {
	case source.IsScenario(text):
		return fault.New("give the .map file that its lines name", "this is a Moving AI scenario, not a map")
	case text == "waypoints:":
		return fault.New("give it with --targets, after a map", "this is a Nav2 waypoint file, not a map")
	case strings.HasPrefix(text, "<svg"), strings.HasPrefix(text, "<?xml"), strings.HasPrefix(text, "<!doctype"):
		return fault.New("export a drawing as a PNG; download a web page's file raw", "this is SVG, XML or HTML, not a map")
	case x >= 0 && slices.Contains(fields, "y") && !slices.Contains(fields[x+1:], "x") && !slices.Contains(fields, "w") &&
		len(fields) <= 1+strings.Count(text, ",")+strings.Count(text, ";")+strings.Count(text, "\t"):
		return fault.New("give it with --targets, after a map", "this is a list of places, not a map: it has columns x and y")
	}
	return nil
}
