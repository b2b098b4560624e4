package places

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

const exampleYAML = `"desk: [1.0, 2.0]" or "- {name: desk, x: 1.0, y: 2.0, yaw: 1.57}"`

// An entry is a place in a document, or something that was meant for one.
type entry struct {
	node  *yaml.Node // where it begins
	x, y  string
	bin   string // a shelf's name, if isBin
	isBin bool

	third      string // the third of three numbers, if it may be a heading
	heading    heading
	quaternion *listedQuaternion

	name   string
	keys   []string // that lead to it alone, from the inside
	list   string   // the keys that lead to the list that holds it
	fields []field

	isList  bool // a bare list of numbers, which may be many things
	mistake *fault.Error
	// A doubtful entry has a mistake only if it stands among places. Elsewhere it is
	// something else, and is left out with a warning.
	doubtful bool
}

// A field is a value that comes back in a column.
type field struct{ key, text string }

// found is the entries under a node. single says that the node is one place, and not
// a list of them.
type found struct {
	entries []*entry
	single  bool
}

func one(e *entry) found { return found{[]*entry{e}, true} }

func (f found) isPlace() bool { return f.single && f.entries[0].mistake == nil }

// A walker finds the places in the tree of a document.
type walker struct {
	*placeReader
	*document
	isPose bool   // the file has Nav2's keys, and so is in metres
	unit   string // what the file says that its unit is
	spent  int64
	err    error
}

// A site says where a node stands.
type site struct {
	key    string // of the node, or of the list that it is in
	path   string
	inList bool
}

// maxRowsMB bounds the rows that are made of a document, in which one key or value may
// be repeated for every place.
const maxRowsMB = 256

// spend reports whether there is room for n more bytes of rows.
func (w *walker) spend(n int) bool {
	w.spent += int64(n)
	if w.spent > maxRowsMB<<20 && w.err == nil {
		w.err = source.TooLarge("the table of this file's places", maxRowsMB)
	}
	return w.err == nil
}

func (w *walker) walk(n *yaml.Node, c site) found {
	n = source.Child(n)
	switch {
	case w.err != nil:
		return found{}
	case n.Kind == yaml.MappingNode:
		return w.mapping(n, c)
	case n.Kind == yaml.SequenceNode:
		return w.sequence(n, c)
	}
	numbers := splitPair(n.Value)
	if _, isNumber := table.Number(n.Value); numbers == nil || isNumber && !c.inList && !isPositionKey(c.key) {
		return found{}
	}
	return one(w.numberList(n, numbers, c.key))
}

// scalars returns the items of a list, if none is a list or a mapping itself.
func scalars(n *yaml.Node) (items []string, numbers int) {
	n = source.Child(n)
	if n.Kind != yaml.SequenceNode {
		return nil, 0
	}
	for _, item := range n.Content {
		item = source.Child(item)
		if item.Kind != yaml.ScalarNode {
			return nil, 0
		}
		if _, ok := table.Number(item.Value); ok && !strings.Contains(item.Value, ",") {
			numbers++
		}
		items = append(items, item.Value)
	}
	return items, numbers
}

func (w *walker) sequence(n *yaml.Node, c site) found {
	items, numbers := scalars(n)
	areBins := w.namesBins(items, numbers)
	if numbers > 0 && !areBins {
		return one(w.numberList(n, items, c.key))
	}
	if e := w.tuple(n, c); e != nil {
		return one(e)
	}
	var all found
	each := make([]found, len(n.Content))
	for i, item := range n.Content {
		if areBins {
			each[i] = one(&entry{node: item, isBin: true, bin: items[i]})
		} else {
			each[i] = w.walk(item, site{key: c.key, path: c.path, inList: true})
		}
	}
	amongPlaces := slices.ContainsFunc(each, found.isPlace)
	for i, f := range each {
		if amongPlaces && f.entries == nil {
			f = one(w.emptyEntry(n.Content[i]))
		}
		all.entries = append(all.entries, gathered(f, c.path, amongPlaces)...)
	}
	return all
}

// namesBins reports whether a list is one of shelves. Numbers alone are coordinates, and
// so are two or three with one name.
func (w *walker) namesBins(items []string, numbers int) bool {
	return (numbers < 2 || len(items) > numbers+1) && slices.ContainsFunc(items, func(item string) bool {
		_, isNumber := table.Number(item)
		return !isNumber && w.namesBin(item)
	})
}

// gathered returns the entries of f, now that it is known to be one of several.
func gathered(f found, list string, amongPlaces bool) []*entry {
	if f.single {
		e := f.entries[0]
		e.list, e.doubtful = list, e.doubtful && !amongPlaces
	}
	return f.entries
}

// emptyEntry is for what stands among places, and holds none.
func (w *walker) emptyEntry(n *yaml.Node) *entry {
	e := &entry{node: n, mistake: fault.Saying(w.at(n), "write it like the others", "this entry has no place")}
	n = source.Child(n)
	if n.Kind == yaml.ScalarNode {
		e.name = n.Value
	}
	w.adopt(e, membersOf(n))
	return e
}

// numberList reads [x, y] and [x, y, z or yaw], with or without a name at one end, and a
// position that is followed by a quaternion.
func (w *walker) numberList(n *yaml.Node, items []string, key string) *entry {
	e := &entry{node: n, isList: true}
	if last := len(items) - 1; last >= 2 && isWord(items[0]) {
		e.name, items = items[0], items[1:]
	} else if last >= 2 && isWord(items[last]) {
		e.name, items = items[last], items[:last]
	}
	numbers := parseAll(items)
	switch {
	case len(numbers) == 2:
	case len(numbers) == 3:
		if !isPositionKey(key) || strings.EqualFold(key, "pose") {
			e.third = items[2]
		}
	case len(numbers) == 4 && isRotation([4]float64{2: numbers[2], 3: numbers[3]}):
		e.heading = yawOf([4]float64{2: numbers[2], 3: numbers[3]})
	case len(numbers) == 7 && isRotation([4]float64(numbers[3:])):
		e.quaternion = &listedQuaternion{numbers: [4]float64(numbers[3:])}
	default:
		e.doubtful = true
		e.mistake = fault.Saying(w.at(n), "write each place by itself, with decimal points, as in "+exampleYAML,
			"this %s list, %s, is not a place of two or three numbers", w.kind, fault.Quote(strings.Join(items[:min(len(items), 40)], ", ")))
		return e
	}
	e.x, e.y = items[0], items[1]
	return e
}

func isWord(text string) bool {
	_, isNumber := table.Number(text)
	return !isNumber && text != "" && !source.IsDigit(text[0])
}

// parseAll returns nil unless all are numbers.
func parseAll(items []string) []float64 {
	numbers := make([]float64, len(items))
	for i, item := range items {
		v, ok := table.Number(item)
		if !ok {
			return nil
		}
		numbers[i] = v
	}
	return numbers
}

// tuple reads a list of a position and its quaternion, angle or name, as in
// [[1, 2, 0], [0, 0, 0, 1]]. It returns nil for any other list.
func (w *walker) tuple(n *yaml.Node, c site) *entry {
	if len(n.Content) != 2 && len(n.Content) != 3 {
		return nil
	}
	var position *yaml.Node
	rest := new(entry)
	for _, item := range n.Content {
		item = source.Child(item)
		items, numbers := scalars(item)
		angle, isAngle := table.Number(item.Value)
		switch {
		case position == nil && numbers == len(items) && (numbers == 2 || numbers == 3):
			position = item
		case position != nil && numbers == 4 && len(items) == 4 && isRotation([4]float64(parseAll(items))) && rest.quaternion == nil:
			rest.quaternion = &listedQuaternion{numbers: [4]float64(parseAll(items))}
		case position != nil && isAngle && rest.heading.unit == noHeading:
			rest.heading = heading{angle, unstated}
		case c.inList && isWord(item.Value) && rest.name == "":
			rest.name = item.Value
		default:
			return nil
		}
	}
	if position == nil {
		return nil
	}
	items, _ := scalars(position)
	e := w.numberList(n, items, "")
	e.name, e.heading, e.quaternion = rest.name, rest.heading, rest.quaternion
	return e
}
