package report

import (
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/escape"
	"github.com/tilewalk/tilewalk/internal/spell"
)

func (e *Escape) answer() Answer {
	r, u, g := e.Route, e.Units, e.Problem.Grid
	a := Answer{Choices: e.answerTradeoffs()}
	if e.No() {
		a.Headline, a.Verdict, a.Tone = "no way out", strings.TrimPrefix(e.refusal(), "no way out: "), bad
		if len(r.Path) > 0 {
			a.Headline = "needs " + spell.Count(len(r.Decisions), "decision")
		}
		return a
	}
	a.Headline = map[escape.Measure]string{
		escape.Decisions: spell.Count(len(r.Decisions), "decision"),
		escape.Turns:     spell.Count(r.Path.Turns(), "turn"),
		escape.Steps:     spell.Count(r.Path.Steps(), "step"),
	}[e.Fewest]
	a.Verdict, a.Tone = e.caption()[1], good
	a.count("Decisions", len(r.Decisions))
	a.count("Turns", r.Path.Turns())
	a.count("Steps", r.Path.Steps())

	route := answerRoute(u, g, r.Path, nil)
	route.Summary = e.figures(r)
	step, along := 0, 0.0
	for i, d := range slices.Collect(r.Directions()) {
		length, _ := g.Measure(r.Path[step : r.Decisions[i]+1])
		step, along = r.Decisions[i], along+length
		route.Stops = append(route.Stops, answerStop(u, d.Cell, along, d.Action, u.Place(d.Cell), figure(u, g, along)))
	}
	a.Routes, a.Clock, a.Body = []AnswerRoute{route}, u.Name(), g.Radius()
	a.StopsTitle, a.StopColumns = "Decisions", []string{"What to do", "Place", "After"}
	return a
}

func (e *Escape) answerTradeoffs() []Choices {
	if len(e.Tradeoffs) == 0 {
		return nil
	}
	list := Choices{ID: "tradeoffs", Title: "Trade-offs", Columns: []string{"Decisions", "Turns", "Steps"}}
	for _, r := range e.Tradeoffs {
		decisions, steps := len(r.Decisions), r.Path.Steps()
		list.Rows = append(list.Rows, Choice{
			Cells:   []string{spell.Thousands(decisions), spell.Thousands(r.Path.Turns()), spell.Thousands(steps)},
			Compass: new(decisions),
			Current: !e.No() && decisions == len(e.Route.Decisions) && steps == e.Route.Path.Steps(),
		})
	}
	return []Choices{list}
}
