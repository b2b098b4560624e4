package render

import (
	"iter"
	"slices"
	"strconv"

	"github.com/tilewalk/tilewalk/gray"
	"github.com/tilewalk/tilewalk/internal/spell"
)

// Labels spells a value of an axis, given the places of both. With nil, values are not labelled.
type Labels func(axis int, value int64) string

// States returns a chart of some states, with a track for each axis. An axis with a
// rate is drawn to scale. It takes at most [MaxChartSteps] states, and leaves a state
// of the wrong length at the lowest level. Title, Caption and First are left for the caller.
func States(axes []gray.Axis, states iter.Seq[[]int64], labels Labels) Chart {
	chart, levels := Chart{Tracks: make([]Track, len(axes))}, make([]func(int64) float64, len(axes))
	for i, a := range axes {
		low, high := int64(0), a.Size-1
		place := func(value int64) float64 { return float64(value) }
		if a.Rate != nil {
			values := a.Rate.Values
			low, high = int64(slices.Index(values, slices.Min(values))), int64(slices.Index(values, slices.Max(values)))
			place = func(value int64) float64 { return values[value] }
		}
		levels[i] = func(value int64) float64 { return share(place(value)-place(low), place(high)-place(low)) }
		chart.Tracks[i].Name = a.Name
		if labels != nil {
			chart.Tracks[i].Low = labels(i, low)
		}
		if labels != nil && high != low {
			chart.Tracks[i].High = labels(i, high)
		}
	}
	steps := 0
	for state := range states {
		for i := range chart.Tracks {
			level := 0.0
			if len(state) == len(axes) {
				level = levels[i](state[i])
			}
			chart.Tracks[i].Levels = append(chart.Tracks[i].Levels, level)
		}
		steps++
		if steps == MaxChartSteps {
			break
		}
	}
	return chart
}

func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// Sweep returns a chart of so many steps of a walk, from that one on. If they cost
// anything, its last track is the running cost. Title and Caption are left for the caller.
func Sweep(w *gray.Walk, from, count int64, labels Labels) Chart {
	var costs []float64
	chart := States(w.Axes(), func(yield func([]int64) bool) {
		for step := range w.Steps(from) {
			if step.Number-from >= count {
				return
			}
			costs = append(costs, step.Cost)
			if !yield(step.State) {
				return
			}
		}
	}, labels)
	chart.First = from
	if len(costs) == 0 || costs[0] == costs[len(costs)-1] {
		return chart
	}
	low, high := costs[0], costs[len(costs)-1]
	track := Track{Name: "running cost", Low: spell.Decimal(low, 6), High: spell.Decimal(high, 6)}
	if from > 0 && low == 0 {
		track.Name = "cost from here"
	}
	for _, cost := range costs {
		track.Levels = append(track.Levels, share(cost-low, high-low))
	}
	chart.Tracks = append(chart.Tracks, track)
	return chart
}

// Code returns a chart of so many words of a code, from that step on, with a track for
// each bit, the highest first. Title and Caption are left for the caller.
func Code(code *gray.Code, from, count int64) Chart {
	bits := make([]gray.Axis, code.Bits())
	for i := range bits {
		bits[i] = gray.Axis{Name: "bit" + strconv.Itoa(len(bits)-1-i), Size: 2}
	}
	chart := States(bits, func(yield func([]int64) bool) {
		for step := range count {
			if !yield(code.State(from + step)) {
				return
			}
		}
	}, nil)
	chart.First = from
	return chart
}
