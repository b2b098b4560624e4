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
	Table *mapfile.Targets // the files that the first of them came from, or nil
	Rows  []int            // the row of Table for each of those
	Names []string         // of the ones that follow; may stop short
	Bad   []mapfile.BadRow // the rows of Table that name no place, and are left out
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

// unnamed reports whether no target has a label. That spares a long list a look at each row.
func (t *Targets) unnamed() bool {
	return len(t.Names) == 0 && (t.Table == nil || !t.Table.HasLabels())
}

// line returns the line of the file that gave target i, or 0.
func (t *Targets) line(i int) int {
	if i < 0 || i >= len(t.Rows) {
		return 0
	}
	return t.Table.Line(t.Rows[i])
}

// file returns the name of the file that gave target i, if there are several.
func (t *Targets) file(i int) string {
	if i < 0 || i >= len(t.Rows) {
		return ""
	}
	return fileAmong(t.Table, t.Table.File(t.Rows[i]))
}

func fileAmong(table *mapfile.Targets, name string) string {
	if table.Files() == 1 {
		return ""
	}
	return name
}

func lineOf(file string, line int) string {
	if file == "" {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("line %d of %s", line, file)
}

// Yaw returns the heading to take at target i, in radians, and whether it has one.
func (t *Targets) Yaw(i int) (float64, bool) {
	if i < 0 || i >= len(t.Rows) {
		return 0, false
	}
	return t.Table.Yaw(t.Rows[i])
}

func (t *Targets) hasYaws() bool {
	return slices.ContainsFunc(t.Rows, func(row int) bool {
		_, ok := t.Table.Yaw(row)
		return ok
	})
}

// namesAt returns the labels of the targets that a stop serves. A label that
// follows itself is given once.
func (t *Targets) namesAt(stop tour.Stop) []string {
	if t.unnamed() {
		return nil
	}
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
		lines = append(lines, t.mention(s.Target, s.Cell, u)+" is "+s.Why(u.Place))
	}
	return lines
}

// mention names a target by its name, its place and its line.
func (t *Targets) mention(target int, cell grid.Cell, u grid.Units) string {
	text := u.Place(cell)
	if name := t.Name(target); name != "" {
		text = name + " at " + text
	}
	if line := t.line(target); line > 0 {
		text += " (" + lineOf(t.file(target), line) + ")"
	}
	return text
}

// describeBad says, a line for each, which rows of a table name no place.
func describeBad(rows []mapfile.BadRow) []string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = lineOf(row.File, row.Line) + ": " + row.Reason
	}
	return lines
}

// DropBad forgets the rows that name no place, and returns a line about each.
func (t *Targets) DropBad() []string {
	lines := describeBad(t.Bad)
	t.Bad = nil
	return lines
}

// SkipJSON is a target that is left out. A row that names no place has no x and y.
type SkipJSON struct {
	*PlaceJSON
	Name   string `json:"name,omitzero"`
	File   string `json:"file,omitzero"` // Which file of targets it is in, if there are several.
	Line   int    `json:"line,omitzero"` // Its line in the file of targets.
	Reason string `json:"reason"`
}

func (t *Targets) skipsJSON(u grid.Units, skips []tour.Skip) List[SkipJSON] {
	return listOf(make([]struct{}, len(skips)+len(t.Bad)), func(i int, _ struct{}) SkipJSON {
		if i >= len(skips) {
			return badJSON(t.Table, t.Bad[i-len(skips)])
		}
		s := skips[i]
		return SkipJSON{new(placeJSON(u, s.Cell)), t.Name(s.Target), t.file(s.Target), t.line(s.Target), s.Why(u.Place)}
	})
}

func badJSON(table *mapfile.Targets, row mapfile.BadRow) SkipJSON {
	return SkipJSON{Name: row.Name, File: fileAmong(table, row.File), Line: row.Line, Reason: row.Reason}
}
