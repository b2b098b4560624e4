package places

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

var shelfHeadings = []string{"location", "loc", "shelf", "bin", "slot", "cell", "place", "rack", "name", "target"}

// shelfColumns returns the columns that name the most shelves.
func (p *placeReader) shelfColumns(sample []table.Row) (columns []int) {
	var counts []int
	for _, row := range sample {
		for i := range row.Fields {
			if _, ok := p.m.FindShelf(row.Field(i)); ok {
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
	first := slices.IndexFunc(sample, func(row table.Row) bool {
		_, ok := p.m.FindShelf(row.Field(columns[0]))
		return ok
	})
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
		if named >= 0 {
			p.shelf = named
		} else if header.Filled() == 1 {
			p.warnings = append(p.warnings, fmt.Sprintf("line %d, %s, names no cell of the map, and is read as the header", header.Line, fault.Quote(header.Field(p.shelf))))
		}
		p.setHeader(header.Fields)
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
