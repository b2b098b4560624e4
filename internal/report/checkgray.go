package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/words"
)

// A GrayCheck is the verdict on one list of states.
type GrayCheck struct {
	Title   string
	Heading bool // the text form begins with Title, as it is one of several
	List    *words.List
	Verdict words.Verdict
	Disc    bool
}

// No reports whether the list has a fault.
func (c *GrayCheck) No() bool { return c.Verdict.Fault != nil }

// Write writes the verdict as [Text], [JSON], [SVG] or [PNG].
func (c *GrayCheck) Write(w io.Writer, form Form, style Style) error {
	if form == JSON {
		return writeObject(w, c.fields)
	}
	if form != Text {
		return drawChart(w, form, c.chart())
	}
	p := newPage(w, style)
	if c.Heading {
		p.line(c.Title + ":")
	}
	p.caption(c.lines())
	return p.flush()
}

func (c *GrayCheck) fields(o *object) {
	v := c.Verdict
	o.flag("valid", !c.No())
	if c.No() {
		o.key("fault")
		o.braces(func() {
			o.count("step", v.Fault.Step)
			o.count("line", v.Fault.Line)
			o.value("reason", v.Fault.Msg)
		})
	}
	o.value("kind", c.List.Kind)
	o.count("states", v.States)
	o.flag("complete", v.Complete())
	o.flag("closed", v.Closed)
	o.flag("returns", v.Returns)
	if c.List.Names != nil {
		o.value("names", c.List.Names)
	}
	o.value("changes", v.Changes)
	if v.Run > 0 {
		o.count("run", v.Run)
	}
	if v.RockLetters {
		o.flag("rocks", v.NotRocks == nil)
	}
}

// lines is the verdict, and then the figures.
func (c *GrayCheck) lines() []string {
	v := c.Verdict
	verdict := "valid: each step changes one position, and no state is visited twice"
	if c.No() {
		verdict = fmt.Sprintf("fault on line %d, at step %d: %s", v.Fault.Line, v.Fault.Step, v.Fault.Msg)
	}
	closure := "not closed: the last state is not one step from the first"
	if v.Returns && v.Closed {
		closure = "closed: it ends on the first state again"
	} else if v.Returns {
		closure = "not closed: it ends on the first state, but gets there in a leap"
	} else if v.Closed {
		closure = "closed: one more step, which is counted below, leads back to the first state"
	}
	run := "shortest run: none, as no position changes twice"
	if v.Run > 0 {
		run = "shortest run: " + spell.Count(v.Run, "step") + " between two changes of one position"
	}
	lines := []string{verdict, c.extent(), closure, c.changes(), run}
	switch {
	case !v.RockLetters || c.No():
	case v.NotRocks == nil:
		lines = append(lines, "a right answer to the Rocks Game")
	default:
		lines = append(lines, "not an answer to the Rocks Game: "+v.NotRocks.Msg)
	}
	return lines
}

// extent says how the list was read, and how much of its space it covers.
func (c *GrayCheck) extent() string {
	v := c.Verdict
	var of string
	switch c.List.Kind {
	case words.Rows:
		of = "combinations of the values in " + spell.Count(len(v.Values), "column")
	case words.Numbers:
		of = "numbers of " + spell.Count(len(v.Values), "bit")
	case words.Words:
		of = fmt.Sprintf("words of %s from %.40q", spell.Count(len(v.Values), "letter"), strings.Join(v.Values[0], ""))
	}
	switch {
	case v.States == 1 && v.Complete():
		return "1 " + strings.Replace(of, "s of ", " of ", 1)
	case v.Complete():
		return fmt.Sprintf("all %s %s", spell.Thousands(v.States), of)
	case v.Possible.IsInt64():
		return fmt.Sprintf("%s of the %s %s", spell.Thousands(v.States), spell.Thousands(int(v.Possible.Int64())), of)
	}
	return spell.Thousands(v.States) + " " + of
}

func (c *GrayCheck) changes() string {
	counts := make([]string, len(c.Verdict.Changes))
	for i, n := range c.Verdict.Changes {
		counts[i] = fmt.Sprint(n)
		if c.List.Names != nil {
			counts[i] = c.List.Name(i) + " " + counts[i]
		}
	}
	if c.List.Names != nil {
		return "changes: " + strings.Join(counts, ", ")
	}
	spread := slices.Max(c.Verdict.Changes) - slices.Min(c.Verdict.Changes)
	return fmt.Sprintf("changes, from the left: %s (a spread of %d)", strings.Join(counts, ", "), spread)
}
