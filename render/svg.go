package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/png"
	"io"
	"math"
	"strconv"
)

// SVG writes the pictures as one SVG file that refers to no other. A layer with
// more detail than the page can show is embedded as an image.
func SVG(w io.Writer, pictures ...Picture) error {
	page, err := layOut(pictures)
	if err != nil {
		return err
	}
	return page.canvas().writeSVG(w)
}

type svgWriter struct {
	bytes.Buffer
	defined map[string]bool // the ids of the textures written so far
	err     error
}

func (c *canvas) writeSVG(w io.Writer) error {
	s := &svgWriter{defined: map[string]bool{}}
	fmt.Fprintf(s, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img"`+
		` font-family="Go, Helvetica, Arial, 'Liberation Sans', sans-serif" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		decimal(c.width), decimal(c.height))
	fmt.Fprintf(s, "<title>%s</title>\n", escaped(c.title))
	fmt.Fprintf(s, `<rect width="100%%" height="100%%" fill="%v"/>`+"\n", paper)
	for _, it := range c.items {
		it.svg(s)
	}
	if s.err != nil {
		return s.err
	}
	s.WriteString("</svg>\n")
	return send(w, s.Bytes())
}

func escaped(text string) string { return html.EscapeString(shorten(text, 1000)) }

func decimal(v float64) string { return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64) }

func (k ink) String() string { return fmt.Sprintf("#%06x", uint32(k)) }

func (s *svgWriter) trace(line []point) {
	command := "M"
	for _, p := range line {
		s.WriteString(command + decimal(p.X) + " " + decimal(p.Y))
		command = "L"
	}
}

func (k stroke) svg(s *svgWriter) {
	if len(k.lines) == 1 && len(k.lines[0]) == 1 {
		at := k.lines[0][0]
		fmt.Fprintf(s, `<circle cx="%s" cy="%s" r="%s" fill="%v"/>`+"\n", decimal(at.X), decimal(at.Y), decimal(k.width/2), k.ink)
		return
	}
	fmt.Fprintf(s, `<path fill="none" stroke="%v" stroke-width="%s" d="`, k.ink, decimal(k.width))
	for _, line := range k.lines {
		s.trace(line)
		if len(line) == 1 {
			s.WriteString("h.01") // some programs drop a line of no length
		}
	}
	s.WriteString("\"/>\n")
}

func (p polygon) svg(s *svgWriter) {
	fmt.Fprintf(s, `<path fill="%v" d="`, p.ink)
	for _, ring := range p.rings {
		if len(ring) > 0 {
			s.trace(ring)
			s.WriteByte('z')
		}
	}
	s.WriteString("\"/>\n")
}

func (l label) svg(s *svgWriter) {
	fmt.Fprintf(s, `<text x="%s" y="%s" font-size="%s" fill="%v"`, decimal(l.at.X), decimal(l.baseline()), decimal(l.font.size), l.ink)
	if l.font.bold {
		s.WriteString(` font-weight="bold"`)
	}
	switch l.align {
	case alignCentre:
		s.WriteString(` text-anchor="middle"`)
	case alignRight:
		s.WriteString(` text-anchor="end"`)
	}
	fmt.Fprintf(s, ">%s</text>\n", escaped(l.text))
}

func (m mosaic) svg(s *svgWriter) {
	// The limit grows with the box, so that it bounds a page of many panels too.
	rects, ok := rectangles(m.cover, 500+int(m.box.w*m.box.h/100))
	if !ok {
		flattened{m.box, []item{m}}.svg(s)
		return
	}
	fill := s.fill(m.ink, m.texture)
	tile := pt(m.box.w/float64(m.cover.Rect.Dx()), m.box.h/float64(m.cover.Rect.Dy()))
	x := func(column int) string { return decimal(m.box.x + float64(column)*tile.X) }
	y := func(row int) string { return decimal(m.box.y + float64(row)*tile.Y) }
	fmt.Fprintf(s, `<path fill="%s" d="`, fill)
	for _, r := range rects {
		s.WriteString("M" + x(r.Min.X) + " " + y(r.Min.Y) + "H" + x(r.Max.X) + "V" + y(r.Max.Y) + "H" + x(r.Min.X) + "z")
	}
	s.WriteString("\"/>\n")
}

// rectangles covers the inked tiles. It gives up on half tones and past limit.
func rectangles(cover *image.Alpha, limit int) (rects []image.Rectangle, ok bool) {
	width := cover.Rect.Dx()
	latest := make([]int, width) // by left edge: 1 + the place in rects
	for y := range cover.Rect.Dy() {
		row := cover.Pix[y*cover.Stride:][:width]
		for x := 0; x < width; x++ {
			if row[x] == 0 {
				continue
			}
			left := x
			for ; x < width && row[x] != 0; x++ {
				if row[x] != 255 {
					return nil, false
				}
			}
			if i := latest[left] - 1; i >= 0 && rects[i].Max == image.Pt(x, y) {
				rects[i].Max.Y++
			} else {
				rects = append(rects, image.Rect(left, y, x, y+1))
				latest[left] = len(rects)
			}
		}
		if len(rects) > limit {
			return nil, false
		}
	}
	return rects, true
}

// fill returns the value of a fill attribute, and defines a texture on first use.
func (s *svgWriter) fill(k ink, t texture) string {
	if t == solid {
		return k.String()
	}
	id := fmt.Sprintf("texture%d-%06x", t, uint32(k))
	if !s.defined[id] {
		s.defined[id] = true
		const p = texturePitch
		fmt.Fprintf(s, `<defs><pattern id="%s" width="%d" height="%[2]d" patternUnits="userSpaceOnUse">`+"\n", id, p)
		var lines [][]point
		for _, shift := range [3]float64{-p, 0, p} {
			if t == rising || t == crossed {
				lines = append(lines, []point{pt(shift, p), pt(shift+p, 0)})
			}
			if t == falling || t == crossed {
				lines = append(lines, []point{pt(shift, 0), pt(shift+p, p)})
			}
		}
		if t == dotted {
			disc(k, pt(p/2, p/2), textureDot).svg(s)
		} else {
			stroke{lines, textureLine, k}.svg(s)
		}
		s.WriteString("</pattern></defs>\n")
	}
	return "url(#" + id + ")"
}

func (f flattened) svg(s *svgWriter) {
	const scale = 1.5
	area := f.box.pixels(scale)
	r := newRaster(area, scale)
	f.paint(r)
	// Sixteen levels of each channel look the same, and compress far better.
	img := image.NewNRGBA(area)
	for i := 0; i < len(img.Pix); i += 4 {
		if alpha := int(r.Pix[i+3]); alpha > 8 {
			for c := range 3 {
				img.Pix[i+c] = uint8((int(r.Pix[i+c])*255/alpha + 8) / 17 * 17)
			}
			img.Pix[i+3] = uint8((alpha + 8) / 17 * 17)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		s.err = err
	}
	fmt.Fprintf(s, `<image x="%s" y="%s" width="%s" height="%s" href="data:image/png;base64,%s"/>`+"\n",
		decimal(float64(area.Min.X)/scale), decimal(float64(area.Min.Y)/scale),
		decimal(float64(area.Dx())/scale), decimal(float64(area.Dy())/scale), base64.StdEncoding.EncodeToString(file.Bytes()))
}
