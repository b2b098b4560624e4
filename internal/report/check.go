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
	Path    grid.Path // the route, unless that is a line
	Line    grid.Line // the route, if the robot moves at any angle
	tour.Verdict
}

// No reports whether the route fails in any way. Being longer than ours is no failure.
func (c *Check) No() bool { return !c.OK() }

// Write writes [Text], [JSON] or a picture.
func (c *Check) Write(w io.Writer, form Form, style Style) error {
	switch form {
	case Text:
		return c.text(w, style)
	case JSON:
		return writeJSON(w, c.json())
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
		faults = append(faults, fmt.Sprintf("step %d, from %s to %s, %s", e.Step, place(e.From), place(e.To), c.reason()))
	}
	first, last := c.ends()
	if c.WrongStart {
		faults = append(faults, fmt.Sprintf("the route begins at %s, not at the start %s", first, place(p.Start)))
	}
	if c.WrongEnd && p.Return {
		faults = append(faults, fmt.Sprintf("the route ends at %s, not back at the start %s", last, place(p.Start)))
	}
	if c.WrongEnd && p.End != nil {
		faults = append(faults, fmt.Sprintf("the route ends at %s, not at the end %s", last, place(*p.End)))
	}
	if len(c.Missed) > 0 {
		faults = append(faults, "the route misses "+spell.Count(len(c.Missed), "target"))
	}
	return faults
}

// reason says what is wrong with the illegal step.
func (c *Check) reason() string {
	if c.Illegal.At != nil {
		return c.Illegal.Reason + ", at " + c.Units.Place(*c.Illegal.At)
	}
	return c.Illegal.Reason
}

// ends spells the places where the route begins and ends. A line's need not be a cell's centre.
func (c *Check) ends() (first, last string) {
	if c.Line == nil {
		return c.Units.Place(c.Path[0]), c.Units.Place(c.Path[len(c.Path)-1])
	}
	name := func(w grid.Waypoint) string {
		p := c.Units.Places.ToWorld(w.Point)
		return spell.Decimal(p.X, 4) + "," + spell.Decimal(p.Y, 4)
	}
	return name(c.Line[0]), name(c.Line[len(c.Line)-1])
}

// excess returns how much more the route costs than ours, in cells.
func (c *Check) excess() float64 {
	if extra := c.Cost - c.Ours.Cost; math.Abs(extra) > 1e-7 {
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
	headline, extra := "legal and complete: "+measure(c.Units, g, c.Length, c.Cost), c.excess()
	same, less, more := "as long as", "shorter than", "longer than"
	if priced(g) {
		same, less, more = "as cheap as", "cheaper than", "dearer than"
	}
	ourClaim := claimOn(g, ours.Cost, ours.Bound, ours.Optimal)
	switch {
	case extra == 0 && ours.Optimal:
		return []string{headline + ", " + ourClaim}
	case extra == 0:
		headline += ", " + same + " ours"
	case extra < 0:
		headline += fmt.Sprintf(", %s %s ours", percent(-extra/ours.Cost), less)
	case ours.Cost == 0:
		headline += ", where none is needed"
	case priced(g):
		headline += fmt.Sprintf(", %s %s ours", percent(extra/ours.Cost), more)
	default:
		headline += fmt.Sprintf(", %s (%s) %s ours", distance(c.Units, g, extra), percent(extra/ours.Cost), more)
	}
	return []string{headline, fmt.Sprintf("ours is %s, %s", measure(c.Units, g, ours.Length, ours.Cost), ourClaim)}
}

// VerdictJSON says whether a route does what was asked of it.
type VerdictJSON struct {
	OK     bool     `json:"ok"`
	Legal  bool     `json:"legal"`  // The robot can drive it, whether or not it is complete.
	Faults []string `json:"faults"` // Each way in which it fails, the gravest first.
	Unit   string   `json:"unit" enum:"cell,m"`
}

// CheckJSON is the verdict on a route that is meant to visit targets.
type CheckJSON struct {
	VerdictJSON
	Illegal *IllegalJSON `json:"illegal,omitzero"`
	Length  *float64     `json:"length,omitzero"`
	Cost    *float64     `json:"cost,omitzero"`
	*StepsJSON
	Missed List[SkipJSON] `json:"missed"`
	Ours   *BoundedJSON   `json:"ours,omitzero"`   // Our own route for the same job.
	Excess *float64       `json:"excess,omitzero"` // The share by which the route costs more than ours.
}

// IllegalJSON is the first illegal step of a route.
type IllegalJSON struct {
	Step   int       `json:"step"` // From 1; 0 if the robot cannot stand where the route begins.
	From   PlaceJSON `json:"from"`
	To     PlaceJSON `json:"to"`
	Reason string    `json:"reason"`
}

func (c *Check) json() CheckJSON {
	u := c.Units
	j := CheckJSON{
		VerdictJSON: VerdictJSON{c.OK(), c.Illegal == nil, c.faults(), u.Name()},
		Missed:      c.Targets.skipsJSON(u, c.Missed),
	}
	if e := c.Illegal; e != nil {
		j.Illegal = &IllegalJSON{e.Step, placeJSON(u, e.From), placeJSON(u, e.To), c.reason()}
	} else {
		j.Length, j.Cost = new(lengthJSON(u, c.Length)), new(lengthJSON(u, c.Cost))
		j.StepsJSON = new(stepsJSON(c.Path, c.Line))
	}
	if len(c.Ours.Path) > 0 {
		j.Ours = new(boundedJSON(u, c.Ours.Length, c.Ours.Cost, c.Ours.Bound, c.Ours.Optimal))
	}
	if c.OK() && c.Ours.Cost > 0 {
		j.Excess = new(rounded(c.excess()/c.Ours.Cost, spell.LengthDecimals))
	}
	return j
}

func (c *Check) picture() render.Picture {
	var p render.Picture
	if c.Line == nil {
		p = render.Verdict(c.Problem, c.Path, c.Verdict, c.Targets.Name)
	} else {
		p = render.LineVerdict(c.Problem, c.Line, c.Verdict, c.Targets.Name)
	}
	p.SetUnits(c.Units)
	p.Title, p.Caption = c.Title, c.verdict()
	return p
}

func (c *Check) text(w io.Writer, style Style) error {
	p, picture := newPage(w, style), c.picture()
	p.caption(picture.Caption)
	p.indented(c.Targets.describe(c.Missed, c.Units))
	if e := c.Illegal; e != nil && e.Step > 0 && c.Line == nil {
		if _, adjacent := e.From.MoveTo(e.To); !adjacent {
			p.line("hint: a list of points needs every corner; --moves any judges a line at any angle")
		}
	}
	p.drawing(picture)
	return p.flush()
}
