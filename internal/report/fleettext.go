package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tilewalk/tilewalk/fleet"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// work spells a robot's work: its time if there is a speed, and else its cost.
func (l *Workload) work(figure float64) string {
	if l.Problem.Speed > 0 {
		return spell.Clock(figure)
	}
	return price(l.Units, l.Problem.Grid, figure)
}

// inAll spells the sums of a plan.
func (l *Workload) inAll(t fleet.Totals) string {
	text := spell.Count(t.Trips, "trip") + ", " + measure(l.Units, l.Problem.Grid, t.Length, t.Cost)
	if l.Problem.Speed > 0 {
		text += " and " + spell.Clock(t.Seconds)
	}
	return text + " in all"
}

func (l *Workload) busiest(t fleet.Totals) string {
	if len(t.Shifts) == 1 {
		return fmt.Sprintf("the %s has %s", l.Worker, l.work(t.Longest))
	}
	return fmt.Sprintf("the busiest of %s has %s", spell.Count(len(t.Shifts), l.Worker), l.work(t.Longest))
}

// figures returns the line about what is minimised, with what follows it, and then any other.
func (l *Workload) figures(t fleet.Totals, follows string) []string {
	switch {
	case t.Minimized == fleet.Longest:
		return []string{l.busiest(t) + follows, l.inAll(t)}
	case len(t.Shifts) > 1:
		return []string{l.inAll(t) + follows, l.busiest(t)}
	}
	return []string{l.inAll(t) + follows}
}

// claim says how good a plan is, in words that follow its value.
func (l *Workload) claim(r fleet.Result) string {
	if r.Minimized == fleet.Longest {
		return strings.Replace(claim(r.Value(), r.Bound, r.Optimal), "shortest", "least", 1)
	}
	return claimOn(l.Problem.Grid, r.Value(), r.Bound, r.Optimal)
}

// Standing sums up a search that is still running.
func (l *Workload) Standing(value, bound float64) string {
	text := "total " + price(l.Units, l.Problem.Grid, value)
	if l.Problem.Objective() == fleet.Longest {
		text = "busiest " + l.work(value)
	}
	if bound <= 0 || bound >= value {
		return text
	}
	return text + ", gap " + gap(value, bound)
}

// Figure converts a plan's value or bound to the user's unit, which it also names.
func (l *Workload) Figure(value float64) (figure float64, unit string) {
	if l.Problem.Objective() == fleet.Longest && l.Problem.Speed > 0 {
		return value, "s"
	}
	return l.Units.FromCells(value), l.Units.Name()
}

// summary returns the headline, and the lines under it.
func (f *Fleet) summary() []string {
	r := f.Result
	switch {
	case f.Reason != "":
		return []string{"no plan: " + f.Reason}
	case !f.Found:
		return []string{"no plan: " + spell.Count(len(r.Skipped), "target") + " cannot be served"}
	case len(f.Problem.Targets) == 0 && !f.Problem.All:
		return []string{"no trips", "there is nothing to visit; give --targets or --target"}
	}
	lines := f.figures(r.Totals, ", "+f.claim(r))
	if r.Given > 0 {
		lines = append(lines, fmt.Sprintf("saves %s of the %s of trips filled and walked in the order given",
			percent(saving(r.Cost, r.Given)), price(f.Units, f.Problem.Grid, r.Given)))
	}
	if skipped := len(r.Skipped) + len(f.Targets.Bad); skipped > 0 {
		lines = append(lines, spell.Count(skipped, "target")+" skipped")
	}
	return lines
}

func (f *Fleet) text(w io.Writer, style Style) error {
	p := newPage(w, style)
	if f.Heading {
		p.line(f.Title + ":")
	}
	p.caption(f.summary())
	p.indented(f.omissions())
	if !f.Found && f.Reason == "" {
		p.line("hint: --skip-unreachable plans the rest")
	}
	p.rows = longList
	if f.Found && len(f.Problem.Robots) > 1 {
		f.shiftTable(p, f.Result.Shifts)
	}
	f.tripTable(p, f.Result.Trips)
	if len(f.Result.Trips) > 0 {
		p.line("")
		p.line("-o plan.svg draws the trips, -o plan.csv lists their stops, and --trip N shows one")
	}
	return p.flush()
}

// sumHeadings are those of [Workload.sumFields].
func (l *Workload) sumHeadings() []string {
	headings := []string{">distance"}
	if priced(l.Problem.Grid) {
		headings = append(headings, ">cost")
	}
	if l.Problem.Speed > 0 {
		headings = append(headings, ">time")
	}
	return headings
}

func (l *Workload) sumFields(length, cost, seconds float64) []string {
	g := l.Problem.Grid
	fields := []string{figure(l.Units, g, length)}
	if priced(g) {
		fields = append(fields, costFigure(l.Units, g, cost))
	}
	if l.Problem.Speed > 0 {
		fields = append(fields, stopwatch(seconds))
	}
	return fields
}

// stopwatch spells a time for a column of a table, as in 2:05:09.
func stopwatch(seconds float64) string {
	whole := int64(seconds + 0.5)
	return fmt.Sprintf("%d:%02d:%02d", whole/3600, whole/60%60, whole%60)
}

func (l *Workload) shiftTable(p *page, shifts []fleet.Sums) {
	headings := slices.Concat([]string{">" + l.Worker, "start", ">trips"}, l.sumHeadings())
	p.table(headings, len(shifts), l.Worker+"s", func(i int) []string {
		s := shifts[i]
		return append([]string{strconv.Itoa(i + 1), l.Units.Place(l.Problem.Robots[i]), spell.Thousands(s.Trips)}, l.sumFields(s.Length, s.Cost, s.Seconds)...)
	})
}

func (l *Workload) tripTable(p *page, trips []fleet.Trip) {
	const mostNames = 8
	headings := append([]string{">trip", ">" + l.Worker, ">stops"}, l.sumHeadings()...)
	for _, c := range l.Problem.Capacities {
		headings = append(headings, ">"+c.Name)
	}
	p.table(append(headings, "serves"), len(trips), "trips", func(i int) []string {
		t := trips[i]
		row := []string{spell.Thousands(i + 1), strconv.Itoa(t.Robot + 1), spell.Thousands(len(t.Route.Stops))}
		row = append(row, l.sumFields(t.Route.Length, t.Route.Cost, t.Seconds)...)
		for _, load := range t.Loads {
			row = append(row, spell.Decimal(load, loadDecimals))
		}
		names := l.served(t)
		if len(names) > mostNames {
			names = append(names[:mostNames-1:mostNames-1], fmt.Sprintf("and %s more", spell.Thousands(len(names)-mostNames+1)))
		}
		return append(row, strings.Join(names, "; "))
	})
}

// served lists a trip's groups, or else its stops by name or by place.
func (l *Workload) served(t fleet.Trip) []string {
	if t.Groups != nil {
		return t.Groups
	}
	var names []string
	for _, stop := range t.Route.Stops {
		own := l.Targets.namesAt(stop)
		if own == nil {
			own = []string{l.Units.Place(stop.Cell)}
		}
		names = append(names, own...)
	}
	return names
}
