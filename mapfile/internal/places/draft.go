package places

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/internal/workbook"
)

// A draft is the rows of a file while they are edited. Rows keep their numbers
// until it is written.
type draft interface {
	// add appends an empty row, and returns its number.
	add() int
	remove(row int)
	set(row, column int, value workbook.Cell)
	// copy gives a row the field that another has, just as that is written.
	copy(row, column, from int)
	write() (data []byte, extension string, err error)
}

// A textDraft changes the fields that it is told to, and leaves every other byte.
type textDraft struct {
	sep       table.Separator
	width     int
	ending    string   // of the file's lines
	lines     []string // each with its ending; a row of several stands in the first of them
	rows      []int    // the line of each row
	comma     bool     // numbers have a decimal comma
	extension string
}

var linePattern = regexp.MustCompile(`[^\r\n]*(\r\n|\r|\n)|[^\r\n]+`)

const byteOrderMark = "\ufeff"

func newTextDraft(f *file, data []byte) *textDraft {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		decoded, _ := io.ReadAll(textfile.Decode(bytes.NewReader(data))) // It has been read once already.
		data = append([]byte(byteOrderMark), decoded...)
	}
	text, marked := strings.CutPrefix(string(data), byteOrderMark)
	d := &textDraft{sep: f.sep, width: f.width, lines: append([]string{""}, linePattern.FindAllString(text, -1)...)}
	if marked {
		d.lines[0] = byteOrderMark
	}
	_, ending := cutEnding(d.lines[1])
	d.ending = cmp.Or(ending, "\n")
	for i := range f.rows {
		row := f.row(i)
		for more := range strings.Count(row.Text, "\n") {
			d.lines[row.Line] += d.lines[row.Line+more+1]
			d.lines[row.Line+more+1] = ""
		}
		d.rows = append(d.rows, row.Line)
		d.comma = d.comma || len(f.place) == 2 && strings.Contains(row.Field(f.place[0])+row.Field(f.place[1]), ",")
	}
	return d
}

// newTableDraft turns YAML or JSON into CSV, whose first columns are name, x and y.
func newTableDraft(t *Targets) *textDraft {
	d := &textDraft{sep: ',', width: len(t.Header), ending: "\n", extension: ".csv"}
	d.lines = []string{byteOrderMark + joinFields(t.Header, d.sep) + d.ending}
	_, hasColumn := t.Column("yaw")
	withYaw := len(t.files[0].yaws) > 0 && !hasColumn
	if withYaw {
		d.lines[0] = strings.TrimSuffix(d.lines[0], d.ending) + ",yaw" + d.ending
		d.width++
	}
	for i := range t.Cells {
		d.rows = append(d.rows, len(d.lines))
		d.lines = append(d.lines, joinFields(t.Row(i), d.sep)+d.ending)
		if yaw, ok := t.Yaw(i); ok && withYaw {
			d.set(i, d.width-1, workbook.NumberCell(yaw))
		}
	}
	return d
}

func cutEnding(line string) (text, ending string) {
	text = strings.TrimRight(line, "\r\n")
	return text, line[len(text):]
}

func (d *textDraft) add() int {
	last := len(d.lines) - 1
	if text, ending := cutEnding(d.lines[last]); text != "" && ending == "" {
		d.lines[last] += d.ending
	}
	d.rows = append(d.rows, len(d.lines))
	d.lines = append(d.lines, strings.Repeat(string(rune(d.sep)), max(d.width-1, 0))+d.ending)
	return len(d.rows) - 1
}

func (d *textDraft) remove(row int) { d.lines[d.rows[row]] = "" }

// fields returns those of a row as they are written.
func (d *textDraft) fields(row, column int) (fields []string, ending string) {
	text, ending := cutEnding(d.lines[d.rows[row]])
	fields = d.sep.Raw(text)
	if len(fields) > d.width {
		// A pair such as (5, 1) need not be quoted, and is one field all the same.
		split, _ := d.sep.Split(nil, text)
		fields = d.sep.Raw(joinBrackets(table.Row{Text: text, Fields: split}, d.sep).Text)
	}
	for len(fields) <= column {
		fields = append(fields, "")
	}
	return fields, ending
}

func (d *textDraft) put(row, column int, written string) {
	fields, ending := d.fields(row, column)
	fields[column] = written
	if d.sep == ' ' {
		for i, field := range fields {
			fields[i] = cmp.Or(field, `""`)
		}
	}
	d.lines[d.rows[row]] = strings.Join(fields, string(rune(d.sep))) + ending
}

func (d *textDraft) set(row, column int, value workbook.Cell) {
	if d.comma && value.Kind == workbook.Number {
		value.Text = strings.Replace(value.Text, ".", ",", 1)
	}
	d.put(row, column, joinFields([]string{value.Text}, d.sep))
}

func (d *textDraft) copy(row, column, from int) {
	if fields, _ := d.fields(from, column); fields[column] != "" {
		d.put(row, column, fields[column])
	}
}

func (d *textDraft) write() ([]byte, string, error) {
	return []byte(strings.Join(d.lines, "")), d.extension, nil
}

// A sheetDraft is one worksheet, whose cells keep their types.
type sheetDraft struct {
	sheet *workbook.Sheet
	rows  []int // the worksheet's row for each, from 0
	gone  []int
}

func newSheetDraft(f *file) *sheetDraft {
	d := &sheetDraft{sheet: f.sheet}
	d.sheet.Merges = nil // Reading has given each of their rows the value.
	for _, row := range f.rows {
		d.rows = append(d.rows, int(row.line)-1)
	}
	return d
}

func (d *sheetDraft) add() int {
	d.rows = append(d.rows, len(d.sheet.Rows))
	d.sheet.Rows = append(d.sheet.Rows, nil)
	return len(d.rows) - 1
}

func (d *sheetDraft) remove(row int) { d.gone = append(d.gone, d.rows[row]) }

func (d *sheetDraft) set(row, column int, value workbook.Cell) {
	d.sheet.Set(column, d.rows[row], value)
}

func (d *sheetDraft) copy(row, column, from int) {
	d.set(row, column, d.sheet.At(column, d.rows[from]))
}

func (d *sheetDraft) write() ([]byte, string, error) {
	slices.Sort(d.gone)
	for _, y := range slices.Backward(slices.Compact(d.gone)) {
		d.sheet.Rows = slices.Delete(d.sheet.Rows, y, y+1)
	}
	var data bytes.Buffer
	err := workbook.Write(&data, d.sheet)
	return data.Bytes(), "", err
}
