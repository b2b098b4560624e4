package places

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// mapping finds the places under each key. If the mapping describes one place, its
// other keys give that its name, heading and columns.
func (w *walker) mapping(n *yaml.Node, c site) found {
	members := membersOf(n)
	// In a list, a unit may be that of an item's quantity.
	if unit := find(members, "unit", "units"); unit != nil && c.path == "" && !c.inList {
		w.unit = strings.ToLower(unit.value.Value)
	}
	members = w.withoutAsides(members)
	if w.refuseParallel(members) {
		return found{}
	}
	own := w.ownPlace(n, members)
	// Keys such as start_x and start_y may stand among other places.
	among := !c.inList && slices.ContainsFunc(members, func(m *member) bool { return m.used && len(m.words) > 1 && !slices.Contains(positionWords, m.words[0]) })
	if name := slices.IndexFunc(members, (*member).isName); name >= 0 && c.inList {
		c.path = strings.TrimPrefix(c.path+"."+members[name].value.Value, ".")
	}
	for _, m := range members {
		if m.used || m.isName() || m.isRotation() {
			continue
		}
		w.spend(len(c.path) / 8)
		m.found = w.walk(m.value, site{key: m.key, path: strings.TrimPrefix(c.path+"."+m.key, ".")})
		w.isPose = w.isPose || m.entries != nil && slices.Contains([]string{"waypoints", "path", "poses", "pose"}, strings.ToLower(m.key))
		if m.single && isPositionKey(m.key) {
			m.entries[0].doubtful = false
		}
	}
	w.takeParallelDetails(members)
	// A record has a position of its own, whatever else it holds.
	positions := slices.DeleteFunc(slices.Clone(members), func(m *member) bool { return !m.single || !isPositionKey(m.key) })
	if own == nil && len(positions) == 0 {
		own = w.ownBin(n, members)
	}
	isRecord := own != nil && !own.doubtful && !among || len(positions) > 0
	all := w.takeMembers(members, isRecord, c.path)
	main := own
	switch {
	case own != nil && among && len(all) > 0:
		if own.mistake == nil {
			w.warnOnce("the x and y of the mapping on line %d are read as a place too", n.Line)
		}
		return found{entries: append([]*entry{own}, all...)}
	case own != nil:
		all = append([]*entry{own}, all...)
	case len(positions) == 1:
		main = positions[0].entries[0]
	case len(all) == 1 && slices.ContainsFunc(members, func(m *member) bool { return m.used && m.single }):
		main = all[0]
	}
	if main == nil {
		if c.inList {
			w.share(all, members)
		}
		return found{entries: all}
	}
	w.adopt(main, members)
	main.isList = false
	if c.inList {
		main.node = n
	}
	return found{all, len(all) == 1}
}

// takeMembers returns the entries under the keys of a mapping, less the numbers that
// describe something else, such as a size or a speed. Neither choice is made in silence.
func (w *walker) takeMembers(members []*member, isRecord bool, path string) (all []*entry) {
	amongPlaces := !isRecord && slices.ContainsFunc(members, func(m *member) bool { return m.isPlace() && !m.isSetting() })
	hasList := slices.ContainsFunc(members, func(m *member) bool { return len(m.entries) > 0 && !m.single && !m.isSetting() })
	onlyPlaces := amongPlaces && !hasList && !slices.ContainsFunc(members, func(m *member) bool { return m.entries == nil && m.value.Value != "" })
	for _, m := range members {
		if onlyPlaces && m.entries == nil && !m.used && len(m.value.Content) == 0 && !m.isName() {
			m.found = one(w.emptyEntry(m.at))
		}
		if m.entries == nil {
			continue
		}
		first := m.entries[0]
		isDetail := isRecord && !isPositionKey(m.key) && (m.single && (first.isList || first.doubtful) || first.isBin)
		switch {
		case isDetail || m.isSetting() && (!amongPlaces || !m.isPlace()):
			if first.mistake == nil && !m.isScalar() && !first.isBin {
				w.warnOnce("%s on line %d is not read as a place", fault.Quote(m.key), m.at.Line)
			}
			continue
		case m.isSetting() || m.isPlace() && hasList && !isRecord || isRecord && !isPositionKey(m.key):
			w.warnOnce("%s on line %d is read as a place too", fault.Quote(m.key), m.at.Line)
		}
		if m.single && !isPositionKey(m.key) {
			first.keys, first.node = append(first.keys, m.key), m.at
		}
		m.used, all = true, append(all, gathered(m.found, path, amongPlaces)...)
	}
	return all
}

// withoutAsides drops the keys that are about the file, and not about a place.
func (w *walker) withoutAsides(members []*member) []*member {
	if kind := find(members, "type"); kind != nil && strings.HasSuffix(kind.value.Value, "Polygon") {
		w.warnOnce("the polygon on line %d is not read as places", kind.at.Line)
		return nil
	}
	// Of a tour's own result, the stops are the places; its path is in cells.
	if stops := find(members, "stops"); stops != nil && find(members, "path") != nil {
		return []*member{stops}
	}
	if header := find(members, "header"); header != nil {
		if frame := source.Child(header.value, "frame_id"); frame != nil && !slices.Contains([]string{"", "map", "world"}, frame.Value[strings.LastIndex(frame.Value, "/")+1:]) {
			w.warnOnce("the frame %s on line %d is taken for the map's", fault.Quote(frame.Value), frame.Line)
		}
	}
	return slices.DeleteFunc(members, func(m *member) bool {
		isKind := m.key == "type" && slices.Contains([]string{"Feature", "Point", "FeatureCollection"}, m.value.Value)
		return isKind || m.key == "header" && source.Child(m.value, "frame_id") != nil
	})
}

// refuseParallel stops at one list of all the x and one of all the y, which may each
// look like a place.
func (w *walker) refuseParallel(members []*member) bool {
	lists := map[string]bool{}
	for _, m := range members {
		if _, numbers := scalars(m.value); numbers > 0 && len(m.key) < maxName {
			lists[strings.ToLower(m.key)] = true
		}
	}
	for _, m := range members {
		key := strings.ToLower(m.key)
		for _, axes := range [...][2]string{{"x", "y"}, {"row", "col"}, {"row", "column"}, {"lat", "lon"}, {"latitude", "longitude"}, {"easting", "northing"}} {
			other := strings.Replace(key, axes[0], axes[1], 1)
			if last := strings.LastIndex(key, axes[0]); last >= 0 && !lists[other] {
				other = key[:last] + axes[1] + key[last+len(axes[0]):]
			}
			if other != key && lists[key] && lists[other] && !m.isSetting() && w.err == nil {
				w.err = fault.Saying(w.at(m.at), "write each place by itself, as in "+exampleYAML,
					"this is %s in which %s and %s may each list one coordinate of all the places", w.kind, fault.Quote(m.key), fault.Quote(other))
			}
		}
	}
	return w.err != nil
}

// ownPlace returns the place of a mapping that has keys for x and y, as a table has columns.
func (w *walker) ownPlace(n *yaml.Node, members []*member) *entry {
	keys := table.Row{Fields: make([]string, len(members))}
	for i, m := range members {
		if m.isScalar() {
			keys.Fields[i] = m.key
		}
	}
	xs, ys := axisColumns(keys, "x"), axisColumns(keys, "y")
	e := &entry{node: n}
	switch {
	case len(xs) == 0 && len(ys) == 0:
		return nil
	case len(xs) > 1 || len(ys) > 1:
		e.mistake = fault.Saying(w.at(n), "write each place by itself, as in "+exampleYAML, "several keys of this %s mapping could be x or y", w.kind)
		return e
	case len(xs) == 0 || len(ys) == 0:
		e.doubtful, e.mistake = true, fault.Saying(w.at(n), "write both, as in "+exampleYAML, "this %s mapping has only one of x and y", w.kind)
		return e
	}
	x, y := members[xs[0]], members[ys[0]]
	e.x, e.y, x.used, y.used = x.value.Value, y.value.Value, true, true
	for _, m := range members {
		// In braces, the decimals after a comma become a key with no value.
		if _, isNumber := table.Number(m.key); isNumber && m.value.Tag == "!!null" {
			e.mistake = fault.Saying(w.at(m.at), "write decimals with a point", "a number has a decimal comma, which %s does not know", w.kind)
		}
	}
	return e
}

// ownBin returns the place of a mapping that names a shelf.
func (w *walker) ownBin(n *yaml.Node, members []*member) *entry {
	if len(w.m.Shelves) == 0 || slices.ContainsFunc(members, func(m *member) bool { return m.entries != nil && !m.isScalar() && !m.entries[0].isBin }) {
		return nil
	}
	for _, heading := range slices.Concat(binHeadings, shelfHeadings) {
		for _, m := range members {
			// Under a key such as bin, an unknown name is a mistake. Under one such as name, it is just a name.
			if m.isScalar() && slices.Contains(m.words, heading) && (slices.Contains(binHeadings, heading) || w.namesBin(m.value.Value)) {
				return &entry{node: n, isBin: true, bin: m.value.Value}
			}
		}
	}
	return nil
}
