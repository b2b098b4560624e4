// Package places reads the files that name places on a map: tables, worksheets,
// YAML and JSON, and routes.
package places

import (
	"io"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// Options are mapfile's PlaceOptions.
type Options struct {
	Name     string
	Cells    bool
	Sheet    string
	Encoding string
	KeepBad  bool
}

// Targets is a table of places. Its methods take the place of a row in Cells,
// and return a zero value if there is no such row.
type Targets struct {
	// Header names the columns. A file without one gets x and y, or name, and
	// "column N" for the others.
	Header []string
	// Cells has one cell for each row: where its point lies, which may be off
	// the map, or the aisle of the shelf that it names.
	Cells    []grid.Cell
	Bad      []BadRow // the rows that name no place, if they were to be kept
	Warnings []string

	files   []joinedFile
	keepBad bool
}

// A file is the rows of one file. They stay as it has them, end to end, and are
// split on demand.
type file struct {
	name  string
	text  strings.Builder
	rows  []rowSpan
	sep   table.Separator
	sheet *workbook.Sheet // or nil
	yaws  []float64       // NaN for none; may stop short
	width int
	label int   // the column that names a row, or -1
	place []int // the columns that hold its place
}

type rowSpan struct{ end, line int32 }

// A joinedFile is a file as a part of a table.
type joinedFile struct {
	*file
	first   int   // the table's row for its first
	columns []int // the table's column for each of its own
}

// ReadTargets is mapfile's.
func ReadTargets(m *layout.Map, r io.Reader, opt Options) (*Targets, error) {
	p, err := openPlaces(m, r, opt)
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	t, f := &Targets{keepBad: opt.KeepBad}, &file{name: opt.Name, sheet: p.file.Sheet}
	var headings headingList
	p.targets = true
	err = p.read(func(found place) {
		if t.Cells == nil {
			t.Cells, f.rows = make([]grid.Cell, 0, p.rows), make([]rowSpan, 0, p.rows)
			f.text.Grow(p.size)
		}
		headings.add(len(t.Cells), found.row.Line, found.heading)
		f.text.WriteString(found.row.Text)
		t.Cells = append(t.Cells, p.frame.CellAt(found.at))
		f.rows = append(f.rows, rowSpan{int32(f.text.Len()), int32(found.row.Line)})
	})
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	f.yaws = headings.radians(p.warn)
	f.sep, f.width, f.label, f.place = p.sep, len(p.header), p.label, p.placeColumns()
	for _, bad := range p.bad.rows {
		t.Bad = append(t.Bad, f.badRow(bad.row, bad.reason))
	}
	t.Header, t.Warnings = p.header, p.allWarnings()
	t.files = []joinedFile{{file: f, columns: make([]int, f.width)}}
	for i := range f.width {
		t.files[0].columns[i] = i
	}
	return t, nil
}

// find returns the file that row i came from, and its place among that file's rows.
func (t *Targets) find(i int) (f joinedFile, own int, ok bool) {
	n := sort.Search(len(t.files), func(n int) bool { return t.files[n].first+len(t.files[n].rows) > i })
	if i < 0 || n == len(t.files) {
		return f, 0, false
	}
	return t.files[n], i - t.files[n].first, true
}

func (f *file) row(i int) table.Row {
	start := int32(0)
	if i > 0 {
		start = f.rows[i-1].end
	}
	row := table.Row{Line: int(f.rows[i].line), Text: f.text.String()[start:f.rows[i].end]}
	row.Fields, _ = f.sep.Split(make([]string, 0, f.width), row.Text)
	return row
}

// values returns a value for each of the file's columns.
func (f *file) values(row table.Row) []workbook.Cell {
	values := make([]workbook.Cell, f.width)
	for x := range min(f.width, len(row.Fields)) {
		if f.sheet != nil {
			values[x] = f.sheet.At(x, row.Line-1)
		} else {
			values[x] = typed(row.Fields[x], f.sep)
		}
	}
	return values
}

// spread moves what a row has in each column of its file to the table's column.
func spread[T any](own []T, columns []int, width int) []T {
	if len(own) == width && len(columns) == width && slices.IsSorted(columns) {
		return own
	}
	row := make([]T, max(width, len(columns)))
	for i := range min(len(own), len(columns)) {
		if columns[i] < len(row) {
			row[columns[i]] = own[i]
		}
	}
	return row[:width]
}

// Row returns the fields of row i as the file has them, one for each column.
func (t *Targets) Row(i int) []string {
	f, own, ok := t.find(i)
	if !ok {
		return nil
	}
	row := f.row(own)
	if f.sheet != nil {
		// Its text keeps a row to one line, which the cells need not.
		for x := range row.Fields {
			row.Fields[x] = f.sheet.At(x, row.Line-1).Text
		}
	}
	return spread(row.Fields, f.columns, len(t.Header))
}

// Values is [Targets.Row] with the type of each field.
func (t *Targets) Values(i int) []workbook.Cell {
	f, own, ok := t.find(i)
	if !ok {
		return nil
	}
	return spread(f.values(f.row(own)), f.columns, len(t.Header))
}

// Line returns the line of the file on which row i begins, from 1. In a worksheet
// that is the number of its row.
func (t *Targets) Line(i int) int {
	f, own, ok := t.find(i)
	if !ok {
		return 0
	}
	return int(f.rows[own].line)
}

// File returns the name of the file that row i came from.
func (t *Targets) File(i int) string {
	f, _, ok := t.find(i)
	if !ok {
		return ""
	}
	return f.name
}

// Files returns the number of files that have been joined into the table.
func (t *Targets) Files() int { return len(t.files) }

// Label returns what row i is called: its shelf, or its entry in a column such
// as name. It returns "" if the table has neither.
func (t *Targets) Label(i int) string {
	f, own, ok := t.find(i)
	if !ok || f.label < 0 {
		return ""
	}
	return f.row(own).Field(f.label)
}

// HasLabels reports whether any of its files names its rows.
func (t *Targets) HasLabels() bool {
	return slices.ContainsFunc(t.files, func(f joinedFile) bool { return f.label >= 0 })
}

// Yaw returns the heading to take at row i, in radians from the x axis towards
// the y axis, and whether the file gives one.
func (t *Targets) Yaw(i int) (float64, bool) {
	f, own, ok := t.find(i)
	if !ok || own >= len(f.yaws) || math.IsNaN(f.yaws[own]) {
		return 0, false
	}
	return f.yaws[own], true
}

// Column finds a column by its name, in any letter case.
func (t *Targets) Column(name string) (int, bool) {
	i := slices.IndexFunc(t.Header, func(h string) bool { return layout.ShelfKey(h) == layout.ShelfKey(name) })
	return max(i, 0), i >= 0
}

// PlaceColumns returns the columns that hold the places: x and y, or one of names
// or of pairs. It returns nil for YAML and JSON, and for several files.
func (t *Targets) PlaceColumns() []int {
	if len(t.files) != 1 {
		return nil
	}
	return slices.Clone(t.files[0].place)
}

// Join returns a table with the rows of t and then those of more. Columns of one
// name become one column, and a row is empty in those that its file lacks.
func (t *Targets) Join(more ...*Targets) *Targets {
	all := &Targets{keepBad: t.keepBad}
	for _, next := range append([]*Targets{t}, more...) {
		if next == nil {
			continue
		}
		columns := all.addColumns(next.Header)
		for _, f := range next.files {
			moved := joinedFile{f.file, len(all.Cells) + f.first, nil}
			for _, c := range f.columns {
				moved.columns = append(moved.columns, columns[c])
			}
			all.files = append(all.files, moved)
		}
		for _, bad := range next.Bad {
			bad.Values = spread(bad.Values, columns, len(all.Header))
			all.Bad = append(all.Bad, bad)
		}
		all.Cells, all.Warnings = append(all.Cells, next.Cells...), append(all.Warnings, next.Warnings...)
	}
	for i, bad := range all.Bad {
		all.Bad[i].Values = append(bad.Values, make([]workbook.Cell, len(all.Header)-len(bad.Values))...)
	}
	return all
}

// addColumns returns the column for each of the headings. Two that are alike keep
// a column each.
func (t *Targets) addColumns(header []string) []int {
	unused := map[string][]int{}
	for i, h := range t.Header {
		unused[layout.ShelfKey(h)] = append(unused[layout.ShelfKey(h)], i)
	}
	columns := make([]int, len(header))
	for i, h := range header {
		if alike := unused[layout.ShelfKey(h)]; len(alike) > 0 {
			columns[i], unused[layout.ShelfKey(h)] = alike[0], alike[1:]
		} else {
			columns[i], t.Header = len(t.Header), append(t.Header, h)
		}
	}
	return columns
}
