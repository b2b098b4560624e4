package render

import (
	"strconv"

	"github.com/tilewalk/tilewalk/grid"
)

// A Trip is one of several lines on a picture.
type Trip struct {
	Route []grid.Point
	Links []int // as in a [Picture]
	// Label names it in the legend. Trips with one label share a colour and a number,
	// which counts the labels from 1.
	Label string
	// Robot is any number for who drives it. [GIF] shows the robots driving side by
	// side, each its own trips in turn.
	Robot int
}

// tripInks are dark enough for white numerals, and the first few are far apart even
// for eyes that confuse red and green.
var tripInks = [...]ink{0x0b62c4, 0xd2550a, 0x00785a, 0xb0308f, 0x2b2f38, 0x8a6d00, 0x0a93ad, 0x6a3fd0, 0xc2202f, 0x5d8a12}

// The most labels that the legend lists, and the most trips that get their number on the map.
const maxTripKeys, maxTripNumbers = 2 * len(tripInks), 60

// allTrips returns the route, which may be empty, as a trip, and then the trips.
func (p *Picture) allTrips() []Trip {
	return append([]Trip{{Route: p.Route, Links: p.Links}}, p.Trips...)
}

// allPieces returns the route and the trips, cut at their links.
func (p *Picture) allPieces() (pieces [][]point) {
	for _, t := range p.allTrips() {
		pieces = append(pieces, t.pieces()...)
	}
	return pieces
}

func (p *Picture) waypoints() (n int) {
	for _, line := range p.allPieces() {
		n += len(line)
	}
	return n
}

// badge returns the track's number on its colour, and the room that this takes.
func (t track) badge(at point) ([]item, box) {
	text := strconv.Itoa(t.number)
	spot := boxAround(at, max(nameFont.width(text)+6, 14), 14)
	return tag(spot, text, paper, t.inkAt(0), paper), spot
}

func (t track) tripEntry() entry {
	return entry{shorten(t.trip.Label, 48), func(at point) []item {
		badge, _ := t.badge(at)
		return append([]item{polyline(t.inkAt(0), 2.5, add(at, pt(-11, 0)), add(at, pt(11, 0)))}, badge...)
	}}
}

// tripNumbers puts each trip's number on its line, as near to its middle as there is
// room, so that colour is not all that tells the trips apart.
func (p *panel) tripNumbers(taken *occupancy) (items []item) {
	if len(p.tracks) > maxTripNumbers {
		return nil
	}
	for _, t := range p.tracks {
		if t.number == 0 || t.length == 0 {
			continue
		}
		pieces := t.strokes(t.length / 32)
		for k := range pieces {
			outwards := (k + 1) / 2 * (1 - 2*(k%2)) // 0, -1, 1, -2, 2
			badge, spot := t.badge(pieces[len(pieces)/2+outwards].lines[0][0])
			if taken.free(spot) {
				taken.take(spot)
				items = append(items, badge...)
				break
			}
		}
	}
	return items
}
