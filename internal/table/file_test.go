package table

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/internal/workbook"
)

func TestEncodings(t *testing.T) {
	for _, c := range []struct{ in, encoding, want, warning string }{
		{"a\nKüche €", "", "a\nKüche €", ""},
		{"a\nK\xfcche", "", "a\nK\xfcche", "line 2 is not UTF-8"},
		{"a\n\nK\xc3", "", "a\n\nK\xc3", "line 3 is not UTF-8"},
		{"K\xfcche \x80", "Windows-1252", "Küche €", ""},
		{"\ufeffKüche", "latin1", "Küche", ""},
		{"\x92I", "shift_jis", "棚", ""},
	} {
		f, err := Open(strings.NewReader(c.in), Options{Encoding: c.encoding})
		if err != nil {
			t.Fatal(err)
		}
		got, _ := io.ReadAll(iotest.OneByteReader(f))
		warned := strings.Join(f.Warnings(), "\n")
		if string(got) != c.want || !strings.HasPrefix(warned, c.warning) || c.warning == "" && warned != "" {
			t.Errorf("%q as %q: got %q, with the warnings %q", c.in, c.encoding, got, warned)
		}
	}
	if _, err := Open(strings.NewReader(""), Options{Encoding: "ansi-ish"}); err == nil {
		t.Error("an unknown encoding is accepted")
	}
}

func TestWorksheetReadsAsItsRows(t *testing.T) {
	for _, want := range [][][]string{
		{{"a;b", "c,d"}, {"1;2", `3,"4"`}, {"", "x: [1 2]"}},
		{{"1,2"}, {"3,4"}, {"a 1 2 b"}},
	} {
		sheet := &workbook.Sheet{Name: "One"}
		for y, row := range want {
			for x, text := range row {
				sheet.Set(x, 2*y, workbook.Cell{Text: text})
			}
		}
		var b bytes.Buffer
		if err := workbook.Write(&b, sheet); err != nil {
			t.Fatal(err)
		}
		f, err := Open(&b, Options{})
		if err != nil {
			t.Fatal(err)
		}
		rows := NewReader(textfile.NewScanner(f))
		for y := range want {
			if row, _ := rows.Next(); row.Line != 2*y+1 || !slices.Equal(row.Fields, want[y]) {
				t.Errorf("got %+v, want %q", row, want[y])
			}
		}
	}
}
