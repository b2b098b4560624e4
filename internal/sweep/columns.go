package sweep

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
)

// namedColumns returns the names that the user has made settings: as axes, by a cost
// or a rate, or with --columns.
func (s *Sweep) namedColumns() (names []string) {
	for _, a := range s.Axes {
		names = append(names, a.Name)
	}
	for _, said := range s.said(Cost, Rate, Wrap) {
		names = append(names, said.name())
	}
	for _, said := range s.said(Columns) {
		for name := range strings.SplitSeq(said.text, ",") {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}

// isLabel matches the heading of a column that only tells the runs apart.
var isLabel = pattern(`(?i)^(#|id|run|run[ _-]?(id|no\.?|number|order)|no\.?|nr\.?|number|index|idx|row|trial|order|step|name|label|notes?|comments?|remarks?|description|column \d+)$`)

// chooseSettings returns which of the columns are axes. If the user names none, all but labels are.
func (s *Sweep) chooseSettings(columns Axes) (settings, others []int, err error) {
	chosen := make([]bool, len(columns))
	for _, name := range slices.Concat(s.namedColumns(), s.runs.ownSettings) {
		a, err := columns.Find(name)
		if err != nil {
			return nil, nil, fault.New("its columns are "+strings.Join(s.runs.Header, ", "), "the list has no column %q", name)
		}
		chosen[slices.Index(columns, a)] = true
	}
	named := slices.Contains(chosen, true)
	for i, a := range columns {
		if chosen[i] || !named && !isLabel().MatchString(a.Name) {
			settings = append(settings, i)
		} else {
			others = append(others, i)
		}
	}
	if len(settings) == 0 {
		return nil, nil, fault.New("name the settings with --columns or --cost", "no column of the list looks like a setting")
	}
	return settings, others, nil
}

// ofRuns makes an axis of each column that is a setting, and a state of each row
// that no rule excludes. Rules may name the other columns too. The axes are in
// the order of the table, or in that of their names in order.
func (s *Sweep) ofRuns(p *Problem, order []string) (err error) {
	runs, columns := s.runs, s.runs.columns()
	runs.Settings, runs.Others, err = s.chooseSettings(columns)
	if err != nil {
		return fault.InFile(runs.File, err)
	}
	place := func(column int) int {
		return slices.IndexFunc(order, func(name string) bool { return strings.EqualFold(name, runs.Header[column]) })
	}
	slices.SortStableFunc(runs.Settings, func(i, j int) int { return place(i) - place(j) })
	for _, i := range runs.Settings {
		if err := p.Named.admit(s.declared(columns[i])); err != nil {
			return fault.InFile(runs.File, err)
		}
	}
	if err := s.applySettings(p.Named); err != nil {
		return err
	}
	width := len(columns)
	values := make([]int64, len(runs.Rows)*width)
	for i, a := range columns {
		if setting := slices.Contains(runs.Settings, i); setting || s.ruleNames(a.Name) {
			if err := s.readColumn(a, i, setting, func(row int, value int64) { values[row*width+i] = value }); err != nil {
				return fault.InFile(runs.File, err)
			}
		}
	}
	exclude, first, err := s.rules(columns)
	if err != nil {
		return err
	}
	p.Runs = new(*runs)
	p.Runs.Rows = nil
	var kept [][]int64
	for row, whole := range slices.Collect(slices.Chunk(values, width)) {
		if exclude == nil || !exclude(whole) {
			p.Runs.Rows, kept = append(p.Runs.Rows, runs.Rows[row]), append(kept, whole)
		}
	}
	p.Excluded = len(runs.Rows) - len(kept)
	if len(kept) == 0 {
		return fault.New("a run is left out if it meets every condition of any one rule", "the rules leave none of the %s", spell.Count(len(runs.Rows), "run"))
	}
	for _, whole := range kept {
		p.States = append(p.States, pick(whole, runs.Settings))
	}
	if first != nil {
		return p.beginWith(first, kept)
	}
	return nil
}

// columns returns an axis with no values for each column.
func (r *Runs) columns() (columns Axes) {
	for _, name := range r.Header {
		columns = append(columns, &Axis{Axis: gray.Axis{Name: name}})
	}
	return columns
}

func pick(values []int64, places []int) []int64 {
	picked := make([]int64, len(places))
	for i, at := range places {
		picked[i] = values[at]
	}
	return picked
}

// ruleNames reports whether a rule names a column.
func (s *Sweep) ruleNames(column string) bool {
	return slices.ContainsFunc(s.said(Exclude, First), func(said setting) bool {
		conditions, _ := parseConditions(said.text) // A mistake is reported when the rule is compiled.
		return slices.ContainsFunc(conditions, func(c condition) bool { return strings.EqualFold(c.name, column) })
	})
}

// beginWith sets the first state, given values of all the columns. If those name one run,
// as by its id, the walk begins with that very row, ahead of any with the same settings.
func (p *Problem) beginWith(first []int64, rows [][]int64) error {
	p.First = pick(first, p.Runs.Settings)
	if !slices.ContainsFunc(pick(first, p.Runs.Others), func(v int64) bool { return v != gray.Any }) {
		return nil
	}
	at := slices.IndexFunc(rows, func(row []int64) bool {
		return slices.EqualFunc(first, row, func(wanted, has int64) bool { return wanted == gray.Any || wanted == has })
	})
	if at < 0 {
		return fault.New("begin with a run that is listed and not excluded", "no run has the values of the first state")
	}
	p.First = p.States[at]
	twin := slices.IndexFunc(p.States, func(state []int64) bool { return slices.Equal(state, p.First) })
	p.Runs.Rows[at], p.Runs.Rows[twin] = p.Runs.Rows[twin], p.Runs.Rows[at]
	return nil
}

// declared gives a column all that a file or --axis has said of the axis of that name.
func (s *Sweep) declared(column *Axis) *Axis {
	name := column.Name
	if a, err := s.Find(name); err == nil {
		*column = *a
		column.Name = name
	}
	return column
}

// readColumn replaces the values of an axis by those in a column of the runs, and tells each row's.
func (s *Sweep) readColumn(a *Axis, column int, setting bool, tell func(row int, value int64)) error {
	var texts []string
	numbers, of := map[string]int64{}, make([]int64, len(s.runs.Rows))
	for i, row := range s.runs.Rows {
		text := row.Field(column)
		number, known := numbers[text]
		if !known {
			if err := a.checkCell(text, setting); err != nil {
				return onLine(row.Line, err)
			}
			number = int64(len(texts))
			numbers[text], texts = number, append(texts, text)
		}
		of[i] = number
	}
	values := s.adopt(a, texts)
	for i, number := range of {
		tell(i, values[number])
	}
	return nil
}

func (a *Axis) checkCell(text string, setting bool) error {
	_, isNumber := table.Number(text)
	switch {
	case !setting:
	case text == "":
		return fault.New("fill it in, or delete the row", "this run has no value for %q", a.Name)
	case groupsThousands(text):
		return a.doubtfulComma(text)
	case a.Rate != nil && !isNumber:
		return a.notNumeric(text)
	}
	return nil
}

// adopt makes some texts the values of an axis, and returns the value of each. Numbers are
// sorted, and two spellings of one number are one value.
func (s *Sweep) adopt(a *Axis, texts []string) []int64 {
	if a.Size > 0 && a.Size <= maxRatedValues {
		if stray := slices.IndexFunc(texts, a.lacks()); stray >= 0 {
			s.warn("the list has %s=%s, which is not among the values given for that axis; the list's own values are used", a.Name, fault.Quote(texts[stray]))
		} else if values, text := a.numbers(); a.Wrap && a.Rate != nil && a.turn == 0 && text < 0 {
			a.turn = s.turnOf(a.Name, values)
		}
	}
	order, numbers, numeric := make([]int, len(texts)), make([]float64, len(texts)), true
	for i, text := range texts {
		number, ok := table.Number(text)
		order[i], numbers[i], numeric = i, number, numeric && ok
	}
	if numeric {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(numbers[i], numbers[j]) })
	}
	a.list = nil
	values, byKey, byLetters := make([]int64, len(texts)), map[string]int64{}, map[string]string{}
	for _, i := range order {
		v, key := ValueOf(texts[i])
		if _, known := byKey[key]; !known {
			if other, alike := byLetters[strings.ToLower(key)]; alike {
				s.warn("%s and %s, in the column %q, are taken as two values", fault.Quote(other), fault.Quote(key), a.Name)
			}
			byKey[key], byLetters[strings.ToLower(key)] = int64(len(a.list)), key
			a.list = append(a.list, v)
		}
		values[i] = byKey[key]
	}
	a.Size = int64(len(a.list))
	return values
}

// lacks returns a test for whether a text is none of the axis's values.
func (a *Axis) lacks() func(text string) bool {
	values := a.byKey()
	return func(text string) bool {
		_, key := ValueOf(text)
		_, has := values[key]
		return !has
	}
}

// byKey returns the values of an axis by the keys of [ValueOf].
func (a *Axis) byKey() map[string]int64 {
	values := make(map[string]int64, a.Size)
	for i := range a.Size {
		_, key := ValueOf(a.Value(i).Text)
		values[key] = i
	}
	return values
}
