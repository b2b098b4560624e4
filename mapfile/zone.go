package mapfile

import (
	"bytes"
	"io"
	"iter"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
)

// A Zone is a set of cells of one floor. It costs time and memory in proportion
// to its own height and outline, not to the map. It is safe for concurrent use.
type Zone struct {
	Warnings []string // of how its file was read

	top  int
	rows [][]span // from row top downwards; each from the left, and not overlapping
}

// A span is the columns from first to last, both included.
type span struct{ first, last int }

// Has reports whether c is in the zone. It suits [grid.Grid.WithKeepOut] and the
// zone of package cover.
func (z *Zone) Has(c grid.Cell) bool {
	if c.Y < z.top || c.Y >= z.top+len(z.rows) {
		return false
	}
	row := z.rows[c.Y-z.top]
	i, _ := slices.BinarySearchFunc(row, c.X, func(s span, x int) int { return s.last - x })
	return i < len(row) && row[i].first <= c.X
}

// Cells yields the cells of the zone, row by row.
func (z *Zone) Cells() iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for i, row := range z.rows {
			for _, s := range row {
				for x := s.first; x <= s.last; x++ {
					if !yield(grid.Cell{X: x, Y: z.top + i}) {
						return
					}
				}
			}
		}
	}
}

// Union returns the cells that are in any of zones.
func Union(zones ...*Zone) *Zone {
	all := new(Zone)
	for _, z := range zones {
		for i, row := range z.rows {
			for len(all.rows) <= z.top+i {
				all.rows = append(all.rows, nil)
			}
			all.rows[z.top+i] = append(all.rows[z.top+i], row...)
		}
	}
	for y, row := range all.rows {
		all.rows[y] = merged(row)
	}
	return all
}

// merged sorts spans, and joins those that meet.
func merged(spans []span) []span {
	slices.SortFunc(spans, func(a, b span) int { return a.first - b.first })
	joined := spans[:0]
	for _, s := range spans {
		if last := len(joined) - 1; last >= 0 && s.first <= joined[last].last+1 {
			joined[last].last = max(joined[last].last, s.last)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
}

// Zone returns the zone that text gives: two opposite corners as in "1,2,3,4", each
// corner of a polygon in turn, or the name of a file that holds a mask or corners.
// open opens that file, and the image that it may name. A zone that holds no
// floor is an error.
func (f *Floor) Zone(text string, open func(name string) (io.ReadCloser, error)) (*Zone, error) {
	var corners []grid.Point
	var zone *Zone
	var warnings []string
	if numbers, ok := parseNumbers(text); !ok {
		mask, route, err := f.MaskOrRoute(text, open)
		switch {
		case err != nil:
			return nil, err
		case mask != nil:
			zone, warnings = f.cellsOf(mask), mask.Warnings
		default:
			corners, warnings = route.Points, route.Warnings
		}
	} else if len(numbers)%2 == 0 {
		for xy := range slices.Chunk(numbers, 2) {
			corners = append(corners, f.Units.Places.FromWorld(grid.Point{X: xy[0], Y: xy[1]}))
		}
	}
	if zone == nil && len(corners) < 2 {
		return nil, fault.New("give two opposite corners as X,Y,X,Y, or each corner of a polygon in turn, or a file", "%s: this is not a zone", text)
	}
	if zone == nil {
		zone = f.polygon(corners)
	}
	zone.Warnings = warnings
	for c := range zone.Cells() {
		if kind := f.Grid.Kind(c); kind == grid.Free || kind == grid.Margin {
			return zone, nil
		}
	}
	return nil, fault.New("places are "+f.Units.Extent(f.Grid), "%s: the zone has no floor in it", text)
}

// parseNumbers reads a list such as "1,2,3,4", "1,2 3,4" or "[(1, 2), (3, 4)]".
func parseNumbers(text string) (numbers []float64, ok bool) {
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(",;: \t\n()[]", r) }) {
		v, ok := spell.ParseNumber(field)
		if !ok {
			return nil, false
		}
		numbers = append(numbers, v)
	}
	return numbers, true
}

func (f *Floor) cellsOf(mask *Mask) *Zone {
	z := &Zone{rows: make([][]span, f.Grid.Height())}
	for y := range z.rows {
		var row []span
		for x := range f.Grid.Width() {
			switch last := len(row) - 1; {
			case !mask.Has(grid.Cell{X: x, Y: y}):
			case last >= 0 && row[last].last == x-1:
				row[last].last = x
			default:
				row = append(row, span{x, x})
			}
		}
		z.rows[y] = row
	}
	return z
}

// polygon returns the cells whose centres are in a polygon or on its outline. Two
// corners stand for a rectangle.
func (f *Floor) polygon(corners []grid.Point) *Zone {
	const hair = 1e-6
	if a, b := corners[0], corners[1]; len(corners) == 2 {
		top, bottom := min(a.Y, b.Y)-2*hair, max(a.Y, b.Y)+2*hair
		corners = []grid.Point{{X: a.X, Y: top}, {X: b.X, Y: top}, {X: b.X, Y: bottom}, {X: a.X, Y: bottom}}
	}
	high, low := math.Inf(1), math.Inf(-1)
	for _, p := range corners {
		high, low = min(high, p.Y), max(low, p.Y)
	}
	rows := within(high-hair, low+hair, f.Grid.Height())
	z := &Zone{top: rows.first}
	for y := rows.first; y <= rows.last; y++ {
		// A cell is on the outline if the line a hair above or below it is inside.
		xs := slices.Concat(crossings(corners, float64(y)-hair), crossings(corners, float64(y)+hair))
		var row []span
		for inside := range slices.Chunk(xs, 2) {
			if s := within(inside[0]-1e3*hair, inside[1]+1e3*hair, f.Grid.Width()); s.first <= s.last {
				row = append(row, s)
			}
		}
		z.rows = append(z.rows, merged(row))
	}
	return z
}

// within returns the whole numbers between from and to, of those from 0 to n-1.
func within(from, to float64, n int) span {
	first := min(max(math.Ceil(from), 0), float64(n))
	last := min(max(math.Floor(to), -1), float64(n-1))
	return span{int(first), int(last)}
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

// MaskOrRoute reads a file that holds either, and returns the one that it is.
// open opens the file, and the image that it may name.
func (f *Floor) MaskOrRoute(name string, open func(name string) (io.ReadCloser, error)) (*Mask, *Route, error) {
	if open == nil {
		return nil, nil, fault.New("", "%s: there is no function to open this file", name)
	}
	file, err := open(name)
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		return nil, nil, err
	}
	// The mask is tried first, because it must fit the map, whereas any table of
	// numbers passes for points.
	mask, maskErr := f.Map.ReadMask(bytes.NewReader(content), Options{Name: name, Open: open, Sheet: f.MaskSheet, Encoding: f.Encoding})
	if maskErr == nil {
		table.NameSheetOption("Floor.MaskSheet", nil, mask.Warnings)
		return mask, nil, nil
	}
	firstLine, _, _ := bytes.Cut(bytes.TrimSpace(content), []byte{'\n'})
	if row, _ := parseNumbers(string(bytes.TrimSpace(firstLine))); len(row) > 4 && len(bytes.Trim(content, "01,;[] \t\r\n")) == 0 {
		return nil, nil, maskErr // Long rows of 0 and 1 are a mask that does not fit.
	}
	route, err := f.Map.ReadRoute(bytes.NewReader(content), PlaceOptions{Name: name, Cells: f.Robot.Cells, Sheet: f.MaskSheet, Encoding: f.Encoding})
	if err == nil {
		table.NameSheetOption("Floor.MaskSheet", nil, route.Warnings)
	}
	// If it is neither, its name says which was meant.
	if err != nil && !slices.Contains([]string{".json", ".csv", ".tsv", ".goal", ".moves", ".mission"}, strings.ToLower(filepath.Ext(name))) {
		err = maskErr
	}
	table.NameSheetOption("Floor.MaskSheet", err, nil)
	return nil, route, err
}
