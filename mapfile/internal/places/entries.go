package places

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// maxFields bounds the columns that the keys of a document become.
const maxFields = 100

// readDocument hands on the places of YAML or JSON in the order of the file, as rows of
// a name, x, y and whatever else the file says of them.
func (p *placeReader) readDocument(titles int, sink func(place)) error {
	doc, err := p.parseDocument(titles)
	if err != nil {
		return err
	}
	if source.Child(doc.root, "image") != nil && source.Child(doc.root, "resolution") != nil {
		return fault.Saying(doc.at(doc.root), "give CSV with the columns x and y", "this is a map, not a list of places")
	}
	w := &walker{placeReader: p, document: doc}
	entries := w.walk(doc.root, site{}).entries
	if w.err != nil {
		return w.err
	}
	if !slices.ContainsFunc(entries, func(e *entry) bool { return !e.doubtful }) {
		return w.noEntries(entries)
	}
	if len(entries) > source.MaxPlaces {
		return tooManyPlaces(entries[source.MaxPlaces].node.Line)
	}
	entries = slices.DeleteFunc(entries, func(e *entry) bool {
		if e.doubtful {
			p.warnOnce("the numbers on line %d are not read as a place", e.node.Line)
		}
		return e.doubtful
	})
	if err := w.settleFrame(); err != nil {
		return err
	}
	nameByKeys(entries)
	w.settleHeadings(entries)
	columns := w.settleColumns(entries)
	for _, e := range entries {
		row := w.rowOf(e, columns)
		if !w.spend(len(row.Text)) {
			return w.err
		}
		at, mistake := w.pointOf(e)
		if mistake != nil {
			p.refuse(row, mistake)
		} else {
			sink(place{row, at, e.heading})
		}
	}
	return nil
}

// noEntries returns nil for a list that is plainly empty.
func (w *walker) noEntries(doubtful []*entry) error {
	if len(doubtful) > 0 {
		return doubtful[0].mistake
	}
	for _, keys := range [][]string{{}, {"waypoints"}, {"poses"}, {"path", "poses"}, {"poses", "goals"}} {
		if list := source.Child(w.root, keys...); list != nil && len(list.Content) == 0 && list.Value == "" {
			w.sep, w.header = ',', []string{"name", "x", "y"}
			return nil
		}
	}
	return fault.Saying(w.at(w.root), "write places as in "+exampleYAML, "this is %s, but nothing in it is plainly a place", w.kind)
}

func (w *walker) settleFrame() error {
	switch {
	case slices.Contains(otherUnits, w.unit):
		return fault.New("convert them to metres or cells", "places in %s are not read", w.unit)
	case slices.Contains(cellUnits, w.unit):
	case w.isPose && !w.m.Frame.Scaled():
		// Poses are metres whatever the user's own places are, if the map has any scale.
		w.frame = grid.Frame{Resolution: w.m.Resolution, Rows: w.m.Grid.Height()}
	case w.isPose || !w.opt.Cells:
		w.frame = w.m.Frame
	}
	return nil
}

// nameByKeys names each place that has no name by the innermost key that it stands
// under, past any that all of them share.
func nameByKeys(entries []*entry) {
	shared := 0
	for len(entries) > 1 && !slices.ContainsFunc(entries, func(e *entry) bool { return len(e.keys) <= shared || e.keys[shared] != entries[0].keys[shared] }) {
		shared++
	}
	for _, e := range entries {
		id := slices.IndexFunc(e.fields, func(f field) bool { return strings.EqualFold(f.key, "id") || f.key == "names" })
		switch {
		case e.name != "":
		case e.isBin:
			e.name = e.bin
		case shared < len(e.keys):
			e.name = e.keys[shared]
		case id >= 0:
			e.name = e.fields[id].text
		}
	}
}

// settleHeadings decides what only the whole file can tell: the order of a quaternion's
// numbers, and whether a third number is a heading.
func (w *walker) settleHeadings(entries []*entry) {
	// A robot on a floor turns about z alone, so x and y are 0.
	const level = 0.05
	var wFirst, wLast, anyThird bool
	for _, e := range entries {
		if q := e.quaternion; q != nil {
			wFirst = wFirst || math.Abs(q.numbers[0]) > level && math.Hypot(q.numbers[1], q.numbers[2]) < level
			wLast = wLast || math.Abs(q.numbers[2]) > level && math.Hypot(q.numbers[0], q.numbers[1]) < level
		}
		if third, _ := table.Number(e.third); third != 0 && e.quaternion == nil && e.heading.unit == noHeading {
			anyThird = true
		}
	}
	for _, e := range entries {
		third, hasThird := table.Number(e.third)
		switch q := e.quaternion; {
		case q != nil && (wFirst && !wLast || wFirst == wLast && q.wFirst):
			e.heading = yawOf([4]float64{q.numbers[1], q.numbers[2], q.numbers[3], q.numbers[0]})
		case q != nil:
			e.heading = yawOf(q.numbers)
		case hasThird && anyThird && e.heading.unit == noHeading && w.targets:
			e.heading = heading{third, unstated}
			w.warnOnce("the third number of a place is read as its heading, not its height: line %d", e.node.Line)
		}
	}
}

// settleColumns makes the header, and returns the column of each key.
func (w *walker) settleColumns(entries []*entry) map[string]int {
	w.sep, w.header, w.label = ',', []string{"name", "x", "y"}, 0
	if !slices.ContainsFunc(entries, func(e *entry) bool { return !e.isBin && e.mistake == nil }) {
		w.header = w.header[:1]
	}
	several := slices.ContainsFunc(entries, func(e *entry) bool { return e.list != entries[0].list })
	if several && w.targets {
		w.warn("the places of several lists are taken together; the column list tells them apart")
	}
	columns := map[string]int{}
	for _, e := range entries {
		if several {
			e.fields = append(e.fields, field{"list", e.list})
		}
		for _, f := range e.fields {
			if _, known := columns[f.key]; !known && len(columns) < maxFields {
				columns[f.key], w.header = len(w.header), append(w.header, f.key)
			} else if !known && w.targets {
				w.warnOnce("only %d keys come back as columns, and not %s on line %d", maxFields, fault.Quote(f.key), e.node.Line)
			}
		}
	}
	return columns
}

func (w *walker) rowOf(e *entry, columns map[string]int) table.Row {
	fields := make([]string, len(w.header))
	copy(fields[:len(fields)-len(columns)], []string{e.name, e.x, e.y})
	for _, f := range e.fields {
		if column, ok := columns[f.key]; ok {
			fields[column] = cmp.Or(fields[column], f.text)
		}
	}
	return table.Row{Line: e.node.Line, Text: joinFields(fields, w.sep), Fields: fields}
}

// pointOf returns the place of an entry in the reader's frame.
func (w *walker) pointOf(e *entry) (grid.Point, *fault.Error) {
	if e.mistake != nil {
		return grid.Point{}, e.mistake
	}
	if e.isBin {
		aisle, mistake := w.aisle(e.bin)
		if mistake != nil {
			return aisle, fault.Saying(w.at(e.node), mistake.Hint, "%s", mistake.Msg)
		}
		return w.frame.ToWorld(aisle), nil
	}
	var xy [2]float64
	for i, text := range [2]string{e.x, e.y} {
		v, ok := table.Number(text)
		var hint, problem string
		switch {
		case !ok:
			hint, problem = "write a plain number, with no unit", "is not a number"
		case strings.Contains(text, ","):
			hint, problem = "write it with a point", "has a decimal comma, which "+w.kind+" does not know"
		case w.targets && !w.isPose && !w.frame.Scaled() && v != math.Trunc(v):
			hint, problem = wholeCellsHint, "is not a whole cell"
		}
		if problem != "" {
			return grid.Point{}, fault.Saying(w.at(e.node), hint, "%c %s %s", "xy"[i], fault.Quote(text), problem)
		}
		xy[i] = v
	}
	return grid.Point{X: xy[0], Y: xy[1]}, nil
}
