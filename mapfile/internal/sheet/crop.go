package sheet

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

func (s *sheet) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// crop removes what stands round the layout: titles, notes, headings and, where
// the floor is written out, empty rows and columns.
func (s *sheet) crop() error {
	top, bottom := s.titleRows(), len(s.rows)
	for bottom > top+1 && s.filled(bottom-1) > 0 && s.isCaption(bottom-1, bottom-2) {
		bottom--
	}
	for y := bottom; y < len(s.rows); y++ {
		s.leaveOut(y, "a note")
	}
	if s.hasHeadings(top, bottom) {
		s.warn("line %d and the first column are read as headings, not as cells", s.rows[top].line)
		top, s.origin = top+1, 1
	}
	left, right, spelled := s.filledColumns(top, bottom)
	if spelled && left > s.origin {
		s.warn("the first %d of the columns are empty, and are not read as cells", left)
		s.origin = left
	}
	old, rows := s.Picture, s.rows
	s.Picture, s.rows = layout.Picture{Codes: old.Codes[:0], Pad: !spelled}, nil
	moved := make([]int32, len(rows)) // one more than each row's new place
	for y := top; y < bottom; y++ {
		row := old.Row(y)
		if spelled {
			row = bytes.TrimRight(row[:min(right, len(row))], "\x00")
		}
		if len(row) > s.origin {
			s.Add(0, row[s.origin:]...)
			s.EndRow()
			s.rows = append(s.rows, rows[y])
			moved[y] = int32(len(s.rows))
		}
	}
	s.labels = slices.DeleteFunc(s.labels, func(l layout.Label) bool { return moved[l.Cell.Y] == 0 || l.Cell.X < s.origin })
	for i, l := range s.labels {
		s.labels[i].Cell = grid.Cell{X: l.Cell.X - s.origin, Y: int(moved[l.Cell.Y]) - 1}
	}
	if len(s.rows) == 0 {
		return fault.New("", "the sheet is empty")
	}
	return nil
}

// leaveOut reports row y, unless it is empty.
func (s *sheet) leaveOut(y int, readAs string) {
	if fields := s.fields(y); len(fields) > 0 {
		s.leftOut.Add(int(s.rows[y].line), strings.Join(fields, ", "), readAs)
	}
}

// fields returns the first few fields of row y that hold something. Merged cells count once.
func (s *sheet) fields(y int) (fields []string) {
	for x, code := range s.Row(y) {
		c := grid.Cell{X: x, Y: y}
		if code != layout.Blank && len(fields) < 10 && (!s.merged[c] || len(fields) == 0 || s.field(c) != fields[len(fields)-1]) {
			fields = append(fields, s.field(c))
		}
	}
	return fields
}

// filledColumns returns the range of columns in use, and whether the rows spell
// out their floor: they have a symbol for it, and no empty cell among the others.
func (s *sheet) filledColumns(top, bottom int) (left, right int, spelled bool) {
	var isFloor [256]bool
	legends, _ := s.spec.For(s.Alphabet) // key reports the error
	for code := range isFloor {
		symbol := s.Spell(byte(code))
		isFloor[code] = slices.Contains([]string{".", "-", "0", "-1"}, symbol) || s.spec.Names(symbol) && legends[0].Named(symbol) == layout.FloorRole
	}
	left = len(s.Codes)
	for y := top; y < bottom; y++ {
		row := bytes.TrimRight(s.Row(y)[min(s.origin, len(s.Row(y))):], "\x00")
		cells := bytes.TrimLeft(row, "\x00")
		if len(cells) == 0 {
			continue
		}
		indent := s.origin + len(row) - len(cells)
		if bytes.IndexByte(cells, layout.Blank) >= 0 || right > 0 && indent != left {
			return 0, 0, false
		}
		left, right = indent, max(right, indent+len(cells))
		spelled = spelled || slices.ContainsFunc(cells, func(code byte) bool { return isFloor[code] })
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
			if first := s.fields(y); y == 0 && len(first) == 1 && s.isName(s.Row(0)[0]) && !strings.ContainsAny(first[0], "0123456789") {
				s.warn("%s on line %d is read as a shelf; if it is a title, remove it", fault.Quote(first[0]), s.rows[0].line)
			}
			break
		}
		top = y + 1
		if len(s.Row(y)) == 1 || s.filled(next) == 0 {
			s.leaveOut(y, "a title")
			continue
		}
		// A spreadsheet pads its title with separators, and its spacing too.
		top = next
		s.leaveOut(y, fmt.Sprintf("a title; the map begins on line %d", s.rows[top].line))
	}
	return top
}

func (s *sheet) filled(y int) int { return len(s.Row(y)) - bytes.Count(s.Row(y), []byte{layout.Blank}) }

// isName reports whether a code stands for a word that has no role.
func (s *sheet) isName(code byte) bool {
	if code <= '~' {
		return false
	}
	word := s.Spell(code)
	return code == source.Overflow || !layout.IsCharacter(word) && layout.RoleNamed(word) == layout.NoRole && !s.spec.Names(word)
}

// isCaption reports whether row y is a title or a note rather than a shelf in a
// corner. inner is the nearest row towards the map.
func (s *sheet) isCaption(y, inner int) bool {
	row := s.Row(y)
	if slices.ContainsFunc(row, func(code byte) bool { return code != layout.Blank && !s.isName(code) }) {
		return len(row) == 1 && row[0] == '='
	}
	fields := s.fields(y)
	names, sentence := len(fields), row[0] != layout.Blank && strings.Contains(fields[0], " ")
	if len(row) == 1 || s.filled(y) == len(row) && len(row) < len(s.Row(inner)) && (sentence || s.rows[y].punctuated) {
		return true
	}
	beyondWall := s.filled(inner) == len(s.Row(inner)) && !slices.ContainsFunc(s.Row(inner), s.isName)
	return names <= 2 && names < len(row) && beyondWall || names == 1 && sentence && len(fields[0]) >= 10
}

// hasHeadings reports whether the first row and column count the others, as a
// data frame or a copied sheet has them.
func (s *sheet) hasHeadings(top, bottom int) bool {
	if bottom-top < 3 || len(s.Row(top)) < 3 || s.Row(top)[0] != layout.Blank {
		return false
	}
	from, err := strconv.Atoi(s.field(grid.Cell{X: 1, Y: top}))
	for x := range min(len(s.Row(top))-1, 26) {
		heading := s.field(grid.Cell{X: x + 1, Y: top})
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
