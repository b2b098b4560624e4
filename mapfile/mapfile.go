// Package mapfile reads maps, and the files that name places on them, as people
// and their tools save them.
//
// Start with [Read] or [ReadFile]. The format is known from the content: a ROS
// map, an image, a Moving AI map, text, a maze drawing or a spreadsheet saved as
// CSV. [ReadAll] streams the many floors of one text. A [Map] then reads its own
// targets, masks and routes.
//
// A mistake in a file is a [*ParseError]. Reading takes time and memory in
// proportion to the input, and a size that a header claims is checked against
// [grid.CheckSize] before anything is allocated for it.
package mapfile

import (
	"io"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A Format is a kind of map file.
type Format string

// The formats that are read.
const (
	ROS      Format = "ros"      // a YAML file and the image that it names
	Image    Format = "image"    // a PGM, PNG, BMP or JPEG on its own
	MovingAI Format = "movingai" // the .map files of the Moving AI benchmarks
	Text     Format = "text"     // one symbol for each cell
	Drawing  Format = "drawing"  // a maze with posts, and walls between its cells
	Sheet    Format = "sheet"    // a spreadsheet saved as CSV or TSV
)

// Options tunes the reading of a map. The zero value reads any format but ROS,
// which needs Open.
type Options struct {
	// Name is the file's path. It stands in messages, and a ROS map's image is
	// looked for from its folder.
	Name string
	// Open opens the image of a ROS map. Nothing else is ever opened, so Open
	// decides what a YAML file from a stranger can reach.
	Open func(path string) (io.ReadCloser, error)

	// Legend is mclean, compass, countluck, blocks or binary; or a list such as
	// "wall=#,floor=.,start=@,target=$,exit=E"; or a name followed by additions,
	// as in "binary,start=2". If it is empty, the symbols decide.
	Legend string
	// PreferExits reads * as an exit, not a target, where the other symbols
	// leave both open.
	PreferExits bool

	FreeThresh *float64 // replaces the free_thresh of a ROS map or an image
	Resolution float64  // metres per cell, for a map that does not say
}

// A Map is a grid and all else that its file says. Its methods are safe for
// concurrent use.
type Map struct {
	Grid *grid.Grid // with four moves, whatever [Map.Moves] says
	// Frame is scaled for ROS maps, and for images read with a resolution.
	// On all others, places are cells.
	Frame      grid.Frame
	Resolution float64 // metres per cell; 0 if not known

	Format Format
	Legend string // the legend of a text, a drawing or a sheet
	Line   int    // where such a map begins in its file, from 1

	Start   *grid.Cell // nil if none is marked
	Targets []grid.Cell
	Exits   []grid.Cell
	Compass *int    // the k of a header "n m k"
	Shelves []Shelf // in the order of their first cells

	Warnings []string // what the user should know of how the file was read

	shelfIndex map[string]int
}

func mapOf(l *layout.Map) *Map {
	return &Map{
		Grid: l.Grid, Frame: l.Frame, Resolution: l.Resolution,
		Format: Format(l.Format), Legend: l.Legend, Line: l.Line,
		Start: l.Start, Targets: l.Targets, Exits: l.Exits, Compass: l.Compass,
		Shelves: l.Shelves, shelfIndex: l.ShelfIndex, Warnings: l.Warnings,
	}
}

// layout returns what the readers of places need of m, which its user may have changed.
func (m *Map) layout() *layout.Map {
	return &layout.Map{Grid: m.Grid, Frame: m.Frame, Resolution: m.Resolution, Start: m.Start, Shelves: m.Shelves, ShelfIndex: m.shelfIndex}
}

// A Shelf is the cells of a sheet that hold one name. They are blocked. Its fields are:
//
//	Name   string
//	Cells  []grid.Cell // in row-by-row order
//	Aisle  grid.Cell   // the floor cell that serves it: the nearest to its middle that the start can reach
//	Served bool        // false if no floor lies beside it; Aisle is then its first cell
type Shelf = layout.Shelf

// Shelf finds a shelf by its name, in any letter case.
func (m *Map) Shelf(name string) (Shelf, bool) {
	if m == nil {
		return Shelf{}, false
	}
	if i, ok := m.layout().FindShelf(name); ok {
		return m.Shelves[i], true
	}
	return Shelf{}, false
}

// Moves returns the number of moves usual for the format: 8 on ROS maps, images
// and Moving AI maps, and 4 on the rest.
func (m *Map) Moves() int {
	if m.Format == ROS || m.Format == Image || m.Format == MovingAI {
		return 8
	}
	return 4
}

// Counts returns the number of cells of each kind.
func (m *Map) Counts() (free, blocked, unknown int) {
	if m.check() != nil {
		return 0, 0, 0
	}
	var counts [256]int
	for y := range m.Grid.Height() {
		for x := range m.Grid.Width() {
			counts[m.Grid.Kind(grid.Cell{X: x, Y: y})]++
		}
	}
	return counts[grid.Free], counts[grid.Blocked], counts[grid.Unknown]
}
