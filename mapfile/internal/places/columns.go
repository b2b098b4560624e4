package places

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A columnPlan says where a table keeps its places. A column that it lacks is -1.
type columnPlan struct {
	header      []string
	x, y, shelf int
	pair        int // holds both x and y
	label       int
	heading     headingPlan
	used        int        // the columns up to the last that any of the first rows fills
	frame       grid.Frame // of x and y
}

var (
	cellUnits     = []string{"cell", "cells", "px", "pixel", "pixels"}
	otherUnits    = []string{"mm", "cm", "ft", "feet", "inch", "inches"}
	labelHeadings = []string{"name", "label", "location", "place", "spot", "shelf", "id", "bin"}
	// positionWords mark a column or a key that says where something is.
	positionWords = []string{"pose", "position", "pos", "point", "location", "loc", "coordinates", "coordinate", "coords", "coord", "xy", "xyz", "translation", "transform", "geometry"}
	// settingWords mark numbers that come in twos and threes, and are no place.
	settingWords = []string{
		"size", "dimensions", "dims", "extent", "scale", "resolution", "offset", "origin", "footprint", "polygon", "vertices", "verts", "outline", "bbox", "bounds", "limits", "range",
		"color", "colour", "rgb", "rgba", "covariance", "tolerance", "tol", "gains", "min", "max",
		"velocity", "vel", "speed", "twist", "linear", "angular", "acceleration", "accel", "acc", "rate",
	}
)

// placeColumns returns nil for YAML and JSON.
func (c *columnPlan) placeColumns() []int {
	columns := slices.DeleteFunc([]int{c.x, c.y, c.shelf, c.pair}, func(column int) bool { return column < 0 })
	if len(columns) == 0 {
		return nil
	}
	return columns
}

const columnsHint = "begin the file with a header that names the columns x and y"

// plan works out the columns from the first rows, and returns those that hold places.
func (p *placeReader) plan(sample []table.Row) ([]table.Row, error) {
	if len(sample) == 0 {
		return nil, fault.New("list one place to a line, as in 5,1", "the file is empty")
	}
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
		if len(xs) > 0 && len(ys) > 0 && (xs[0] != ys[0] || !hasPairs(sample[i:], xs[0], p.sep)) {
			return sample[i+1:], p.planHeaded(row, xs, ys, inCells)
		}
	}
	// Numbers may be the names of shelves too, but a bare pair of them is a place.
	if len(shelves) > 0 && (p.sep == '\n' || len(p.numberColumns(sample[0])) != 2 || len(sample[0].Fields) != 2) {
		return p.planNames(sample, shelves)
	}
	if rows, err := p.planPairs(sample); rows != nil || err != nil {
		return rows, err
	}
	if rows, ok := p.planUnknownNames(sample); ok {
		return rows, nil
	}
	headed := len(p.m.Shelves) > 0 && headingIn(sample[0].Fields, shelfHeadings...) >= 0 || headingIn(sample[0].Fields, positionWords...) >= 0
	if len(sample) == 1 && headed && !strings.ContainsAny(sample[0].Text, "0123456789") {
		p.setHeader(sample[0].Fields) // a list with no rows
		return nil, nil
	}
	return p.planBare(sample)
}

// words splits a heading such as "pos_x", "Pos X" or "posX", in lower case.
func words(heading string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range heading {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(c))
		previous = c
	}
	return strings.FieldsFunc(spaced.String(), func(c rune) bool { return !source.IsWordy(c) })
}

func hasAny(words, wanted []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(wanted, w) })
}

// axisColumns finds the headings that have one of names for a word. Only the best kind
// count: the name alone, then with a word for a position ("pos_x"), then with others
// ("X (m)"). A rotation ("rot_x") or a speed is none.
func axisColumns(row table.Row, names ...string) []int {
	var exact, position, loose []int
	axis := names[0]
	for i, heading := range row.Fields {
		if len(heading) > 60 {
			continue
		}
		w := words(heading)
		switch {
		case len(w) == 1 && slices.Contains(names, w[0]):
			exact = append(exact, i)
		case len(w) == 1 && slices.Contains([]string{"pos" + axis, "position" + axis, axis + "pos", axis + "coord", "t" + axis}, w[0]):
			position = append(position, i)
		case !slices.Contains(w, axis) || hasAny(w, rotationWords):
		case hasAny(w, positionWords) && (len(w) <= 4 || !strings.Contains(heading, " ")):
			position = append(position, i)
		case len(w) <= 4 && (!hasAny(w, settingWords) || slices.Contains(w, "origin")):
			loose = append(loose, i)
		}
	}
	switch {
	case exact != nil:
		return exact
	case position != nil:
		return position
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
	p.label = headingIn(p.header, labelHeadings...)
	if p.label == p.x || p.label == p.y {
		p.label = headingIn(p.header, "spot", "shelf", "id") // "location x" is no name
	}
	return p.setFrame(header, p.x, inCells)
}

// setFrame settles the unit of the places, which the heading of their column may state.
func (p *placeReader) setFrame(header table.Row, column int, inCells bool) error {
	for _, unit := range words(header.Field(column)) {
		switch {
		case slices.Contains(cellUnits, unit):
			inCells = true
		case slices.Contains(otherUnits, unit):
			return fault.Saying(source.AtField(header, p.sep, column), "convert the columns to metres or cells", "places in %s are not read", unit)
		case unit == "m" || unit == "metres" || unit == "meters":
			if !p.m.Frame.Scaled() || p.opt.Cells {
				return fault.Saying(source.AtField(header, p.sep, column), "metres need a ROS map, or an image with Options.Resolution, and no PlaceOptions.Cells", "the column is in metres, but places here are cells")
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
	for name, column := range map[string]int{"x": p.x, "y": p.y, "position": p.pair, "name": p.label} {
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
	p.warn("the file has no header, so columns %d and %d are read as x and y; to choose others, add one", p.x+1, p.y+1)
	return nil
}

func (p *placeReader) noPlaces(row table.Row) error {
	at := source.AtField(row, p.sep, 0)
	if len(p.m.Shelves) > 0 {
		return fault.Saying(at, "tilewalk info lists the map's names, such as "+fault.Quote(p.m.Shelves[0].Name), "no column is headed x and y, and none holds names of the map's cells")
	}
	return fault.Saying(at, columnsHint, "no columns are headed x and y, and the map has no named cells")
}
