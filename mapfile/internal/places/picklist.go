package places

import (
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

var shelfHeadings = []string{"location", "loc", "shelf", "bin", "slot", "cell", "place", "rack", "name", "target"}

// binHeadings are those that leave no doubt that a column is meant to name shelves.
var binHeadings = []string{"location", "loc", "shelf", "bin", "slot", "rack"}

// namesBin is [FindBin] for telling which column holds the names. For that, 1.5 is no
// bin on shelf 1, and "A frame" none on shelf A.
func (p *placeReader) namesBin(field string) bool {
	i, ok := FindBin(p.m, field)
	if !ok || len(field) <= len(p.m.Shelves[i].Name) {
		return ok
	}
	_, isNumber := table.Number(field)
	_, exact := p.m.FindShelf(field)
	return exact || !isNumber && (strings.ContainsAny(field, "0123456789") || !strings.Contains(field, " "))
}

// shelfColumns returns the columns that name the most shelves.
func (p *placeReader) shelfColumns(sample []table.Row) (columns []int) {
	var counts []int
	for _, row := range sample {
		for i := range row.Fields {
			if p.namesBin(row.Field(i)) {
				counts = append(counts, make([]int, max(i+1-len(counts), 0))...)
				counts[i]++
			}
		}
	}
	most := slices.Max(append(counts, 1))
	for i, n := range counts {
		if 2*n > most {
			columns = append(columns, i)
		}
	}
	return columns
}

func (p *placeReader) planNames(sample []table.Row, columns []int) ([]table.Row, error) {
	first := slices.IndexFunc(sample, func(row table.Row) bool { return p.namesBin(row.Field(columns[0])) })
	first = firstOfNames(sample[:first+1], columns[0])
	p.shelf = columns[0]
	named := -1
	if first > 0 && sample[first-1].Filled() >= min(sample[first].Filled(), 2) {
		header := sample[first-1]
		candidates := make([]string, len(header.Fields))
		for _, c := range slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return c >= len(candidates) }) {
			candidates[c] = header.Fields[c]
		}
		named = headingIn(candidates, shelfHeadings...)
		if named < 0 && allNumbers(sample[first:], p.shelf) {
			// Quantities that happen to be names must not outvote bins that are misspelt.
			named = headingIn(header.Fields, binHeadings...)
		}
		if named >= 0 {
			p.shelf = named
		} else if header.Filled() == 1 {
			p.warn("line %d, %s, names no cell of the map, and is read as the header", header.Line, fault.Quote(header.Field(p.shelf)))
		}
		p.setHeader(header.Fields)
	}
	// A column of whole names outranks those that only begin with them.
	whole := slices.DeleteFunc(slices.Clone(columns), func(c int) bool {
		return !slices.ContainsFunc(sample[first:], func(row table.Row) bool {
			_, ok := p.m.FindShelf(row.Field(c))
			return ok
		})
	})
	if named < 0 && len(whole) == 1 && !allNumbers(sample[first:], whole[0]) {
		p.shelf, columns = whole[0], whole
	}
	if len(columns) > 1 && named < 0 {
		return nil, fault.Saying(source.AtField(sample[first], p.sep, columns[1]), "head the column to visit with the word location", "columns %d and %d both hold names of the map's cells", columns[0]+1, columns[1]+1)
	}
	p.label = p.shelf
	if p.header == nil {
		p.inventHeader(sample[first:])
	}
	return sample[first:], nil
}

func allNumbers(rows []table.Row, column int) bool {
	return !slices.ContainsFunc(rows, func(row table.Row) bool {
		_, ok := table.Number(row.Field(column))
		return !ok && row.Field(column) != ""
	})
}

// planUnknownNames takes a column for the names by its heading alone, so that each of
// its rows gets its own message.
func (p *placeReader) planUnknownNames(sample []table.Row) ([]table.Row, bool) {
	for i, row := range sample[:len(sample)-1] {
		column := headingIn(row.Fields, binHeadings...)
		isTitle := row.Filled() < min(sample[i+1].Filled(), 2) || len(words(row.Field(column))) > 2
		if column >= 0 && len(p.m.Shelves) > 0 && !isTitle && len(p.numberColumns(row)) == 0 {
			p.shelf, p.label = column, column
			p.setHeader(row.Fields)
			return sample[i+1:], true
		}
	}
	return nil, false
}

// firstOfNames returns the first row of data, given rows that end with one that
// names a shelf. Those above it may be misspelt, and must not pass for titles.
func firstOfNames(rows []table.Row, shelf int) int {
	known := rows[len(rows)-1]
	first := len(rows) - 1
	isHeading := func(name string) bool { return headingIn([]string{name}, shelfHeadings...) == 0 }
	isHeader := func(row table.Row) bool { return row.Filled() >= known.Filled() && isHeading(row.Field(shelf)) }
	for ; first > 0; first-- {
		above := rows[first-1]
		name := above.Field(shelf)
		coded := strings.ContainsAny(name, "0123456789") && strings.Count(name, " ") <= strings.Count(known.Field(shelf), " ")
		numeric := slices.ContainsFunc(above.Fields, func(field string) bool {
			_, ok := table.Number(field)
			return ok
		})
		switch {
		case above.Filled() < min(known.Filled(), 2):
			if !slices.ContainsFunc(rows[:first], isHeader) { // Under a header, it is no title.
				return first
			}
		case coded || numeric:
		case isHeading(name) || first == 1 || rows[first-2].Filled() < above.Filled():
			return first
		}
	}
	return first
}
