package sweep

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/table"
	"github.com/tilewalk/tilewalk/internal/textfile"
)

// The largest list of runs.
const (
	MaxRuns      = 1 << 20
	maxRunsBytes = 64 << 20
	maxColumns   = 1024
)

// Runs is a user's table with a row for each state to visit.
type Runs struct {
	File   string
	Header []string // distinct, and none is empty
	Rows   []table.Row
	// Settings and Others are the columns that are axes, and those that only come
	// back. [Sweep.Problem] sets them.
	Settings, Others []int

	ownSettings []string // in gray's own output: the columns between step and changed
}

// ReadRuns reads a list of runs from CSV or a workbook. Give the settings first, as
// the columns that they name tell the header from any titles above it.
func (s *Sweep) ReadRuns(name string, r io.Reader, opt table.Options) (warnings []string, err error) {
	tooLarge := fault.New("order it in parts", "a list of runs may have at most %s rows and %d MiB", spell.Thousands(MaxRuns), maxRunsBytes>>20)
	if textfile.Size(r) > maxRunsBytes {
		return nil, tooLarge
	}
	file, err := table.Open(r, opt)
	if err != nil {
		return nil, err
	}
	limited := &io.LimitedReader{R: file, N: maxRunsBytes + 1}
	reader := table.NewReader(textfile.NewScanner(limited))
	var rows []table.Row
	for row, ok := reader.Next(); ok && len(rows) < MaxRuns+headerRows; row, ok = reader.Next() {
		// A header may begin with "# ", as numpy writes it.
		text, remark := strings.CutPrefix(row.Text, "# ")
		if remark {
			row.Fields, _ = reader.Separator.Split(nil, text)
		}
		if !remark || len(rows) == 0 && s.isHeader(row) {
			rows = append(rows, row)
		}
	}
	switch {
	case limited.N == 0:
		return nil, tooLarge
	case reader.Err() != nil:
		return nil, reader.Err()
	}
	warnings, err = checkPoints(rows, reader.Separator)
	if err != nil {
		return nil, err
	}
	runs, err := s.runsOf(rows)
	switch {
	case err != nil:
		return nil, err
	case len(runs.Rows) > MaxRuns:
		return nil, tooLarge
	}
	runs.File = name
	return slices.Concat(file.Warnings(), warnings, table.SumWarnings(runs.Rows[len(runs.Rows)-1]), runs.dropOwnColumns()), s.setRuns(runs)
}

func (s *Sweep) setRuns(runs *Runs) error {
	if s.runs != nil {
		return fault.New("put all the runs in one table", "there are two lists of runs")
	}
	s.runs = runs
	return nil
}

// headerRows is how far down a header is looked for.
const headerRows = 50

// isHeader reports whether a row holds a name that the user has given a setting.
func (s *Sweep) isHeader(row table.Row) bool {
	return slices.ContainsFunc(s.namedColumns(), func(name string) bool {
		return slices.ContainsFunc(row.Fields, func(f string) bool { return strings.EqualFold(strings.TrimSpace(f), name) })
	})
}

func (s *Sweep) runsOf(rows []table.Row) (*Runs, error) {
	if at := slices.IndexFunc(rows[:min(len(rows), headerRows)], s.isHeader); at >= 0 {
		rows = rows[at:]
	} else {
		rows = table.SkipTitles(rows)
	}
	const hint = "write a header that names the settings, and under it a row for each run"
	switch {
	case len(rows) == 0:
		return nil, fault.New(hint, "the list of runs is empty")
	case !s.isHeader(rows[0]) && slices.ContainsFunc(rows[0].Fields, isFigure):
		return nil, onLine(rows[0].Line, fault.New(hint, "the list of runs has no header"))
	case len(rows) == 1:
		return nil, onLine(rows[0].Line, fault.New(hint, "the list has a header and no runs"))
	case len(rows[0].Fields) > maxColumns:
		return nil, onLine(rows[0].Line, fault.New("", "a list of runs may have at most %s columns", spell.Thousands(maxColumns)))
	}
	header, runs := rows[0], &Runs{Rows: rows[1:]}
	var kept []int
	for i := range header.Fields {
		name := header.Field(i)
		if name != "" && slices.Contains(runs.Header, name) {
			return nil, onLine(header.Line, fault.New("give each column a name of its own", "two columns are named %s", fault.Quote(name)))
		}
		if name != "" || slices.ContainsFunc(runs.Rows, func(row table.Row) bool { return row.Field(i) != "" }) {
			kept, runs.Header = append(kept, i), append(runs.Header, cmp.Or(name, fmt.Sprintf("column %d", i+1)))
		}
	}
	for _, row := range runs.Rows {
		if extra := strings.TrimSpace(strings.Join(row.Fields[min(len(header.Fields), len(row.Fields)):], " ")); extra != "" {
			return nil, onLine(row.Line, fault.New(`name the column, or put a value that holds a comma in "quotes"`, "%s stands in a column with no name", fault.Quote(extra)))
		}
	}
	runs.keepFields(kept)
	return runs, nil
}

// keepFields leaves each row only the fields at these rising places.
func (r *Runs) keepFields(kept []int) {
	for i, row := range r.Rows {
		fields := row.Fields[:0]
		for _, at := range kept {
			fields = append(fields, row.Field(at))
		}
		r.Rows[i].Fields = fields
	}
}

// dropOwnColumns takes from gray's own output the columns that ordering it again will replace.
func (r *Runs) dropOwnColumns() (warnings []string) {
	changed := slices.Index(r.Header, "changed")
	if changed < 2 || r.Header[0] != "step" {
		return nil
	}
	r.ownSettings = slices.Clone(r.Header[1:changed])
	var kept []int
	var header []string
	for i, name := range r.Header {
		if i != 0 && i != changed && (i != changed+1 || name != "cost") {
			kept, header = append(kept, i), append(header, name)
		}
	}
	r.Header = header
	r.keepFields(kept)
	return []string{"the columns step, changed and cost of the earlier order are replaced"}
}
