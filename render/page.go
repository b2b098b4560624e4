package render

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	pageMargin = 22.0
	panelGap   = 26.0
)

// A page is pictures laid out in rows, with a legend under them.
type page struct {
	width  float64
	bottom float64 // of the last row
	panels []*panel
	note   string
}

// A panel is a picture and its place on the page.
type panel struct {
	Picture
	window  image.Rectangle // the cells shown
	box     box             // where they are shown
	cell    float64         // the side of one, or the lesser side on a stretched map
	heading []item
	tracks  []track // of the route and the trips, less those with no length
	driven  float64 // their length
	survey  *survey
}

func layOut(pictures []Picture) (*page, error) {
	chosen, note, err := choose(pictures)
	if err != nil {
		return nil, err
	}
	pg := &page{note: note, bottom: pageMargin - panelGap}
	columns := min(len(chosen), max(3, int(math.Ceil(math.Sqrt(float64(len(chosen)))))))
	if len(chosen) == 4 {
		columns = 2
	}
	longest, largestCell, slot, title := 1100.0, 56.0, 440.0, typeface{18, true}
	if columns > 1 {
		longest, largestCell, slot, title = 1800/float64(columns), 28, 230, typeface{14, true}
	}
	shared := &survey{}
	for _, picture := range chosen {
		p := &panel{Picture: picture, window: picture.crop(), survey: shared}
		p.size(longest, largestCell)
		slot = max(slot, p.gutter()+p.box.w)
		pg.panels = append(pg.panels, p)
	}
	pg.width = math.Ceil(2*pageMargin + float64(columns)*(slot+panelGap) - panelGap)
	for row := range slices.Chunk(pg.panels, columns) {
		pg.addRow(row, slot, title)
	}
	return pg, nil
}

// size picks the size of the map: no more than longest, and less where that
// leaves the cells and the marks large enough.
func (p *panel) size(longest, largestCell float64) {
	w, h := float64(p.window.Dx()), float64(p.window.Dy())
	wanted := min(max(720, 5*max(w, h)), 900)
	if len(p.Marks) > fewMarks || p.waypoints() > 2000 {
		wanted = max(wanted, 28*max(w, h))
	}
	p.cell = min(min(wanted, longest)/max(w, h), largestCell)
	if p.cell >= 3 {
		p.cell = math.Floor(p.cell) // so that every edge falls between two pixels
	}
	// A long corridor is stretched across, or there would be nothing to see.
	p.box = box{w: max(w*p.cell, 12), h: max(h*p.cell, 12)}
}

func (pg *page) addRow(row []*panel, slot float64, title typeface) {
	top := pg.bottom + panelGap
	left := func(i int) float64 { return math.Round(pageMargin + float64(i)*(slot+panelGap)) }
	mapTop := top
	for i, p := range row {
		mapTop = max(mapTop, p.writeHeading(pt(left(i), top), slot, title))
	}
	for i, p := range row {
		p.box.x, p.box.y = left(i)+p.gutter(), math.Ceil(mapTop)+18
		p.layTracks()
		pg.bottom = max(pg.bottom, p.box.y+p.box.h+26)
	}
}

// writeHeading sets the title and the caption, and returns where they end.
func (p *panel) writeHeading(at point, room float64, title typeface) float64 {
	write := func(text string, t typeface, k ink) {
		for _, line := range wrap(text, room, 3, t.width) {
			p.heading = append(p.heading, label{add(at, pt(0, t.size/2)), line, t, alignLeft, k})
			at.Y += math.Round(t.size * 1.45)
		}
	}
	write(p.Title, title, textInk)
	for _, line := range p.Caption[:min(len(p.Caption), 12)] {
		write(line, typeface{size: min(13, title.size-2)}, faintInk.mix(textInk, 0.4))
	}
	if p.heading == nil {
		return at.Y
	}
	return at.Y + 6
}

// place converts a point from cell coordinates to the page.
func (p *panel) place(at point) point {
	e := extent(p.window)
	return pt(p.box.x+(at.X-e.x)*p.box.w/e.w, p.box.y+(at.Y-e.y)*p.box.h/e.h)
}

// canvas draws everything.
func (pg *page) canvas() *canvas {
	var key legend
	var floors, routes, marks []item
	for _, p := range pg.panels {
		pins, taken := p.pins(&key)
		marks = slices.Concat(marks, p.roomNames(taken), p.tripNumbers(taken), pins)
		routes = slices.Concat(routes, p.route(&key), p.arrows(taken))
		floors = append(floors, p.floor(&key, false)...)
	}
	c := pg.frame(key)
	c.items = slices.Concat(floors, c.items, routes, marks)
	return c
}

// frame draws what lies round the maps.
func (pg *page) frame(key legend) *canvas {
	c := &canvas{width: pg.width, title: cmp.Or(pg.panels[0].Title, "Map")}
	for _, p := range pg.panels {
		c.add(p.heading...)
		c.add(p.axes()...)
		c.add(p.scaleBar()...)
	}
	if pg.note != "" {
		key.add(entry{name: pg.note})
	}
	items, bottom := key.draw(pt(pageMargin, pg.bottom+8), pg.width-2*pageMargin)
	c.add(items...)
	c.height = math.Ceil(bottom + pageMargin - 8)
	return c
}

// A legend lists what the pictures show, each thing once.
type legend []entry

type entry struct {
	name   string
	sample func(centre point) []item // about 24 wide and 16 high; nil for a note
}

func (l *legend) add(e entry) {
	if !slices.ContainsFunc(*l, func(old entry) bool { return old.name == e.name }) {
		*l = append(*l, e)
	}
}

// draw sets the entries like words in lines, and returns where they end.
func (l legend) draw(corner point, room float64) (items []item, bottom float64) {
	const lineHeight, sampleWidth, gap = 23, 24, 18
	face, at := typeface{size: 12}, add(corner, pt(0, lineHeight/2.0))
	for _, e := range l {
		width := face.width(e.name)
		if e.sample != nil {
			width += sampleWidth + 5
		}
		if at.X > corner.X && at.X+width > corner.X+room {
			at = pt(corner.X, at.Y+lineHeight)
		}
		if e.sample != nil {
			items = append(items, e.sample(pt(math.Round(at.X)+sampleWidth/2, at.Y))...)
		}
		items = append(items, label{add(at, pt(width-face.width(e.name), 0)), e.name, face, alignLeft, textInk})
		at.X += width + gap
	}
	return items, at.Y + lineHeight/2.0
}
