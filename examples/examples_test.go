package examples_test

import (
	"io"
	"testing"

	"github.com/tilewalk/tilewalk/examples"
	"github.com/tilewalk/tilewalk/mapfile"
)

func open(name string) (io.ReadCloser, error) { return examples.FS.Open(name) }

func mustOpen(t *testing.T, name string) io.Reader {
	t.Helper()
	f, err := open(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

// The examples are what a new user sees first, so none may get a warning.
func TestExamplesAreClean(t *testing.T) {
	for name, list := range map[string]string{
		"floor.txt": "", "compass.txt": "", "maze.txt": "", "keepout.yaml": "",
		"flat.yaml": "spills.csv", "warehouse.csv": "picks.csv",
	} {
		m, err := mapfile.Read(mustOpen(t, name), mapfile.Options{Name: name, Open: open})
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Warnings) > 0 {
			t.Errorf("%s: %q", name, m.Warnings)
		}
		if list == "" {
			continue
		}
		targets, err := m.ReadTargets(mustOpen(t, list), mapfile.PlaceOptions{Name: list})
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range targets.Cells {
			if !m.Grid.Open(c) {
				t.Errorf("%s: %s is %s", list, targets.Label(i), m.Grid.Obstacle(c))
			}
		}
	}
}
