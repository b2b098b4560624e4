// Package table reads CSV and its relatives as spreadsheets save them and as
// people type them.
//
// It splits rows itself because encoding/csv cannot forgive a stray quote, as in
// 12" pipe, and still report one that is never closed.
package table

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// maxRowLines is how many lines a quoted field may span.
const maxRowLines = 50

// A Row is one record of a table.
type Row struct {
	Line   int      // where it begins, from 1
	Text   string   // as it stands in the file
	Fields []string // without their quotes, and otherwise unchanged
}

// Field returns field i without the space round it, or "" if there is none.
func (r Row) Field(i int) string {
	if i < 0 || i >= len(r.Fields) {
		return ""
	}
	return strings.TrimSpace(r.Fields[i])
}

// Filled returns the number of fields that are not blank.
func (r Row) Filled() int {
	n := 0
	for i := range r.Fields {
		if r.Field(i) != "" {
			n++
		}
	}
	return n
}

// A Reader yields the rows of a table.
type Reader struct {
	Separator Separator
	// KeepEmpty makes Next return rows of empty fields. Blank lines are always skipped.
	KeepEmpty bool
	// Reuse lets each row overwrite the Fields of the one before.
	Reuse bool

	lines  *textfile.Scanner
	fields []string
	err    error
}

// NewReader returns a Reader of the remaining lines, with the separator that
// the first of them use.
func NewReader(lines *textfile.Scanner) *Reader {
	return &Reader{Separator: sniff(lines), lines: lines}
}

// Next returns the next row, or false at the end or on an error.
func (r *Reader) Next() (Row, bool) {
	for r.err == nil {
		line, ok := r.lines.Next()
		if !ok {
			r.err = r.lines.Err()
			break
		}
		if textfile.IsFence(line) {
			continue
		}
		row, ok := r.complete(Row{Line: r.lines.Line(), Text: string(line)})
		filled := slices.ContainsFunc(row.Fields, func(f string) bool { return strings.TrimSpace(f) != "" })
		if ok && (filled || r.KeepEmpty && len(row.Fields) > 1) {
			return row, true
		}
	}
	return Row{}, false
}

// Err returns what stopped Next, unless that was the end of the table. A mistake
// in the table is a [*fault.Error].
func (r *Reader) Err() error { return r.err }

// complete splits row, reading on while a quoted field is open.
func (r *Reader) complete(row Row) (Row, bool) {
	if !r.Reuse {
		r.fields = nil
	}
	for range maxRowLines {
		var closed bool
		r.fields, closed = r.Separator.Split(r.fields[:0], row.Text)
		if closed {
			row.Fields = r.fields
			return row, true
		}
		more, ok := r.lines.Next()
		if !ok {
			break
		}
		row.Text += "\n" + string(more)
	}
	r.err = r.lines.Err()
	if r.err == nil {
		r.err = &fault.Error{Line: row.Line, Msg: "a quote opens and is never closed", Hint: `end the field with ", and write "" for a quote inside it`}
	}
	return Row{}, false
}

// A Separator parts the fields of a row. A space stands for any run of spaces,
// and '\n' for a table of one column.
type Separator byte

// Split appends the fields of text to fields. closed is false if text ends
// inside quotes.
func (s Separator) Split(fields []string, text string) (_ []string, closed bool) {
	for more := true; more; {
		var field string
		field, text, more, closed = s.cut(text)
		if !closed {
			return fields, false
		}
		fields = append(fields, field)
	}
	return fields, true
}

// Column returns where field i of text begins, in characters from 1.
func (s Separator) Column(text string, i int) int {
	rest := text
	for range i {
		_, rest, _, _ = s.cut(rest)
	}
	return utf8.RuneCountInString(text[:len(text)-len(strings.TrimLeft(rest, " "))]) + 1
}

func (s Separator) cut(text string) (field, rest string, more, closed bool) {
	if s == ' ' {
		text = strings.Trim(text, " ")
	}
	start := 0
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if start < len(text) && text[start] == '"' {
		end := closingQuote(text, start)
		if end < 0 {
			return "", "", false, false
		}
		field = strings.ReplaceAll(text[start+1:end], `""`, `"`)
		tail, rest, more := s.cutPlain(text[end+1:])
		switch {
		case strings.TrimSpace(tail) == "":
			return field, rest, more, true
		case strings.Contains(field, "\n"):
			// The quote found is one that opens a field of a later row.
			return "", "", false, false
		}
		return text[:end+1+len(tail)], rest, more, true
	}
	field, rest, more = s.cutPlain(text)
	return field, rest, more, true
}

func (s Separator) cutPlain(text string) (field, rest string, more bool) {
	// Fields are mostly too short for strings.IndexByte to pay.
	for i := range len(text) {
		if text[i] == byte(s) {
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

func closingQuote(text string, open int) int {
	for i := open + 1; i < len(text); i++ {
		if text[i] == '"' {
			i++
			if i == len(text) || text[i] != '"' {
				return i - 1
			}
		}
	}
	return -1
}

// SkipTitles returns rows from the first that fills two fields or more. A table
// of one column comes back whole.
func SkipTitles(rows []Row) []Row {
	return rows[max(slices.IndexFunc(rows, func(r Row) bool { return r.Filled() > 1 }), 0):]
}

// Number reads a finite decimal number, written with a point or a comma.
func Number(field string) (float64, bool) {
	field = strings.TrimSpace(field)
	// Whole numbers are the common case, and far quicker to read as such.
	if len(field) > 0 && len(field) < 10 && !strings.ContainsFunc(field, func(c rune) bool { return c < '0' || c > '9' }) {
		n, err := strconv.Atoi(field)
		return float64(n), err == nil
	}
	for i := range len(field) {
		switch c := field[i]; {
		case c >= '0' && c <= '9', c == '.', c == '-', c == '+', c == 'e', c == 'E':
		case c == ',':
			return Number(field[:i] + "." + strings.ReplaceAll(field[i+1:], ",", "?"))
		default:
			if rest, ok := strings.CutPrefix(field, "−"); ok {
				return Number("-" + rest)
			}
			return 0, false
		}
	}
	v, err := strconv.ParseFloat(field, 64)
	return v, err == nil && !math.IsInf(v, 0)
}
