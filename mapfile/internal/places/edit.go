package places

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// An Edit is mapfile's TargetEdit.
type Edit struct {
	Row    int
	To     *grid.Cell
	Values map[string]string
}

// EditTargets is mapfile's. It returns the new file, its extension if that changes,
// and the number of its rows.
func EditTargets(m *layout.Map, data []byte, opt Options, edits []Edit) (edited []byte, extension string, rows int, err error) {
	opt.KeepBad = true
	t, err := ReadTargets(m, bytes.NewReader(data), opt)
	if err != nil {
		return nil, "", 0, err
	}
	e := editor{m: m, table: t, frame: m.Frame, columns: t.PlaceColumns(), want: slices.Clone(t.Cells)}
	if opt.Cells {
		e.frame = grid.Frame{}
	}
	switch f := t.files[0]; {
	case f.sheet != nil:
		e.draft = newSheetDraft(f.file)
	case e.columns == nil:
		e.draft, e.columns = newTableDraft(t), []int{1, 2}
	default:
		e.draft = newTextDraft(f.file, data)
	}
	for _, edit := range edits {
		if err := e.apply(edit); err != nil {
			return nil, "", 0, fault.InFile(opt.Name, err)
		}
	}
	edited, extension, err = e.write()
	if err != nil {
		return nil, "", 0, err
	}
	want := slices.DeleteFunc(e.want, func(c grid.Cell) bool { return c == removed })
	rows = len(want) + len(t.Bad)
	if extension != "" {
		opt.Name += extension
	}
	if again, err := ReadTargets(m, bytes.NewReader(edited), opt); rows > 0 && (err != nil || !slices.Equal(again.Cells, want)) {
		return nil, "", 0, fault.InFile(opt.Name, fault.New("make this change in the file itself", "the list would be read differently after this change"))
	}
	return edited, extension, rows, nil
}

// NamesShelves reports whether the table gives its places by name, and not by numbers.
func (t *Targets) NamesShelves() bool {
	columns := t.PlaceColumns()
	if len(columns) != 1 {
		return false
	}
	return len(t.Cells) == 0 || splitPair(t.Row(0)[columns[0]]) == nil
}

// removed stands for the cell of a row that is gone.
var removed = grid.Cell{X: math.MinInt}

type editor struct {
	draft
	m       *layout.Map
	table   *Targets
	frame   grid.Frame
	columns []int       // that hold the place
	want    []grid.Cell // what each row should read as
}

func (e *editor) apply(edit Edit) error {
	row := edit.Row
	switch {
	case row >= len(e.table.Cells) || row < -1 || row == -1 && edit.To == nil:
		return fault.New("", "the list has no row %d", row+1)
	case edit.To == nil:
		e.remove(row)
		e.want[row] = removed
		return nil
	case row == -1:
		row = e.add()
		e.want = append(e.want, removed)
		e.fill(row, edit.Values)
	}
	return e.place(row, *edit.To)
}

// fill takes each value from a row that has it, so that it keeps its type and its encoding.
func (e *editor) fill(row int, values map[string]string) {
	for column, heading := range e.table.Header {
		value := values[heading]
		if value == "" {
			continue
		}
		e.set(row, column, workbook.Typed(value))
		for from := range e.table.Cells {
			if strings.ToValidUTF8(strings.TrimSpace(e.table.Row(from)[column]), "\ufffd") == value {
				e.copy(row, column, from)
				break
			}
		}
	}
}

func (e *editor) place(row int, c grid.Cell) error {
	byName := e.table.NamesShelves()
	i := slices.IndexFunc(e.m.Shelves, func(s layout.Shelf) bool { return slices.Contains(s.Cells, c) })
	if i < 0 && byName {
		i = slices.IndexFunc(e.m.Shelves, func(s layout.Shelf) bool { return s.Aisle == c })
	}
	if i >= 0 {
		c = e.m.Shelves[i].Aisle
	}
	e.want[row] = c
	x, y := e.coordinates(c)
	switch {
	case byName && i < 0:
		return fault.New("put it on a shelf", "this list names its places, and no shelf is at %v", c)
	case byName:
		e.set(row, e.columns[0], workbook.Cell{Text: e.m.Shelves[i].Name})
	case len(e.columns) == 1:
		e.set(row, e.columns[0], workbook.Cell{Text: "(" + x.Text + ", " + y.Text + ")"})
	default:
		e.set(row, e.columns[0], x)
		e.set(row, e.columns[1], y)
	}
	return nil
}

func (e *editor) coordinates(c grid.Cell) (x, y workbook.Cell) {
	at := e.frame.ToWorld(c.Point())
	rounded := func(v float64) workbook.Cell {
		return workbook.NumberCell(spell.Round(v, spell.PlaceDecimals, math.Round))
	}
	return rounded(at.X), rounded(at.Y)
}
