package report

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

func (g *Gray) costFields(o *object) {
	costs := g.Walk.Costs()
	o.value("moves", costs.Moves)
	if !g.Costed {
		return
	}
	o.value("cost", exact(costs.Total))
	o.value("bound", exact(costs.Bound))
	o.flag("optimal", costs.Optimal)
	o.value("plain", exact(costs.Plain))
	o.value("plain_as_given", exact(costs.PlainAsGiven))
}

// exact spells a sum of decimals in full.
func exact(r *big.Rat) json.Number {
	decimals, _ := r.FloatPrec()
	return json.Number(r.FloatString(decimals))
}

// CostLines says what the whole walk costs, if its axes have costs.
func (g *Gray) CostLines() []string {
	if !g.Costed {
		return nil
	}
	c := g.Walk.Costs()
	verdict := "optimal: no order of these states costs less"
	if !c.Optimal {
		verdict = fmt.Sprintf("and no order can cost less than %s", exact(c.Bound))
	}
	loops := fmt.Sprintf("plain nested loops cost %s", exact(c.Plain))
	if c.PlainAsGiven.Cmp(c.Plain) != 0 {
		loops += fmt.Sprintf(" at best, and %s in the order given", exact(c.PlainAsGiven))
	}
	slowestFirst := make([]int, len(g.Axes))
	for i := range slowestFirst {
		slowestFirst[i] = i
	}
	slices.SortStableFunc(slowestFirst, func(i, j int) int { return int(c.Moves[i] - c.Moves[j]) })
	var moves []string
	for _, i := range slowestFirst {
		moves = append(moves, fmt.Sprintf("%s %d", g.Axes[i].Name, c.Moves[i]))
	}
	return []string{fmt.Sprintf("cost %s, %s", exact(c.Total), verdict), loops, "moves: " + strings.Join(moves, ", ")}
}
