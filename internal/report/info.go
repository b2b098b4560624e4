package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/render"
)

// Info tells and draws how a map was read.
type Info struct {
	Title    string
	Map      *mapfile.Map
	Grid     *grid.Grid // as the robot sees it
	Units    grid.Units
	Start    *grid.Cell
	Warnings []string
}

// No returns false: a map that was read is an answer.
func (n *Info) No() bool { return false }

// Write writes [Text], [JSON] or a picture.
func (n *Info) Write(w io.Writer, form Form, style Style) error {
	s := n.survey()
	switch form {
	case Text:
		return n.text(w, style, s)
	case JSON:
		return writeJSON(w, n.json(s))
	}
	return draw(w, form, n.picture(s))
}

// A survey counts cells.
type survey struct {
	free, blocked, unknown int         // as read
	standable, reachable   int         // for the robot
	reached                []bool      // by index; nil with no start
	gaps                   []grid.Cell // the two of a maze with no marks
}

func (n *Info) survey() survey {
	var s survey
	s.free, s.blocked, s.unknown = n.Map.Counts()
	if maze, ok := n.Map.ThroughGaps(); ok {
		s.gaps = []grid.Cell{*maze.Start, maze.Exits[0]}
	}
	if n.Start != nil {
		s.reached = n.Grid.Reachable(*n.Start)
	}
	for _, reached := range s.reached {
		if reached {
			s.reachable++
		}
	}
	for y := range n.Grid.Height() {
		for x := range n.Grid.Width() {
			if n.Grid.Open(grid.Cell{X: x, Y: y}) {
				s.standable++
			}
		}
	}
	return s
}

func (n *Info) moves() int {
	if n.Grid.Diagonals() {
		return 8
	}
	return 4
}

// face returns the cell of a shelf that is reached from its aisle.
func face(shelf mapfile.Shelf) grid.Cell {
	for _, c := range shelf.Cells {
		if m, beside := c.MoveTo(shelf.Aisle); beside && !m.Diagonal() {
			return c
		}
	}
	return shelf.Cells[0]
}

// InfoJSON tells how a map was read. Its counts are of cells.
type InfoJSON struct {
	Format     mapfile.Format  `json:"format"`
	Legend     string          `json:"legend,omitzero"`
	Width      int             `json:"width"`
	Height     int             `json:"height"`
	Free       int             `json:"free"`
	Blocked    int             `json:"blocked"`
	Unknown    int             `json:"unknown"`
	Resolution *float64        `json:"resolution"` // Metres a cell; null if the map has no scale.
	Origin     *[2]float64     `json:"origin"`     // The bottom-left corner, in metres.
	Warnings   []string        `json:"warnings"`
	Moves      int             `json:"moves"`
	AnyAngle   bool            `json:"any_angle,omitzero"` // The robot drives straight lines at any angle.
	Standable  int             `json:"standable"`          // Cells where the body fits.
	Reachable  *int            `json:"reachable,omitzero"` // Cells that it can reach from the start.
	Start      *PlaceJSON      `json:"start,omitzero"`
	Targets    List[PlaceJSON] `json:"targets"`
	Exits      List[PlaceJSON] `json:"exits"`
	Shelves    List[ShelfJSON] `json:"shelves"`
	Colours    []ColourJSON    `json:"colours,omitzero"` // The fills of a workbook.
	Gaps       []PlaceJSON     `json:"gaps,omitzero"`    // The two openings of a maze with no marks, between which a route runs.
	GroundJSON
}

// ColourJSON tells how one fill of a workbook was taken.
type ColourJSON struct {
	Fill  string `json:"fill"`          // As in #ffcc00.
	Role  string `json:"role,omitzero"` // floor, wall, start, target or exit; absent if the values of its cells decide.
	Why   string `json:"why"`
	Cells int    `json:"cells"`
}

// ShelfJSON is a named place of a map.
type ShelfJSON struct {
	Name string `json:"name"`
	PlaceJSON
	ServedFrom *PlaceJSON `json:"served_from,omitzero"` // The floor beside it, if there is any.
}

func (n *Info) json(s survey) InfoJSON {
	m, u := n.Map, n.Units
	j := InfoJSON{
		Format: m.Format, Legend: m.Legend, Width: n.Grid.Width(), Height: n.Grid.Height(),
		Free: s.free, Blocked: s.blocked, Unknown: s.unknown, Warnings: n.Warnings,
		Moves: n.moves(), AnyAngle: n.Grid.AnyAngle(), GroundJSON: groundJSON(u, n.Grid), Standable: s.standable,
		Targets: placesJSON(u, m.Targets), Exits: placesJSON(u, m.Exits),
	}
	if u.World.Scaled() {
		j.Resolution = &u.World.Resolution
		j.Origin = &[2]float64{u.World.Origin.X, u.World.Origin.Y}
	}
	if n.Start != nil {
		j.Reachable = &s.reachable
		j.Start = new(placeJSON(u, *n.Start))
	}
	for _, colour := range m.Colours {
		j.Colours = append(j.Colours, ColourJSON(colour))
	}
	for _, gap := range s.gaps {
		j.Gaps = append(j.Gaps, placeJSON(u, gap))
	}
	j.Shelves = listOf(m.Shelves, func(_ int, shelf mapfile.Shelf) ShelfJSON {
		item := ShelfJSON{Name: shelf.Name, PlaceJSON: placeJSON(u, face(shelf))}
		if shelf.Served {
			item.ServedFrom = new(placeJSON(u, shelf.Aisle))
		}
		return item
	})
	return j
}

func (n *Info) size() string {
	w, h := n.Grid.Width(), n.Grid.Height()
	text := fmt.Sprintf("%d x %d cells", w, h)
	if side := n.Units.World.Resolution; side > 0 {
		text += fmt.Sprintf(" of %s m: %s x %s m", spell.Decimal(side, 6), spell.Decimal(float64(w)*side, 2), spell.Decimal(float64(h)*side, 2))
	}
	return text
}

func (s survey) String() string {
	text := fmt.Sprintf("%s free, %s blocked", spell.Thousands(s.free), spell.Thousands(s.blocked))
	if s.unknown > 0 {
		text += fmt.Sprintf(", %s unknown", spell.Thousands(s.unknown))
	}
	return text
}

func (n *Info) picture(s survey) render.Picture {
	p := render.Picture{Grid: n.Grid, Frame: n.Units.Places, Scale: n.Units.Scale, Title: n.Title, Caption: []string{n.size(), s.String()}}
	for _, shelf := range n.Map.Shelves {
		// One cell bears the name and points to the aisle; the others are only filled in.
		mark := render.Mark{Kind: render.Shelf, At: face(shelf).Point(), Name: shelf.Name, Served: shelf.Aisle.Point()}
		if !shelf.Served {
			mark.Kind = render.Skipped
		}
		p.Marks = append(p.Marks, mark)
		for _, c := range shelf.Cells {
			if c.Point() != mark.At {
				p.Marks = append(p.Marks, render.Mark{Kind: render.Shelf, At: c.Point(), Served: c.Point()})
			}
		}
	}
	p.Marks = append(p.Marks, render.Marks(render.Target, n.Map.Targets...)...)
	p.Marks = append(p.Marks, render.Marks(render.Exit, n.Map.Exits...)...)
	if n.Start != nil {
		p.Marks = append(p.Marks, render.Marks(render.Start, *n.Start)...)
		if s.reachable < s.standable {
			cutOff := func(c grid.Cell) bool { return n.Grid.Open(c) && !s.reached[n.Grid.Index(c)] }
			p.Areas = []render.Area{{Kind: render.OutOfReach, Label: "cut off from the start", Has: cutOff}}
		}
	}
	return p
}

func (n *Info) text(w io.Writer, style Style, s survey) error {
	p, m := newPage(w, style), n.Map
	fact := func(name string, parts ...string) {
		if len(parts) > 0 {
			p.line(fmt.Sprintf("%-8s%s", name, strings.Join(parts, ", ")))
		}
	}
	p.headline(n.Title)
	if m.Legend != "" {
		fact("format", string(m.Format), "legend "+m.Legend)
	} else {
		fact("format", string(m.Format))
	}
	fact("size", n.size())
	fact("cells", s.String())
	fact("places", n.Units.Extent(n.Grid))
	ground := groundJSON(n.Units, n.Grid)
	fact("terrain", ground.terrainFacts()...)
	fact("ground", ground.otherFacts()...)
	robot := []string{spell.Count(n.moves(), "move")}
	if n.Grid.AnyAngle() {
		robot[0] = "any angle"
	}
	if s.standable < s.free {
		robot = append(robot, "fits on "+spell.Count(s.standable, "cell"))
	}
	if n.Start != nil {
		robot = append(robot, fmt.Sprintf("reaches %s from the start %s", spell.Count(s.reachable, "cell"), n.Units.Place(*n.Start)))
	}
	fact("robot", robot...)
	var marked []string
	if len(m.Targets) > 0 {
		marked = append(marked, spell.Count(len(m.Targets), "target"))
	}
	if len(m.Exits) > 0 {
		marked = append(marked, spell.Count(len(m.Exits), "exit"))
	}
	if len(m.Shelves) > 0 {
		marked = append(marked, spell.Count(len(m.Shelves), "name"))
	}
	if s.gaps != nil {
		marked = append(marked, fmt.Sprintf("none; the outer wall has gaps at %s and %s", n.Units.Place(s.gaps[0]), n.Units.Place(s.gaps[1])))
	}
	fact("marks", marked...)
	p.drawing(n.picture(s))
	p.rows = longList
	p.table([]string{"fill", "cells", "read as", "why"}, len(m.Colours), "fills", func(i int) []string {
		colour := m.Colours[i]
		return []string{colour.Fill, spell.Thousands(colour.Cells), cmp.Or(colour.Role, "its values"), colour.Why}
	})
	p.table([]string{"shelf", "at", "served from"}, len(m.Shelves), "shelves", func(i int) []string {
		shelf, from := m.Shelves[i], "nowhere"
		if shelf.Served {
			from = n.Units.Place(shelf.Aisle)
		}
		return []string{shelf.Name, n.Units.Place(face(shelf)), from}
	})
	return p.flush()
}
