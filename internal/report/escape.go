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
	if len(forms) == 0 || forms[0] == Text || forms[0] == JSON || !e.No() {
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
		return writeJSON(w, e.fields)
	case form.picture():
		return draw(w, form, e.pictures()...)
	case form == CSV && e.Tradeoffs != nil:
		return e.sheet(w)
	case e.No():
		return ErrNoRoute
	}
	return RouteAlong(e.Route.Path, e.Units).Write(w, form)
}

func (e *Escape) fields(o *object) {
	o.flag("found", !e.No())
	o.value("unit", e.Units.Name())
	if !e.No() {
		e.routeFields(o, e.Route)
	} else if o.value("reason", e.refusal()); len(e.Route.Path) > 0 {
		o.count("needed", len(e.Route.Decisions))
	}
	if e.Tradeoffs != nil {
		o.objects("tradeoffs", len(e.Tradeoffs), func(i int) { e.routeFields(o, e.Tradeoffs[i]) })
	}
}

func (e *Escape) routeFields(o *object, r escape.Result) {
	o.count("decisions", len(r.Decisions))
	o.count("turns", r.Path.Turns())
	o.count("steps", r.Path.Steps())
	o.number("length", e.Units.FromCells(r.Path.Length()), spell.LengthDecimals)
	o.cells("path", r.Path)
	directions := slices.Collect(r.Directions())
	o.objects("directions", len(directions), func(i int) {
		d := directions[i]
		o.count("step", r.Decisions[i])
		o.count("after", d.After)
		o.point(e.Units.Places.ToWorld(d.Cell.Point()))
		o.value("action", d.Action)
		o.value("text", e.say(d))
	})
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
	if onOpenFloor(e.Route) {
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

// onOpenFloor reports whether a mark on every decision would hide the route.
func onOpenFloor(r escape.Result) bool {
	return len(r.Decisions) > 60 && 10*len(r.Decisions) > 9*r.Path.Steps()
}

func (e *Escape) picture(r escape.Result) render.Picture {
	p := render.Picture{Grid: e.Problem.Grid, Frame: e.Units.Places, Route: render.Line(r.Path)}
	p.Marks = make([]render.Mark, 0, len(r.Decisions)+len(e.Problem.Exits)+1)
	for i, step := range r.Decisions {
		if r.Path.TurnsAt(step) || !onOpenFloor(r) {
			p.Marks = append(p.Marks, render.Mark{Kind: render.Decision, At: r.Path[step].Point(), Number: i + 1})
		}
	}
	p.Marks = append(append(p.Marks, marks(render.Exit, e.Problem.Exits...)...), marks(render.Start, e.Problem.Start)...)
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
