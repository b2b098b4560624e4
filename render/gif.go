package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"slices"

	"github.com/tilewalk/tilewalk/grid"
)

// The pace of an animation; delays are in hundredths of a second.
const (
	minFrames, maxFrames              = 12, 120
	firstDelay, frameDelay, lastDelay = 60, 7, 300
)

// GIF writes the pictures as an animation of some seconds, in which each route
// is driven from start to end, all at one speed. It ends on what [PNG] shows.
func GIF(w io.Writer, pictures ...Picture) error {
	pg, err := layOut(pictures)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, newFilm(pg).shoot()); err != nil {
		return err
	}
	return send(w, file.Bytes())
}

// A film holds the layers of an animation, from the bottom up.
type film struct {
	panels []*panel
	floor  *raster // turns into clean wherever a tool passes
	clean  *raster
	routes *raster // as far as they have been driven
	marks  *raster
	arrows []item // for the last frame
}

func newFilm(pg *page) *film {
	var key legend
	var marks, dirty, clean []item
	f := &film{panels: pg.panels}
	for _, p := range pg.panels {
		pins, taken := p.pins(&key)
		marks, f.arrows = append(marks, pins...), append(f.arrows, p.track.arrows(taken)...)
		if p.track.length > 0 {
			key.add(p.track.entry())
		}
		f.arrows = append(f.arrows, p.track.jumps(&key)...)
		if p.sweeps() && !slices.ContainsFunc(p.Areas, func(a Area) bool { return a.Kind == Cleaned }) {
			p.Areas = append([]Area{p.swept()}, p.Areas...)
		}
		floor := p.floor(&key, false)
		clean = append(clean, floor...)
		if p.sweeps() {
			floor = p.floor(&key, true)
			key.add(dirtShade.entry(dirtShade.name))
		}
		dirty = append(dirty, floor...)
	}
	c := pg.frame(key)
	frame, scale := c.items, c.scaleFor(1.5, 1.2e6)
	c.items = slices.Concat(dirty, frame)
	f.floor = c.raster(scale)
	c.items = slices.Concat(clean, frame)
	f.clean = c.raster(scale)
	f.routes, f.marks = newRaster(f.floor.Rect, scale), newRaster(f.floor.Rect, scale)
	f.marks.draw(marks)
	return f
}

// sweeps reports whether to show the floor being cleaned. A tool that passes over
// the whole page dozens of times is not worth the effort.
func (p *panel) sweeps() bool {
	swath := p.toolWidth() * p.track.length
	return swath > 0 && swath < 3e7
}

// swath drops the bends of a line that a tool this wide does not show.
func (p *panel) swath(line []point) []point { return thin(slices.Clone(line), p.toolWidth()/8) }

// toolWidth returns the width of the tool on the page.
func (p *panel) toolWidth() float64 { return min(p.ToolWidth*p.cell, p.box.w+p.box.h) }

// swept returns the floor that lies under the tool somewhere along the route.
func (p *panel) swept() Area {
	r := newRaster(p.box.pixels(1), 1)
	polyline(textInk, p.toolWidth(), p.swath(p.track.line)...).paint(r)
	return Area{Kind: Cleaned, Has: func(c grid.Cell) bool {
		at, k := p.place(c.Point()), p.Grid.Kind(c)
		return (k == grid.Free || k == grid.Margin) && r.RGBAAt(int(at.X), int(at.Y)).A >= 128
	}}
}

// legs cuts each track into what is driven from one frame to the next.
func (f *film) legs() (legs [][]stroke, frames int) {
	longest := 0.0
	for _, p := range f.panels {
		longest = max(longest, p.track.length)
	}
	stride := longest / min(max(float64(int(longest/16)), minFrames), maxFrames)
	for _, p := range f.panels {
		legs = append(legs, p.track.strokes(stride))
		frames = max(frames, len(legs[len(legs)-1]))
	}
	return legs, frames
}

func (f *film) shoot() *gif.GIF {
	legs, frames := f.legs()
	whole, scale := f.floor.Rect, f.floor.scale
	shot := newRaster(whole, scale)
	compose := func(area image.Rectangle) {
		draw.Draw(shot.RGBA, area, f.floor.RGBA, area.Min, draw.Src)
		draw.Draw(shot.RGBA, area, f.routes.RGBA, area.Min, draw.Over)
		draw.Draw(shot.RGBA, area, f.marks.RGBA, area.Min, draw.Over)
	}
	compose(whole)
	reel := newReel(shot.RGBA, f.clean.RGBA)
	reel.add(shot.RGBA, whole, firstDelay)
	var robots image.Rectangle // where the last frame showed them
	for frame := range frames {
		changed := robots
		robots = image.Rectangle{}
		var bodies []item
		for i, p := range f.panels {
			if frame >= len(legs[i]) {
				continue
			}
			leg := legs[i][frame]
			at, radius := leg.lines[0][len(leg.lines[0])-1], min(max(p.cell*0.26, p.toolWidth()/2, 5), 40)
			bodies = append(bodies, disc(paper, at, radius+1.5), disc(textInk, at, radius), disc(noticeInk, at, radius*0.55))
			robots = robots.Union(boxAround(at, 0, 0).grown(radius + 3).pixels(scale))
			changed = changed.Union(f.drive(p, leg))
		}
		changed = changed.Union(robots).Intersect(whole)
		compose(changed)
		shot.draw(bodies)
		reel.add(shot.RGBA, changed, frameDelay)
	}
	if frames > 0 {
		f.floor = f.clean
		f.routes.draw(f.arrows)
		compose(whole)
		reel.add(shot.RGBA, whole, lastDelay)
	}
	return &reel.GIF
}

// drive draws one leg, cleans the floor under it, and returns the pixels changed.
func (f *film) drive(p *panel, leg stroke) image.Rectangle {
	scale := f.floor.scale
	leg.paint(f.routes)
	if p.sweeps() {
		// Cleaning is revealed, not painted, so it never shows beyond a wall. The
		// mask is never cleared, which spares work on floor that is already clean.
		line := p.swath(leg.lines[0])
		for i := 1; i < len(line); i++ {
			f.clean.markSegment(mul(line[i-1], scale), mul(line[i], scale), p.toolWidth()*scale/2)
		}
		area := f.clean.marked.Intersect(p.box.pixels(scale))
		draw.DrawMask(f.floor.RGBA, area, f.clean.RGBA, area.Min, f.clean.mask, area.Min, draw.Over)
		f.clean.marked = image.Rectangle{}
	}
	return boundsOf(leg.lines).grown(max(leg.width, p.toolWidth())/2 + 2).pixels(scale)
}
