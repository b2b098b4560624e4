package report

import (
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

// Targets is what a tour is asked to visit, and what the user calls each.
type Targets struct {
	Cells []grid.Cell
	Table *mapfile.Targets // the file that the first of them came from, or nil
	Rows  []int            // the row of Table for each of those
	Names []string         // of the ones that follow; may stop short
}

// Name returns the label of target i, or "" if it has none.
func (t *Targets) Name(i int) string {
	switch {
	case i < 0:
		return ""
	case i < len(t.Rows):
		return t.Table.Label(t.Rows[i])
	case i < len(t.Rows)+len(t.Names):
		return t.Names[i-len(t.Rows)]
	}
	return ""
}

// line returns the line of the file that gave target i, or 0.
func (t *Targets) line(i int) int {
	if i < 0 || i >= len(t.Rows) {
		return 0
	}
	return t.Table.Line(t.Rows[i])
}

// namesAt returns the labels of the targets that a stop serves. A label that
// follows itself is given once.
func (t *Targets) namesAt(stop tour.Stop) []string {
	var names []string
	for _, i := range stop.Targets {
		if name := t.Name(i); name != "" {
			names = append(names, name)
		}
	}
	return slices.Compact(names)
}

// describe says, a line for each, which targets are left out and why.
func (t *Targets) describe(skips []tour.Skip, u grid.Units) []string {
	var lines []string
	for i, s := range skips {
		if i == longList {
			return append(lines, rest(len(skips)-i, "targets"))
		}
		text := u.Place(s.Cell)
		if name := t.Name(s.Target); name != "" {
			text = name + " at " + text
		}
		if line := t.line(s.Target); line > 0 {
			text += fmt.Sprintf(" (line %d)", line)
		}
		lines = append(lines, text+" is "+s.Why(u.Place))
	}
	return lines
}

// SkipJSON is a target that is left out.
type SkipJSON struct {
	PlaceJSON
	Name   string `json:"name,omitzero"`
	Line   int    `json:"line,omitzero"` // Its line in the file of targets.
	Reason string `json:"reason"`
}

func (t *Targets) skipsJSON(u grid.Units, skips []tour.Skip) List[SkipJSON] {
	return listOf(skips, func(_ int, s tour.Skip) SkipJSON {
		return SkipJSON{placeJSON(u, s.Cell), t.Name(s.Target), t.line(s.Target), s.Why(u.Place)}
	})
}
