// Package sheet reads a map that is laid out in a spreadsheet.
package sheet

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// sheetLegend serves a layout whose symbols fit no other legend.
var sheetLegend = layout.Legend{Name: "sheet", Symbols: [...]string{"", ".-0", "#x█1", "S@o", "*$", "E"}}

// The codes of a sheet's picture that are no symbols: a role spelt as a word has
// its own number, and a name comes after those.
const nameCode = byte(layout.ExitRole) + 1

// A sheet is a spreadsheet layout, on its way to a map.
type sheet struct {
	layout.Picture
	source.Alphabet
	sep    table.Separator
	rows   []table.Row // without their fields
	labels []layout.Label
	origin grid.Cell  // of the map among the rows and fields
	notes  layout.Map // holds the warnings until there is a map
}

// Read reads a sheet saved as CSV or TSV.
func Read(lines *textfile.Scanner, r layout.Options) (*layout.Map, error) {
	t := table.NewReader(lines)
	t.KeepEmpty, t.Reuse = true, true
	s := &sheet{sep: t.Separator}
	for row, ok := t.Next(); ok; row, ok = t.Next() {
		if err := s.addRow(row); err != nil {
			return nil, err
		}
	}
	if t.Err() != nil {
		return nil, t.Err()
	}
	if err := s.crop(); err != nil {
		return nil, err
	}
	k := s.key(r)
	m, err := k.Build(&s.Picture)
	if err != nil {
		return nil, err
	}
	if _, ok := m.Grid.Nearest(grid.Cell{}, grid.MaxCells, m.Grid.Open); !ok && len(s.labels) > 0 {
		return nil, fault.Saying(s.at(grid.Cell{}), "leave the cells of the aisles empty; give a list of places with --targets, after a map", "the sheet has no floor: every cell holds a name")
	}
	m.Format, m.Line, m.Warnings = layout.Sheet, s.rows[0].Line, s.notes.Warnings
	m.AddShelves(s.labels)
	return m, nil
}

func (s *sheet) at(c grid.Cell) *fault.Error {
	return source.AtField(s.rows[c.Y], s.sep, c.X+s.origin.X)
}

func (s *sheet) addRow(row table.Row) error {
	// A sheet may lose a row and a column of headings, so its size is checked again later.
	if len(s.Codes)+len(row.Fields) > grid.MaxCells+2*8192+1 || len(s.labels) > source.MaxPlaces {
		return fault.Saying(source.AtField(row, s.sep, 0), "", "the sheet is past the limit of 8192 x 8192 cells and 2 million names")
	}
	for x, field := range row.Fields {
		code := byte(layout.Blank)
		if len(field) == 1 && field[0] > ' ' && field[0] < utf8.RuneSelf {
			code = field[0]
		} else if field = strings.TrimSpace(field); field != "" {
			code = s.codeOf(field)
			if code == nameCode {
				s.labels = append(s.labels, layout.Label{Name: field, Cell: grid.Cell{X: x, Y: len(s.rows)}})
			}
		}
		s.Codes = append(s.Codes, code)
	}
	s.EndRow()
	row.Fields = nil
	s.rows = append(s.rows, row)
	return nil
}

func (s *sheet) codeOf(field string) byte {
	if c, size := utf8.DecodeRuneInString(field); size == len(field) && c > ' ' && (size == 1 && c != utf8.RuneError || size > 1 && !source.IsWordy(c)) {
		return s.Code(c)
	}
	if r := slices.IndexFunc(layout.RoleNames[:], func(name string) bool { return strings.EqualFold(name, field) }); r > 0 {
		return byte(r)
	}
	// A matrix of floats has 0.0 or 1.000e+00.
	if v, ok := table.Number(field); ok && (v == 0 || v == 1) && strings.ContainsAny(field, ".,eE") {
		return '0' + byte(v)
	}
	return nameCode
}

// crop removes what stands round the layout: titles, notes, headings and, where
// the floor is written out, empty rows and columns.
func (s *sheet) crop() error {
	top, bottom := s.titleRows(), len(s.rows)
	for bottom > top+1 && s.isCaption(bottom-1, bottom-2) {
		bottom--
		if len(s.Row(bottom)) > 1 {
			s.notes.Warn("line %d is read as a note, not as a row of the map", s.rows[bottom].Line)
		}
	}
	if s.hasHeadings(top, bottom) {
		s.notes.Warn("line %d and the first column are read as headings, not as cells", s.rows[top].Line)
		top, s.origin.X = top+1, 1
	}
	left, right, spelled := s.filledColumns(top, bottom)
	if spelled && left > s.origin.X {
		s.notes.Warn("the first %d of the columns are empty, and are not read as cells", left)
		s.origin.X = left
	}
	old, rows := s.Picture, s.rows
	s.Picture, s.rows = layout.Picture{Codes: old.Codes[:0], Pad: !spelled}, nil
	moved := make([]int, len(rows)) // one more than each row's new place
	for y := top; y < bottom; y++ {
		row := old.Row(y)
		if spelled {
			row = bytes.TrimRight(row[:min(right, len(row))], "\x00")
		}
		if len(row) > s.origin.X {
			s.Codes = append(s.Codes, row[s.origin.X:]...)
			s.EndRow()
			s.rows = append(s.rows, rows[y])
			moved[y] = len(s.rows)
		}
	}
	s.labels = slices.DeleteFunc(s.labels, func(l layout.Label) bool { return moved[l.Cell.Y] == 0 || l.Cell.X < s.origin.X })
	for i, l := range s.labels {
		s.labels[i].Cell = grid.Cell{X: l.Cell.X - s.origin.X, Y: moved[l.Cell.Y] - 1}
	}
	if len(s.rows) == 0 {
		return fault.New("", "the sheet is empty")
	}
	return nil
}

// filledColumns returns the range of columns in use, and whether the rows spell
// out their floor: they have a symbol for it, and no empty cell among the others.
func (s *sheet) filledColumns(top, bottom int) (left, right int, spelled bool) {
	left = len(s.Codes)
	for y := top; y < bottom; y++ {
		row := bytes.TrimRight(s.Row(y)[min(s.origin.X, len(s.Row(y))):], "\x00")
		cells := bytes.TrimLeft(row, "\x00")
		if len(cells) == 0 {
			continue
		}
		indent := s.origin.X + len(row) - len(cells)
		if bytes.IndexByte(cells, layout.Blank) >= 0 || right > 0 && indent != left {
			return 0, 0, false
		}
		left, right = indent, max(right, indent+len(cells))
		spelled = spelled || bytes.ContainsAny(cells, ".-0")
	}
	return left, right, spelled
}

// titleRows counts the captions at the top, and the empty rows that set them off.
func (s *sheet) titleRows() int {
	top := 0
	for y := 0; y < len(s.rows)-1 && y < top+source.SniffLines; y++ {
		if s.filled(y) == 0 {
			continue
		}
		next := y + 1
		for next < len(s.rows)-1 && s.filled(next) == 0 {
			next++
		}
		if !s.isCaption(y, next) {
			if y == 0 && s.filled(0) == 1 && s.Row(0)[0] == nameCode && !strings.ContainsAny(s.rows[0].Text, "0123456789") {
				s.notes.Warn("%s on line %d is read as a shelf; if it is a title, remove it", fault.Quote(s.labels[0].Name), s.rows[0].Line)
			}
			break
		}
		top = y + 1
		if len(s.Row(y)) > 1 && s.filled(next) > 0 {
			// A spreadsheet pads its title with separators, and its spacing too.
			top = next
			s.notes.Warn("line %d is read as a title; the map begins on line %d", s.rows[y].Line, s.rows[top].Line)
		}
	}
	return top
}

func (s *sheet) filled(y int) int { return len(s.Row(y)) - bytes.Count(s.Row(y), []byte{layout.Blank}) }

// isCaption reports whether row y is a title or a note rather than a shelf in a
// corner. inner is the nearest row towards the map.
func (s *sheet) isCaption(y, inner int) bool {
	row := s.Row(y)
	names := bytes.Count(row, []byte{nameCode})
	if names == 0 || names != s.filled(y) {
		return len(row) == 1 && row[0] == '='
	}
	fields, _ := s.sep.Split(nil, s.rows[y].Text)
	sentence := strings.Contains(strings.TrimSpace(fields[0]), " ")
	if len(row) == 1 || names == len(row) && len(row) < len(s.Row(inner)) && (sentence || strings.HasPrefix(fields[1], " ")) {
		return true
	}
	beyondWall := s.filled(inner) == len(s.Row(inner)) && bytes.IndexByte(s.Row(inner), nameCode) < 0
	return names <= 2 && names < len(row) && beyondWall || names == 1 && sentence && len(fields[0]) >= 10
}

// hasHeadings reports whether the first row and column count the others, as a
// data frame or a copied sheet has them.
func (s *sheet) hasHeadings(top, bottom int) bool {
	if bottom-top < 3 || len(s.Row(top)) < 3 || s.Row(top)[0] != layout.Blank {
		return false
	}
	across, _ := s.sep.Split(nil, s.rows[top].Text)
	first := strings.TrimSpace(across[1])
	from, err := strconv.Atoi(first)
	for x, heading := range across[1:min(len(across), 27)] {
		heading = strings.TrimSpace(heading)
		if (err != nil || heading != strconv.Itoa(from+x)) && heading != string(rune('A'+x)) {
			return false
		}
	}
	base := s.Row(top + 1)[0]
	for y := top + 1; y < min(bottom, top+10); y++ {
		if base != '0' && base != '1' || s.Row(y)[0] != base+byte(y-top-1) {
			return false
		}
	}
	return true
}

// key chooses the legend, and turns the letters and digits outside it into names.
func (s *sheet) key(r layout.Options) *layout.Key {
	symbols := slices.DeleteFunc(s.Symbols(s.Codes), func(c rune) bool { return c <= ' ' })
	l, unknown := r.Legends.Best(symbols)
	guessed := r.Legend == "" && (unknown > 0 || len(s.labels) > 0 && l.Name != "mclean" && l.Name != "blocks")
	if guessed {
		l = &sheetLegend
	}
	k := layout.NewKey(l, s.Alphabet, symbols)
	k.At = s.at
	if guessed && len(s.labels) > 0 && slices.Contains(symbols, '0') && slices.Contains(symbols, '1') {
		s.notes.Warn("among the 0s and 1s, %s in cell %v is read as the name of a shelf", fault.Quote(s.labels[0].Name), s.labels[0].Cell)
	}
	var isName [256]bool
	for _, c := range symbols {
		if c >= utf8.RuneSelf || !source.IsWordy(c) {
			continue
		}
		// Shelves lettered A, B, C run into the letters of the marks.
		inSeries := unicode.IsLetter(c) && (isName[c-1] || slices.Contains(symbols, c+1) && k.Roles[c+1] == layout.NoRole)
		inSeries = guessed && (inSeries || c == '1' && !slices.Contains(symbols, '0'))
		isName[c] = k.Roles[c] == layout.NoRole || inSeries
		if inSeries && k.Roles[c] > layout.WallRole {
			s.notes.Warn("%c is read as a name, like the letters next to it in the alphabet; for a mark, write the word %s", c, layout.RoleNames[k.Roles[c]])
		}
		if isName[c] {
			k.Roles[c] = layout.WallRole
		}
	}
	for role := layout.FloorRole; role <= layout.ExitRole; role++ {
		k.Roles[role] = role
	}
	k.Roles[nameCode] = layout.WallRole
	for y := range s.Ends {
		for x, code := range s.Row(y) {
			if isName[code] && len(s.labels) <= source.MaxPlaces {
				s.labels = append(s.labels, layout.Label{Name: string(rune(code)), Cell: grid.Cell{X: x, Y: y}})
			}
		}
	}
	return k
}
