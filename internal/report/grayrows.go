package report

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/sweep"
)

// A row is a step with its values spelt: those of the axes, and of a run's other columns.
type row struct {
	gray.Step
	values, others []string
}

// rows spells a value of a grid only when it changes. A run keeps the user's own spelling.
func (g *Gray) rows(ctx context.Context, count int64, spell func(sweep.Value) string) iter.Seq[*row] {
	return func(yield func(*row) bool) {
		r := &row{}
		fields := func(into []string, columns []int) []string {
			for _, column := range columns {
				v, _ := sweep.ValueOf(g.Sweep.Runs.Rows[r.Row].Field(column))
				into = append(into, spell(v))
			}
			return into
		}
		for r.Step = range g.steps(ctx, count) {
			switch {
			case r.Row >= 0:
				r.values, r.others = fields(r.values[:0], g.Sweep.Runs.Settings), fields(r.others[:0], g.Sweep.Runs.Others)
			case r.values == nil:
				for axis, i := range r.State {
					r.values = append(r.values, spell(g.value(axis, i)))
				}
			default:
				for _, axis := range r.Changed {
					r.values[axis] = spell(g.value(axis, r.State[axis]))
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// otherNames returns the headings of a run's other columns. One that is also a
// heading of ours becomes given_step, given_changed or given_cost.
func (g *Gray) otherNames() (names []string) {
	if g.Code != nil || g.Sweep.Runs == nil {
		return nil
	}
	header := g.Sweep.Runs.Header
	for _, column := range g.Sweep.Runs.Others {
		name := header[column]
		if name == "step" || name == "changed" || name == "cost" {
			name = "given_" + name
			for slices.Contains(header, name) {
				name += "_"
			}
		}
		names = append(names, name)
	}
	return names
}

// changes joins the names of the axes that moved.
func (r *row) changes(names []string, separator string) string {
	if len(r.Changed) == 1 {
		return names[r.Changed[0]]
	}
	var moved []string
	for _, axis := range r.Changed {
		moved = append(moved, names[axis])
	}
	return strings.Join(moved, separator)
}

func (r *row) cost() string { return strconv.FormatFloat(r.Cost, 'f', -1, 64) }

func (g *Gray) sheet(w io.Writer) error {
	out, names, running := csv.NewWriter(w), g.names(), g.running()
	record := slices.Concat([]string{"step"}, names, []string{"changed"})
	if running {
		record = append(append(record, "cost"), g.otherNames()...)
	}
	for i, name := range record {
		record[i] = inert(name)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for r := range g.rows(g.Context, g.Count, func(v sweep.Value) string { return inert(v.Text) }) {
		record = append(append(record[:0], strconv.FormatInt(r.Number, 10)), r.values...)
		record = append(record, inert(r.changes(names, "+")))
		if running {
			record = append(append(record, r.cost()), r.others...)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	if out.Error() != nil {
		return out.Error()
	}
	return g.Context.Err()
}

// GrayRowJSON is one step. It also has a field for each axis, and for each other
// column of a list of runs: a number where the value is one, and otherwise a string.
type GrayRowJSON struct {
	Step    int64          `json:"step"`          // From 0.
	Word    string         `json:"word,omitzero"` // Of a binary code.
	Changed []string       `json:"changed"`       // The axes that moved on the way to this step.
	Cost    *float64       `json:"cost,omitzero"` // Of the sweep so far, where any state may follow any other.
	Values  map[string]any `json:",inline"`

	text []byte // Rows come by the million, with fields in the user's order, so they are spelt by jsonRows.
}

// MarshalJSONTo implements [json.MarshalerTo].
func (r GrayRowJSON) MarshalJSONTo(enc *jsontext.Encoder) error { return enc.WriteValue(r.text) }

func quoted(text string) string {
	spelt, _ := json.Marshal(text) // A string cannot fail.
	return string(spelt)
}

// jsonRows yields each row in a buffer that the next overwrites.
func (g *Gray) jsonRows(ctx context.Context, count int64) List[GrayRowJSON] {
	names, others, running := g.names(), g.otherNames(), g.running()
	for _, list := range [][]string{names, others} {
		for i, name := range list {
			list[i] = quoted(name)
		}
	}
	spell := func(v sweep.Value) string {
		if v.Number != "" {
			return v.Number
		}
		return quoted(v.Text)
	}
	return func(yield func(GrayRowJSON) bool) {
		var text []byte
		fields := func(names, values []string) {
			for i, name := range names {
				text = append(append(append(append(text, ','), name...), ':'), values[i]...)
			}
		}
		for r := range g.rows(ctx, count, spell) {
			text = strconv.AppendInt(append(text[:0], `{"step":`...), r.Number, 10)
			if g.Code != nil {
				text = append(text, `,"word":`+quoted(string(g.Spelling.Append(nil, g.Code.Word(r.Number))))...)
			} else {
				fields(names, r.values)
			}
			text = append(text, `,"changed":[`+r.changes(names, ",")+"]"...)
			if running {
				text = append(text, `,"cost":`+r.cost()...)
				fields(others, r.others)
			}
			text = append(text, '}')
			if !yield(GrayRowJSON{text: text}) {
				return
			}
		}
	}
}

func (g *Gray) lines(w io.Writer) error {
	s := &stream{w: w}
	for r := range g.jsonRows(g.Context, g.Count) {
		s.buf = append(append(s.buf, r.text...), '\n')
		if !s.more() {
			break
		}
	}
	if err := s.flush(); err != nil {
		return err
	}
	return g.Context.Err()
}
