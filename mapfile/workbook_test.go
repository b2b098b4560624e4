package mapfile_test

import (
	"archive/zip"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/mapfile"
)

// fills are the colours that a cell of a test's workbook can have, after a colon.
var fills = []string{"black:000000", "grey:BFBFBF", "blue:DDEBF7", "yellow:FFFF00", "cream:FFF2CC", "white:FFFFFF"}

// drawn returns a workbook whose second worksheet, Hall, has rows such as "A1:blue,,:black".
func drawn(t testing.TB, rows string, merges ...string) string {
	t.Helper()
	const schemas = "http://schemas.openxmlformats.org"
	const main, links = schemas + "/spreadsheetml/2006/main", schemas + "/officeDocument/2006/relationships"
	var cells, merged, patterns, styles strings.Builder
	style := map[string]int{}
	for i, fill := range fills {
		name, rgb, _ := strings.Cut(fill, ":")
		style[name] = i + 1
		fmt.Fprintf(&patterns, `<fill><patternFill patternType="solid"><fgColor rgb="FF%s"/></patternFill></fill>`, rgb)
		fmt.Fprintf(&styles, `<xf fillId="%d" applyFill="1"/>`, i+1)
	}
	for y, row := range strings.Split(rows, "\n") {
		fmt.Fprintf(&cells, `<row r="%d">`, y+1)
		for x, cell := range strings.Split(row, ",") {
			text, fill, _ := strings.Cut(cell, ":")
			fmt.Fprintf(&cells, `<c r="%c%d" s="%d" t="inlineStr"><is><t>%s</t></is></c>`, 'A'+x, y+1, style[fill], text)
		}
		cells.WriteString("</row>")
	}
	for _, ref := range merges {
		fmt.Fprintf(&merged, `<mergeCell ref="%s"/>`, ref)
	}
	link := `<Relationship Id="%s" Type="` + links + `/%s" Target="%s"/>`
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, xml := range map[string]string{
		"xl/_rels/workbook.xml.rels": `<Relationships xmlns="` + schemas + `/package/2006/relationships">` +
			fmt.Sprintf(link+link+link, "r3", "styles", "styles.xml", "r1", "worksheet", "worksheets/sheet1.xml", "r2", "worksheet", "worksheets/sheet2.xml") + `</Relationships>`,
		"xl/workbook.xml": `<workbook xmlns="` + main + `" xmlns:r="` + links + `"><sheets><sheet name="Yard" sheetId="1" r:id="r1"/><sheet name="Hall" sheetId="2" r:id="r2"/></sheets></workbook>`,
		"xl/styles.xml": `<styleSheet xmlns="` + main + `"><fills count="7"><fill><patternFill patternType="none"/></fill>` + patterns.String() +
			`</fills><cellXfs count="7"><xf fillId="0"/>` + styles.String() + `</cellXfs></styleSheet>`,
		"xl/worksheets/sheet1.xml": `<worksheet xmlns="` + main + `"><sheetData><row r="1"><c r="B1" t="inlineStr"><is><t>start</t></is></c></row></sheetData></worksheet>`,
		"xl/worksheets/sheet2.xml": `<worksheet xmlns="` + main + `"><sheetData>` + cells.String() + `</sheetData><mergeCells>` + merged.String() + `</mergeCells></worksheet>`,
	} {
		w, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(w, xml)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestWorkbookLayouts(t *testing.T) {
	for _, c := range []struct{ name, rows, merges, legend, want, colours, warning string }{
		{"black walls", ":black,:black,:black\nstart,,*", "", "", "###/S.*", "#000000 wall", ""},
		{"white is floor", "start,:white,:white", "", "", "S..", "#ffffff floor", ""},
		{"a guess is told", "start,,:yellow,:cream", "", "", "S.#.", "#ffff00 wall #fff2cc floor", "#ffff00 as wall, #fff2cc as floor"},
		{"the legend overrules", "start,,:yellow,:cream", "", "floor=#FFFF00,wall=#fff2cc", "S..#", "#ffff00 floor #fff2cc wall", ""},
		{"marks by colour", "Dock:yellow,,:cream,#", "", "start=#ffff00,exit=#fff2cc", "S.E#", "#ffff00 start #fff2cc exit", ""},
		{"a rack with one name", "start,,\nA1:blue,:blue,:blue", "", "", "S../###", "#ddebf7 wall", "#ddebf7 as wall"},
		{"all cells filled", "start:grey,:grey,:grey\n:black,:black,:grey", "", "", "S../##.", "#bfbfbf floor #000000 wall", "#bfbfbf as floor"},
		{"a value decides", "start:yellow,,A1:blue", "", "", "S.#", "#ffff00  #ddebf7 ", ""},
		{"merged shelf and wall", "start,,,\nA1,,,:black\n,,,", "A2:B3 D2:D3", "", "S.../##.#/##.#", "#000000 wall", ""},
		{"merged start", "start,,*\n,,", "A1:B2", "", "S.*/...", "", ""},
		{"merged title", "Plan of the hall:blue,,\n,,\nstart,,A1", "A1:C1", "", "S.#", "#ddebf7 ", `"Plan of the hall", is left out`},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := read(t, drawn(t, c.rows, strings.Fields(c.merges)...), mapfile.Options{Sheet: "hall", Legend: c.legend})
			var colours []string
			for _, colour := range m.Colours {
				colours = append(colours, colour.Fill, colour.Role)
			}
			if got := strings.Join(colours, " "); show(m) != c.want || got != c.colours {
				t.Errorf("got %s with %q, want %s with %q", show(m), got, c.want, c.colours)
			}
			wantWarning(t, m.Warnings, c.warning)
		})
	}
}

func TestWorkbookSheetsShelvesAndEdits(t *testing.T) {
	book := drawn(t, "start,,:yellow\nA1,,:black", "A2:B2")
	first := read(t, book, mapfile.Options{})
	if show(first) != ".S" {
		t.Errorf("the first worksheet is %s", show(first))
	}
	wantWarning(t, first.Warnings, "Hall")

	opt := mapfile.Options{Name: "plan.xlsx", Sheet: "Hall", Floor: []string{"#ffff00"}}
	m := read(t, book, opt)
	if got := fmt.Sprint(show(m), m.Cells("a1"), m.Cells("#FFFF00")); got != "S../###[0,1 1,1] [2,0]" {
		t.Errorf("got %s", got)
	}
	edited, err := mapfile.Edit([]byte(book), opt, mapfile.Edits{Wall: cells(1, 0)})
	if err != nil {
		t.Fatal(err)
	}
	if file := edited.Files[0]; file.Name != "plan.csv" || string(file.Data) != "start,wall,#ffff00\nA1,A1,wall\n" {
		t.Errorf("the edit gives %s: %q", file.Name, file.Data)
	}
	_, err = mapfile.Read(strings.NewReader(drawn(t, "start,,\n,,start")), opt)
	wantMistake(t, err, "plan.xlsx:2:3: second start")
}
