package mapfile_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

// show spells a map in one legend, with / between its rows.
func show(m *mapfile.Map) string {
	var b strings.Builder
	for y := range m.Grid.Height() {
		if y > 0 {
			b.WriteByte('/')
		}
		for x := range m.Grid.Width() {
			switch c := (grid.Cell{X: x, Y: y}); {
			case m.Start != nil && *m.Start == c:
				b.WriteByte('S')
			case slices.Contains(m.Targets, c):
				b.WriteByte('*')
			case slices.Contains(m.Exits, c):
				b.WriteByte('E')
			default:
				b.WriteByte(".#?"[m.Grid.Kind(c)])
			}
		}
	}
	return b.String()
}

// showAll spells every map of r, and then the error that ends them.
func showAll(r io.Reader, opt mapfile.Options) string {
	var parts []string
	for m, err := range mapfile.ReadAll(r, opt) {
		if err != nil {
			parts = append(parts, err.Error())
		} else {
			parts = append(parts, show(m))
		}
	}
	return strings.Join(parts, " ")
}

func read(t testing.TB, text string, opt mapfile.Options) *mapfile.Map {
	t.Helper()
	m, err := mapfile.Read(strings.NewReader(text), opt)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// withImage returns options under which m.pgm, beside the YAML file, holds image.
func withImage(image string) mapfile.Options {
	files := fstest.MapFS{"maps/m.pgm": {Data: []byte(image)}}
	return mapfile.Options{Name: "maps/m.yaml", Open: func(path string) (io.ReadCloser, error) {
		return files.Open(strings.ReplaceAll(path, `\`, "/"))
	}}
}

// wantMistake checks that err is a ParseError whose message or hint holds piece.
func wantMistake(t *testing.T, err error, piece string) {
	t.Helper()
	e, ok := errors.AsType[*mapfile.ParseError](err)
	if !ok {
		t.Fatalf("got %v, want a ParseError with %q", err, piece)
	}
	if text := e.Error() + "; " + e.Hint; !strings.Contains(text, piece) {
		t.Errorf("got %q, want %q in it", text, piece)
	}
}

// wantWarning checks that there is a warning with piece in it or, if piece is empty, none at all.
func wantWarning(t *testing.T, warnings []string, piece string) {
	t.Helper()
	if text := strings.Join(warnings, "\n"); !strings.Contains(text, piece) || piece == "" && text != "" {
		t.Errorf("warnings %q, want %q", text, piece)
	}
}

// A mapCase is a file, and its map as show spells it.
type mapCase struct{ name, text, want, warning string }

// A mistake is a file, and a piece of the error that it gets.
type mistake struct{ name, text, want string }

func checkMaps(t *testing.T, cases []mapCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			m := read(t, c.text, mapfile.Options{})
			if got := show(m); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			wantWarning(t, m.Warnings, c.warning)
		})
	}
}

func checkMistakes(t *testing.T, cases []mistake) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, err := mapfile.Read(strings.NewReader(c.text), mapfile.Options{Name: "f"})
			wantMistake(t, err, c.want)
		})
	}
}
