package render

import (
	"cmp"
	"math"
	"strconv"
)

var axisFont = typeface{size: 10}

// roundStep returns the least of 1, 2, 5, 10, 20 ... (or 0.5, 0.2 ...) that is at least v.
func roundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, times := range [3]float64{1, 2, 5} {
		if times*power >= v {
			return times * power
		}
	}
	return 10 * power
}

// short writes a round number without the noise of its arithmetic.
func short(v float64) string { return shorten(strconv.FormatFloat(v, 'g', 10, 64), 12) }

// corners returns the top left and bottom right of the window, in the user's coordinates.
func (p *panel) corners() (from, to point) {
	e := extent(p.window)
	return p.Frame.ToWorld(pt(e.x, e.y)), p.Frame.ToWorld(pt(e.x+e.w, e.y+e.h))
}

// A tick is a round coordinate, and how far along its axis it lies.
type tick struct {
	text string
	at   float64
}

// ticks divides an axis of the given length on the page, at least apart apart.
func (p *panel) ticks(from, to, length, apart float64) []tick {
	step := roundStep(math.Abs(to-from) * apart / length)
	if !p.Frame.Scaled() {
		step = max(step, 1)
	}
	var ticks []tick
	first := math.Ceil(min(from, to) / step)
	for i := 0.0; i <= length/apart && (first+i)*step <= max(from, to); i++ {
		v := (first + i) * step
		ticks = append(ticks, tick{short(v), (v - from) / (to - from) * length})
	}
	return ticks
}

func (p *panel) rowTicks() []tick {
	from, to := p.corners()
	return p.ticks(from.Y, to.Y, p.box.h, 40)
}

// gutter returns the room that the numbers left of the map need.
func (p *panel) gutter() float64 {
	widest := 0.0
	for _, t := range p.rowTicks() {
		widest = max(widest, axisFont.width(t.text))
	}
	return math.Ceil(widest) + 8
}

// axes numbers the top and left edges, so that a place can be read off the picture.
func (p *panel) axes() []item {
	var items []item
	marks := stroke{width: 1, ink: ruleInk}
	from, to := p.corners()
	for _, t := range p.ticks(from.X, to.X, p.box.w, max(40, axisFont.width(short(math.Round(to.X)))+24)) {
		at := pt(p.box.x+t.at, p.box.y)
		marks.lines = append(marks.lines, []point{add(at, pt(0, -1)), add(at, pt(0, -4))})
		items = append(items, label{add(at, pt(0, -11)), t.text, axisFont, alignCentre, faintInk})
	}
	for _, t := range p.rowTicks() {
		at := pt(p.box.x, p.box.y+t.at)
		marks.lines = append(marks.lines, []point{add(at, pt(-1, 0)), add(at, pt(-4, 0))})
		items = append(items, label{add(at, pt(-7, 0)), t.text, axisFont, alignRight, faintInk})
	}
	return append(items, marks)
}

// scaleBar draws a round length under the map.
func (p *panel) scaleBar() []item {
	perUnit := p.cell / cmp.Or(p.scale(), 1)
	length, unit := roundStep(45/perUnit), " m"
	if p.scale() == 0 {
		length, unit = max(length, 1), " cells"
		if length == 1 {
			unit = " cell"
		}
	}
	if !(length*perUnit < 200) {
		return nil // a resolution too small to compute with
	}
	from := pt(p.box.x, math.Round(p.box.y+p.box.h)+18)
	to, up := add(from, pt(length*perUnit, 0)), pt(0, -5)
	return []item{
		polyline(faintInk, 1.25, add(from, up), from, to, add(to, up)),
		label{add(to, pt(7, -3)), short(length) + unit, typeface{size: 11}, alignLeft, faintInk},
	}
}
