// Package sweep reads what a user says of a sweep, on the command line and in
// files: its named axes, their costs, the rules that exclude states, and a list of
// runs. It makes a [gray.Problem] of them. A mistake is a [*fault.Error].
package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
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

	turn float64 // of an axis that wraps, if it is given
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

// number returns value i as a number, unless it is text.
func (a *Axis) number(i int64) (float64, bool) { return table.Number(a.Value(i).Text) }

// index returns the value that text spells. Numbers are compared as numbers, and
// other letter case will do if that leaves one value.
func (a *Axis) index(text string) (int64, bool) {
	wanted, isNumber := table.Number(text)
	if a.list == nil {
		sign := float64(cmp.Compare(a.span.step, 0))
		i := int64(sort.Search(int(a.Size), func(i int) bool {
			v, _ := a.number(int64(i))
			return v*sign >= wanted*sign
		}))
		v, _ := a.number(min(i, a.Size-1))
		return i, isNumber && v == wanted
	}
	if i := slices.IndexFunc(a.list, func(v Value) bool { return v.Text == text }); i >= 0 {
		return int64(i), true
	}
	var alike []int64
	for i := range a.Size {
		if v, ok := a.number(i); ok && isNumber && v == wanted || strings.EqualFold(a.list[i].Text, text) {
			alike = append(alike, i)
		}
	}
	return append(alike, 0)[0], len(alike) == 1
}

// excerpt spells the values of the axis for a hint.
func (a *Axis) excerpt() string {
	var values []string
	for i := range min(a.Size, 8) {
		values = append(values, fmt.Sprintf("%.40s", a.Value(i).Text))
	}
	if a.Size > 8 {
		values = append(values[:3], "...", a.Value(a.Size-1).Text)
	}
	return strings.Join(values, ", ")
}

// Axes have distinct names.
type Axes []*Axis

// Find returns the axis of that name, in whatever case if that leaves only one.
func (s Axes) Find(name string) (*Axis, error) {
	var alike []*Axis
	name = strings.TrimSpace(name)
	for _, a := range s {
		if a.Name == name {
			return a, nil
		}
		if strings.EqualFold(a.Name, name) {
			alike = append(alike, a)
		}
	}
	if len(alike) == 1 {
		return alike[0], nil
	}
	return nil, fault.New(s.hint(), "there is no axis %q", name)
}

func (s Axes) hint() string {
	var names []string
	for _, a := range s {
		names = append(names, a.Name)
	}
	return "the axes are " + strings.Join(names, ", ")
}

// Add adds an axis that is spelt NAME=a,b,c, NAME=START:STOP:STEP or NAME=START..STOP/N.
func (s *Axes) Add(spec string) error {
	name, values, ok := strings.Cut(spec, "=")
	if !ok {
		return fault.New("write it as in gain=1,2,5 or heat=20:80:10", "%q has no = between a name and its values", spec)
	}
	a := &Axis{Axis: gray.Axis{Name: name}}
	if err := a.parseValues(values); err != nil {
		return err
	}
	return s.add(a)
}

// add adds an axis that has values, or else costs for a column of a list of runs.
func (s *Axes) add(a *Axis) error {
	if err := s.admit(a); err != nil {
		return err
	}
	if a.Size == 0 && !a.HasCost && a.Rate == nil && !a.Wrap {
		return a.noValues()
	}
	return nil
}

// admit adds an axis if its name will do.
func (s *Axes) admit(a *Axis) error {
	a.Name = strings.TrimSpace(a.Name)
	for _, other := range *s {
		if other.Name == a.Name {
			return fault.New("give each axis a name of its own", "two axes are named %q", a.Name)
		}
	}
	switch {
	case a.Name == "":
		return fault.New("name it, as in gain=1,2,5", "an axis has no name")
	case strings.Contains(a.Name, "="):
		return fault.New("in a file, write it as in gain: [1, 2, 5]", "the name %q holds an =", a.Name)
	case a.Name == "step" || a.Name == "changed":
		return fault.New("give the axis another name", "%q is the name of one of the output's own columns", a.Name)
	case len(*s) == MaxAxes:
		return fault.New("leave out the axes of one value", "a sweep has at most %d axes", MaxAxes)
	}
	*s = append(*s, a)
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
	if m := spacedRange().FindStringSubmatch(text); m != nil {
		return a.setSpaced(m[1], m[2], m[3])
	}
	if err := a.checkCommas(text); err != nil {
		return err
	}
	separator := listSeparator(text)
	fields, closed := separator.Split(nil, text)
	if !closed {
		return fault.New(`end the value with ", and write "" for a quote inside it`, "a quote in axis %q is never closed", a.Name)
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
	return fault.New("write numbers with a decimal point and no other mark, and space all commas alike", "%s, in axis %q, may be one number or several", parts[doubtful], a.Name)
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
	if len(items) == 1 && !items[0].quoted && spacedRange().MatchString(items[0].text) {
		return a.parseValues(items[0].text)
	}
	a.list, a.Size = make([]Value, len(items)), int64(len(items))
	seen := make(map[string]bool, len(items))
	for i, it := range items {
		v := Value{Text: strings.TrimSpace(it.text)}
		key := v.Text
		switch {
		case v.Text == "":
			return fault.New("remove the extra comma", "value %d of axis %q is empty", i+1, a.Name)
		case it.quoted:
		case strings.Count(v.Text, ":") == 2 && looksLikeRange(v.Text) && !timeOfDay().MatchString(v.Text):
			return fault.New(`give one range with decimal points, or list every value; put text in "quotes"`, "axis %q has the range %s inside a list", a.Name, v.Text)
		case dottedRange().MatchString(v.Text), spacedRange().MatchString(v.Text):
			return fault.New(`write START:STOP:STEP, as in 1:5:1, or START..STOP/N for N values, as in 0..1/5; or put text in "quotes"`, "%q, of axis %q, is not a range", v.Text, a.Name)
		case groupsThousands(v.Text):
			return a.doubtfulComma(v.Text)
		default:
			v, key = ValueOf(v.Text)
		}
		if seen[key] {
			return fault.New("list each value once", "axis %q has the value %s twice", a.Name, v.Text)
		}
		a.list[i], seen[key] = v, true
	}
	return nil
}

// ValueOf returns the value that text spells, and a key that all its spellings share.
func ValueOf(text string) (v Value, key string) {
	d, isNumber := parseDecimal(text)
	if !isNumber {
		return Value{Text: text}, text
	}
	text = plainSigns(text)
	return Value{text, cmp.Or(jsonNumber().FindString(text), d.String())}, d.String()
}

func (a *Axis) doubtfulComma(text string) error {
	return fault.New("write it with a decimal point, or with no mark at all", "the comma in %s, of axis %q, may part decimals or thousands", text, a.Name)
}

func (a *Axis) noValues() error {
	return fault.New("give it at least one", "axis %q has no values", a.Name)
}

func tooManyStates() error {
	return fault.New("use fewer axes or fewer values", "the axes make more than 2^%d states", gray.MaxBits)
}
