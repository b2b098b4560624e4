// Package places reads the files that name places on a map: tables, pick lists,
// waypoints and routes.
package places

import (
	"bufio"
	"bytes"
	"fmt"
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
	m     *layout.Map
	opt   Options
	lines *textfile.Scanner
	bytes int64 // in the file, if that is known
	whole bool  // a place in cells must be a whole cell

	rows, size int // roughly what a table holds, and in how many bytes
	sep        table.Separator
	columnPlan
	warnings []string
}

// A placeSink takes each row of a file of places, with its point in a frame.
type placeSink func(row table.Row, at grid.Point, frame grid.Frame)

func openPlaces(m *layout.Map, r io.Reader, opt Options) (*placeReader, error) {
	if r == nil {
		return nil, source.ErrNoReader
	}
	buffered := bufio.NewReader(r)
	if kind := source.ImageKind(buffered); kind != "" {
		return nil, fault.New("give CSV with the columns x and y", "this is a %s image, not a list of places", kind)
	}
	lines, err := source.OpenText(buffered)
	return &placeReader{m: m, opt: opt, lines: lines, bytes: textfile.Size(r)}, err
}

func (p *placeReader) read(sink placeSink) error {
	start := p.lines.Hold()
	keys := 0
	for n := 0; n < source.SniffLines && len(p.lines.Since(start)) < source.SniffBytes; n++ {
		line, _ := p.lines.Next()
		here := func() *fault.Error { return source.AtByte(p.lines.Line(), line, 0) }
		keys += source.ROSKeys(line)
		switch {
		case opensWaypoints(line):
			p.lines.Rewind(start)
			return p.readWaypoints(sink)
		case len(line) < 1000 && source.IsScenario(string(line)):
			return fault.Saying(here(), "each line is a problem of its own: give its fifth and sixth fields as --start X,Y, and the next two as --target X,Y",
				"this is a Moving AI scenario, not a list of places")
		case len(bytes.TrimSpace(p.lines.Since(start))) == len(bytes.TrimSpace(line)) && isJSON(bytes.TrimSpace(line)):
			return fault.Saying(here(), "give CSV with the columns x and y", "this is JSON, not a table of places")
		case keys > 1, source.IsMovingAI(bytes.TrimSpace(line)):
			return fault.Saying(here(), "give CSV with the columns x and y", "this is a map, not a list of places")
		}
	}
	p.lines.Rewind(start)
	return p.readTable(sink)
}

func (p *placeReader) readTable(sink placeSink) error {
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
		if isTotal(row) {
			p.warnings = append(p.warnings[:min(len(p.warnings), 10)], fmt.Sprintf("line %d is read as a total, not as a place", row.Line))
			continue
		}
		at, err := p.place(row)
		if err != nil {
			if p.isAside(row) {
				continue
			}
			return err
		}
		if count > source.MaxPlaces {
			return tooManyPlaces(row.Line)
		}
		count++
		sink(row, at, p.frame)
	}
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
// again, as where files were joined.
func (p *placeReader) isAside(row table.Row) bool {
	return strings.HasPrefix(row.Field(0), "#") && row.Filled() == 1 || slices.EqualFunc(row.Fields, p.header, func(a, b string) bool { return layout.ShelfKey(a) == layout.ShelfKey(b) })
}

// place returns the point of a row in p.frame.
func (p *placeReader) place(row table.Row) (grid.Point, error) {
	for i := len(p.header); i < len(row.Fields); i++ {
		if row.Field(i) != "" {
			return grid.Point{}, fault.Saying(source.AtField(row, p.sep, i), `quote a field that holds the separator; write decimals as 1.5`, "this row has more fields than the %d columns of the table", len(p.header))
		}
	}
	if p.shelf >= 0 {
		i, ok := p.m.FindShelf(row.Field(p.shelf))
		if !ok && row.Field(p.shelf) == "" {
			return grid.Point{}, fault.Saying(source.AtField(row, p.sep, p.shelf), "fill it in, or remove the row", "this row has no place")
		} else if !ok {
			return grid.Point{}, fault.Saying(source.AtField(row, p.sep, p.shelf), "tilewalk info lists the map's names", "no cell of the map is named %s", fault.Quote(row.Field(p.shelf)))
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
		return 0, fault.Saying(source.AtField(row, p.sep, column), "fill it in, or remove the row", "this row has no %s", axis)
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
	return 0, fault.Saying(source.AtField(row, p.sep, column), hint, "%s %s %s", axis, fault.Quote(field), problem)
}

// number reads a coordinate, which may keep its bracket from a pair such as (5, 1).
func (p *placeReader) number(field string) (float64, bool) {
	if v, ok := table.Number(field); ok {
		return v, true
	}
	return table.Number(strings.Trim(field, "()[]"))
}
