package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// An Escape is the answer for one maze.
type Escape struct {
	Title   string
	Heading bool // the text form begins with Title, as it is one of several
	Units   grid.Units
	Problem escape.Problem
	Fewest  escape.Measure
	Compass *int // the decisions allowed, or with Exactly required
	Exactly bool
	Stated  *int // the compass in a contest's header, which is only remarked on

	// Route has no path if there is no way out. If the compass does not fit, it
	// is the route with the fewest decisions.
	Route     escape.Result
	Tradeoffs []escape.Result
}

// No reports whether there is no way out, or the compass does not fit.
func (e *Escape) No() bool { return e.refusal() != "" }

// refusal says why the answer is no; "" if it is yes.
func (e *Escape) refusal() string {
	switch needed := len(e.Route.Decisions); {
	case len(e.Route.Path) == 0:
		return "no way out: " + escape.ErrNoWayOut.Error()
	case e.Compass != nil && needed > *e.Compass:
		return fmt.Sprintf("the compass is not enough: %s needed, %s allowed", spell.Count(needed, "decision"), spell.Thousands(*e.Compass))
	case e.Exactly && needed < *e.Compass:
		return fmt.Sprintf("not exactly %s: the simplest way out has %s", spell.Thousands(*e.Compass), spell.Count(needed, "decision"))
	}
	return ""
}

// Warnings returns what the first of forms, which the user will see, leaves unsaid.
func (e *Escape) Warnings(forms []Form) []string {
	if !e.No() {
		return goalWarnings(e.Title, forms, func() Route { return RouteAlong(e.Route.Path, e.Units) })
	}
	if tellsAll(forms) {
		return nil
	}
	return []string{e.Title + ": " + e.refusal()}
}

// Write writes the answer in any of [RouteForms].
func (e *Escape) Write(w io.Writer, form Form, style Style) error {
	switch {
	case form == Text:
		return e.text(w, style)
	case form == JSON:
		return writeJSON(w, e.json())
	case form.Picture():
		return draw(w, form, e.pictures()...)
	case form == CSV && e.Tradeoffs != nil:
		return e.sheet(w)
	case e.No():
		return ErrNoRoute
	}
	return RouteAlong(e.Route.Path, e.Units).Write(w, form)
}

// EscapeJSON is the way out of a maze, or why there is none.
type EscapeJSON struct {
	Found bool   `json:"found"`
	Unit  string `json:"unit" enum:"cell,m"`
	*WayOutJSON
	Reason    string           `json:"reason,omitzero"`    // Why the answer is no.
	Needed    *int             `json:"needed,omitzero"`    // The fewest decisions, if the compass does not fit.
	Tradeoffs List[WayOutJSON] `json:"tradeoffs,omitzero"` // Each best compromise between decisions and steps.
}

// WayOutJSON is one route to an exit.
type WayOutJSON struct {
	Decisions  int                 `json:"decisions"`
	Turns      int                 `json:"turns"`
	Steps      int                 `json:"steps"`
	Length     float64             `json:"length"`
	Path       CellsJSON           `json:"path"` // Every cell entered.
	Directions List[DirectionJSON] `json:"directions"`
}

// DirectionJSON tells a walker what to do at one decision.
type DirectionJSON struct {
	Step  int `json:"step"`  // Steps since the start.
	After int `json:"after"` // Steps since the decision before.
	PlaceJSON
	Action string `json:"action"` // As in "turn left".
	Text   string `json:"text"`   // All of this in a sentence.
}

func (e *Escape) json() EscapeJSON {
	j := EscapeJSON{Found: !e.No(), Unit: e.Units.Name(), Reason: e.refusal()}
	if j.Found {
		j.WayOutJSON = new(e.wayOutJSON(0, e.Route))
	} else if len(e.Route.Path) > 0 {
		j.Needed = new(len(e.Route.Decisions))
	}
	if e.Tradeoffs != nil {
		j.Tradeoffs = listOf(e.Tradeoffs, e.wayOutJSON)
	}
	return j
}

func (e *Escape) wayOutJSON(_ int, r escape.Result) WayOutJSON {
	return WayOutJSON{
		Decisions: len(r.Decisions),
		Turns:     r.Path.Turns(),
		Steps:     r.Path.Steps(),
		Length:    lengthJSON(e.Units, r.Path.Length()),
		Path:      CellsJSON(r.Path),
		Directions: listOf(slices.Collect(r.Directions()), func(i int, d escape.Direction) DirectionJSON {
			return DirectionJSON{r.Decisions[i], d.After, placeJSON(e.Units, d.Cell), d.Action, e.say(d)}
		}),
	}
}

// say spells a direction with its place in the user's coordinates.
func (e *Escape) say(d escape.Direction) string {
	if !e.Units.Places.Scaled() {
		return d.String()
	}
	return strings.Replace(d.String(), d.Cell.String(), e.Units.Place(d.Cell), 1)
}

func (e *Escape) sheet(w io.Writer) error {
	s := &stream{w: w}
	s.raw("decisions,steps,turns,moves\n")
	for i := 0; i < len(e.Tradeoffs) && s.more(); i++ {
		r := e.Tradeoffs[i]
		s.raw(fmt.Sprintf("%d,%d,%d,%s\n", len(r.Decisions), r.Path.Steps(), r.Path.Turns(), r.Path.Moves()))
	}
	return s.flush()
}

// figures sums a route up in one line.
func (e *Escape) figures(r escape.Result) string {
	steps := spell.Count(r.Path.Steps(), "step")
	if e.Units.Scale > 0 || r.Path.Length() > float64(r.Path.Steps()) {
		steps += " (" + e.Units.Length(r.Path.Length()) + ")"
	}
	return spell.Count(len(r.Decisions), "decision") + ", " + spell.Count(r.Path.Turns(), "turn") + ", " + steps
}

// caption is the answer, and then in what way the route is the best.
func (e *Escape) caption() []string {
	var claim string
	switch {
	case len(e.Route.Path) == 0:
		return []string{e.refusal()}
	case e.No():
		return []string{e.refusal(), "the simplest way out: " + e.figures(e.Route)}
	case e.Exactly:
		claim = "exactly as many decisions as the compass allows, and no way out has fewer"
	case e.Compass != nil:
		claim = "the shortest way out with at most " + spell.Count(*e.Compass, "decision")
	default:
		claim = fmt.Sprintf("no way out has fewer %v", e.Fewest)
	}
	lines := []string{e.figures(e.Route), claim}
	if e.Route.OpenFloor() {
		lines = append(lines, "nearly every cell is a decision, so only those with a turn are marked")
	}
	if e.Stated != nil && e.Compass == nil && e.Fewest == escape.Decisions {
		verdict := "enough"
		if *e.Stated < len(e.Route.Decisions) {
			verdict = "not enough"
		}
		lines = append(lines, fmt.Sprintf("the file's compass of %s is %s", spell.Thousands(*e.Stated), verdict))
	}
	return lines
}

func (e *Escape) picture(r escape.Result) render.Picture {
	p := render.Escape(e.Problem, r)
	p.SetUnits(e.Units)
	return p
}

// pictures returns the route, or each of the trade-offs.
func (e *Escape) pictures() []render.Picture {
	if e.Tradeoffs == nil {
		p := e.picture(e.Route)
		p.Title, p.Caption = e.Title, e.caption()
		return []render.Picture{p}
	}
	pictures := make([]render.Picture, len(e.Tradeoffs))
	for i, r := range e.Tradeoffs {
		pictures[i] = e.picture(r)
		pictures[i].Title = spell.Count(len(r.Decisions), "decision") + ", " + spell.Count(r.Path.Steps(), "step")
	}
	return pictures
}

func (e *Escape) text(w io.Writer, style Style) error {
	p := newPage(w, style)
	if e.Heading {
		p.line(e.Title + ":")
	}
	p.caption(e.caption())
	if e.Tradeoffs == nil {
		p.drawing(e.picture(e.Route))
		e.directions(p)
		return p.flush()
	}
	p.line("")
	p.line("decisions  steps  turns")
	for _, r := range e.Tradeoffs {
		p.line(fmt.Sprintf("%9d %6d %6d", len(r.Decisions), r.Path.Steps(), r.Path.Turns()))
	}
	p.line("")
	if p.flush() != nil {
		return p.err
	}
	return render.Text(w, render.TextOptions{Width: style.Columns, Colour: style.Color}, e.pictures()...)
}

// directions writes a line for each decision. On open floor every cell is one,
// so on a terminal a long straight run of them takes a single line.
func (e *Escape) directions(p *page) {
	const longRun = 6
	if e.Route.Path.Steps() == 0 {
		return
	}
	p.line("")
	all, last := slices.Collect(e.Route.Directions()), 0
	for len(all) > 0 && p.err == nil {
		run := 0
		for p.style.Columns > 0 && run < len(all) && all[run].After == 1 && all[run].Action == "go straight on" {
			run++
		}
		if run >= longRun {
			p.line(fmt.Sprintf("at each of the next %s cells, as far as %s, go straight on", spell.Thousands(run), e.Units.Place(all[run-1].Cell)))
			last += run
			all = all[run:]
			continue
		}
		p.line(e.say(all[0]))
		last += all[0].After
		all = all[1:]
	}
	path := e.Route.Path
	p.line(fmt.Sprintf("after %s, you are out at %s", spell.Count(path.Steps()-last, "step"), e.Units.Place(path[len(path)-1])))
}
