package report

import (
	"fmt"
	"io"
	"math"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

// A Check is the verdict on someone's route.
type Check struct {
	Title   string
	Units   grid.Units
	Problem tour.Problem // what the route was meant to do
	Targets *Targets
	Path    grid.Path       // never empty
	Illegal *grid.StepError // its first illegal step, if any
	Missed  []tour.Skip     // Target is -1 for a cell that only --targets all asks for
	Ours    tour.Result     // our own answer to Problem; it has no path if there is none
}

// No reports whether the route fails in any way. Being longer than ours is no failure.
func (c *Check) No() bool { return len(c.faults()) > 0 }

// Write writes [Text], [JSON] or a picture.
func (c *Check) Write(w io.Writer, form Form, style Style) error {
	switch form {
	case Text:
		return c.text(w, style)
	case JSON:
		return writeJSON(w, c.fields)
	}
	return draw(w, form, c.picture())
}

// faults returns each way in which the route fails, the gravest first.
func (c *Check) faults() []string {
	var faults []string
	place, p := c.Units.Place, c.Problem
	switch e := c.Illegal; {
	case e != nil && e.Step == 0:
		faults = append(faults, fmt.Sprintf("the route %s, at %s", e.Reason, place(e.To)))
	case e != nil:
		faults = append(faults, fmt.Sprintf("step %d, from %s to %s, %s", e.Step, place(e.From), place(e.To), e.Reason))
	}
	first, last := c.Path[0], c.Path[len(c.Path)-1]
	if first != p.Start {
		faults = append(faults, fmt.Sprintf("the route begins at %s, not at the start %s", place(first), place(p.Start)))
	}
	if p.Return && last != p.Start {
		faults = append(faults, fmt.Sprintf("the route ends at %s, not back at the start %s", place(last), place(p.Start)))
	}
	if p.End != nil && last != *p.End {
		faults = append(faults, fmt.Sprintf("the route ends at %s, not at the end %s", place(last), place(*p.End)))
	}
	if len(c.Missed) > 0 {
		faults = append(faults, "the route misses "+spell.Count(len(c.Missed), "target"))
	}
	return faults
}

// excess returns how much longer the route is than ours, in cells.
func (c *Check) excess() float64 {
	if extra := c.Path.Length() - c.Ours.Length; math.Abs(extra) > 1e-7 {
		return extra
	}
	return 0
}

// verdict returns the headline, and the lines under it.
func (c *Check) verdict() []string {
	g, ours := c.Problem.Grid, c.Ours
	lines := c.faults()
	if len(lines) > 0 {
		lines[0] = "failed: " + lines[0]
		return lines
	}
	headline, extra := "legal and complete: "+distance(c.Units, g, c.Path.Length()), c.excess()
	switch {
	case extra == 0 && ours.Optimal:
		return []string{headline + ", proved shortest"}
	case extra == 0:
		headline += ", as long as ours"
	case extra < 0:
		headline += ", " + percent(-extra/ours.Length) + " shorter than ours"
	case ours.Length == 0:
		headline += ", where none is needed"
	default:
		headline += fmt.Sprintf(", %s (%s) longer than ours", distance(c.Units, g, extra), percent(extra/ours.Length))
	}
	return []string{headline, fmt.Sprintf("ours is %s, %s", distance(c.Units, g, ours.Length), claim(ours.Length, ours.Bound, ours.Optimal))}
}

func (c *Check) fields(o *object) {
	u, faults := c.Units, c.faults()
	o.flag("ok", len(faults) == 0)
	o.flag("legal", c.Illegal == nil)
	o.value("faults", append([]string{}, faults...))
	o.value("unit", u.Name())
	if e := c.Illegal; e != nil {
		o.key("illegal")
		o.braces(func() {
			o.count("step", e.Step)
			o.key("from")
			o.braces(func() { o.point(u.Places.ToWorld(e.From.Point())) })
			o.key("to")
			o.braces(func() { o.point(u.Places.ToWorld(e.To.Point())) })
			o.value("reason", e.Reason)
		})
	} else {
		o.number("length", u.FromCells(c.Path.Length()), spell.LengthDecimals)
		o.count("steps", c.Path.Steps())
		o.count("turns", c.Path.Turns())
	}
	o.skips("missed", c.Missed, c.Targets, u)
	if len(c.Ours.Path) > 0 {
		o.key("ours")
		o.braces(func() { o.bounded(u, c.Ours.Length, c.Ours.Bound, c.Ours.Optimal) })
	}
	if len(faults) == 0 && c.Ours.Length > 0 {
		o.number("excess", c.excess()/c.Ours.Length, spell.LengthDecimals)
	}
}

func (c *Check) picture() render.Picture {
	p := render.Picture{Grid: c.Problem.Grid, Frame: c.Units.Places, Title: c.Title, Caption: c.verdict(), Route: render.Line(c.Path)}
	p.Marks = marks(render.Target, except(c.Problem.Targets, c.Missed)...)
	p.Marks = append(p.Marks, c.Targets.skipMarks(c.Missed)...)
	p.Marks = append(p.Marks, marks(render.Start, c.Problem.Start)...)
	if e := c.Illegal; e != nil {
		// What follows a wrong step is rarely meant, and would hide it.
		p.Route = render.Line(c.Path[:e.Step+1])
		p.Marks = append(p.Marks, marks(render.Collision, e.To)...)
	}
	return p
}

func (c *Check) text(w io.Writer, style Style) error {
	p, picture := newPage(w, style), c.picture()
	p.caption(picture.Caption)
	p.indented(c.Targets.describe(c.Missed, c.Units))
	if e := c.Illegal; e != nil && e.Step > 0 {
		if _, adjacent := e.From.MoveTo(e.To); !adjacent {
			p.line("hint: a list of points needs every corner; --tool-width scores a line at any angle")
		}
	}
	p.drawing(picture)
	return p.flush()
}
