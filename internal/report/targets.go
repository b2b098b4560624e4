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
		lines = append(lines, text+" is "+s.Reason)
	}
	return lines
}

// skips writes a list of targets that are left out, each with its reason.
func (o *object) skips(name string, skips []tour.Skip, t *Targets, u grid.Units) {
	o.objects(name, len(skips), func(i int) {
		s := skips[i]
		o.point(u.Places.ToWorld(s.Cell.Point()))
		if name := t.Name(s.Target); name != "" {
			o.value("name", name)
		}
		if line := t.line(s.Target); line > 0 {
			o.count("line", line)
		}
		o.value("reason", s.Reason)
	})
}

// except returns the targets that skips does not name.
func except(targets []grid.Cell, skips []tour.Skip) []grid.Cell {
	skipped := make([]bool, len(targets))
	for _, s := range skips {
		if s.Target >= 0 {
			skipped[s.Target] = true
		}
	}
	var cells []grid.Cell
	for i, c := range targets {
		if !skipped[i] {
			cells = append(cells, c)
		}
	}
	return cells
}
