package report

import (
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/tour"
)

// tripSheet returns the rows of some trips, each with its robot and its trip.
func (f *Fleet) tripSheet(tours ...*Tour) *visitSheet {
	s := newVisitSheet(f.Targets.Table, nil, tours...)
	s.before = slices.Insert(s.before, 0,
		stopColumn("robot", func(t *Tour, _ int) string { return strconv.Itoa(t.trip.Robot + 1) }),
		stopColumn("trip", func(t *Tour, _ int) string { return strconv.Itoa(t.trip.number) }))
	return s
}

// sheet returns every row: those of the trips, and then those that are left out.
func (f *Fleet) sheet(tours ...*Tour) *visitSheet {
	// These follow as a tour that stays where it is, and skips them.
	rest := f.tourOf(0, fleet.Trip{Route: tour.Result{Path: f.Problem.Robots[:1], Skipped: f.skips()}})
	rest.Targets = f.Targets
	return f.tripSheet(append(tours, rest)...)
}

// totalsSheet has a row for each robot, one for the sums, and then the bound.
func (f *Fleet) totalsSheet() [][]workbook.Cell {
	r, timed := f.Result, f.Problem.Speed > 0
	row := func(first workbook.Cell, s fleet.Sums) []workbook.Cell {
		cells := []workbook.Cell{first, countCell(s.Trips), {Text: f.Units.Name()}, lengthCell(f.Units, s.Length), lengthCell(f.Units, s.Cost)}
		if timed {
			cells = append(cells, workbook.NumberCell(rounded(s.Seconds/3600, 4)))
		}
		return cells
	}
	headings := []string{"robot", "trips", "unit", "length", "cost"}
	if timed {
		headings = append(headings, "hours")
	}
	headings = append(headings, "minimized", "longest", "bound", "optimal")
	j := f.boundJSON(r)
	total := append(row(workbook.Cell{Text: "Total"}, r.Sums),
		workbook.Cell{Text: j.Minimized}, workbook.NumberCell(j.Longest), workbook.NumberCell(j.Bound), workbook.BoolCell(j.Optimal))
	if r.Given > 0 {
		headings, total = append(headings, "given", "saved"), append(total, savingCells(f.Units, r.Cost, r.Given)...)
	}
	rows := [][]workbook.Cell{textCells(headings...)}
	for i, s := range r.Shifts {
		rows = append(rows, row(countCell(i+1), s))
	}
	return append(rows, total)
}
