package sweep

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/workbook"
)

// outcome spells all that a sweep amounts to: its warnings, and its best order or its mistake.
func outcome(t *testing.T, s *Sweep, warnings []string, err error) string {
	var p *Problem
	if err == nil {
		p, err = s.Problem()
		warnings = append(warnings, p.Warnings...)
	}
	var w *gray.Walk
	if err == nil {
		w, err = gray.Solve(t.Context(), p.Problem, gray.Effort{})
	}
	if err != nil {
		return err.Error()
	}
	first := ""
	for i, value := range w.State(0) {
		first += fmt.Sprintf(" %s=%s", p.Named[i].Name, p.Named[i].Value(value).Text)
	}
	return strings.Join(append(warnings, fmt.Sprintf("%d states cost %s from%s", w.Len(), w.Costs().Total.RatString(), first)), "\n")
}

const (
	corner = "7 states cost 1374 from T=20 V=0"
	axesOf = "T: {values: [20, 80, 150], cost: 600, rate: [1, 5]}\nV: {values: 0..10/3, cost: 1, rate: 2}\n"
)

var sweepFiles = map[string]string{
	axesOf + "exclude: T>100, V>=5":                                                                                           corner,
	axesOf + "Exclude:\n- t > 100 and V ≥ 5\nfirst: T=20.0":                                                                   corner,
	axesOf + "exclude: [[T>100, V>=5]]\nfirst: {T: 20, V: 0}":                                                                 corner,
	axesOf + "exclude:\n- {T: 150, V: '!=0'}":                                                                                 corner,
	axesOf + `exclude: ["T=150,V=5", "T=150,V=10"]`:                                                                           corner,
	"exclude: T>100,V>=5\naxes:\n  " + strings.Replace(axesOf, "\n", "\n  ", 1):                                               corner,
	"T: [20, 80, 150]\nV: {start: 0, stop: 10, count: 3}\ncost: {T: 600, V: 1}\nrate: {T: [1, 5], V: 2}\nexclude: T>100,V>=5": corner,
	"name,values,cost,up,down\nT,20 80 150,600,1,5\nV,0..10/3,1,2,2\nexclude,T>100,V>=5\n":                                    corner,
	"name;values;cost;rate\nT;20,80,150;600;1 5\nV;0:10:5;1;2\nexclude;T>100,V>=5\n":                                          corner,
	"note,values,name\n,1 2,T\ntoo hot,T>1,exclude\n":                                                                         "1 states cost 0 from T=1",
	"T,V,exclude\n20,0,\"T>100,V>=5\"\n150,5,\n":                                                                              "3 states cost 2 from",
	"T: {rate: [1, 5]}\nstates:\n- {T: 80, id: a}\n- {id: b, T: 20}":                                                          "2 states cost 60 from T=20",
	"a: {values: [0, 10, 350], wrap: 360, rate: 1}\ncycle: yes":                                                               "3 states cost 40 from",

	// These names are axes still, where they plainly have values.
	"first: [a, b]\nstates: [on, off]\nrate: [1, 2]\ncycle: [1, 2]": "16 states cost 0 from first=a states=on rate=1 cycle=1",
	"exclude: {values: [a, b]}":                                     "2 states cost 0 from exclude=a",
	"exclude: [a, b]":                                               "exclude, on line 1, is read as the name of an axis",

	axesOf + "exclude: [T>100, V>=5]":          "is read as 2 rules",
	axesOf + "exclude: T=81":                   `the value "81", which axis "T" does not have`,
	axesOf + "exclude: X>1":                    `-:3: the rule "X>1" names "X", which is no axis`,
	axesOf + "exclude: T 100":                  "is not a name, a comparison and a value",
	axesOf + "exclude: T>0,5":                  `"5", in "T>0,5", is not`,
	axesOf + "exclude: 20<T<100":               "has two comparisons",
	axesOf + "exclude: T>hot":                  "which is not a number",
	axesOf + "exclude: T>0":                    "leaves none of the 9 states",
	axesOf + "first: T>20":                     "must give each value with =",
	axesOf + "first: T=20,T=80":                "two values of axis",
	"a: [x, y]\nexclude: a<1":                  `its value "x" is not a number`,
	"a: {values: [x, y], rate: 1}":             `has a rate, but its value "x"`,
	"a: {values: [1, 2], rate: [1, 2, 3]}":     `the rate of axis "a" is`,
	"a: {values: [1, 2], rate: {up: 1}}":       "only one of up and down",
	"a: {rate: 1}":                             "has no values",
	"cost: {values: [1, 2], rate: 1}":          "output's own columns",
	"name;values;rate\nT;1 2;0,5\n":            "may be one number or two",
	"T: [20, 150, 25, 80]":                     "are not in order",
	"T: {values: [180, 270, 0, 90], wrap: on}": "4 states",
}

func TestFilesOfCostsAndRules(t *testing.T) {
	for text, want := range sweepFiles {
		s := new(Sweep)
		warnings, err := s.Read("-", strings.NewReader(text), table.Options{})
		got := outcome(t, s, warnings, err)
		if clean := strings.Contains(want, "states") && !strings.Contains(want, "none"); !strings.Contains(got, want) || clean && strings.Contains(got, "\n") {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
}

const threeRuns = "3 states cost 131 from T=20"

var runFiles = map[string]string{
	"T,V\n80,0.5\n20,0.5\n150,2\n": threeRuns,
	"\uFEFFBatch 7;;\nDate:;1 May;\n;;\nid; t ;V\na;80;0,5\nb;20;0,50\n\nc;150;2\n": "3 states cost 131 from t=20",
	"\tT\tV\t\n\t80\t.5\t\n\t20\t0.5\t\n\t150\t2\t\n":                               threeRuns,
	"# T,V\n80,0.5\n# warm\n20,0.5\n150,2\n":                                        threeRuns,
	"step,T,V,changed,cost\n0,80,1,,0\n1,20,1,T,9\n2,150,2,T+V,99\n":                "are replaced\n" + threeRuns,
	"T,V\n20,a\n20,A\n": `"a" and "A", in the column "V", are taken as two values`,

	"id,T,V\na,20,1\nb,30,2\nTotal,50,3\n": `line 4 has the word "Total", as a row of sums has`,
	"":                                     "the list of runs is empty",
	"T,V\n":                                "a header and no runs",
	"20,1\n30,2\n":                         "line 1: the list of runs has no header",
	"T,V\n20,1\n30\n":                      `-:3: this run has no value for "V"`,
	"T,V\n20,1,5\n":                        `line 2: "5" stands in a column with no name`,
	"T,V\n°C,V\n20,1\n":                    `-:2: axis "T" has a rate, but its value "°C"`,
	"T;V\n1,500;1\n":                       "may part decimals or thousands",
	"T,T,V\n1,2,3\n":                       `two columns are named "T"`,
	"T,volts\n20,1\n30,1":                  `the list has no column "V"`,
}

func readRuns(t *testing.T, data []byte, opt table.Options) string {
	s := new(Sweep)
	s.Say(Rate, "T=1,5")
	s.Say(Columns, "V")
	warnings, err := s.ReadRuns("-", bytes.NewReader(data), opt)
	return outcome(t, s, warnings, err)
}

func TestListsOfRuns(t *testing.T) {
	for text, want := range runFiles {
		if got := readRuns(t, []byte(text), table.Options{}); !strings.Contains(got, want) || want == threeRuns && !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s; want %s", text, got, want)
		}
	}
}

func TestWorkbooksAndEncodings(t *testing.T) {
	sheet := &workbook.Sheet{Name: "Runs"}
	for y, row := range [][]string{{"T", "V"}, {"80", "0.5"}, {"20", "1"}} {
		for x, field := range row {
			sheet.Set(x, y, workbook.Typed(field))
		}
	}
	var book bytes.Buffer
	if err := workbook.Write(&book, &workbook.Sheet{Name: "Notes", Rows: [][]workbook.Cell{{{Text: "x"}}}}, sheet); err != nil {
		t.Fatal(err)
	}
	if got := readRuns(t, book.Bytes(), table.Options{Sheet: "runs"}); got != "2 states cost 61 from T=20 V=1" {
		t.Errorf("runs: %s", got)
	}
	var s Sweep
	if _, err := s.Read("axes.xlsx", &book, table.Options{Sheet: "runs"}); err != nil || spelt(s) != "T: 80 20; V: 0.5 1" {
		t.Errorf("axes: %s, %v", spelt(s), err)
	}
	const latin = "T,V\n20,gr\xfcn\n"
	if got := readRuns(t, []byte(latin), table.Options{Encoding: "windows-1252"}); got != "1 states cost 0 from T=20 V=grün" {
		t.Errorf("decoded: %s", got)
	}
	if got := readRuns(t, []byte(latin), table.Options{}); !strings.Contains(got, "Options.Encoding") {
		t.Errorf("not decoded: %s", got)
	}
}

// FuzzProblem holds that files and rules are refused with a reason, or make a problem that is sound.
func FuzzProblem(f *testing.F) {
	for text := range sweepFiles {
		f.Add(text, "", "")
	}
	for text := range runFiles {
		f.Add("", text, "T>100,V!=2")
	}
	f.Fuzz(func(t *testing.T, axes, runs, rule string) {
		var s Sweep
		var p *Problem
		var err error
		if axes != "" {
			_, err = s.Read("-", strings.NewReader(axes), table.Options{})
		}
		if rule != "" {
			s.Say(Exclude, rule)
		}
		if err == nil && runs != "" {
			_, err = s.ReadRuns("-", strings.NewReader(runs), table.Options{})
		}
		if err == nil && !slices.ContainsFunc(s.Axes, func(a *Axis) bool { return a.Size > 1000 }) {
			p, err = s.Problem()
		}
		if _, explained := errors.AsType[*fault.Error](err); err != nil && !explained {
			t.Fatal(err)
		}
		if err != nil || p == nil {
			return
		}
		if p.Exclude != nil {
			p.Exclude(make([]int64, len(p.Axes)))
		}
		for _, state := range p.States {
			for i, value := range state {
				if p.Named[i].Value(value).Text == "" {
					t.Fatalf("the state %v has an empty value", state)
				}
			}
		}
	})
}
