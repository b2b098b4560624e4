package sweep

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// readTable takes a column for each axis under its name, a row for each after
// its name, or a row for each under a header of settings.
func (s *Sweep) readTable(text string) (warnings []string, err error) {
	var rows []table.Row
	reader := table.NewReader(textfile.NewScanner(strings.NewReader(text)))
	for row, ok := reader.Next(); ok; row, ok = reader.Next() {
		if !strings.HasPrefix(row.Text, "# ") && !s.takeRuleRow(row) {
			rows = append(rows, row)
		}
	}
	if reader.Err() != nil || len(rows) == 0 {
		return nil, reader.Err()
	}
	warnings, err = checkPoints(rows, reader.Separator)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(rows, isSettingsHeader); at >= 0 {
		for _, heading := range rows[at].Fields {
			if strings.TrimSpace(heading) != "" && key(heading) == "" {
				warnings = append(warnings, fmt.Sprintf("the column %.40q is no setting of an axis, and is ignored", heading))
			}
		}
		return warnings, s.addRecords(rows[at], rows[at+1:], reader.Separator)
	}
	rows = trimMargin(table.SkipTitles(rows))
	if rows[0].Filled() == 1 || !slices.ContainsFunc(rows[0].Fields, isFigure) && slices.ContainsFunc(rows, beginsWithNoName) {
		return warnings, s.addColumns(rows)
	}
	longer := func(r table.Row) bool { return r.Filled() > rows[0].Filled() }
	if slices.ContainsFunc(rows[0].Fields, isFigure) || slices.ContainsFunc(rows, longer) {
		return warnings, s.addRows(rows)
	}
	if len(rows) == 1 {
		return append(warnings, "the only row is read as one axis: its name, and then its values"), s.addRows(rows)
	}
	last := len(rows[0].Fields) - 1
	for last > 0 && rows[0].Field(last) == "" {
		last--
	}
	if !slices.ContainsFunc(rows[1:], func(r table.Row) bool { return r.Field(last) != "" }) {
		return append(warnings, fmt.Sprintf("nothing stands under %.40q, so each row is read as an axis: its name, and then its values", rows[0].Field(last))), s.addRows(rows)
	}
	if len(rows[0].Fields) > 2 {
		warnings = append(warnings, "the first row is read as the names of the axes; if each row is an axis, put the header name,values above them")
	}
	return warnings, s.addColumns(rows)
}

// checkPoints looks for a number such as 1.500 in a table that may come from where
// that is fifteen hundred.
func checkPoints(rows []table.Row, separator table.Separator) (warnings []string, err error) {
	var line int
	var pointed, decimalComma string
	for _, row := range rows {
		for i := range row.Fields {
			if cell := row.Field(i); pointed == "" && thousandsPoint().MatchString(cell) {
				line, pointed = row.Line, cell
			} else if _, ok := parseDecimal(cell); ok && strings.Contains(cell, ",") && separator != ',' {
				decimalComma = cell
			}
		}
	}
	switch {
	case pointed != "" && decimalComma != "":
		err = onLine(line, fault.New("write numbers with no mark between thousands", "the point in %s may part thousands, as %s has a decimal comma", pointed, decimalComma))
	case pointed != "" && separator == ';':
		warnings = []string{fmt.Sprintf("the point in %s, on line %d, is read as a decimal point", pointed, line)}
	}
	return warnings, err
}

func isSettingsHeader(row table.Row) bool {
	has := func(k string) bool {
		return slices.ContainsFunc(row.Fields, func(f string) bool { return key(f) == k })
	}
	return has("name") && (has("values") || has("start") && has("stop") || has("up") && has("down") || has("cost") && has("rate"))
}

func isFigure(field string) bool {
	_, ok := table.Number(field)
	return ok || looksLikeRange(field)
}

func beginsWithNoName(row table.Row) bool { return row.Field(0) == "" || isFigure(row.Field(0)) }

// trimMargin drops the empty columns at the left.
func trimMargin(rows []table.Row) []table.Row {
	margin := len(rows[0].Fields)
	for _, row := range rows {
		margin = min(margin, slices.IndexFunc(row.Fields, func(f string) bool { return strings.TrimSpace(f) != "" }))
	}
	for i := range rows {
		rows[i].Fields = rows[i].Fields[margin:]
	}
	return rows
}

// takeRuleRow takes a row such as exclude,T>100,V>=5, which is one rule and no axis. Under a
// header of settings its cells may come in any order, with a note among them.
func (s *Sweep) takeRuleRow(row table.Row) bool {
	// A bare number is what a decimal comma has cut off a condition, and must be complained of.
	conditions := slices.DeleteFunc(slices.Clone(row.Fields), func(f string) bool { return !comparison().MatchString(f) && !isFigure(f) })
	text := strings.Join(conditions, ",")
	at := slices.IndexFunc(row.Fields, func(name string) bool { return isRule(name, text) })
	if at >= 0 {
		s.say(row.Field(at), text, row.Line)
	}
	return at >= 0
}

// isRule reports whether a name and its first value are a rule, and not an axis.
func isRule(name, value string) bool {
	name = strings.ToLower(strings.TrimSpace(name))
	return (name == Exclude || name == First) && comparison().MatchString(value)
}

// addCells adds an axis whose values stand one to a cell, with perhaps gaps between.
func (s *Sweep) addCells(name string, cells []string) error {
	a := &Axis{}
	a.Name = name
	if err := a.setCells(cells); err != nil {
		return err
	}
	return s.add(a)
}

func (a *Axis) setCells(cells []string) error {
	var items []item
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			items = append(items, item{text: cell})
		}
	}
	return a.setValues(items)
}

func (s *Sweep) addColumns(rows []table.Row) error {
	header := rows[0]
	columns := make([][]string, len(header.Fields))
	for _, row := range rows[1:] {
		for i := range row.Fields {
			if cell := row.Field(i); cell != "" && header.Field(i) == "" {
				return onLine(row.Line, fault.New("put a name above each column", "%q stands in a column with no name", cell))
			} else if cell != "" {
				columns[i] = append(columns[i], cell)
			}
		}
	}
	for i, cells := range columns {
		if name := header.Field(i); isFigure(name) {
			return onLine(header.Line, unnamed(name))
		} else if len(cells) > 0 && isRule(name, cells[0]) {
			for _, cell := range cells {
				s.say(name, cell, header.Line)
			}
		} else if name != "" {
			if err := s.addCells(name, cells); err != nil {
				return onLine(header.Line, err)
			}
		}
	}
	return nil
}

func (s *Sweep) addRows(rows []table.Row) error {
	for _, row := range rows {
		if beginsWithNoName(row) {
			return onLine(row.Line, unnamed(row.Field(0)))
		}
		if err := s.addCells(row.Field(0), row.Fields[1:]); err != nil {
			return onLine(row.Line, err)
		}
	}
	return nil
}

func unnamed(field string) error {
	return fault.New("put the names in the first row, or in the first column", "%q stands where the name of an axis should", field)
}

func (s *Sweep) addRecords(header table.Row, rows []table.Row, separator table.Separator) error {
	rate := slices.IndexFunc(header.Fields, func(heading string) bool { return key(heading) == "rate" })
	for _, row := range rows {
		if _, isNumber := table.Number(row.Field(rate)); isNumber && separator == ';' && strings.Contains(row.Field(rate), ",") {
			return onLine(row.Line, fault.New("use the columns up and down", "the rate %s may be one number or two", row.Field(rate)))
		}
		a := &settings{}
		if err := a.setRecord(header, row); err != nil {
			return onLine(row.Line, err)
		}
		if err := s.addSettings(a); err != nil {
			return onLine(row.Line, err)
		}
	}
	return nil
}

// setRecord lets the values run on into the columns with no heading after theirs.
func (a *settings) setRecord(header, row table.Row) error {
	var values []string
	heading := ""
	for i := range row.Fields {
		if header.Field(i) != "" || key(heading) != "values" {
			heading = header.Field(i)
		}
		switch cell := row.Field(i); {
		case cell == "":
		case heading == "":
			return fault.New(`put a list of values in "quotes", or in the last column`, "%q stands in a column with no name", cell)
		case key(heading) == "values":
			values = append(values, cell)
		case key(heading) != "":
			if err := a.set(heading, cell); err != nil {
				return err
			}
		}
	}
	if len(values) == 1 {
		return a.parseValues(values[0])
	}
	return a.setCells(values)
}
