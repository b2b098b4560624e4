// Package render draws maps and routes: as SVG and PNG for a report, as an
// animated GIF, and as text for a terminal.
//
// Fill in a [Picture] and hand it to [SVG], [PNG], [GIF] or [Text]. Several
// pictures are drawn side by side over one legend. The size of a drawing is
// bounded, however large the map and however long the route.
package render

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// A Picture is a map and what to show on it. Only Grid is required. All places
// are in cell coordinates, and may lie off the map.
type Picture struct {
	Grid  *grid.Grid
	Frame grid.Frame // if scaled, the axes and the scale bar are in metres
	// Scale, in metres a cell, puts the scale bar in metres even where Frame is not scaled.
	Scale   float64
	Title   string
	Caption []string // lines under the title, such as the length and the bound

	Route []grid.Point // a polyline at any angles; see [Line]
	Links []int        // the places in Route that are reached by a link, in rising order
	Trips []Trip       // several polylines, each in a colour of its own
	Marks []Mark
	Areas []Area // later ones lie over earlier ones
	Rooms *Rooms // outlined and named; text leaves them out

	// ToolWidth, in cells, makes [GIF] show the floor being cleaned: the
	// [Cleaned] areas, or with none all floor, as the tool passes over.
	ToolWidth float64
}

// SetUnits gives the picture the frame of a map's places, and the scale of its lengths.
func (p *Picture) SetUnits(u grid.Units) { p.Frame, p.Scale = u.Places, u.Scale }

// SetRoute gives the picture a route on its grid: the line, or if that is nil the path.
func (p *Picture) SetRoute(path grid.Path, line grid.Line) {
	if line == nil && p.Grid != nil {
		line = p.Grid.Line(path, nil)
	}
	p.Route, p.Links = line.Split()
}

// scale returns the metres of a cell, or 0 if lengths are in cells.
func (p *Picture) scale() float64 {
	if p.Frame.Scaled() {
		return p.Frame.Resolution
	}
	return max(p.Scale, 0)
}

// pieces returns the route, cut at its links.
func (t *Trip) pieces() (pieces [][]point) {
	begin := 0
	for _, end := range t.Links {
		if begin < end && end < len(t.Route) {
			pieces, begin = append(pieces, t.Route[begin:end]), end
		}
	}
	return append(pieces, t.Route[begin:])
}

// A Mark points out one place.
type Mark struct {
	Kind   MarkKind
	At     grid.Point
	Number int        // shown on a Stop or a Decision, if positive and there is room
	Name   string     // shown beside the mark, if there is room
	Served grid.Point // for a Shelf, the cell from which it is served; At if none
	Facing grid.Point // the direction of a pointer on the mark, in cell coordinates; zero for none
}

// A MarkKind says what a [Mark] stands for. Each has a shape of its own.
type MarkKind uint8

// The kinds of mark.
const (
	Stop      MarkKind = iota // a place that the route visits
	Start                     // where the route begins
	End                       // where it ends
	Exit                      // a way out of a maze
	Target                    // a place to visit, on a map with no route yet
	Skipped                   // a target that the route does not visit
	Decision                  // a fork on the way out of a maze
	Collision                 // an illegal step
	Shelf                     // a blocked cell that is served from beside it
	markKinds
)

// An Area is a shaded set of cells.
type Area struct {
	Kind  AreaKind
	Label string               // for the legend; if empty, the kind's own name
	Has   func(grid.Cell) bool // asked only about cells on the map
}

// An AreaKind says what an [Area] stands for. Each has a texture of its own.
type AreaKind uint8

// The kinds of area.
const (
	Cleaned    AreaKind = iota // floor that the tool passes over
	Missed                     // floor that it could clean, and does not
	OutOfReach                 // floor that the robot or its tool cannot get to
	Zone                       // floor that the job is confined to
	Done                       // floor that was cleaned before
	Denied                     // floor that only a margin keeps the tool from
	areaKinds
)

// Line returns the ends and the corners of a path, for [Picture.Route].
func Line(path grid.Path) []grid.Point {
	var line []grid.Point
	for i, c := range path {
		if i == 0 || i == len(path)-1 || path.TurnsAt(i) {
			line = append(line, c.Point())
		}
	}
	return line
}

// maxPanels is the most pictures that one drawing shows.
const maxPanels = 24

// choose checks the pictures and returns those to draw. Of too many it takes the
// first, the last and an even spread between, with a note that says so.
func choose(pictures []Picture) (chosen []Picture, note string, err error) {
	if len(pictures) == 0 {
		return nil, "", errors.New("there is no picture to draw")
	}
	chosen = make([]Picture, min(len(pictures), maxPanels))
	for i := range chosen {
		chosen[i] = pictures[i*(len(pictures)-1)/max(len(chosen)-1, 1)]
		if err := chosen[i].check(); err != nil {
			return nil, "", fmt.Errorf("cannot draw the picture: %w", err)
		}
	}
	if len(chosen) < len(pictures) {
		note = fmt.Sprintf("%d of %d are shown", len(chosen), len(pictures))
	}
	return chosen, note, nil
}

func (p *Picture) check() error {
	if p.Grid == nil || p.Grid.Width() == 0 {
		return errors.New("it has no map")
	}
	if !finite(p.Frame.Origin) || !finite(point{X: p.Frame.Resolution, Y: p.ToolWidth}) || !finite(point{X: p.Scale}) {
		return errors.New("its frame or its tool width is not a finite number")
	}
	for _, line := range p.allPieces() {
		for i, at := range line {
			if !finite(at) {
				return fmt.Errorf("point %d of its route is not a finite number", i)
			}
		}
	}
	if p.Rooms != nil && (p.Rooms.Of == nil || slices.ContainsFunc(p.Rooms.Names, func(m Mark) bool { return !finite(m.At) })) {
		return errors.New("its rooms have no cells, or a name has no place")
	}
	for i, m := range p.Marks {
		if m.Kind >= markKinds || !finite(m.At) || !finite(m.Served) {
			return fmt.Errorf("mark %d is of no known kind, or has no place", i)
		}
	}
	for i, a := range p.Areas {
		if a.Kind >= areaKinds || a.Has == nil {
			return fmt.Errorf("area %d is of no known kind, or has no cells", i)
		}
	}
	return nil
}

// finite also refuses numbers so large that their squares would not be.
func finite(p point) bool { return math.Abs(p.X) < 1e100 && math.Abs(p.Y) < 1e100 }
