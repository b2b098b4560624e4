package places

import (
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/workbook"
)

// A BadRow is a row of a table that cannot be planned, as its place is empty, unknown
// or no number.
type BadRow struct {
	File   string
	Line   int
	Name   string // what the row is called, if anything
	Reason string
	Values []workbook.Cell // one for each column of the table
}

func (f *file) badRow(row table.Row, reason string) BadRow {
	values := f.values(row)
	if extra := row.Fields[min(f.width, len(row.Fields)):]; f.width > 0 && (table.Row{Fields: extra}).Filled() > 0 {
		// What has no column still comes back.
		values[f.width-1] = workbook.Cell{Text: strings.Join(row.Fields[f.width-1:], string(rune(f.sep)))}
	}
	return BadRow{File: f.name, Line: row.Line, Name: row.Field(f.label), Reason: reason, Values: values}
}

// maxListed is how many mistakes one error lists.
const maxListed = 10_000

const keepBadHint = "set PlaceOptions.KeepBad to plan the other rows, and to get the bad ones back"

// mistakes gathers the faults of many rows into one error.
type mistakes struct {
	first, last *fault.Error
	count       int
}

func (m *mistakes) add(e *fault.Error) {
	m.count++
	switch {
	case m.first == nil:
		m.first, m.last = e, e
	case m.count <= maxListed:
		m.last.Next, m.last = e, e
	}
}

// err returns nil if there are none. advice is added to the hint of the first.
func (m *mistakes) err(advice string) error {
	if m.first == nil {
		return nil
	}
	if m.count > maxListed {
		m.last.Next = fault.New("", "%s more rows have mistakes", spell.Thousands(m.count-maxListed))
	}
	if advice != "" {
		m.first.Hint = strings.TrimPrefix(m.first.Hint+"; or "+advice, "; or ")
	}
	return m.first
}

// badRows has the rows of one file that name no place.
type badRows struct {
	mistakes
	rows []rowAndReason // only if they are to be kept
}

type rowAndReason struct {
	row    table.Row
	reason string
}

// refuse notes a row that names no place, and why.
func (p *placeReader) refuse(row table.Row, why *fault.Error) {
	if p.targets && p.opt.KeepBad {
		row.Fields = slices.Clone(row.Fields)
		p.bad.rows = append(p.bad.rows, rowAndReason{row, why.Msg})
	} else {
		p.bad.add(why)
	}
}
