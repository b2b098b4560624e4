package mapfile_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

// checkError wants every failure to be a worded ParseError that points into its line.
func checkError(t *testing.T, err error) {
	t.Helper()
	e, ok := errors.AsType[*mapfile.ParseError](err)
	if !ok || e.Msg == "" || e.Line < 0 || e.Col < 0 || e.Col > utf8.RuneCountInString(e.Source)+1 {
		t.Fatalf("a poor error: %#v", err)
	}
}

// checkRead wants sound maps or a sound error.
func checkRead(t *testing.T, text string, opt mapfile.Options) {
	t.Helper()
	results := 0
	for m, err := range mapfile.ReadAll(strings.NewReader(text), opt) {
		results++
		if err != nil {
			checkError(t, err)
			continue
		}
		m, _ = m.ThroughGaps()
		marks := slices.Concat(m.Targets, m.Exits)
		if m.Start != nil {
			marks = append(marks, *m.Start)
		}
		for _, s := range m.Shelves {
			if s.Served {
				marks = append(marks, s.Aisle)
			}
			if slices.ContainsFunc(s.Cells, m.Grid.Open) {
				t.Fatalf("shelf %q is open", s.Name)
			}
		}
		for _, c := range marks {
			if !m.Grid.Open(c) {
				t.Fatalf("mark %v is %s", c, m.Grid.Obstacle(c))
			}
		}
	}
	if results == 0 {
		t.Fatal("neither a map nor an error")
	}
}

func fuzzMaps(f *testing.F, cases []mapCase, mistakes []mistake) {
	for _, c := range cases {
		f.Add(c.text, "")
	}
	for _, c := range mistakes {
		f.Add(c.text, "binary,start=2,wall=é")
	}
	f.Add("-1,12\n0,-1\n", "floor=-1,wall=others")
	f.Add("#\n\n# #\n", "blocks,floor=space")
	f.Fuzz(func(t *testing.T, text, legend string) {
		opt := mapfile.Options{Legend: legend}
		if _, err := mapfile.Read(strings.NewReader(""), opt); strings.HasPrefix(err.Error(), "the legend") {
			opt.Legend = ""
		}
		checkRead(t, text, opt)
		if len(text) > 1000 {
			return
		}
		// How the bytes arrive must not matter.
		if whole, slow := showAll(strings.NewReader(text), opt), showAll(iotest.OneByteReader(strings.NewReader(text)), opt); whole != slow {
			t.Fatalf("read whole: %s\nread by the byte: %s", whole, slow)
		}
	})
}

func FuzzText(f *testing.F)    { fuzzMaps(f, textCases, textMistakes) }
func FuzzDrawing(f *testing.F) { fuzzMaps(f, drawingCases, drawingMistakes) }
func FuzzSheet(f *testing.F)   { fuzzMaps(f, sheetCases, sheetMistakes) }

// FuzzEdit wants an error or a file that reads, and no panic in telling a file's kind.
func FuzzEdit(f *testing.F) {
	for _, c := range slices.Concat(textCases, sheetCases, drawingCases) {
		f.Add(c.text, uint8(1), uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, x, y uint8) {
		opt := mapfile.Options{Floor: []string{"~", "mud"}}
		mapfile.Identify([]byte(text), opt)
		c := grid.Cell{X: int(x), Y: int(y)}
		edited, err := mapfile.Edit([]byte(text), opt, mapfile.Edits{Wall: []grid.Cell{c}})
		if err != nil {
			checkError(t, err)
			return
		}
		opt.Legend, opt.Format = edited.Legend, edited.Format
		for m, err := range mapfile.ReadAll(bytes.NewReader(edited.Files[0].Data), opt) {
			if err != nil || m.Grid.Open(c) {
				t.Fatalf("%q does not have the wall: %v", edited.Files[0].Data, err)
			}
			break
		}
	})
}

func FuzzMovingAI(f *testing.F) {
	f.Add("height 2\nwidth 3\nmap\n.GW\n@TS\n")
	f.Fuzz(func(t *testing.T, text string) { checkRead(t, "type octile\n"+text, mapfile.Options{}) })
}

func FuzzROS(f *testing.F) {
	for _, c := range rosCases() {
		f.Add(c.yaml)
	}
	base := read(f, rosYAML, withImage(rosPGM))
	f.Fuzz(func(t *testing.T, yaml string) {
		checkRead(t, yaml, withImage(rosPGM))
		if _, err := base.ReadMask(strings.NewReader(yaml), withImage(rosPGM)); err != nil {
			checkError(t, err)
		}
	})
}

func FuzzImage(f *testing.F) {
	for _, c := range rosCases() {
		f.Add(c.image)
	}
	f.Add(jpegPlan())
	f.Fuzz(func(t *testing.T, image string) { checkRead(t, image, mapfile.Options{}) })
}

func FuzzTargets(f *testing.F) {
	for _, c := range slices.Concat(pointCases, nameCases, targetMistakes, documentMistakes) {
		f.Add(c.text)
	}
	for _, c := range documentCases {
		f.Add(c.text)
	}
	maps := []*mapfile.Map{read(f, shelvedMap, mapfile.Options{}), read(f, rosYAML, withImage(rosPGM))}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range maps {
			got, err := m.ReadTargets(strings.NewReader(text), mapfile.PlaceOptions{KeepBad: len(m.Shelves) > 0})
			if err != nil {
				checkError(t, err)
				continue
			}
			_, _ = got.Join(got).Groups("1") // Neither may panic.
			_, _, _ = got.Numbers("2", 0)
			for i := range got.Cells {
				if row := got.Row(i); len(row) != len(got.Header) || got.Line(i) < 1 || strings.Join(row, "") == "" {
					t.Fatalf("row %d, %q, is %q on line %d under %q", i, got.Label(i), row, got.Line(i), got.Header)
				}
			}
		}
	})
}

func FuzzRoute(f *testing.F) {
	for _, c := range routeCases {
		f.Add(c.text)
	}
	f.Add(`{"found": true, "trips": []}`)
	f.Add(`{"found": true, "trips": [{"robot": 2.0, "path": [[0, 0]], "stops": [{"x": 0, "y": 0, "targets": [1]}, [0, 0]]}]}`)
	m := read(f, rosYAML, withImage(rosPGM))
	f.Fuzz(func(t *testing.T, text string) {
		r, err := m.ReadRoute(strings.NewReader(text), mapfile.PlaceOptions{})
		if err != nil {
			checkError(t, err)
			return
		}
		needsNoTrip := r.Trips != nil && len(r.Trips) == 0
		if (len(r.Points) == 0) == (len(r.Moves) == 0) && !needsNoTrip {
			t.Fatalf("%d points and %d moves", len(r.Points), len(r.Moves))
		}
		for _, p := range r.Points {
			if math.IsNaN(p.X-p.X) || math.IsNaN(p.Y-p.Y) {
				t.Fatalf("point %v is not finite", p)
			}
		}
	})
}
