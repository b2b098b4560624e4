package places

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/workbook"
	"github.com/tilewalk/tilewalk/mapfile/internal/source"
)

// Numbers returns what each row has in a column, which is given by its name or by
// its number from 1. An empty field stands for blank, or is a mistake if blank is NaN.
// The error lists every mistake with its line.
func (t *Targets) Numbers(column string, blank float64) (values []float64, warnings []string, err error) {
	return t.numbers(column, blank, math.Inf(-1))
}

// Amounts is [Targets.Numbers] for a column in which a negative number is a mistake.
func (t *Targets) Amounts(column string, blank float64) (values []float64, warnings []string, err error) {
	return t.numbers(column, blank, 0)
}

func (t *Targets) numbers(column string, blank, least float64) (values []float64, warnings []string, err error) {
	x, err := t.named(column)
	if err != nil {
		return nil, nil, err
	}
	var bad mistakes
	marks := map[string]*markWatch{}
	values = make([]float64, len(t.Cells))
	for i := range values {
		field := strings.TrimSpace(t.Row(i)[x])
		v, ok := table.Number(field)
		switch {
		case ok && v < least:
			bad.add(fault.Saying(t.at(i, x), "write 0 or more", "%s %s is negative", t.Header[x], fault.Quote(field)))
		case ok:
			values[i] = v
			if marks[t.File(i)] == nil {
				marks[t.File(i)] = new(markWatch)
			}
			marks[t.File(i)].see(field, t.Line(i))
		case field != "":
			bad.add(fault.Saying(t.at(i, x), "write a plain number, with no unit", "%s %s is not a number", t.Header[x], fault.Quote(field)))
		case math.IsNaN(blank):
			bad.add(fault.Saying(t.at(i, x), "fill the column in on every row", "this row has no %s", t.Header[x]))
		default:
			values[i] = blank
		}
	}
	if err := bad.err(""); err != nil {
		return nil, nil, err
	}
	for _, f := range t.files {
		if warning := marks[f.name].warning(); warning != "" {
			warnings = append(warnings, inFile(f.name, t.Header[x]+" "+warning))
		}
	}
	return values, warnings, nil
}

// named finds a column by its name, or else by its number from 1.
func (t *Targets) named(column string) (int, error) {
	if x, ok := t.Column(column); ok {
		return x, nil
	}
	if n, err := strconv.Atoi(column); err == nil && n >= 1 && n <= len(t.Header) {
		return n - 1, nil
	}
	e := fault.New("give "+spell.Alternatives(t.Header)+", or a column's number", "there is no column %s", fault.Quote(column))
	if len(t.files) == 1 {
		e.File = t.files[0].name
	}
	return 0, e
}

// at places an error in column x of row i.
func (t *Targets) at(i, x int) *fault.Error {
	f, own, _ := t.find(i)
	e := &fault.Error{Line: t.Line(i)}
	for field, column := range f.columns {
		// The rows of YAML and JSON are made up, so there is nothing to point at.
		if column == x && f.place != nil {
			e = source.AtField(f.row(own), f.sep, field)
		}
	}
	e.File = t.File(i)
	return e
}

// A markWatch looks among the numbers of a file for one such as 1,200, whose mark
// may part decimals or thousands.
type markWatch struct {
	comma, point struct {
		doubtful     string // the first such number
		line, count  int
		partDecimals bool // in some other number
	}
}

func (w *markWatch) see(number string, line int) {
	mark := &w.comma
	i := strings.IndexByte(number, ',')
	if i < 0 {
		mark, i = &w.point, strings.IndexByte(number, '.')
	}
	switch {
	case i < 0:
	case !mayPartThousands(number, i):
		mark.partDecimals = true
	case mark.count == 0:
		mark.doubtful, mark.line, mark.count = strings.Clone(number), line, 1
	default:
		mark.count++
	}
}

// mayPartThousands reports whether the mark at i has one to three digits before it,
// and three after it.
func mayPartThousands(number string, i int) bool {
	whole := strings.TrimLeft(number[:i], "+-−")
	return len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && len(number) == i+4 && !strings.ContainsAny(number, "eE")
}

// warning returns "" if the other numbers settle it. A point is doubted only where
// commas part decimals.
func (w *markWatch) warning() string {
	if w == nil {
		return ""
	}
	mark := w.comma
	if mark.partDecimals {
		mark = w.point
	}
	if mark.count == 0 || mark.partDecimals {
		return ""
	}
	v, _ := table.Number(mark.doubtful)
	thousands := strings.NewReplacer(",", "", ".", "").Replace(mark.doubtful)
	return fmt.Sprintf("%q on line %d is read as %v, but may be %s (%d in all); write numbers with no mark between thousands", mark.doubtful, mark.line, v, thousands, mark.count)
}

// typed gives a field of text its type. Its Text stays as the file has it.
func typed(field string, sep table.Separator) workbook.Cell {
	plain := strings.TrimSpace(field)
	if i := strings.IndexByte(plain, ','); i >= 0 && sep == ';' && !mayPartThousands(plain, i) {
		plain = plain[:i] + "." + plain[i+1:]
	}
	cell := workbook.Typed(plain)
	cell.Text = field
	return cell
}
