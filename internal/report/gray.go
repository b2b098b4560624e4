package report

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/sweep"
	"github.com/tilewalk/tilewalk/internal/words"
)

// Summary is gray's form that is one JSON object: the figures, and the first rows.
const Summary Form = "summary"

// summaryRows is the most rows in a summary that nobody else has limited.
const summaryRows = 10_000

// A Gray is some steps of a binary code or of a sweep. It may be far too long to
// hold, so its rows are worked out as they are written, until Context ends.
type Gray struct {
	Context context.Context

	Code     *gray.Code // a code,
	Order    gray.Order
	Spelling words.Style
	Walk     *gray.Walk // or a sweep,
	Axes     sweep.Sweep
	Costed   bool
	Open     *gray.NoCycleError // or why there is neither

	Cycle       bool
	From, Count int64
	Disc        bool
}

// No reports whether the walk could not be closed.
func (g *Gray) No() bool { return g.Open != nil }

// Len returns the number of states.
func (g *Gray) Len() int64 {
	if g.Code != nil {
		return g.Code.Len()
	}
	return g.Walk.Len()
}

// Write writes the steps as words or CSV for [Text], or as [JSON] lines, a
// [Summary], [CSV], [SVG] or [PNG].
func (g *Gray) Write(w io.Writer, form Form, _ Style) error {
	switch {
	case form == Summary, form == JSON && g.No():
		return writeObject(w, g.summary)
	case g.No():
		return &fault.Error{Msg: g.Open.Error(), Hint: g.Open.Hint}
	case form == Text && g.Code != nil:
		return g.words(w)
	case form == Text, form == CSV:
		return g.sheet(w)
	case form == JSON:
		return g.lines(w)
	}
	return drawChart(w, form, g.chart())
}

func (g *Gray) words(w io.Writer) error {
	if g.Order == gray.Reflected && g.Len() == 1<<g.Code.Bits() {
		return g.Spelling.WriteReflected(g.Context, w, g.From, g.Count)
	}
	return g.Spelling.Write(g.Context, w, func(yield func(uint64) bool) {
		for step := g.From; step < g.From+g.Count && yield(g.Code.Word(step)); {
			step++
		}
	})
}

// In a table, a code is a sweep with an axis for each bit, the highest first.
func (g *Gray) names() (names []string) {
	for _, a := range g.Axes {
		names = append(names, a.Name)
	}
	for bit := g.Spelling.Bits - 1; bit >= 0; bit-- {
		names = append(names, "bit"+strconv.Itoa(bit))
	}
	return names
}

func (g *Gray) state(step int64) []int64 {
	if g.Code == nil {
		return g.Walk.State(step)
	}
	state, word := make([]int64, g.Code.Bits()), g.Code.Word(step)
	for i := range state {
		state[i] = int64(word >> (len(state) - 1 - i) & 1)
	}
	return state
}

func (g *Gray) value(axis int, i int64) sweep.Value {
	if g.Code == nil {
		return g.Axes[axis].Value(i)
	}
	return sweep.Value{Text: [2]string{g.Spelling.Zero, g.Spelling.One}[i]}
}

// A cursor moves along the steps, and spells a value only when it changes.
type cursor struct {
	*Gray
	spell   func(sweep.Value) string
	step    int64
	at      []int64
	values  []string
	changed []int // the axes that moved on the way to this step
}

// newCursor stands before the first row, so that a resumed run says what changed
// just as the whole run would.
func (g *Gray) newCursor(spell func(sweep.Value) string) *cursor {
	c := &cursor{Gray: g, spell: spell, step: g.From - 1, at: g.state(max(g.From-1, 0))}
	for axis, i := range c.at {
		c.values = append(c.values, spell(g.value(axis, i)))
	}
	return c
}

func (c *cursor) next() bool {
	c.step++
	if c.step >= c.From+c.Count || c.Context.Err() != nil {
		return false
	}
	before := c.at
	c.at, c.changed = c.state(c.step), c.changed[:0]
	for axis, i := range c.at {
		if i != before[axis] {
			c.changed, c.values[axis] = append(c.changed, axis), c.spell(c.value(axis, i))
		}
	}
	return true
}

// changes joins the names of the axes that moved.
func (c *cursor) changes(names []string, separator string) string {
	text := ""
	for _, axis := range c.changed {
		if text != "" {
			text += separator
		}
		text += names[axis]
	}
	return text
}

func (g *Gray) sheet(w io.Writer) error {
	out, names := csv.NewWriter(w), g.names()
	record := slices.Concat([]string{"step"}, names, []string{"changed"})
	for i, name := range record {
		record[i] = inert(name)
	}
	err := out.Write(record)
	for c := g.newCursor(func(v sweep.Value) string { return inert(v.Text) }); err == nil && c.next(); {
		record[0], record[len(record)-1] = strconv.FormatInt(c.step, 10), inert(c.changes(names, "+"))
		copy(record[1:], c.values)
		err = out.Write(record)
	}
	out.Flush()
	if out.Error() != nil {
		return out.Error()
	}
	return g.Context.Err()
}

func quoted(text string) string {
	spelt, _ := json.Marshal(text) // A string cannot fail.
	return string(spelt)
}

// jsonRows returns a cursor, and what writes its row as an object.
func (g *Gray) jsonRows(s *stream) (c *cursor, write func()) {
	names := g.names()
	for i, name := range names {
		names[i] = quoted(name)
	}
	c = g.newCursor(func(v sweep.Value) string {
		if v.Number != "" {
			return v.Number
		}
		return quoted(v.Text)
	})
	return c, func() {
		s.buf = strconv.AppendInt(append(s.buf, `{"step":`...), c.step, 10)
		if g.Code != nil {
			s.raw(`,"word":` + quoted(string(g.Spelling.Append(nil, g.Code.Word(c.step)))))
		}
		for axis := range g.Axes {
			s.raw("," + names[axis] + ":" + c.values[axis])
		}
		s.raw(`,"changed":[` + c.changes(names, ",") + "]}")
	}
}

func (g *Gray) lines(w io.Writer) error {
	s := &stream{w: w}
	for c, write := g.jsonRows(s); s.more() && c.next(); {
		write()
		s.raw("\n")
	}
	if err := s.flush(); err != nil {
		return err
	}
	return g.Context.Err()
}

func (g *Gray) summary(o *object) {
	o.flag("found", !g.No())
	if g.No() {
		o.value("reason", g.Open.Reason)
		o.value("hint", g.Open.Hint)
		return
	}
	o.value("states", g.Len())
	o.flag("closed", g.Cycle)
	o.value("axes", g.names())
	if g.Walk != nil {
		g.costFields(o)
	}
	whole, rows := *g, min(g.Count, summaryRows)
	o.value("from", g.From)
	o.value("count", g.Count)
	o.flag("truncated", rows < g.Count)
	whole.Context = context.WithoutCancel(g.Context) // The rows are few, and half an object is no use.
	c, write := whole.jsonRows(&o.stream)
	o.list("rows", int(rows), func(int) {
		c.next()
		write()
	})
}
