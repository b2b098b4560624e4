package report

import (
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/sweep"
	"github.com/tilewalk/tilewalk/internal/words"
)

// A GrayCheck is the verdict on one list of states.
type GrayCheck struct {
	Title   string
	Heading bool // the text form begins with Title, as it is one of several
	List    *words.List
	Verdict words.Verdict
	Disc    bool
	Sweep   *sweep.Problem // that the list is held to and priced by, if any
	Best    *gray.Costs    // of our own order of its states, if there is one
}

// No reports whether the list has a fault.
func (c *GrayCheck) No() bool { return c.Verdict.Fault != nil }

// Write writes the verdict as [Text], [JSON], [SVG] or [PNG].
func (c *GrayCheck) Write(w io.Writer, form Form, style Style) error {
	if form == JSON {
		return writeJSON(w, c.json())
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

// GrayCheckJSON is the verdict on a list of states.
type GrayCheckJSON struct {
	Valid    bool           `json:"valid"`
	Fault    *GrayFaultJSON `json:"fault,omitzero"` // The first.
	Kind     string         `json:"kind"`           // How the list was read: as words, numbers or rows.
	States   int            `json:"states"`         // Different ones.
	Complete bool           `json:"complete"`       // No state is left out.
	Closed   bool           `json:"closed"`         // It ends on the first state, or one step from it.
	Returns  bool           `json:"returns"`        // The first state is listed again at the end.
	Names    []string       `json:"names,omitzero"` // Of the columns that make a state.
	Changes  []int          `json:"changes"`        // Of each position.
	Run      int            `json:"run,omitzero"`   // The fewest steps between two changes of one position.
	Rocks    *bool          `json:"rocks,omitzero"` // For words of O and X: it answers the Rocks Game.
	Cost     ExactJSON      `json:"cost,omitzero"`  // Of the list, if costs are given.
	*GrayBestJSON
}

// GrayFaultJSON is where a list breaks a rule.
type GrayFaultJSON struct {
	Step   int    `json:"step"` // From 0.
	Line   int    `json:"line"` // From 1.
	Reason string `json:"reason"`
	Hint   string `json:"hint,omitzero"` // A likely cause.
}

// GrayBestJSON compares a valid list with other orders of its states.
type GrayBestJSON struct {
	Best    ExactJSON `json:"best"`    // The cost of the best order known.
	Bound   ExactJSON `json:"bound"`   // No order costs less.
	Optimal bool      `json:"optimal"` // The list's own cost equals the bound.
}

func (c *GrayCheck) json() GrayCheckJSON {
	v := c.Verdict
	j := GrayCheckJSON{
		Valid: !c.No(), Kind: string(c.List.Kind), States: v.States, Complete: v.Complete, Closed: v.Closed, Returns: v.Returns,
		Names: c.List.Names, Changes: v.Changes, Run: v.Run, GrayBestJSON: c.best(),
	}
	if c.No() {
		j.Fault = &GrayFaultJSON{Step: v.Fault.Step, Line: v.Fault.Line, Reason: v.Fault.Msg, Hint: c.hint()}
	}
	if v.RockLetters {
		j.Rocks = new(v.NotRocks == nil)
	}
	if c.Sweep != nil && c.Sweep.Costed {
		j.Cost = exact(v.Cost)
	}
	return j
}

func (c *GrayCheck) best() *GrayBestJSON {
	cost := c.Verdict.Cost
	if c.Best == nil {
		return nil
	}
	return &GrayBestJSON{
		Best:  exact(slices.MinFunc([]*big.Rat{cost, c.Best.Total}, (*big.Rat).Cmp)),
		Bound: exact(c.Best.Bound), Optimal: cost.Cmp(c.Best.Bound) == 0,
	}
}

// hint names the columns that make every step a fault, if there are any.
func (c *GrayCheck) hint() string {
	var restless, rest []string
	for i := range c.Verdict.Changes {
		name := strconv.Itoa(i + 1)
		if i < len(c.List.Names) && c.List.Names[i] != "" {
			name = c.List.Names[i]
		}
		if slices.Contains(c.Verdict.Restless, i) {
			restless = append(restless, fault.Quote(name))
		} else {
			rest = append(rest, name)
		}
	}
	if restless == nil {
		return ""
	}
	return fmt.Sprintf("column %s has a new value at every step, as times and results do, which makes every step a fault; --columns %s checks the others alone",
		strings.Join(restless, " and "), strings.Join(rest, ","))
}

// costLine says what the list costs, and how that compares.
func (c *GrayCheck) costLine() string {
	line, best := fmt.Sprintf("cost %s", exact(c.Verdict.Cost)), c.best()
	switch {
	case best == nil:
		return line
	case best.Optimal:
		return line + ", " + optimalOrder
	case best.Best == best.Bound:
		return fmt.Sprintf("%s; the best order costs %s", line, best.Best)
	}
	return fmt.Sprintf("%s; the best order known costs %s, and no order can cost less than %s", line, best.Best, best.Bound)
}

// lines is the verdict, and then the figures.
func (c *GrayCheck) lines() []string {
	v := c.Verdict
	verdict := "valid: each step changes one position, and no state is visited twice"
	anyOrder := v.Problem.AnyOrder()
	if anyOrder {
		verdict = "valid: it keeps the rules, and any state may follow any other"
	}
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
	lines := []string{verdict}
	if hint := c.hint(); hint != "" {
		lines = append(lines, "hint: "+hint)
	}
	if c.Sweep != nil && c.Sweep.Costed {
		lines = append(lines, c.costLine())
	}
	lines = append(lines, c.extent())
	if anyOrder && !v.Closed {
		return append(lines, c.changes())
	}
	lines = append(lines, closure, c.changes(), run)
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
		of = "combinations of the values in " + spell.Count(len(v.Changes), "column")
		if v.Problem.States != nil {
			of = "different runs of the list"
		} else if v.Problem.Exclude != nil {
			of += " that are not excluded"
		}
	case words.Numbers:
		of = "numbers of " + spell.Count(len(v.Changes), "bit")
	case words.Words:
		of = fmt.Sprintf("words of %s from %.40q", spell.Count(len(v.Changes), "letter"), strings.Join(c.List.Columns()[0].Values, ""))
	}
	switch {
	case v.Strays:
		return spell.Count(v.States, "different state") + ", not all of which are to be visited"
	case v.States == 1 && v.Complete:
		return "1 " + strings.Replace(of, "s of ", " of ", 1)
	case v.Complete:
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
