package mapfile

import (
	"io"

	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile/internal/places"
)

// PlaceOptions tunes the reading of a file of places.
type PlaceOptions struct {
	Name string // the file's name, for messages
	// Cells takes x and y for cells even on a map whose frame is in metres.
	Cells bool

	Sheet    string // the worksheet of a workbook; by default the first
	Encoding string // of text, as in windows-1252; by default UTF-8

	// KeepBad puts the rows of targets that name no place into Targets.Bad. Without
	// it they are an error, which lists them all.
	KeepBad bool
}

// Targets is a table of places. Its fields are:
//
//	Header   []string    // the names of the columns
//	Cells    []grid.Cell // one for each row
//	Bad      []BadRow    // the rows that name no place, under PlaceOptions.KeepBad
//	Warnings []string
//
// These methods take the place of a row in Cells:
//
//	Row(i) []string          // its fields
//	Values(i) []Value        // the same, with their types
//	File(i), Line(i)         // where it stands
//	Label(i) string          // its name
//	Yaw(i) (float64, bool)   // the heading to take there, in radians
//
// and these concern the whole table:
//
//	Column(name) (int, bool)
//	HasLabels() bool
//	Numbers(column, blank) (values, warnings, err) // an empty field is blank, or a mistake if that is NaN
//	Groups(column) (*Grouping, error)
//	Join(more...) *Targets   // several files as one table
//	Files() int              // how many that is
//	PlaceColumns() []int     // x and y, or the one column of names or pairs
//	NamesShelves() bool      // that column holds names
type Targets = places.Targets

// A BadRow is a row whose place is empty, unknown or no number. Its fields are:
//
//	File         string
//	Line         int
//	Name, Reason string
//	Values       []Value // one for each column
type BadRow = places.BadRow

// A Value is one field of a table. Its Text is as the file has it. If its Kind is
// not zero, it is a number, a date or a truth value, and Value holds it as a
// spreadsheet would.
type Value = workbook.Cell

// A Grouping is a table split by the values of one column. Its fields are:
//
//	Groups   []Group  // in the order in which the table first names them
//	Bad      []BadRow // the rows that belong to none
//	Warnings []string
type Grouping = places.Grouping

// A Group is the rows that share a value, such as the picks of one order:
//
//	Name  string
//	Rows  []int       // in the table
//	Cells []grid.Cell // of those rows
//	Bad   []BadRow    // the rows of this name that have no place
type Group = places.Group

// A Route is anyone's route, not yet checked. It has either Points or Moves:
//
//	Points    []grid.Point // in cell coordinates, where a cell's centre is a whole number
//	Stepwise  bool         // Points lists every cell entered, not only the corners
//	OnlyStops bool         // Points lists a tour's stops, without the start or the corners
//	Moves     []grid.Move  // from a start that the file does not give
//	Warnings  []string
type Route = places.Route

// A Trip is one of the Trips of a [Route], which a file of several trips has: the
// Robot that drives it, from 1, and a Route of its own.
type Trip = places.Trip

// A Stop is one of the Stops of a [Route]: its place At, and the Targets that it serves.
type Stop = places.Stop

// A ListedTrip is what the method Trips of [Targets] finds: the Rows that a Robot serves in one trip.
type ListedTrip = places.ListedTrip

// ReadTargets reads up to 2 million places on m from YAML or JSON, such as a Nav2
// waypoint file, or from a table or a worksheet, with or without a header, that has
// columns x and y, a column of pairs, or a column of the names of m's shelves.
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

// Bin is [Map.Shelf] for a name that may go on after a separator, as the bin A-03-2
// lies on the shelf A-03.
func (m *Map) Bin(name string) (Shelf, bool) {
	if m.check() != nil {
		return Shelf{}, false
	}
	i, ok := places.FindBin(m.layout(), name)
	if !ok {
		return Shelf{}, false
	}
	return m.Shelves[i], true
}
