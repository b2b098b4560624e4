package job

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/cover"
	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/report"
	"github.com/tilewalk/tilewalk/mapfile"
)

// zone returns the cells that one --zone names.
func (f *Floor) zone(env Env, text string) (has func(grid.Cell) bool, err error) {
	fail := func(msg, hint string) (func(grid.Cell) bool, error) {
		return nil, &fault.Error{Msg: fmt.Sprintf("--zone %s: %s", text, msg), Hint: hint}
	}
	var corners []grid.Point
	if numbers, ok := parseNumbers(text); !ok {
		has, corners, err = f.maskOrPoints(env, text)
		if err != nil {
			return nil, err
		}
	} else if len(numbers)%2 == 0 {
		for xy := range slices.Chunk(numbers, 2) {
			corners = append(corners, f.Units.Places.FromWorld(grid.Point{X: xy[0], Y: xy[1]}))
		}
	}
	if has == nil {
		if len(corners) < 2 {
			return fail("this is not a zone", "give two opposite corners as X,Y,X,Y, or each corner of a polygon in turn, or a file")
		}
		has = polygon(corners)
	}
	for i := range f.Grid.Width() * f.Grid.Height() {
		c := f.Grid.Cell(i)
		if kind := f.Grid.Kind(c); (kind == grid.Free || kind == grid.Margin) && has(c) {
			return has, nil
		}
	}
	return fail(cover.ErrEmptyZone.Error(), f.extent())
}

// parseNumbers reads a list such as "1,2,3,4", "1,2 3,4" or "[(1, 2), (3, 4)]".
func parseNumbers(text string) (numbers []float64, ok bool) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;: \t\n()[]", r) }) {
		v, ok := parseNumber(field)
		if !ok {
			return nil, false
		}
		numbers = append(numbers, v)
	}
	return numbers, true
}

// polygon returns the cells whose centres are in a polygon or on its outline. Two
// corners stand for a rectangle. It is quickest when asked row by row, and is
// not safe for concurrent use.
func polygon(corners []grid.Point) func(grid.Cell) bool {
	const hair = 1e-6
	if a, b := corners[0], corners[1]; len(corners) == 2 {
		between := func(v int, a, b float64) bool { return float64(v) >= min(a, b)-hair && float64(v) <= max(a, b)+hair }
		return func(c grid.Cell) bool { return between(c.X, a.X, b.X) && between(c.Y, a.Y, b.Y) }
	}
	// A cell is on the outline if the line a hair above or below it is inside.
	row, above, below := math.MinInt, []float64(nil), []float64(nil)
	inside := func(crossings []float64, x float64) bool {
		i, _ := slices.BinarySearch(crossings, x-1e3*hair)
		return i%2 == 1 || i < len(crossings) && crossings[i] <= x+1e3*hair
	}
	return func(c grid.Cell) bool {
		if c.Y != row {
			row, above, below = c.Y, crossings(corners, float64(c.Y)-hair), crossings(corners, float64(c.Y)+hair)
		}
		return inside(above, float64(c.X)) || inside(below, float64(c.X))
	}
}

// crossings returns, from the left, where the outline of a polygon crosses the line at height y.
func crossings(corners []grid.Point, y float64) []float64 {
	var xs []float64
	for i, a := range corners {
		if b := corners[(i+1)%len(corners)]; (a.Y < y) != (b.Y < y) {
			xs = append(xs, a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X))
		}
	}
	slices.Sort(xs)
	return xs
}

// maskOrPoints reads a file that holds either. The mask is tried first, because
// it must fit the map, whereas any table of numbers passes for points.
func (f *Floor) maskOrPoints(env Env, name string) (func(grid.Cell) bool, []grid.Point, error) {
	content, err := readFile(env, name, io.ReadAll)
	if err != nil {
		return nil, nil, err
	}
	again := env // Standard input cannot be opened twice.
	again.Open = func(path string) (io.ReadCloser, error) {
		if path == name {
			return io.NopCloser(bytes.NewReader(content)), nil
		}
		return env.Open(path)
	}
	mask, maskErr := f.mask(again, name)
	if maskErr == nil {
		return mask, nil, nil
	}
	firstLine, _, _ := bytes.Cut(bytes.TrimSpace(content), []byte{'\n'})
	if row, _ := parseNumbers(string(bytes.TrimSpace(firstLine))); len(row) > 4 && len(bytes.Trim(content, "01,;[] \t\r\n")) == 0 {
		return nil, nil, maskErr // Long rows of 0 and 1 are a mask that does not fit.
	}
	route, err := f.Map.ReadRoute(bytes.NewReader(content), f.placeOptions(name))
	if err != nil {
		// It is neither, so let its name say which was meant.
		if !slices.Contains([]string{".json", ".csv", ".tsv", ".goal", ".moves"}, strings.ToLower(filepath.Ext(name))) {
			err = maskErr
		}
		return nil, nil, err
	}
	env.warn(route.Warnings...)
	points, err := f.polyline(route)
	return nil, points, err
}

// polyline returns the waypoints of a route. Moves begin at the start.
func (f *Floor) polyline(route *mapfile.Route) ([]grid.Point, error) {
	if len(route.Points) > 0 {
		return route.Points, nil
	}
	start, err := f.Start()
	if err != nil {
		return nil, err
	}
	path, err := pathOf(route, start, f.Grid)
	return report.RouteAlong(path, f.Units).Points, err
}
