package workbook

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"github.com/tealeg/xlsx"

	"github.com/tilewalk/tilewalk/internal/fault"
)

// A survey measures a worksheet's XML before the library allocates for it.
//
// The library sizes its arrays by the dimension and the spans that a sheet claims,
// and drops the cells outside them; it also searches all merges for every cell. So
// it gets the rows alone, without spans, under their true dimension.
type survey struct {
	rows   []byte      // the XML inside sheetData
	size   image.Point // in columns and rows
	cells  int         // that the library will allocate
	column int         // of the last cell in the present row, from 1

	merges []image.Rectangle
	bands  []band
}

// A band is whole rows or columns that have one style, with no cells to carry it.
type band struct {
	area  image.Rectangle
	style int
}

var errOutside = errors.New("a cell is out of order, or outside the sheet")

// surveyOf may overwrite text.
func surveyOf(text []byte) (*survey, error) {
	s := new(survey)
	d := xml.NewDecoder(bytes.NewReader(text))
	var parents []string
	var rowsBegin int64
	for {
		begin := d.InputOffset()
		token, err := d.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(parents) == 0 && begin > 0:
			return s, nil
		case err != nil:
			return nil, damaged(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			parents = append(parents, token.Name.Local)
			switch {
			case len(parents) > 64:
				return nil, damaged("its XML is nested too deeply")
			case len(parents) == 2 && parents[1] == "sheetData":
				rowsBegin = d.InputOffset()
			case len(parents) > 2:
				err = s.note(parents, token, text[begin:d.InputOffset()])
			}
		case xml.EndElement:
			if len(parents) == 0 || parents[len(parents)-1] != token.Name.Local {
				return nil, damaged("its XML closes what was not opened")
			}
			if len(parents) == 2 && parents[1] == "sheetData" {
				s.rows = text[rowsBegin:begin]
			}
			parents = parents[:len(parents)-1]
		}
		if err != nil {
			return nil, damaged(err)
		}
		if s.cells > MaxCells {
			return nil, tooManyCells()
		}
	}
}

func tooManyCells() error {
	return fault.New("clear the rows and columns that are not used, or save the worksheet as CSV", "the worksheet is past the limit of %d million cells", MaxCells/1_000_000)
}

// note takes in one element, whose opening tag is raw.
func (s *survey) note(path []string, e xml.StartElement, raw []byte) error {
	section, name := path[1], e.Name.Local
	switch {
	case section == "sheetData" && len(path) == 3 && name == "row":
		for i := bytes.Index(raw, []byte("spans")); i >= 0; i = bytes.Index(raw, []byte("spans")) {
			raw[i] = '_'
		}
		return s.noteRow(e)
	case section == "sheetData" && len(path) == 4 && name == "c":
		return s.noteCell(attribute(e, "r"))
	case section == "cols" && name == "col":
		columns := image.Rect(number(e, "min")-1, 0, number(e, "max"), maxRows)
		s.bands = append(s.bands, band{columns, number(e, "style")})
	case section == "mergeCells" && name == "mergeCell":
		from, to, isRange := strings.Cut(attribute(e, "ref"), ":")
		if !isRange {
			return nil
		}
		a, errA := cellAt(from)
		b, errB := cellAt(to)
		s.merges = append(s.merges, image.Rect(min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X)+1, max(a.Y, b.Y)+1))
		return errors.Join(errA, errB)
	}
	return nil
}

func (s *survey) noteRow(e xml.StartElement) error {
	row := s.size.Y + 1
	if attribute(e, "r") != "" {
		row = number(e, "r")
	}
	if row <= s.size.Y || row > maxRows {
		return errOutside
	}
	s.size.Y, s.column = row, 0
	if style := number(e, "s"); style > 0 {
		s.bands = append(s.bands, band{image.Rect(0, row-1, maxColumns, row), style})
	}
	return nil
}

func (s *survey) noteCell(name string) error {
	column := s.column + 1
	if name != "" {
		at, err := cellAt(name)
		if err != nil {
			return err
		}
		column = at.X + 1
	}
	if column <= s.column || column > maxColumns {
		return errOutside
	}
	s.cells += column - s.column
	s.column, s.size.X = column, max(s.size.X, column)
	return nil
}

// worksheet returns the XML for the library. Below the rows come more, one for each
// band, so that the library tells the fill of its style.
func (s *survey) worksheet() []byte {
	var b bytes.Buffer
	b.WriteString(`<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">`)
	fmt.Fprintf(&b, `<dimension ref="A1:%s"/><sheetData>`, xlsx.GetCellIDStringFromCoords(s.size.X, s.size.Y+len(s.bands)))
	b.Write(s.rows)
	for _, band := range s.bands {
		fmt.Fprintf(&b, `<row><c s="%d"/></row>`, band.style)
	}
	b.WriteString(`</sheetData></worksheet>`)
	return b.Bytes()
}

// cellAt reads a name such as B7.
func cellAt(name string) (image.Point, error) {
	x, y, err := xlsx.GetCoordsFromCellIDString(name)
	at := image.Pt(x, y)
	if err != nil || !at.In(image.Rect(0, 0, maxColumns, maxRows)) {
		return at, errOutside
	}
	return at, nil
}

func attribute(e xml.StartElement, name string) (value string) {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			value = a.Value
		}
	}
	return value
}

// number returns 0 for an attribute that is missing, or is no whole number.
func number(e xml.StartElement, name string) int {
	n, _ := strconv.Atoi(attribute(e, name))
	return n
}
