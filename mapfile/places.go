package mapfile

import (
	"io"

	"github.com/tilewalk/tilewalk/mapfile/internal/places"
)

// PlaceOptions tunes the reading of a file of places.
type PlaceOptions struct {
	Name string // the file's name, for messages
	// Cells takes x and y for cells even on a map whose frame is in metres.
	Cells bool
}

// Targets is a table of places. Its fields are:
//
//	Header   []string    // the names of the columns
//	Cells    []grid.Cell // one for each row
//	Warnings []string
//
// Its methods Row, Line and Label take the place of a row in Cells, and Column
// finds a column by its name.
type Targets = places.Targets

// A Route is anyone's route, not yet checked. It has either Points or Moves:
//
//	Points   []grid.Point // in cell coordinates, where a cell's centre is a whole number
//	Stepwise bool         // Points lists every cell entered, not only the corners
//	Moves    []grid.Move  // from a start that the file does not give
//	Warnings []string
type Route = places.Route

// ReadTargets reads up to 2 million places on m from a Nav2 waypoint file, or
// from CSV or TSV, with or without a header, that has columns x and y or a
// column of the names of m's shelves.
func (m *Map) ReadTargets(r io.Reader, opt PlaceOptions) (*Targets, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	return places.ReadTargets(m.layout(), r, places.Options(opt))
}

// ReadRoute reads a route on m: the JSON of a result, a JSON list of points, a
// table as for [Map.ReadTargets], Nav2 waypoints, a FollowPath goal, or moves
// spelt as [grid.Path.Moves] spells them.
func (m *Map) ReadRoute(r io.Reader, opt PlaceOptions) (*Route, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	return places.ReadRoute(m.layout(), r, places.Options(opt))
}
