package workbook

import (
	"archive/zip"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/tealeg/xlsx"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// Write writes the sheets as a workbook. The first row of each is its header: it is
// bold, and stays in view. No cell becomes a formula, whatever its text.
func Write(w io.Writer, sheets ...*Sheet) error {
	file := xlsx.NewFile()
	for _, s := range sheets {
		if err := s.checkSize(); err != nil {
			return err
		}
		out, err := file.AddSheet(s.Name)
		if err != nil {
			return err
		}
		s.copyTo(out)
	}
	parts, err := file.MarshallParts()
	if err != nil {
		return err
	}
	return pack(w, parts, zip.Deflate)
}

func (s *Sheet) checkSize() error {
	const hint = "write CSV instead"
	if width := s.Width(); len(s.Rows) > maxRows || width > maxColumns || width*len(s.Rows) > MaxCells {
		return fault.New(hint, "the table is past the limit of a worksheet: %d rows, and %d million cells", maxRows, MaxCells/1_000_000)
	}
	for y, row := range s.Rows {
		for x, c := range row {
			if len(c.Text) > maxText && utf8.RuneCountInString(c.Text) > maxText {
				return fault.New(hint, "the text for cell %s is past a worksheet's limit of %d characters", xlsx.GetCellIDStringFromCoords(x, y), maxText)
			}
		}
	}
	return nil
}

func (s *Sheet) copyTo(out *xlsx.Sheet) {
	out.SheetViews = []xlsx.SheetView{{Pane: &xlsx.Pane{YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft", State: "frozen"}}}
	widths, styles := make([]int, s.Width()), map[look]*xlsx.Style{}
	for y, cells := range s.Rows {
		row := out.AddRow()
		for x, c := range cells {
			cell := row.AddCell()
			c.copyTo(cell)
			l := look{bold: y == 0, fill: c.Fill}
			if styles[l] == nil {
				styles[l] = l.style()
			}
			cell.SetStyle(styles[l])
			widths[x] = max(widths[x], utf8.RuneCountInString(c.Text), len(c.Format))
		}
	}
	for _, m := range s.Merges {
		out.Cell(m.Min.Y, m.Min.X).Merge(m.Dx()-1, m.Dy()-1)
	}
	for x, width := range widths {
		// A number that does not fit is shown as ####.
		out.Col(x).Width = float64(min(max(width+3, 9), 60))
	}
}

func (c Cell) copyTo(out *xlsx.Cell) {
	switch {
	case c.Kind == Bool:
		out.SetBool(c.Value != 0)
		out.NumFmt = `"TRUE";"TRUE";"FALSE"` // LibreOffice would show 1 and 0.
	case c.Kind != Text:
		out.SetFloat(c.Value)
		if c.Format != "" {
			out.NumFmt = c.Format
		}
	case c.Text == "":
		// An empty string would be written as a reference to no string.
		out.SetFloat(0)
		out.Value = ""
	default:
		out.SetString(escape(c.Text))
		if strings.IndexAny(strings.TrimSpace(c.Text), "=+-@") == 0 {
			out.NumFmt = "@" // It then stays text when somebody edits it.
		}
	}
}

type look struct {
	bold bool
	fill string
}

func (l look) style() *xlsx.Style {
	style := xlsx.NewStyle()
	style.Font, style.ApplyFont = xlsx.Font{Name: "Calibri", Size: 11, Bold: l.bold}, true
	if l.fill != "" {
		style.Fill, style.ApplyFill = xlsx.Fill{PatternType: "solid", FgColor: "FF" + strings.ToUpper(strings.TrimPrefix(l.fill, "#"))}, true
	}
	return style
}
