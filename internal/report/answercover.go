package report

import (
	"math"
	"strings"

	"github.com/tilewalk/tilewalk/grid"
	"github.com/tilewalk/tilewalk/internal/spell"
)

func (c *Cover) answer() Answer {
	if c.No() {
		verdict := strings.TrimPrefix(strings.Join(c.refusal(), "; "), "no route: ")
		return Answer{Headline: "no route", Verdict: strings.Replace(verdict, "hint: ", "", 1), Tone: bad}
	}
	r, u := c.Result, c.Units
	a := Answer{
		Headline: spell.Clock(r.Longest), Verdict: "cleans " + share(r.Coverage) + " of what the tool can reach",
		Clock: "s", Swath: c.Problem.ToolWidth, Body: c.Problem.Grid.Radius(),
	}
	if r.FloorCoverage < r.Coverage {
		a.Verdict += ", which is " + share(r.FloorCoverage) + " of all the floor to clean"
	}
	a.fact("None is quicker than", c.spellBound())
	a.fact("Length", u.Length(r.Length))
	a.fact("Turning", spell.Thousands(int(math.Round(r.Turning*180/math.Pi)))+"°")
	a.fact("Cleaned", area(u, r.Cleaned))
	a.fact("Missed", area(u, r.Missed))
	a.fact("Out of the tool's reach", area(u, r.OutOfReach))
	if r.Denied > 0 {
		a.fact("Denied by the margin", area(u, r.Denied))
	}
	if r.Done > 0 {
		a.fact("Done before", area(u, r.Done))
	}
	if c.Problem.Edges {
		a.fact("Clean along the edges", share(r.EdgeCoverage))
	}
	for i, room := range r.Rooms {
		if room.Cells > 0 {
			a.fact("Room "+spell.Thousands(i+1)+", at "+u.Place(room.Middle), spell.Clock(room.Finished))
		}
	}
	c.addTrips(&a)
	return a
}

func (c *Cover) addTrips(a *Answer) {
	trips := c.Result.Trips
	worked := make([]float64, len(c.Problem.Crew)+1)
	for _, t := range trips {
		line := make(grid.Line, len(t.Waypoints))
		for i, p := range t.Waypoints {
			line[i].Point = p
		}
		route := answerRoute(c.Units, c.Problem.Grid, nil, line)
		route.Robot, route.Begin, route.End = t.Robot, worked[t.Robot], worked[t.Robot]+t.Seconds
		route.Summary = c.Units.Length(t.Length) + " in " + spell.Clock(t.Seconds)
		worked[t.Robot] = route.End
		a.Routes = append(a.Routes, route)
	}
	if len(trips) == 1 && len(worked) == 1 {
		return
	}
	a.shareOut(crewTable{worker: "robot", robots: len(worked), sumColumns: []string{"Time"}, sums: func(own []int) []string {
		seconds := 0.0
		for _, i := range own {
			seconds += trips[i].Seconds
		}
		return []string{spell.Clock(seconds)}
	}})
}
