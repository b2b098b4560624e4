package sweep

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// spelt shows numbers bare and text in quotes.
func spelt(s Sweep) string {
	var b strings.Builder
	for _, a := range s.Axes {
		b.WriteString(a.Name + ":")
		for i := range a.Size {
			if v := a.Value(i); v.Number != "" {
				b.WriteString(" " + v.Number)
			} else {
				fmt.Fprintf(&b, " %q", v.Text)
			}
		}
		if a.HasCost || a.OneWay || a.Wrap {
			fmt.Fprintf(&b, " (%v %v %v)", a.Cost, a.OneWay, a.Wrap)
		}
		b.WriteString("; ")
	}
	return strings.TrimSuffix(b.String(), "; ")
}

var specs = map[string]string{
	"a=1,2.50,-3e2,+4,.5,007,x":  `a: 1 2.50 -3e2 4 0.5 "007" "x"`,
	" a = red , dark blue ,":     `a: "red" "dark blue"`,
	`a="x, y","5",b=c`:           `a: "x, y" "5" "b=c"`,
	"a=[1, 2]":                   "a: 1 2",
	"a=1 2 3":                    "a: 1 2 3",
	"a=0,5;1,5":                  "a: 0.5 1.5",
	"a=100,200":                  "a: 100 200",
	"a=0:0.5:0.1":                "a: 0 0.1 0.2 0.3 0.4 0.5",
	"a=0,5:1:0,25":               "a: 0.5 0.75 1",
	"a=1:-1:-0.75":               "a: 1 0.25 -0.5",
	"a=5:5:1":                    "a: 5",
	"a=1e-9:2e-9:5e-10":          "a: 0.000000001 0.0000000015 0.000000002",
	"a=0:2e20:1e20":              "a: 0 100000000000000000000 200000000000000000000",
	"a=1:10,1:100":               `a: "1:10" "1:100"`,
	"a=9:30:00,10:30:15":         `a: "9:30:00" "10:30:15"`,
	"a=0,5:10:1":                 "the range 5:10:1 inside a list",
	"a=0:1:0,25":                 "the range 0:1:0 inside a list",
	"a=08:30:00":                 `a: "08:30:00"`,
	`a="1:10"`:                   `a: "1:10"`,
	"a=0..1/5":                   "a: 0 0.25 0.5 0.75 1",
	"a = 10 .. -10 / 3":          "a: 10 0 -10",
	"a=0..100/4":                 "a: 0 33.333333333 66.666666667 100",
	"a=1e-3..2e-3/2":             "a: 0.001 0.002",
	"a=0,5..1,5/3":               "a: 0.5 1 1.5",
	"a=5..5/1":                   "a: 5",
	"a=0..1/1":                   "needs a whole number of values",
	"a=0..1/0.1":                 "needs a whole number of values",
	"a=1..1/3":                   "repeats one value",
	"a=1e-30..1/3":               "more than 18 digits",
	"a=7,0..1/3,9":               "needs a whole number of values",
	"a":                          "has no =",
	"=1":                         "has no name",
	"a=":                         "has no values",
	"a=1,,2":                     "value 2 of axis \"a\" is empty",
	"a=1,1.0":                    "the value 1.0 twice",
	`a="x`:                       "never closed",
	"step=1":                     "output's own columns",
	"a=1:10":                     "is not a range",
	"a=0:1:0":                    "never gets to its stop",
	"a=0:0:0":                    "never gets to its stop",
	"a=0:0.1:1":                  "passes its stop in the first step",
	"a=1..5":                     "is not a range",
	"a=1,2,...,5":                "is not a range",
	"a=20,5, 40,25":              "20,5, in axis \"a\", may be one number or several",
	"a=500, 1,000":               "may be one number or several",
	"a=1,2,3, 4":                 "a: 1 2 3 4",
	"a=3:1:1":                    "never gets to its stop",
	"a=0:1e19:1":                 "more than 2^62 states",
	"a=1e20:1e20:1":              "more than 18 digits",
	"a=1,500;2":                  "decimals or thousands",
	"a=0:4611686018427387904:1 ": "more than 2^62 states",
}

func TestAdd(t *testing.T) {
	for spec, want := range specs {
		var s Sweep
		if err := s.Add(spec); err != nil && !strings.Contains(err.Error(), want) || err == nil && spelt(s) != want {
			t.Errorf("%s: got %s, %v; want %s", spec, spelt(s), err, want)
		}
	}
}

const (
	plain  = `heat: 20 30.5; lens: "a" "b" "c"`
	costed = `heat: 20 30.5 (600 true false); lens: "a" "b" "c" (0 false true)`
)

var files = map[string]string{
	"heat: [20, 30.5]\nlens: a, b, c\n":                                                                        plain,
	"\uFEFF# rig 2\r\naxes:\r\n  heat: 20:31:10.5\r\n  lens:\r\n  - a\r\n  - b\r\n  - c":                       plain,
	`{"heat": [20, 30.5], "lens": ["a", "b", "c"]}`:                                                            plain,
	"- heat: {range: [20, 31, 10.5]}\n- lens: [a, b, c]\n":                                                     plain,
	"heat: {start: 20, stop: 31, step: 10.5, Cost: 600, one_way: yes}\nlens: {values: [a, b, c], wrap: true}":  costed,
	"- {name: heat, values: 20 30.5, cost: 600, one-way: true}\n- {name: lens, values: [a, b, c], wrap: true}": costed,
	"x: &v ['1', 2]\ny: *v\n": `x: "1" 2; y: "1" 2`,

	"heat,lens\n20,a\n30.5,b\n,c\n":                                               plain,
	"Rig 2;;\n;;\n;heat;lens\n;20;a\n;30,5;b\n;;c\n":                              plain,
	"heat\t20\t30.5\t\nlens\ta\tb\tc\n":                                           plain,
	"name,values\nheat,20,30.5\nlens,a,b,c\n":                                     plain,
	"Axis,Values,Cost,One way,Wrap\nheat,20:31:10.5,600,x,\nlens,\"a,b,c\",,,yes": costed,
	"name,start,stop,step\nheat,20,31,10.5\n":                                     "heat: 20 30.5",
	"name,min,max,step\nheat,20,31,10.5\n":                                        "heat: 20 30.5",
	"lens,a,b,c\nmode,x,y\n":                                                      `lens: "a" "b" "c"; mode: "x" "y"`,
	"```yaml\nheat: [20, 30.5]\nlens: [a,b,\n  c]\n```\n":                         plain,
	"lens,,mode,\na,,x,\nb,,y,\n":                                                 `lens: "a" "b"; mode: "x" "y"`,
	"```csv\r\nheat,lens\r\n20,a\r\n30.5,b\r\n,c\r\n```":                          plain,
	"cost: [600]\n":    "cost: 600",
	"a: [1,2,\n  3,4]": "a: 1 2 3 4",
	"heat\n20\n30.5\n": "heat: 20 30.5",

	"":                              "holds no axes",
	"a: [1]\na: [2]\n":              `line 2: two axes are named "a"`,
	"a: [1]\nb: []\n":               `line 2: axis "b" has no values`,
	"a:\n  values: [1]\n  cots: 3":  `line 3: an axis has no setting "cots"`,
	"a: {values: [1], cost: -1}":    `the cost of axis "a" is "-1"`,
	"a: [[1, 2]]":                   "is a list or a mapping",
	"a: [1\nb: 2":                   "this is not YAML",
	"1,2\n3,4\n":                    `line 1: "1" stands where the name`,
	"a,b\n1,2\n3,4,5\n":             `line 3: "5" stands in a column with no name`,
	"name,values,cost\na,1,2,3,4\n": `line 2: "3" stands in a column with no name`,
	"a:\n  values: [1]\ncost: 3":    "line 3: the setting cost belongs to no axis",
	"a: [1]\nOne-way: yes":          "line 2: the setting One-way belongs to no axis",
	"a: [0,5, 1,25]":                "line 1: 0,5, in axis",
	"a;b\n500;20,5\n1.000;\n":       "line 3: the point in 1.000 may part thousands",
}

func TestRead(t *testing.T) {
	for text, want := range files {
		var s Sweep
		if _, err := s.Read("-", strings.NewReader(text), table.Options{}); err != nil && !strings.Contains(err.Error(), want) || err == nil && spelt(s) != want {
			t.Errorf("%q: got %s, %v; want %s", text, spelt(s), err, want)
		}
	}
}

func TestDoubtfulTablesGetAWarning(t *testing.T) {
	for text, want := range map[string]string{
		"lens,a,b\ngain,1,2\n":               "the first row is read as the names",
		"a;b\n500;20\n1.250;\n":              "is read as a decimal point",
		"heat,gain\n":                        "the only row is read as one axis",
		"heat,gain\nK,\n20,1\n":              `also the text "K"`,
		"name,values,cots\nheat,1:2:1,600\n": `"cots" is no setting`,
	} {
		var s Sweep
		if warnings, err := s.Read("a.csv", strings.NewReader(text), table.Options{}); err != nil || len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("%q: got %q, %v", text, warnings, err)
		}
	}
}

// FuzzAxes holds that whatever is accepted can be written.
func FuzzAxes(f *testing.F) {
	for _, seeds := range []map[string]string{specs, files} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		var given, asYAML, asTable Sweep
		_, yamlErr := asYAML.Read("a.yaml", strings.NewReader(text), table.Options{})
		_, tableErr := asTable.Read("a.csv", strings.NewReader(text), table.Options{})
		for s, err := range map[*Sweep]error{&given: given.Add(text), &asYAML: yamlErr, &asTable: tableErr} {
			if _, explained := errors.AsType[*fault.Error](err); explained {
				continue
			}
			for _, a := range s.Axes {
				if a.Size == 0 {
					continue
				}
				if v := a.Value(a.Size - 1); v.Text == "" || v.Number != "" && !json.Valid([]byte(v.Number)) {
					t.Fatalf("axis %q ends in %+v", a.Name, v)
				}
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	})
}
