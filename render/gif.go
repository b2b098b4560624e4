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
		marks = slices.Concat(marks, p.roomNames(taken), p.tripNumbers(taken), pins)
		f.arrows = slices.Concat(f.arrows, p.arrows(taken), p.explainTracks(&key))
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
	swath := p.toolWidth() * p.driven
	return swath > 0 && swath < 3e7
}

// swath drops the bends of a line that a tool this wide does not show.
func (p *panel) swath(line []point) []point { return thin(slices.Clone(line), p.toolWidth()/8) }

// toolWidth returns the width of the tool on the page.
func (p *panel) toolWidth() float64 { return min(p.ToolWidth*p.cell, p.box.w+p.box.h) }

// swept returns the floor that lies under the tool somewhere along the route.
func (p *panel) swept() Area {
	r := newRaster(p.box.pixels(1), 1)
	for _, t := range p.tracks {
		polyline(textInk, p.toolWidth(), p.swath(t.line)...).paint(r)
	}
	return Area{Kind: Cleaned, Has: func(c grid.Cell) bool {
		at, k := p.place(c.Point()), p.Grid.Kind(c)
		return (k == grid.Free || k == grid.Margin) && r.RGBAAt(int(at.X), int(at.Y)).A >= 128
	}}
}

// An actor is one robot of a film.
type actor struct {
	panel  *panel
	tracks []track
	length float64
	legs   [][]stroke // what it drives in each frame
}

// cast returns the robots, each with its tracks cut into frames.
func (f *film) cast() (actors []*actor, frames int) {
	longest := 0.0
	for _, p := range f.panels {
		byRobot := map[int]*actor{}
		for _, t := range p.tracks {
			if t.length == 0 {
				continue
			}
			robot := t.trip.Robot
			if byRobot[robot] == nil {
				byRobot[robot] = &actor{panel: p}
				actors = append(actors, byRobot[robot])
			}
			a := byRobot[robot]
			a.tracks = append(a.tracks, t)
			a.length += t.length
			longest = max(longest, a.length)
		}
	}
	stride := longest / min(max(float64(int(longest/16)), minFrames), maxFrames)
	for _, a := range actors {
		driven := 0.0
		for _, t := range a.tracks {
			// Trips that are shorter than a stride share a frame.
			for k, leg := range t.strokes(stride) {
				if int(driven/stride)+k >= len(a.legs) {
					a.legs = append(a.legs, nil)
				}
				a.legs[len(a.legs)-1] = append(a.legs[len(a.legs)-1], leg)
			}
			driven += t.length
		}
		frames = max(frames, len(a.legs))
	}
	return actors, frames
}

func (f *film) shoot() *gif.GIF {
	actors, frames := f.cast()
	whole, scale := f.floor.Rect, f.floor.scale
	shot := newRaster(whole, scale)
	compose := func(area image.Rectangle) {
		draw.Draw(shot.RGBA, area, f.floor.RGBA, area.Min, draw.Src)
		draw.Draw(shot.RGBA, area, f.routes.RGBA, area.Min, draw.Over)
		draw.Draw(shot.RGBA, area, f.marks.RGBA, area.Min, draw.Over)
	}
	compose(whole)
	reel := newReel(slices.ContainsFunc(f.panels, func(p *panel) bool { return len(p.Trips) > 0 }), shot.RGBA, f.clean.RGBA)
	reel.add(shot.RGBA, whole, firstDelay)
	var robots image.Rectangle // where the last frame showed them
	for frame := range frames {
		changed := robots
		robots = image.Rectangle{}
		var bodies []item
		for _, a := range actors {
			if frame >= len(a.legs) {
				continue
			}
			p, legs := a.panel, a.legs[frame]
			for _, leg := range legs {
				changed = changed.Union(f.drive(p, leg))
			}
			leg := legs[len(legs)-1]
			at, radius := leg.lines[0][len(leg.lines[0])-1], min(max(p.cell*0.26, p.toolWidth()/2, 5), 40)
			bodies = append(bodies, disc(paper, at, radius+1.5), disc(textInk, at, radius), disc(noticeInk, at, radius*0.55))
			robots = robots.Union(boxAround(at, 0, 0).grown(radius + 3).pixels(scale))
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
