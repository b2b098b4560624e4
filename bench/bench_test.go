package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/mapgen"
	"github.com/tilewalk/tilewalk/tour"
)

func TestQuickRunPrintsEveryTable(t *testing.T) {
	t.Setenv("PATH", "")
	chart := filepath.Join(t.TempDir(), "chart.svg")
	var out strings.Builder
	if err := run(t.Context(), []string{"-quick", "-chart", chart}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	if got := strings.Count(out.String(), "\n|---|"); got != len(parts())+1 { // the summary has two
		t.Errorf("%d tables in\n%s", got, &out)
	}
	svg, err := os.ReadFile(chart)
	if err != nil || xml.Unmarshal(svg, new(struct{})) != nil || strings.Contains(string(svg), "NaN") {
		t.Errorf("error %v; chart %s", err, svg)
	}
}

func TestFolderOfMaps(t *testing.T) {
	t.Setenv("PATH", "")
	folder := t.TempDir()
	if err := run(t.Context(), []string{"-maps", folder}, io.Discard, io.Discard); err == nil {
		t.Error("an empty folder was accepted")
	}
	text := "type octile\nheight 12\nwidth 12\nmap\n" + strings.Repeat("............\n", 12)
	if err := os.WriteFile(filepath.Join(folder, "yard.map"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := run(t.Context(), []string{"-quick", "-maps", folder, "proofs"}, &out, io.Discard)
	if err != nil || !strings.Contains(out.String(), "yard.map, 14 clustered") || strings.Contains(out.String(), "## Tours") {
		t.Errorf("error %v in\n%s", err, &out)
	}
}

// corners visits the corners of an open floor of 4 x 3.
func corners() job {
	targets := []grid.Cell{{X: 3}, {X: 3, Y: 2}, {Y: 2}}
	return job{"corners", tour.Problem{Grid: mapgen.New(mapgen.Open, 4, 3, 0), Targets: targets, Return: true}}
}

func TestPeersRoutesAreReadAndChecked(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	m, err := newMatrix(t.Context(), corners(), false)
	if err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(filepath.Join(m.folder, problemFile)); err != nil || !strings.HasSuffix(string(text), "SECTION\n0\n3 0\n5 2 0\n2 5 3 0\nEOF\n") {
		t.Errorf("error %v; matrix %s", err, text)
	}
	for _, order := range [][]int{
		tsplibOrder("NAME : job.14.tour\nDIMENSION : 4\nTOUR_SECTION\n1\n3\n2\n4\n-1\nEOF\n"),
		edgeListOrder("4 4\n0 2 5\n2 1 2\n1 3 5\n3 0 2\n"),
		listOrder("4\n0 2 1 3 \n"),
	} {
		if length, err := m.length(order); length != 14 || err != nil {
			t.Errorf("%v: got %v, %v", order, length, err)
		}
	}
	for _, order := range [][]int{nil, {0, 1, 2}, {0, 1, 2, 2}, {0, 1, 2, 3, 4}, {-1, 0, 1, 2}} {
		if _, err := m.length(order); err == nil {
			t.Errorf("%v was accepted", order)
		}
	}
}

func TestOurWrongRoutesAreCaught(t *testing.T) {
	j := corners()
	good, err := tour.Plan(t.Context(), j.Problem, tour.Options{})
	if err != nil || j.check(good) != nil {
		t.Fatal(err, j.check(good))
	}
	for name, r := range map[string]tour.Result{
		"open":    {Path: good.Path[:10], Length: 9},
		"jump":    {Path: append(j.stops(), j.Start), Length: 4},
		"missing": {Path: grid.Path{{}, {X: 1}, {}}, Length: 2},
		"length":  {Path: good.Path, Length: 8},
		"claim":   {Path: good.Path, Length: 10, Bound: 8, Optimal: true},
	} {
		if j.check(r) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	if (planned{bound: 12}).checkBound(j, 10) == nil {
		t.Error("a false bound was accepted")
	}
}

func TestDuelsAreSummedUp(t *testing.T) {
	against := func(gap, length float64, took time.Duration) duel {
		return duel{ours: outcome{200, time.Second}, gap: gap, theirs: answer{peer: "LKH", outcome: outcome{length, took}}}
	}
	none := duel{ours: outcome{200, 3 * time.Second}, theirs: answer{failure: "failed"}}
	got := duelCells("tours", []duel{against(0.011, 198, 4*time.Second), against(0, 200, time.Second/2), against(0.002, 204, 2*time.Second), none})
	want := []string{"tours", "4", "1.0 s", "2 proved, up to 1.10%", "LKH (no answer in 1)", "2.0 (0.5 to 4.0)", "+0.00% (-1.00% to +2.00%)", "1 shorter, 1 sooner"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestTablesReplaceOnlyWhatWasMeasured(t *testing.T) {
	doc := filepath.Join(t.TempDir(), "doc.md")
	if err := os.WriteFile(doc, []byte("above\n"+measuredBegin+"old\n"+measuredEnd+"below\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := replaceMeasured(doc, []byte("new\n"))
	if text, _ := os.ReadFile(doc); err != nil || string(text) != "above\n"+measuredBegin+"new\n\n"+measuredEnd+"below\n" {
		t.Errorf("error %v; text %q", err, text)
	}
}

func TestLossesAreMarked(t *testing.T) {
	r := race{usual: planned{cost: cost{time: time.Second}, length: 200}, answers: []answer{
		{peer: "short", outcome: outcome{198, time.Hour}},
		{peer: "quick", outcome: outcome{200, time.Millisecond}},
		{peer: "slow", outcome: outcome{200, time.Hour}},
		{peer: "long", outcome: outcome{202, time.Millisecond}},
		{peer: "broken", failure: "failed"},
	}}
	if got, want := r.losses(), []string{"**short** (1.00% shorter)", "**quick** (sooner)"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSplitStopsAreReadInTheirDirection(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	j := corners()
	j.Grid = j.Grid.WithArrows(func(c grid.Cell) (grid.Move, bool) { return grid.Right, c.Y == 0 })
	m, err := newMatrix(t.Context(), j, true)
	if err != nil {
		t.Fatal(err)
	}
	for _, order := range [][]int{{0, 4, 1, 5, 2, 6, 3, 7}, {0, 7, 3, 6, 2, 5, 1, 4}} {
		if length, err := m.length(order); length != 10 || err != nil {
			t.Errorf("once round the corners is %v, %v", length, err)
		}
	}
}
