package render

import (
	"image"
	"math"

	"github.com/tilewalk/tilewalk/grid"
)

// A point on a canvas is in CSS pixels from the top left.
type point = grid.Point

func pt(x, y float64) point { return point{X: x, Y: y} }

func add(a, b point) point { return pt(a.X+b.X, a.Y+b.Y) }

func sub(a, b point) point { return pt(a.X-b.X, a.Y-b.Y) }

func mul(a point, k float64) point { return pt(a.X*k, a.Y*k) }

func dot(a, b point) float64 { return a.X*b.X + a.Y*b.Y }

func distance(a, b point) float64 { return math.Sqrt(dot(sub(a, b), sub(a, b))) }

func between(a, b point, share float64) point { return add(a, mul(sub(b, a), share)) }

// heading returns the unit vector from a to another point b.
func heading(a, b point) point { return mul(sub(b, a), 1/distance(a, b)) }

// rightOf turns a heading a quarter turn clockwise, as the page is seen.
func rightOf(h point) point { return pt(-h.Y, h.X) }

func lineLength(line []point) float64 {
	total := 0.0
	for i := 1; i < len(line); i++ {
		total += distance(line[i-1], line[i])
	}
	return total
}

// split cuts a line into pieces of the given length, and the rest.
func split(line []point, length float64) [][]point {
	if len(line) < 2 || length <= 0 {
		return nil
	}
	var pieces [][]point
	piece, left := []point{line[0]}, length
	for _, to := range line[1:] {
		from := piece[len(piece)-1]
		d := distance(from, to)
		for d > left*(1+1e-9) {
			from = between(from, to, left/d)
			pieces = append(pieces, append(piece, from))
			piece, d, left = []point{from}, d-left, length
		}
		piece, left = append(piece, to), max(left-d, 0)
	}
	return append(pieces, piece)
}

// A box is an upright rectangle.
type box struct{ x, y, w, h float64 }

func boxAround(centre point, w, h float64) box { return box{centre.X - w/2, centre.Y - h/2, w, h} }

func (b box) centre() point { return pt(b.x+b.w/2, b.y+b.h/2) }

func (b box) grown(by float64) box { return box{b.x - by, b.y - by, b.w + 2*by, b.h + 2*by} }

// clamp returns the point of b that is nearest to p.
func (b box) clamp(p point) point {
	return pt(min(max(p.X, b.x), b.x+b.w), min(max(p.Y, b.y), b.y+b.h))
}

// outline returns the corners, and the first one again.
func (b box) outline() []point {
	return []point{pt(b.x, b.y), pt(b.x+b.w, b.y), pt(b.x+b.w, b.y+b.h), pt(b.x, b.y+b.h), pt(b.x, b.y)}
}

// pixels returns every pixel that b touches, at scale pixels to the unit.
func (b box) pixels(scale float64) image.Rectangle {
	return image.Rect(int(math.Floor(b.x*scale)), int(math.Floor(b.y*scale)),
		int(math.Ceil((b.x+b.w)*scale)), int(math.Ceil((b.y+b.h)*scale)))
}

// clip returns the part of the segment from p to q that lies in b.
func (b box) clip(p, q point) (from, to point, ok bool) {
	enter, leave, d := 0.0, 1.0, sub(q, p)
	for _, side := range [4][2]float64{{-d.X, p.X - b.x}, {d.X, b.x + b.w - p.X}, {-d.Y, p.Y - b.y}, {d.Y, b.y + b.h - p.Y}} {
		switch toward, room := side[0], side[1]; {
		case toward < 0:
			enter = max(enter, room/toward)
		case toward > 0:
			leave = min(leave, room/toward)
		case room < 0:
			return p, q, false
		}
	}
	return b.clamp(between(p, q, enter)), b.clamp(between(p, q, leave)), enter <= leave
}

// confine returns line with whatever lies outside b moved onto b's edge.
func (b box) confine(line []point) []point {
	out := make([]point, 0, len(line))
	push := func(p point) {
		if len(out) == 0 || distance(out[len(out)-1], p) > 1e-9 {
			out = append(out, p)
		}
	}
	for i, p := range line {
		if i > 0 && (b.clamp(p) != p || b.clamp(line[i-1]) != line[i-1]) {
			if from, to, ok := b.clip(line[i-1], p); ok {
				push(from)
				push(to)
			}
		}
		push(b.clamp(p))
	}
	return out
}

func boundsOf(lines [][]point) box {
	low, high := pt(math.Inf(1), math.Inf(1)), pt(math.Inf(-1), math.Inf(-1))
	for _, line := range lines {
		for _, p := range line {
			low, high = pt(min(low.X, p.X), min(low.Y, p.Y)), pt(max(high.X, p.X), max(high.Y, p.Y))
		}
	}
	if low.X > high.X {
		return box{}
	}
	return box{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}

// regular returns a polygon with its first corner at angle turn from the right.
func regular(centre point, radius float64, corners int, turn float64) []point {
	ring := make([]point, corners)
	for i := range ring {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(corners))
		ring[i] = add(centre, pt(cos*radius, sin*radius))
	}
	return ring
}
