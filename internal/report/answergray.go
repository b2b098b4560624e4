package report

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/sweep"
)

func (g *Gray) answer() Answer {
	if g.Open != nil {
		return Answer{Headline: "no cycle", Verdict: g.Open.Reason + "; " + g.Open.Hint, Tone: bad}
	}
	a := Answer{Headline: spell.Count(int(g.Len()), "state"), Verdict: "each once", Steps: g.stepsTable()}
	if g.Cycle {
		a.Verdict += ", and back to the first"
	}
	if g.Walk == nil {
		return a
	}
	c, names := g.Walk.Costs(), g.names()
	a.Axes = slices.Concat(names, g.otherNames())
	if g.Sweep.Costed {
		a.Verdict = strings.TrimPrefix(strings.TrimPrefix(g.verdict(c), "and "), "optimal: ")
		if c.Optimal {
			a.Tone = good
		}
		a.fact("Cost", string(exact(c.Total)))
		if c.Given != nil {
			a.fact("The list as given", string(exact(c.Given)))
		} else {
			a.fact("Plain nested loops", string(exact(c.Plain)))
		}
	}
	if n := g.excluded(); n > 0 {
		a.count("Left out", int(n))
	}
	for i, moves := range c.Moves {
		a.count("Changes of "+names[i], int(moves))
	}
	return a
}

func (g *Gray) stepsTable() *StepsTable {
	names, shown := g.names(), min(g.Count, summaryRows)
	table := &StepsTable{Title: "Steps", Columns: slices.Concat([]string{"Step"}, names, []string{"Changed"})}
	switch {
	case g.Code != nil:
		table.Columns = []string{"Step", "Word", "Changed"}
	case g.running():
		table.Columns = slices.Concat(table.Columns, []string{"Cost so far"}, g.otherNames())
	}
	if shown < g.Count {
		table.Title = "The first steps; the downloads have them all"
	}
	table.Rows = make([]StepsRow, 0, shown)
	for r := range g.rows(context.WithoutCancel(g.Context), shown, func(v sweep.Value) string { return v.Text }) {
		row := StepsRow{Cells: []string{strconv.FormatInt(r.Number, 10)}}
		if g.Code != nil {
			row.Cells = append(row.Cells, strings.Join(r.values, ""))
		} else {
			row.Cells = append(row.Cells, r.values...)
			for _, axis := range r.Changed {
				row.Changed = append(row.Changed, axis+1)
			}
		}
		row.Cells = append(row.Cells, r.changes(names, ", "))
		if g.running() {
			row.Cells = append(append(row.Cells, r.cost()), r.others...)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
