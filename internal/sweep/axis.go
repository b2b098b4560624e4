// Package sweep reads the named axes of a sweep, from the command line and from
// YAML or CSV files. A mistake in them is a [*fault.Error].
package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// MaxAxes is the most axes that a sweep may have, those of one value included.
const MaxAxes = 256

// An Axis is a setting and its values.
type Axis struct {
	gray.Axis
	HasCost bool

	list []Value // nil for a range
	span span
}

// A Value is one value of an axis.
type Value struct {
	Text   string // as the user gave it, but for a decimal comma
	Number string // the same as a JSON number; empty if it is text
}

// Value returns value i, which must be less than Size.
func (a *Axis) Value(i int64) Value {
	if a.list != nil {
		return a.list[i]
	}
	text := a.span.at(i).String()
	return Value{text, text}
}

// A Sweep is axes with distinct names.
type Sweep []*Axis

// Find returns the axis of that name, in whatever case if that leaves only one.
func (s Sweep) Find(name string) (*Axis, error) {
	var names []string
	var alike []*Axis
	name = strings.TrimSpace(name)
	for _, a := range s {
		if a.Name == name {
			return a, nil
		}
		names = append(names, a.Name)
		if strings.EqualFold(a.Name, name) {
			alike = append(alike, a)
		}
	}
	if len(alike) == 1 {
		return alike[0], nil
	}
	return nil, mistake("the axes are "+strings.Join(names, ", "), "there is no axis %q", name)
}

// Add adds an axis that is spelt NAME=a,b,c or NAME=START:STOP:STEP.
func (s *Sweep) Add(spec string) error {
	name, values, ok := strings.Cut(spec, "=")
	if !ok {
		return mistake("write it as in gain=1,2,5 or heat=20:80:10", "%q has no = between a name and its values", spec)
	}
	a := &Axis{Axis: gray.Axis{Name: name}}
	if err := a.parseValues(values); err != nil {
		return err
	}
	return s.add(a)
}

func (s *Sweep) add(a *Axis) error {
	a.Name = strings.TrimSpace(a.Name)
	states := a.Size
	for _, other := range *s {
		if other.Name == a.Name {
			return mistake("give each axis a name of its own", "two axes are named %q", a.Name)
		}
		if states > gray.MaxStates/other.Size {
			return tooManyStates()
		}
		states *= other.Size
	}
	switch {
	case a.Name == "":
		return mistake("name it, as in gain=1,2,5", "an axis has no name")
	case strings.Contains(a.Name, "="):
		return mistake("in a file, write it as in gain: [1, 2, 5]", "the name %q holds an =", a.Name)
	case a.Name == "step" || a.Name == "changed":
		return mistake("give the axis another name", "%q is the name of one of the output's own columns", a.Name)
	case a.Size == 0:
		return mistake("give it at least one", "axis %q has no values", a.Name)
	case len(*s) == MaxAxes:
		return mistake("leave out the axes of one value", "a sweep has at most %d axes", MaxAxes)
	}
	*s = append(*s, a)
	return nil
}

// SetCost sets the cost of one move from its spelling.
func (a *Axis) SetCost(text string) error {
	cost, ok := table.Number(text)
	if !ok || cost < 0 || groupsThousands(text) {
		return mistake("give a number from 0 up, with no unit and no mark between thousands", "the cost of axis %q is %q", a.Name, text)
	}
	a.Cost, a.HasCost = cost, true
	return nil
}

// An item is a value before it has been judged.
type item struct {
	text   string
	quoted bool // it is text, whatever it looks like
}

// parseValues sets the values from one piece of text: a list or a range.
func (a *Axis) parseValues(text string) error {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	if err := a.checkCommas(text); err != nil {
		return err
	}
	separator := listSeparator(text)
	fields, closed := separator.Split(nil, text)
	if !closed {
		return mistake(`end the value with ", and write "" for a quote inside it`, "a quote in axis %q is never closed", a.Name)
	}
	items := make([]item, len(fields))
	for i, field := range fields {
		items[i] = item{text: field, quoted: strings.Contains(text, `"`+field+`"`)}
	}
	return a.setValues(items)
}

// checkCommas stops at a list such as 20,5, 40,25, which may be two numbers or four.
func (a *Axis) checkCommas(text string) error {
	parts := strings.Split(text, ", ")
	doubtful := slices.IndexFunc(parts, func(part string) bool { return strings.Contains(strings.TrimSuffix(part, ","), ",") })
	if len(parts) == 1 || doubtful < 0 || slices.ContainsFunc(parts, func(part string) bool { return !isFigure(part) && !groupsThousands(part) }) {
		return nil
	}
	return mistake("write numbers with a decimal point and no other mark, and space all commas alike", "%s, in axis %q, may be one number or several", parts[doubtful], a.Name)
}

// listSeparator returns a comma, unless the list reads better with something else.
func listSeparator(text string) table.Separator {
	numbers := func(parts []string) bool {
		return !slices.ContainsFunc(parts, func(p string) bool { _, ok := table.Number(p); return !ok })
	}
	switch {
	case strings.Count(text, ":") == 2 && numbers(strings.Split(text, ":")) && !strings.Contains(text, ", ") && strings.Count(text, ",") != 1:
		return '\n' // a range, perhaps with decimal commas
	case strings.Contains(text, ";") && (!strings.Contains(text, ",") || numbers(strings.Split(text, ";"))):
		return ';'
	case !strings.Contains(text, ",") && numbers(strings.Fields(text)):
		return ' '
	}
	return ','
}

// setValues takes a list, or one range. Blanks at the end are no values.
func (a *Axis) setValues(items []item) error {
	for len(items) > 0 && strings.TrimSpace(items[len(items)-1].text) == "" {
		items = items[:len(items)-1]
	}
	if len(items) == 1 && !items[0].quoted && looksLikeRange(items[0].text) {
		return a.setRange(strings.Split(items[0].text, ":"))
	}
	a.list, a.Size = make([]Value, len(items)), int64(len(items))
	seen := make(map[string]bool, len(items))
	for i, it := range items {
		v := Value{Text: strings.TrimSpace(it.text)}
		key := v.Text
		switch d, isNumber := parseDecimal(v.Text); {
		case v.Text == "":
			return mistake("remove the extra comma", "value %d of axis %q is empty", i+1, a.Name)
		case it.quoted:
		case strings.Count(v.Text, ":") == 2 && looksLikeRange(v.Text) && !timeOfDay().MatchString(v.Text):
			return mistake(`give one range with decimal points, or list every value; put text in "quotes"`, "axis %q has the range %s inside a list", a.Name, v.Text)
		case dottedRange().MatchString(v.Text):
			return mistake(`write START:STOP:STEP, as in 1:5:1, or put text in "quotes"`, "%q, of axis %q, is not a range", v.Text, a.Name)
		case groupsThousands(v.Text):
			return mistake("write it with a decimal point, or with no mark at all", "the comma in %s, of axis %q, may part decimals or thousands", v.Text, a.Name)
		case isNumber:
			v.Text = plainSigns(v.Text)
			v.Number = cmp.Or(jsonNumber().FindString(v.Text), d.String())
			key = d.String()
		}
		if seen[key] {
			return mistake("list each value once", "axis %q has the value %s twice", a.Name, v.Text)
		}
		a.list[i], seen[key] = v, true
	}
	return nil
}

func mistake(hint, format string, args ...any) *fault.Error {
	return &fault.Error{Msg: fmt.Sprintf(format, args...), Hint: hint}
}

func tooManyStates() error {
	return mistake("use fewer axes or fewer values", "the axes make more than 2^%d states", gray.MaxBits)
}
