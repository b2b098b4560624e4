package workbook

import (
	"encoding/xml"
	"image"
	"regexp"
	"strconv"
	"strings"

	"github.com/tealeg/xlsx"
)

// A fillCache knows the fill of each style that it has been shown.
type fillCache map[*xlsx.Style]string

// of takes a pattern of dots or lines for a solid fill in their colour.
func (f fillCache) of(style *xlsx.Style) string {
	fill, known := f[style]
	if known {
		return fill
	}
	switch colour := style.Fill.FgColor; {
	case style.Fill.PatternType == "" || style.Fill.PatternType == "none":
	case len(colour) < 6:
		fill = "#000000" // the automatic colour
	default:
		fill = "#" + strings.ToLower(colour[len(colour)-6:])
	}
	f[style] = fill
	return fill
}

type paintedBand struct {
	area image.Rectangle
	fill string
}

// paint gives the fill of whole rows and columns to the cells in use that have no
// style of their own. Rows come later in the list, and so win.
func (s *Sheet) paint(bands []paintedBand, styled [][]bool) error {
	used, work := image.Rect(0, 0, s.Width(), len(s.Rows)), 0
	for _, b := range bands {
		area := b.area.Intersect(used)
		work += area.Dx() * area.Dy()
		if work > 2*MaxCells {
			return damaged("its columns overlap")
		}
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if y >= len(styled) || x >= len(styled[y]) || !styled[y][x] {
					s.Set(x, y, Cell{Fill: b.fill})
				}
			}
		}
	}
	return nil
}

// palette is the format's 64 numbered colours, and then those of text and paper.
const palette = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF " +
	"800000 008000 000080 808000 800080 008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF " +
	"000080 FF00FF FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 " +
	"3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333 " +
	"000000 FFFFFF"

// spellOutPalette rewrites the numbered colours of older workbooks, which the
// library does not know, as red, green and blue.
func spellOutPalette(styles []byte) []byte {
	var own struct {
		Colours []struct {
			RGB string `xml:"rgb,attr"`
		} `xml:"colors>indexedColors>rgbColor"`
	}
	if xml.Unmarshal(styles, &own) != nil {
		return styles // The library will say what is wrong.
	}
	colours := strings.Fields(palette)
	for i, c := range own.Colours[:min(len(own.Colours), len(colours))] {
		if len(c.RGB) <= len("AARRGGBB") {
			colours[i] = c.RGB
		}
	}
	const opening = `fgColor indexed="`
	return regexp.MustCompile(opening+`\d+`).ReplaceAllFunc(styles, func(match []byte) []byte {
		i, err := strconv.Atoi(string(match[len(opening):]))
		if err != nil || i >= len(colours) {
			return match
		}
		return []byte(`fgColor rgb="` + colours[i])
	})
}
