package report

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
)

// Groups is the answer to a list of targets that is split into several tours.
type Groups struct {
	Column    string // that names each row's group
	Units     grid.Units
	Table     *mapfile.Targets
	Tours     []*Tour
	Bad       []mapfile.BadRow // the rows that belong to no tour
	Unplanned int              // groups that an interruption or the time limit left out
}

// No reports whether any group is left without a route, or its answer is no.
func (g *Groups) No() bool { return g.Unplanned > 0 || slices.ContainsFunc(g.Tours, (*Tour).No) }

// Holds reports whether one file of this form can hold several tours.
func (g *Groups) Holds(form Form) bool {
	return form == Text || form == JSON || form == CSV || form == XLSX || form == Moves
}

// Parts returns the tours, unless one file of this form holds them all.
func (g *Groups) Parts(form Form) []Part {
	if g.Holds(form) {
		return nil
	}
	parts := make([]Part, len(g.Tours))
	for i, t := range g.Tours {
		parts[i] = Part{t.Group, t}
	}
	return parts
}

// Write writes all the tours in one of the forms that [Groups.Holds] allows.
func (g *Groups) Write(w io.Writer, form Form, style Style) error {
	switch form {
	case Text:
		return g.text(w, style)
	case JSON:
		return writeJSON(w, g.json())
	case CSV:
		return newVisitSheet(g.Table, g.Bad, g.Tours...).writeCSV(w)
	case XLSX:
		return newVisitSheet(g.Table, g.Bad, g.Tours...).writeWorkbook(w, g.totalsSheet())
	case Moves:
		return writeMoves(w, g.Tours, func(t *Tour) string { return Printable(t.Group) })
	}
	return &fault.Error{
		Msg:  fmt.Sprintf("the %s form holds one route, and --group makes many", form),
		Hint: fmt.Sprintf("-o tour%s writes a file for each", form.Extension()),
	}
}

// writeMoves writes a line for each tour that has a route: its label, a tab and its moves.
func writeMoves(w io.Writer, tours []*Tour, label func(*Tour) string) error {
	s := &stream{w: w}
	for _, t := range tours {
		if !t.found() || !s.more() {
			continue
		}
		moves, err := t.route().moves()
		if err != nil {
			return err
		}
		s.raw(label(t) + "\t" + moves + "\n")
	}
	return s.flush()
}

// Warnings returns what the first of forms, which the user will see, leaves unsaid.
func (g *Groups) Warnings(forms []Form) []string {
	var warnings []string
	for _, t := range g.Tours {
		warnings = append(warnings, t.Warnings(forms)...)
	}
	if !tellsAll(forms) {
		warnings = append(warnings, describeBad(g.Bad)...)
	}
	return warnings
}

// groupTotals sums, in cells, over the tours that have a route.
type groupTotals struct {
	found                      int
	length, cost, bound, given float64
	optimal                    bool
}

func (g *Groups) totals() groupTotals {
	sum := groupTotals{optimal: true}
	for _, t := range g.Tours {
		if t.found() {
			r := t.Result
			sum = groupTotals{sum.found + 1, sum.length + r.Length, sum.cost + r.Cost, sum.bound + r.Bound, sum.given + t.Given, sum.optimal && r.Optimal}
		}
	}
	return sum
}

// saving returns the share of the given order's length that a route saves.
func saving(length, given float64) float64 {
	if math.Abs(given-length) <= 1e-9*given || given == 0 {
		return 0
	}
	return 1 - length/given
}

// SavingJSON compares a route with the order of the user's file, unless arrows forbid that order.
type SavingJSON struct {
	Given  float64 `json:"given"`  // The cost of visiting the targets in the order given.
	Saving float64 `json:"saving"` // The share of that which is saved.
}

func savingJSON(u grid.Units, length, given float64) *SavingJSON {
	if math.IsInf(given, 1) {
		return nil
	}
	return &SavingJSON{lengthJSON(u, given), rounded(saving(length, given), spell.LengthDecimals)}
}

// GroupsJSON is a tour for each group, and their sums if all have a route.
type GroupsJSON struct {
	Found bool   `json:"found"`
	Unit  string `json:"unit" enum:"cell,m"`
	*BoundedJSON
	*SavingJSON
	Groups  List[TourJSON] `json:"groups"`
	Skipped List[SkipJSON] `json:"skipped,omitzero"` // The rows that are in no tour: they have no group, or their group has no place.
}

func (g *Groups) json() GroupsJSON {
	sum := g.totals()
	j := GroupsJSON{
		Found:  sum.found == len(g.Tours)+g.Unplanned,
		Unit:   g.Units.Name(),
		Groups: listOf(g.Tours, func(_ int, t *Tour) TourJSON { return t.json() }),
	}
	if len(g.Bad) > 0 {
		j.Skipped = listOf(g.Bad, func(_ int, row mapfile.BadRow) SkipJSON { return badJSON(g.Table, row) })
	}
	if j.Found {
		j.BoundedJSON = new(boundedJSON(g.Units, sum.length, sum.cost, sum.bound, sum.optimal))
		j.SavingJSON = savingJSON(g.Units, sum.cost, sum.given)
	}
	return j
}

func (g *Groups) text(w io.Writer, style Style) error {
	p, sum := newPage(w, style), g.totals()
	if len(g.Tours) == 0 {
		p.line("no tours: the list has no rows to plan")
		p.indented(describeBad(g.Bad))
		return p.flush()
	}
	floor := g.Tours[0].Problem.Grid
	if sum.found > 0 {
		p.headline(fmt.Sprintf("%s, %s in all, %s", spell.Count(sum.found, "tour"), measure(g.Units, floor, sum.length, sum.cost), claimOn(floor, sum.cost, sum.bound, sum.optimal)))
		if math.IsInf(sum.given, 1) {
			p.line("the arrows leave no way to walk them all in the order given")
		} else {
			p.line(fmt.Sprintf("saves %s of the %s in the order given", percent(saving(sum.cost, sum.given)), price(g.Units, floor, sum.given)))
		}
	}
	if lost := len(g.Tours) - sum.found; lost > 0 {
		p.headline(fmt.Sprintf("no route for %s of %s", spell.Thousands(lost), spell.Count(len(g.Tours), "tour")))
	}
	for _, t := range g.Tours {
		for _, line := range t.omissions() {
			p.line("  " + t.Title + ": " + line)
		}
	}
	p.indented(describeBad(g.Bad))
	p.rows = longList
	minimised := ">length"
	if priced(floor) {
		minimised = ">cost"
	}
	headings := []string{g.Column, ">stops", ">given", minimised, ">saved"}
	if g.Tours[0].Timed {
		headings = append(headings, ">time")
	}
	p.table(append(headings, "note"), len(g.Tours), "tours", func(i int) []string {
		t := g.Tours[i]
		if !t.found() {
			return slices.Concat([]string{t.Group}, make([]string, len(headings)-1), []string{"no route"})
		}
		r, note := t.Result, ""
		if !r.Optimal {
			note = claimOn(floor, r.Cost, r.Bound, false)
		}
		given, saved := "no way", ""
		if !math.IsInf(t.Given, 1) {
			given, saved = costFigure(g.Units, floor, t.Given), percent(saving(r.Cost, t.Given))
		}
		row := []string{t.Group, spell.Thousands(len(r.Stops)), given, costFigure(g.Units, floor, r.Cost), saved}
		if t.Timed {
			row = append(row, stopwatch(t.Times.Seconds))
		}
		return append(row, note)
	})
	return p.flush()
}
