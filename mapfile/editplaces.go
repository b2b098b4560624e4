package mapfile

import (
	"cmp"
	"path"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/mapfile/internal/places"
)

// A TargetEdit moves, removes or adds one row of a list of targets.
type TargetEdit struct {
	Row int        // its place in Targets.Cells before any of the edits, or -1 for a new row
	To  *grid.Cell // where it goes, which may be a shelf; nil removes it
	// A new row is empty but for its place and these, by the heading of their column.
	Values map[string]string
}

// EditTargets changes rows of the list in data, and returns the new file and the
// number of its rows.
//
// In text, every other byte stays as it is. A workbook comes back as the one worksheet
// that was read, with the types of its cells, and YAML or JSON as CSV. It is an error
// to move a row of a list that names shelves to a cell that has none.
func (m *Map) EditTargets(data []byte, opt PlaceOptions, edits []TargetEdit) (File, int, error) {
	if err := m.check(); err != nil {
		return File{}, 0, err
	}
	own := make([]places.Edit, len(edits))
	for i, edit := range edits {
		own[i] = places.Edit(edit)
	}
	edited, extension, rows, err := places.EditTargets(m.layout(), data, places.Options(opt), own)
	if err != nil {
		return File{}, 0, err
	}
	return File{withExtension(opt.Name, cmp.Or(extension, path.Ext(opt.Name))), edited}, rows, nil
}
