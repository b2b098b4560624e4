package places

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
)

// A Group is the rows of a table that share a value, such as the picks of one order.
type Group struct {
	Name  string
	Rows  []int       // in the table
	Cells []grid.Cell // of those rows
	Bad   []BadRow    // the rows of this name that have no place
}

// A Grouping is a table split into groups.
type Grouping struct {
	Groups []Group // in the order in which the table first names them; none is empty
	// Bad has the rows that belong to none: those with no value, and those of a
	// value that has no good row.
	Bad      []BadRow
	Warnings []string
}

// Groups splits the table by a column, which is given by its name or by its number
// from 1. Values that differ only in letter case are kept apart, with a warning. A row
// with no value is a mistake, unless the table was read to keep its bad rows.
func (t *Targets) Groups(column string) (*Grouping, error) {
	x, err := t.named(column)
	if err != nil {
		return nil, err
	}
	g, index := new(Grouping), map[string]int{}
	var empty mistakes
	for i, c := range t.Cells {
		name := strings.TrimSpace(t.Row(i)[x])
		if name == "" {
			e := fault.Saying(t.at(i, x), "fill the column in on every row; CSV keeps only the first row of merged cells", "this row has no %s", t.Header[x])
			empty.add(e)
			g.Bad = append(g.Bad, BadRow{File: e.File, Line: e.Line, Name: t.Label(i), Reason: e.Msg, Values: t.Values(i)})
			continue
		}
		n, seen := index[name]
		if !seen {
			n = len(g.Groups)
			index[name], g.Groups = n, append(g.Groups, Group{Name: name})
		}
		group := &g.Groups[n]
		group.Rows, group.Cells = append(group.Rows, i), append(group.Cells, c)
	}
	if err := empty.err(keepBadHint); err != nil && !t.keepBad {
		return nil, err
	}
	for _, bad := range t.Bad {
		if n, ok := index[strings.TrimSpace(bad.Values[x].Text)]; ok {
			g.Groups[n].Bad = append(g.Groups[n].Bad, bad)
		} else {
			g.Bad = append(g.Bad, bad)
		}
	}
	fileOf := func(row BadRow) int {
		return slices.IndexFunc(t.files, func(f joinedFile) bool { return f.name == row.File })
	}
	slices.SortStableFunc(g.Bad, func(a, b BadRow) int { return cmp.Or(fileOf(a)-fileOf(b), a.Line-b.Line) })
	g.warnOfCase(t.Header[x])
	return g, nil
}

// warnOfCase speaks up because such names may be two codes, or one that was typed twice.
func (g *Grouping) warnOfCase(column string) {
	var alike []string
	first := map[string]string{}
	for _, group := range g.Groups {
		key := strings.ToLower(group.Name)
		if other, seen := first[key]; seen {
			alike = append(alike, fault.Quote(other)+" and "+fault.Quote(group.Name))
		} else {
			first[key] = group.Name
		}
	}
	if len(alike) > 0 {
		g.Warnings = append(g.Warnings, fmt.Sprintf("values of %s that differ only in letter case are kept apart: %s (%d in all)", column, alike[0], len(alike)))
	}
}
