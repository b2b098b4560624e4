package mapfile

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
)

// sheetLegend serves a layout whose symbols fit no other legend.
var sheetLegend = legend{"sheet", [...]string{"", ".-0", "#x█1", "S@o", "*$", "E"}}

// The codes of a sheet's picture that are no symbols: a role spelt as a word has
// its own number, and a name comes after those.
const nameCode = byte(exitRole) + 1

// A sheet is a spreadsheet layout, on its way to a map.
type sheet struct {
	picture
	alphabet
	sep    table.Separator
	rows   []table.Row // without their fields
	labels []label
	origin grid.Cell // of the map among the rows and fields
	notes  Map       // holds the warnings until there is a map
}

func (r *reader) readSheet() (*Map, error) {
	t := table.NewReader(r.lines)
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
	m, err := k.build(&s.picture)
	if err != nil {
		return nil, err
	}
	if _, ok := m.Grid.Nearest(grid.Cell{}, grid.MaxCells, m.Grid.Open); !ok && len(s.labels) > 0 {
		return nil, fault.Saying(s.at(grid.Cell{}), "leave the cells of the aisles empty; give a list of places with --targets, after a map", "the sheet has no floor: every cell holds a name")
	}
	m.Format, m.Line, m.Warnings = Sheet, s.rows[0].Line, s.notes.Warnings
	m.addShelves(s.labels)
	return m, nil
}

func (s *sheet) at(c grid.Cell) *ParseError {
	return atField(s.rows[c.Y], s.sep, c.X+s.origin.X)
}

func (s *sheet) addRow(row table.Row) error {
	// A sheet may lose a row and a column of headings, so its size is checked again later.
	if len(s.codes)+len(row.Fields) > grid.MaxCells+2*8192+1 || len(s.labels) > maxPlaces {
		return fault.Saying(atField(row, s.sep, 0), "", "the sheet is past the limit of 8192 x 8192 cells and 2 million names")
	}
	for x, field := range row.Fields {
		code := byte(blank)
		if len(field) == 1 && field[0] > ' ' && field[0] < utf8.RuneSelf {
			code = field[0]
		} else if field = strings.TrimSpace(field); field != "" {
			code = s.codeOf(field)
			if code == nameCode {
				s.labels = append(s.labels, label{field, grid.Cell{X: x, Y: len(s.rows)}})
			}
		}
		s.codes = append(s.codes, code)
	}
	s.endRow()
	row.Fields = nil
	s.rows = append(s.rows, row)
	return nil
}

func (s *sheet) codeOf(field string) byte {
	if c, size := utf8.DecodeRuneInString(field); size == len(field) && c > ' ' && (size == 1 && c != utf8.RuneError || size > 1 && !isWordy(c)) {
		return s.code(c)
	}
	if r := slices.IndexFunc(roleNames[:], func(name string) bool { return strings.EqualFold(name, field) }); r > 0 {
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
		if len(s.row(bottom)) > 1 {
			s.notes.warn("line %d is read as a note, not as a row of the map", s.rows[bottom].Line)
		}
	}
	if s.hasHeadings(top, bottom) {
		s.notes.warn("line %d and the first column are read as headings, not as cells", s.rows[top].Line)
		top, s.origin.X = top+1, 1
	}
	left, right, spelled := s.filledColumns(top, bottom)
	if spelled && left > s.origin.X {
		s.notes.warn("the first %d of the columns are empty, and are not read as cells", left)
		s.origin.X = left
	}
	old, rows := s.picture, s.rows
	s.picture, s.rows = picture{codes: old.codes[:0], pad: !spelled}, nil
	moved := make([]int, len(rows)) // one more than each row's new place
	for y := top; y < bottom; y++ {
		row := old.row(y)
		if spelled {
			row = bytes.TrimRight(row[:min(right, len(row))], "\x00")
		}
		if len(row) > s.origin.X {
			s.codes = append(s.codes, row[s.origin.X:]...)
			s.endRow()
			s.rows = append(s.rows, rows[y])
			moved[y] = len(s.rows)
		}
	}
	s.labels = slices.DeleteFunc(s.labels, func(l label) bool { return moved[l.cell.Y] == 0 || l.cell.X < s.origin.X })
	for i, l := range s.labels {
		s.labels[i].cell = grid.Cell{X: l.cell.X - s.origin.X, Y: moved[l.cell.Y] - 1}
	}
	if len(s.rows) == 0 {
		return fault.New("", "the sheet is empty")
	}
	return nil
}

// filledColumns returns the range of columns in use, and whether the rows spell
// out their floor: they have a symbol for it, and no empty cell among the others.
func (s *sheet) filledColumns(top, bottom int) (left, right int, spelled bool) {
	left = len(s.codes)
	for y := top; y < bottom; y++ {
		row := bytes.TrimRight(s.row(y)[min(s.origin.X, len(s.row(y))):], "\x00")
		cells := bytes.TrimLeft(row, "\x00")
		if len(cells) == 0 {
			continue
		}
		indent := s.origin.X + len(row) - len(cells)
		if bytes.IndexByte(cells, blank) >= 0 || right > 0 && indent != left {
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
	for y := 0; y < len(s.rows)-1 && y < top+sniffLines; y++ {
		if s.filled(y) == 0 {
			continue
		}
		next := y + 1
		for next < len(s.rows)-1 && s.filled(next) == 0 {
			next++
		}
		if !s.isCaption(y, next) {
			if y == 0 && s.filled(0) == 1 && s.row(0)[0] == nameCode && !strings.ContainsAny(s.rows[0].Text, "0123456789") {
				s.notes.warn("%s on line %d is read as a shelf; if it is a title, remove it", fault.Quote(s.labels[0].name), s.rows[0].Line)
			}
			break
		}
		top = y + 1
		if len(s.row(y)) > 1 && s.filled(next) > 0 {
			// A spreadsheet pads its title with separators, and its spacing too.
			top = next
			s.notes.warn("line %d is read as a title; the map begins on line %d", s.rows[y].Line, s.rows[top].Line)
		}
	}
	return top
}

func (s *sheet) filled(y int) int { return len(s.row(y)) - bytes.Count(s.row(y), []byte{blank}) }

// isCaption reports whether row y is a title or a note rather than a shelf in a
// corner. inner is the nearest row towards the map.
func (s *sheet) isCaption(y, inner int) bool {
	row := s.row(y)
	names := bytes.Count(row, []byte{nameCode})
	if names == 0 || names != s.filled(y) {
		return len(row) == 1 && row[0] == '='
	}
	fields, _ := s.sep.Split(nil, s.rows[y].Text)
	sentence := strings.Contains(strings.TrimSpace(fields[0]), " ")
	if len(row) == 1 || names == len(row) && len(row) < len(s.row(inner)) && (sentence || strings.HasPrefix(fields[1], " ")) {
		return true
	}
	beyondWall := s.filled(inner) == len(s.row(inner)) && bytes.IndexByte(s.row(inner), nameCode) < 0
	return names <= 2 && names < len(row) && beyondWall || names == 1 && sentence && len(fields[0]) >= 10
}

// hasHeadings reports whether the first row and column count the others, as a
// data frame or a copied sheet has them.
func (s *sheet) hasHeadings(top, bottom int) bool {
	if bottom-top < 3 || len(s.row(top)) < 3 || s.row(top)[0] != blank {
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
	base := s.row(top + 1)[0]
	for y := top + 1; y < min(bottom, top+10); y++ {
		if base != '0' && base != '1' || s.row(y)[0] != base+byte(y-top-1) {
			return false
		}
	}
	return true
}

// key chooses the legend, and turns the letters and digits outside it into names.
func (s *sheet) key(r *reader) *key {
	symbols := slices.DeleteFunc(s.symbols(s.codes), func(c rune) bool { return c <= ' ' })
	l, unknown := r.legends.best(symbols)
	guessed := r.Legend == "" && (unknown > 0 || len(s.labels) > 0 && l.name != "mclean" && l.name != "blocks")
	if guessed {
		l = &sheetLegend
	}
	k := newKey(l, s.alphabet, symbols)
	k.at = s.at
	if guessed && len(s.labels) > 0 && slices.Contains(symbols, '0') && slices.Contains(symbols, '1') {
		s.notes.warn("among the 0s and 1s, %s in cell %v is read as the name of a shelf", fault.Quote(s.labels[0].name), s.labels[0].cell)
	}
	var isName [256]bool
	for _, c := range symbols {
		if c >= utf8.RuneSelf || !isWordy(c) {
			continue
		}
		// Shelves lettered A, B, C run into the letters of the marks.
		inSeries := unicode.IsLetter(c) && (isName[c-1] || slices.Contains(symbols, c+1) && k.roles[c+1] == noRole)
		inSeries = guessed && (inSeries || c == '1' && !slices.Contains(symbols, '0'))
		isName[c] = k.roles[c] == noRole || inSeries
		if inSeries && k.roles[c] > wallRole {
			s.notes.warn("%c is read as a name, like the letters next to it in the alphabet; for a mark, write the word %s", c, roleNames[k.roles[c]])
		}
		if isName[c] {
			k.roles[c] = wallRole
		}
	}
	for role := floorRole; role <= exitRole; role++ {
		k.roles[role] = role
	}
	k.roles[nameCode] = wallRole
	for y := range s.ends {
		for x, code := range s.row(y) {
			if isName[code] && len(s.labels) <= maxPlaces {
				s.labels = append(s.labels, label{string(rune(code)), grid.Cell{X: x, Y: y}})
			}
		}
	}
	return k
}
