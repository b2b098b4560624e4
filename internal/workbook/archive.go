package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
)

const (
	workbookPart = "xl/workbook.xml"
	linksPart    = "xl/_rels/workbook.xml.rels"
	stringsPart  = "xl/sharedStrings.xml"
	stylesPart   = "xl/styles.xml"
	themePart    = "xl/theme/theme1.xml"
)

// An archive is an open workbook.
type archive struct {
	files    map[string]*zip.File // by their names in lower case
	unpacked uint64               // bytes so far
	tabs     []tab
}

// A tab is a worksheet that has not been read.
type tab struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	Link  string `xml:"id,attr"`
	part  string
}

func (t tab) hidden() bool { return t.State != "" && t.State != "visible" }

func open(r io.Reader) (*archive, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxBytes {
		return nil, tooLarge()
	}
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged(err)
	}
	a := &archive{files: map[string]*zip.File{}}
	for _, f := range z.File {
		a.files[strings.ToLower(strings.ReplaceAll(f.Name, `\`, "/"))] = f
	}
	if a.files[workbookPart] == nil {
		return nil, fault.New("save it as .xlsx or as CSV", "this is an archive, or a workbook of a kind that is not read, such as .ods or .xlsb")
	}
	return a, a.listTabs()
}

func (a *archive) listTabs() error {
	var book struct {
		Tabs []tab `xml:"sheets>sheet"`
	}
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	if err := a.decode(workbookPart, &book); err != nil {
		return err
	}
	if err := a.decode(linksPart, &links); err != nil {
		return err
	}
	parts := map[string]string{}
	for _, link := range links.Relationship {
		if path.Base(link.Type) != "worksheet" {
			continue // a chart has a tab too
		}
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		parts[link.ID] = part
	}
	for _, t := range book.Tabs {
		t.part = parts[t.Link]
		if t.part != "" {
			a.tabs = append(a.tabs, t)
		}
	}
	if len(a.tabs) == 0 {
		return fault.New("", "the workbook has no worksheet")
	}
	return nil
}

func (a *archive) decode(part string, into any) error {
	text, err := a.unpack(part)
	if err != nil {
		return err
	}
	if err := xml.Unmarshal(text, into); err != nil {
		return damaged(err)
	}
	return nil
}

// unpack returns nil for a part that is not there. Package zip holds each part to
// the size that it claims.
func (a *archive) unpack(part string) ([]byte, error) {
	f := a.files[strings.ToLower(part)]
	if f == nil {
		return nil, nil
	}
	if f.UncompressedSize64 > MaxBytes-a.unpacked {
		return nil, tooLarge()
	}
	a.unpacked += f.UncompressedSize64
	r, err := f.Open()
	if err != nil {
		return nil, damaged(err)
	}
	defer r.Close()
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, damaged(err)
	}
	return text, nil
}

// isEmpty reports whether a tab is one of the spare ones that a new workbook has.
// They are small, so a large one is not unpacked to see.
func (a *archive) isEmpty(t tab) bool {
	if f := a.files[strings.ToLower(t.part)]; f == nil || f.UncompressedSize64 > 8<<10 {
		return false
	}
	var sheet struct {
		Cells []struct{} `xml:"sheetData>row>c"`
	}
	return a.decode(t.part, &sheet) == nil && len(sheet.Cells) == 0
}

// pack writes an archive, in the same bytes each time.
func pack[T string | []byte](w io.Writer, parts map[string]T, method uint16) error {
	z := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := z.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err != nil {
			return err
		}
		if _, err := part.Write([]byte(parts[name])); err != nil {
			return err
		}
	}
	return z.Close()
}

func tooLarge() error {
	return fault.New("save the worksheet as CSV", "the workbook is past the limit of %d MB, unpacked", MaxBytes>>20)
}

func damaged(cause any) error {
	return fault.New("open it in a spreadsheet program, and save it again as an ordinary .xlsx or as CSV", "the workbook cannot be read: %.200v", cause)
}
