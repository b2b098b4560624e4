package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tilewalk/tilewalk/internal/fault"
	"github.com/tilewalk/tilewalk/internal/spell"
	"github.com/tilewalk/tilewalk/internal/words"
	"github.com/tilewalk/tilewalk/render"
)

// chartSteps is as many as a chart can show apart.
const chartSteps = 1024

// CheckDisc refuses a code too long for a disc, which must show all of it.
func CheckDisc(states int64) error {
	if states > render.MaxChartSteps {
		return &fault.Error{
			Msg:  fmt.Sprintf("a disc has at most %s sectors, not %s", spell.Thousands(render.MaxChartSteps), spell.Thousands(int(states))),
			Hint: "leave out --disc to chart a part of the code",
		}
	}
	return nil
}

func drawChart(w io.Writer, form Form, chart render.Chart) error {
	if n := len(chart.Tracks); n > render.MaxChartTracks {
		chart.Tracks = chart.Tracks[:render.MaxChartTracks]
		chart.Caption = append(chart.Caption, fmt.Sprintf("the first %d of %d tracks are shown", len(chart.Tracks), n))
	}
	if chart.Disc {
		chart.Caption = append(chart.Caption, "clockwise from the top, with the first letter of a word innermost")
	}
	switch form {
	case SVG:
		return chart.SVG(w)
	case PNG:
		return chart.PNG(w)
	}
	return unsupported(form)
}

// excerptOf says which steps a chart shows, unless it shows all.
func excerptOf(from, count, all int64) []string {
	if count >= all {
		return nil
	}
	return []string{fmt.Sprintf("steps %d to %d are shown", from, from+count-1)}
}

func (g *Gray) chart() (chart render.Chart) {
	from, count := g.From, min(max(g.Count, 1), chartSteps)
	if g.Disc {
		from, count = 0, g.Len()
	}
	if g.Code == nil {
		chart = render.Sweep(g.Walk, from, count, func(axis int, i int64) string { return g.value(axis, i).Text })
		chart.Title = "Sweep of " + spell.Count(int(g.Len()), "state")
	} else {
		chart = render.Code(g.Code, from, count)
		chart.Title = fmt.Sprintf("%s%s code: %s of %s", strings.ToUpper(g.Order.String()[:1]), g.Order.String()[1:],
			spell.Count(int(g.Len()), "word"), spell.Count(g.Code.Bits(), "bit"))
	}
	chart.Disc, chart.Caption = g.Disc, append(g.CostLines(), excerptOf(from, count, g.Len())...)
	return chart
}

// chart shows the list, or of a long one the part round its fault.
func (c *GrayCheck) chart() render.Chart {
	v, entries := c.Verdict, c.List.Len()
	first, count := 0, min(entries, chartSteps)
	if c.Disc {
		if v.Returns {
			entries--
		}
		count = min(entries, render.MaxChartSteps)
	}
	if v.Fault != nil {
		first = min(max(v.Fault.Step-count/2, 0), entries-count)
	}
	chart := render.States(v.Problem.Axes, c.List.States(v.Numbers, first), c.labels())
	chart.Title, chart.Disc, chart.First = c.Title, c.Disc, int64(first)
	chart.Caption = append(c.lines(), excerptOf(chart.First, int64(count), int64(entries))...)
	for i, track := range chart.Tracks {
		chart.Tracks[i].Name, chart.Tracks[i].Levels = c.List.Name(i), track.Levels[:count]
	}
	if v.Fault != nil {
		chart.Fault = new(int64(v.Fault.Step))
	}
	return chart
}

// labels returns nil for a binary code, whose two levels need none.
func (c *GrayCheck) labels() render.Labels {
	columns := c.List.Columns()
	switch {
	case c.Sweep != nil:
		return func(axis int, value int64) string { return c.Sweep.Named[axis].Value(value).Text }
	case c.List.Kind != words.Rows && len(columns[0].Values) <= 2:
		return nil
	}
	return func(axis int, value int64) string {
		return columns[axis].Values[slices.Index(c.Verdict.Numbers[axis], value)]
	}
}
