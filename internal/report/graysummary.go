package report

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// summaryRows is the most rows in a summary that nobody else has limited.
const summaryRows = 10_000

// GrayJSON is the summary of a code or a sweep.
type GrayJSON struct {
	Found  bool   `json:"found"`           // False if the walk cannot be closed.
	Reason string `json:"reason,omitzero"` // Why not.
	Hint   string `json:"hint,omitzero"`   // What would allow it.
	*GrayWalkJSON
}

// GrayWalkJSON is the figures of a walk, and its first rows.
type GrayWalkJSON struct {
	States   int64    `json:"states"`
	Excluded int64    `json:"excluded,omitzero"` // The states or runs that rules leave out.
	Closed   bool     `json:"closed"`            // It ends on the first state again.
	Axes     []string `json:"axes"`
	Columns  []string `json:"columns,omitzero"` // The other columns of a list of runs.
	Moves    []int64  `json:"moves,omitzero"`   // Of each axis of a sweep.
	*GrayCostJSON
	From      int64             `json:"from"`      // The first step asked for.
	Count     int64             `json:"count"`     // How many were asked for.
	Truncated bool              `json:"truncated"` // There are more of them than rows.
	Rows      List[GrayRowJSON] `json:"rows"`
}

// GrayCostJSON is what a whole sweep costs, in the unit of the costs given.
type GrayCostJSON struct {
	Cost           ExactJSON `json:"cost"`
	Bound          ExactJSON `json:"bound"`                     // No order of the states costs less.
	Optimal        bool      `json:"optimal"`                   // The cost equals the bound.
	OneChangeBound ExactJSON `json:"one_change_bound,omitzero"` // No walk of one change a step costs less; given if a search has proved more than the bound.
	Plain          ExactJSON `json:"plain,omitzero"`            // Nested loops, in their best nesting.
	PlainAsGiven   ExactJSON `json:"plain_as_given,omitzero"`   // Nested loops, with the first axis outermost.
	Given          ExactJSON `json:"given,omitzero"`            // A list of runs, in the order given.
}

// ExactJSON is a sum of decimals, written in full however many digits it has.
type ExactJSON string

// MarshalJSONTo implements [json.MarshalerTo].
func (e ExactJSON) MarshalJSONTo(enc *jsontext.Encoder) error { return enc.WriteValue([]byte(e)) }

func exact(r *big.Rat) ExactJSON {
	if r == nil {
		return ""
	}
	decimals, ends := r.FloatPrec()
	if !ends { // Evenly spaced values may be thirds.
		near, _ := r.Float64()
		return ExactJSON(strconv.FormatFloat(near, 'f', -1, 64))
	}
	return ExactJSON(r.FloatString(decimals))
}

func (g *Gray) summary() GrayJSON {
	if g.Open != nil {
		return GrayJSON{Reason: g.Open.Reason, Hint: g.Open.Hint}
	}
	rows := min(g.Count, summaryRows)
	walk := &GrayWalkJSON{
		States: g.Len(), Closed: g.Cycle, Axes: g.names(), Columns: g.otherNames(), From: g.From, Count: g.Count, Truncated: rows < g.Count,
		Rows: g.jsonRows(context.WithoutCancel(g.Context), rows), // They are few, and half an object is no use.
	}
	if g.Walk != nil {
		c := g.Walk.Costs()
		walk.Moves, walk.Excluded = c.Moves, g.excluded()
		if g.Sweep.Costed {
			walk.GrayCostJSON = &GrayCostJSON{
				Cost: exact(c.Total), Bound: exact(c.Bound), Optimal: c.Optimal, OneChangeBound: exact(c.OneChangeBound),
				Plain: exact(c.Plain), PlainAsGiven: exact(c.PlainAsGiven), Given: exact(c.Given),
			}
		}
	}
	return GrayJSON{Found: true, GrayWalkJSON: walk}
}

func (g *Gray) excluded() int64 {
	if g.Sweep.Runs != nil {
		return int64(g.Sweep.Excluded)
	}
	all := int64(1)
	for _, a := range g.Sweep.Axes {
		all *= a.Size
	}
	return all - g.Len()
}

// CostLines says what the whole walk costs, if its axes have costs.
func (g *Gray) CostLines() []string {
	if g.Walk == nil || !g.Sweep.Costed {
		return nil
	}
	c := g.Walk.Costs()
	lines := []string{fmt.Sprintf("cost %s, %s", exact(c.Total), g.verdict(c))}
	switch {
	case c.OneChangeBound == nil:
	case c.Best():
		lines = append(lines, "proved best among the walks of one change a step")
	default:
		lines = append(lines, fmt.Sprintf("no walk of one change a step costs less than %s", exact(c.OneChangeBound)))
	}
	lines = append(lines, comparison(c), g.moves(c))
	if n := g.excluded(); n > 0 {
		lines = append(lines, fmt.Sprintf("excluded: %s of the %s", spell.Thousands(int(n)), spell.Count(int(n+g.Len()), "state")))
	}
	if others := g.otherNames(); len(others) > 0 {
		lines = append(lines, "columns that cost nothing to change: "+strings.Join(others, ", "))
	}
	return lines
}

const optimalOrder = "optimal: no order of these states costs less"

func (g *Gray) verdict(c gray.Costs) string {
	if c.Optimal {
		return optimalOrder
	}
	verdict := fmt.Sprintf("and no order can cost less than %s", exact(c.Bound))
	if g.running() && c.Bound.Sign() > 0 {
		total, _ := c.Total.Float64()
		bound, _ := c.Bound.Float64()
		verdict = fmt.Sprintf("at most %s above the best: %s", gap(total, bound), strings.TrimPrefix(verdict, "and "))
	}
	return verdict
}

func comparison(c gray.Costs) string {
	if c.Given != nil {
		return fmt.Sprintf("the list as given costs %s", exact(c.Given))
	}
	loops := fmt.Sprintf("plain nested loops cost %s", exact(c.Plain))
	if c.PlainAsGiven.Cmp(c.Plain) != 0 {
		loops += fmt.Sprintf(" at best, and %s in the order given", exact(c.PlainAsGiven))
	}
	return loops
}

func (g *Gray) moves(c gray.Costs) string {
	names, slowestFirst := g.names(), make([]int, len(c.Moves))
	for i := range slowestFirst {
		slowestFirst[i] = i
	}
	slices.SortStableFunc(slowestFirst, func(i, j int) int { return cmp.Compare(c.Moves[i], c.Moves[j]) })
	var moves []string
	for _, i := range slowestFirst {
		moves = append(moves, fmt.Sprintf("%s %d", names[i], c.Moves[i]))
	}
	if g.running() {
		return "changes: " + strings.Join(moves, ", ")
	}
	return "moves: " + strings.Join(moves, ", ")
}

// SweepStanding sums up the search for a sweep while it is still running.
func SweepStanding(p gray.Progress) string {
	if p.Bound <= 0 || p.Bound >= p.Cost {
		return "cost " + spell.Decimal(p.Cost, 3)
	}
	return fmt.Sprintf("cost %s, bound %s, gap %s", spell.Decimal(p.Cost, 3), spell.Decimal(spell.Round(p.Bound, 3, math.Floor), 3), gap(p.Cost, p.Bound))
}
