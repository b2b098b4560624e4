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
)

// Options are those of package layout, checked and parsed.
type Options struct {
	Name       string
	Open       func(path string) (io.ReadCloser, error)
	Legend     string
	Legends    Legends // those that the symbols may choose from
	FreeThresh *float64
	Resolution float64
	Mask       bool // only the blocked cells matter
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

	Warnings []string
}

// Warn adds a warning.
func (m *Map) Warn(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}
