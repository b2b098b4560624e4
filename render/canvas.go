package render

import (
	"image"
	"image/color"
)

// A canvas is a drawing that has been laid out. It can be written as SVG or
// painted in pixels; each kind of item knows both, so the two always agree.
type canvas struct {
	width, height float64
	title         string // for screen readers
	items         []item // from the bottom up, over white paper
}

type item interface {
	svg(*svgWriter)
	paint(*raster)
}

func (c *canvas) add(items ...item) { c.items = append(c.items, items...) }

// An ink is a colour, written 0xRRGGBB.
type ink uint32

const (
	paper     ink = 0xffffff
	textInk   ink = 0x1c2430
	faintInk  ink = 0x5d6878
	ruleInk   ink = 0xb4bcc8
	gridInk   ink = 0xe6eaef
	wallInk   ink = 0x39424f
	firstInk  ink = 0x1479d6 // a route begins in this colour
	lastInk   ink = 0xa3219b // and ends in this
	goodInk   ink = 0x0b7d4b
	faultInk  ink = 0xcf2a27
	noticeInk ink = 0xf6b62e
)

func (k ink) rgba() color.RGBA { return color.RGBA{uint8(k >> 16), uint8(k >> 8), uint8(k), 255} }

// mix returns the colour that lies share of the way from k to other.
func (k ink) mix(other ink, share float64) ink {
	var mixed ink
	for shift := 0; shift < 24; shift += 8 {
		a, b := float64(k>>shift&255), float64(other>>shift&255)
		mixed |= ink(a+(b-a)*share+0.5) << shift
	}
	return mixed
}

// A stroke is lines with round ends and joints. A line of one point is a disc.
type stroke struct {
	lines [][]point
	width float64
	ink   ink
}

func polyline(k ink, width float64, points ...point) stroke {
	return stroke{[][]point{points}, width, k}
}

func disc(k ink, centre point, radius float64) stroke { return polyline(k, 2*radius, centre) }

// A polygon is filled rings. One that winds against the ring round it is a hole.
type polygon struct {
	rings [][]point
	ink   ink
}

func filled(k ink, ring []point) polygon { return polygon{[][]point{ring}, k} }

// A label is one line of text, centred vertically on its point.
type label struct {
	at    point
	text  string
	font  typeface
	align alignment
	ink   ink
}

// An alignment is the share of a label's width that lies left of its point.
type alignment float64

const (
	alignLeft   alignment = 0
	alignCentre alignment = 0.5
	alignRight  alignment = 1
)

// baseline returns the y that puts the middle of a digit on the label's point.
func (l label) baseline() float64 { return l.at.Y + 0.36*l.font.size }

// A mosaic is a rectangle of tiles with sharp edges, each inked as far as cover says.
type mosaic struct {
	box     box
	cover   *image.Alpha
	ink     ink
	texture texture
}

// A texture tells areas apart without colour.
type texture uint8

const (
	solid texture = iota
	rising
	falling
	crossed
	dotted
)

// Textures repeat every texturePitch units, in lines and dots of these sizes.
const texturePitch, textureLine, textureDot = 6, 1, 1.1

// A flattened group is one with too much detail to keep as shapes: in SVG it
// becomes an embedded image, whose size depends only on its box.
type flattened struct {
	box   box
	items []item
}
