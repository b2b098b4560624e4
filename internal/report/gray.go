package report

import (
	"context"
	"io"
	"iter"
	"strconv"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/sweep"
	"github.com/tilewalk/tilewalk/internal/words"
)

// Summary is gray's form that is one JSON object: the figures, and the first rows.
const Summary Form = "summary"

// A Gray is some steps of a binary code or of a sweep. It may be far too long to
// hold, so its rows are worked out as they are written, until Context ends.
type Gray struct {
	Context context.Context

	Code     *gray.Code // a code,
	Order    gray.Order
	Spelling words.Style
	Walk     *gray.Walk // or a sweep,
	Sweep    *sweep.Problem
	Open     *gray.NoCycleError // or why there is neither

	Cycle       bool
	From, Count int64
	Disc        bool
	Prove       bool // anything short of a proof is a no
}

// No reports whether the walk could not be closed, or not be proved where that was asked for.
func (g *Gray) No() bool { return g.Open != nil || g.Prove && !g.Walk.Costs().Best() }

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
	case form == Summary, form == JSON && g.Open != nil:
		return writeJSON(w, g.summary())
	case g.Open != nil:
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
	if g.Code == nil {
		for _, a := range g.Sweep.Axes {
			names = append(names, a.Name)
		}
	}
	for bit := g.Spelling.Bits - 1; bit >= 0; bit-- {
		names = append(names, "bit"+strconv.Itoa(bit))
	}
	return names
}

func (g *Gray) value(axis int, i int64) sweep.Value {
	if g.Code == nil {
		return g.Sweep.Named[axis].Value(i)
	}
	return sweep.Value{Text: [2]string{g.Spelling.Zero, g.Spelling.One}[i]}
}

// running reports whether each row has the cost so far.
func (g *Gray) running() bool { return g.Code == nil && g.Sweep.AnyOrder() }

// steps yields the first count of the steps asked for, until ctx ends.
func (g *Gray) steps(ctx context.Context, count int64) iter.Seq[gray.Step] {
	all := g.Code.Steps
	if g.Code == nil {
		all = g.Walk.Steps
	}
	return func(yield func(gray.Step) bool) {
		for step := range all(g.From) {
			if step.Number-g.From >= count || ctx.Err() != nil || !yield(step) {
				return
			}
		}
	}
}
