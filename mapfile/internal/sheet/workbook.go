package sheet

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// ReadWorkbook reads a layout that is drawn with values, merged cells and fills.
func ReadWorkbook(w *workbook.Sheet, opt layout.Options) (*layout.Map, error) {
	s := &sheet{spec: opt.Spec, sep: '\t', codes: map[string]byte{"": layout.Blank}, merged: map[grid.Cell]bool{}}
	if err := s.unmerge(w); err != nil {
		return nil, err
	}
	palette := s.surveyFills(w)
	fields := make([]string, max(w.Width(), 1))
	for y := range w.Rows {
		shown := make([]string, len(fields))
		for x := range fields {
			c := w.At(x, y)
			fields[x] = palette.fieldOf(c, s.spec)
			if s.kept < keptBytes {
				shown[x] = fmt.Sprintf("%.40s", strings.Join(strings.Fields(strings.ReplaceAll(c.Text, `"`, "'")), " "))
			}
		}
		if err := s.addRow(table.Row{Line: y + 1, Text: strings.Join(shown, "\t"), Fields: fields}); err != nil {
			return nil, err
		}
	}
	m, err := s.build()
	if err == nil {
		palette.report(m)
	}
	return m, err
}

// unmerge gives every cell of a merge the value and the fill of its first.
func (s *sheet) unmerge(w *workbook.Sheet) error {
	for _, box := range w.Merges {
		first := w.At(box.Min.X, box.Min.Y)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				c := grid.Cell{X: x, Y: y}
				if s.merged[c] {
					return fault.Saying(&fault.Error{Line: y + 1}, "open the workbook and save it again", "merged cells overlap")
				}
				if x > box.Min.X || y > box.Min.Y {
					s.merged[c] = true
					w.Set(x, y, first)
				}
			}
		}
	}
	return nil
}

// A fill is one colour of a worksheet.
type fill struct {
	layout.Colour
	role            layout.Role
	named           bool // by the user
	guessed         bool // the user should be told even outside info
	empty           int  // cells that have this fill and no value
	onShelf, onMark bool // it also lies behind a name; behind a start, a target or an exit
}

// A palette has the fills of a worksheet, in the order in which they first stand.
type palette struct {
	fills  []*fill
	byName map[string]*fill
}

// surveyFills decides what each colour means in a cell that has no value.
func (s *sheet) surveyFills(w *workbook.Sheet) *palette {
	p := &palette{byName: map[string]*fill{}}
	plain := len(w.Rows) * w.Width() // cells with no value and no fill
	for _, row := range w.Rows {
		for _, c := range row {
			text := strings.TrimSpace(c.Text)
			if text != "" || c.Fill != "" {
				plain--
			}
			if c.Fill == "" {
				continue
			}
			f := p.byName[c.Fill]
			if f == nil {
				f = &fill{Colour: layout.Colour{Fill: c.Fill}}
				p.byName[c.Fill], p.fills = f, append(p.fills, f)
			}
			f.Cells++
			switch role := layout.RoleNamed(text); {
			case text == "":
				f.empty++
			case role > layout.WallRole || role == layout.FloorRole || len(text) == 1 && strings.Contains("S@*$E", text):
				f.onMark = true
			case role == layout.NoRole && text != "#":
				f.onShelf = true
			}
		}
	}
	var lightest *fill
	for _, f := range p.fills {
		if f.empty > 0 && (lightest == nil || brightness(f.Fill) > brightness(lightest.Fill)) {
			lightest = f
		}
	}
	for _, f := range p.fills {
		f.decide(s.spec, f == lightest && f.empty > 4*plain)
	}
	return p
}

// decide gives f its role. background says that the sheet has little other floor to offer.
func (f *fill) decide(spec *layout.Spec, background bool) {
	light := brightness(f.Fill)
	f.role, f.guessed = layout.WallRole, true
	switch {
	case spec.Names(f.Fill):
		legends, _ := spec.For([]string{f.Fill}) // key reports the error
		f.role, f.Why, f.named, f.guessed = legends[0].Named(f.Fill), "as given", true, false
	case f.empty == 0:
		f.role, f.Why, f.guessed = layout.NoRole, "each of its cells has a value, which decides", false
	case light > 0.99:
		f.role, f.Why, f.guessed = layout.FloorRole, "it is white", false
	case spec.Others != layout.NoRole:
		f.role, f.Why, f.guessed = spec.Others, "as given for all others", false
	case light < 0.5 && !f.onMark && f.Fill[1:3] == f.Fill[3:5] && f.Fill[3:5] == f.Fill[5:]:
		f.Why, f.guessed = "it is black or dark grey", false
	case background && light > 0.5:
		f.role, f.Why = layout.FloorRole, "it is the lightest, and few cells have no fill"
	case f.onMark:
		f.role, f.Why = layout.FloorRole, "a mark has the same fill"
	case f.onShelf:
		f.Why = "a shelf has the same fill"
	case light > 0.9:
		f.role, f.Why = layout.FloorRole, "it is pale"
	default:
		f.Why = "it is neither white nor pale"
	}
}

// brightness returns the luma of a colour such as #ffcc00, from 0 to 1.
func brightness(colour string) float64 {
	var r, g, b float64
	for i, channel := range []*float64{&r, &g, &b} {
		n, _ := strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8) // package workbook has spelt it
		*channel = float64(n) / 255
	}
	return 0.299*r + 0.587*g + 0.114*b
}

// fieldOf returns what a cell would hold in CSV. Its value decides, unless that
// only labels a colour to which the user has given a role other than wall.
func (p *palette) fieldOf(c workbook.Cell, spec *layout.Spec) string {
	f, text := p.byName[c.Fill], strings.TrimSpace(c.Text)
	label := len(text) > 1 && strings.ContainsFunc(text, source.IsWordy) && layout.RoleNamed(text) == layout.NoRole
	switch {
	case f == nil:
	case f.named && (text == "" || f.role != layout.WallRole && label && !spec.Names(text)):
		return f.Fill
	case text == "" && f.role != layout.FloorRole:
		return f.role.String()
	}
	return text
}

// report tells how each colour was taken, and warns of those that were guessed.
func (p *palette) report(m *layout.Map) {
	var guesses []*fill
	for _, f := range p.fills {
		f.Role = f.role.String()
		if f.role == layout.TerrainRole {
			f.Role = layout.FloorRole.String()
		}
		m.Colours = append(m.Colours, f.Colour)
		if f.guessed {
			guesses = append(guesses, f)
		}
	}
	if len(guesses) == 0 {
		return
	}
	var told []string
	for _, f := range guesses[:min(len(guesses), 6)] {
		told = append(told, f.Fill+" as "+f.Role)
	}
	if len(guesses) > len(told) {
		told = append(told, fmt.Sprintf("%d more", len(guesses)-len(told)))
	}
	other := layout.FloorRole + layout.WallRole - guesses[0].role
	m.Warn("empty cells are read by their fill: %s; to change that, use for example Options.Legend %s=%s", strings.Join(told, ", "), other, guesses[0].Fill)
}
