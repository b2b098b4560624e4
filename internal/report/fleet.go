package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

// A Workload is a problem of trips and crews, with the user's words for it.
type Workload struct {
	Title   string // names the floor
	Units   grid.Units
	Problem fleet.Problem
	Targets *Targets
	Column  string // that names each row's group, if there are groups
	Worker  string // "robot" or "picker"

	StopsOnly bool // waypoints are written without the corners
}

// A Fleet is the answer to a [Workload].
type Fleet struct {
	Workload
	Heading bool // the text form begins with Title, as it is one of several
	Prove   bool // anything short of a proof is a no
	Only    int  // the trip to write alone, from 1; 0 for all

	// With no plan, Result has only Skipped, and Reason may say more.
	Found  bool
	Result fleet.Result
	Reason string
}

// No reports whether there is no plan, or no proof where one was asked for.
func (f *Fleet) No() bool { return !f.Found || f.Prove && !f.Result.Optimal }

// Holds reports whether one file of this form can hold all that is to be written.
func (f *Fleet) Holds(form Form) bool {
	return f.Only > 0 || HoldsTrips(form) || form == XLSX || form == Moves
}

// Parts returns the trips, unless one file of this form holds them all.
func (f *Fleet) Parts(form Form) []Part {
	if f.Holds(form) || len(f.Result.Trips) < 2 {
		return nil
	}
	parts := make([]Part, len(f.Result.Trips))
	for i, t := range f.tours() {
		parts[i] = Part{strconv.Itoa(i + 1), t}
	}
	return parts
}

// Write writes the plan in one of the forms that [Fleet.Holds] allows, or a plan of one trip in any.
func (f *Fleet) Write(w io.Writer, form Form, style Style) error {
	switch {
	case f.Only > 0 && f.Found:
		return f.writeOnly(w, form, style)
	case form == Text:
		return f.text(w, style)
	case form == JSON:
		return writeJSON(w, f.json())
	case form.Picture():
		return draw(w, form, f.picture())
	case !f.Found:
		return ErrNoRoute
	case form == CSV:
		return f.sheet(f.tours()...).writeCSV(w)
	case form == XLSX:
		return f.sheet(f.tours()...).writeWorkbook(w, f.totalsSheet())
	case form == Moves:
		return writeMoves(w, f.tours(), func(t *Tour) string { return fmt.Sprintf("%d\t%d", t.trip.Robot+1, t.trip.number) })
	case len(f.Result.Trips) == 1:
		return f.tours()[0].Write(w, form, style)
	}
	return fault.New(fmt.Sprintf("-o route%s writes a file for each, and --trip N one alone", form.Extension()),
		"the %s form holds one route, and the plan has %s", form, spell.Count(len(f.Result.Trips), "trip"))
}

func (f *Fleet) writeOnly(w io.Writer, form Form, style Style) error {
	if f.Only > len(f.Result.Trips) {
		return fault.New("", "there is no trip %d: the plan has %s", f.Only, spell.Count(len(f.Result.Trips), "trip"))
	}
	t := f.tours()[f.Only-1]
	switch form {
	case JSON:
		return writeJSON(w, f.tripJSON(t))
	case CSV:
		return f.tripSheet(t).writeCSV(w)
	case XLSX:
		return f.tripSheet(t).writeWorkbook(w, f.totalsSheet())
	}
	return t.Write(w, form, style)
}

// A trip is what makes a [Tour] one of a plan's. It has no bound of its own.
type trip struct {
	fleet.Trip
	number int // from 1, over all robots
	worker string
}

// tourOf returns trip i of a plan as a tour.
func (l *Workload) tourOf(i int, t fleet.Trip) *Tour {
	p := l.Problem
	problem := tour.Problem{Grid: p.Grid, Targets: l.Targets.Cells, All: p.All, Return: p.Return, End: p.End, Reach: p.Reach}
	if t.Robot >= 0 && t.Robot < len(p.Robots) {
		problem.Start = p.Robots[t.Robot]
	}
	// The rows that are left out are the plan's to tell of.
	targets := *l.Targets
	targets.Bad = nil
	return &Tour{
		Title: fmt.Sprintf("%s, trip %d", l.Title, i+1), Units: l.Units, Problem: problem, Targets: &targets,
		Result: t.Route, StopsOnly: l.StopsOnly, Times: t.Timetable, Timed: p.Speed > 0, trip: &trip{t, i + 1, l.Worker},
	}
}

func (f *Fleet) tours() []*Tour {
	tours := make([]*Tour, len(f.Result.Trips))
	for i, t := range f.Result.Trips {
		tours[i] = f.tourOf(i, t)
	}
	return tours
}

// skips returns the targets that are left out, with their figures in the reasons.
func (f *Fleet) skips() []tour.Skip {
	skips := make([]tour.Skip, len(f.Result.Skipped))
	for i, s := range f.Result.Skipped {
		skips[i] = s.Skip
		group := ""
		if s.Target >= 0 {
			group = f.Problem.Targets[s.Target].Group
		}
		subject, trip := "it", "a trip to it alone"
		if group != "" {
			subject = f.Column + " " + group
			trip = "a trip for " + subject + " alone"
		}
		switch s.Reason {
		case fleet.TooHeavy:
			skips[i].Reason += ": " + subject + " has " + f.overLoad(s.Figure, s.Capacity)
		case fleet.TooFar:
			skips[i].Reason += ": " + trip + " takes " + f.overRange(s.Figure)
		case fleet.TooLong:
			skips[i].Reason += ": " + trip + " takes " + f.overTime(s.Figure)
		}
	}
	return skips
}

const loadDecimals = 9

func (l *Workload) overLoad(load float64, capacity int) string {
	c := l.Problem.Capacities[capacity]
	return fmt.Sprintf("%s %s, and the capacity is %s", c.Name, spell.Decimal(load, loadDecimals), spell.Decimal(c.Most, loadDecimals))
}

func (l *Workload) overRange(cost float64) string {
	return fmt.Sprintf("%s, and the range is %s", price(l.Units, l.Problem.Grid, cost), spell.Decimal(l.Units.FromCells(l.Problem.Range), spell.LengthDecimals))
}

func (l *Workload) overTime(seconds float64) string {
	took, most := spell.Clock(seconds), spell.Clock(l.Problem.Duration)
	if took == most {
		took, most = spell.Decimal(seconds, 3)+" s", spell.Decimal(l.Problem.Duration, 3)+" s"
	}
	return took + ", and the range is " + most
}

// omissions names all that no trip serves.
func (f *Fleet) omissions() []string {
	return slices.Concat(f.Targets.describe(f.skips(), f.Units), describeBad(f.Targets.Bad))
}

// Warnings returns what the first of forms, which the user will see, leaves unsaid.
func (f *Fleet) Warnings(forms []Form) []string {
	var warnings []string
	for i, t := range f.tours() {
		if f.Only == 0 || f.Only == i+1 {
			warnings = append(warnings, goalWarnings(t.Title, forms, t.route)...)
		}
	}
	if tellsAll(forms) && f.Only == 0 {
		return warnings
	}
	for _, line := range f.omissions() {
		warnings = append(warnings, f.Title+": "+line)
	}
	if f.Reason != "" {
		warnings = append(warnings, f.Title+": "+f.Reason)
	}
	if f.Found && f.No() {
		warnings = append(warnings, f.Title+": not proved: "+f.summary()[0])
	}
	return warnings
}

func (f *Fleet) picture() render.Picture {
	p := render.Fleet(f.Problem, f.Result, f.Targets.Name)
	for _, t := range f.tours() {
		t.pointMarks(p.Marks)
	}
	f.label(&p, f.Result.Trips)
	p.Caption = f.summary()
	return p
}

// label gives a picture of trips its title, and each trip its entry in the key.
func (l *Workload) label(p *render.Picture, trips []fleet.Trip) {
	p.SetUnits(l.Units)
	p.Title = l.Title
	for i, t := range trips {
		label := "trip " + strconv.Itoa(i+1)
		if len(l.Problem.Robots) > 1 {
			label += fmt.Sprintf(", %s %d", l.Worker, t.Robot+1)
		}
		p.Trips[i].Label = label + ": " + price(l.Units, l.Problem.Grid, t.Route.Cost)
	}
}
