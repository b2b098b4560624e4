package render

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// PNG writes what [SVG] would, at up to twice its size in pixels so that it
// prints sharply. Its font has the Latin, Greek and Cyrillic letters.
func PNG(w io.Writer, pictures ...Picture) error {
	page, err := layOut(pictures)
	if err != nil {
		return err
	}
	return page.canvas().writePNG(w)
}

func (c *canvas) writePNG(w io.Writer) error {
	var file bytes.Buffer
	if err := png.Encode(&file, c.raster(c.scaleFor(2, 6e6)).RGBA); err != nil {
		return err
	}
	return send(w, file.Bytes())
}

// send writes a finished drawing, so that no error leaves half of one behind.
func send(w io.Writer, drawing []byte) error {
	if w == nil {
		return errors.New("there is nowhere to write the picture")
	}
	_, err := w.Write(drawing)
	return err
}

// scaleFor returns the scale wanted, or less if that would take too many pixels.
func (c *canvas) scaleFor(wanted, maxPixels float64) float64 {
	return min(wanted, math.Sqrt(maxPixels/(c.width*c.height)))
}

func (c *canvas) raster(scale float64) *raster {
	r := newRaster(box{0, 0, c.width, c.height}.pixels(scale), scale)
	draw.Draw(r.RGBA, r.Rect, image.NewUniform(paper.rgba()), image.Point{}, draw.Src)
	r.draw(c.items)
	return r
}

// A raster is an image being painted. Each item marks the pixels that it covers
// in mask, and then prints its ink through that.
type raster struct {
	*image.RGBA
	scale    float64 // pixels to the canvas's unit
	mask     *image.Alpha
	marked   image.Rectangle // outside it, mask is clear
	polygons vector.Rasterizer
	faces    map[typeface]font.Face
}

func newRaster(area image.Rectangle, scale float64) *raster {
	return &raster{RGBA: image.NewRGBA(area), scale: scale, mask: image.NewAlpha(area), faces: map[typeface]font.Face{}}
}

func (r *raster) draw(items []item) {
	for _, it := range items {
		it.paint(r)
	}
}

func (r *raster) print(k ink) {
	area := r.marked.Intersect(r.Rect)
	draw.DrawMask(r.RGBA, area, image.NewUniform(k.rgba()), image.Point{}, r.mask, area.Min, draw.Over)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(r.mask.Pix[r.mask.PixOffset(area.Min.X, y):][:area.Dx()])
	}
	r.marked = image.Rectangle{}
}

func (f flattened) paint(r *raster) { r.draw(f.items) }

func (k stroke) paint(r *raster) {
	for _, line := range k.lines {
		for i := min(1, len(line)-1); i >= 0 && i < len(line); i++ {
			r.markSegment(mul(line[max(i-1, 0)], r.scale), mul(line[i], r.scale), k.width*r.scale/2)
		}
	}
	r.print(k.ink)
}

// markSegment marks the pixels within radius of a segment. Going by distance
// gives round joints for nothing, and no darker ink where a route crosses itself.
func (r *raster) markSegment(a, b point, radius float64) {
	reach, d := radius+0.5, sub(b, a)
	area := box{min(a.X, b.X), min(a.Y, b.Y), math.Abs(d.X), math.Abs(d.Y)}.grown(reach).pixels(1).Intersect(r.Rect)
	r.marked = r.marked.Union(area)
	perSquare := 1 / max(dot(d, d), 1e-12)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		left, right, dy := area.Min.X, area.Max.X, float64(y)+0.5-a.Y
		if math.Abs(d.Y) > 1 {
			x0, x1 := a.X+(dy-reach)*d.X/d.Y, a.X+(dy+reach)*d.X/d.Y
			left, right = max(left, int(min(x0, x1)-reach)), min(right, int(max(x0, x1)+reach)+1)
		}
		for x, i := left, r.mask.PixOffset(left, y); x < right; x, i = x+1, i+1 {
			if r.mask.Pix[i] == 255 {
				continue
			}
			p := pt(float64(x)+0.5-a.X, dy)
			away := distance(p, mul(d, min(max(dot(p, d)*perSquare, 0), 1)))
			r.mask.Pix[i] = max(r.mask.Pix[i], level(min(reach-away, 2*radius)))
		}
	}
}

// level turns a share of a pixel into its alpha.
func level(share float64) uint8 { return uint8(min(max(share, 0), 1)*255 + 0.5) }

func (p polygon) paint(r *raster) {
	area := boundsOf(p.rings).pixels(r.scale).Intersect(r.Rect)
	if area.Empty() {
		return
	}
	z := &r.polygons
	z.Reset(area.Dx(), area.Dy())
	for _, ring := range p.rings {
		pen := z.MoveTo
		for _, at := range ring {
			pen(float32(at.X*r.scale-float64(area.Min.X)), float32(at.Y*r.scale-float64(area.Min.Y)))
			pen = z.LineTo
		}
		z.ClosePath()
	}
	z.Draw(r.RGBA, area, image.NewUniform(p.ink.rgba()), image.Point{})
}

func (l label) paint(r *raster) {
	face, ok := r.faces[l.font]
	if !ok {
		// NewFace never fails, and at 72 dots an inch a point is a pixel.
		face, _ = opentype.NewFace(l.font.outlines(), &opentype.FaceOptions{Size: l.font.size * r.scale, DPI: 72})
		r.faces[l.font] = face
	}
	pen := font.Drawer{Dst: r.RGBA, Src: image.NewUniform(l.ink.rgba()), Face: face}
	text := shorten(l.text, 1000)
	pen.Dot.X = fixed.Int26_6(l.at.X*r.scale*64 - float64(l.align)*float64(pen.MeasureString(text)))
	pen.Dot.Y = fixed.I(int(math.Round(l.baseline() * r.scale)))
	pen.DrawString(text)
}

func (m mosaic) paint(r *raster) {
	area := m.box.pixels(r.scale).Intersect(r.Rect)
	columns := overlaps(area.Min.X, area.Max.X, m.box.x*r.scale, m.box.w*r.scale, m.cover.Rect.Dx())
	rows := overlaps(area.Min.Y, area.Max.Y, m.box.y*r.scale, m.box.h*r.scale, m.cover.Rect.Dy())
	blended := make([]float32, m.cover.Rect.Dx())
	for y, row := range rows {
		clear(blended)
		for _, o := range row {
			for x, alpha := range m.cover.Pix[o.tile*m.cover.Stride:][:len(blended)] {
				blended[x] += o.share * float32(alpha)
			}
		}
		out := r.mask.Pix[r.mask.PixOffset(area.Min.X, area.Min.Y+y):]
		for x, column := range columns {
			var alpha float32
			for _, o := range column {
				alpha += o.share * blended[o.tile]
			}
			if alpha > 0 && m.texture != solid {
				alpha *= float32(m.texture.cover(pt(float64(area.Min.X+x)+0.5, float64(area.Min.Y+y)+0.5), r.scale))
			}
			out[x] = uint8(min(alpha+0.5, 255))
		}
	}
	r.marked = area
	r.print(m.ink)
}

// An overlap is the share of a pixel that one tile takes, along one axis.
type overlap struct {
	tile  int
	share float32
}

// overlaps lists them for the pixels first to end, and tiles that fill size from start.
func overlaps(first, end int, start, size float64, tiles int) [][]overlap {
	all, perPixel := make([][]overlap, end-first), float64(tiles)/size
	for i := range all {
		from := (float64(first+i) - start) * perPixel
		for t := max(int(from), 0); t < tiles && float64(t) < from+perPixel; t++ {
			all[i] = append(all[i], overlap{t, float32((min(float64(t+1), from+perPixel) - max(float64(t), from)) / perPixel)})
		}
	}
	return all
}

// cover returns the share of the pixel at p that the texture inks.
func (t texture) cover(p point, scale float64) float64 {
	pitch := texturePitch * scale
	off := func(v float64) float64 { return math.Abs(v - pitch*math.Floor(v/pitch+0.5)) }
	away, radius := pitch, textureLine/2.0
	if t == rising || t == crossed {
		away = off(p.X+p.Y) / math.Sqrt2
	}
	if t == falling || t == crossed {
		away = min(away, off(p.X-p.Y)/math.Sqrt2)
	}
	if t == dotted {
		away, radius = distance(pt(off(p.X-pitch/2), off(p.Y-pitch/2)), point{}), textureDot
	}
	return min(max(radius*scale+0.5-away, 0), 1)
}
