package sweep

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// MaxFileBytes is the size of the largest file of axes.
const MaxFileBytes = 1 << 20

// Read adds the axes of a YAML or CSV file. The name's ending says which it is,
// and failing that the content.
func (s *Sweep) Read(name string, r io.Reader) (warnings []string, err error) {
	data, err := io.ReadAll(io.LimitReader(textfile.Decode(r), MaxFileBytes+1))
	switch text := string(data); {
	case err != nil:
		return nil, err
	case strings.HasPrefix(text, "PK\x03\x04"):
		return nil, mistake("save the sheet as CSV", "this is a spreadsheet's own file")
	case len(text) > MaxFileBytes:
		return nil, mistake("give a long axis as a range, START:STOP:STEP", "a file of axes may have at most %d MiB", MaxFileBytes>>20)
	case !utf8.ValidString(text):
		return nil, mistake("save it as UTF-8", "the text is not UTF-8")
	}
	for line := range bytes.Lines(data) {
		textfile.BlankFence(line)
	}
	before, ending := len(*s), strings.ToLower(filepath.Ext(name))
	if ending == ".yaml" || ending == ".yml" || ending != ".csv" && ending != ".tsv" && looksLikeYAML().Match(data) {
		err = s.readYAML(data)
	} else {
		warnings, err = s.readTable(string(data))
	}
	if err == nil && len(*s) == before {
		err = mistake("write a line for each, as in gain: [1, 2, 5]", "the file holds no axes")
	}
	for _, a := range (*s)[before:] {
		// A row of units, or a cell that failed, would otherwise pass for a value.
		text := slices.IndexFunc(a.list, func(v Value) bool { return v.Number == "" })
		if text >= 0 && slices.ContainsFunc(a.list, func(v Value) bool { return v.Number != "" }) {
			warnings = append(warnings, fmt.Sprintf("axis %q has numbers and also the text %.40q, which is swept as a value", a.Name, a.list[text].Text))
		}
	}
	return warnings, err
}

var looksLikeYAML = pattern(`\A(\s*#.*\n)*\s*([{\[]|---|- |[^,;\t\n]+:\s)`)

// settings is an axis as a file describes it: by keys in YAML, or by columns.
type settings struct {
	Axis
	bounds [3]string // start, stop and step
}

// key returns the usual name of a setting, or "" if there is no such setting.
func key(name string) string {
	name = strings.ToLower(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" _-", r) }), ""))
	switch name {
	case "name", "axis", "setting", "parameter":
		return "name"
	case "values", "value", "range", "levels":
		return "values"
	case "start", "from", "min", "first":
		return "start"
	case "stop", "end", "to", "max", "last":
		return "stop"
	case "step", "cost", "oneway", "wrap":
		return name
	case "note", "notes", "comment", "description", "unit", "units":
		return "note"
	}
	return ""
}

func (a *settings) set(name, text string) (err error) {
	switch key(name) {
	case "name":
		a.Name = text
	case "values":
		err = a.parseValues(text)
	case "start":
		a.bounds[0] = text
	case "stop":
		a.bounds[1] = text
	case "step":
		a.bounds[2] = text
	case "cost":
		err = a.SetCost(text)
	case "oneway":
		a.OneWay, err = parseYes(name, text)
	case "wrap":
		a.Wrap, err = parseYes(name, text)
	case "":
		err = mistake("use name, values, start, stop, step, cost, one-way, wrap or note", "an axis has no setting %q", name)
	}
	return err
}

func (s *Sweep) addSettings(a *settings) error {
	if a.bounds != [3]string{} {
		if a.Size > 0 {
			return mistake("keep one of them", "axis %q has both values and a start, stop or step", a.Name)
		}
		if err := a.setRange(a.bounds[:]); err != nil {
			return err
		}
	}
	return s.add(&a.Axis)
}

func parseYes(name, text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on", "1", "x":
		return true, nil
	case "false", "no", "n", "off", "0", "-", "":
		return false, nil
	}
	return false, mistake("write yes or no", "%s is %q", name, text)
}

// onLine gives a mistake its line, unless it has one.
func onLine(line int, err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.Line == 0 {
		e.Line = line
	}
	return err
}
