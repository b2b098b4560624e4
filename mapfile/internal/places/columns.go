package places

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A columnPlan says where a table keeps its places. A column that it lacks is -1.
type columnPlan struct {
	header      []string
	x, y, shelf int
	label       int
	used        int        // the columns up to the last that any of the first rows fills
	frame       grid.Frame // of x and y
}

const columnsHint = "begin the file with a header that names the columns x and y"

// plan works out the columns from the first rows, and returns those that hold places.
func (p *placeReader) plan(sample []table.Row) ([]table.Row, error) {
	if len(sample) == 0 {
		return nil, fault.New("list one place to a line, as in 5,1", "the file is empty")
	}
	p.columnPlan = columnPlan{x: -1, y: -1, shelf: -1, label: -1}
	for _, row := range sample {
		for i := p.used; i < len(row.Fields); i++ {
			if row.Field(i) != "" {
				p.used = i + 1
			}
		}
	}
	shelves := p.shelfColumns(sample)
	for i, row := range sample {
		if p.sep == ' ' && row.Field(0) == "#" {
			row.Fields = row.Fields[1:] // as NumPy writes a header
		}
		xs, ys := axisColumns(row, "x"), axisColumns(row, "y")
		inCells := len(xs) == 0 && len(shelves) == 0
		if inCells {
			xs, ys = axisColumns(row, "col", "column"), axisColumns(row, "row")
		}
		if len(xs) > 0 && len(ys) > 0 {
			return sample[i+1:], p.planHeaded(row, xs, ys, inCells)
		}
	}
	// Numbers may be the names of shelves too, but a bare pair of them is a place.
	if len(shelves) > 0 && (p.sep == '\n' || len(p.numberColumns(sample[0])) != 2 || len(sample[0].Fields) != 2) {
		return p.planNames(sample, shelves)
	}
	if len(sample) == 1 && len(p.m.Shelves) > 0 && headingIn(sample[0].Fields, shelfHeadings...) >= 0 && !strings.ContainsAny(sample[0].Text, "0123456789") {
		p.setHeader(sample[0].Fields) // a pick list with no picks
		return nil, nil
	}
	return p.planBare(sample)
}

func words(heading string) []string {
	return strings.FieldsFunc(strings.ToLower(heading), func(c rune) bool { return !source.IsWordy(c) })
}

// axisColumns finds the headings that have one of names for a word, as "X (m)"
// and "pos_x" have. A heading that is just that name outranks them.
func axisColumns(row table.Row, names ...string) []int {
	var exact, loose []int
	for i, heading := range row.Fields {
		if len(heading) > 40 {
			continue
		}
		w := words(heading)
		switch {
		case len(w) == 1 && slices.Contains(names, w[0]):
			exact = append(exact, i)
		case len(w) <= 4 && slices.Contains(w, names[0]) && !slices.Contains(w, "orientation"),
			len(w) == 1 && slices.Contains([]string{"pos" + names[0], names[0] + "pos", names[0] + "coord"}, w[0]):
			loose = append(loose, i)
		}
	}
	if exact != nil {
		return exact
	}
	return loose
}

func (p *placeReader) planHeaded(header table.Row, xs, ys []int, inCells bool) error {
	for _, columns := range [2][]int{xs, ys} {
		if len(columns) > 1 {
			return fault.Saying(source.AtField(header, p.sep, columns[1]), "name one pair of columns just x and y", "%s and %s could each be the coordinate",
				fault.Quote(header.Field(columns[0])), fault.Quote(header.Field(columns[1])))
		}
	}
	if xs[0] == ys[0] {
		return fault.Saying(source.AtField(header, p.sep, xs[0]), "give x and y a column each, parted as in the rows below", "x and y share one column")
	}
	p.x, p.y = xs[0], ys[0]
	p.setHeader(header.Fields)
	p.label = headingIn(p.header, "name", "label", "location", "place", "spot", "shelf", "id")
	for _, unit := range words(header.Field(p.x)) {
		switch unit {
		case "cell", "cells", "px", "pixel", "pixels":
			inCells = true
		case "mm", "cm", "ft", "feet", "inch", "inches":
			return fault.Saying(source.AtField(header, p.sep, p.x), "convert the columns to metres or cells", "places in %s are not read", unit)
		case "m", "metres", "meters":
			if !p.m.Frame.Scaled() || p.opt.Cells {
				return fault.Saying(source.AtField(header, p.sep, p.x), "metres need a ROS map, or an image with --resolution, and no --cells", "the column is in metres, but places here are cells")
			}
		}
	}
	if !inCells && !p.opt.Cells {
		p.frame = p.m.Frame
	}
	return nil
}

// setHeader keeps the headings, less the empty ones that a spreadsheet adds at the end.
func (p *placeReader) setHeader(headings []string) {
	p.header = nil
	for _, h := range headings {
		p.header = append(p.header, strings.TrimSpace(h))
	}
	for len(p.header) > p.used && p.header[len(p.header)-1] == "" {
		p.header = p.header[:len(p.header)-1]
	}
}

// inventHeader names the columns of rows that have no header.
func (p *placeReader) inventHeader(rows []table.Row) {
	for _, row := range rows {
		for i := len(p.header); i < len(row.Fields); i++ {
			for row.Field(i) != "" && len(p.header) <= i {
				p.header = append(p.header, fmt.Sprint("column ", len(p.header)+1))
			}
		}
	}
	for name, column := range map[string]int{"x": p.x, "y": p.y, "name": p.label} {
		if column >= 0 {
			p.header[column] = name
		}
	}
}

// headingIn returns the first column whose heading has the earliest of names for a word, or -1.
func headingIn(header []string, names ...string) int {
	for _, name := range names {
		if i := slices.IndexFunc(header, func(h string) bool { return slices.Contains(words(h), name) }); i >= 0 {
			return i
		}
	}
	return -1
}

func (p *placeReader) numberColumns(row table.Row) (columns []int) {
	for i := range row.Fields {
		if _, ok := p.number(row.Field(i)); ok {
			columns = append(columns, i)
		}
	}
	return columns
}

// planBare takes the first two columns of numbers for x and y.
func (p *placeReader) planBare(sample []table.Row) ([]table.Row, error) {
	first := slices.IndexFunc(sample, func(row table.Row) bool { return len(p.numberColumns(row)) > 1 })
	if first < 0 {
		return nil, p.noPlaces(sample[0])
	}
	columns := p.numberColumns(sample[first])
	p.x, p.y = columns[0], columns[1]
	// A row with half a place is a slip, not a title.
	for first > 0 && slices.ContainsFunc(p.numberColumns(sample[first-1]), func(c int) bool { return c == p.x || c == p.y }) {
		first--
	}
	if above := sample[max(first-1, 0)]; first > 0 && above.Filled() >= sample[first].Filled() && !strings.Contains(above.Field(0), " ") && !p.isAside(above) {
		return nil, p.noPlaces(above)
	}
	rows := sample[first:]
	if len(columns) > 2 {
		if err := p.checkExtraNumbers(rows, len(columns)); err != nil {
			return nil, err
		}
	}
	for i := range rows[0].Fields {
		if p.label < 0 && rows[0].Field(i) != "" && !slices.Contains(columns, i) && i != p.x && i != p.y {
			p.label = i
		}
	}
	p.inventHeader(rows)
	if !p.opt.Cells {
		p.frame = p.m.Frame
	}
	return rows, nil
}

// checkExtraNumbers stops where the first two of several numbers may not be the place.
func (p *placeReader) checkExtraNumbers(rows []table.Row, numbers int) error {
	from, _ := strconv.Atoi(rows[0].Field(p.x))
	counting := len(rows) > 1 && (from == 0 || from == 1)
	for i, row := range rows {
		counting = counting && row.Field(p.x) == strconv.Itoa(from+i)
	}
	switch at := source.AtField(rows[0], p.sep, p.x); {
	case counting:
		return fault.Saying(at, columnsHint, "the first column may be x, or may only count the rows")
	case numbers == 4 && p.sep == ',' && p.m.Frame.Scaled() && !strings.Contains(rows[0].Text, "."):
		return fault.Saying(at, "write decimals with a point, or "+columnsHint, "these may be four numbers, or two with decimal commas")
	}
	p.warnings = append(p.warnings, fmt.Sprintf("the file has no header, so columns %d and %d are read as x and y; to choose others, add one", p.x+1, p.y+1))
	return nil
}

func (p *placeReader) noPlaces(row table.Row) error {
	at := source.AtField(row, p.sep, 0)
	if len(p.m.Shelves) > 0 {
		return fault.Saying(at, "tilewalk info lists the map's names, such as "+fault.Quote(p.m.Shelves[0].Name), "no column is headed x and y, and none holds names of the map's cells")
	}
	return fault.Saying(at, columnsHint, "no columns are headed x and y, and the map has no named cells")
}
