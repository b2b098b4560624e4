package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/internal/fault"
)

const schemas = "http://schemas.openxmlformats.org"

// book returns a workbook of one worksheet with that XML inside, and more parts by name.
func book(t testing.TB, inside string, more ...string) []byte {
	parts := map[string]string{
		workbookPart:              `<workbook xmlns="` + schemas + `/spreadsheetml/2006/main" xmlns:r="` + schemas + `/officeDocument/2006/relationships"><sheets><sheet name="One" r:id="a"/></sheets></workbook>`,
		linksPart:                 `<Relationships><Relationship Id="a" Type="any/worksheet" Target="/xl/worksheets/first.xml"/></Relationships>`,
		"xl/worksheets/first.xml": `<worksheet>` + inside + `</worksheet>`,
	}
	for pair := range slices.Chunk(more, 2) {
		parts[pair[0]] = pair[1]
	}
	var b bytes.Buffer
	if err := pack(&b, parts, zip.Deflate); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func read(t *testing.T, data []byte, name string) *Sheet {
	t.Helper()
	s, err := Read(bytes.NewReader(data), name, "Options.Sheet")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// spell lists one thing about each cell.
func spell(s *Sheet, what func(Cell) string) string {
	var rows []string
	for _, row := range s.Rows {
		var cells []string
		for _, c := range row {
			cells = append(cells, what(c))
		}
		rows = append(rows, strings.Join(cells, "|"))
	}
	return strings.Join(rows, "\n")
}

func texts(s *Sheet) string { return spell(s, func(c Cell) string { return c.Text }) }
func fills(s *Sheet) string { return spell(s, func(c Cell) string { return c.Fill }) }

func TestSavedByLibreOffice(t *testing.T) {
	data, err := os.ReadFile("testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	picks := read(t, data, "")
	want := "Picks for Monday\n\norder|bin|sku|kg|due|rush|note\nSO-1|A-03-2|00042|1200.25|2025-03-01|TRUE|=1+1\n" +
		"|A-01|007|0.3|||Küche; 12\" pipe\ntop shelf\nSO-2|A-05|00007|3"
	if got := texts(picks); got != want {
		t.Errorf("the picks are\n%s", got)
	}
	for x, kind := range []Kind{Text, Text, Number, Number, Date, Bool, Text} {
		if got := picks.At(x, 3); got.Kind != kind {
			t.Errorf("column %d holds %+v", x, got)
		}
	}
	if want := []string{`the worksheet "Picks" is read, and not "Layout"; to choose, set Options.Sheet`}; !slices.Equal(picks.Warnings, want) {
		t.Errorf("the warnings are %q", picks.Warnings)
	}

	layout := read(t, data, "layout")
	if got := fills(layout); got != "#333333|#333333|#333333|#333333|#333333\n\n#ffcc00|#ffcc00|#ffcc00|#333333|#ffcc00" {
		t.Errorf("the fills are\n%.300s", got)
	}
	if !slices.Equal(layout.Merges, []image.Rectangle{image.Rect(0, 2, 2, 3)}) || layout.Warnings != nil {
		t.Errorf("the merges are %v, and the warnings %q", layout.Merges, layout.Warnings)
	}

	_, err = Read(bytes.NewReader(data), "Orders", "Options.Sheet")
	if e, ok := errors.AsType[*fault.Error](err); !ok || e.Hint != `Options.Sheet takes "Picks" or "Spare" or "Layout"` {
		t.Errorf("a missing worksheet gives %#v", err)
	}
}

func TestWhatOtherProgramsWrite(t *testing.T) {
	for _, c := range []struct{ name, inside, want, warning string }{
		{"no cell names", `<sheetData><row><c><v>1</v></c><c><v>2</v></c></row><row><c/><c><v>4</v></c></row></sheetData>`, "1|2\n|4", ""},
		{"a false dimension", `<dimension ref="B1:B1"/><sheetData><row r="2" spans="1:1"><c r="A2"><v>1</v></c><c r="C2"><v>3</v></c></row></sheetData>`, "\n1||3", ""},
		{"huge claims", `<dimension ref="A1:XFD999999999"/><sheetData><row r="1" spans="1:2000000000"><c r="A1"><v>1</v></c></row></sheetData>`, "1", ""},
		{"prefixes", `<x:sheetData xmlns:x="any"><x:row><x:c t="inlineStr"><x:is><x:r><x:t>A</x:t></x:r><x:r><x:t>_x002D_1</x:t></x:r></x:is></x:c></x:row></x:sheetData>`, "A-1", ""},
		{"an error", `<sheetData><row><c t="e"><f>NA()</f><v>#N/A</v></c></row></sheetData>`, "#N/A", ""},
		{"no result", `<sheetData><row><c><v>1</v></c><c><f>A1</f><v/></c></row></sheetData>`, "1", "without a result are read as empty: B1"},
		{"a filter", `<sheetData><row r="2" hidden="1"><c><v>1</v></c></row></sheetData>`, "\n1", "filtered out are read too: row 2"},
		{"nothing", `<sheetData/>`, "", ""},
	} {
		s := read(t, book(t, c.inside), "")
		if got, warned := texts(s), strings.Join(s.Warnings, "\n"); got != c.want || !strings.Contains(warned, c.warning) || c.warning == "" && warned != "" {
			t.Errorf("%s: got %q, with the warnings %q", c.name, got, warned)
		}
	}
}

func TestColoursByNumberThemeAndColumn(t *testing.T) {
	styles := `<styleSheet xmlns="` + schemas + `/spreadsheetml/2006/main"><fills count="3"><fill/>` +
		`<fill><patternFill patternType="solid"><fgColor indexed="10"/></patternFill></fill>` +
		`<fill><patternFill patternType="solid"><fgColor theme="0" tint="-0.5"/></patternFill></fill></fills>` +
		`<cellXfs count="3"><xf/><xf fillId="1"/><xf fillId="2"/></cellXfs></styleSheet>`
	theme := `<theme><themeElements><clrScheme><lt1><sysClr lastClr="FFFFFF"/></lt1></clrScheme></themeElements></theme>`
	inside := `<cols><col min="1" max="1" style="2"/></cols><sheetData><row><c r="B1" s="1"/></row><row><c r="A2"><v>1</v></c></row></sheetData>`
	if got := fills(read(t, book(t, inside, stylesPart, styles, themePart, theme), "")); got != "#808080|#ff0000\n" {
		t.Errorf("the fills are %q", got)
	}
}

func TestRefusals(t *testing.T) {
	var wide strings.Builder
	for y := 1; y < 300; y++ {
		fmt.Fprintf(&wide, `<row><c r="XFD%d"/></row>`, y)
	}
	var claim bytes.Buffer
	z := zip.NewWriter(&claim)
	if _, err := z.CreateRaw(&zip.FileHeader{Name: workbookPart, Method: zip.Deflate, UncompressedSize64: MaxBytes + 1}); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	var other bytes.Buffer
	if err := pack(&other, map[string]string{"content.xml": ""}, zip.Store); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{claim.Bytes(), "past the limit of 100 MB"},
		{other.Bytes(), ".ods"},
		{book(t, "<sheetData/>")[:200], "cannot be read"},
		{book(t, "<sheetData>"+wide.String()+"</sheetData>"), "4 million cells"},
		{book(t, `<sheetData/><mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>`), "4 million cells"},
		{book(t, `<sheetData><row r="2"/><row r="1"/></sheetData>`), "out of order"},
		{book(t, `<sheetData><row r="2000000000"/></sheetData>`), "outside the sheet"},
		{book(t, `<sheetData><row><c t="s"><v>-1</v></c></row></sheetData>`), "cannot be read"},
		{book(t, `<sheetData><row>`), "cannot be read"},
	} {
		_, err := Read(bytes.NewReader(c.data), "", "")
		if e, ok := errors.AsType[*fault.Error](err); !ok || !strings.Contains(e.Msg, c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestWriteKeepsTypesAndMakesNoFormula(t *testing.T) {
	in := &Sheet{Name: "Plan", Merges: []image.Rectangle{image.Rect(0, 2, 2, 3)}, Rows: [][]Cell{
		{{Text: "=SUM(A1)"}, {}, {Text: "a\x01_x0041_\nb", Fill: "#ffcc00"}},
		{{Text: "00042", Kind: Number, Value: 42, Format: "00000"}, {Text: "2025-03-01", Kind: Date, Value: 45717, Format: "dd.mm.yyyy"}, {Text: "TRUE", Kind: Bool, Value: 1}},
		{{Text: "007"}},
	}}
	var first, second bytes.Buffer
	totals := &Sheet{Name: TotalsSheet, Rows: [][]Cell{{NumberCell(1)}}}
	if err := errors.Join(Write(&first, in, totals), Write(&second, in, totals)); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(first.Bytes(), second.Bytes()) {
		t.Error("two writes differ")
	}
	if out := read(t, first.Bytes(), ""); !reflect.DeepEqual(out, in) {
		t.Errorf("read back %+v", out)
	}
	a, _ := open(&first)
	if text, _ := a.unpack(a.tabs[0].part); bytes.Contains(text, []byte("<f>")) {
		t.Errorf("there is a formula in %s", text)
	}
}

func TestTyped(t *testing.T) {
	for field, number := range map[string]bool{"12": true, "-1.5": true, "1.50": true, "007": false, "1e3": false, "+1": false, "1,5": false, "NaN": false, "12345678901234567890": false, "": false} {
		if got := Typed(field); (got.Kind == Number) != number {
			t.Errorf("%q gives %+v", field, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<cols><col min="1" max="9" style="1"/></cols><sheetData><row r="2" s="1" spans="1:2"><c r="B2" t="b"><v>1</v></c></row></sheetData><mergeCells><mergeCell ref="A1:B3"/></mergeCells>`)
	f.Add(`<sheetData><row><c t="inlineStr"><is><t>_x000A_</t></is></c><c><f t="shared" si="0" ref="B1">A1</f></c></row></sheetData>`)
	f.Fuzz(func(t *testing.T, inside string) {
		s, err := Read(bytes.NewReader(book(t, inside)), "", "")
		if _, ok := errors.AsType[*fault.Error](err); err != nil && !ok {
			t.Fatalf("the error is %#v", err)
		}
		if err == nil && s.Width()*len(s.Rows) > MaxCells {
			t.Fatalf("%d x %d cells", s.Width(), len(s.Rows))
		}
	})
}
