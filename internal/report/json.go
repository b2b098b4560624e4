package report

import (
	"io"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// The types whose names end in JSON are the JSON form of the results. Their tags
// and comments also make the OpenAPI file and the page's types. A field tagged
// omitzero is optional there, and so are the fields of an embedded pointer.

// writeJSON writes v on one line. Unlike the standard library's encoder, this
// one passes a long array on as it goes, and writes a nil slice as [].
func writeJSON(w io.Writer, v any) error {
	options := []jsontext.Options{jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true)}
	return json.MarshalEncode(jsontext.NewEncoder(w, options...), v)
}

// A List is an array that may be too long to hold twice. Its items are worked
// out as they are written.
type List[T any] iter.Seq[T]

// listOf returns the list of what convert makes of each item and its index.
func listOf[S, T any](items []S, convert func(int, S) T) List[T] {
	return func(yield func(T) bool) {
		for i, item := range items {
			if !yield(convert(i, item)) {
				return
			}
		}
	}
}

// MarshalJSONTo implements [json.MarshalerTo].
func (l List[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	err := enc.WriteToken(jsontext.BeginArray)
	var item T // One variable for all, as the encoder makes it escape to the heap.
	for item = range l {
		if err != nil {
			return err
		}
		err = json.MarshalEncode(enc, &item)
	}
	if err != nil {
		return err
	}
	return enc.WriteToken(jsontext.EndArray)
}

// CellsJSON is a list of cells, each as its column and row from 0 at the top left.
type CellsJSON []grid.Cell

// MarshalJSONTo implements [json.MarshalerTo]. A path may have many millions of cells.
func (cells CellsJSON) MarshalJSONTo(enc *jsontext.Encoder) error {
	if len(cells) <= wholeCells {
		text := append(enc.AvailableBuffer(), '[')
		for i, c := range cells {
			if i > 0 {
				text = append(text, ',')
			}
			text = appendCell(text, c)
		}
		return enc.WriteValue(append(text, ']'))
	}
	if err := enc.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	for _, c := range cells {
		if err := enc.WriteValue(appendCell(enc.AvailableBuffer(), c)); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndArray)
}

// wholeCells is the longest list that is handed to the encoder in one piece, which is quicker.
const wholeCells = 1 << 22

func appendCell(text []byte, c grid.Cell) []byte {
	text = append(strconv.AppendInt(append(text, '['), int64(c.X), 10), ',')
	return append(strconv.AppendInt(text, int64(c.Y), 10), ']')
}

// PlaceJSON is a place in the map's own coordinates: metres in its frame, or column and row.
type PlaceJSON struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// WaypointJSON is a place that the robot drives to in a straight line.
type WaypointJSON struct {
	PlaceJSON
	Yaw  float64 `json:"yaw"`           // The heading on which it leaves, in radians.
	Link bool    `json:"link,omitzero"` // It is reached by a link, and not in a straight line.
}

// rounded returns v with that many decimals at most, and never -0.
func rounded(v float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(v*scale)/scale + 0
}

func pointJSON(p grid.Point) PlaceJSON {
	return PlaceJSON{rounded(p.X, spell.PlaceDecimals), rounded(p.Y, spell.PlaceDecimals)}
}

func placeJSON(u grid.Units, c grid.Cell) PlaceJSON { return pointJSON(u.Places.ToWorld(c.Point())) }

func placesJSON(u grid.Units, cells []grid.Cell) List[PlaceJSON] {
	return listOf(cells, func(_ int, c grid.Cell) PlaceJSON { return placeJSON(u, c) })
}

// lengthJSON converts a length in cells to the user's unit.
func lengthJSON(u grid.Units, cells float64) float64 {
	return rounded(u.FromCells(cells), spell.LengthDecimals)
}

func waypointsJSON(r Route) List[WaypointJSON] {
	return listOf(r.Points, func(i int, _ grid.Point) WaypointJSON {
		at, yaw := r.pose(r.Units.Places, i)
		_, linked := slices.BinarySearch(r.Links, i)
		return WaypointJSON{pointJSON(at), rounded(yaw, spell.AngleDecimals), linked}
	})
}
