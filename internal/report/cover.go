package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// A Cover is a route that cleans a floor.
type Cover struct {
	Title   string
	Units   grid.Units
	Problem cover.Problem
	Result  cover.Result // with no waypoints if the tool cannot reach the zone
}

// No reports whether there is no route.
func (c *Cover) No() bool { return len(c.Result.Waypoints) == 0 }

// Write writes the route in any of [RouteForms].
func (c *Cover) Write(w io.Writer, form Form, style Style) error {
	switch {
	case form == Text:
		return writeCaptioned(w, style, c.picture())
	case form == JSON:
		return writeJSON(w, c.fields)
	case form.picture():
		return draw(w, form, c.picture())
	}
	return c.route().Write(w, form)
}

// Warnings returns what the first of forms, which the user will see, leaves unsaid.
func (c *Cover) Warnings(forms []Form) []string {
	if !c.No() || len(forms) == 0 || forms[0] == Text || forms[0] == JSON {
		return nil
	}
	return []string{c.Title + ": " + cover.ErrOutOfReach.Error()}
}

func (c *Cover) route() Route {
	return Route{Units: c.Units, Points: c.Result.Waypoints, Path: c.Result.Path}
}

func (c *Cover) fields(o *object) {
	o.flag("found", !c.No())
	o.value("unit", c.Units.Name())
	if c.No() {
		o.value("reason", cover.ErrOutOfReach.Error())
		return
	}
	c.measure(o)
	o.waypoints(c.route())
}

func (c *Cover) measure(o *object) {
	r, u := c.Result, c.Units
	o.number("length", u.FromCells(r.Length), spell.LengthDecimals)
	o.number("turning", r.Turning, spell.AngleDecimals)
	o.number("seconds", r.Seconds, 3)
	o.number("coverage", spell.Round(r.Coverage, spell.PlaceDecimals, math.Floor), spell.PlaceDecimals)
	o.number("area", square(u, r.Cleaned), spell.LengthDecimals)
	o.number("missed", square(u, r.Missed), spell.LengthDecimals)
	o.number("unreachable", square(u, r.OutOfReach), spell.LengthDecimals)
	o.number("done", square(u, r.Done), spell.LengthDecimals)
}

// square converts a count of cells to the user's unit of area.
func square(u grid.Units, cells int) float64 { return u.FromCells(u.FromCells(float64(cells))) }

// area spells a count of cells for people. A single cell never reads as 0.
func area(u grid.Units, cells int) string {
	if u.Scale == 0 {
		return spell.Count(cells, "cell")
	}
	v, decimals := square(u, cells), 2
	if v < 0.01 {
		decimals = spell.LengthDecimals
	}
	return spell.Decimal(v, decimals) + " m²"
}

// share spells a coverage rounded down, so that 100% means all.
func share(coverage float64) string {
	return spell.Decimal(spell.Round(100*coverage, 2, math.Floor), 2) + "%"
}

// summary returns the headline, and the lines under it.
func (c *Cover) summary() []string {
	if c.No() {
		return []string{"no route: " + cover.ErrOutOfReach.Error()}
	}
	r, u := c.Result, c.Units
	drive := []string{u.Length(r.Length), spell.Decimal(r.Turning, 1) + " rad of turning", spell.Count(len(r.Waypoints), "waypoint")}
	areas := []string{area(u, r.Cleaned) + " cleaned", area(u, r.Missed) + " missed", area(u, r.OutOfReach) + " out of the tool's reach"}
	headline := fmt.Sprintf("%s cleaned in %s", share(r.Coverage), spell.Clock(r.Seconds))
	if r.Done > 0 {
		headline = fmt.Sprintf("%s clean after %s more", share(r.Coverage), spell.Clock(r.Seconds))
		areas = append(areas, area(u, r.Done)+" done before")
	}
	return []string{headline, strings.Join(drive, ", "), strings.Join(areas, ", ")}
}

func (c *Cover) picture() render.Picture {
	r, g := c.Result, c.Problem.Grid
	p := render.Picture{
		Grid: g, Frame: c.Units.Places, Title: c.Title, Caption: c.summary(),
		Route: r.Waypoints, ToolWidth: c.Problem.ToolWidth, Marks: marks(render.Start, c.Problem.Start),
	}
	if c.No() {
		p.Areas = []render.Area{{Kind: render.Zone, Has: c.Problem.Zone}}
		return p
	}
	shade := func(kind render.AreaKind, state cover.State, cells int) {
		if cells > 0 {
			p.Areas = append(p.Areas, render.Area{Kind: kind, Has: func(c grid.Cell) bool { return r.States[g.Index(c)] == state }})
		}
	}
	shade(render.Done, cover.Done, r.Done)
	shade(render.Cleaned, cover.Cleaned, r.Cleaned)
	shade(render.OutOfReach, cover.OutOfReach, r.OutOfReach)
	shade(render.Missed, cover.Missed, r.Missed)
	if last := r.Waypoints[len(r.Waypoints)-1]; last != c.Problem.Start.Point() {
		p.Marks = append(p.Marks, render.Mark{Kind: render.End, At: last})
	}
	return p
}

// writeCaptioned writes the text form of a result whose picture says it all.
func writeCaptioned(w io.Writer, style Style, picture render.Picture) error {
	p := newPage(w, style)
	p.caption(picture.Caption)
	// In characters, shading all that is clean would only clutter the route.
	picture.Areas = slices.DeleteFunc(picture.Areas, func(a render.Area) bool { return a.Kind == render.Cleaned })
	p.drawing(picture)
	return p.flush()
}
