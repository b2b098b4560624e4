package report

import (
	"strings"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/internal/spell"
)

func (f *Fleet) answer() Answer {
	r, u, g := f.Result, f.Units, f.Problem.Grid
	a := Answer{Skipped: f.Targets.answerSkips(u, f.skips()), Clock: u.Name(), Body: g.Radius()}
	if f.Column != "" {
		a.Column = headingOf(f.Targets.Table, f.Column)
	}
	switch {
	case !f.Found && f.Reason == "":
		a.Headline, a.Tone = "no plan", bad
		a.Verdict = strings.TrimPrefix(f.summary()[0], "no plan: ") + ". With --skip-unreachable, the rest are planned."
		return a
	case !f.Found:
		a.Headline, a.Verdict, a.Tone = "no plan", f.Reason, bad
		return a
	case len(r.Trips) == 0:
		a.Headline, a.Verdict = "no trips", nothingToVisit
		return a
	}
	a.Headline, a.Verdict = price(u, g, r.Cost), "in all, "+f.claim(r)
	if r.Minimized == fleet.Longest {
		a.Headline, a.Verdict = f.work(r.Longest), "for the busiest "+f.Worker+", "+f.claim(r)
		a.fact("In all", price(u, g, r.Cost))
	} else if len(r.Shifts) > 1 {
		a.fact("The busiest "+f.Worker, f.work(r.Longest))
	}
	if r.Optimal {
		a.Tone = good
	}
	if f.Problem.Speed > 0 {
		a.Clock = "s"
		a.fact("Time in all", spell.Clock(r.Seconds))
	}
	a.count("Trips", len(r.Trips))
	a.compare("Filled in the order given", u, g, r.Cost, r.Given)
	f.addTrips(&a)
	return a
}

func (f *Fleet) addTrips(a *Answer) {
	trips := f.Result.Trips
	crew := crewTable{worker: f.Worker, robots: len(f.Problem.Robots), sums: func(own []int) []string {
		var sum fleet.Sums
		for _, i := range own {
			sum.Length += trips[i].Route.Length
			sum.Cost += trips[i].Route.Cost
			sum.Seconds += trips[i].Seconds
		}
		return f.sumFields(sum.Length, sum.Cost, sum.Seconds)
	}}
	for _, heading := range f.sumHeadings() {
		crew.sumColumns = append(crew.sumColumns, capital(strings.TrimPrefix(heading, ">")))
	}
	if f.Column != "" {
		crew.tripColumns = []string{capital(f.Column) + "s"}
	}
	for _, c := range f.Problem.Capacities {
		crew.tripColumns = append(crew.tripColumns, c.Name)
	}
	worked := make([]float64, crew.robots)
	for i, t := range f.tours() {
		trip, route := trips[i], t.answerRoute()
		route.Robot, route.Groups = trip.Robot, trip.Groups
		route.delay(worked[trip.Robot])
		worked[trip.Robot] = route.End
		var cells []string
		if f.Column != "" {
			cells = []string{spell.Thousands(len(trip.Groups))}
			route.Summary += "; " + f.Column + " " + strings.Join(trip.Groups, ", ")
		}
		for _, load := range trip.Loads {
			cells = append(cells, spell.Decimal(load, loadDecimals))
		}
		a.Routes, crew.tripCells = append(a.Routes, route), append(crew.tripCells, cells)
	}
	a.nameStopColumns("Name", "Place", "After")
	a.shareOut(crew)
}

// delay moves a route later on the clock, as a robot's trips follow each other.
func (r *AnswerRoute) delay(by float64) {
	r.Begin += by
	r.End += by
	for i := range r.Stops {
		r.Stops[i].Arrive += by
		r.Stops[i].Leave += by
	}
}
