package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

// A Tour is the answer to one tour problem.
type Tour struct {
	Title     string // names the floor, or the group
	Heading   bool   // the text form begins with Title, as it is one of several
	Units     grid.Units
	Problem   tour.Problem
	Targets   *Targets
	Prove     bool // anything short of a proof is a no
	StopsOnly bool // waypoints are written without the corners

	// With no route, Result has no path, and its Skipped and EndCutOff say why.
	Result    tour.Result
	EndCutOff bool

	Group string  // with --group, the value that its rows share
	Given float64 // and the cost, in cells, of visiting them in the order given; infinite if arrows forbid that

	Times fleet.Timetable
	Timed bool  // there is a speed
	trip  *trip // nil unless it is one of a plan's
}

func (t *Tour) found() bool { return len(t.Result.Path) > 0 }

// No reports whether there is no route, or no proof where one was asked for.
func (t *Tour) No() bool { return !t.found() || t.Prove && !t.Result.Optimal }

// Write writes the tour in any of [RouteForms], or as a workbook.
func (t *Tour) Write(w io.Writer, form Form, style Style) error {
	switch {
	case form == Text:
		return t.text(w, style)
	case form == JSON:
		return writeJSON(w, t.json())
	case form.Picture():
		return draw(w, form, t.picture())
	case !t.found():
		return ErrNoRoute
	case form == CSV:
		return newVisitSheet(t.Targets.Table, nil, t).writeCSV(w)
	case form == XLSX:
		return newVisitSheet(t.Targets.Table, nil, t).writeWorkbook(w, t.totalsSheet())
	}
	if form == Waypoints && t.StopsOnly && len(t.Result.Stops) == 0 {
		return fault.New("give targets, or leave out --stops-only", "the route has no stops")
	}
	return t.routeFor(form).Write(w, form)
}

// Warnings returns what the first of forms, which the user will see, leaves unsaid.
func (t *Tour) Warnings(forms []Form) []string {
	warnings := goalWarnings(t.Title, forms, t.route)
	if tellsAll(forms) {
		return warnings
	}
	for _, line := range t.omissions() {
		warnings = append(warnings, t.Title+": "+line)
	}
	if t.found() && t.No() {
		warnings = append(warnings, t.Title+": not proved: "+t.headline())
	}
	return warnings
}

// tellsAll reports whether the form that the user sees says itself what is left out.
func tellsAll(forms []Form) bool { return len(forms) == 0 || forms[0] == Text || forms[0] == JSON }

// omissions names all that cannot be visited.
func (t *Tour) omissions() []string {
	var lines []string
	if t.EndCutOff {
		lines = append(lines, fmt.Sprintf("the end %s is %s", t.Units.Place(*t.Problem.End), tour.CutOff))
	}
	return slices.Concat(lines, t.Targets.describe(t.Result.Skipped, t.Units), describeBad(t.Targets.Bad))
}

// skipped counts the targets and the rows that are left out.
func (t *Tour) skipped() int { return len(t.Result.Skipped) + len(t.Targets.Bad) }

func (t *Tour) route() Route {
	return routeOn(t.Problem.Grid, t.Result.Path, t.Result.Line, t.Units, t.stops())
}

// TourJSON is a route that visits every target, or why there is none.
type TourJSON struct {
	Group  string `json:"group,omitzero"` // The value that the rows of this group share.
	Found  bool   `json:"found"`
	Unit   string `json:"unit" enum:"cell,m"`
	Reason string `json:"reason,omitzero"` // Why there is no route, where skipped does not say it.
	*BoundedJSON
	Seconds *float64 `json:"seconds,omitzero"` // With a speed: cost / speed, plus dwell.
	*SavingJSON
	*StepsJSON
	Stops     List[StopJSON]     `json:"stops,omitzero"`
	Skipped   List[SkipJSON]     `json:"skipped"`
	Path      CellsJSON          `json:"path,omitzero"` // Every cell entered.
	Waypoints List[WaypointJSON] `json:"waypoints,omitzero"`
}

// StepsJSON counts the moves of a route.
type StepsJSON struct {
	Steps int `json:"steps"` // Moves and links; at any angle, straight stretches and links.
	Turns int `json:"turns"`
}

// stepsJSON counts along the line, or if that is nil along the path.
func stepsJSON(path grid.Path, line grid.Line) StepsJSON {
	if line == nil {
		return StepsJSON{path.Steps(), path.Turns()}
	}
	return StepsJSON{len(line) - 1, line.Turns()}
}

// StopJSON is a place where a route serves targets.
type StopJSON struct {
	PlaceJSON
	Distance float64   `json:"distance"`         // From the start, along the route.
	Cost     *float64  `json:"cost,omitzero"`    // So far, on a map with terrain or links.
	Arrival  *float64  `json:"arrival,omitzero"` // With a speed: seconds from the beginning of the route.
	Dwell    float64   `json:"dwell,omitzero"`   // Seconds spent here.
	Yaw      *float64  `json:"yaw,omitzero"`     // The heading to take here, in radians, if a target asks for one.
	Yaws     []float64 `json:"yaws,omitzero"`    // All the headings to take in turn, if its targets ask for several.
	Names    []string  `json:"names,omitzero"`
	Targets  []int     `json:"targets,omitzero"` // In a trip: those that it serves, by their places in the list, from 1.
}

func (t *Tour) json() TourJSON {
	r, u := t.Result, t.Units
	j := TourJSON{Group: t.Group, Found: t.found(), Unit: u.Name(), Skipped: t.Targets.skipsJSON(u, r.Skipped)}
	if t.EndCutOff {
		j.Reason = "the end is " + tour.CutOff
	}
	if !t.found() {
		return j
	}
	j.BoundedJSON = new(boundedJSON(u, r.Length, r.Cost, r.Bound, r.Optimal))
	if t.Group != "" {
		j.SavingJSON = savingJSON(u, r.Cost, t.Given)
	}
	j.StepsJSON = new(stepsJSON(r.Path, r.Line))
	j.Stops = listOf(r.Stops, t.stopJSON)
	if t.Timed {
		j.Seconds = new(secondsJSON(t.Times.Seconds))
	}
	j.Path = CellsJSON(r.Path)
	j.Waypoints = waypointsJSON(t.routeFor(JSON))
	return j
}

func (t *Tour) stopJSON(i int, s tour.Stop) StopJSON {
	u := t.Units
	stop := StopJSON{PlaceJSON: placeJSON(u, s.Cell), Distance: lengthJSON(u, s.Distance), Names: t.Targets.namesAt(s)}
	if priced(t.Problem.Grid) {
		stop.Cost = new(lengthJSON(u, s.Cost))
	}
	if t.Timed {
		stop.Arrival = new(secondsJSON(t.Times.Arrivals[i]))
	}
	if t.Times.Dwells != nil {
		stop.Dwell = secondsJSON(t.Times.Dwells[i])
	}
	if yaws := t.Targets.headingsAt(s); yaws != nil {
		for k, yaw := range yaws {
			yaws[k] = rounded(yaw, spell.LengthDecimals)
		}
		stop.Yaw = &yaws[0]
		if len(yaws) > 1 {
			stop.Yaws = yaws
		}
	}
	return stop
}

// headline is the answer in one line.
func (t *Tour) headline() string {
	r := t.Result
	switch {
	case t.trip != nil:
		return fmt.Sprintf("trip %d, %s %d: %s", t.trip.number, t.trip.worker, t.trip.Robot+1, measure(t.Units, t.Problem.Grid, r.Length, r.Cost))
	case t.found():
		return measure(t.Units, t.Problem.Grid, r.Length, r.Cost) + ", " + claimOn(t.Problem.Grid, r.Cost, r.Bound, r.Optimal)
	case t.EndCutOff:
		return "no route: the end cannot be reached"
	}
	return "no route: " + spell.Count(len(r.Skipped), "target") + " cannot be visited"
}

// details is the line under the headline of a route.
func (t *Tour) details() string {
	r := t.Result
	parts := []string{spell.Count(len(r.Stops), "stop"), spell.Count(stepsJSON(r.Path, r.Line).Turns, "turn")}
	if t.Timed {
		parts = slices.Insert(parts, 0, spell.Clock(t.Times.Seconds))
	}
	if t.Problem.Grid.Links() != nil {
		parts = append(parts, spell.Count(len(t.route().Links), "link"))
	}
	if t.skipped() > 0 {
		parts = append(parts, spell.Count(t.skipped(), "target")+" skipped")
	}
	switch {
	case t.Problem.Return:
		parts = append(parts, "back to the start")
	case t.Problem.End != nil:
		parts = append(parts, "ending at "+t.Units.Place(*t.Problem.End))
	case len(t.Problem.Targets) == 0 && !t.Problem.All:
		return "there is nothing to visit; give --targets or --target"
	}
	return strings.Join(parts, ", ")
}

func (t *Tour) picture() render.Picture {
	p := render.Tour(t.Problem, t.Result, t.Targets.Name)
	t.pointMarks(p.Marks)
	p.SetUnits(t.Units)
	p.Title, p.Caption = t.Title, []string{t.headline()}
	if t.found() {
		p.Caption = append(p.Caption, t.details())
	}
	return p
}

func (t *Tour) text(w io.Writer, style Style) error {
	p := newPage(w, style)
	if t.Heading {
		p.line(t.Title + ":")
	}
	p.headline(t.headline())
	if t.found() {
		p.line(t.details())
	}
	p.indented(t.omissions())
	if !t.found() && !t.EndCutOff {
		reach := "--reach D stops within D of a target"
		if t.Problem.Reach > 0 {
			reach = "a --reach of " + t.Units.Length(t.Problem.Reach) + " is not enough"
		}
		p.line("hint: --skip-unreachable visits the rest; " + reach)
	}
	stops, g := t.Result.Stops, t.Problem.Grid
	// A large map is drawn reduced, and hundreds of stops would then cover it.
	if len(stops) > 200 && max(g.Width(), g.Height()) > max(style.Columns, 80) {
		p.line("too much to draw as text; -o route.svg makes a picture")
	} else {
		p.drawing(t.picture())
	}
	headings := []string{">stop", "at", ">distance"}
	if t.Timed {
		headings = append(headings, ">arrival")
	}
	turns := t.Targets.hasYaws()
	if turns {
		headings = append(headings, ">yaw")
	}
	p.table(append(headings, "name"), len(stops), "stops", func(i int) []string {
		row := []string{spell.Thousands(i + 1), t.Units.Place(stops[i].Cell), figure(t.Units, g, stops[i].Distance)}
		if t.Timed {
			row = append(row, stopwatch(t.Times.Arrivals[i]))
		}
		if turns {
			row = append(row, t.Targets.spellHeadings(stops[i]))
		}
		return append(row, strings.Join(t.Targets.namesAt(stops[i]), ", "))
	})
	return p.flush()
}
