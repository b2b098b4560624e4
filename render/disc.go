package render

import (
	"math"
	"slices"
	"strconv"
)

const discRadius, hubRadius, discMargin = 320.0, 80.0, 46.0

// A dial places the steps of a disc clockwise from the top.
type dial struct {
	centre point
	steps  float64
}

func (d dial) at(step, radius float64) point {
	sin, cos := math.Sincos(2 * math.Pi * step / d.steps)
	return add(d.centre, pt(sin*radius, -cos*radius))
}

// arc returns a point at least every degree, which is round to a fiftieth of a pixel.
func (d dial) arc(from, to, radius float64) []point {
	pieces := math.Ceil(math.Abs(to-from) / d.steps * 360)
	var points []point
	for i := 0.0; i <= pieces; i++ {
		points = append(points, d.at(from+(to-from)*i/pieces, radius))
	}
	return points
}

func (c Chart) disc() *canvas {
	const side = 2 * (discRadius + discMargin)
	sheet, top := c.sheet(side + 2*pageMargin)
	sheet.height = top + side + pageMargin
	d := dial{pt(sheet.width/2, top+side/2), float64(c.steps())}
	ring := (discRadius - hubRadius) / float64(len(c.Tracks))
	rules := stroke{width: 0.5, ink: ruleInk, lines: [][]point{d.arc(0, d.steps, hubRadius)}}
	dark := polygon{ink: textInk}
	for i, t := range c.Tracks {
		inner, outer := hubRadius+float64(i)*ring, hubRadius+float64(i+1)*ring
		rules.lines = append(rules.lines, d.arc(0, d.steps, outer))
		for from, to := range t.stays {
			if t.Levels[from] > 0 {
				dark.rings = append(dark.rings, slices.Concat(d.arc(float64(from), float64(to), outer), d.arc(float64(to), float64(from), inner)))
			}
		}
	}
	// Where sectors are many, lines between them would read as marks.
	for step := 0.0; step < d.steps && d.steps <= 64; step++ {
		rules.lines = append(rules.lines, []point{d.at(step, hubRadius), d.at(step, discRadius)})
	}
	sheet.add(rules, dark, stroke{[][]point{
		{add(d.centre, pt(-8, 0)), add(d.centre, pt(8, 0))}, {add(d.centre, pt(0, -8)), add(d.centre, pt(0, 8))},
	}, 1, textInk})
	sheet.add(c.rim(d)...)
	return sheet
}

// rim numbers some of the sectors, and points out the fault.
func (c Chart) rim(d dial) []item {
	// Numbers that part the circle evenly read best: on 360 steps, every 15.
	every := (c.steps() + 31) / 32
	for _, marks := range []int{32, 24, 20, 16, 12} {
		if c.steps()%marks == 0 && every > 1 {
			every = c.steps() / marks
			break
		}
	}
	var items []item
	for step := 0; step+every/2 < c.steps(); step += every {
		middle := float64(step) + 0.5
		items = append(items, polyline(faintInk, 1, d.at(middle, discRadius+3), d.at(middle, discRadius+8)),
			label{d.at(middle, discRadius+23), strconv.FormatInt(c.First+int64(step), 10), typeface{size: 12}, alignCentre, faintInk})
	}
	if at, ok := c.faultAt(); ok {
		items = append(items, polyline(faultInk, 3, d.at(at, hubRadius-8), d.at(at, discRadius+12)),
			label{d.at(at, hubRadius-28), "fault", typeface{11, true}, alignCentre, faultInk})
	}
	return items
}
