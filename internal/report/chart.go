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

func (g *Gray) chart() render.Chart {
	chart, count := render.Chart{First: g.From, Disc: g.Disc}, min(max(g.Count, 1), chartSteps)
	if g.Disc {
		chart.First, count = 0, g.Len()
	}
	if g.Code == nil {
		chart.Title = "Sweep of " + spell.Count(int(g.Len()), "state")
	} else {
		chart.Title = fmt.Sprintf("%s%s code: %s of %s", strings.ToUpper(g.Order.String()[:1]), g.Order.String()[1:],
			spell.Count(int(g.Len()), "word"), spell.Count(g.Code.Bits(), "bit"))
	}
	chart.Caption = append(g.CostLines(), excerptOf(chart.First, count, g.Len())...)
	tops := slices.Repeat([]float64{1}, len(g.names()))
	for i, name := range g.names() {
		track := render.Track{Name: name}
		if g.Code == nil && g.Axes[i].Size > 1 {
			tops[i] = float64(g.Axes[i].Size - 1)
			track.High = g.value(i, g.Axes[i].Size-1).Text
		}
		if g.Code == nil {
			track.Low = g.value(i, 0).Text
		}
		chart.Tracks = append(chart.Tracks, track)
	}
	for step := range count {
		for i, at := range g.state(chart.First + step) {
			chart.Tracks[i].Levels = append(chart.Tracks[i].Levels, float64(at)/tops[i])
		}
	}
	return chart
}

// chart shows the list, or of a long one the part round its fault.
func (c *GrayCheck) chart() render.Chart {
	v, entries := c.Verdict, c.List.Len()
	chart, count := render.Chart{Title: c.Title, Caption: c.lines(), Disc: c.Disc}, min(entries, chartSteps)
	if c.Disc {
		if v.Returns {
			entries--
		}
		count = min(entries, render.MaxChartSteps)
	}
	if v.Fault != nil {
		chart.Fault = new(int64(v.Fault.Step))
		chart.First = int64(min(max(v.Fault.Step-count/2, 0), entries-count))
	}
	chart.Caption = append(chart.Caption, excerptOf(chart.First, int64(count), int64(entries))...)
	levels := make([]map[string]float64, min(len(v.Values), render.MaxChartTracks))
	for i, values := range v.Values {
		track := render.Track{Name: c.List.Name(i), Levels: make([]float64, count)}
		if c.List.Kind == words.Rows || len(values) > 2 {
			track.Low, track.High = values[0], values[len(values)-1]
		}
		chart.Tracks = append(chart.Tracks, track)
	}
	for i := range levels {
		levels[i] = map[string]float64{}
		for place, value := range v.Values[i] {
			levels[i][value] = float64(place) / float64(max(len(v.Values[i])-1, 1))
		}
	}
	for step := range count {
		values := c.List.Values(nil, int(chart.First)+step)
		for i := range min(len(values), len(levels)) {
			chart.Tracks[i].Levels[step] = levels[i][values[i]]
		}
	}
	return chart
}
