package render

import (
	"cmp"
	"math"
)

// A track is a route as it lies on the page.
type track struct {
	pieces [][]point // from one link to the next
	line   []point   // all the pieces
	length float64   // of the pieces
	width  float64
	// spacing is how far apart its passes would lie if spread evenly over the map.
	spacing float64
	partial bool // the route goes on beyond line

	trip   Trip
	number int // of the trip's label, from 1; 0 for [Picture.Route]
}

// layTracks puts the route and the trips on the page.
func (p *panel) layTracks() {
	trips := p.allTrips()
	routes := make([][][]point, len(trips)) // the pieces of each, in cells
	steps, inked := 0.0, 0.0
	for i, trip := range trips {
		for _, piece := range trip.pieces() {
			piece = straighten(extent(p.window).grown(3 / p.cell).confine(piece))
			routes[i] = append(routes[i], piece)
			steps += lineLength(piece)
			inked += lineLength(p.placeAll(piece))
		}
	}
	numbers := map[string]int{}
	for i, route := range routes {
		t := track{trip: trips[i], spacing: p.box.w * p.box.h / inked}
		if i > 0 {
			t.number = cmp.Or(numbers[t.trip.Label], len(numbers)+1)
			numbers[t.trip.Label] = t.number
		}
		if len(route) > 1 || len(route[0]) > 1 {
			p.shape(&t, route, steps)
			p.tracks = append(p.tracks, t)
			p.driven += t.length
		}
	}
}

func (p *panel) placeAll(route []point) []point {
	line := make([]point, len(route))
	for i, at := range route {
		line[i] = p.place(at)
	}
	return line
}

// shape gives t the pieces of a route. steps is the length of all the panel's routes, in cells.
func (p *panel) shape(t *track, route [][]point, steps float64) {
	t.width = min(max(p.cell/7, 2), 4.5, max(t.spacing/4.5, 0.6))
	twice := make([][]bool, len(route))
	if t.width >= 1 && steps < 200_000 {
		twice = retraced(route)
	}
	// This much ink has blackened the map many times over; more would only take time.
	limit := max(10*p.box.w*p.box.h, 1e6) - p.driven
	for i := 0; i < len(route) && !t.partial; i++ {
		piece := p.placeAll(route[i])
		if len(twice[i]) > 0 {
			piece = keepRight(piece, twice[i], t.width*0.5+min(max(p.cell/14, 0.45), 3))
		}
		t.extend(thin(piece, 0.3), limit)
	}
}

// extend adds a piece, as far as the track stays within that length.
func (t *track) extend(piece []point, limit float64) {
	for i := 1; i < len(piece); i++ {
		t.partial = t.length > limit
		if t.partial {
			piece = piece[:i]
			break
		}
		t.length += distance(piece[i-1], piece[i])
	}
	t.pieces, t.line = append(t.pieces, piece), append(t.line, piece...)
}

// straighten drops, in place, each point at which a line goes straight on.
func straighten(line []point) []point {
	kept := line[:min(len(line), 2)]
	for _, next := range line[len(kept):] {
		a, b := kept[len(kept)-2], kept[len(kept)-1]
		if in, out := sub(b, a), sub(next, b); dot(rightOf(in), out) == 0 && dot(in, out) > 0 {
			kept = kept[:len(kept)-1]
		}
		kept = append(kept, next)
	}
	return kept
}

// thin drops, in place, each point nearer than apart to the one before.
func thin(line []point, apart float64) []point {
	kept := line[:1]
	for i, p := range line[1:] {
		if distance(kept[len(kept)-1], p) >= apart || i == len(line)-2 {
			kept = append(kept, p)
		}
	}
	return kept
}

// retraced reports for each segment of each piece whether the route also runs along
// some of it the other way.
func retraced(pieces [][]point) [][]bool {
	type step [2][2]int32
	steps := func(a, b point, visit func(step)) {
		key := func(p point) [2]int32 { return [2]int32{int32(math.Round(p.X * 8)), int32(math.Round(p.Y * 8))} }
		dx, dy, n := math.Abs(b.X-a.X), math.Abs(b.Y-a.Y), 1.0
		if dx == 0 || dy == 0 || dx == dy {
			n = math.Ceil(max(dx, dy)) // it follows the grid, and may share just a few moves
		}
		for j := 0.0; j < n; j++ {
			visit(step{key(between(a, b, j/n)), key(between(a, b, (j+1)/n))})
		}
	}
	taken, twice := map[step]bool{}, make([][]bool, len(pieces))
	for k, piece := range pieces {
		twice[k] = make([]bool, len(piece)-1)
		for i := range twice[k] {
			steps(piece[i], piece[i+1], func(s step) { taken[s] = true })
		}
	}
	for k, piece := range pieces {
		for i := range twice[k] {
			steps(piece[i], piece[i+1], func(s step) { twice[k][i] = twice[k][i] || taken[step{s[1], s[0]}] })
		}
	}
	return twice
}

// keepRight moves the chosen segments to their right, like traffic, so that the
// way out and the way back both show.
func keepRight(line []point, chosen []bool, by float64) []point {
	shift := func(i int) float64 {
		if chosen[i] {
			return by
		}
		return 0
	}
	side := func(i int) point { return rightOf(heading(line[i], line[i+1])) }
	out := []point{add(line[0], mul(side(0), shift(0)))}
	for i := 1; i < len(chosen); i++ {
		n1, n2, s1, s2 := side(i-1), side(i), shift(i-1), shift(i)
		if cos := dot(n1, n2); math.Abs(cos) < 0.8 {
			// The corner is where the two shifted segments meet.
			out = append(out, add(line[i], mul(add(mul(n1, s1-s2*cos), mul(n2, s2-s1*cos)), 1/(1-cos*cos))))
		} else {
			out = append(out, add(line[i], mul(n1, s1)), add(line[i], mul(n2, s2)))
		}
	}
	last := len(chosen) - 1
	return append(out, add(line[last+1], mul(side(last), shift(last))))
}

// inkAt returns the colour of the track at a distance from its start.
func (t track) inkAt(along float64) ink {
	if t.number > 0 {
		return tripInks[(t.number-1)%len(tripInks)]
	}
	return firstInk.mix(lastInk, min(along/t.length, 1))
}

// strokes cuts the track into pieces of the given length, each in its own colour.
func (t track) strokes(length float64) []stroke {
	var strokes []stroke
	along := 0.0
	for _, piece := range t.pieces {
		for i, part := range split(piece, length) {
			strokes = append(strokes, polyline(t.inkAt(along+(float64(i)+0.5)*length), t.width, part...))
		}
		along += lineLength(piece)
	}
	return strokes
}

func (p *panel) route(key *legend) []item {
	jumps := p.explainTracks(key)
	var strokes []stroke
	for _, t := range p.tracks {
		switch {
		case t.length == 0:
		case t.number > 0:
			strokes = append(strokes, stroke{t.pieces, t.width, t.inkAt(0)})
		default:
			strokes = append(strokes, t.strokes(t.length/24)...)
		}
	}
	return append(jumps, p.bounded(strokes...)...)
}

// explainTracks adds the tracks to the key, and returns the drawing of the links that they take.
func (p *panel) explainTracks(key *legend) (jumps []item) {
	for _, t := range p.tracks {
		switch {
		case t.length == 0:
		case t.number == 0:
			key.add(t.entry())
		case t.number <= maxTripKeys:
			key.add(t.tripEntry())
		default:
			key.add(entry{name: "and more, in the same colours again"})
		}
		jumps = append(jumps, t.jumps(key)...)
	}
	return jumps
}

func (t track) entry() entry {
	name := "route, first to last"
	if t.partial {
		name = "the first part of the route"
	}
	return entry{name, func(at point) []item {
		t := track{pieces: [][]point{{add(at, pt(-11, 0)), add(at, pt(7, 0))}}, length: 18, width: 2.5}
		var items []item
		for _, s := range t.strokes(3) {
			items = append(items, s)
		}
		return append(items, filled(lastInk, arrowhead(add(at, pt(7, 0)), pt(1, 0), 5)))
	}}
}

func arrowhead(centre, ahead point, size float64) []point {
	back, side := add(centre, mul(ahead, -size)), mul(rightOf(ahead), size*0.85)
	return []point{add(centre, mul(ahead, size)), add(back, side), add(centre, mul(ahead, -size*0.5)), sub(back, side)}
}

func (p *panel) arrows(taken *occupancy) (items []item) {
	for _, t := range p.tracks {
		items = append(items, t.arrows(taken, p.driven)...)
	}
	return items
}

// arrows shows the direction at intervals, clear of corners, marks and each other.
// driven is the length of all the tracks that share the room for arrows.
func (t track) arrows(taken *occupancy, driven float64) []item {
	if t.length == 0 || t.spacing < 2.5 {
		return nil
	}
	size := 2.3 + 1.15*t.width
	interval := max(min(15*size, t.length/3), driven/400)
	var items []item
	along, due := 0.0, interval/4
	pieces, nextPiece := t.pieces[1:], len(t.pieces[0])
	for i := 1; i < len(t.line); i++ {
		if i == nextPiece {
			pieces, nextPiece = pieces[1:], nextPiece+len(pieces[0])
			continue
		}
		a, b := t.line[i-1], t.line[i]
		length := distance(a, b)
		// Where every segment is short, an arrow on a corner is better than none.
		margin := min(1.6*size, length/2)
		for d := max(margin, due-along); d <= length-margin && length > 0; d += size {
			at := between(a, b, d/length)
			spot := boxAround(at, 2*size, 2*size)
			if (length >= 2.4*size || along+d > due+interval/2) && taken.free(spot) {
				taken.take(spot)
				ahead := heading(a, b)
				if length < size {
					ahead = t.trend(i, size)
				}
				items = append(items, filled(t.inkAt(along+d), arrowhead(at, ahead, size)))
				due, d = along+d+interval, d+interval-size
			}
		}
		along += length
	}
	return items
}

// trend returns the heading of the track over a stretch round its segment i,
// whose length is not zero.
func (t track) trend(i int, stretch float64) point {
	from, to := i-1, i
	for n := 0; n < 32 && distance(t.line[from], t.line[to]) < 2*stretch; n++ {
		from, to = max(from-1, 0), min(to+1, len(t.line)-1)
	}
	if t.line[from] == t.line[to] {
		from, to = i-1, i
	}
	return heading(t.line[from], t.line[to])
}
