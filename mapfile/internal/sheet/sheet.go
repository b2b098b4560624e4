// Package sheet reads a map that is laid out in a spreadsheet, or as a matrix of numbers.
package sheet

import (
	"cmp"
	"slices"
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

const (
	// commonWords is how many words get a code of their own as they come. The rest
	// of the alphabet is kept for signs, and for words that have a role.
	commonWords = 64
	// keptBytes is how much of the text is kept to be shown in an error.
	keptBytes = 8 << 20
)

// A sheet is a spreadsheet layout, on its way to a map.
type sheet struct {
	layout.Picture
	source.Alphabet
	spec   *layout.Spec
	codes  map[string]byte // of the fields met so far that are longer than a byte
	labels []layout.Label  // the names that have no code of their own, row by row

	sep    table.Separator
	rows   []rowInfo
	texts  []string // of the first rows
	kept   int      // bytes in texts
	origin int      // the field in which the map's first column stands

	merged   map[grid.Cell]bool // cells of a workbook that a merge covers, but for its first
	leftOut  layout.LeftOut
	warnings []string
}

// A rowInfo is where a row stands in the file.
type rowInfo struct {
	line, index int32 // from 1; among the rows as read, from 0
	punctuated  bool  // a space follows its first separator, as in a sentence
}

// Read reads a sheet saved as CSV or TSV, or numbers parted by spaces.
func Read(lines *textfile.Scanner, opt layout.Options) (*layout.Map, error) {
	if opt.Size > textfile.MaxHeld {
		return nil, source.TooLarge("the map", textfile.MaxHeld>>20)
	}
	t := table.NewReader(lines)
	t.KeepEmpty, t.Reuse = true, true
	s := &sheet{spec: opt.Spec, sep: t.Separator, codes: map[string]byte{"": layout.Blank}}
	for row, ok := t.Next(); ok; row, ok = t.Next() {
		if s.isComment(row) {
			row.Fields = []string{row.Text}
		}
		if err := s.addRow(row); err != nil {
			return nil, err
		}
	}
	if t.Err() != nil {
		return nil, t.Err()
	}
	return s.build()
}

// isComment reports whether row is one piece of prose, whatever separators it holds.
func (s *sheet) isComment(row table.Row) bool {
	if rest, ok := strings.CutPrefix(row.Text, "# "); ok && len(rest) > 1 && unicode.IsLetter(rune(rest[0])) {
		return true // as NumPy writes its header
	}
	isWord := func(field string) bool {
		_, isNumber := table.Number(field)
		return !isNumber && len(field) > 1 && !strings.EqualFold(field, "nan") && !strings.EqualFold(field, "inf")
	}
	return s.sep == ' ' && slices.ContainsFunc(row.Fields[:min(len(row.Fields), 3)], isWord) && !s.spec.Names(row.Fields[0])
}

func (s *sheet) addRow(row table.Row) error {
	// A sheet may lose a row and a column of headings, so its size is checked again later.
	const most = grid.MaxCells + 2*8192 + 1
	if len(s.Codes)+len(row.Fields) > most {
		return tooLarge(row.Line)
	}
	s.Codes = source.Grow(s.Codes, len(row.Fields), most)
	for x, field := range row.Fields {
		code := byte(layout.Blank)
		if len(field) == 1 && field[0] > ' ' && field[0] < utf8.RuneSelf {
			code = field[0]
		} else if field != "" {
			code = s.codeOf(strings.TrimSpace(field))
		}
		if code == source.Overflow {
			if len(s.labels) == source.MaxPlaces {
				return tooLarge(row.Line)
			}
			s.labels = append(source.Grow(s.labels, 1, source.MaxPlaces), layout.Label{Name: strings.TrimSpace(field), Cell: grid.Cell{X: x, Y: len(s.rows)}})
		}
		s.Codes = append(s.Codes, code)
	}
	s.EndRow()
	punctuated := len(row.Fields) > 1 && strings.HasPrefix(row.Fields[1], " ")
	s.rows = append(s.rows, rowInfo{int32(row.Line), int32(len(s.rows)), punctuated})
	if s.kept < keptBytes {
		s.texts, s.kept = append(s.texts, row.Text), s.kept+len(row.Text)+16
	}
	return nil
}

func tooLarge(line int) error {
	return &fault.Error{Line: line, Msg: "the sheet is past the limit of 8192 x 8192 cells and 2 million names"}
}

func (s *sheet) codeOf(field string) byte {
	if code, ok := s.codes[field]; ok {
		return code
	}
	code := byte(source.Overflow)
	v, isNumber := table.Number(field)
	switch {
	case field[0] < ' ':
	case isNumber && (v == 0 || v == 1) && strings.ContainsAny(field, ".,eE"): // as in 0.0 or 1.000e+00
		code = '0' + byte(v)
	case len(s.Alphabet) < commonWords, layout.RoleNamed(field) != layout.NoRole, s.spec.Names(field),
		!strings.ContainsFunc(field, source.IsWordy), len(field) == 1:
		code = s.Code(field)
	}
	if code == source.Overflow && s.spec.Others != layout.NoRole && isNumber {
		code = s.Code(s.spec.Others.String())
	}
	if code != source.Overflow && len(s.codes) < 1<<12 {
		s.codes[strings.Clone(field)] = code
	}
	return code
}

// field returns what a cell holds.
func (s *sheet) field(c grid.Cell) string {
	switch code := s.CodeAt(c); code {
	case layout.Blank:
		return ""
	case source.Overflow:
		i, _ := slices.BinarySearchFunc(s.labels, c, func(l layout.Label, c grid.Cell) int { return cmp.Or(l.Cell.Y-c.Y, l.Cell.X-c.X) })
		return s.labels[i].Name
	default:
		return s.Spell(code)
	}
}

func (s *sheet) at(c grid.Cell) *fault.Error {
	row := s.rows[c.Y]
	if int(row.index) >= len(s.texts) {
		return &fault.Error{Line: int(row.line)}
	}
	return source.AtField(table.Row{Line: int(row.line), Text: s.texts[row.index]}, s.sep, c.X+s.origin)
}

func (s *sheet) build() (*layout.Map, error) {
	if err := s.crop(); err != nil {
		return nil, err
	}
	k, err := s.key()
	if err != nil {
		return nil, err
	}
	m, err := k.Build()
	if err != nil {
		return nil, err
	}
	m.Format, m.Line, m.Warnings = layout.Sheet, int(s.rows[0].line), append(s.leftOut.Take(), s.warnings...)
	m.AddShelves(s.labels)
	return m, nil
}
