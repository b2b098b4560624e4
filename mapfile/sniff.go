package mapfile

import (
	"bufio"
	"bytes"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// The format of a text is judged by this much of it.
const sniffLines, sniffBytes = 60, 1 << 20

// startsWith reports whether r begins with magic, in which ? is any byte. It
// waits for no byte that it does not need.
func startsWith(r *bufio.Reader, magic string) bool {
	for i := range len(magic) {
		if head, err := r.Peek(i + 1); err != nil || magic[i] != '?' && head[i] != magic[i] {
			return false
		}
	}
	return true
}

// imageKind names the format of the image in r, or returns "".
func imageKind(r *bufio.Reader) string {
	switch {
	case startsWith(r, "\x89PNG"):
		return "PNG"
	case startsWith(r, "\xff\xd8\xff"):
		return "JPEG"
	case startsWith(r, "BM???????????\x00"):
		return "BMP"
	case startsWith(r, "GIF87a"), startsWith(r, "GIF89a"):
		return "GIF"
	case startsWith(r, "II*\x00"), startsWith(r, "MM\x00*"):
		return "TIFF"
	case startsWith(r, "RIFF????WEBP"):
		return "WebP"
	case startsWith(r, "P?"):
		return netpbmKind(r)
	}
	return ""
}

func netpbmKind(r *bufio.Reader) string {
	if head, _ := r.Peek(2); head[1] < '1' || head[1] > '6' {
		return ""
	}
	// A title or a shelf may be called P2, but no size follows it.
	head, _ := r.Peek(32)
	rest := bytes.TrimSpace(head[2:])
	if len(rest) == 0 || !isSpace(head[2]) && head[2] != '#' || rest[0] != '#' && !isDigit(rest[0]) {
		return ""
	}
	return [3]string{"PBM", "PGM", "PPM"}[(head[1]-'1')%3]
}

// openText refuses the files that people hand over in place of text.
func openText(r *bufio.Reader) (*textfile.Scanner, error) {
	switch {
	case startsWith(r, "PK\x03\x04"), startsWith(r, "\xd0\xcf\x11\xe0"):
		return nil, fault.New("save it as CSV", "this is a workbook (.xlsx, .xls or .ods) or an archive, not text")
	case startsWith(r, "\x1f\x8b"):
		return nil, fault.New("unpack it with gunzip", "this file is compressed")
	case startsWith(r, "%PDF-"):
		return nil, fault.New("export the page as a PNG", "this is a PDF document")
	}
	return textfile.NewScanner(r), nil
}

// sniff finds the format of a text, and leaves it unread. It looks no further
// than the end of a first floor, whose answer somebody may be waiting for.
func (r *reader) sniff() (Format, error) {
	start := r.lines.Hold()
	defer r.lines.Rewind(start)
	var seen evidence
	keys := 0
	for n := 0; n < sniffLines && len(r.lines.Since(start)) < sniffBytes && !seen.enough; n++ {
		whole, ok := r.lines.Next()
		if !ok {
			break
		}
		whole = whole[:min(len(whole), sniffBytes)]
		line := bytes.TrimSpace(whole)
		if err := notAMap(line); err != nil {
			err.Line, err.Col, err.Source = r.lines.Line(), 1, string(whole)
			return "", err
		}
		keys += rosKeys(line)
		switch {
		case keys > 1:
			return ROS, nil
		case isMovingAI(line):
			return MovingAI, nil
		case listOpening(line) >= 0 && keys == 0:
			return Text, nil
		}
		seen.tabs.add(whole)
		seen.add(line, r.legends)
	}
	if (seen.fielded > 0 || seen.rows == 0) && seen.fielded+seen.sentences > seen.rows || seen.tabs.separate() {
		return Sheet, nil
	}
	return Text, nil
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

func (e *evidence) add(line []byte, ls legends) {
	separators := without(",;", strings.Join(ls[0].symbols[:], ""))
	// Rows pasted into the first column of a spreadsheet come out as "o.*",,
	bare := bytes.Trim(line, `" `+separators)
	_, unknown := ls.best(symbolsIn(bare))
	pasted := len(bare) > 1 && unknown == 0 && bytes.ContainsFunc(bare, func(c rune) bool { return !isWordy(c) })
	switch {
	case len(line) == 0:
		e.enough = e.marked && e.rows > 1
	case len(numbers(line)) > 1:
		e.rows, e.enough = e.rows+1, !e.tabs.separate()
	case bytes.ContainsAny(line, separators) && !pasted:
		if ls.isProse(line) && bytes.Count(line, []byte(", "))+bytes.Count(line, []byte("; ")) == bytes.Count(line, []byte{','})+bytes.Count(line, []byte{';'}) {
			e.sentences++
		} else {
			e.fielded++
		}
	case !ls.isProse(line) && !isRule(line):
		start, _ := ls.marks(line)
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

// rosKeys counts the keys of a ROS map in a line of YAML. The image counts
// double: it is proof enough, whereas a title may state a resolution.
func rosKeys(line []byte) int {
	n := 0
	for i, key := range [...]string{"image", "resolution", "origin", "negate", "free_thresh", "occupied_thresh"} {
		_, rest, found := bytes.Cut(line, []byte(key))
		if found && line[0] != '#' && bytes.HasPrefix(bytes.TrimLeft(rest, `"' `), []byte{':'}) {
			n++
			if i == 0 && bytes.HasPrefix(line, []byte(key)) {
				n++
			}
		}
	}
	return n
}

// notAMap recognises a line of the other files that go with a map.
func notAMap(line []byte) *ParseError {
	if len(line) > 1000 {
		return nil
	}
	text := strings.ToLower(string(line))
	fields := strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(",;\t\" ", c) })
	x := slices.Index(fields, "x")
	switch {
	case isScenario(text):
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

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }
