package render

import (
	"image"
	"math"
	"slices"
)

// Up to fewMarks marks of one kind all get a symbol and a name, if they can be
// fitted in at all. No more than maxSymbols get a symbol.
const fewMarks, maxSymbols = 30, 400

// overhang is how far a symbol may reach beyond the map.
const overhang = 14

// A pinboard places the marks of one panel so that none hides another.
type pinboard struct {
	*panel
	taken  *occupancy
	radius float64
	pinned []pin
	specks [markKinds][]point // marks with no symbol on their own place
	under  []item
}

// A pin is a mark that got a symbol.
type pin struct {
	symbol
	at     point
	name   string
	facing point
}

// pins draws the marks, and returns the room that they take.
func (p *panel) pins(key *legend) ([]item, *occupancy) {
	b := &pinboard{panel: p, taken: newOccupancy(p.box.grown(overhang)), radius: min(max(p.cell*0.36, 8.5), 14)}
	if len(p.Marks) > fewMarks && p.cell < 20 {
		b.radius = 7.5
	}
	var byKind [markKinds][]int
	for i, m := range p.Marks {
		byKind[m.Kind] = append(byKind[m.Kind], i)
	}
	b.shelves(byKind[Shelf])
	for _, kind := range byImportance {
		if kind != Shelf {
			b.pinAll(kind, byKind[kind])
		}
	}
	for _, kind := range [...]MarkKind{Start, Stop, Decision, End, Exit, Target, Shelf, Skipped, Collision} {
		if len(byKind[kind]) > 0 {
			b.explain(key, p.Marks[byKind[kind][0]])
		}
	}
	items := slices.Concat(b.under, b.linkEnds(key), b.drawSpecks())
	for _, pin := range slices.Backward(b.pinned) {
		items = append(append(items, pin.pointer()...), pin.draw(pin.at)...)
	}
	if slices.ContainsFunc(b.pinned, pin.points) {
		key.add(entry{"heading to take", func(at point) []item {
			return pin{symbol: symbol{radius: 6}, at: add(at, pt(-8, 0)), facing: pt(1, 0)}.pointer()
		}})
	}
	return slices.Concat(items, b.shelfNames(byKind[Shelf]), b.names()), b.taken
}

func (b *pinboard) explain(key *legend, sample Mark) {
	s, name := symbol{kind: sample.Kind, radius: 7.5}, markLooks[sample.Kind].name
	if sample.numeral() != "" {
		s.numeral, name = "1", name+", in order"
	}
	if s.kind == Shelf {
		key.add(entry{"shelf, and the cell that serves it", func(at point) []item {
			return append(s.draw(add(at, pt(-5, 0))), polyline(servedInk, 1.5, at, add(at, pt(8, 0))), disc(servedInk, add(at, pt(8, 0)), 2.5))
		}})
		return
	}
	key.add(entry{name, s.draw})
	switch {
	case len(b.specks[s.kind]) > 0 && b.hidesRoute(s.kind):
		key.add(entry{name: "most " + markLooks[s.kind].name + "s are too close together to show"})
	case len(b.specks[s.kind]) > 0 && s.numeral != "":
		key.add(entry{markLooks[s.kind].name + " with no room for its number", func(at point) []item {
			return []item{specks(s.kind, []point{at}, 2.5)}
		}})
	}
}

// spot returns where a place is shown: on the map's edge, if it is off the map.
func (b *pinboard) spot(at point) point { return b.box.clamp(b.place(at)) }

// onRoute reports whether marks of a kind lie along the route.
func (b *pinboard) onRoute(kind MarkKind) bool {
	return (kind == Stop || kind == Decision) && b.driven > 0
}

// room returns how many symbols of a kind the panel takes without looking crowded.
func (b *pinboard) room(kind MarkKind) float64 {
	if b.cell >= 2*b.radius+2 {
		return maxSymbols // each fits on its own cell
	}
	room := b.box.w * b.box.h / (36 * b.radius * b.radius)
	if b.onRoute(kind) && b.cell < 2 {
		room = min(room, b.driven/(8*b.radius))
	}
	return min(max(room, fewMarks), maxSymbols)
}

// hidesRoute reports whether the specks of a kind lie so thick that they would
// only cover the route, which passes through them all.
func (b *pinboard) hidesRoute(kind MarkKind) bool {
	n, apart := float64(len(b.specks[kind])), 5.0
	if b.cell < 0.5 {
		apart = 15 // much of the length goes in bends too small to see
	}
	return b.onRoute(kind) && n > fewMarks && (b.driven < apart*n || b.box.w*b.box.h < 9*n)
}

// pinAll gives symbols to as many marks of one kind as the panel has room for.
func (b *pinboard) pinAll(kind MarkKind, marks []int) {
	every, elbowRoom := 1, 0.0
	if crowd := float64(len(marks)) / b.room(kind); crowd > 1 {
		every = int(roundStep(crowd * 2))
	}
	radius, movable := b.radius, len(marks) <= fewMarks || b.cell >= 2*b.radius
	if !movable {
		elbowRoom = 4 // for the route to show between the symbols of a cluster
	}
	if (kind == Exit || kind == Target) && len(marks) > 1 {
		// These often fill a block of cells, and have no number to make room for.
		radius, movable = min(radius, max(b.cell*0.42, 5)), false
	}
	// Those that fit where they belong go first, so that no other is moved there.
	var waiting []Mark
	b.specks[kind] = make([]point, 0, len(marks))
	for n, i := range marks {
		m := b.Marks[i]
		at := b.spot(m.At)
		if every > 1 && (n > 0 && (n+1)%every != 0 || m.numeral() == "") {
			b.specks[kind] = append(b.specks[kind], at)
			continue
		}
		switch s := (symbol{kind, m.numeral(), radius}); {
		case b.taken.free(s.box(at).grown(elbowRoom)):
			b.pin(s, at, m)
		case !movable:
			b.specks[kind] = append(b.specks[kind], at)
		default:
			waiting = append(waiting, m)
		}
	}
	for _, m := range waiting {
		b.taken.take(boxAround(b.spot(m.At), 4, 4))
	}
	for _, m := range waiting {
		if at := b.spot(m.At); !b.pinBeside(symbol{kind, m.numeral(), b.radius}, at, m) {
			b.specks[kind] = append(b.specks[kind], at)
		}
	}
}

func (b *pinboard) pin(s symbol, at point, m Mark) {
	b.taken.take(s.box(at))
	p := pin{s, at, m.Name, m.Facing}
	if p.points() {
		b.taken.take(boxAround(p.along(pointerLength/2), pointerLength, pointerLength))
	}
	b.pinned = append(b.pinned, p)
}

// pointerLength is how far a pointer sticks out.
const pointerLength = 9

func (p pin) points() bool { return distance(point{}, p.facing) > 0 }

// along returns the place that far beyond the symbol, the way that it faces.
func (p pin) along(beyond float64) point {
	return add(p.at, mul(heading(point{}, p.facing), p.radius+p.stretch()+beyond))
}

// pointer draws the way that a pin faces, as a tip that sticks out from under its symbol.
func (p pin) pointer() []item {
	if !p.points() {
		return nil
	}
	ahead := heading(point{}, p.facing)
	base, aside := add(p.at, mul(ahead, p.radius/2)), mul(pt(-ahead.Y, ahead.X), 0.7*p.radius)
	return []item{filled(textInk, []point{p.along(pointerLength), add(base, aside), sub(base, aside)})}
}

// pinBeside puts a symbol near its place, with a line that leads there.
func (b *pinboard) pinBeside(s symbol, home point, m Mark) bool {
	for ring := 2.2; ring < 6; ring += 0.9 {
		for _, at := range regular(home, ring*b.radius, 12, -math.Pi/3) {
			if b.taken.free(s.box(at)) {
				b.pin(s, at, m)
				b.under = append(b.under, polyline(textInk, 1, home, at), disc(textInk, home, 2.25))
				return true
			}
		}
	}
	return false
}

func (b *pinboard) drawSpecks() []item {
	var strokes []stroke
	for _, kind := range slices.Backward(byImportance[:]) {
		places := b.specks[kind]
		if len(places) == 0 || b.hidesRoute(kind) {
			continue
		}
		apart := math.Sqrt(b.box.w * b.box.h / float64(len(places)))
		// Of marks that fall on one spot, one is enough.
		drawn := image.NewAlpha(b.box.grown(1).pixels(1))
		places = slices.DeleteFunc(places, func(at point) bool {
			spot := &drawn.Pix[drawn.PixOffset(int(at.X), int(at.Y))]
			again := *spot != 0
			*spot = 1
			return again
		})
		strokes = append(strokes, specks(kind, places, min(max(apart/10, 0.7), max(2.25, b.cell/6))))
	}
	return b.bounded(strokes...)
}

var nameFont = typeface{size: 11}

// names writes each name beside its symbol: clear of the route if it can be, and
// otherwise, if there are only a few, wherever there is room.
func (b *pinboard) names() []item {
	named := slices.DeleteFunc(slices.Clone(b.pinned), func(p pin) bool { return p.name == "" })
	if len(named) == 0 {
		return nil
	}
	route := newOccupancy(b.box.grown(overhang))
	for _, t := range b.tracks {
		route.takeLine(t.line)
	}
	var items []item
	for _, pin := range named {
		name := shorten(pin.name, 24)
		w, h, own := nameFont.width(name)+8, 14.0, pin.box(pin.at)
		dx, dy := (own.w+w)/2+2, (own.h+h)/2+2
		var spots []box
		for _, by := range [...]point{{X: dx}, {X: -dx}, {Y: -dy}, {Y: dy}, pt(dx-4, -dy), pt(dx-4, dy), pt(4-dx, -dy), pt(4-dx, dy)} {
			if spot := boxAround(add(pin.at, by), w, h); spot.y > b.box.y-5 && b.taken.free(spot) {
				spots = append(spots, spot)
			}
		}
		best := slices.IndexFunc(spots, route.free)
		if best < 0 && (len(spots) == 0 || len(named) > fewMarks || b.cell >= 20) {
			continue
		}
		spot := spots[max(best, 0)]
		b.taken.take(spot)
		items = append(items, tag(spot, name, ruleInk, paper, textInk)...)
	}
	return items
}

// tag draws text on a rounded label that fills spot.
func tag(spot box, text string, rim, ground, letters ink) []item {
	at, half := spot.centre(), pt(max(spot.w-spot.h, 0)/2, 0)
	return []item{
		polyline(rim, spot.h+1, sub(at, half), add(at, half)),
		polyline(ground, spot.h, sub(at, half), add(at, half)),
		label{at, text, nameFont, alignCentre, letters},
	}
}
