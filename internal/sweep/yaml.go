package sweep

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"go.yaml.in/yaml/v3"
)

const yamlHint = "write a line for each axis, as in gain: [1, 2, 5], and indent with spaces"

var yamlComplaint = pattern(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)$`)

// readYAML takes a mapping from names to values or to settings, or a list of
// settings; either may stand under the key "axes". It reads nodes rather than
// values, to keep the order of the axes and the digits of the numbers.
func (s *Sweep) readYAML(data []byte) error {
	for documents := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			m := yamlComplaint().FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(m[1]) // 0 if there is none
			return onLine(line, fault.New(yamlHint, "this is not YAML: %s", m[2]))
		}
		for _, root := range document.Content {
			if err := s.addNodes(root); err != nil {
				return onLine(root.Line, err)
			}
		}
	}
}

func (s *Sweep) addNodes(root *yaml.Node) error {
	switch {
	case root.Kind == yaml.MappingNode:
		return eachPair(root, func(name string, n *yaml.Node) error {
			if strings.EqualFold(name, "axes") && holdsAxes(n, len(root.Content) == 2) {
				return s.addNodes(n)
			}
			return s.addEntry(name, n)
		})
	case root.Kind != yaml.SequenceNode && root.Tag != "!!null":
		return fault.New(yamlHint, "the file holds neither a mapping nor a list")
	}
	for _, n := range root.Content {
		var err error
		switch {
		case n.Kind != yaml.MappingNode:
			err = fault.New(yamlHint, "an axis has no name")
		case len(n.Content) == 2 && (key(n.Content[0].Value) == "" || n.Content[0].Value == First):
			err = eachPair(n, s.addEntry)
		default:
			err = s.addNode("", n)
		}
		if err != nil {
			return onLine(n.Line, err)
		}
	}
	return nil
}

// holdsAxes reports whether the value of the key "axes" is the axes, and not one of that name.
func holdsAxes(n *yaml.Node, alone bool) bool {
	if n.Kind == yaml.MappingNode {
		return alone || !isAxis(n)
	}
	return len(n.Content) > 0 && n.Content[0].Kind == yaml.MappingNode
}

func (s *Sweep) addNode(name string, n *yaml.Node) error {
	a := &settings{}
	a.Name = name
	if n.Kind == yaml.ScalarNode && slices.Contains([]string{"cost", "oneway", "wrap"}, key(name)) && !strings.ContainsAny(n.Value, ",;: ") {
		return fault.New("indent it under its axis, beside values; for an axis of that name, put its values in [brackets]", "the setting %s belongs to no axis", name)
	}
	if n.Kind != yaml.MappingNode {
		n = &yaml.Node{Content: []*yaml.Node{{Value: "values", Line: n.Line}, n}}
	}
	seen := map[string]bool{}
	err := eachPair(n, func(setting string, value *yaml.Node) error {
		k := key(setting)
		if seen[k] && k != "note" {
			return fault.New("keep one of them", "%s is given twice", setting)
		}
		seen[k] = true
		return a.setNode(setting, value)
	})
	if err != nil {
		return err
	}
	return s.addSettings(a)
}

func (a *settings) setNode(setting string, n *yaml.Node) error {
	switch k := key(setting); {
	case n.Tag == "!!null" && k != "":
		return nil
	case n.Kind == yaml.ScalarNode || k == "" || k == "note":
		return a.set(setting, n.Value)
	case k == "rate":
		return a.setRateNode(n)
	case n.Kind != yaml.SequenceNode || k != "values":
		return fault.New(yamlHint, "%s of axis %q has the wrong shape", setting, a.Name)
	}
	items := make([]item, len(n.Content))
	for i, v := range n.Content {
		v = resolved(v)
		if v.Kind != yaml.ScalarNode {
			return onLine(v.Line, fault.New("give numbers or words", "value %d of axis %q is a list or a mapping", i+1, a.Name))
		}
		items[i] = item{v.Value, v.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0}
	}
	if err := a.checkCommas(asTyped(n)); err != nil {
		return err
	}
	if strings.EqualFold(setting, "range") {
		parts := make([]string, len(items))
		for i, it := range items {
			parts[i] = it.text
		}
		return a.setRange(parts)
	}
	return a.setValues(items)
}

// setRateNode takes [10, 60] or {up: 10, down: 60}.
func (a *settings) setRateNode(n *yaml.Node) error {
	if n.Kind == yaml.SequenceNode {
		return a.setRate(strings.Join(scalars(n), ";"))
	}
	return eachPair(n, func(way string, rate *yaml.Node) error {
		if k := key(way); k != "up" && k != "down" {
			return fault.New("write it as in rate: {up: 10, down: 60}", "a rate has no setting %q", way)
		}
		return a.set(way, rate.Value)
	})
}

// scalars returns the text of each item of a list.
func scalars(list *yaml.Node) (texts []string) {
	for _, n := range list.Content {
		texts = append(texts, resolved(n).Value)
	}
	return texts
}

// asTyped spells a list of plain values, with a space after each comma that had one.
func asTyped(list *yaml.Node) string {
	var text strings.Builder
	for i, v := range list.Content {
		if v.Style != 0 {
			return ""
		}
		if last := list.Content[max(i-1, 0)]; i > 0 && v.Line == last.Line && v.Column == last.Column+len(last.Value)+1 {
			text.WriteString(",")
		} else if i > 0 && v.Line == last.Line {
			text.WriteString(", ")
		} else if i > 0 {
			text.WriteString(",\n")
		}
		text.WriteString(v.Value)
	}
	return text.String()
}

func eachPair(mapping *yaml.Node, use func(name string, value *yaml.Node) error) error {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		name := resolved(mapping.Content[i])
		if err := use(name.Value, resolved(mapping.Content[i+1])); err != nil {
			return onLine(name.Line, err)
		}
	}
	return nil
}

func resolved(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}
