package places

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// A member is one key of a mapping.
type member struct {
	key   string
	words []string // of the key
	at    *yaml.Node
	value *yaml.Node
	found
	used bool // as a place, or as a part of one
}

func (m *member) isScalar() bool { return m.value.Kind == yaml.ScalarNode }

// isSetting goes by the noun of the key: goal_tolerance and size_xy are settings, and
// speed_bump is none.
func (m *member) isSetting() bool {
	noun := len(m.words) - 1
	for noun > 0 && (len(m.words[noun]) == 1 || slices.Contains([]string{"xy", "xyz", "xs", "ys"}, m.words[noun])) {
		noun--
	}
	return noun >= 0 && slices.Contains(settingWords, m.words[noun])
}

func (m *member) isName() bool {
	return m.isScalar() && slices.Contains(nameKeys, strings.ToLower(m.key))
}

func isPositionKey(key string) bool { return slices.Contains(positionWords, strings.ToLower(key)) }

// membersOf lists the keys of a mapping, and then those that it takes from others with <<.
func membersOf(n *yaml.Node) (members []*member) {
	var merged []*yaml.Node
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		key, value := source.Child(n.Content[i]), source.Child(n.Content[i+1])
		switch {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		default:
			members = append(members, &member{key: key.Value, words: words(key.Value), at: n.Content[i], value: value})
		}
	}
	if merged == nil {
		return members
	}
	taken := map[string]bool{}
	for _, m := range members {
		taken[m.key] = true
	}
	for _, other := range merged {
		for _, m := range membersOf(source.Child(other)) {
			if !taken[m.key] {
				taken[m.key], members = true, append(members, m)
			}
		}
	}
	return members
}

func find(members []*member, keys ...string) *member {
	for _, key := range keys {
		if i := slices.IndexFunc(members, func(m *member) bool { return strings.EqualFold(m.key, key) }); i >= 0 {
			return members[i]
		}
	}
	return nil
}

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

// takeParallelDetails hands out lists such as names and yaws, which stand beside a list
// of places and have one item for each.
func (w *walker) takeParallelDetails(members []*member) {
	list := slices.IndexFunc(members, func(m *member) bool {
		return m.value.Kind == yaml.SequenceNode && !m.single && len(m.entries) > 1 && len(m.entries) == len(m.value.Content)
	})
	if list < 0 {
		return
	}
	entries := members[list].entries
	for i, m := range members {
		key, isPlural := strings.CutSuffix(m.key, "s")
		items, _ := scalars(m.value)
		if i == list || !isPlural || len(items) != len(entries) || len(m.entries) > 1 {
			continue
		}
		for n, e := range entries {
			w.adopt(e, []*member{{key: key, words: words(key), at: m.at, value: source.Child(m.value.Content[n])}})
		}
		m.found, m.used = found{}, true
	}
}

// share gives each entry of a list the values beside that list, as an order's number
// stands beside its picks.
func (w *walker) share(entries []*entry, members []*member) {
	for _, m := range members {
		if m.used || !m.isScalar() || m.isName() || !w.spend(len(entries)*32) {
			continue
		}
		for _, e := range entries {
			e.fields = append(e.fields, field{m.key, m.value.Value})
		}
	}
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
		case isDetail || m.isSetting() && !(amongPlaces && m.isPlace()):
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

// isRotation reports whether m is a quaternion or three of Euler's angles.
func (m *member) isRotation() bool {
	isQuaternion := source.Child(m.value, "w") != nil || m.value.Kind == yaml.SequenceNode && len(m.value.Content) == 4
	if m.isScalar() || !hasAny(m.words, rotationWords) || len(m.words) > 2 {
		return false
	}
	// Places may be lettered from a to z.
	return isQuaternion || m.words[0] != "q" && (m.value.Kind == yaml.MappingNode || len(m.value.Content) == 3)
}

var nameKeys = []string{"name", "label", "title", "id"}

// adopt gives an entry what the keys beside its position say of it.
func (w *walker) adopt(e *entry, members []*member) {
	var fields []field
	for _, m := range members {
		switch items, _ := scalars(m.value); {
		case m.used:
		case m.isRotation() && m.value.Kind == yaml.SequenceNode:
			position := find(members, "pose")
			w.listedRotation(e, m, items, position != nil && position.value.Kind == yaml.SequenceNode)
		case m.key == "properties":
			for _, property := range membersOf(m.value) {
				fields = w.flatten(fields, property.key, property.value)
			}
		case !m.isSetting() || m.isScalar() || len(items) <= 4 && items != nil:
			fields = w.flatten(fields, m.key, m.value)
		}
	}
	keys, values := make([]string, len(fields)), table.Row{Line: e.node.Line, Fields: make([]string, len(fields))}
	for i, f := range fields {
		keys[i], values.Fields[i] = f.key, f.text
	}
	plan := planHeading(keys)
	h := w.headingOf(plan, values)
	if h.unit != noHeading {
		e.heading = h
	}
	named := -1
	for _, key := range nameKeys {
		if named < 0 && e.name == "" {
			named = slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.key, key) && f.text != "" })
		}
	}
	// An id yields to the key that the place stands under.
	if named >= 0 && !strings.EqualFold(fields[named].key, "id") {
		e.name = fields[named].text
	} else {
		named = -1
	}
	for i, f := range fields {
		isHeading := h.unit != noHeading && (i == plan.angle || slices.Contains(plan.quaternion[:], i) || hasAny(words(f.key), rotationWords))
		if v, isNumber := table.Number(f.text); i != named && !isHeading && !(f.key == "z" && isNumber && v == 0) {
			e.fields = append(e.fields, f)
		}
	}
}

// flatten appends the scalars under n, with their keys joined by dots.
func (w *walker) flatten(fields []field, key string, n *yaml.Node) []field {
	if !w.spend(len(key)) {
		return fields
	}
	items, _ := scalars(n)
	switch {
	case n.Kind == yaml.ScalarNode && n.Tag == "!!null":
		return append(fields, field{key, ""})
	case n.Kind == yaml.ScalarNode:
		return append(fields, field{key, n.Value})
	case items != nil:
		return append(fields, field{key, strings.Join(items, ", ")})
	}
	for _, m := range membersOf(n) {
		fields = w.flatten(fields, key+"."+m.key, m.value)
	}
	return fields
}

// A listedQuaternion is four numbers with no keys, so that w may be the first or the last.
type listedQuaternion struct {
	numbers [4]float64
	wFirst  bool // by the look of the file
}

// listedRotation reads a list under a key such as orientation. The RViz panel, which
// writes a pose as a list too, puts w first, and the rest of ROS puts it last.
func (w *walker) listedRotation(e *entry, m *member, items []string, likePanel bool) {
	switch numbers := parseAll(items); {
	case len(numbers) == 3:
		unit, _ := unitIn(m.words)
		e.heading = heading{numbers[2], unit}
	case len(numbers) == 4 && isRotation([4]float64(numbers)):
		e.quaternion = &listedQuaternion{[4]float64(numbers), likePanel || slices.Contains(m.words, "wxyz")}
	default:
		e.third = ""
		w.warnOfHeading(strings.Join(items, " "), m.at.Line)
	}
}
