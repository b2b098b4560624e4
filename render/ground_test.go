package render_test

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/testcase"
	"github.com/tilewalk/tilewalk/render"
	"github.com/tilewalk/tilewalk/tour"
)

func TestTheKeyNamesTheGround(t *testing.T) {
	kinds := make([]grid.Kind, 8)
	kinds[3], kinds[4] = grid.Blocked, grid.Blocked
	g, err := grid.New(8, 1, kinds)
	if err == nil {
		g, err = g.WithRacks([]grid.Cell{{X: 3}}).WithTerrain(func(c grid.Cell) float64 { return map[int]float64{7: 3}[c.X] })
	}
	if err == nil {
		g, err = g.WithLinks(grid.Link{Cells: []grid.Cell{{X: 2}, {X: 5}}, Cost: 4})
	}
	if err != nil {
		t.Fatal(err)
	}
	p := render.Picture{Grid: g.WithArrows(func(c grid.Cell) (grid.Move, bool) { return grid.Right, c.X == 0 }), Scale: 1.5}
	p.SetRoute(grid.Path{{X: 1}, {X: 2}, {X: 5}, {X: 6}}, nil)
	var svg, text bytes.Buffer
	if render.SVG(&svg, p) != nil || render.Text(&text, render.TextOptions{}, p) != nil {
		t.Fatal("the picture cannot be drawn")
	}
	for _, name := range []string{"cost x 3", "one way", "link, cost 6 m", "rack"} {
		if !strings.Contains(svg.String(), name) || !strings.Contains(text.String(), name) {
			t.Errorf("a key lacks %q:\n%s", name, &text)
		}
	}
	if !strings.Contains(svg.String(), "route by a link") || !strings.Contains(svg.String(), ">2 m<") {
		t.Error("the SVG lacks the link taken, or a scale bar in metres")
	}
	if !strings.Contains(text.String(), "###███") {
		t.Errorf("the route is drawn over what the link passes:\n%s", &text)
	}
}

// Links may leave a piece of a route with one point, or the whole of it with no length.
func TestRoutesOnEveryGroundCanBeDrawn(t *testing.T) {
	for seed := range uint64(testcase.Mixes) {
		c := testcase.Ground(seed, testcase.Mix(seed)|testcase.Links, 4, 3, 1+int(seed%3))
		p := tour.Problem{Grid: c.Grid, Start: c.Points[0], Targets: c.Points[1:], SkipUnreachable: true}
		r, err := tour.Plan(t.Context(), p, tour.Options{})
		if err != nil {
			t.Fatal(err)
		}
		var svg bytes.Buffer
		picture := render.Tour(p, r, nil)
		if render.SVG(&svg, picture) != nil || render.Text(io.Discard, render.TextOptions{}, picture) != nil || strings.Contains(svg.String(), "NaN") {
			t.Errorf("seed %d: the route %v cannot be drawn", seed, r.Path)
		}
	}
}
