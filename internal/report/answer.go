package report

import (
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// An Answer is a result as a page shows it: in the text form's words and figures, with
// its routes in cells. Its wording may change from one release to the next.
type Answer struct {
	Headline string `json:"headline"`
	Verdict  string `json:"verdict,omitzero"` // How good the result is, or why the answer is no.
	Tone     string `json:"tone,omitzero" enum:"good,bad"`
	Facts    []Fact `json:"facts,omitzero"`

	Routes   []AnswerRoute `json:"routes,omitzero"`
	Together bool          `json:"together,omitzero"`              // The routes are one plan, and are drawn at once.
	Clock    string        `json:"clock,omitzero" enum:"s,m,cell"` // What the moments of the routes count.
	Swath    float64       `json:"swath,omitzero"`                 // The width of the tool, in cells.
	Body     float64       `json:"body,omitzero"`                  // The radius of the robot, in cells.
	Skipped  []Skipped     `json:"skipped,omitzero"`
	Choices  []Choices     `json:"choices,omitzero"`
	Column   string        `json:"column,omitzero"` // The heading of the column that groups the list of targets.

	StopsTitle  string   `json:"stopsTitle,omitzero"`
	StopColumns []string `json:"stopColumns,omitzero"` // The headings of each stop's cells.

	Apart []Form `json:"apart,omitzero"` // The forms that take a file for each route.
	Alone []Form `json:"alone,omitzero"` // The forms in which one route can be had by itself.

	Axes  []string    `json:"axes,omitzero"` // The names of a sweep's axes.
	Steps *StepsTable `json:"steps,omitzero"`
}

// A Fact is one figure of a result, with its unit.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// An AnswerRoute is a line to draw and to play.
type AnswerRoute struct {
	Name    string       `json:"name,omitzero"`
	Summary string       `json:"summary,omitzero"`
	Groups  []string     `json:"groups,omitzero"` // Those whose rows it serves.
	Robot   int          `json:"robot"`           // From 0.
	Line    [][2]float64 `json:"line"`            // Its ends and corners; none if there is no route.
	Linked  []int        `json:"linked,omitzero"` // The points of the line that are reached by a link.
	Begin   float64      `json:"begin"`           // On the answer's clock.
	End     float64      `json:"end"`
	Stops   []AnswerStop `json:"stops,omitzero"`
}

// An AnswerStop is a numbered place on a route.
type AnswerStop struct {
	Cell   [2]int   `json:"cell"`
	Along  float64  `json:"along"`  // Cells from the route's beginning.
	Arrive float64  `json:"arrive"` // On the answer's clock.
	Leave  float64  `json:"leave"`
	Cells  []string `json:"cells"`         // Its row in the table of stops.
	Rows   []int    `json:"rows,omitzero"` // The rows of the list of targets that it serves, from 0.
}

// Skipped is a target that is left out.
type Skipped struct {
	Cell   *[2]int `json:"cell,omitzero"` // Absent for a row that names no place.
	Name   string  `json:"name"`
	Reason string  `json:"reason"`
}

// Choices is a table whose rows choose what is shown.
type Choices struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
	Rows    []Choice `json:"rows"`
}

// A Choice picks some of the answer's routes, or else a compass to plan with.
type Choice struct {
	Cells   []string `json:"cells"`
	Routes  []int    `json:"routes,omitzero"`
	Compass *int     `json:"compass,omitzero"`
	Current bool     `json:"current,omitzero"` // The answer is that of this compass.
}

// A StepsTable is the first steps of a Gray walk.
type StepsTable struct {
	Title   string     `json:"title"`
	Columns []string   `json:"columns"`
	Rows    []StepsRow `json:"rows"`
}

// A StepsRow is one step of a Gray walk.
type StepsRow struct {
	Cells   []string `json:"cells"`
	Changed []int    `json:"changed,omitzero"` // The cells that differ from the step before.
}

// AnswerOf returns a result as a page shows it, or nil if no page does.
func AnswerOf(r Result, forms []Form) *Answer {
	shown, ok := r.(interface{ answer() Answer })
	if !ok {
		return nil
	}
	a := shown.answer()
	a.Headline, a.Verdict = capital(a.Headline), capital(a.Verdict)
	several, ok := r.(interface{ Parts(Form) []Part })
	for _, form := range forms {
		apart := ok && several.Parts(form) != nil
		if apart {
			a.Apart = append(a.Apart, form)
		}
		if apart || form.Picture() && PicturedParts(r) != nil {
			a.Alone = append(a.Alone, form)
		}
	}
	return &a
}

// PicturedParts returns those routes of a result that each have a picture of their own,
// whether or not one picture can hold them all.
func PicturedParts(r Result) []Part {
	switch r := r.(type) {
	case *Groups:
		return r.Parts(SVG)
	case *Fleet:
		return r.Parts(Waypoints)
	}
	return nil
}

const (
	good = "good"
	bad  = "bad"
)

func (a *Answer) fact(name, value string) { a.Facts = append(a.Facts, Fact{name, value}) }

func (a *Answer) count(name string, n int) { a.fact(name, spell.Thousands(n)) }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func pairOf(c grid.Cell) [2]int { return [2]int{c.X, c.Y} }

// answerRoute returns a route that is played by its length. It follows line or, if
// that is nil, the corners of path.
func answerRoute(u grid.Units, g *grid.Grid, path grid.Path, line grid.Line) AnswerRoute {
	if line == nil {
		line = cornersOf(g, path)
	}
	r := AnswerRoute{Line: make([][2]float64, len(line)), End: u.FromCells(line.Length())}
	for i, w := range line {
		r.Line[i] = [2]float64{w.X, w.Y}
		if w.Linked {
			r.Linked = append(r.Linked, i)
		}
	}
	return r
}

func cornersOf(g *grid.Grid, path grid.Path) grid.Line {
	var line grid.Line
	for i, c := range path {
		linked := i > 0 && g.Linked(path[i-1], c)
		if i > 0 && i < len(path)-1 && !linked {
			before, after := path[i-1], path[i+1]
			straight := c.X-before.X == after.X-c.X && c.Y-before.Y == after.Y-c.Y
			if straight && !g.Linked(c, after) {
				continue
			}
		}
		line = append(line, grid.Waypoint{Point: c.Point(), Linked: linked})
	}
	return line
}

// answerStop returns a stop on a route that is played by its length.
func answerStop(u grid.Units, c grid.Cell, along float64, cells ...string) AnswerStop {
	return AnswerStop{Cell: pairOf(c), Along: along, Arrive: u.FromCells(along), Leave: u.FromCells(along), Cells: cells}
}
