package render

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// The largest [Chart].
const (
	MaxChartTracks = 64
	MaxChartSteps  = 4096
)

// A Chart shows how some settings change from step to step: as a timing diagram
// with a band for each, or as an encoder disc with a ring for each.
type Chart struct {
	Title   string
	Caption []string
	Tracks  []Track // from the top down, or on a disc from the centre out
	First   int64   // the number of the first step
	Fault   *int64  // a step to point out
	Disc    bool    // a ring is dark wherever its level is above 0
}

// A Track is one setting of a [Chart].
type Track struct {
	Name      string
	Levels    []float64 // one for each step, from 0 to 1
	Low, High string    // the values at levels 0 and 1; may be empty
}

// SVG writes the chart as one SVG file.
func (c Chart) SVG(w io.Writer) error { return c.write(w, (*canvas).writeSVG) }

// PNG writes what [Chart.SVG] would.
func (c Chart) PNG(w io.Writer) error { return c.write(w, (*canvas).writePNG) }

func (c Chart) write(w io.Writer, encode func(*canvas, io.Writer) error) error {
	if err := c.check(); err != nil {
		return fmt.Errorf("cannot draw the chart: %w", err)
	}
	if c.Disc {
		return encode(c.disc(), w)
	}
	return encode(c.diagram(), w)
}

func (c Chart) steps() int { return len(c.Tracks[0].Levels) }

func (c Chart) check() error {
	if len(c.Tracks) == 0 || len(c.Tracks) > MaxChartTracks || c.steps() == 0 || c.steps() > MaxChartSteps {
		return fmt.Errorf("it must have 1 to %d tracks of 1 to %d steps", MaxChartTracks, MaxChartSteps)
	}
	if c.First < 0 || c.First > math.MaxInt64-2*MaxChartSteps {
		return fmt.Errorf("its first step cannot be %d", c.First)
	}
	for _, t := range c.Tracks {
		if len(t.Levels) != c.steps() || slices.ContainsFunc(t.Levels, func(v float64) bool { return math.IsNaN(v) || v < 0 || v > 1 }) {
			return errors.New("each track needs a level from 0 to 1 for every step")
		}
	}
	return nil
}

// sheet returns a canvas that bears the title and the caption, and where they end.
func (c Chart) sheet(width float64) (*canvas, float64) {
	head := panel{Picture: Picture{Title: c.Title, Caption: c.Caption}}
	bottom := head.writeHeading(pt(pageMargin, pageMargin), width-2*pageMargin, typeface{18, true})
	return &canvas{width: width, title: cmp.Or(c.Title, "Chart"), items: head.heading}, math.Ceil(bottom)
}

// faultAt returns the place of the fault among the steps shown.
func (c Chart) faultAt() (float64, bool) {
	if c.Fault == nil || *c.Fault < c.First || *c.Fault-c.First >= int64(c.steps()) {
		return 0, false
	}
	return float64(*c.Fault - c.First), true
}

// tickSpacing returns the least of 1, 2, 4, ... steps that is at least least.
// Codes repeat in powers of two.
func tickSpacing(least float64) int64 {
	return 1 << int(math.Ceil(math.Log2(max(least, 1))))
}

func (c Chart) diagram() *canvas {
	const gap, nameLimit = 10, 24
	names, values := typeface{13, true}, typeface{size: 11}
	var nameWidth, valueWidth float64
	for _, t := range c.Tracks {
		nameWidth = max(nameWidth, names.width(shorten(t.Name, nameLimit)))
		valueWidth = max(valueWidth, values.width(shorten(t.Low, nameLimit)), values.width(shorten(t.High, nameLimit)))
	}
	band, steps := 24.0, float64(c.steps())
	if valueWidth > 0 {
		band = min(max(math.Floor(600/float64(len(c.Tracks))), 28), 64)
	}
	plot := box{x: math.Ceil(pageMargin + nameWidth + valueWidth + 2*gap), w: min(max(24*steps, 512), 1024)}
	sheet, top := c.sheet(plot.x + plot.w + 2*pageMargin)
	plot.y, plot.h = top+gap, float64(len(c.Tracks))*(band+1.4*gap)
	sheet.add(c.stepAxis(plot)...)
	for i, t := range c.Tracks {
		b := box{plot.x, math.Round(plot.y + float64(i)*(band+1.4*gap) + gap/2), plot.w, band}
		sheet.add(t.trace(b)...)
		sheet.add(label{pt(pageMargin, b.centre().Y), shorten(t.Name, nameLimit), names, alignLeft, textInk})
		if valueWidth > 0 {
			sheet.add(label{pt(b.x-gap/2, b.y+2), shorten(t.High, nameLimit), values, alignRight, faintInk},
				label{pt(b.x-gap/2, b.y+b.h-2), shorten(t.Low, nameLimit), values, alignRight, faintInk})
		}
	}
	if at, ok := c.faultAt(); ok {
		x := plot.x + at*plot.w/steps
		sheet.add(polyline(faultInk, 2, pt(x, plot.y), pt(x, plot.y+plot.h)), label{pt(x, plot.y-7), "fault", typeface{11, true}, alignCentre, faultInk})
	}
	sheet.height = math.Ceil(plot.y + plot.h + 28 + pageMargin)
	return sheet
}

// stepAxis numbers the steps under the plot, and rules a line where each numbered one begins.
func (c Chart) stepAxis(plot box) []item {
	face, pitch := typeface{size: 11}, plot.w/float64(c.steps())
	room := face.width(strconv.FormatInt(c.First+int64(c.steps()), 10))
	every := tickSpacing(max(room+10, 22) / pitch)
	bottom := plot.y + plot.h
	items := []item{label{pt(plot.centre().X, bottom+28), "step", face, alignCentre, faintInk}}
	for step := (every - c.First%every) % every; step < int64(c.steps()); step += every {
		x := plot.x + float64(step)*pitch
		centre := min(max(x+pitch/2, room/2), plot.x+plot.w+pageMargin-room/2)
		items = append(items, polyline(gridInk, 1, pt(x, plot.y), pt(x, bottom)),
			label{pt(centre, bottom+10), strconv.FormatInt(c.First+step, 10), face, alignCentre, faintInk})
	}
	return items
}

// trace draws the track as a stepped line, shaded underneath.
func (t Track) trace(b box) []item {
	pitch, bottom := b.w/float64(len(t.Levels)), b.y+b.h
	var line []point
	for from, to := range t.stays {
		y := bottom - t.Levels[from]*b.h
		line = append(line, pt(b.x+float64(from)*pitch, y), pt(b.x+float64(to)*pitch, y))
	}
	return []item{
		filled(paper.mix(firstInk, 0.22), slices.Concat(line, []point{pt(b.x+b.w, bottom), pt(b.x, bottom)})),
		polyline(ruleInk, 1, pt(b.x, bottom), pt(b.x+b.w, bottom)),
		polyline(firstInk, min(max(pitch/2, 0.6), 2), line...),
	}
}

// stays yields where each stretch at one level begins and ends.
func (t Track) stays(yield func(from, to int) bool) {
	from := 0
	for to := 1; to <= len(t.Levels); to++ {
		if to == len(t.Levels) || t.Levels[to] != t.Levels[from] {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}
