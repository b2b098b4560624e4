package report

import (
	"encoding/csv"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// inert returns text that a spreadsheet will not run as a formula. Numbers
// stay as they are.
func inert(text string) string {
	trimmed := strings.TrimLeft(text, " \t\r\n")
	if trimmed == "" || !strings.Contains("=+-@", trimmed[:1]) {
		return text
	}
	if _, isNumber := table.Number(trimmed); isNumber {
		return text
	}
	return "'" + text
}

// A visitSheet is the table of tours, for CSV and for a workbook: a row for each target,
// in visiting order. The user's own columns stand between two sets of ours.
type visitSheet struct {
	before, after []visitColumn
	file          *mapfile.Targets // that all the tours' targets came from, or nil
	tours         []*Tour
	bad           []mapfile.BadRow // that belong to none of the tours
}

// A visit is one row of the sheet.
type visit struct {
	tour   *Tour // nil for a bad row that belongs to none
	stop   int   // in the tour's stops, or -1 if the row is not visited
	target int   // in the tour's targets, or -1
	cell   grid.Cell
	bad    *mapfile.BadRow // a row that names no place, and so has no cell
	reason string          // why it is not visited
}

// A visitColumn is one that we add to the user's.
type visitColumn struct {
	heading  string
	isNumber bool
	text     func(visit) string
}

// stopColumn is a column of numbers that only the rows that are visited have.
func stopColumn(heading string, text func(t *Tour, stop int) string) visitColumn {
	return visitColumn{heading, true, func(v visit) string {
		if v.stop < 0 {
			return ""
		}
		return text(v.tour, v.stop)
	}}
}

func placeColumn(heading string, axis func(grid.Point) float64) visitColumn {
	return visitColumn{heading, true, func(v visit) string {
		if v.bad != nil {
			return ""
		}
		return spell.Decimal(axis(v.tour.Units.Places.ToWorld(v.cell.Point())), spell.PlaceDecimals)
	}}
}

func newVisitSheet(file *mapfile.Targets, bad []mapfile.BadRow, tours ...*Tour) *visitSheet {
	s := &visitSheet{file: file, tours: tours, bad: bad}
	some := func(has func(*Tour) bool) bool { return slices.ContainsFunc(tours, has) }
	s.before = append(s.before, stopColumn("order", func(_ *Tour, stop int) string { return strconv.Itoa(stop + 1) }))
	if some(func(t *Tour) bool {
		return slices.ContainsFunc(t.Targets.Names, func(name string) bool { return name != "" })
	}) {
		s.after = append(s.after, visitColumn{"name", false, visit.name})
	}
	if !s.has("x") || file.Files() > 1 || some(func(t *Tour) bool { return len(t.Targets.Rows) < len(t.Targets.Cells) || t.Problem.Reach > 0 }) {
		s.after = append(s.after, placeColumn("x", func(p grid.Point) float64 { return p.X }), placeColumn("y", func(p grid.Point) float64 { return p.Y }))
	}
	if (!s.has("yaw") || file.Files() > 1) && some(func(t *Tour) bool { return t.Targets.hasYaws() }) {
		s.after = append(s.after, visitColumn{"yaw", true, visit.yaw})
	}
	s.after = append(s.after, stopColumn("distance", func(t *Tour, stop int) string {
		return spell.Decimal(t.Units.FromCells(t.Result.Stops[stop].Distance), spell.LengthDecimals)
	}))
	if some(func(t *Tour) bool { return t.Timed }) {
		s.after = append(s.after, stopColumn("arrival", func(t *Tour, stop int) string { return spell.Decimal(t.Times.Arrivals[stop], spell.LengthDecimals) }))
	}
	if len(bad) > 0 || some(func(t *Tour) bool { return t.skipped() > 0 || t.EndCutOff }) {
		s.after = append(s.after, visitColumn{"skipped", false, func(v visit) string { return v.reason }})
	}
	return s
}

func (v visit) name() string {
	if v.bad != nil {
		return v.bad.Name
	}
	return v.tour.Targets.Name(v.target)
}

func (v visit) yaw() string {
	if v.bad != nil {
		return ""
	}
	if yaw, ok := v.tour.Targets.Yaw(v.target); ok {
		return spell.Decimal(yaw, spell.PlaceDecimals)
	}
	return ""
}

// row returns the row of the user's table that v stands for, or -1.
func (v visit) row() int {
	if v.target < 0 || v.target >= len(v.tour.Targets.Rows) {
		return -1
	}
	return v.tour.Targets.Rows[v.target]
}

// own returns the user's headings.
func (s *visitSheet) own() []string {
	if s.file == nil {
		return nil
	}
	return s.file.Header
}

func (s *visitSheet) has(heading string) bool {
	return slices.ContainsFunc(s.own(), func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), heading) })
}

// header gives our columns headings that none of the user's has.
func (s *visitSheet) header() []string {
	unused := func(columns []visitColumn) (headings []string) {
		for _, c := range columns {
			for s.has(c.heading) {
				c.heading = "stop_" + c.heading
			}
			headings = append(headings, c.heading)
		}
		return headings
	}
	return slices.Concat(unused(s.before), s.own(), unused(s.after))
}

// visits loses no row: those of a tour that are not visited follow it, with the reason.
func (s *visitSheet) visits() iter.Seq[visit] {
	return func(yield func(visit) bool) {
		for _, t := range s.tours {
			if !t.yieldStops(yield) || !t.yieldSkipped(yield) || !yieldBad(t, t.Targets.Bad, yield) {
				return
			}
		}
		yieldBad(nil, s.bad, yield)
	}
}

func (t *Tour) yieldStops(yield func(visit) bool) bool {
	for i, stop := range t.Result.Stops {
		targets := stop.Targets
		if len(targets) == 0 {
			targets = []int{-1}
		}
		for _, target := range targets {
			if !yield(visit{tour: t, stop: i, target: target, cell: stop.Cell}) {
				return false
			}
		}
	}
	return true
}

func (t *Tour) yieldSkipped(yield func(visit) bool) bool {
	left := t.Result.Skipped
	if !t.found() {
		left = make([]tour.Skip, len(t.Targets.Cells))
		for i, c := range t.Targets.Cells {
			left[i] = tour.Skip{Target: i, Cell: c, Reason: "its tour has no route"}
		}
		for _, skip := range t.Result.Skipped {
			if skip.Target >= 0 {
				left[skip.Target] = skip
			}
		}
	}
	for _, skip := range left {
		if !yield(visit{tour: t, stop: -1, target: skip.Target, cell: skip.Cell, reason: skip.Why(t.Units.Place)}) {
			return false
		}
	}
	return true
}

func yieldBad(t *Tour, rows []mapfile.BadRow, yield func(visit) bool) bool {
	for i := range rows {
		if !yield(visit{tour: t, stop: -1, target: -1, bad: &rows[i], reason: rows[i].Reason}) {
			return false
		}
	}
	return true
}

func (s *visitSheet) writeCSV(w io.Writer) error {
	out, record := csv.NewWriter(w), s.header()
	write := func() error {
		for i, field := range record {
			record[i] = inert(field)
		}
		return out.Write(record)
	}
	if err := write(); err != nil {
		return err
	}
	own := record[len(s.before) : len(record)-len(s.after)]
	for v := range s.visits() {
		clear(own)
		if v.bad != nil {
			for i, value := range v.bad.Values {
				own[i] = value.Text
			}
		} else if row := v.row(); row >= 0 {
			copy(own, s.file.Row(row))
		}
		for i, c := range s.before {
			record[i] = c.text(v)
		}
		for i, c := range s.after {
			record[len(s.before)+len(own)+i] = c.text(v)
		}
		if err := write(); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
