package report

import (
	"io"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/workbook"
)

// writeWorkbook writes the rows of the CSV with their types, and then a sheet of totals.
func (s *visitSheet) writeWorkbook(w io.Writer, totals [][]workbook.Cell) error {
	plan := &workbook.Sheet{Name: "Plan", Rows: [][]workbook.Cell{textCells(s.header()...)}}
	for v := range s.visits() {
		own := make([]workbook.Cell, len(s.own()))
		if v.bad != nil {
			copy(own, v.bad.Values)
		} else if row := v.row(); row >= 0 {
			copy(own, s.file.Values(row))
		}
		plan.Rows = append(plan.Rows, slices.Concat(v.cells(s.before), own, v.cells(s.after)))
		if len(plan.Rows)*len(plan.Rows[0]) > workbook.MaxCells {
			break // That is enough to be refused.
		}
	}
	return workbook.Write(w, plan, &workbook.Sheet{Name: workbook.TotalsSheet, Rows: totals})
}

func (v visit) cells(columns []visitColumn) []workbook.Cell {
	cells := make([]workbook.Cell, len(columns))
	for i, c := range columns {
		cells[i].Text = c.text(v)
		if c.isNumber {
			cells[i] = workbook.Typed(cells[i].Text)
		}
	}
	return cells
}

func textCells(texts ...string) []workbook.Cell {
	cells := make([]workbook.Cell, len(texts))
	for i, text := range texts {
		cells[i].Text = text
	}
	return cells
}

func countCell(n int) workbook.Cell { return workbook.NumberCell(float64(n)) }

func lengthCell(u grid.Units, cells float64) workbook.Cell {
	return workbook.NumberCell(lengthJSON(u, cells))
}

// boundedHeadings are those of [boundedCells].
var boundedHeadings = []string{"unit", "length", "cost", "bound", "optimal"}

// boundedCells rounds as JSON does, so that a bound stays one.
func boundedCells(u grid.Units, length, cost, bound float64, optimal bool) []workbook.Cell {
	j := boundedJSON(u, length, cost, bound, optimal)
	return []workbook.Cell{{Text: u.Name()}, workbook.NumberCell(j.Length), workbook.NumberCell(j.Cost), workbook.NumberCell(j.Bound), workbook.BoolCell(optimal)}
}

// savingCells are empty where arrows forbid the order given.
func savingCells(u grid.Units, cost, given float64) []workbook.Cell {
	if math.IsInf(given, 1) {
		return nil
	}
	saved := workbook.NumberCell(rounded(saving(cost, given), spell.LengthDecimals))
	saved.Format = "0.0%"
	return []workbook.Cell{lengthCell(u, given), saved}
}

// totalsRow returns the figures of one tour.
func (t *Tour) totalsRow() []workbook.Cell {
	r := t.Result
	if !t.found() {
		return []workbook.Cell{countCell(0), countCell(len(t.Targets.Cells) + len(t.Targets.Bad)), {Text: "no route"}}
	}
	return append([]workbook.Cell{countCell(len(r.Stops)), countCell(t.skipped())}, boundedCells(t.Units, r.Length, r.Cost, r.Bound, r.Optimal)...)
}

func (t *Tour) totalsSheet() [][]workbook.Cell {
	return [][]workbook.Cell{textCells(slices.Concat([]string{"stops", "skipped"}, boundedHeadings)...), t.totalsRow()}
}

// totalsSheet has a row for each group, and one for the sums over those that have a route.
func (g *Groups) totalsSheet() [][]workbook.Cell {
	rows := [][]workbook.Cell{textCells(slices.Concat([]string{g.Column, "stops", "skipped"}, boundedHeadings, []string{"given", "saved"})...)}
	stops, skipped := 0.0, float64(len(g.Bad))
	for _, t := range g.Tours {
		row := append([]workbook.Cell{g.nameCell(t)}, t.totalsRow()...)
		if t.found() {
			row = append(row, savingCells(g.Units, t.Result.Cost, t.Given)...)
		}
		rows, stops, skipped = append(rows, row), stops+row[1].Value, skipped+row[2].Value
	}
	sum := g.totals()
	optimal := sum.optimal && sum.found == len(g.Tours)+g.Unplanned
	return append(rows, slices.Concat(
		[]workbook.Cell{{Text: "Total"}, workbook.NumberCell(stops), workbook.NumberCell(skipped)},
		boundedCells(g.Units, sum.length, sum.cost, sum.bound, optimal), savingCells(g.Units, sum.cost, sum.given)))
}

// nameCell keeps the type of a group's name, so that a lookup from the other sheet finds it.
func (g *Groups) nameCell(t *Tour) workbook.Cell {
	if column, ok := g.Table.Column(g.Column); ok && len(t.Targets.Rows) > 0 {
		return g.Table.Values(t.Targets.Rows[0])[column]
	}
	return workbook.Cell{Text: t.Group}
}
