package report

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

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

// A visitSheet is the CSV of tours: a row for each target, in visiting order.
// The user's own columns stand between the order and the distance.
type visitSheet struct {
	out    *csv.Writer
	header []string // the user's
	// Columns that only some sheets need: the stop's place, a target's name, and
	// why a row is skipped.
	place, name, reason bool
	record              []string
}

// writeVisits writes the tours, whose targets all came from file, as one sheet.
func writeVisits(w io.Writer, file *mapfile.Targets, tours ...*Tour) error {
	s := &visitSheet{out: csv.NewWriter(w), place: true}
	if file != nil {
		_, hasX := file.Column("x")
		s.header, s.place = file.Header, !hasX
	}
	for _, t := range tours {
		s.place = s.place || len(t.Targets.Rows) < len(t.Targets.Cells) || t.Problem.Reach > 0
		s.name = s.name || slices.ContainsFunc(t.Targets.Names, func(name string) bool { return name != "" })
		s.reason = s.reason || len(t.Result.Skipped) > 0 || t.EndCutOff
	}
	err := s.write(s.unused("order"), s.header, s.unused("name"), s.unused("x"), s.unused("y"), s.unused("distance"), s.unused("skipped"))
	for _, t := range tours {
		if err == nil {
			err = s.tour(t)
		}
	}
	if err != nil {
		return err
	}
	s.out.Flush()
	return s.out.Error()
}

// unused returns a heading for one of our columns that none of the user's has.
func (s *visitSheet) unused(heading string) string {
	for slices.ContainsFunc(s.header, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), heading) }) {
		heading = "stop_" + heading
	}
	return heading
}

func (s *visitSheet) tour(t *Tour) error {
	for i, stop := range t.Result.Stops {
		order, distance := strconv.Itoa(i+1), spell.Decimal(t.Units.FromCells(stop.Distance), spell.LengthDecimals)
		targets := stop.Targets
		if len(targets) == 0 {
			targets = []int{-1}
		}
		for _, target := range targets {
			if err := s.row(t, tour.Skip{Target: target, Cell: stop.Cell}, order, distance); err != nil {
				return err
			}
		}
	}
	// No row is lost: those that are not visited come last, with the reason.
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
		if err := s.row(t, skip, "", ""); err != nil {
			return err
		}
	}
	return nil
}

func (s *visitSheet) row(t *Tour, at tour.Skip, order, distance string) error {
	var own []string
	if at.Target >= 0 && at.Target < len(t.Targets.Rows) {
		own = t.Targets.Table.Row(t.Targets.Rows[at.Target])
	}
	var name, x, y string
	if s.name {
		name = t.Targets.Name(at.Target)
	}
	if s.place {
		p := t.Units.Places.ToWorld(at.Cell.Point())
		x, y = spell.Decimal(p.X, spell.PlaceDecimals), spell.Decimal(p.Y, spell.PlaceDecimals)
	}
	return s.write(order, own, name, x, y, distance, at.Why(t.Units.Place))
}

func (s *visitSheet) write(order string, own []string, name, x, y, distance, reason string) error {
	s.record = append(s.record[:0], order)
	for i := range s.header {
		field := ""
		if i < len(own) {
			field = inert(own[i])
		}
		s.record = append(s.record, field)
	}
	if s.name {
		s.record = append(s.record, inert(name))
	}
	if s.place {
		s.record = append(s.record, x, y)
	}
	s.record = append(s.record, distance)
	if s.reason {
		s.record = append(s.record, reason)
	}
	return s.out.Write(s.record)
}
