// Package workbook reads and writes the worksheets of .xlsx files, in memory.
//
// The format is left to github.com/tealeg/xlsx, which costs nothing at the start
// of a program. That library believes what a file claims of its own size, so it is
// shown only one worksheet, after that has been measured.
package workbook

import (
	"image"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tealeg/xlsx"
)

// The limits of a workbook.
const (
	MaxBytes = 100 << 20 // of the file, and of what is unpacked from it
	MaxCells = 4_000_000 // in one worksheet, from A1 to its last row and column

	maxRows, maxColumns, maxText = 1 << 20, 1 << 14, 1<<15 - 1 // the format's own
)

// Magic begins every workbook, as it does any ZIP archive.
const Magic = "PK\x03\x04"

// A Sheet is one worksheet.
type Sheet struct {
	Name string
	// Rows begins at A1. A row ends with its last cell that has a value or a fill,
	// and the sheet with its last such row, or with its last merged cell.
	Rows [][]Cell
	// Merges has the merged cells, in columns and rows from 0. Only the top left
	// cell of each is sure to have the value and the fill.
	Merges   []image.Rectangle
	Warnings []string // what the user should know of how it was read
}

// Width returns the number of columns in use.
func (s *Sheet) Width() int {
	width := 0
	for _, row := range s.Rows {
		width = max(width, len(row))
	}
	for _, m := range s.Merges {
		width = max(width, m.Max.X)
	}
	return width
}

// At returns the cell in column x of row y, both from 0. Outside Rows it is empty.
func (s *Sheet) At(x, y int) Cell {
	if y < 0 || y >= len(s.Rows) || x < 0 || x >= len(s.Rows[y]) {
		return Cell{}
	}
	return s.Rows[y][x]
}

// Set replaces the cell in column x of row y, and makes room for it.
func (s *Sheet) Set(x, y int, c Cell) {
	s.Rows = append(s.Rows, make([][]Cell, max(y+1-len(s.Rows), 0))...)
	s.Rows[y] = append(s.Rows[y], make([]Cell, max(x+1-len(s.Rows[y]), 0))...)
	s.Rows[y][x] = c
}

// A Kind is the type of a cell's value.
type Kind uint8

// The kinds of value. An error such as #N/A is Text, and a formula has the kind of
// the result that was saved with it.
const (
	Text Kind = iota
	Number
	Date // or a time of day
	Bool
)

// A Cell is one value. The zero Cell is empty.
type Cell struct {
	// Text spells the value the same in every country: 1234.5, 2024-03-01, TRUE.
	Text   string
	Kind   Kind
	Value  float64 // of a Number; of a Date, in days from 1900; 1 for a true Bool
	Format string  // how a spreadsheet shows Value, as in "0.00"
	Fill   string  // the colour behind it, as in "#ffcc00"; "" for none
}

// NumberCell returns a cell that holds v.
func NumberCell(v float64) Cell { return Cell{Text: spellNumber(v, ""), Kind: Number, Value: v} }

// BoolCell returns a cell that holds a truth value.
func BoolCell(v bool) Cell {
	if v {
		return Cell{Text: "TRUE", Kind: Bool, Value: 1}
	}
	return Cell{Text: "FALSE", Kind: Bool}
}

// Typed returns the cell for a field of text. It is a number only if that is spelt
// back just as it was, so that 007 and a 20-digit code stay as they are.
func Typed(field string) Cell {
	v, err := strconv.ParseFloat(field, 64)
	if err != nil || math.IsInf(v, 0) || math.IsNaN(v) {
		return Cell{Text: field}
	}
	cell := NumberCell(v)
	_, decimals, pointed := strings.Cut(field, ".")
	switch {
	case cell.Text == field:
	case pointed && len(field) <= digits && strconv.FormatFloat(v, 'f', len(decimals), 64) == field:
		cell.Format = "0." + strings.Repeat("0", len(decimals))
	default:
		return Cell{Text: field}
	}
	return cell
}

// digits is the precision to which spreadsheets show a number.
const digits = 15

// spellNumber ignores the format, which may round, except for the leading zeros of
// a code such as 0042.
func spellNumber(v float64, format string) string {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'e', digits-1, 64), 64)
	if size := math.Abs(v); size >= 1e21 || size < 1e-9 && size > 0 {
		return strconv.FormatFloat(v, 'e', -1, 64)
	}
	text := strconv.FormatFloat(v, 'f', -1, 64)
	if strings.Trim(format, "0") == "" && len(format) > len(text) && !strings.ContainsAny(text, "-.") {
		return format[len(text):] + text
	}
	return text
}

func spellDate(days float64) string {
	t := xlsx.TimeFromExcelTime(days, false).Round(time.Second)
	switch {
	case days < 1:
		return t.Format(time.TimeOnly)
	case days == math.Trunc(days):
		return t.Format(time.DateOnly)
	}
	return t.Format(time.DateTime)
}
