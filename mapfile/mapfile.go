// Package mapfile reads maps, and the files that name places on them, as people
// and their tools save them.
//
// Start with [Read] or [ReadFile]. The format is known from the content: a ROS
// map, an image, a Moving AI map, text, a maze drawing, CSV or a workbook.
// [ReadAll] streams the many floors of one text. A [Map] then reads its own
// targets, masks and routes.
//
// A mistake in a file is a [*ParseError]. Reading takes time and memory in
// proportion to the input, and a size that a header claims is checked against
// [grid.CheckSize] before anything is allocated for it.
package mapfile

import (
	"io"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile/internal/layout"
)

// A Format is a kind of map file.
type Format string

// The formats that are read.
const (
	ROS      Format = "ros"      // a YAML file and the image that it names
	Image    Format = "image"    // a PNG, PGM, PBM, PPM, BMP, TIFF or JPEG on its own
	MovingAI Format = "movingai" // the .map files of the Moving AI benchmarks
	Text     Format = "text"     // one symbol for each cell
	Drawing  Format = "drawing"  // a maze with posts, and walls between its cells
	Sheet    Format = "sheet"    // a workbook, CSV, TSV or a matrix of numbers
)

func (f Format) String() string { return string(f) }

// Formats returns every format.
func Formats() []Format { return []Format{ROS, Image, MovingAI, Text, Drawing, Sheet} }

// Options tunes the reading of a map. The zero value reads any format but ROS,
// which needs Open.
type Options struct {
	// Name is the file's path. It stands in messages, and a ROS map's image is
	// looked for from its folder.
	Name string
	// Open opens the image of a ROS map. Nothing else is ever opened, so Open
	// decides what a YAML file from a stranger can reach.
	Open func(path string) (io.ReadCloser, error)

	Format   Format // overrules the format that the content suggests
	Sheet    string // the worksheet of a workbook; by default the first
	Encoding string // of text that is not UTF-8, as in windows-1252

	// Legend is mclean, compass, countluck, blocks or binary; or a list such as
	// "wall=#,floor=.,start=@,target=$,exit=E"; or a name followed by additions,
	// as in "binary,start=2". If it is empty, the symbols decide.
	//
	// In a sheet a value may be a word, a number or a fill such as #ffcc00, and
	// "wall=others" gives a role to all that has none: "floor=-1,wall=others".
	Legend string
	// Floor lists symbols and words that are floor whatever the legend says, such
	// as those of terrain and links. [Map.Cells] finds them.
	Floor []string
	// PreferExits reads * as an exit, not a target, where the other symbols
	// leave both open.
	PreferExits bool

	FreeThresh *float64 // replaces the free_thresh of a ROS map or an image
	Resolution float64  // metres per cell, for a map that does not say

	// Warn, if set, gets the warnings that no map can carry: those about the lines
	// after the last map that [ReadAll] has yielded, and those before an error.
	Warn func(warning string)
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
	Compass *int     // the k of a header "n m k"
	Shelves []Shelf  // in the order of their first cells
	Colours []Colour // the fills of a workbook, in the same order

	Warnings []string // what the user should know of how the file was read

	shelfIndex map[string]int
	key        *layout.Key // the symbol of each cell; nil for an image
	gaps       []grid.Cell // in the outer wall of a drawing
}

// A Colour tells how one fill of a workbook was taken. Its fields are:
//
//	Fill  string // as in "#ffcc00"
//	Role  string // "floor", "wall", "start", "target" or "exit"; "" if the values of its cells decide
//	Why   string // the reason, as in "it is pale"
//	Cells int    // how many have this fill
type Colour = layout.Colour

func mapOf(l *layout.Map) *Map {
	if l == nil {
		return nil
	}
	return &Map{
		Grid: l.Grid, Frame: l.Frame, Resolution: l.Resolution,
		Format: Format(l.Format), Legend: l.Legend, Line: l.Line,
		Start: l.Start, Targets: l.Targets, Exits: l.Exits, Compass: l.Compass,
		Shelves: l.Shelves, shelfIndex: l.ShelfIndex, Colours: l.Colours, Warnings: l.Warnings,
		key: l.Key, gaps: l.Gaps,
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

// Cells returns the cells that hold a symbol of a text or of a Moving AI map, or a
// word or a fill of a sheet, row by row. It returns nil if there are none.
func (m *Map) Cells(symbol string) []grid.Cell {
	if m == nil || m.key == nil || symbol == "" {
		return nil
	}
	if i, ok := m.shelfIndex[layout.ShelfKey(symbol)]; ok && i < len(m.Shelves) {
		return slices.Clone(m.Shelves[i].Cells)
	}
	return m.key.Cells(symbol)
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
