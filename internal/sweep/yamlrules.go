package sweep

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// addEntry takes one key at the top of a YAML file. Most name an axis. A few name
// a setting of the whole sweep, unless their value is plainly that of an axis.
func (s *Sweep) addEntry(name string, n *yaml.Node) error {
	lower, single := strings.ToLower(strings.TrimSpace(name)), n.Kind == yaml.ScalarNode
	yes, notYes := parseYes(name, n.Value)
	switch {
	case isAxis(n):
	case lower == Exclude && (single || !isWords(n)):
		return s.addExclusions(n)
	case lower == First && !isWords(n):
		return s.addRule(First, n)
	case lower == "states" && single && !strings.ContainsAny(n.Value, ",;") && fileEnding().MatchString(n.Value):
		s.RunsFile = n.Value
		return nil
	case lower == "states" && len(n.Content) > 0 && resolved(n.Content[0]).Kind == yaml.MappingNode:
		return s.addRunNodes(n)
	case lower == "cycle" && single && n.Tag != "!!int" && notYes == nil:
		s.Cycle = s.Cycle || yes
		return nil
	case (lower == Cost || lower == Rate) && n.Kind == yaml.MappingNode:
		return eachPair(n, func(axis string, price *yaml.Node) error {
			s.say(lower, axis+"="+price.Value+strings.Join(scalars(price), ";"), price.Line)
			return nil
		})
	case lower == Exclude, lower == Rate && single:
		s.warn("%s, on line %d, is read as the name of an axis; to say so, put its values under values", name, n.Line)
	}
	return s.addNode(name, n)
}

var fileEnding = pattern(`\.[A-Za-z]{3,4}$`)

// isAxis reports whether a node is the settings of an axis, with its values.
func isAxis(n *yaml.Node) bool {
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if k := key(n.Content[i].Value); k == "values" || k == "start" {
			return true
		}
	}
	return false
}

// isWords reports whether a node is one or more values, with no comparison among them.
func isWords(n *yaml.Node) bool {
	plain := func(n *yaml.Node) bool {
		return resolved(n).Kind == yaml.ScalarNode && !comparison().MatchString(resolved(n).Value)
	}
	return plain(n) || n.Kind == yaml.SequenceNode && len(n.Content) > 0 && !slices.ContainsFunc(n.Content, func(n *yaml.Node) bool { return !plain(n) })
}

// addExclusions takes one rule, or a list of rules.
func (s *Sweep) addExclusions(n *yaml.Node) error {
	if n.Kind != yaml.SequenceNode {
		return s.addRule(Exclude, n)
	}
	if n.Style == yaml.FlowStyle && len(n.Content) > 1 && n.Content[0].Kind == yaml.ScalarNode && n.Content[0].Style == 0 {
		s.warn(`the list on line %d is read as %d rules, each of which excludes states by itself; for one rule, put all its conditions in one pair of "quotes"`, n.Line, len(n.Content))
	}
	for _, rule := range n.Content {
		if err := s.addRule(Exclude, resolved(rule)); err != nil {
			return err
		}
	}
	return nil
}

// addRule takes conditions as text, as a list, or as a mapping such as {T: ">100", V: 5}.
func (s *Sweep) addRule(kind string, n *yaml.Node) error {
	var conditions []string
	switch n.Kind {
	case yaml.MappingNode:
		err := eachPair(n, func(axis string, value *yaml.Node) error {
			text := value.Value
			if value.Kind != yaml.ScalarNode {
				return fault.New(`write it as in {T: ">100", V: 5}`, "the condition on %q is a list or a mapping", axis)
			}
			if at := comparison().FindStringIndex(text); at == nil || at[0] > 0 {
				text = `="` + text + `"`
			}
			conditions = append(conditions, axis+text)
			return nil
		})
		if err != nil {
			return err
		}
	case yaml.SequenceNode:
		conditions = scalars(n)
	default:
		conditions = []string{n.Value}
	}
	if n.Tag != "!!null" {
		s.say(kind, strings.Join(conditions, ","), n.Line)
	}
	return nil
}

// addRunNodes takes a list of runs, each a mapping from columns to values.
func (s *Sweep) addRunNodes(list *yaml.Node) error {
	runs := &Runs{File: s.file}
	for _, n := range list.Content {
		if resolved(n).Kind != yaml.MappingNode {
			return onLine(n.Line, fault.New("write each as in {T: 20, V: 5}", "this run is not a mapping"))
		}
		row := table.Row{Line: n.Line, Fields: make([]string, len(runs.Header))}
		err := eachPair(resolved(n), func(column string, value *yaml.Node) error {
			at := slices.Index(runs.Header, column)
			if at < 0 {
				at, runs.Header, row.Fields = len(runs.Header), append(runs.Header, column), append(row.Fields, "")
			}
			if value.Kind != yaml.ScalarNode || row.Fields[at] != "" || len(runs.Header) > maxColumns {
				return fault.New("write each run as in {T: 20, V: 5}", "this run does not give %q one value", column)
			}
			if value.Tag != "!!null" {
				row.Fields[at] = value.Value
			}
			return nil
		})
		if err != nil {
			return err
		}
		runs.Rows = append(runs.Rows, row)
	}
	return s.setRuns(runs)
}
