package report

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/render"
)

// A Cover is a route that cleans a floor.
type Cover struct {
	Title   string
	Units   grid.Units
	Problem cover.Problem
	Result  cover.Result // with no trips if there is a Failure
	Failure error        // why there is no route: [cover.ErrOutOfReach] or a [*cover.RangeError]
	AsTrips bool         // the user asked for trips, so even one is listed as such
	Only    int          // the trip, from 1, for the forms that hold one route; 0 if none is chosen
}

// No reports whether there is no route.
func (c *Cover) No() bool { return len(c.Result.Trips) == 0 }

// Write writes the route in any of [RouteForms].
func (c *Cover) Write(w io.Writer, form Form, style Style) error {
	switch {
	case form == Text:
		return writeCaptioned(w, style, c.picture())
	case form == JSON:
		return writeJSON(w, c.json())
	case form.Picture():
		return draw(w, form, c.picture())
	case c.No():
		return ErrNoRoute
	case form == CSV && c.listsTrips():
		return c.tripTable(w)
	case c.Only > len(c.Result.Trips):
		return fault.New("", "there is no trip %d: the plan has %s", c.Only, spell.Count(len(c.Result.Trips), "trip"))
	case c.Only == 0 && len(c.Result.Trips) > 1:
		return fault.New("choose one with --trip N, or save them with -o, which writes a file for each",
			"the form %s holds one route, and there are %s", form, spell.Count(len(c.Result.Trips), "trip"))
	}
	trip := c.Result.Trips[max(c.Only, 1)-1]
	route := c.route(trip)
	if form == Moves {
		route.Path = trip.Path()
	}
	return route.Write(w, form)
}

// HoldsTrips reports whether one file of a form holds several trips.
func HoldsTrips(form Form) bool { return form == Text || form == JSON || form == CSV || form.Picture() }

// Parts returns the trips, unless there is only one, or one is chosen, or one file of this form holds them all.
func (c *Cover) Parts(form Form) (parts []Part) {
	if len(c.Result.Trips) < 2 || c.Only > 0 || HoldsTrips(form) {
		return nil
	}
	for i := range c.Result.Trips {
		trip := &Cover{Title: c.Title, Units: c.Units, Problem: c.Problem, Result: cover.Result{Trips: c.Result.Trips[i : i+1]}}
		parts = append(parts, Part{strconv.Itoa(i + 1), trip})
	}
	return parts
}

// Warnings returns those of the planner, and what the first of forms, which the user will see, leaves unsaid.
func (c *Cover) Warnings(forms []Form) []string {
	if c.No() && !tellsAll(forms) {
		return []string{c.Title + ": " + c.reason()}
	}
	warnings := slices.Clone(c.Result.Warnings)
	for i, t := range c.Result.Trips {
		title := c.Title
		if c.listsTrips() {
			title += ", trip " + strconv.Itoa(i+1)
		}
		warnings = append(warnings, goalWarnings(title, forms, func() Route { return c.route(t) })...)
	}
	return warnings
}

func (c *Cover) listsTrips() bool { return c.AsTrips || len(c.Result.Trips) > 1 }

func (c *Cover) route(t cover.Trip) Route { return Route{Units: c.Units, Points: t.Waypoints} }

// tripTable writes the waypoints of all trips, with columns that tell them apart.
func (c *Cover) tripTable(w io.Writer) error {
	s := &stream{w: w}
	s.raw(routeColumns + ",robot,trip\n")
	for i, t := range c.Result.Trips {
		c.route(t).rows(s, fmt.Sprintf(",%d,%d\n", t.Robot+1, i+1))
	}
	return s.flush()
}

func (c *Cover) picture() render.Picture {
	p := render.Cover(c.Problem, c.Result)
	if e, ok := errors.AsType[*cover.RangeError](c.Failure); ok {
		p = render.TooFar(c.Problem, e)
	}
	p.SetUnits(c.Units)
	p.Title, p.Caption = c.Title, c.summary()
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
