package table

import (
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/internal/textfile"
)

func TestRows(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,2":                        "a|b/1|2",
		"Monday, early\n;;\na;b\n1,5;2,5": "a|b/1,5|2,5",
		"a\tb\n\n1,5\t2":                  "a|b/1,5|2",
		"a,b\t\n1,2\t":                    "a|b\t/1|2\t",
		"sep=|\na,b|c":                    "a,b|c",
		"a,b\nx;y,1\nx;y,2":               "a|b/x;y|1/x;y|2",
		"x y\n 1  2 \n3 4":                "x|y/1|2/3|4",
		"Picks, today\nBay 1\nBay 2":      "Picks, today/Bay 1/Bay 2",
		`"a,""b""", "c"`:                  `a,"b"|c`,
		"\"a\nb\",c\n1,2":                 "a\nb|c/1|2",
		"a,b\n1,\"c\nd\ne\nf\"":           "a|b/1|c\nd\ne\nf",
		`12" pipe,"big" one`:              `12" pipe|"big" one`,
		"a,b\n\"c,d\n1,2":                 "a|b/line 2: a quote opens and is never closed",
	} {
		r := NewReader(textfile.NewScanner(strings.NewReader(text)))
		var rows []Row
		for row, ok := r.Next(); ok; row, ok = r.Next() {
			rows = append(rows, row)
		}
		var got []string
		for _, row := range SkipTitles(rows) {
			got = append(got, strings.Join(row.Fields, "|"))
		}
		if r.Err() != nil {
			got = append(got, r.Err().Error())
		}
		if strings.Join(got, "/") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestColumn(t *testing.T) {
	if got := Separator(';').Column(`"é;"; b;c`, 1); got != 7 {
		t.Errorf("got column %d, want 7", got)
	}
}

func TestNumber(t *testing.T) {
	for text, want := range map[string]float64{" 1.5 ": 1.5, "1,5": 1.5, "-2e-1": -0.2, "+3": 3, "−1,5": -1.5} {
		if got, ok := Number(text); !ok || got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "1,234.5", "1,2,3", "NaN", "Inf", "1e999", "0x10", "1_0", "1 m", "−−1"} {
		if got, ok := Number(text); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}
