package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/mapfile"
	"github.com/tilewalk/tilewalk/tour"
)

const nothingToVisit = "nothing to visit yet. Add targets with the Target tool, or drop a list."

func (t *Tour) answer() Answer {
	r, u, g := t.Result, t.Units, t.Problem.Grid
	a := Answer{Skipped: t.Targets.answerSkips(u, r.Skipped), Clock: u.Name(), Body: g.Radius()}
	if !t.found() {
		a.Headline, a.Tone = "no route", bad
		a.Verdict = strings.TrimPrefix(t.headline(), "no route: ")
		if !t.EndCutOff {
			a.Verdict += ". With --skip-unreachable, the rest are visited."
		}
		return a
	}
	a.Headline = price(u, g, r.Cost)
	a.judge(u, g, r.Cost, r.Bound, r.Optimal)
	if priced(g) {
		a.fact("Length", distance(u, g, r.Length))
	}
	if len(r.Stops) == 0 && r.Length == 0 {
		a.Verdict, a.Tone = nothingToVisit, ""
	}
	if t.Timed {
		a.Clock = "s"
		a.fact("Time", spell.Clock(t.Times.Seconds))
	}
	a.count("Stops", len(r.Stops))
	a.count("Turns", stepsJSON(r.Path, r.Line).Turns)
	a.Routes = []AnswerRoute{t.answerRoute()}
	a.nameStopColumns("Name", "Place", "After")
	return a
}

// judge says how good a result is. The figures are in cells.
func (a *Answer) judge(u grid.Units, g *grid.Grid, cost, bound float64, optimal bool) {
	a.Verdict = claimOn(g, cost, bound, optimal)
	if optimal {
		a.Tone = good
	} else if bound > 0 {
		a.fact("None is better than", u.Bound(bound))
	}
}

// compare gives the saving over the user's own order, unless arrows forbid that order.
func (a *Answer) compare(name string, u grid.Units, g *grid.Grid, cost, given float64) {
	if given > 0 && !math.IsInf(given, 1) {
		a.fact(name, price(u, g, given))
		a.fact("Saved", percent(saving(cost, given)))
	}
}

func (t *Tour) answerRoute() AnswerRoute {
	r, u, g := t.Result, t.Units, t.Problem.Grid
	route := answerRoute(u, g, r.Path, r.Line)
	route.Stops = t.Targets.answerStops(u, g, r.Stops)
	if t.Timed && t.found() {
		route.End = t.Times.Seconds
		for i := range route.Stops {
			stop := &route.Stops[i]
			stop.Arrive, stop.Leave = t.Times.Arrivals[i], t.Times.Arrivals[i]
			stop.Cells[2] = stopwatch(stop.Arrive)
			if t.Times.Dwells != nil {
				stop.Leave += t.Times.Dwells[i]
			}
		}
	}
	route.Summary = t.headline()
	if t.found() {
		route.Summary += "; " + t.details()
	}
	return route
}

func (t *Targets) answerStops(u grid.Units, g *grid.Grid, stops []tour.Stop) []AnswerStop {
	answers := make([]AnswerStop, len(stops))
	for i, s := range stops {
		answers[i] = answerStop(u, s.Cell, s.Distance, strings.Join(t.namesAt(s), ", "), u.Place(s.Cell), figure(u, g, s.Distance))
		for _, target := range s.Targets {
			if target < len(t.Rows) {
				answers[i].Rows = append(answers[i].Rows, t.Rows[target])
			}
		}
	}
	return answers
}

// nameStopColumns heads the table of stops, and leaves out a first column that is empty.
func (a *Answer) nameStopColumns(columns ...string) {
	a.StopColumns = columns
	for _, route := range a.Routes {
		if slices.ContainsFunc(route.Stops, func(s AnswerStop) bool { return s.Cells[0] != "" }) {
			return
		}
	}
	a.StopColumns = columns[1:]
	for _, route := range a.Routes {
		for i := range route.Stops {
			route.Stops[i].Cells = route.Stops[i].Cells[1:]
		}
	}
}

func (t *Targets) answerSkips(u grid.Units, skips []tour.Skip) []Skipped {
	var answers []Skipped
	for _, s := range skips {
		answers = append(answers, Skipped{new(pairOf(s.Cell)), cmp.Or(t.Name(s.Target), u.Place(s.Cell)), s.Reason})
	}
	return append(answers, answerBad(t.Bad)...)
}

func answerBad(rows []mapfile.BadRow) []Skipped {
	var answers []Skipped
	for _, row := range rows {
		answers = append(answers, Skipped{Name: fmt.Sprintf("line %d", row.Line), Reason: row.Reason})
	}
	return answers
}

// headingOf returns the heading of the column that a flag names, by its name or its number.
func headingOf(table *mapfile.Targets, column string) string {
	i, ok := table.Column(column)
	if n, err := strconv.Atoi(column); !ok && err == nil && n >= 1 && n <= len(table.Header) {
		i = n - 1
	}
	return table.Header[i]
}

func (g *Groups) answer() Answer {
	if len(g.Tours) == 0 {
		return Answer{Headline: "no tours", Verdict: "the list has no rows", Tone: bad}
	}
	u, floor, sum := g.Units, g.Tours[0].Problem.Grid, g.totals()
	a := Answer{Headline: price(u, floor, sum.cost), Clock: u.Name(), Body: floor.Radius()}
	a.Column, a.Skipped = headingOf(g.Table, g.Column), answerBad(g.Bad)
	if lost := len(g.Tours) - sum.found; lost > 0 {
		a.Headline, a.Tone = fmt.Sprintf("no route for %s of %s", spell.Thousands(lost), spell.Count(len(g.Tours), "tour")), bad
		a.Verdict = "with --skip-unreachable, the rest of their targets are visited"
	} else {
		a.judge(u, floor, sum.cost, sum.bound, sum.optimal)
	}
	if sum.found > 0 {
		a.fact(spell.Count(sum.found, "tour"), distance(u, floor, sum.length))
		a.compare("In the order given", u, floor, sum.cost, sum.given)
	}
	if g.Tours[0].Timed {
		a.Clock = "s"
	}
	if g.Unplanned > 0 {
		a.Verdict, a.Tone = "the total leaves out "+spell.Count(g.Unplanned, "tour")+" that there was no time for", ""
	}
	list := Choices{ID: "groups", Title: "Tours", Columns: []string{g.Column, "As listed", "Planned", "Saved"}}
	for i, t := range g.Tours {
		route := t.answerRoute()
		route.Name, route.Groups = t.Group, []string{t.Group}
		a.Routes = append(a.Routes, route)
		a.Skipped = append(a.Skipped, t.Targets.answerSkips(u, t.Result.Skipped)...)
		cells := []string{t.Group, "", "", "no route"}
		switch cost := t.Result.Cost; {
		case t.found() && math.IsInf(t.Given, 1):
			cells = []string{t.Group, "no way", costFigure(u, floor, cost), ""}
		case t.found():
			cells = []string{t.Group, costFigure(u, floor, t.Given), costFigure(u, floor, cost), percent(saving(cost, t.Given))}
		}
		list.Rows = append(list.Rows, Choice{Cells: cells, Routes: []int{i}})
	}
	a.Choices = []Choices{list}
	a.nameStopColumns("Name", "Place", "After")
	return a
}
