package web

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/sweep"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile"
)

// fields returns those in which a file, or one worksheet of it, could be sent. Its looks
// narrow them down, and reading it settles what they leave open.
func (f *unknownFile) fields(sheet string, open *mapfile.Map) []string {
	look := mapfile.Identify(f.content, mapfile.Options{Name: f.name, Sheet: sheet})
	is := func(kind mapfile.Kind) bool { return slices.Contains(look.Kinds, kind) }
	switch {
	case is(mapfile.KindMask) && strings.Contains(strings.ToLower(f.name), "speed"):
		return []string{"speed-mask", "keepout", "map"}
	case is(mapfile.KindMask):
		return []string{"keepout", "speed-mask", "map"}
	case is(mapfile.KindRoute):
		return []string{"done", "targets"}
	case is(mapfile.KindMap) && !is(mapfile.KindPlaces):
		if look.Format == mapfile.Sheet && f.axes(sheet) != nil && !f.hasStart(sheet) {
			return []string{"map", "axes"}
		}
		return []string{"map"}
	}

	axes, list := f.axes(sheet), f.list(sheet, open)
	isTable := !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(f.name)))
	switch {
	case list != nil && is(mapfile.KindMap) && !list.NamesShelves():
		return []string{"targets", "map"}
	case list != nil && axes != nil && !isTable:
		return []string{"targets", "axes"} // As in "desk: [1, 2]".
	case list != nil:
		return []string{"targets"}
	case axes != nil && (!isTable || !is(mapfile.KindPlaces) || isRagged(axes)):
		return []string{"axes"}
	case axes != nil:
		return []string{"axes", "states", "targets"}
	case !isTable:
		return []string{"targets", "axes"}
	case is(mapfile.KindMap):
		return []string{"targets", "states", "map"}
	case is(mapfile.KindPlaces):
		return []string{"targets", "states"}
	}
	return nil
}

// list returns the file as a list of places on the open map, or nil if no row names one.
func (f *unknownFile) list(sheet string, open *mapfile.Map) *mapfile.Targets {
	list, err := open.ReadTargets(bytes.NewReader(f.content), mapfile.PlaceOptions{Name: f.name, Sheet: sheet, KeepBad: true})
	// Columns x and y make it a list even if every row has a mistake.
	if err != nil || len(list.Cells) == 0 && len(list.PlaceColumns()) != 2 {
		return nil
	}
	return list
}

// axes returns the file as a sweep, or nil if it is none that has anything to sweep.
func (f *unknownFile) axes(sheet string) sweep.Axes {
	var s sweep.Sweep
	_, err := s.Read(f.name, bytes.NewReader(f.content), table.Options{Sheet: sheet})
	if err != nil || !slices.ContainsFunc(s.Axes, func(a *sweep.Axis) bool { return a.Size > 1 }) {
		return nil
	}
	return s.Axes
}

// isRagged reports whether the axes differ in length, as the columns of a list cannot.
func isRagged(axes sweep.Axes) bool {
	return slices.ContainsFunc(axes, func(a *sweep.Axis) bool { return a.Size != axes[0].Size })
}

func (f *unknownFile) hasStart(sheet string) bool {
	m, err := mapfile.Read(bytes.NewReader(f.content), mapfile.Options{Name: f.name, Sheet: sheet})
	return err != nil || m.Start != nil
}
