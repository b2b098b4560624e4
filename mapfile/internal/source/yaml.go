package source

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// A Document is a YAML file whose nodes can be pointed at.
type Document struct {
	text []byte
	Root *yaml.Node
}

// ReadRest returns the remaining lines, if they are within a limit in megabytes.
// Code fences come back blank.
func ReadRest(lines *textfile.Scanner, what string, limit int) ([]byte, error) {
	start := lines.Hold()
	for {
		line, ok := lines.Next()
		if !ok {
			return lines.Since(start), lines.Err()
		}
		textfile.BlankFence(line)
		if len(lines.Since(start)) > limit<<20 {
			return nil, TooLarge(what, limit)
		}
	}
}

// TooLarge returns the error for a file past a limit in megabytes.
func TooLarge(what string, limit int) error {
	return fault.New("", "%s is past the limit of %d MB", what, limit)
}

// ReadDocument parses the remaining lines from the first that opens reports true for.
// Whatever stands above that is a title.
func ReadDocument(lines *textfile.Scanner, limit int, opens func([]byte) bool) (*Document, error) {
	text, err := ReadRest(lines, "the YAML file", limit)
	if err != nil {
		return nil, err
	}
	body, titles := text, 0
	for line := range bytes.Lines(text) {
		if opens(line) {
			break
		}
		body, titles = body[len(line):], titles+1
	}
	var top yaml.Node
	if err := yaml.Unmarshal(append(bytes.Repeat([]byte{'\n'}, titles), body...), &top); err != nil {
		e := &fault.Error{Hint: "write one key: value to a line, with a space after the colon, and indent with spaces"}
		e.Msg = strings.TrimPrefix(err.Error(), "yaml: ")
		if _, err := fmt.Sscanf(e.Msg, "line %d:", &e.Line); err == nil {
			_, e.Msg, _ = strings.Cut(e.Msg, ": ")
			e.Source = lineOf(text, e.Line)
		}
		e.Msg = "this is not valid YAML: " + e.Msg
		return nil, e
	}
	if len(top.Content) == 0 || top.Content[0].Kind != yaml.MappingNode {
		return nil, fault.New("write one key: value to a line, with a space after the colon", "the YAML file has no keys")
	}
	return &Document{text, top.Content[0]}, nil
}

// lineOf returns the line numbered n, or "".
func lineOf(text []byte, n int) string {
	for line := range bytes.Lines(text) {
		n--
		if n == 0 {
			return string(bytes.TrimSuffix(line, []byte{'\n'}))
		}
	}
	return ""
}

// At returns an error that has the place of n, and no words yet.
func (d *Document) At(n *yaml.Node) *fault.Error {
	return &fault.Error{Line: n.Line, Col: n.Column, Source: lineOf(d.text, n.Line)}
}

// Child follows keys down from n, and returns nil if one is missing.
func Child(n *yaml.Node, keys ...string) *yaml.Node {
	if n != nil && n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if n == nil || len(keys) == 0 {
		return n
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if strings.EqualFold(n.Content[i].Value, keys[0]) {
			return Child(n.Content[i+1], keys[1:]...)
		}
	}
	return nil
}

// Number reads a finite number. A decimal comma is refused, as ROS would refuse it.
func (d *Document) Number(n *yaml.Node, what string) (float64, error) {
	text := Child(n).Value
	v, ok := table.Number(text)
	switch {
	case !ok:
		return 0, fault.Saying(d.At(n), "", "%s must be a number, not %s", what, fault.Quote(text))
	case strings.Contains(text, ","):
		return 0, fault.Saying(d.At(n), "write "+strconv.FormatFloat(v, 'f', -1, 64), "%s has a decimal comma, which YAML does not know", what)
	}
	return v, nil
}
