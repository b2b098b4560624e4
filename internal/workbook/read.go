package workbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tealeg/xlsx"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// TotalsSheet names the second worksheet of a plan. It is never worth a warning.
const TotalsSheet = "Totals"

// Names returns the names of the worksheets in r, in the order of their tabs.
func Names(r io.Reader) ([]string, error) {
	a, err := open(r)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, t := range a.tabs {
		names = append(names, t.Name)
	}
	return names, nil
}

// Read reads the worksheet of that name, in any letter case. With no name, it reads
// the first that is neither hidden nor empty, and warns of any others. option is
// what messages call the way to give a name, as in "Options.Sheet".
func Read(r io.Reader, name, option string) (*Sheet, error) {
	a, err := open(r)
	if err != nil {
		return nil, err
	}
	t, others, err := a.choose(name, option)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Name: t.Name}
	if len(others) > 0 {
		s.warn("the worksheet %s is read, and not %s; to choose, set %s", fault.Quote(t.Name), list(others), option)
	}
	text, err := a.unpack(t.part)
	if err != nil {
		return nil, err
	}
	found, err := surveyOf(text)
	if err != nil {
		return nil, err
	}
	parsed, err := a.parse(t, found.worksheet())
	if err != nil {
		return nil, err
	}
	if err := s.take(parsed, found); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Sheet) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}

// choose also returns the tabs that the user may have meant instead.
func (a *archive) choose(name, option string) (_ tab, others []tab, _ error) {
	if name != "" {
		for _, t := range a.tabs {
			if strings.EqualFold(strings.TrimSpace(t.Name), strings.TrimSpace(name)) {
				return t, nil, nil
			}
		}
		return tab{}, nil, fault.New(option+" takes "+list(a.tabs), "the workbook has no worksheet %s", fault.Quote(name))
	}
	filled := slices.DeleteFunc(slices.Clone(a.tabs), func(t tab) bool { return t.hidden() || a.isEmpty(t) })
	if len(filled) == 0 {
		return a.tabs[0], nil, nil
	}
	return filled[0], slices.DeleteFunc(filled[1:], func(t tab) bool { return t.Name == TotalsSheet }), nil
}

func list(tabs []tab) string {
	const most = 12
	var names []string
	for _, t := range tabs[:min(len(tabs), most)] {
		names = append(names, fault.Quote(t.Name))
	}
	if len(tabs) > most {
		names = append(names, "others")
	}
	return strings.Join(names, " or ")
}

// parse has the library read a workbook whose only worksheet is the one given.
func (a *archive) parse(t tab, worksheet []byte) (sheet *xlsx.Sheet, err error) {
	link := `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id=%q Target="only.xml" ` +
		`Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>`
	parts := map[string][]byte{"xl/worksheets/only.xml": worksheet, linksPart: fmt.Appendf(nil, link, t.Link)}
	for _, name := range []string{workbookPart, stringsPart, stylesPart, themePart} {
		text, err := a.unpack(name)
		if err != nil {
			return nil, err
		}
		if name == stylesPart {
			text = spellOutPalette(text)
		}
		if len(text) > 0 {
			parts[name] = text
		}
	}
	var packed bytes.Buffer
	if err := pack(&packed, parts, zip.Store); err != nil {
		return nil, err
	}
	defer func() {
		// The library reports some damage by a panic.
		if cause := recover(); cause != nil {
			sheet, err = nil, damaged(cause)
		}
	}()
	file, err := xlsx.OpenBinary(packed.Bytes())
	if err != nil {
		return nil, damaged(err)
	}
	return file.Sheets[0], nil
}

// take copies the cells from the library's sheet.
func (s *Sheet) take(parsed *xlsx.Sheet, found *survey) error {
	if len(parsed.Rows) < found.size.Y+len(found.bands) {
		return damaged("rows are missing")
	}
	fills := fillCache{}
	var hidden []int
	var uncomputed []image.Point
	var styled [][]bool // which cells have a style of their own
	for y, row := range parsed.Rows[:found.size.Y] {
		cells, own := make([]Cell, len(row.Cells)), make([]bool, len(row.Cells))
		for x, c := range row.Cells {
			// The library gives no format to the cells that it puts into gaps.
			own[x] = c.NumFmt != ""
			cells[x] = valueOf(c, parsed.File.Date1904)
			if own[x] {
				cells[x].Fill = fills.of(c.GetStyle())
			}
			if c.Value == "" && c.Formula() != "" && c.Type() != xlsx.CellTypeStringFormula {
				uncomputed = append(uncomputed, image.Pt(x, y))
			}
		}
		if row.Hidden && slices.ContainsFunc(cells, func(c Cell) bool { return c.Text != "" }) {
			hidden = append(hidden, y)
		}
		for len(cells) > 0 && cells[len(cells)-1].Text == "" && cells[len(cells)-1].Fill == "" {
			cells = cells[:len(cells)-1]
		}
		s.Rows, styled = append(s.Rows, cells), append(styled, own)
	}
	if len(hidden) > 0 {
		s.warn("rows that are hidden or filtered out are read too: row %d (%d in all)", hidden[0]+1, len(hidden))
	}
	if len(uncomputed) > 0 {
		s.warn("formulas that were saved without a result are read as empty: %s (%d in all); open the workbook in a spreadsheet program and save it",
			xlsx.GetCellIDStringFromCoords(uncomputed[0].X, uncomputed[0].Y), len(uncomputed))
	}
	if err := s.merge(found.merges); err != nil {
		return err
	}
	var painted []paintedBand
	for i, b := range found.bands {
		if fill := fills.of(parsed.Rows[found.size.Y+i].Cells[0].GetStyle()); fill != "" {
			painted = append(painted, paintedBand{b.area, fill})
		}
	}
	return s.paint(painted, styled)
}

// merge records the merged cells, and ends the sheet where it ceases to hold anything.
func (s *Sheet) merge(merges []image.Rectangle) error {
	height := len(s.Rows)
	for height > 0 && len(s.Rows[height-1]) == 0 {
		height--
	}
	var area int64
	for _, m := range merges {
		height, area = max(height, m.Max.Y), area+int64(m.Dx())*int64(m.Dy())
	}
	s.Rows = append(s.Rows, make([][]Cell, max(height-len(s.Rows), 0))...)[:height]
	s.Merges = merges
	if max(area, int64(s.Width())*int64(height)) > MaxCells {
		return tooManyCells()
	}
	return nil
}

func valueOf(c *xlsx.Cell, from1904 bool) Cell {
	v, err := strconv.ParseFloat(c.Value, 64)
	switch {
	case c.Type() == xlsx.CellTypeBool && c.Value != "":
		return BoolCell(c.Value == "1" || c.Value == "true")
	case c.Type() != xlsx.CellTypeNumeric || err != nil || math.IsInf(v, 0) || math.IsNaN(v):
		return Cell{Text: unescape(c.Value)}
	}
	format := c.NumFmt
	// The library knows dd-mm-yyyy for a date, but not DD.MM.YYYY.
	c.NumFmt = strings.ToLower(format)
	if strings.Contains(c.NumFmt, "d") {
		c.NumFmt = strings.ReplaceAll(c.NumFmt, ".", "-")
	}
	const lastDay, daysTo1904 = 2958465, 1462
	if v < 0 || v > lastDay || !c.IsTime() {
		return Cell{Text: spellNumber(v, format), Kind: Number, Value: v, Format: format}
	}
	if from1904 && v >= 1 {
		v += daysTo1904
	}
	return Cell{Text: spellDate(v), Kind: Date, Value: v, Format: format}
}
