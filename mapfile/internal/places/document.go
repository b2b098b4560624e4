package places

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// maxDocumentMB bounds YAML or JSON, whose nodes take fifty times its size.
const maxDocumentMB = 16

// maxDepth bounds its nesting, and so ends a loop of aliases.
const maxDepth = 100

// A shape is what one line says of the file that it stands in.
type shape int

const (
	plain  shape = iota // a row of a table, or a title
	simple              // "key: value" or "- value", which a title or a row may be too
	nested              // opens a list or a mapping
)

// shapeOf takes a line without the space round it.
func shapeOf(line []byte) shape {
	if len(line) == 0 {
		return plain
	}
	if isJSON(line) || line[0] == '{' || bytes.HasPrefix(line, []byte("[(")) || string(line) == "---" || string(line) == "-" || bytes.HasPrefix(line, []byte("%YAML")) {
		return nested
	}
	if item, ok := bytes.CutPrefix(line, []byte("- ")); ok {
		item = bytes.TrimLeft(item, "- ")
		if bytes.HasPrefix(item, []byte{'['}) || shapeOf(item) == nested {
			return nested
		}
		return simple
	}
	key, value, found := bytes.Cut(line, []byte{':'})
	spaced := len(value) == 0 || source.IsSpace(value[0])
	value = bytes.TrimSpace(value)
	isQuoted := len(key) > 1 && bytes.ContainsAny(key[:1], `"'`) && key[len(key)-1] == key[0]
	switch {
	case !found || !isQuoted && bytes.ContainsAny(key, ",;\t|\""):
		return plain
	case len(value) == 0 || bytes.ContainsAny(value[:1], "[{") || spaced && bytes.ContainsAny(value[:1], "#&!"):
		return nested
	case spaced:
		return simple
	}
	return plain
}

// findDocument reports whether the first lines of a file are YAML or JSON, and how many
// stand above it as titles.
func findDocument(head []string, name string) (titles int, ok bool) {
	isNamed := slices.Contains([]string{".yaml", ".yml", ".json", ".jsonl", ".geojson"}, strings.ToLower(path.Ext(name)))
	titles = -1
	var headed bool // a line above has a table's separator
	var yes, no, open int
	for i, whole := range head {
		line := strings.TrimSpace(whole)
		if line == "" || line[0] == '#' || textfile.IsFence([]byte(line)) {
			continue
		}
		s := shapeOf([]byte(line))
		switch {
		case titles < 0 && s == plain && countNumbers(line) > 1:
			return 0, false // A row of numbers is no title.
		case titles < 0 && (s == plain || s == simple && headed):
			headed = headed || strings.ContainsAny(line, ",;\t|")
			continue
		case titles < 0 || isJSON([]byte(line)) && line == whole && yes == 1 && strings.TrimSpace(head[titles]) != "---":
			titles = i // Above JSON, "Result:" is a title too.
		}
		switch {
		case s == nested && strings.ContainsAny(line, "[{") && !headed:
			return titles, true // No table looks so, whatever is amiss below.
		case s != plain || open > 0 || line == "...":
			yes++
		case whole[0] != ' ':
			return titles, isNamed && !headed && yes > 1
		default:
			no++
		}
		open += strings.Count(line, "[") + strings.Count(line, "{") - strings.Count(line, "]") - strings.Count(line, "}")
	}
	return titles, yes > no
}

func countNumbers(line string) (n int) {
	for field := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(",;\t|", c) }) {
		if _, ok := table.Number(field); ok {
			n++
		}
	}
	return n
}

// A document is YAML or JSON, as one tree. Several in a file are read as a list.
type document struct {
	kind   string // "YAML" or "JSON"
	root   *yaml.Node
	source []string // its lines
}

func (d *document) at(n *yaml.Node) *fault.Error {
	e := &fault.Error{Line: n.Line, Col: n.Column}
	if n.Line >= 1 && n.Line <= len(d.source) {
		e.Source = d.source[n.Line-1]
	}
	return e
}

func (p *placeReader) parseDocument(titles int) (*document, error) {
	for range titles {
		line, _ := p.lines.Next()
		line = bytes.TrimSpace(line)
		if len(line) > 0 && line[0] != '#' && !textfile.IsFence(line) {
			p.warnOnce("line %d is read as a title", p.lines.Line())
		}
	}
	above := bytes.Repeat([]byte{'\n'}, p.lines.Line())
	text, err := source.ReadRest(p.lines, "the YAML or JSON file", maxDocumentMB)
	if err != nil {
		return nil, err
	}
	text = append(above, text...)
	d := &document{kind: "YAML", source: strings.Split(string(text), "\n")}
	// Bytes that are not UTF-8 have their warning, and would stop the parser.
	text = bytes.ToValidUTF8(text, []byte("\uFFFD"))
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte{'\n'})
	if bytes.HasPrefix(first, []byte("[(")) {
		text = []byte(strings.NewReplacer("(", "[", ")", "]").Replace(string(text))) // as Python prints pairs
	}
	var roots []*yaml.Node
	var mistake *fault.Error
	if isJSON(bytes.TrimSpace(first)) {
		d.kind = "JSON"
		roots, mistake = parseJSONTree(text)
	}
	if roots == nil {
		// YAML also forgives JSON its trailing commas and single quotes.
		var notYAML *fault.Error
		roots, notYAML = parseYAMLTree(text)
		if notYAML != nil {
			mistake = cmp.Or(mistake, notYAML)
			mistake.Source = d.at(&yaml.Node{Line: mistake.Line}).Source
			return nil, mistake
		}
	}
	d.root = &yaml.Node{Kind: yaml.SequenceNode, Line: len(above) + 1, Content: roots}
	if len(roots) == 1 {
		d.root = roots[0]
	}
	room := maxDocumentMB << 20
	if mistake := measure(d.root, 0, &room); mistake != nil {
		return nil, mistake
	}
	return d, nil
}

// measure checks a tree against the limits as if its aliases were written out, so that
// nothing that walks it needs to.
func measure(n *yaml.Node, depth int, room *int) *fault.Error {
	n = source.Child(n)
	*room -= 1 + len(n.Value)
	switch {
	case depth > maxDepth:
		return tooDeep(n.Line)
	case *room < 0:
		return fault.New("", "with its aliases written out, the file is past the limit of %d MB", maxDocumentMB)
	}
	for _, child := range n.Content {
		if mistake := measure(child, depth+1, room); mistake != nil {
			return mistake
		}
	}
	return nil
}

func parseYAMLTree(text []byte) (roots []*yaml.Node, _ *fault.Error) {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var top yaml.Node
		err := decoder.Decode(&top)
		if errors.Is(err, io.EOF) {
			return roots, nil
		}
		if err != nil {
			e := &fault.Error{Msg: strings.TrimPrefix(err.Error(), "yaml: "), Hint: "write a space after each colon, and indent with spaces, as in " + exampleYAML}
			if _, err := fmt.Sscanf(e.Msg, "line %d:", &e.Line); err == nil {
				_, e.Msg, _ = strings.Cut(e.Msg, ": ")
			}
			e.Msg = "this is not valid YAML: " + e.Msg
			return nil, e
		}
		// An echo of a topic ends with the mark of a document that never comes.
		if len(top.Content) > 0 && top.Content[0].Tag != "!!null" {
			roots = append(roots, top.Content[0])
		}
	}
}

// parseJSONTree makes YAML's nodes of JSON, with their lines. YAML's parser would
// refuse some of its escapes, and a value on each line.
func parseJSONTree(text []byte) ([]*yaml.Node, *fault.Error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	open := []*yaml.Node{{}}
	line, counted := 1, 0
	for {
		token, err := decoder.Token()
		end := len(bytes.TrimRight(text[:decoder.InputOffset()], " \t\n"))
		if err != nil {
			end = min(len(text)-len(bytes.TrimLeft(text[end:], " \t\n")), len(bytes.TrimRight(text, " \t\n")))
		}
		line, counted = line+bytes.Count(text[counted:end], []byte{'\n'}), end
		switch {
		case errors.Is(err, io.EOF) && len(open) == 1:
			return open[0].Content, nil
		case errors.Is(err, io.EOF):
			return nil, &fault.Error{Line: line, Msg: "this is not valid JSON: a bracket is never closed"}
		case err != nil:
			return nil, &fault.Error{Line: line, Msg: "this is not valid JSON: " + err.Error()}
		case len(open) > maxDepth:
			return nil, tooDeep(line)
		}
		n, parent := &yaml.Node{Kind: yaml.ScalarNode, Line: line, Value: fmt.Sprint(token)}, open[len(open)-1]
		switch token {
		case json.Delim(']'), json.Delim('}'):
			open = open[:len(open)-1]
			continue
		case json.Delim('['):
			n.Kind, n.Value, open = yaml.SequenceNode, "", append(open, n)
		case json.Delim('{'):
			n.Kind, n.Value, open = yaml.MappingNode, "", append(open, n)
		case nil:
			n.Tag, n.Value = "!!null", ""
		}
		parent.Content = append(parent.Content, n)
	}
}

func tooDeep(line int) *fault.Error {
	return &fault.Error{Line: line, Msg: fmt.Sprintf("the file is past the limit of %d levels", maxDepth)}
}
