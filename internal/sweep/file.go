package sweep

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// MaxFileBytes is the size of the largest file of axes.
const MaxFileBytes = 1 << 20

// Read adds the axes and rules of a file: YAML, CSV or a workbook. Of text, the name's
// ending says which it is, and failing that the content.
func (s *Sweep) Read(name string, r io.Reader, opt table.Options) (warnings []string, err error) {
	file, err := table.Open(r, opt)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxFileBytes:
		return nil, fault.New("give a long axis as a range, START:STOP:STEP", "a file of axes may have at most %d MiB", MaxFileBytes>>20)
	}
	data = bytes.ToValidUTF8(data, []byte("\uFFFD"))
	s.file, s.warnings = name, file.Warnings()
	for line := range bytes.Lines(data) {
		textfile.BlankFence(line)
	}
	before, said, ending := len(s.Axes), len(s.settings), strings.ToLower(filepath.Ext(name))
	if file.Sheet == nil && (ending == ".yaml" || ending == ".yml" || ending != ".csv" && ending != ".tsv" && looksLikeYAML().Match(data)) {
		err = s.readYAML(data)
	} else {
		warnings, err = s.readTable(string(data))
	}
	if err == nil && len(s.Axes) == before && len(s.settings) == said && s.RunsFile == "" && s.runs == nil {
		err = fault.New("write a line for each, as in gain: [1, 2, 5]", "the file holds no axes")
	}
	warnings = append(s.warnings, warnings...)
	s.file, s.warnings = "", nil
	for _, a := range s.Axes[before:] {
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
	count  string    // of evenly spaced values, in place of a step
	rates  [2]string // up and down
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
	case "count", "points", "num":
		return "count"
	case "up", "rateup", "rise":
		return "up"
	case "down", "ratedown", "fall":
		return "down"
	case "step", "cost", "rate", "oneway", "wrap":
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
	case "count":
		a.count = text
	case "cost":
		err = a.setCost(text)
	case "rate":
		err = a.setRate(text)
	case "up":
		a.rates[0] = text
	case "down":
		a.rates[1] = text
	case "oneway":
		a.OneWay, err = parseYes(name, text)
	case "wrap":
		a.Wrap, err = parseYes(name, text)
		if _, isNumber := table.Number(text); err != nil && isNumber {
			err = a.setTurn(text)
		}
	case "":
		err = fault.New("use name, values, start, stop, step, count, cost, rate, one-way, wrap or note", "an axis has no setting %q", name)
	}
	return err
}

func (s *Sweep) addSettings(a *settings) error {
	if err := cmp.Or(a.settleValues(), a.settleRates()); err != nil {
		return err
	}
	return s.add(&a.Axis)
}

func (a *settings) settleValues() error {
	switch {
	case a.bounds == [3]string{} && a.count == "":
		return nil
	case a.Size > 0:
		return fault.New("keep one of them", "axis %q has both values and a start, stop, step or count", a.Name)
	case a.count == "":
		return a.setRange(a.bounds[:])
	case a.bounds[2] != "":
		return fault.New("keep one of them", "axis %q has both a step and a count", a.Name)
	}
	return a.setSpaced(a.bounds[0], a.bounds[1], a.count)
}

func (a *settings) settleRates() error {
	switch up, down := a.rates[0], a.rates[1]; {
	case up+down == "":
		return nil
	case a.Rate != nil:
		return fault.New("keep one of them", "axis %q has both a rate and an up or down", a.Name)
	case up == "" || down == "":
		return fault.New("give both, with 0 for a way that costs nothing", "axis %q has only one of up and down", a.Name)
	}
	return a.setRate(a.rates[0] + ";" + a.rates[1])
}

func parseYes(name, text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on", "1", "x":
		return true, nil
	case "false", "no", "n", "off", "0", "-", "":
		return false, nil
	}
	return false, fault.New("write yes or no", "%s is %q", name, text)
}

// onLine gives a mistake its line, unless it has one.
func onLine(line int, err error) error {
	if e, ok := errors.AsType[*fault.Error](err); ok && e.Line == 0 {
		e.Line = line
	}
	return err
}
