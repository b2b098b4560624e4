package sweep

import (
	"fmt"
	"slices"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/words"
)

// Prices reports whether the sweep says more of a list than which columns fly back.
func (s *Sweep) Prices() bool {
	return !s.Empty() || len(s.said(Cost, Rate, Wrap, Exclude, First)) > 0
}

// Fixed reports whether the sweep has states of its own, and not only costs for those of a list.
func (s *Sweep) Fixed() bool {
	return s.runs != nil || len(s.Axes) > 0 && !slices.ContainsFunc(s.Axes, func(a *Axis) bool { return a.Size == 0 })
}

// NamedColumns returns the columns that a list to be checked must be read by, or nil
// if all its columns will do. As in a list of runs, those are the ones that have been
// named, where any state may follow any other. Those that rules name are needed too.
func (s *Sweep) NamedColumns() (names []string, err error) {
	names = s.namedColumns()
	rated := len(s.said(Rate)) > 0 || slices.ContainsFunc(s.Axes, func(a *Axis) bool { return a.Rate != nil })
	switch {
	case s.runs != nil:
		settings, _, err := s.chooseSettings(s.runs.columns())
		names = nil
		for _, i := range settings {
			names = append(names, s.runs.Header[i])
		}
		return names, fault.InFile(s.runs.File, err)
	case len(names) == 0 || !rated && !s.Fixed() && len(s.said(Exclude, Columns)) == 0:
		return nil, nil
	}
	for _, said := range s.said(Exclude, First) {
		conditions, _ := parseConditions(said.text) // A mistake is reported when the rule is compiled.
		for _, c := range conditions {
			names = append(names, c.name)
		}
	}
	return names, nil
}

// Judge returns the problem that a list is held to and priced by.
// It has an axis for each column, and numbers gives the axis's value for each of the column's.
func (s *Sweep) Judge(file string, list *words.List) (p *Problem, numbers [][]int64, err error) {
	columns := list.Columns()
	switch {
	case list.Kind != words.Rows || list.Names == nil:
		return nil, nil, &fault.Error{File: file, Msg: "costs and rules name columns, and this list has no header", Hint: "put the names of the settings in its first row"}
	case len(columns) < len(list.Names):
		return nil, nil, &fault.Error{File: file, Line: columns[0].Lines[0], Msg: fmt.Sprintf("this run has no value for %q", list.Names[len(columns)])}
	case len(columns) > len(list.Names):
		return nil, nil, &fault.Error{File: file, Line: columns[0].Lines[0], Msg: "this row has more fields than the header"}
	}
	var cells []table.Row
	for _, column := range columns {
		for i, text := range column.Values {
			cells = append(cells, table.Row{Line: column.Lines[i], Fields: []string{text}})
		}
	}
	if _, err := checkPoints(cells, '\t'); err != nil {
		return nil, nil, fault.InFile(file, err)
	}
	s.judging, s.warnings = true, nil
	p = &Problem{Problem: gray.Problem{Cycle: s.Cycle}}
	if s.runs != nil {
		err = s.ofRuns(p, list.Names)
	} else {
		err = s.ofColumns(p, list)
	}
	for i := 0; i < len(columns) && err == nil; i++ {
		numbers = append(numbers, nil)
		numbers[i], err = s.number(p.Named[i], columns[i])
		err = fault.InFile(file, err)
	}
	if err == nil && s.runs == nil {
		p.Exclude, p.First, err = s.rules(p.Named)
	}
	if err == nil {
		err = s.price(p)
	}
	p.Warnings = s.warnings
	return p, numbers, err
}

func (s *Sweep) ofColumns(p *Problem, list *words.List) error {
	chosen, _ := s.NamedColumns() // It fails only for a list of runs.
	for _, name := range list.Names {
		a := s.declared(&Axis{Axis: gray.Axis{Name: name}})
		// A column that is read only for a rule costs nothing, as in a list of runs.
		onlyRuled := chosen != nil && !list.Own && s.ruleNames(name) && !s.isHeader(table.Row{Fields: []string{name}})
		a.HasCost = a.HasCost || onlyRuled
		p.Named = append(p.Named, a)
	}
	for _, a := range s.Axes {
		if _, err := p.Named.Find(a.Name); err != nil {
			return fault.New(p.Named.hint(), "the list has no column %q", a.Name)
		}
	}
	return s.applySettings(p.Named)
}

// number returns the value of an axis for each value of a column. The axis gains any that it lacks.
func (s *Sweep) number(a *Axis, column words.Column) ([]int64, error) {
	for i, text := range column.Values {
		if err := a.checkCell(text, true); err != nil {
			return nil, onLine(column.Lines[i], err)
		}
	}
	switch {
	case a.Size == 0:
		return s.adopt(a, column.Values), nil
	case a.Size > maxRatedValues:
		return nil, fault.New("give its cost without its values", "to check a list, axis %q may have at most %s values", a.Name, spell.Thousands(maxRatedValues))
	}
	values, known, size := make([]int64, len(column.Values)), a.byKey(), a.Size
	for i, text := range column.Values {
		v, key := ValueOf(text)
		if _, has := known[key]; !has {
			if a.Size == size && s.runs == nil {
				s.warn("line %d has %s=%s, which is not among the values given for that axis", column.Lines[i], a.Name, fault.Quote(text))
			}
			known[key] = a.extend(v)
		}
		values[i] = known[key]
	}
	return values, nil
}

// extend adds a value after the last, and returns it.
func (a *Axis) extend(v Value) int64 {
	if a.list == nil {
		var list []Value
		for i := range a.Size {
			list = append(list, a.Value(i))
		}
		a.list = list
	}
	a.list, a.Size = append(slices.Clip(a.list), v), a.Size+1
	return a.Size - 1
}
