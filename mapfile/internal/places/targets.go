package places

import (
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// PlaceOptions tunes the reading of a file of places.
type Options struct {
	Name string // the file's name, for messages
	// Cells takes x and y for cells even on a map whose frame is in metres.
	Cells bool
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
	Warnings []string

	// The rows stay as the file has them, end to end, and are split on demand.
	text  strings.Builder
	rows  []rowSpan
	sep   table.Separator
	label int // the column that names a row, or -1
}

type rowSpan struct{ end, line int32 }

// Row returns the fields of row i as the file has them, one for each column.
func (t *Targets) Row(i int) []string {
	if i < 0 || i >= len(t.rows) {
		return nil
	}
	start := int32(0)
	if i > 0 {
		start = t.rows[i-1].end
	}
	fields, _ := t.sep.Split(make([]string, 0, len(t.Header)), t.text.String()[start:t.rows[i].end])
	for len(fields) < len(t.Header) {
		fields = append(fields, "")
	}
	return fields[:len(t.Header)]
}

// Line returns the line of the file on which row i begins, from 1.
func (t *Targets) Line(i int) int {
	if i < 0 || i >= len(t.rows) {
		return 0
	}
	return int(t.rows[i].line)
}

// Label returns what row i is called: its shelf, or its entry in a column such
// as name. It returns "" if the table has neither.
func (t *Targets) Label(i int) string {
	if t.label < 0 {
		return ""
	}
	return table.Row{Fields: t.Row(i)}.Field(t.label)
}

// Column finds a column by its name, in any letter case.
func (t *Targets) Column(name string) (int, bool) {
	i := slices.IndexFunc(t.Header, func(h string) bool { return layout.ShelfKey(h) == layout.ShelfKey(name) })
	return max(i, 0), i >= 0
}

// ReadTargets reads up to 2 million places on m from a Nav2 waypoint file, or
// from CSV or TSV, with or without a header, that has columns x and y or a
// column of the names of m's shelves.
func ReadTargets(m *layout.Map, r io.Reader, opt Options) (*Targets, error) {
	p, err := openPlaces(m, r, opt)
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	t := new(Targets)
	p.whole = true
	err = p.read(func(row table.Row, at grid.Point, frame grid.Frame) {
		if t.Cells == nil {
			t.Cells, t.rows = make([]grid.Cell, 0, p.rows), make([]rowSpan, 0, p.rows)
			t.text.Grow(p.size)
		}
		t.text.WriteString(row.Text)
		t.Cells = append(t.Cells, frame.CellAt(at))
		t.rows = append(t.rows, rowSpan{int32(t.text.Len()), int32(row.Line)})
	})
	if err != nil {
		return nil, fault.InFile(opt.Name, err)
	}
	t.Header, t.Warnings, t.sep, t.label = p.header, p.warnings, p.sep, p.label
	return t, nil
}
