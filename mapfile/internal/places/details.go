package places

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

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
