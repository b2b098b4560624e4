// Package layout holds what the readers of maps share: their options and their
// result, legends, and the way from rows of symbols to a grid with shelves.
package layout

import (
	"fmt"
	"io"

	"github.com/tilewalk/tilewalk/grid"
)

// A Format is a kind of map file.
type Format string

// The formats, as package layout names them.
const (
	ROS      Format = "ros"
	Image    Format = "image"
	MovingAI Format = "movingai"
	Text     Format = "text"
	Drawing  Format = "drawing"
	Sheet    Format = "sheet"

	NotMap Format = "places" // what a list of places is decided to be
)

// Options are those of package layout, checked and parsed.
type Options struct {
	Name       string
	Open       func(path string) (io.ReadCloser, error)
	Format     Format // "" to go by the content
	Spec       *Spec
	FreeThresh *float64
	Resolution float64

	Size  int64 // of the file, if that is known
	Mask  bool  // only the blocked cells matter
	Costs bool  // fill in Map.Costs of a ROS map, and not its Grid
}

// A Map is what a reader finds. Package mapfile describes its fields.
type Map struct {
	Grid       *grid.Grid
	Frame      grid.Frame
	Resolution float64

	Format Format
	Legend string
	Line   int

	Start      *grid.Cell
	Targets    []grid.Cell
	Exits      []grid.Cell
	Compass    *int
	Shelves    []Shelf
	ShelfIndex map[string]int // by ShelfKey

	Colours  []Colour
	Warnings []string

	Key   *Key        // the symbol of each cell; nil for an image
	Rows  [2]int      // the first and last line of the rows of a text or a drawing
	Gaps  []grid.Cell // of a drawing: one cell at each opening in its outer wall
	Costs []uint8     // of each cell of an image, from 0 to 100; 0 where it is unknown
}

// A Colour tells how a fill of a workbook was taken.
type Colour struct {
	Fill  string // as in "#ffcc00"
	Role  string // "floor", "wall", "start", "target" or "exit"; "" if the values of its cells decide
	Why   string
	Cells int
}

// Warn adds a warning.
func (m *Map) Warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}
