package words

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/table"
)

// headerLine is the line of a row that is known to be a header.
const headerLine = 0

// A builder turns rows into states, in the way that the first of them suggest.
type builder struct {
	opt     Options
	list    *List
	columns []int // the fields that make a row's state; nil if each field is a state
	width   int   // the fields that the header or the first row has
}

func (b *builder) begin(rows []table.Row) error {
	b.list = &List{}
	own := b.opt.KeepOwn && slices.ContainsFunc(rows, func(row table.Row) bool { return ownSettingsEnd(row) > 0 })
	if b.opt.Columns == nil || own {
		rows = b.guessLayout(rows)
	} else {
		first, err := b.findColumns(rows)
		if err != nil {
			return err
		}
		rows = rows[first:]
	}
	for _, row := range rows {
		if err := b.add(row); err != nil {
			return err
		}
	}
	return nil
}

// ownSettingsEnd returns the column after the settings in a header of gray's own, or else 0.
func ownSettingsEnd(header table.Row) int {
	if changed := slices.Index(header.Fields, "changed"); changed > 1 && header.Field(0) == "step" {
		return changed
	}
	return 0
}

// findColumns takes the columns that the user has named, and returns the first row under their header.
func (b *builder) findColumns(rows []table.Row) (first int, err error) {
	place := func(header table.Row, name string) int {
		if i := slices.Index(header.Fields, name); i >= 0 {
			return i
		}
		return slices.IndexFunc(header.Fields, func(heading string) bool { return strings.EqualFold(strings.TrimSpace(heading), name) })
	}
	at := slices.IndexFunc(rows, func(row table.Row) bool {
		return slices.ContainsFunc(b.opt.Columns, func(name string) bool { return !isNumber(name) && place(row, name) >= 0 })
	})
	first = at + 1
	if at < 0 { // The columns are given by number, or are not there.
		at = len(rows) - len(table.SkipTitles(rows))
		first = at
		if at+1 < len(rows) && isHeading(rows[at], rows[at+1], lettersOf(rows[at+1:])) {
			first++
		}
	}
	header := rows[at]
	b.list.Kind, b.width = Rows, math.MaxInt
	for _, name := range b.opt.Columns {
		i := place(header, name)
		if number, err := strconv.Atoi(name); err == nil && (i < 0 || first == at) {
			i = number - 1
		}
		if i < 0 || i >= len(header.Fields) {
			hint := fmt.Sprintf("name columns from its first row, %.200s, or number them from 1", strings.Join(header.Fields, ", "))
			return 0, &fault.Error{Line: header.Line, Msg: fmt.Sprintf("the list has no column %q", name), Hint: hint}
		}
		b.columns = append(b.columns, i)
	}
	b.columns = slices.Compact(slices.Sorted(slices.Values(b.columns)))
	for _, i := range b.columns {
		name := header.Field(i)
		if first == at {
			name = strconv.Itoa(i + 1)
		}
		b.list.Names = append(b.list.Names, name)
	}
	if step := place(header, "step"); step >= 0 && first < len(rows) {
		b.list.resumed = rows[first].Field(step) != "0"
	}
	return first, nil
}

// guessLayout chooses the columns, and returns the rows under any titles and header.
func (b *builder) guessLayout(rows []table.Row) []table.Row {
	var header table.Row
	for letters := lettersOf(rows[(len(rows)+1)/2:]); len(rows) > 1 && isHeading(rows[0], rows[1], letters); {
		if !namesSteps(header) { // Under such a header, what follows is a row of units.
			header = rows[0]
		}
		rows = rows[1:]
	}
	if len(rows) == 1 && namesSteps(rows[0]) {
		return nil
	}
	if header.Filled() != rows[0].Filled() && !namesSteps(header) {
		header = table.Row{} // a title
	}
	b.chooseColumns(header, rows)
	return rows
}

func lettersOf(rows []table.Row) map[rune]bool {
	letters := map[rune]bool{}
	for _, row := range rows {
		for _, r := range strings.Join(row.Fields, "") {
			letters[r] = true
		}
	}
	return letters
}

// isHeading tells a title or a header from a state. A state with one letter
// mistyped must not pass for one, or the fault would be skipped with it.
func isHeading(row, next table.Row, letters map[rune]bool) bool {
	if row.Line == headerLine || namesSteps(row) {
		return true
	}
	// A contest's input, the number of holes, above its answer.
	if holes := next.Field(0); row.Filled() == 1 && row.Field(0) == strconv.Itoa(len(holes)) && strings.Trim(holes, "OX") == "" {
		return true
	}
	foreign := 0
	for r := range lettersOf([]table.Row{row}) {
		if unicode.IsLetter(r) && !letters[r] {
			foreign++
		}
	}
	named := row.Filled() > 1 && !slices.ContainsFunc(row.Fields, isNumber) && isNumber(next.Field(0))
	return len(letters) > 0 && !shareAValue(row, next) && (foreign > 1 || named)
}

func isNumber(field string) bool {
	_, ok := table.Number(field)
	return ok
}

// headed returns a test for whether a heading is one of names.
func headed(names ...string) func(heading string) bool {
	return func(heading string) bool {
		return slices.Contains(names, strings.ToLower(strings.Trim(heading, " .")))
	}
}

var (
	isBookkeeping = headed("step", "changed")
	isRowNumber   = headed("", "#", "i", "n", "no", "nr", "num", "number", "id", "idx", "index", "row", "line", "run", "trial", "dec", "decimal")
)

func namesSteps(row table.Row) bool {
	return row.Filled() > 1 && slices.ContainsFunc(row.Fields, isBookkeeping)
}

// shareAValue reports whether two rows agree in some column, as neighbouring states do.
func shareAValue(a, b table.Row) bool {
	for i := range a.Fields {
		if a.Field(i) != "" && a.Field(i) == b.Field(i) {
			return true
		}
	}
	return false
}

func (b *builder) chooseColumns(header table.Row, rows []table.Row) {
	b.width = max(len(header.Fields), len(rows[0].Fields))
	var columns []int
	end := b.width
	if changed := ownSettingsEnd(header); changed > 0 {
		end, b.list.Own = changed, true // What a user adds after gray's own columns is results, not settings.
	}
	for i := range end {
		if name := header.Field(i); name+rows[0].Field(i) != "" && !isBookkeeping(name) {
			columns = append(columns, i)
		}
	}
	if step := slices.IndexFunc(header.Fields, headed("step")); step >= 0 {
		b.list.resumed = rows[0].Field(step) != "0"
	} else {
		columns = b.withoutCounter(header, rows, columns)
	}
	alike := 0
	for i := 1; i < len(rows); i++ {
		if shareAValue(rows[i-1], rows[i]) {
			alike++
		}
	}
	isTable := len(columns) > 1 && 2*alike >= max(len(rows)-1, 1)
	code := slices.IndexFunc(header.Fields, headed("word", "code", "gray", "gray code"))
	switch {
	case code >= 0 && !isTable:
		b.columns = []int{code}
	case isTable, header.Filled() > 1 && (len(columns) > 1 || slices.Contains(header.Fields, "changed")):
		b.columns, b.list.Kind = columns, Rows
		for i := 0; i < len(columns) && header.Filled() > 0; i++ {
			b.list.Names = append(b.list.Names, header.Field(columns[i]))
		}
	case len(columns) == 1 && rows[0].Filled() > 1:
		b.columns = columns
	}
}

// withoutCounter drops the columns in front that only number the rows. A setting
// may count 1, 2, 3 as well, and dropping it would hide its faults. So under an
// unknown heading a column goes only if a code or a table is left, and with a warning.
func (b *builder) withoutCounter(header table.Row, rows []table.Row, columns []int) []int {
	for len(columns) > 1 && countsRows(rows, columns[0]) {
		if name := header.Field(columns[0]); !isRowNumber(name) {
			var rest []table.Row
			for _, row := range rows {
				rest = append(rest, table.Row{Fields: []string{row.Field(columns[1])}})
			}
			if len(columns) == 2 && len(lettersOf(rest)) > 2 {
				break
			}
			b.list.Warnings = append(b.list.Warnings, fmt.Sprintf("the column %.40q counts the rows, and is left out; if it is a setting, put a column named step before it", name))
		}
		columns = columns[1:]
	}
	return columns
}

// countsRows reports whether column i goes up by one on each row while another
// changes too, so that it cannot be part of a walk.
func countsRows(rows []table.Row, i int) bool {
	number := func(row table.Row) string { return strings.TrimRight(row.Field(i), ".:)") }
	first, err := strconv.Atoi(number(rows[0]))
	for n, row := range rows {
		if err != nil || number(row) != strconv.Itoa(first+n) {
			return false
		}
	}
	return len(rows) > 2 && !slices.Equal(rows[0].Fields[i+1:], rows[1].Fields[i+1:])
}

func (b *builder) add(row table.Row) error {
	for _, state := range b.statesOf(row) {
		if b.list.Len() == MaxStates {
			return tooManyStates(row.Line)
		}
		b.list.states, b.list.lines = append(b.list.states, state), append(b.list.lines, int32(row.Line))
	}
	return nil
}

func (b *builder) statesOf(row table.Row) (values []string) {
	if b.columns == nil {
		for _, field := range row.Fields {
			values = append(values, strings.FieldsFunc(strings.ReplaceAll(field, "->", " "), func(r rune) bool {
				return unicode.IsSpace(r) || r == ',' || r == ';' || r == '"' || r == '\'' || r == '→'
			})...)
		}
		return values
	}
	for _, i := range b.columns {
		values = append(values, row.Field(i))
	}
	// A row that is too long or too short must look so to the check.
	for i := b.width; i < len(row.Fields) && b.list.Kind == Rows; i++ {
		values = append(values, row.Field(i))
	}
	return []string{strings.TrimRight(strings.Join(values, fieldMark), fieldMark)}
}
