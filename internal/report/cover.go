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
		return writeJSON(w, c.json())
	case form.Picture():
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

// CoverJSON is a route that cleans a floor, or why there is none.
type CoverJSON struct {
	Found  bool   `json:"found"`
	Unit   string `json:"unit" enum:"cell,m"`
	Reason string `json:"reason,omitzero"` // Why there is no route.
	*CleaningJSON
	Waypoints List[WaypointJSON] `json:"waypoints,omitzero"`
}

// CleaningJSON measures a route that cleans. Areas are in the unit, squared.
type CleaningJSON struct {
	Length      float64 `json:"length"`
	Turning     float64 `json:"turning"` // In radians.
	Seconds     float64 `json:"seconds"`
	Coverage    float64 `json:"coverage"`    // The share cleaned of what the tool can reach, 0 to 1.
	Area        float64 `json:"area"`        // The area cleaned.
	Missed      float64 `json:"missed"`      // The area that the tool could reach, and does not.
	Unreachable float64 `json:"unreachable"` // The area that the tool cannot reach.
	Done        float64 `json:"done"`        // The area that was clean before.
}

func (c *Cover) json() CoverJSON {
	if c.No() {
		return CoverJSON{Unit: c.Units.Name(), Reason: cover.ErrOutOfReach.Error()}
	}
	return CoverJSON{Found: true, Unit: c.Units.Name(), CleaningJSON: new(c.cleaningJSON()), Waypoints: waypointsJSON(c.route())}
}

func (c *Cover) cleaningJSON() CleaningJSON {
	r, u := c.Result, c.Units
	area := func(cells int) float64 { return rounded(square(u, cells), spell.LengthDecimals) }
	return CleaningJSON{
		Length:      lengthJSON(u, r.Length),
		Turning:     rounded(r.Turning, spell.AngleDecimals),
		Seconds:     rounded(r.Seconds, 3),
		Coverage:    spell.Round(r.Coverage, spell.PlaceDecimals, math.Floor),
		Area:        area(r.Cleaned),
		Missed:      area(r.Missed),
		Unreachable: area(r.OutOfReach),
		Done:        area(r.Done),
	}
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
	p := render.Cover(c.Problem, c.Result)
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
