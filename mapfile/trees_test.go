package mapfile_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile"
)

// A treeMaker writes random JSON, which is YAML too once its quotes are gone.
type treeMaker struct {
	*rand.Rand
	cells []grid.Cell // the places written so far
}

// places nests places, each in one of the usual spellings, under keys that mean nothing.
func (m *treeMaker) places(depth int) string {
	if depth == 0 || m.IntN(4) == 0 {
		c := grid.Cell{X: m.IntN(50), Y: m.IntN(50)}
		m.cells = append(m.cells, c)
		spellings := []string{
			`[%d, %d]`, `[%d, %d, 0.5]`, `{"x": %d, "y": %d}`, `{"name": "n", "x": %d, "y": %d, "yaw": 1}`,
			`{"pose": [%d, %d, 0], "orientation": [1, 0, 0, 0]}`, `{"pose": {"position": {"x": %d, "y": %d}, "orientation": {"x": 0, "y": 0, "z": 0, "w": 1}}}`,
		}
		return fmt.Sprintf(spellings[m.IntN(len(spellings))], c.X, c.Y)
	}
	items, keyed := make([]string, 1+m.IntN(3)), m.IntN(2) == 0
	for i := range items {
		items[i] = m.places(depth - 1)
		if keyed {
			items[i] = fmt.Sprintf(`"k%d": %s`, i, items[i])
		}
	}
	if keyed {
		return `{"loop": true, ` + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// anything nests the keys and the values that mean something to the reader, with no sense.
func (m *treeMaker) anything(depth int) string {
	if depth == 0 || m.IntN(5) == 0 {
		values := strings.Fields(`0 0 1 1 2.5 null "" "A2" "1,2" "word" "Polygon" true [] {}`)
		return values[m.IntN(len(values))]
	}
	keys := append(strings.Fields("x y z w x y start_x start_y pose position orientation q name names yaws id bin size type stops path header properties unit 5"), "", "_")
	items, keyed := make([]string, 1+m.IntN(4)), m.IntN(2) == 0
	for i := range items {
		items[i] = m.anything(m.IntN(depth))
		if keyed {
			items[i] = fmt.Sprintf(`"%s": %s`, keys[m.IntN(len(keys))], items[i])
		}
	}
	if keyed {
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func TestPlacesAreFoundAtAnyDepth(t *testing.T) {
	floor := read(t, "o*", mapfile.Options{})
	for seed := range uint64(300) {
		m := &treeMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
		tree := m.places(4)
		for _, text := range []string{`{"top": ` + tree + "}", "top: " + strings.ReplaceAll(tree, `"`, "")} {
			if got := targets(t, floor, text); !slices.Equal(got.Cells, m.cells) {
				t.Fatalf("%s\ngot  %v\nwant %v", text, got.Cells, m.cells)
			}
		}
	}
}

func TestAnyTreeIsReadOrRefused(t *testing.T) {
	floor := read(t, shelvedMap, mapfile.Options{})
	for seed := range uint64(2000) {
		m := &treeMaker{Rand: rand.New(rand.NewPCG(seed, 0))}
		text := `{"top": ` + m.anything(5) + "}"
		got, err := floor.ReadTargets(strings.NewReader(text), mapfile.PlaceOptions{KeepBad: true})
		if err != nil {
			checkError(t, err)
			continue
		}
		if len(got.Cells)+len(got.Bad) == 0 {
			t.Fatalf("%s gives nothing, and no error", text)
		}
	}
}
