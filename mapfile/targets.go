package mapfile

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// PlaceOptions tunes the reading of a file of places.
type PlaceOptions struct {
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
	i := slices.IndexFunc(t.Header, func(h string) bool { return shelfKey(h) == shelfKey(name) })
	return max(i, 0), i >= 0
}

// ReadTargets reads up to 2 million places on m from a Nav2 waypoint file, or
// from CSV or TSV, with or without a header, that has columns x and y or a
// column of the names of m's shelves.
func (m *Map) ReadTargets(r io.Reader, opt PlaceOptions) (*Targets, error) {
	p, err := m.openPlaces(r, opt)
	if err != nil {
		return nil, inFile(opt.Name, err)
	}
	t := new(Targets)
	p.whole = true
	err = p.read(func(row table.Row, at grid.Point, frame grid.Frame) {
		t.Cells = append(roomy(t.Cells), frame.CellAt(at))
		t.text.Grow(len(row.Text))
		t.text.WriteString(row.Text)
		t.rows = append(roomy(t.rows), rowSpan{int32(t.text.Len()), int32(row.Line)})
	})
	if err != nil {
		return nil, inFile(opt.Name, err)
	}
	t.Header, t.Warnings, t.sep, t.label = p.header, p.warnings, p.sep, p.label
	return t, nil
}

// roomy doubles a full slice, where append would copy a large one five times as often.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, min(len(s), max(maxPlaces-len(s), 0)))
}

// A placeReader reads a file of places on a map.
type placeReader struct {
	m     *Map
	opt   PlaceOptions
	lines *textfile.Scanner
	whole bool // a place in cells must be a whole cell

	sep table.Separator
	columnPlan
	warnings []string
}

// A placeSink takes each row of a file of places, with its point in a frame.
type placeSink func(row table.Row, at grid.Point, frame grid.Frame)

func (m *Map) openPlaces(r io.Reader, opt PlaceOptions) (*placeReader, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	if r == nil {
		return nil, errNoReader
	}
	buffered := bufio.NewReader(r)
	if kind := imageKind(buffered); kind != "" {
		return nil, fileError("give CSV with the columns x and y", "this is a %s image, not a list of places", kind)
	}
	lines, err := openText(buffered)
	return &placeReader{m: m, opt: opt, lines: lines}, err
}

func (p *placeReader) read(sink placeSink) error {
	start := p.lines.Hold()
	keys := 0
	for n := 0; n < sniffLines && len(p.lines.Since(start)) < sniffBytes; n++ {
		line, _ := p.lines.Next()
		here := func() *ParseError { return atByte(p.lines.Line(), line, 0) }
		switch keys += rosKeys(line); {
		case opensWaypoints(line):
			p.lines.Rewind(start)
			return p.readWaypoints(sink)
		case len(line) < 1000 && isScenario(string(line)):
			return here().saying("each line is a problem of its own: give its fifth and sixth fields as --start X,Y, and the next two as --target X,Y",
				"this is a Moving AI scenario, not a list of places")
		case keys > 1, isMovingAI(bytes.TrimSpace(line)):
			return here().saying("give CSV with the columns x and y", "this is a map, not a list of places")
		}
	}
	p.lines.Rewind(start)
	return p.readTable(sink)
}

func (p *placeReader) readTable(sink placeSink) error {
	t := table.NewReader(p.lines)
	p.sep = t.Separator
	var sample []table.Row
	for size := 0; len(sample) < sniffLines && size < sniffBytes; {
		row, ok := t.Next()
		if !ok {
			break
		}
		sample, size = append(sample, row), size+len(row.Text)
	}
	if t.Err() != nil {
		return t.Err()
	}
	sample, err := p.plan(sample)
	if err != nil {
		return err
	}
	t.Reuse = true
	for count, size := 0, 0; ; {
		var row table.Row
		if len(sample) > 0 {
			row, sample = sample[0], sample[1:]
		} else if next, ok := t.Next(); ok {
			row = next
		} else {
			return t.Err()
		}
		at, err := p.place(row)
		if err != nil {
			if p.isAside(row) {
				continue
			}
			return err
		}
		if count, size = count+1, size+len(row.Text); count > maxPlaces || size > 1<<30 {
			return atField(row, p.sep, 0).saying("split the file", "the file is past the limit of 2 million places (2000000 rows, or 1 GB)")
		}
		sink(row, at, p.frame)
	}
}

// isAside reports whether a row that names no place is a comment, or the header
// again, as where files were joined.
func (p *placeReader) isAside(row table.Row) bool {
	return strings.HasPrefix(row.Field(0), "#") && row.Filled() == 1 || slices.EqualFunc(row.Fields, p.header, func(a, b string) bool { return shelfKey(a) == shelfKey(b) })
}

// place returns the point of a row in p.frame.
func (p *placeReader) place(row table.Row) (grid.Point, error) {
	for i := len(p.header); i < len(row.Fields); i++ {
		if row.Field(i) != "" {
			return grid.Point{}, atField(row, p.sep, i).saying(`quote a field that holds the separator; write decimals as 1.5`, "this row has more fields than the %d columns of the table", len(p.header))
		}
	}
	if p.shelf >= 0 {
		i, ok := p.m.findShelf(row.Field(p.shelf))
		if !ok {
			return grid.Point{}, atField(row, p.sep, p.shelf).saying("tilewalk info lists the map's names", "no cell of the map is named %s", quote(row.Field(p.shelf)))
		}
		return p.m.Shelves[i].Aisle.Point(), nil
	}
	x, err := p.coordinate(row, p.x, "x")
	if err != nil {
		return grid.Point{}, err
	}
	y, err := p.coordinate(row, p.y, "y")
	return grid.Point{X: x, Y: y}, err
}

func (p *placeReader) coordinate(row table.Row, column int, axis string) (float64, error) {
	field := row.Field(column)
	v, ok := p.number(field)
	var hint, problem string
	switch {
	case field == "":
		return 0, atField(row, p.sep, column).saying("fill it in, or remove the row", "this row has no %s", axis)
	case !ok:
		hint, problem = "write a plain number, with no unit", "is not a number"
	case p.frame.Scaled():
		return v, nil
	case strings.HasSuffix(field, ",000") && v != 0 && v*1000 < float64(max(p.m.Grid.Width(), p.m.Grid.Height())):
		hint, problem = "write it without the comma", "may have a decimal comma or a thousands separator"
	case p.whole && v != math.Trunc(v):
		hint, problem = "places here are cells, counted from 0 at the top left, not metres", "is not a whole cell"
	default:
		return v, nil
	}
	return 0, atField(row, p.sep, column).saying(hint, "%s %s %s", axis, quote(field), problem)
}

// number reads a coordinate, which may keep its bracket from a pair such as (5, 1).
func (p *placeReader) number(field string) (float64, bool) {
	if v, ok := table.Number(field); ok {
		return v, true
	}
	return table.Number(strings.Trim(field, "()[]"))
}
