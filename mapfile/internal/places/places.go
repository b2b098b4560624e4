package places

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A placeReader reads a file of places on a map.
type placeReader struct {
	m       *layout.Map
	opt     Options
	file    *table.File
	lines   *textfile.Scanner
	bytes   int64 // in the file, if that is known
	targets bool  // as opposed to a route, whose points may lie anywhere in a cell

	rows, size int // roughly what a table holds, and in how many bytes
	sep        table.Separator
	columnPlan
	bad      badRows
	speller  speller
	marks    markWatch
	warnings []string
	warned   map[string]*repeatedWarning // by format
}

// A place is what one row says. Its point is in the reader's frame.
type place struct {
	row     table.Row
	at      grid.Point
	heading heading
}

func openPlaces(m *layout.Map, r io.Reader, opt Options) (*placeReader, error) {
	if r == nil {
		return nil, source.ErrNoReader
	}
	buffered := bufio.NewReader(r)
	if kind := source.ImageKind(buffered); kind != "" {
		return nil, fault.New("give CSV with the columns x and y", "this is a %s image, not a list of places", kind)
	}
	file, err := table.Open(buffered, table.Options{Sheet: opt.Sheet, Encoding: opt.Encoding, Prefix: "PlaceOptions."})
	if err != nil {
		return nil, err
	}
	lines, err := source.OpenText(bufio.NewReader(file))
	if err != nil {
		return nil, err
	}
	p := &placeReader{
		m: m, opt: opt, file: file, lines: lines, bytes: textfile.Size(r), speller: speller{m: m},
		columnPlan: columnPlan{x: -1, y: -1, shelf: -1, pair: -1, label: -1},
	}
	p.lines.Check = p.checkHeld
	return p, nil
}

// head returns the first lines, and leaves them unread.
func (p *placeReader) head() []string {
	start := p.lines.Hold()
	defer p.lines.Rewind(start)
	var head []string
	for len(head) < source.SniffLines && len(p.lines.Since(start)) < source.SniffBytes {
		line, ok := p.lines.Next()
		if !ok {
			break
		}
		head = append(head, string(line[:min(len(line), source.SniffBytes)]))
	}
	return head
}

// read passes each place to sink. Its error lists all the rows that name none.
func (p *placeReader) read(sink func(place)) error {
	head := p.head()
	for i, line := range head {
		at := &fault.Error{Line: i + 1, Col: 1, Source: line}
		switch {
		case len(line) < 1000 && source.IsScenario(line):
			return fault.Saying(at, "each line is a problem of its own: give its fifth and sixth fields as the start, and the next two as the target",
				"this is a Moving AI scenario, not a list of places")
		case source.IsMovingAI([]byte(strings.TrimSpace(line))):
			return fault.Saying(at, "give CSV with the columns x and y", "this is a map, not a list of places")
		}
	}
	var err error
	if titles, ok := findDocument(head, p.opt.Name); ok && p.file.Sheet == nil {
		err = p.readDocument(titles, sink)
	} else {
		err = p.readTable(sink)
	}
	if err != nil {
		return p.withFileWarnings(err)
	}
	if p.targets {
		return p.withFileWarnings(p.bad.err(keepBadHint))
	}
	return p.withFileWarnings(p.bad.err(""))
}

// withFileWarnings adds to an error the warnings about the file, which may be its cause:
// the wrong worksheet, or letters that are garbled.
func (p *placeReader) withFileWarnings(err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && len(p.file.Warnings()) > 0 {
		e.Hint = strings.TrimSuffix(strings.Join(p.file.Warnings(), "; ")+"; or "+e.Hint, "; or ")
	}
	return err
}

func (p *placeReader) readTable(sink func(place)) error {
	if p.bytes > textfile.MaxHeld {
		return source.TooLarge("the table", textfile.MaxHeld>>20)
	}
	t := table.NewReader(p.lines)
	p.sep = t.Separator
	var sample []table.Row
	for size := 0; len(sample) < source.SniffLines && size < source.SniffBytes; {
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
	if err := p.countRows(len(sample)); err != nil {
		return err
	}
	p.heading = planHeading(p.header)
	skipped := p.skippedColumn()
	t.Reuse = true
	for count := 1; ; {
		var row table.Row
		if len(sample) > 0 {
			row, sample = sample[0], sample[1:]
		} else if next, ok := t.Next(); ok {
			row = next
		} else {
			return t.Err()
		}
		if count > source.MaxPlaces {
			return tooManyPlaces(row.Line)
		}
		if row.Field(skipped) != "" {
			p.warnOnce("rows that the plan skipped are no part of the route: line %d", row.Line)
		} else if p.readRow(row, sink) {
			count++
		}
	}
}

// skippedColumn finds, in a plan that is read back as a route, the reasons of the rows
// that it does not visit. It returns -1 in any other table.
func (p *placeReader) skippedColumn() int {
	last := len(p.header) - 1
	if !p.targets && last > 0 && strings.HasSuffix(p.header[0], "order") && strings.HasSuffix(p.header[last], "skipped") {
		return last
	}
	return -1
}

// readRow reports whether the row was meant for a place.
func (p *placeReader) readRow(row table.Row, sink func(place)) bool {
	if isTotal(row) {
		p.warnOnce("line %d is read as a total, not as a place", row.Line)
		return false
	}
	if p.pair >= 0 {
		row = joinBrackets(row, p.sep)
	}
	at, mistake := p.point(row)
	switch {
	case mistake == nil:
		sink(place{row, at, p.headingOf(p.heading, row)})
	case p.isAside(row):
		return false
	default:
		p.refuse(row, mistake)
	}
	return true
}

// countRows looks ahead, to refuse too long a table before its rows are parsed.
// Stray quotes can make it count too few.
func (p *placeReader) countRows(read int) error {
	start := p.lines.Hold()
	defer p.lines.Rewind(start)
	quoted := false
	for p.rows = read; ; {
		line, ok := p.lines.Next()
		if !ok {
			p.size = len(p.lines.Since(start))
			return p.lines.Err()
		}
		if !quoted && slices.ContainsFunc(line, func(c byte) bool { return !source.IsGap(c) && c != '"' }) && line[0] != '#' {
			p.rows++
			if p.rows > source.MaxPlaces {
				return tooManyPlaces(p.lines.Line())
			}
		}
		quoted = quoted != (bytes.Count(line, []byte{'"'})%2 == 1)
	}
}

func tooManyPlaces(line int) error {
	return &fault.Error{Line: line, Msg: "the file is past the limit of 2,000,000 places", Hint: "split it"}
}

func isTotal(row table.Row) bool {
	first := strings.TrimSuffix(row.Field(0), ":")
	return strings.EqualFold(first, "total") || strings.EqualFold(first, "grand total")
}

// isAside reports whether a row that names no place is a comment, or the header
// again, as where files were joined. #N/A and #12 are no comments.
func (p *placeReader) isAside(row table.Row) bool {
	first := row.Field(0)
	if strings.HasPrefix(first, "#") && row.Filled() == 1 {
		return strings.Contains(first, " ") || strings.ToUpper(first) != first || !strings.ContainsFunc(first, source.IsWordy)
	}
	return slices.EqualFunc(row.Fields, p.header, func(a, b string) bool { return layout.ShelfKey(a) == layout.ShelfKey(b) })
}

// point returns the place of a row in p.frame.
func (p *placeReader) point(row table.Row) (grid.Point, *fault.Error) {
	at := func(column int) *fault.Error { return source.AtField(row, p.sep, column) }
	for i := len(p.header); i < len(row.Fields); i++ {
		if row.Field(i) != "" {
			return grid.Point{}, fault.Saying(at(i), `quote a field that holds the separator; write decimals as 1.5`, "this row has more fields than the %d columns of the table", len(p.header))
		}
	}
	columns, fields := [2]int{p.x, p.y}, []string{row.Field(p.x), row.Field(p.y)}
	switch {
	case p.shelf >= 0:
		aisle, mistake := p.aisle(row.Field(p.shelf))
		if mistake != nil {
			return aisle, fault.Saying(at(p.shelf), mistake.Hint, "%s", mistake.Msg)
		}
		return aisle, nil
	case p.pair >= 0 && row.Field(p.pair) == "":
		return grid.Point{}, fault.Saying(at(p.pair), "fill it in", "this row has no place")
	case p.pair >= 0:
		columns, fields = [2]int{p.pair, p.pair}, splitPair(row.Field(p.pair))
		if fields == nil {
			return grid.Point{}, fault.Saying(at(p.pair), "write x and y as in (1.5, 2)", "%s is not a pair of numbers", fault.Quote(row.Field(p.pair)))
		}
	}
	var xy [2]float64
	for i, axis := range [2]string{"x", "y"} {
		v, mistake := p.coordinate(fields[i], axis, row.Line)
		if mistake != nil {
			return grid.Point{}, fault.Saying(at(columns[i]), mistake.Hint, "%s", mistake.Msg)
		}
		xy[i] = v
	}
	return grid.Point{X: xy[0], Y: xy[1]}, nil
}

// coordinate returns a mistake without its place.
func (p *placeReader) coordinate(field, axis string, line int) (float64, *fault.Error) {
	v, ok := p.number(field)
	comma := strings.IndexByte(field, ',')
	var hint, problem string
	switch {
	case field == "":
		return 0, fault.New("fill it in", "this row has no %s", axis)
	case !ok:
		hint, problem = "write a plain number, with no unit", "is not a number"
	case p.frame.Scaled():
	case comma >= 0 && mayPartThousands(field, comma) && v*1000 < float64(max(p.m.Grid.Width(), p.m.Grid.Height())):
		hint, problem = "write it without the comma", "may have a decimal comma or a thousands separator"
	case p.targets && v != math.Trunc(v):
		hint, problem = wholeCellsHint, "is not a whole cell"
	}
	if problem != "" {
		return 0, fault.New(hint, "%s %s %s", axis, fault.Quote(field), problem)
	}
	p.marks.see(field, line)
	return v, nil
}

const wholeCellsHint = "places here are cells, counted from 0 at the top left, not metres"

// number reads a coordinate, which may keep its bracket from a pair such as (5, 1).
func (p *placeReader) number(field string) (float64, bool) {
	if v, ok := table.Number(field); ok {
		return v, true
	}
	return table.Number(strings.Trim(field, "()[]"))
}
